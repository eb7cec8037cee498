//! Following the ground down after a stride.
//!
//! Ground below may be the foot of a ledge, from which the walker has to fall.
//! It is a slope or a stair if the walker could walk back up from it.

use super::ground::hover;
use super::run::Measure;
use super::walk::{Ground, Walk};

impl Walk<'_> {
    /// Lands after a signed `stride`, or else leaves the walker in the air.
    #[inline]
    pub fn snap_to_ground(&mut self, stride: f64) {
        let (Some(from), None) = (self.last_ground, self.landing) else {
            return;
        };
        let up = self.limits.up;
        let checkpoint = self.mover.checkpoint();
        let top = self.mover.offset();
        if !self.land(self.limits.snap_distance(stride)) {
            return;
        }
        let descent = up.dot(top - self.mover.offset());
        if descent <= hover(&self.mover) {
            return;
        }
        let body_drop = up.dot(from.offset - self.mover.offset());
        let ground_drop = self
            .last_ground
            .map_or(0.0, |ground| up.dot(from.point - ground.point));
        let is_one_step = descent.max(body_drop).max(ground_drop) <= self.limits.step_height;
        if !is_one_step && !self.can_walk_back_to(from) {
            self.mover.rewind(checkpoint);
            self.stand_on(None);
        }
    }

    #[inline(never)]
    fn can_walk_back_to(&self, place: Ground) -> bool {
        let mut trial = Walk::new(self.mover.fork(), self.limits);
        trial.last_ground = self.last_ground;
        let way_back = place.offset - self.mover.offset();
        trial.stride(self.limits.forward().dot(way_back), Measure::Level);
        // It may have been stopped, or have gone under the ledge.
        let shortfall = place.offset - trial.mover.offset();
        let slack = hover(&self.mover);
        self.limits.forward().dot(shortfall).abs() <= slack
            && self.limits.up.dot(shortfall) <= slack
    }
}
