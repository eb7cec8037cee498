//! Which bodies of a heap have to go along, how far, and where each ends.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::ControlFlow;

use super::neighbours::{List, Neighbours, Path};
use crate::convex::{Circles, PlacedPart, Sweep};
use crate::math::tolerance::STANDING_SEAMS;
use crate::math::{Relation, Vec2, Vec64, break_if, sort_key};
use crate::motion::moved::Moved;
use crate::motion::mover::Shove;
use crate::motion::shoved::{self, Plan};
use crate::motion::solids::Solids;
use crate::query::round_forward;
use crate::shape::Placed;
use crate::world::{Body, BodyId, BodyMap, Filter, World};

/// The budget: how often one body's way is swept. The first time is enough
/// unless a body behind it has its position farther ahead.
const MAX_SWEEPS: u8 = 4;

/// A heap's move, to be worked out.
pub(in crate::motion) struct Request<'a> {
    /// The body that is shoved, and how far it has to go.
    pub first: BodyId,
    pub distance: f64,
    /// A unit vector.
    pub direction: Vec64,
    pub filter: Filter<'a>,
    /// Whether a body in the way goes along.
    pub yields: &'a dyn Fn(BodyId, &Body) -> bool,
    pub max_sweeps: u32,
}

pub(in crate::motion) struct Heap {
    direction: Vec64,
    members: BodyMap<Member>,
    neighbours: Neighbours,
    /// Whether a body may have come into a member's way that its list lacks.
    are_lists_stale: bool,
    /// The body of each sweep, in order.
    swept: Vec<BodyId>,
    /// What every move is shortened by, so that it reaches no body whose way
    /// the budget has left unswept.
    shortfall: f64,
}

#[derive(Default)]
struct Member {
    distance: f64,
    sweeps: u8,
    /// Its last place in [`Heap::swept`].
    turn: u32,
    is_queued: bool,
    neighbours: Option<List>,
}

impl Heap {
    /// Finds the bodies that have to move. Walls are left to their moves, and
    /// so is any body that overlaps something.
    pub fn plan(world: &World, request: &Request) -> Self {
        let mut heap = Self {
            direction: request.direction,
            members: BodyMap::default(),
            neighbours: Neighbours::new(request.direction, request.distance),
            are_lists_stale: false,
            swept: Vec::new(),
            shortfall: 0.0,
        };
        let mut queue = Queue::new(request.direction);
        let mut in_the_way = vec![(request.first, request.distance)];
        loop {
            for (id, distance) in in_the_way.drain(..) {
                let member = heap.members.get_or_default(id);
                if distance <= member.distance || member.sweeps == MAX_SWEEPS {
                    continue;
                }
                member.distance = distance;
                if !member.is_queued {
                    member.is_queued = true;
                    queue.push(world, id);
                }
            }
            if heap.sweeps() < request.max_sweeps
                && let Some(id) = queue.pop(world)
            {
                heap.sweep_member(world, request, id, &mut in_the_way);
            } else {
                break;
            }
        }
        while let Some(id) = queue.pop(world) {
            let unswept = heap.members.get_or_default(id);
            heap.shortfall = heap.shortfall.max(unswept.distance);
        }
        heap
    }

    /// The work that it took.
    pub fn sweeps(&self) -> u32 {
        self.swept.len() as u32
    }

    /// Fills `in_the_way` with the bodies that yield to a member, each with how
    /// far it has to go.
    fn sweep_member(
        &mut self,
        world: &World,
        request: &Request,
        id: BodyId,
        in_the_way: &mut Vec<(BodyId, f64)>,
    ) {
        debug_assert!(in_the_way.is_empty());
        let member = self.members.get_or_default(id);
        member.turn = self.swept.len() as u32;
        member.sweeps += 1;
        member.is_queued = false;
        self.swept.push(id);
        let Ok(shape) = world.body(id).map(Body::placed) else {
            return;
        };

        let solids = Solids::new(world, id, request.filter);
        let path = Path::new(id, shape, self.direction, member.distance);
        member.neighbours = self.neighbours.list(&solids, &path);
        // Each goes a little farther than the one behind, which rounding takes
        // up.
        let rounding = STANDING_SEAMS * shape.seam_height();
        let search = self.neighbours.pairs_along(
            &solids,
            member.neighbours.as_ref(),
            &path,
            #[inline(always)]
            |(id, body), own, other| {
                if body.solid_side_of(other.convex).is_some() {
                    return ControlFlow::Continue(());
                }
                let free = free_distance([own, other], &path)?;
                if free < path.length && (request.yields)(id, body) {
                    in_the_way.push((id, path.length - free + rounding));
                }
                ControlFlow::Continue(())
            },
        );
        if search.is_break() {
            member.distance = 0.0;
            in_the_way.clear();
        }
    }

    /// Each body with its distance, from the front to the back.
    pub fn moves(&self) -> Vec<(BodyId, f64)> {
        let mut moves = Vec::with_capacity(self.swept.len());
        for (turn, &id) in self.swept.iter().enumerate().rev() {
            if let Some(member) = self.members.get(id)
                && member.turn as usize == turn
                && member.distance > self.shortfall
            {
                moves.push((id, member.distance - self.shortfall));
            }
        }
        moves
    }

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
        let planned = match self.free_end(world, body.placed(), &shove, filter) {
            Some(end) => {
                let free = (Moved::unhindered(world, id, body.placed(), end), Vec::new());
                debug_assert_eq!(Some(&free), by_mover(world, body, shove, filter).as_ref());
                free
            }
            None => by_mover(world, body, shove, filter)?,
        };
        let displacement = Vec64::from(planned.0.position) - body.pose.position64();
        self.are_lists_stale |= body.is_owner() || !self.neighbours.allow_for(displacement);
        Some(planned)
    }

    /// Where a shove ends, if its neighbours show that nothing is in its way.
    /// That is so for most of a heap, and spares the work of a mover.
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
        let path = Path::new(shove.body, shape, direction, length + shape.seam_height());

        let solids = Solids::new(world, shove.body, filter);
        let list = if self.are_lists_stale {
            self.neighbours.list(&solids, &path)?
        } else {
            self.members.get(shove.body)?.neighbours.clone()?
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

/// The bodies whose ways are still to be swept. The hindmost comes first, so
/// that a body's distance is mostly known by its turn.
struct Queue {
    direction: Vec64,
    /// Each body's place along the direction, above the bits of its index.
    keys: BinaryHeap<Reverse<i64>>,
}

impl Queue {
    fn new(direction: Vec64) -> Self {
        Self {
            direction,
            keys: BinaryHeap::new(),
        }
    }

    #[inline]
    fn push(&mut self, world: &World, id: BodyId) {
        let Ok(body) = world.body(id) else {
            return;
        };
        body.shape.0.prefetch_convex();
        let place = sort_key(self.direction.dot(body.pose.position64()) as f32);
        self.keys
            .push(Reverse(i64::from(place) << u32::BITS | i64::from(id.index)));
    }

    #[inline]
    fn pop(&mut self, world: &World) -> Option<BodyId> {
        let Reverse(key) = self.keys.pop()?;
        Some(world.bodies.id_at(key as u32))
    }
}

/// How far along a path one part is free of another. It breaks if they overlap
/// at the start.
#[inline(always)]
fn free_distance([own, other]: [&PlacedPart; 2], path: &Path) -> ControlFlow<(), f64> {
    if let Some(circles) = Circles::of(own, other)
        && let Some(distance) = circles.distance_to_hit(path.line.direction)
    {
        return ControlFlow::Continue(distance);
    }
    break_if(own.relation(*other) == Relation::Overlapping)?;
    ControlFlow::Continue(match own.sweep(other, path.line, path.length) {
        Sweep::Hit(entry) => entry.distance,
        _ => f64::INFINITY,
    })
}

/// Whether a mover might make anything of a pair of parts, on a way to `end`.
#[inline(always)]
fn may_hinder([own, other]: [&PlacedPart; 2], path: &Path, end: Vec2) -> bool {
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
            first: plate,
            distance: 20.0,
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
