//! The phase that names the one-way platforms that a walker drops through.

use core::ops::ControlFlow;

use super::ride::feet_of;
use super::walk::Walk;
use crate::math::tolerance::{STANDING_SEAMS, seam_height};
use crate::math::{Relation, Vec2, Vec64};
use crate::motion::solids::{Platform, Solids};
use crate::query::{Obstacles, break_if};
use crate::world::{Body, BodyId, Filter, World};

/// The budget: how many platforms side by side one drop passes.
const MAX_PLATFORMS: usize = 8;

/// The platforms that a walker is dropping through.
pub(super) type Dropped = [Option<Platform>; MAX_PLATFORMS];

pub(super) const NONE_DROPPED: Dropped = [None; MAX_PLATFORMS];

/// A drop that is under way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Dropping {
    pub platforms: Dropped,
    /// Where the last step left the walker's feet.
    pub feet: Vec2,
}

impl Dropping {
    /// The platforms that the walker `id` still passes. The drop is over if the game
    /// has put its feet somewhere clear of them, as a respawn does and a crouch does not.
    #[inline]
    pub fn platforms_now(&self, world: &World, id: BodyId, body: &Body, up: Vec64) -> Dropped {
        let slot = world.bodies.slot(id.index);
        if self.platforms == NONE_DROPPED || !slot.is_some_and(|slot| slot.was_placed) {
            return self.platforms;
        }
        let feet = body.pose.position64() + feet_of(body.placed(), up);
        let rounding = seam_height(feet, body.shape.0.reach());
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

impl Walk<'_> {
    /// The platforms under its feet, or none if it stands on anything solid as well.
    pub fn platforms_underfoot(&mut self) -> Dropped {
        let mut platforms = NONE_DROPPED;
        // One platform can hide another that is lower by a rounding.
        for count in 0..=MAX_PLATFORMS {
            let passed = platforms;
            let mut trial = self.mover.fork();
            trial.solids.dropped = &passed;
            let Some(floor) = self.limits.land(&mut trial, 0.0) else {
                return platforms;
            };
            let mut platform = None;
            let margin = trial.rounding() as f32;
            let _ = trial.solids.all_near_parts(
                trial.shape,
                trial.offset().round(),
                margin,
                |key, _, part| {
                    if key == floor.plane.key {
                        platform = trial.solids.platform(key, &part);
                    }
                    ControlFlow::Continue(())
                },
            );
            match (platform, platforms.get_mut(count)) {
                (None, _) => break,
                (Some(_), Some(place)) => *place = platform,
                (Some(_), None) => self.mover.is_cut_short = true,
            }
        }
        NONE_DROPPED
    }
}
