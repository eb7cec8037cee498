//! When a one-way part stops a shape that comes to it.

use core::ops::ControlFlow;

use super::obstacles::{Obstacles, PairKey};
use crate::convex::{Convex, Gap, Line, MovingPart, PlacedPart, Region};
use crate::math::tolerance::ONE_WAY_FACING;
use crate::math::{Facing, Vec2, Vec64, break_if};
use crate::shape::Placed;

/// The normal with which a one-way part stops `mover` at `offset`, if it does.
pub(super) fn one_way_normal(
    obstacles: &impl Obstacles,
    mover: Placed,
    key: PairKey,
    [a, b]: [&PlacedPart; 2],
    offset: Vec64,
) -> Option<Vec64> {
    let side = obstacles.one_way_side(key, a, b)?;
    if obstacles.is_dropped(key, b) {
        return None;
    }
    let region = Region::difference(*a, *b);
    let seam = a.seam_height(*b, offset);
    let (distance, mut normal) = region.distance(offset);
    if distance < -seam {
        return None;
    }
    // At a corner there is a choice, and the most solid normal counts.
    for (plane, _) in region.planes_near(offset, seam) {
        if plane.dot(side) > normal.dot(side) {
            normal = plane;
        }
    }
    let is_solid = normal.dot(side) > ONE_WAY_FACING
        && !is_inner_joint(obstacles, mover, key, [a, b], offset, normal);
    is_solid.then_some(normal)
}

/// Whether a pair of parts that move and turn, and were last apart at `time`,
/// stop each other. They may not if the obstacle's is one-way.
pub(crate) fn stops_turn(
    obstacles: &impl Obstacles,
    mover: Placed,
    key: PairKey,
    pair: [MovingPart; 2],
    time: f64,
) -> bool {
    if obstacles
        .one_way_side(key, &pair[0].part, &pair[1].part)
        .is_none()
    {
        return true;
    }
    let [a, b] = pair.map(|moving| moving.turned(time));
    let offset = Vec64::from(pair[0].motion.delta) * time;
    one_way_normal(obstacles, mover.geometry.at(a.pose), key, [&a, &b], offset).is_some()
}

/// Whether a contact is at a joint with another one-way part, which the
/// mover is already passing through. A body halfway through a slope of
/// segments must not be caught by the end of the next one.
fn is_inner_joint(
    obstacles: &impl Obstacles,
    mover: Placed,
    key: PairKey,
    [a, b]: [&PlacedPart; 2],
    offset: Vec64,
    normal: Vec64,
) -> bool {
    let patch = a.contact_patch(b, offset, normal);
    let is_end = patch.corner.is_some() || b.convex.radius() > 0.0 || b.convex.len() == 1;
    let seam = a.seam_height(*b, offset);
    let point = Convex::point_at_origin();
    let search = obstacles.all_near_parts(mover, offset.round(), 0.0, |other_key, own, other| {
        // Faces of separate platforms stay solid, or a ladder of one-way
        // tiles would have only its top rung.
        let is_same_outline = other_key.obstacle == key.obstacle && other.id.member == b.id.member;
        let is_same_part = other_key.obstacle == key.obstacle && other.id == b.id;
        if is_same_part
            || !(is_end || is_same_outline)
            || obstacles.facing(other_key, &other).is_none()
        {
            return ControlFlow::Continue(());
        }
        let to_contact = patch.point - other.pose.position64();
        let from_contact =
            Gap::after_move(PlacedPart::whole(&point, other.pose), other, to_contact);
        let is_sunk = Gap::after_move(own, other, offset).width < -seam;
        break_if(from_contact.width <= seam && (is_sunk || obstacles.is_dropped(other_key, &other)))
    });
    search.is_break()
}

/// Obstacles in which a pair that was `hit` is solid all round, even if it is
/// one-way. Rounding has no direction of travel, and must not end inside it.
pub(super) struct WithSolidHit<'a, O> {
    pub obstacles: &'a O,
    pub hit: PairKey,
}

impl<O: Obstacles> Obstacles for WithSolidHit<'_, O> {
    #[inline]
    fn near(
        &self,
        mover: Placed,
        shift: Vec2,
        margin: f32,
        visit: impl FnMut(u32, Placed) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.obstacles.near(mover, shift, margin, visit)
    }

    #[inline]
    fn along(&self, mover: Placed, line: Line, limit: f64, visit: impl FnMut(u32, Placed) -> f64) {
        self.obstacles.along(mover, line, limit, visit);
    }

    #[inline]
    fn facing(&self, key: PairKey, part: &PlacedPart) -> Option<Facing> {
        self.obstacles.facing(key, part).filter(|_| key != self.hit)
    }
}
