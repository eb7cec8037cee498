//! Changes to a body: its pose, and then its settings. Each fails on a stale
//! handle or a bad value, and then changes nothing.

use fearless_simd::Simd;

use super::bodies::is_unfixed;
use super::body::{Body, BodyKind, DISABLED, RESISTING, SENSOR};
use super::bounds::bounds_on;
use super::dynamic_boxes::Bulk;
use super::error::WorldError;
use super::id::BodyId;
use super::index_set::IndexSet;
use super::layers::Layers;
use super::slot::{Arrival, Slot};
use super::state::World;
use crate::index::BoxSource;
use crate::math::{Facing, Pose, Rect, Vec2, prefetch};
use crate::shape::{Shape, Tile};

impl World {
    /// Puts a body at a position, whatever is there. It keeps its angle.
    #[inline]
    pub fn set_position(
        &mut self,
        id: BodyId,
        position: impl Into<[f32; 2]>,
    ) -> Result<(), WorldError> {
        self.set_pose(id, self.body(id)?.pose.with_position(position))
    }

    /// Turns a body to an angle in radians, whatever is there. It keeps its
    /// position.
    pub fn set_angle(&mut self, id: BodyId, angle: f32) -> Result<(), WorldError> {
        self.set_pose(id, Pose::new(self.body(id)?.position(), angle))
    }

    /// Puts a body at a pose, whatever is there.
    #[inline]
    pub fn set_pose(&mut self, id: BodyId, pose: Pose) -> Result<(), WorldError> {
        self.check_pose(id, pose)?;
        self.arrive(id, &pose, Arrival::Placed);
        Ok(())
    }

    /// Does what [`set_pose`](Self::set_pose) would for each body in turn. With
    /// the feature `rayon`, threads share the work for a large crowd. If any
    /// handle is stale or any pose is not finite, no body is moved: the list is
    /// cloned, to be checked before it is used.
    ///
    /// ```
    /// use hairline::{Body, Pose, Shape, World};
    ///
    /// let mut world = World::new();
    /// let first = world.insert(Body::new(Shape::circle(1.0)?))?;
    /// let second = world.insert(Body::new(Shape::circle(1.0)?))?;
    /// world.set_poses([
    ///     (first, Pose::new([5.0, 0.0], 0.1)),
    ///     (second, Pose::new([9.0, 0.0], 0.2)),
    /// ])?;
    /// assert_eq!(world.body(second)?.position().x, 9.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_poses(
        &mut self,
        poses: impl IntoIterator<Item = (BodyId, Pose), IntoIter: Clone>,
    ) -> Result<(), WorldError> {
        let mut poses = poses.into_iter();
        let mut count = 0;
        for (id, pose) in poses.clone() {
            self.check_pose(id, pose)?;
            count += 1;
        }
        let Some(bulk) = self.bodies.dynamic_boxes.bulk_for(count) else {
            return poses.try_for_each(|(id, pose)| self.set_pose(id, pose));
        };

        // The boxes catch up even after an error, so that the world stays
        // whole.
        let outcome = poses.try_for_each(|(id, pose)| self.set_pose_without_box(bulk, id, pose));
        let boxes = ChangedBoxes {
            slots: &self.bodies.dynamic,
            changed: &self.changed,
        };
        self.bodies.dynamic_boxes.set_all(bulk, &boxes);
        outcome
    }

    /// Leaves the body's box for the bulk update, if that will renew it.
    #[inline(always)]
    fn set_pose_without_box(
        &mut self,
        bulk: Bulk,
        id: BodyId,
        pose: Pose,
    ) -> Result<(), WorldError> {
        let is_in_bulk = self.bodies.dynamic_boxes.is_in_bulk(bulk, id.index);
        // This checks again, since an iterator whose clones share their state
        // gives other poses the second time.
        match self.bodies.dynamic.get_mut(id.index as usize) {
            Some(slot) if is_in_bulk && slot.holds_unlinked(id) && pose.is_finite() => {
                if slot.move_to(&pose, Arrival::Placed).is_some() {
                    self.changed.insert(id.index);
                }
                Ok(())
            }
            _ => self.set_pose(id, pose),
        }
    }

    #[inline]
    fn check_pose(&self, id: BodyId, pose: Pose) -> Result<(), WorldError> {
        self.unattached_body(id)?;
        WorldError::check_pose(pose).map(drop)
    }

    /// A body that may be moved by itself.
    #[inline]
    pub(crate) fn unattached_body(&self, id: BodyId) -> Result<&Body, WorldError> {
        let body = self.body(id)?;
        if body.is_attached() {
            return Err(WorldError::Attached { body: id });
        }
        Ok(body)
    }

    /// Puts a live body at a finite pose, and brings its attachments along.
    #[inline]
    pub(crate) fn arrive(&mut self, id: BodyId, pose: &Pose, arrival: Arrival) {
        if self.arrive_alone(id, pose, arrival) {
            self.bring_attachments(id);
        }
    }

    /// Returns whether it has left any attachments behind.
    #[inline(always)]
    pub(super) fn arrive_alone(&mut self, id: BodyId, pose: &Pose, arrival: Arrival) -> bool {
        debug_assert!(self.contains(id) && pose.is_finite());
        let Some(body) = self.bodies.slot_mut(id.index).move_to(pose, arrival) else {
            return false;
        };
        let is_owner = body.is_owner();
        self.changed.insert(id.index);
        self.bodies.move_box(id.index);
        is_owner
    }

    /// The same at a position. The body keeps its angle.
    #[inline]
    pub(crate) fn put(&mut self, id: BodyId, position: Vec2, arrival: Arrival) {
        if let Ok(body) = self.body(id) {
            self.arrive(id, &body.pose.with_position(position), arrival);
        }
    }
}

impl World {
    /// Gives a body another shape.
    pub fn set_shape(&mut self, id: BodyId, shape: Shape) -> Result<(), WorldError> {
        self.edit(id, |body| body.shape = shape)
    }

    /// Makes a body fixed, kinematic or movable.
    pub fn set_kind(&mut self, id: BodyId, kind: BodyKind) -> Result<(), WorldError> {
        let old_kind = self.body(id)?.kind;
        self.bodies.unfixed_in_level -= usize::from(is_unfixed(id, old_kind));
        self.bodies.unfixed_in_level += usize::from(is_unfixed(id, kind));
        self.edit(id, |body| body.kind = kind)
    }

    /// Sets a body's [weight](Body::with_weight).
    pub fn set_weight(&mut self, id: BodyId, weight: f32) -> Result<(), WorldError> {
        let weight = WorldError::check_weight(weight)?;
        self.edit(id, |body| body.weight = weight)
    }

    /// Sets the layers that a body is on.
    pub fn set_layers(&mut self, id: BodyId, layers: Layers) -> Result<(), WorldError> {
        self.edit(id, |body| body.layers = layers)
    }

    /// Sets the layers that a body meets.
    pub fn set_mask(&mut self, id: BodyId, mask: Layers) -> Result<(), WorldError> {
        self.edit(id, |body| body.mask = mask)
    }

    /// Sets a body's [tag](Body::with_tag).
    pub fn set_tag(&mut self, id: BodyId, tag: u64) -> Result<(), WorldError> {
        self.edit(id, |body| body.tag = tag)
    }

    /// Makes a body a [sensor](Body::sensor), or solid.
    pub fn set_sensor(&mut self, id: BodyId, is_sensor: bool) -> Result<(), WorldError> {
        let was_sensor = self.body(id)?.is_sensor();
        self.bodies.sensors -= usize::from(was_sensor);
        self.bodies.sensors += usize::from(is_sensor);
        self.edit(id, |body| body.set_flag(SENSOR, is_sensor))
    }

    /// Makes a movable body [resist](Body::resisting) pushes, or yield to them.
    pub fn set_resisting(&mut self, id: BodyId, is_resisting: bool) -> Result<(), WorldError> {
        self.edit(id, |body| body.set_flag(RESISTING, is_resisting))
    }

    /// Makes a body [one-way](Body::one_way), or solid from all sides.
    pub fn set_one_way(
        &mut self,
        id: BodyId,
        solid_side: Option<Facing>,
    ) -> Result<(), WorldError> {
        self.edit(id, |body| body.solid_side = solid_side)
    }

    /// Fills or empties a cell of a body that is a
    /// [`TileGrid`](crate::TileGrid). Other bodies that share the shape keep it
    /// as it was.
    pub fn set_tile(&mut self, id: BodyId, cell: [u32; 2], tile: Tile) -> Result<(), WorldError> {
        // Checking first means that a refused call marks nothing as changed.
        let grid = self.body(id)?.shape.as_grid();
        let grid = grid.ok_or(WorldError::NotAGrid { body: id })?;
        grid.check(cell, tile)?;

        let mut result = Ok(());
        self.edit(id, |body| {
            if let Some(grid) = body.shape.grid_mut() {
                result = grid.set(cell, tile);
            }
        })?;
        Ok(result?)
    }

    /// Switches a body on or off. A disabled body keeps its handle, but meets
    /// nothing and no query finds it.
    pub fn set_enabled(&mut self, id: BodyId, is_enabled: bool) -> Result<(), WorldError> {
        self.edit(id, |body| body.set_flag(DISABLED, !is_enabled))
    }

    /// Makes two bodies pass through each other, such as a shot and the ship
    /// that fired it, or meet again.
    pub fn set_ignored(
        &mut self,
        a: BodyId,
        b: BodyId,
        is_ignored: bool,
    ) -> Result<(), WorldError> {
        self.body(a)?;
        self.body(b)?;
        for pair in [[a, b], [b, a]] {
            if is_ignored {
                self.bodies.ignored.insert(pair);
            } else {
                self.bodies.ignored.remove(&pair);
            }
        }
        // Marking one of the two is enough for the pair to be tested again.
        self.mark_changed(a.min(b));
        Ok(())
    }

    /// Whether the pair is [ignored](Self::set_ignored).
    pub fn is_ignored(&self, a: BodyId, b: BodyId) -> bool {
        self.bodies.ignored.contains(&[a, b])
    }

    /// Changes a body, and marks it for the next update.
    fn edit(&mut self, id: BodyId, change: impl FnOnce(&mut Body)) -> Result<(), WorldError> {
        self.body(id)?;
        if let Some(body) = &mut self.bodies.slot_mut(id.index).body {
            change(body);
        }
        self.mark_changed(id);
        Ok(())
    }

    /// Has the next update test a live body's pairs again.
    pub(super) fn mark_changed(&mut self, id: BodyId) {
        self.bodies.update_box(id.index);
        self.changed.insert(id.index);
    }
}

/// The boxes of the dynamic bodies that have changed since the last update.
struct ChangedBoxes<'a> {
    slots: &'a [Slot],
    changed: &'a IndexSet,
}

impl BoxSource for ChangedBoxes<'_> {
    #[inline(always)]
    fn prefetch(&self, index: u32) {
        if let Some(slot) = self.slots.get(index as usize) {
            prefetch(slot);
        }
    }

    #[inline(always)]
    fn prefetch_further(&self, index: u32) {
        if let Some(slot) = self.slots.get(index as usize) {
            slot.prefetch_shape();
        }
    }

    #[inline(always)]
    fn get<S: Simd>(&self, simd: S, index: u32) -> Option<Rect> {
        let body = self.slots[index as usize].body.as_ref()?;
        if !self.changed.contains(index) {
            return None;
        }
        Some(bounds_on(simd, body.placed()))
    }
}
