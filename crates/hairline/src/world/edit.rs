//! Changes to a body. Each fails on a stale handle or a bad value, and then changes nothing.

use super::body::{Body, BodyKind, DISABLED, RESISTING, SENSOR};
use super::id::{BodyId, LEVEL};

use super::error::WorldError;
use super::layers::Layers;
use super::state::World;
use crate::math::Facing;
use crate::shape::{Shape, Tile};

impl World {
    /// Gives a body another shape.
    pub fn set_shape(&mut self, id: BodyId, shape: Shape) -> Result<(), WorldError> {
        self.edit(id, |body| body.shape = shape)
    }

    /// Makes a body fixed, kinematic or movable.
    pub fn set_kind(&mut self, id: BodyId, kind: BodyKind) -> Result<(), WorldError> {
        let is_unfixed = |kind| usize::from(id.index >= LEVEL && kind != BodyKind::Fixed);
        self.bodies.unfixed =
            self.bodies.unfixed - is_unfixed(self.body(id)?.kind) + is_unfixed(kind);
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
        self.bodies.sensors =
            self.bodies.sensors - usize::from(self.body(id)?.is_sensor()) + usize::from(is_sensor);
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

    /// Fills or empties a cell of a body that is a [`TileGrid`](crate::TileGrid). Other bodies that share
    /// the shape keep it as it was.
    pub fn set_tile(&mut self, id: BodyId, cell: [u32; 2], tile: Tile) -> Result<(), WorldError> {
        self.body(id)?
            .shape
            .as_grid()
            .ok_or(WorldError::NotAGrid { body: id })?
            .check(cell, tile)?;
        let mut result = Ok(());
        self.edit(id, |body| {
            result = body
                .shape
                .grid_mut()
                .map_or(Ok(()), |grid| grid.set(cell, tile))
        })?;
        Ok(result?)
    }

    /// Switches a body on or off. A disabled body keeps its handle, but meets nothing and no query finds it.
    pub fn set_enabled(&mut self, id: BodyId, is_enabled: bool) -> Result<(), WorldError> {
        self.edit(id, |body| body.set_flag(DISABLED, !is_enabled))
    }

    /// Makes two bodies pass through each other, such as a shot and the ship that fired it, or meet again.
    pub fn set_ignored(
        &mut self,
        a: BodyId,
        b: BodyId,
        is_ignored: bool,
    ) -> Result<(), WorldError> {
        self.body(a).and(self.body(b))?;
        for pair in [[a, b], [b, a]] {
            match is_ignored {
                true => self.bodies.ignored.insert(pair),
                false => self.bodies.ignored.remove(&pair),
            };
        }
        self.edit(a.min(b), |_| {})
    }

    /// Whether the pair is [ignored](Self::set_ignored).
    pub fn is_ignored(&self, a: BodyId, b: BodyId) -> bool {
        self.bodies.ignored.contains(&[a, b])
    }

    pub(super) fn edit(
        &mut self,
        id: BodyId,
        change: impl FnOnce(&mut Body),
    ) -> Result<(), WorldError> {
        self.body(id)?;
        let (store, number) = (self.bodies.store_mut(id.index), id.index & !LEVEL);
        store.slots[number as usize].body.as_mut().map(change);
        store.place(number);
        self.changed.insert(id.index);
        Ok(())
    }
}
