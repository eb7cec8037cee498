//! The phase in which a walker goes along `up`.

use super::walk::Walk;
use crate::math::Vec64;
use crate::motion::deflect::Steering;
use crate::query::ContactPlane;

impl Walk<'_> {
    /// Rises by `rise`, or falls if that is negative and there is no ground under it.
    #[inline]
    pub fn rise_or_fall(&mut self, rise: f64) {
        let limits = self.limits;
        let owed = limits.up.dot(self.mover.owed);
        self.mover.owed = self.mover.owed - limits.up * owed;
        let checkpoint = self.mover.checkpoint();
        if rise > 0.0 {
            self.mover.push(limits.up * (rise + owed), Steering::Slide);
        } else if self.floor.is_some() || ((self.ground.is_some() || rise == 0.0) && self.land(0.0))
        {
            return;
        } else if rise < 0.0 {
            self.fall(limits.up * (rise + owed));
        }
        if self.floor.is_none() {
            let mut collisions = self.mover.collisions_since(checkpoint).iter();
            let wall = collisions.rfind(|collision| limits.is_wall(collision.plane.normal));
            self.wall = wall.copied().or(self.wall);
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
            self.stand_on(limits.ground_among(&self.mover, last));
        }
    }
}
