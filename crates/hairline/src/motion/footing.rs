//! The ground that a walker stood on, and how it has moved since.

use crate::math::{Pose, Vec2, Vec64};
use crate::world::{BodyId, Filter, World};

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
            let turn = now
                .rotation64()
                .unrotate(before.rotation64())
                .normalize_or(Vec64::X);
            (now.position64() - before.position64()) + (arm.rotate(turn) - arm)
        })
    }

    /// The floor's travel, less what it has pushed the body already.
    pub fn carry(&self, world: &World, position: Vec2) -> Option<Vec64> {
        let (whole, normal) = (self.travel(world)?, Vec64::from(self.normal));
        let pushed = normal
            .dot(Vec64::from(position) - self.position.into())
            .min(normal.dot(whole))
            .max(0.0);
        Some(whole - normal * pushed)
    }

    /// Whether the body still stands on this floor: the game has not put it elsewhere, the floor is still
    /// solid to it, and nothing has moved it off.
    pub fn holds(&self, world: &World, id: BodyId) -> bool {
        let (Ok(body), Ok(floor)) = (world.body(id), world.body(self.floor)) else {
            return false;
        };
        let rounding = (16.0 * body.pose.grain()) as f32 + 1e-4 * body.shape.0.reach();
        let is_on = |pose| body.placed().is_within(floor.shape.at(pose), rounding);
        world
            .bodies
            .slot(id.index)
            .is_some_and(|slot| !slot.was_placed)
            && floor.is_enabled()
            && Filter::ALL
                .solid()
                .met_by(id)
                .admits(&world.bodies, self.floor, floor)
            && (body.position() == self.position || is_on(floor.pose) || is_on(self.floor_pose))
    }
}
