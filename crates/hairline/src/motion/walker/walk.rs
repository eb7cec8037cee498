//! A walker in the middle of a step.

use super::ground::{land, rounding_drop};
use super::limits::Limits;
use crate::math::Vec64;
use crate::motion::mover::{Checkpoint, Collision, Mover};

/// The last place in a step at which the walker stood.
#[derive(Clone, Copy)]
pub(super) struct Ground {
    pub normal: Vec64,
    /// The point of contact, in the world.
    pub point: Vec64,
    /// Whether that is a corner, whose normal says nothing about the way on.
    pub is_corner: bool,
    /// Where the mover was.
    pub offset: Vec64,
}

/// What the phases of a step share.
pub(super) struct Walk<'a> {
    pub mover: Mover<'a>,
    pub limits: Limits,
    /// `None` in the air. It stays through a stride, until the walker lands
    /// again.
    pub last_ground: Option<Ground>,
    /// What it has landed on, if it has not moved since.
    pub landing: Option<Collision>,
    /// What has held its run back.
    pub wall: Option<Collision>,
    /// How far the place under its feet has gone since the last step.
    pub floor_motion: Vec64,
}

impl From<Collision> for Ground {
    #[inline]
    fn from(collision: Collision) -> Self {
        Self {
            normal: collision.plane.normal,
            point: collision.plane.patch.point,
            is_corner: collision.plane.patch.corner.is_some(),
            offset: collision.offset,
        }
    }
}

impl<'a> Walk<'a> {
    #[inline(always)]
    pub fn new(mover: Mover<'a>, limits: Limits) -> Self {
        Self {
            mover,
            limits,
            last_ground: None,
            landing: None,
            wall: None,
            floor_motion: Vec64::ZERO,
        }
    }

    /// Stands on the ground if there is any within `distance` below, and is in
    /// the air if not.
    #[inline]
    pub fn land(&mut self, distance: f64) -> bool {
        let floor = land(&self.limits, &mut self.mover, distance);
        self.stand_on(floor);
        floor.is_some()
    }

    /// How far down to look for the ground that it last stood on, if it has not
    /// left that.
    #[inline]
    pub fn drop_to_last_ground(&self) -> f64 {
        self.last_ground.map_or(0.0, |ground| {
            rounding_drop(&self.limits, &self.mover, ground.normal)
        })
    }

    #[inline]
    pub fn last_wall_since(&self, checkpoint: Checkpoint) -> Option<&Collision> {
        let mut collisions = self.mover.collisions_since(checkpoint).iter();
        collisions.rfind(|collision| self.limits.is_wall(collision.plane.normal))
    }

    #[inline]
    pub fn stand_on(&mut self, floor: Option<Collision>) {
        self.landing = floor;
        self.last_ground = floor.map(Ground::from);
    }
}
