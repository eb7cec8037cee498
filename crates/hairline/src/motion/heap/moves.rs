//! Where each member of a heap ends, once those ahead of it have moved.

use alloc::vec::Vec;

use super::neighbours::StraightPath;
use super::plan::Heap;
use crate::convex::{PlacedPart, Sweep};
use crate::math::{Relation, Vec2, Vec64, break_if};
use crate::motion::moved::Moved;
use crate::motion::mover::Shove;
use crate::motion::shoved::{self, Plan};
use crate::motion::solids::Solids;
use crate::query::round_forward;
use crate::shape::Placed;
use crate::world::{Body, BodyId, Filter, World};

impl Heap {
    /// Works out one of the [`moves`](Self::moves), once those before it are
    /// made. Gives it with the bodies that hold it back.
    #[inline]
    pub fn plan_move(
        &mut self,
        world: &World,
        (id, distance): (BodyId, f64),
        filter: Filter,
    ) -> Option<(Moved, Vec<BodyId>)> {
        let body = world.body(id).ok()?;
        let shove = Shove {
            body: id,
            direction: self.direction,
            distance,
            heading: self.direction,
        };
        let (moved, blockers) = match self.free_end(world, body.placed(), &shove, filter) {
            Some(end) => {
                let moved = Moved::unhindered(world, id, body.placed(), end);
                debug_assert_eq!(
                    by_mover(world, body, shove, filter),
                    Some((moved.clone(), Vec::new()))
                );
                (moved, Vec::new())
            }
            None => by_mover(world, body, shove, filter)?,
        };
        let displacement = Vec64::from(moved.position) - body.pose.position64();
        // A body's attachments move with it, and no list allows for those.
        self.are_lists_stale |= body.is_owner() || !self.neighbours.still_cover(displacement);
        Some((moved, blockers))
    }

    /// Where a shove ends, if its neighbours show that nothing is in its way.
    /// That is so for most of a heap, and spares the work of a mover. If the
    /// lists are stale, it makes a fresh one for this body.
    #[inline(always)]
    fn free_end(
        &mut self,
        world: &World,
        shape: Placed,
        shove: &Shove,
        filter: Filter,
    ) -> Option<Vec2> {
        let offset = round_forward(shape.pose, shove.direction, shove.distance);
        let end = (shape.pose.position64() + offset).round();
        if !end.is_finite() || Vec64::from(end) - shape.pose.position64() != offset {
            return None;
        }
        // To a mover, ending up against something is a hit.
        let (direction, length) = offset.polar();
        let path = StraightPath::new(shove.body, shape, direction, length + shape.seam_height());

        let solids = Solids::new(world, shove.body, filter);
        let list = if self.are_lists_stale {
            self.neighbours.list(&solids, &path)?
        } else {
            self.list_of(shove.body)?
        };
        let search = self.neighbours.pairs_along(
            &solids,
            Some(&list),
            &path,
            #[inline(always)]
            |_, own, other| break_if(may_hinder([own, other], &path, end)),
        );
        search.is_continue().then_some(end)
    }
}

/// Whether a pair of parts might stop or deflect a move to `end`, or overlap at
/// either end of it.
#[inline(always)]
fn may_hinder([own, other]: [&PlacedPart; 2], path: &StraightPath, end: Vec2) -> bool {
    // A thin part can be held on a seam, which no one pair shows.
    if own.convex.is_thin() || other.convex.is_thin() {
        return true;
    }
    let at_end = PlacedPart {
        pose: own.pose.with_position(end),
        ..*own
    };
    if own.relation(*other) == Relation::Overlapping
        || at_end.relation(*other) == Relation::Overlapping
    {
        return true;
    }
    match own.sweep(other, path.line, path.length) {
        Sweep::Hit(entry) => entry.distance <= path.length,
        _ => false,
    }
}

/// A member's move among bodies that do not yield, and what holds it back.
#[inline(never)]
fn by_mover(
    world: &World,
    body: &Body,
    shove: Shove,
    filter: Filter,
) -> Option<(Moved, Vec<BodyId>)> {
    let request = shoved::Request {
        shove,
        is_carried: false,
        repeats: 0,
        is_driven: false,
        filter,
        yields: &|_, _| false,
    };
    match shoved::plan(world, body, &request).plan {
        Plan::Ready { moved, blockers } => Some((moved, blockers)),
        Plan::NeedsRoom { .. } => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::motion::heap::Request;
    use crate::shape::Shape;
    use crate::world::{Arrival, BodyKind};

    fn rect(low: [f32; 2], high: [f32; 2]) -> Body {
        Body::new(Shape::rect_from_corners(low, high).unwrap())
    }

    /// Moves a plate by 20 along x as the back of a heap. The `swerver` is
    /// deflected by the `wall` into the way of the `follower`, which moves
    /// after it and has to stop short.
    fn assert_follower_is_held(swerver: Body, follower: Body, wall: Shape) {
        let mut world = World::new();
        let plate = world.insert(rect([-2.0, -9.0], [0.0, 17.0])).unwrap();
        let swerver = world.insert(swerver).unwrap();
        let follower = world.insert(follower).unwrap();
        world.insert(Body::fixed(wall)).unwrap();
        let request = Request {
            shoved: &[(plate, 20.0)],
            direction: Vec64::X,
            filter: Filter::ALL,
            yields: &|_, body| body.kind() == BodyKind::Movable,
            max_sweeps: 9,
        };
        let mut heap = Heap::plan(&world, &request);
        let moves = heap.moves();
        assert_eq!([moves[0].0, moves[1].0], [swerver, follower]);

        let (moved, _) = heap.plan_move(&world, moves[0], Filter::ALL).unwrap();
        world.put(swerver, moved.position, Arrival::Shoved);
        let (moved, _) = heap.plan_move(&world, moves[1], Filter::ALL).unwrap();
        assert_eq!(moved.hits[0].body, swerver);
        world.put(follower, moved.position, Arrival::Shoved);
        assert!(world.is_clear(follower).unwrap());
    }

    #[test]
    fn a_member_meets_one_that_is_deflected_into_its_way_from_afar() {
        let ball = Body::new(Shape::circle(4.0).unwrap());
        let slope = Shape::polygon([[12.0, 20.0], [40.0, -8.0], [40.0, 20.0]]);
        let swerver = ball.clone().at([5.0, 12.0]);
        assert_follower_is_held(swerver, ball.at([4.5, 0.0]), slope.unwrap());
    }

    #[test]
    fn a_member_meets_one_that_overtakes_it_and_swerves_a_little() {
        // Its position is far ahead of its shape, so it moves first.
        let swerver = rect([-50.0, 1.5], [-48.0, 3.5]).at([50.0, 0.0]);
        let follower = rect([0.0, -1.0], [2.0, 1.0]).at([6.0, 0.0]);
        let slope = Shape::polygon([[14.0, 3.5], [22.5, 2.5], [22.5, 9.0]]);
        assert_follower_is_held(swerver, follower, slope.unwrap());
    }
}
