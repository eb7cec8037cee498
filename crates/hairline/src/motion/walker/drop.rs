//! The phase that names the one-way platforms that a walker drops through.

use super::ground::land;
use super::ride::feet_of;
use super::walk::Walk;
use crate::math::tolerance::STANDING_SEAMS;
use crate::math::{Relation, Vec2, Vec64, break_if};
use crate::motion::solids::{Platform, Solids};
use crate::query::Obstacles;
use crate::shape::Placed;
use crate::world::{Body, BodyId, Filter, World};

/// The budget: how many platforms side by side one drop passes.
const MAX_PLATFORMS: usize = 8;

/// The platforms that a walker is dropping through.
pub(super) type Dropped = [Option<Platform>; MAX_PLATFORMS];

pub(super) const NONE_DROPPED: Dropped = [None; MAX_PLATFORMS];

/// The platforms are listed from the first place on.
#[inline]
fn has_any(platforms: &Dropped) -> bool {
    platforms[0].is_some()
}

/// A drop that is under way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Dropping {
    pub platforms: Dropped,
    /// Where the last step left the walker's feet.
    pub feet: Vec2,
}

impl Dropping {
    /// Notes the `platforms` that a step has left `shape` passing.
    #[inline]
    pub fn remember(&mut self, platforms: &Dropped, shape: Placed, up: Vec64) {
        if has_any(platforms) {
            self.platforms = *platforms;
            self.feet = (shape.pose.position64() + feet_of(shape, up)).round();
        } else if has_any(&self.platforms) {
            *self = Self::default();
        }
    }

    /// The platforms that the walker `id` still passes. The drop is over if the
    /// game has put its feet somewhere clear of them, as a respawn does and a
    /// crouch does not.
    #[inline]
    fn platforms_now(&self, world: &World, id: BodyId, body: &Body, up: Vec64) -> Dropped {
        let slot = world.bodies.slot(id.index);
        if !slot.is_some_and(|slot| slot.was_placed) {
            return self.platforms;
        }
        let feet = body.pose.position64() + feet_of(body.placed(), up);
        let rounding = body.placed().seam_height();
        if (feet - self.feet.into()).length() <= STANDING_SEAMS * rounding {
            return self.platforms;
        }
        let solids = Solids::new(world, id, Filter::ALL);
        let search = solids.all_near_parts(body.placed(), Vec2::ZERO, 0.0, |key, own, part| {
            let platform = solids.platform(key, &part);
            let is_dropped = platform.is_some() && self.platforms.contains(&platform);
            break_if(is_dropped && own.relation(part) == Relation::Overlapping)
        });
        if search.is_break() {
            self.platforms
        } else {
            NONE_DROPPED
        }
    }
}

impl<'a> Walk<'a> {
    /// The platforms that a step with this `rise` passes: those of the drop
    /// that is under way, or those underfoot if it `starts` one. A jump ends a
    /// drop.
    #[inline]
    pub fn platforms_to_pass(
        &mut self,
        world: &World,
        id: BodyId,
        dropping: &Dropping,
        starts: bool,
        rise: f64,
    ) -> Dropped {
        if rise > 0.0 {
            return NONE_DROPPED;
        } else if starts && rise < 0.0 {
            if self.last_ground.is_none() {
                // A ride on a platform's very edge can leave it just above
                // that.
                self.land(-rise);
            }
            return self.platforms_underfoot();
        }
        if has_any(&dropping.platforms)
            && let Ok(body) = world.body(id)
        {
            return dropping.platforms_now(world, id, body, self.limits.up);
        }
        NONE_DROPPED
    }

    /// Takes it off the ground if it drops or jumps.
    #[inline]
    pub fn leave_ground(&mut self, dropped: &'a Dropped, rise: f64) {
        let is_dropping = has_any(dropped);
        if is_dropping {
            self.mover.solids.dropped = dropped;
        }
        if is_dropping || rise > 0.0 {
            self.stand_on(None);
        }
    }

    /// The platforms under its feet, or none if it stands on anything solid as
    /// well.
    fn platforms_underfoot(&mut self) -> Dropped {
        let mut platforms = NONE_DROPPED;
        let drop = self.drop_to_last_ground();
        // One platform can hide another that is lower by a rounding.
        for count in 0..=MAX_PLATFORMS {
            let passed = platforms;
            let mut trial = self.mover.fork();
            trial.solids.dropped = &passed;
            let Some(floor) = land(&self.limits, &mut trial, drop) else {
                return platforms;
            };
            let mut platform = None;
            let key = floor.plane.key;
            trial.with_pair(key, |_, part| platform = trial.solids.platform(key, &part));
            match (platform, platforms.get_mut(count)) {
                (None, _) => break,
                (Some(_), Some(place)) => *place = platform,
                (Some(_), None) => self.mover.is_cut_short = true,
            }
        }
        NONE_DROPPED
    }
}
