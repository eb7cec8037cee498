//! The platformer's character.

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arguments::Bytes;
use crate::convert::ToPython;
use crate::errors::OrRaise;
use crate::filter::Filter;
use crate::ids::{BodyId, Id};
use crate::protocols::{Call, Reduced, reduce_to_method};
use crate::results::moves::Walked;
use crate::vector::{Point, Vec2};
use crate::world::World;

/// Moves a body as a platformer's character: it stands still on slopes, follows
/// the ground, climbs steps and rides platforms. Gravity and jumping are yours.
///
/// `up_direction` is against gravity: `(0, -1)` if y is down. Each setting is a
/// property too. One that is out of range is refused by the next step. A game
/// that rolls back keeps a copy of the walker beside each snapshot.
#[pyclass(module = "hairline2d", eq)]
#[derive(PartialEq)]
pub struct Walker(hairline::Walker);

#[pymethods]
impl Walker {
    #[new]
    #[pyo3(signature = (
        body,
        up_direction,
        *,
        max_slope = None,
        step_height = 0.0,
        corner_correction = 0.0,
        is_snapping = true,
        is_pushing = false,
    ))]
    fn new(
        body: Id,
        up_direction: Point,
        max_slope: Option<f32>,
        step_height: f32,
        corner_correction: f32,
        is_snapping: bool,
        is_pushing: bool,
    ) -> Self {
        let mut walker = hairline::Walker::new(body.0, up_direction);
        if let Some(radians) = max_slope {
            walker.set_max_slope(radians);
        }
        walker.set_step_height(step_height);
        walker.set_corner_correction(corner_correction);
        walker.set_snapping(is_snapping);
        walker.set_pushing(is_pushing);
        Self(walker)
    }

    /// Moves the body by `delta`: its velocity, gravity included, times the
    /// frame's time.
    ///
    /// Move platforms first, with `World.push`. Only the bodies that pass `filter`
    /// are solid to it.
    #[pyo3(signature = (world, delta, *, filter = None))]
    fn step(&mut self, world: &World, delta: Point, filter: Option<&Filter>) -> PyResult<Walked> {
        let filter = Filter::view(filter);
        self.0
            .step_filtered(&mut world.write(), delta, filter)
            .to_python()
    }

    /// Makes the next step down fall through the one-way platform underfoot.
    fn drop_through(&mut self) {
        self.0.drop_through();
    }

    /// The body that it moves.
    #[getter]
    fn body(&self) -> BodyId {
        BodyId(self.0.body())
    }

    /// Whether the last step ended on the floor.
    #[getter]
    fn is_on_floor(&self) -> bool {
        self.0.is_on_floor()
    }

    /// The direction against gravity.
    #[getter]
    fn up_direction(&self) -> Vec2 {
        Vec2(self.0.up_direction())
    }

    #[setter]
    fn set_up_direction(&mut self, up: Point) {
        self.0.set_up_direction(up);
    }

    /// The steepest slope that counts as floor, in radians. It starts at 50°.
    #[getter]
    fn max_slope(&self) -> f32 {
        self.0.max_slope()
    }

    #[setter]
    fn set_max_slope(&mut self, radians: f32) {
        self.0.set_max_slope(radians);
    }

    /// The highest ledge that it steps up or down without leaving the ground.
    #[getter]
    fn step_height(&self) -> f32 {
        self.0.step_height()
    }

    #[setter]
    fn set_step_height(&mut self, height: f32) {
        self.0.set_step_height(height);
    }

    /// How far a jump may be moved aside at a ceiling's corner.
    #[getter]
    fn corner_correction(&self) -> f32 {
        self.0.corner_correction()
    }

    #[setter]
    fn set_corner_correction(&mut self, distance: f32) {
        self.0.set_corner_correction(distance);
    }

    /// Whether it follows the ground down, or else flies off the tops of slopes.
    #[getter]
    fn is_snapping(&self) -> bool {
        self.0.is_snapping()
    }

    #[setter]
    fn set_is_snapping(&mut self, is_snapping: bool) {
        self.0.set_snapping(is_snapping);
    }

    /// Whether it shoves the movable bodies that it walks into.
    #[getter]
    fn is_pushing(&self) -> bool {
        self.0.is_pushing()
    }

    #[setter]
    fn set_is_pushing(&mut self, is_pushing: bool) {
        self.0.set_pushing(is_pushing);
    }

    /// The walker as bytes, to save beside those of a snapshot.
    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.to_bytes())
    }

    /// Reads what `to_bytes` gave, in this release or an earlier one.
    #[staticmethod]
    fn from_bytes(bytes: Bytes) -> PyResult<Self> {
        Ok(Self(hairline::Walker::from_bytes(&bytes.0).or_raise()?))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let usual = hairline::Walker::new(self.0.body(), self.0.up_direction());
        let call = Call::of::<Self>(py, (self.body(), self.up_direction()))?;
        call.add("max_slope", self.max_slope(), usual.max_slope())?;
        call.add("step_height", self.step_height(), usual.step_height())?;
        call.add(
            "corner_correction",
            self.corner_correction(),
            usual.corner_correction(),
        )?;
        call.add("is_snapping", self.is_snapping(), usual.is_snapping())?;
        call.add("is_pushing", self.is_pushing(), usual.is_pushing())?;
        call.repr()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce_to_method::<Self>(py, "from_bytes", (self.to_bytes(py),))
    }
}
