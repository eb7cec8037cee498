//! The ground that a walker stood on, and how it has moved since.

use crate::math::{Pose, Vec2, Vec64};
use crate::shape::Placed;
use crate::world::{BodyId, World};

/// Where the last step ended on the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Footing {
    pub floor: BodyId,
    pub floor_pose: Pose,
    pub normal: Vec2,
    pub point: Vec2,
    pub position: Vec2,
}

impl Footing {
    /// How far the floor has taken the point under the feet, if it has moved.
    fn travel(&self, world: &World) -> Option<Vec64> {
        let (before, now) = (self.floor_pose, world.body(self.floor).ok()?.pose);
        (now != before).then(|| {
            let arm = Vec64::from(self.point) - before.position64();
            let turn = now.rotation64().unrotate(before.rotation64()).normalize_or(Vec64::X);
            (now.position64() - before.position64()) + (arm.rotate(turn) - arm)
        })
    }

    /// The floor's travel, less what it has pushed the body already.
    pub fn carry(&self, world: &World, position: Vec2) -> Option<Vec64> {
        let (whole, normal) = (self.travel(world)?, Vec64::from(self.normal));
        let pushed = normal.dot(Vec64::from(position) - self.position.into()).min(normal.dot(whole)).max(0.0);
        Some(whole - normal * pushed)
    }

    /// False if the game has since put the body somewhere off this floor.
    pub fn holds(&self, world: &World, body: Placed) -> bool {
        let is_near = |floor: Placed| {
            let rounding = 16.0 * body.pose.grain() + 1e-4 * f64::from(body.geometry.reach());
            body.is_within(floor, (2.0 * self.travel(world).map_or(0.0, Vec64::length) + rounding) as f32)
        };
        body.pose.position() == self.position
            || world.body(self.floor).is_ok_and(|floor| is_near(floor.placed()))
    }
}
