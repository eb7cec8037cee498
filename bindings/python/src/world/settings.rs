//! Changing one thing about a body.

use pyo3::prelude::*;

use super::state::World;
use crate::arguments::{Cell, Layers, Tag, Tile};
use crate::choices::{BodyKind, Facing};
use crate::errors::OrRaise;
use crate::ids::Id;
use crate::pose::PoseLike;
use crate::shape::Shape;
use crate::vector::Point;

#[pymethods]
impl World {
    /// Puts a body at a position, whatever is there. It keeps its angle.
    fn set_position(&self, body: Id, position: Point) -> PyResult<()> {
        self.write().set_position(body.0, position).or_raise()
    }

    /// Turns a body to an angle in radians, whatever is there.
    fn set_angle(&self, body: Id, angle: f32) -> PyResult<()> {
        self.write().set_angle(body.0, angle).or_raise()
    }

    /// Puts a body at a position and an angle, or at a `Pose`, whatever is there.
    ///
    /// A position alone has an angle of 0. `set_position` keeps the body's own.
    #[pyo3(signature = (body, pose, /, angle = None))]
    fn set_pose(&self, body: Id, pose: PoseLike, angle: Option<f32>) -> PyResult<()> {
        let pose = pose.with_angle(angle)?;
        self.write().set_pose(body.0, pose).or_raise()
    }

    /// Gives a body another shape.
    fn set_shape(&self, body: Id, shape: Shape) -> PyResult<()> {
        self.write().set_shape(body.0, shape.0).or_raise()
    }

    /// Makes a body fixed, kinematic or movable.
    fn set_kind(&self, body: Id, kind: BodyKind) -> PyResult<()> {
        self.write().set_kind(body.0, kind.0).or_raise()
    }

    /// Sets a body's weight.
    fn set_weight(&self, body: Id, weight: f32) -> PyResult<()> {
        self.write().set_weight(body.0, weight).or_raise()
    }

    /// Sets the layers that a body is on.
    fn set_layers(&self, body: Id, layers: Layers) -> PyResult<()> {
        self.write().set_layers(body.0, layers.0).or_raise()
    }

    /// Sets the layers that a body meets.
    fn set_mask(&self, body: Id, mask: Layers) -> PyResult<()> {
        self.write().set_mask(body.0, mask.0).or_raise()
    }

    /// Sets a body's tag.
    fn set_tag(&self, body: Id, tag: Tag) -> PyResult<()> {
        self.write().set_tag(body.0, tag.0).or_raise()
    }

    /// Makes a body a sensor, or solid.
    fn set_sensor(&self, body: Id, is_sensor: bool) -> PyResult<()> {
        self.write().set_sensor(body.0, is_sensor).or_raise()
    }

    /// Makes a movable body resist pushes, or yield to them.
    fn set_resisting(&self, body: Id, is_resisting: bool) -> PyResult<()> {
        self.write().set_resisting(body.0, is_resisting).or_raise()
    }

    /// Makes a body one-way, or with None solid from all sides.
    fn set_one_way(&self, body: Id, solid_side: Option<Facing>) -> PyResult<()> {
        let side = solid_side.map(|side| side.0);
        self.write().set_one_way(body.0, side).or_raise()
    }

    /// Switches a body on or off. A disabled body keeps its handle.
    fn set_enabled(&self, body: Id, is_enabled: bool) -> PyResult<()> {
        self.write().set_enabled(body.0, is_enabled).or_raise()
    }

    /// Fills or empties a cell of a body that is a tile grid.
    fn set_tile(&self, body: Id, cell: Cell, tile: Tile) -> PyResult<()> {
        let cell = cell.checked("cell")?;
        self.write().set_tile(body.0, cell, tile.0).or_raise()
    }

    /// Makes two bodies pass through each other, or meet again.
    fn set_ignored(&self, a: Id, b: Id, is_ignored: bool) -> PyResult<()> {
        self.write().set_ignored(a.0, b.0, is_ignored).or_raise()
    }

    /// Whether two bodies pass through each other, by `set_ignored`.
    fn is_ignored(&self, a: Id, b: Id) -> bool {
        self.read().is_ignored(a.0, b.0)
    }
}
