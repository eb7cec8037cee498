//! The work behind `Sketch`, whose settings are in `_sketch.py`.

use pyo3::prelude::*;

use crate::arguments::setting;
use crate::choices::StrokeKind;
use crate::convert::ToPython;
use crate::ids::BodyId;
use crate::placed::View;
use crate::record::record;
use crate::rect::RectLike;
use crate::vector::Vec2;
use crate::world::World;

record! {
    /// One thing to draw, in world coordinates.
    Stroke in "hairline2d" from stroke: hairline::Stroke<'_> {
        /// What it shows.
        kind: StrokeKind,
        /// Its points. A closed line ends with its first point again.
        points: Vec<Vec2>,
        /// The body that it belongs to, when a world is drawn.
        body: Option<BodyId>,
    }
}

/// The library's sketch, from the settings of Python's.
fn read_sketch(settings: &Bound<PyAny>) -> PyResult<hairline::Sketch> {
    let mut sketch = hairline::Sketch::new();
    if setting(settings, "parts")? {
        sketch = sketch.with_parts();
    }
    if setting(settings, "bounds")? {
        sketch = sketch.with_bounds();
    }
    if setting(settings, "contacts")? {
        sketch = sketch.with_contacts();
    }
    if let Some(tolerance) = setting(settings, "tolerance")? {
        sketch = sketch.with_tolerance(tolerance);
    }
    if let Some(RectLike(view)) = setting(settings, "view")? {
        sketch = sketch.with_view(view);
    }
    Ok(sketch)
}

#[pyfunction]
pub fn sketch_world(sketch: &Bound<PyAny>, world: &World) -> PyResult<Vec<Stroke>> {
    let sketch = read_sketch(sketch)?;
    let mut strokes = Vec::new();
    sketch.world(&world.read(), |stroke| strokes.push(stroke.to_python()));
    Ok(strokes)
}

#[pyfunction]
pub fn sketch_shape(sketch: &Bound<PyAny>, shape: View) -> PyResult<Vec<Stroke>> {
    let mut strokes = Vec::new();
    read_sketch(sketch)?.shape(shape.0, |stroke| strokes.push(stroke.to_python()));
    Ok(strokes)
}

#[pyfunction]
pub fn sketch_contact(sketch: &Bound<PyAny>, a: View, b: View) -> PyResult<Vec<Stroke>> {
    let mut strokes = Vec::new();
    read_sketch(sketch)?.contact(a.0, b.0, |stroke| strokes.push(stroke.to_python()));
    Ok(strokes)
}
