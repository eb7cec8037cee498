//! Whether a body is clear of what is solid to it, and where it would be.

use super::solids::Solids;
use crate::math::{Pose, Relation, Vec2, break_if};
use crate::query::{Goal, Obstacles, depenetrate};
use crate::shape::Placed;
use crate::world::{BodyId, Filter, World, WorldError};

impl World {
    /// The nearest pose to `wanted`, at its angle, where the body would be
    /// clear of every solid body. Nothing is moved, and the way there is not
    /// looked at. To search within bounds, or for a shape that is no body yet,
    /// see [`find_room`](Self::find_room).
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

    /// Whether the body would be clear if it had this shape and pose, by the
    /// rules of its moves. It does not look at the way there.
    ///
    /// ```
    /// use hairline::{Body, Shape, World};
    ///
    /// let mut world = World::new();
    /// world.insert(Body::fixed(Shape::rect(64.0, 8.0)?).at([0.0, -14.0]))?;
    /// let crouching = Shape::rect_from_corners([-4.0, -8.0], [4.0, 0.0])?;
    /// let standing = Shape::rect_from_corners([-4.0, -16.0], [4.0, 0.0])?;
    /// let player = world.insert(Body::new(crouching))?;
    ///
    /// assert!(!world.fits(player, standing.at([0.0, 0.0]))?);
    /// assert!(world.fits(player, standing.at([36.0, 0.0]))?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// Sensors do not count, nor do bodies that it cannot meet. A one-way
    /// platform counts only if the body rests on it now, so it can stand up
    /// through one, but not grow down into its floor.
    pub fn fits(&self, id: BodyId, shape: Placed) -> Result<bool, WorldError> {
        let body = self.body(id)?;
        WorldError::check_pose(shape.pose)?;
        let solids = Solids::new(self, id, Filter::ALL);
        if !solids.is_clear_at(shape, shape.pose.position()) {
            return Ok(false);
        }
        let floors = solids.platforms_holding(body.placed());
        let search = solids.all_near_parts(shape, Vec2::ZERO, 0.0, |key, own, part| {
            let is_floor = solids
                .platform(key, &part)
                .is_some_and(|platform| floors.contains(&platform));
            break_if(is_floor && own.relation(part) == Relation::Overlapping)
        });
        Ok(search.is_continue())
    }
}
