//! The phase in which a walker goes along `up`.

use super::ground::ground_among;
use super::walk::Walk;
use crate::math::Vec64;
use crate::motion::deflect::Steering;
use crate::query::ContactPlane;

impl Walk<'_> {
    /// Rises by `rise`, or falls if that is negative and there is no ground
    /// under it.
    #[inline]
    pub fn rise_or_fall(&mut self, rise: f64) {
        let limits = self.limits;
        let remainder = limits.up.dot(self.mover.remainder);
        self.mover.remainder = self.mover.remainder - limits.up * remainder;
        let wanted = limits.up * (rise + remainder);
        let checkpoint = self.mover.checkpoint();
        if rise > 0.0 {
            self.mover.corner_correction = limits.corner_correction;
            self.mover.go_shoving(wanted, Steering::Slide);
        } else {
            let may_be_standing = self.last_ground.is_some() || rise == 0.0;
            if self.landing.is_none() && may_be_standing {
                self.land(self.drop_to_last_ground());
            }
            if self.landing.is_none() && rise < 0.0 {
                self.fall(wanted);
            }
        }
        if self.landing.is_none()
            && let Some(&wall) = self.last_wall_since(checkpoint)
        {
            self.wall = Some(wall);
        }
    }

    /// Slides down steep slopes, and stops on the first floor.
    #[inline]
    fn fall(&mut self, wanted: Vec64) {
        let limits = self.limits;
        let steer = |plane: &ContactPlane| {
            (!limits.is_floor(plane.normal)).then(|| wanted.clipped(plane.normal))
        };
        let checkpoint = self.mover.checkpoint();
        if self
            .mover
            .go(
                wanted,
                Steering::Custom {
                    goal: wanted,
                    steer: &steer,
                },
            )
            .is_some()
        {
            let count = self.mover.collisions_here().len();
            let collisions = self.mover.collisions_since(checkpoint);
            let last = &collisions[collisions.len().saturating_sub(count)..];
            self.stand_on(ground_among(&limits, &self.mover, last));
        }
    }
}
