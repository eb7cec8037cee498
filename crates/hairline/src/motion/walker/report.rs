//! The last phase: rounding, and naming the floor, the wall and the ceiling.

use alloc::vec::Vec;

use super::ground::widest;
use super::ride::{Support, feet_of};
use super::walk::Walk;
use super::walked::Walked;
use crate::math::tolerance::MAX_REMAINDER_ULPS;
use crate::math::{Vec2, Vec64};
use crate::motion::moved::{Moved, body_hit};
use crate::motion::mover::Collision;
use crate::world::World;

impl Walk<'_> {
    /// Its f32 position, and what rounding left over. `is_moving` is whether
    /// it was carried, or ran with nothing to stop it.
    #[inline]
    pub fn finish(&mut self, is_moving: bool) -> (Vec2, Vec2) {
        // Rounding onto a slope again and again could walk a standing body
        // downhill.
        let start = self.mover.shape.pose;
        // One that has risen out of its floor must not go back in.
        let has_risen = self.landing.is_some_and(|floor| floor.plane.is_sunk_in());
        let is_standing = self.landing.is_some() && !is_moving && !has_risen;
        if is_standing && self.mover.offset().taxicab() <= MAX_REMAINDER_ULPS * start.ulp() {
            return (start.position(), self.mover.remainder.round());
        }
        let end = self.mover.offset();
        let rounded = self.mover.finish();
        if (self.mover.offset() - end).length() > self.mover.seam_height() {
            // It has backed out of a gap, and may have left its floor there.
            self.land(0.0);
        }
        rounded
    }

    #[inline(always)]
    pub fn classify_contacts(&self, world: &World, moved: Moved) -> Walked {
        let name = |collision: Collision| body_hit(world, &self.mover, &collision);
        Walked {
            floor: self.landing.and_then(name),
            wall: self.wall.and_then(name),
            ceiling: self.ceiling().and_then(name),
            floor_motion: self.floor_motion.round().canonical(),
            is_crushed: moved.crush.is_some(),
            shoved: Vec::new(),
            up: self.limits.up.round(),
            moved,
        }
    }

    /// Of the ceilings that it met last, the one over most of its head.
    #[inline]
    fn ceiling(&self) -> Option<Collision> {
        let collisions = &self.mover.collisions;
        let last = collisions
            .iter()
            .rposition(|collision| self.limits.is_ceiling(collision.plane.normal))?;
        let is_there = |collision: &&Collision| collision.offset == collisions[last].offset;
        let count = collisions[..=last]
            .iter()
            .rev()
            .take_while(is_there)
            .count();
        widest(
            &self.limits,
            &self.mover,
            &collisions[last + 1 - count..=last],
            -self.limits.up,
        )
    }

    /// What the next step has to know of the floor.
    #[inline]
    pub fn support(&self, position: Vec2, remainder: Vec2) -> Option<Support> {
        let plane = self.landing?.plane;
        let (floor, body) = self.mover.solids.view.bodies.at(plane.key.obstacle)?;
        let feet = feet_of(self.mover.shape, self.limits.up) + Vec64::from(remainder);
        Some(Support {
            floor,
            floor_pose: body.pose,
            normal: plane.normal.round(),
            point: plane.patch.point.round(),
            is_corner: plane.patch.corner.is_some(),
            position,
            feet: Some(feet.round()),
        })
    }
}
