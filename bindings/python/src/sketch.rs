//! The work behind `Sketch`, whose settings are in `_sketch.py`.

use pyo3::prelude::*;

use crate::choices::StrokeKind;
use crate::convert::ToPython;
use crate::ids::BodyId;
use crate::placed::Placed;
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

#[derive(FromPyObject)]
struct Settings {
    parts: bool,
    bounds: bool,
    contacts: bool,
    tolerance: Option<f32>,
    view: Option<RectLike>,
}

fn read(settings: &Bound<PyAny>) -> PyResult<hairline::Sketch> {
    let settings: Settings = settings.extract()?;
    let mut sketch = hairline::Sketch::new();
    if settings.parts {
        sketch = sketch.with_parts();
    }
    if settings.bounds {
        sketch = sketch.with_bounds();
    }
    if settings.contacts {
        sketch = sketch.with_contacts();
    }
    if let Some(tolerance) = settings.tolerance {
        sketch = sketch.with_tolerance(tolerance);
    }
    if let Some(view) = settings.view {
        sketch = sketch.with_view(view.0);
    }
    Ok(sketch)
}

#[pyfunction]
pub fn sketch_world(sketch: &Bound<PyAny>, world: &World) -> PyResult<Vec<Stroke>> {
    let py = sketch.py();
    let sketch = read(sketch)?;
    let mut strokes = Vec::new();
    sketch.world(&world.read(py), |stroke| strokes.push(stroke.to_python()));
    Ok(strokes)
}

#[pyfunction]
pub fn sketch_shape(sketch: &Bound<PyAny>, shape: &Placed) -> PyResult<Vec<Stroke>> {
    let mut strokes = Vec::new();
    read(sketch)?.shape(shape.view(), |stroke| strokes.push(stroke.to_python()));
    Ok(strokes)
}

#[pyfunction]
pub fn sketch_contact(sketch: &Bound<PyAny>, a: &Placed, b: &Placed) -> PyResult<Vec<Stroke>> {
    let mut strokes = Vec::new();
    read(sketch)?.contact(a.view(), b.view(), |stroke| {
        strokes.push(stroke.to_python())
    });
    Ok(strokes)
}
