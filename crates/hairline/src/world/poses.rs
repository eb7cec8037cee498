//! Putting bodies at poses, one by one or many at once.

use fearless_simd::Simd;

use super::bodies::{Arrival, Slot};
use super::bounds::bounds_on;
use super::error::WorldError;
use super::id::{BodyId, LEVEL};
use super::index_set::IndexSet;
use super::state::World;
use crate::index::Boxes;
use crate::math::{Pose, Rect, Vec2, prefetch, with_simd};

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

    /// Turns a body to an angle in radians, whatever is there. It keeps its position.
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

    /// Puts a live body at a finite pose.
    pub(crate) fn arrive(&mut self, id: BodyId, pose: &Pose, arrival: Arrival) {
        with_simd!(simd => {
            let (store, number) = (self.bodies.store_mut(id.index), id.index & !LEVEL);
            if let Some(body) = store.slots[number as usize].move_to(pose, arrival) {
                if body.is_enabled() {
                    store.boxes.set(number, bounds_on(simd, body.shape.at(*pose)));
                }
                self.changed.insert(id.index);
            }
        });
    }

    /// The same at a position. The body keeps its angle.
    #[inline]
    pub(crate) fn put(&mut self, id: BodyId, position: Vec2, arrival: Arrival) {
        if let Ok(body) = self.body(id) {
            self.arrive(id, &body.pose.with_position(position), arrival);
        }
    }

    /// Does what [`set_pose`](Self::set_pose) would for each body in turn, and is quicker for a crowd.
    /// If any handle is stale or any pose is not finite, no body is moved: the list is cloned, to be checked
    /// before it is used.
    ///
    /// ```
    /// use hairline::{Body, Pose, Shape, World};
    ///
    /// let (mut world, shape) = (World::new(), Shape::circle(1.0)?);
    /// let ids = [world.insert(Body::new(shape.clone()))?, world.insert(Body::new(shape))?];
    /// let poses = [Pose::new([5.0, 0.0], 0.1), Pose::new([9.0, 0.0], 0.2)];
    /// world.set_poses(ids.into_iter().zip(poses))?;
    /// assert_eq!(world.body(ids[1])?.pose(), poses[1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_poses(
        &mut self,
        poses: impl IntoIterator<Item = (BodyId, Pose), IntoIter: Clone>,
    ) -> Result<(), WorldError> {
        let (mut poses, mut count) = (poses.into_iter(), 0);
        for (id, pose) in poses.clone() {
            self.check_pose(id, pose)?;
            count += 1;
        }
        // Going through the whole tree pays only if much of it moves.
        if count < 16 + self.bodies.movers.slots.len() / 2 {
            return poses.try_for_each(|(id, pose)| self.set_pose(id, pose));
        }
        let outcome = poses.try_for_each(|(id, pose)| {
            match self.bodies.movers.slots.get_mut(id.index as usize) {
                // A clone that shares its state gives other poses the second time.
                Some(slot) if slot.generation == id.generation && pose.is_finite() => {
                    if slot.move_to(&pose, Arrival::Placed).is_some() {
                        self.changed.insert(id.index);
                    }
                    Ok(())
                }
                _ => self.set_pose(id, pose),
            }
        });
        let movers = &mut self.bodies.movers;
        movers.boxes.set_all(&Changed {
            slots: &movers.slots,
            changed: &self.changed,
        });
        outcome
    }

    #[inline]
    fn check_pose(&self, id: BodyId, pose: Pose) -> Result<(), WorldError> {
        self.body(id)?;
        WorldError::check_pose(pose).map(drop)
    }
}

/// The boxes of the bodies that have changed since the last update.
struct Changed<'a> {
    slots: &'a [Slot],
    changed: &'a IndexSet,
}

impl Boxes for Changed<'_> {
    #[inline(always)]
    fn expect(&self, index: u32) {
        self.slots.get(index as usize).map(prefetch);
    }

    #[inline(always)]
    fn get<S: Simd>(&self, simd: S, index: u32) -> Option<Rect> {
        let body = self.slots[index as usize]
            .body
            .as_ref()
            .filter(|_| self.changed.contains(index))?;
        Some(bounds_on(simd, body.placed()))
    }
}
