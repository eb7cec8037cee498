//! Whether a body is clear of what is solid to it, and where it would be.

use super::solids::Solids;
use crate::math::{Pose, Relation};
use crate::query::{Goal, Obstacles, depenetrate};
use crate::world::{BodyId, Filter, World, WorldError};

impl World {
    /// The nearest pose to `wanted`, at its angle, where the body would be
    /// clear of every solid body. Nothing is moved, and the way there is not
    /// looked at.
    pub fn nearest_clear_pose(
        &self,
        id: BodyId,
        wanted: impl Into<Pose>,
    ) -> Result<Pose, WorldError> {
        let wanted = WorldError::check_pose(wanted.into());
        let shape = self.body(id)?.shape.at(wanted?);
        let solids = Solids::new(self, id, Filter::ALL);
        if solids.relation_to(shape) != Relation::Overlapping {
            return Ok(shape.pose);
        }
        let exit = depenetrate(shape, &solids, Goal::Position).exit;
        Ok(exit.map_or(shape.pose, |exit| shape.pose.with_position(exit.position)))
    }

    /// Whether the body overlaps none of the solid bodies that it can meet.
    /// One-way bodies do not count. A move keeps this true;
    /// [`slide`](Self::slide) by nothing makes it so, if there is room.
    pub fn is_clear(&self, id: BodyId) -> Result<bool, WorldError> {
        let body = self.body(id)?;
        Ok(Solids::new(self, id, Filter::ALL).is_clear_at(body.placed(), body.position()))
    }
}
