//! Tracing sprites.

use hairline_scene::{Atlas, Tracer};
use pyo3::prelude::*;

use crate::arguments::{Bytes, Cell, Count, integer};
use crate::convert::ToPython;
use crate::errors::OrRaise;
use crate::protocols::call_helper;
use crate::record::record;
use crate::rect::Rect;
use crate::shape::Shape;
use crate::vector::{Point, Vec2};

record! {
    /// One frame of a sprite sheet, in pixels from its own top left corner.
    Frame in "hairline2d.levels" from frame: hairline_scene::Frame {
        /// Its name in the atlas. In a grid that is its number.
        name: String,
        /// Its width and height.
        size: Vec2,
        /// The outline of its opaque pixels, unless it has none.
        shape: Option<Shape>,
        /// Aseprite's slices, as they are in this frame.
        hit_boxes: Vec<HitBox>,
    }
}

record! {
    /// One of Aseprite's slices, in one frame.
    HitBox in "hairline2d.levels" from hit_box: hairline_scene::HitBox {
        /// The slice's name.
        name: String,
        /// Its user data.
        data: String,
        /// Where it is.
        bounds: Rect,
        /// Its pivot, if it has one.
        pivot: Option<Vec2>,
    }
}

/// The library's tracer, from the settings of Python's.
fn read_tracer(settings: &Bound<PyAny>) -> PyResult<Tracer> {
    let threshold = integer(&settings.getattr("threshold")?, "the threshold", 0..=255)?;
    let mut tracer = Tracer::new()
        .with_threshold(threshold as u8)
        .with_tolerance(settings.getattr("tolerance")?.extract()?);
    if let Some(Count(count)) = settings.getattr("max_points")?.extract()? {
        tracer = tracer.with_max_points(count as usize);
    }
    Ok(tracer)
}

/// The library's atlas, from the fields of Python's.
fn read_atlas(fields: &Bound<PyAny>) -> PyResult<Atlas> {
    if let Some(Bytes(json)) = fields.getattr("_json")?.extract()? {
        return Atlas::from_json(json).or_raise();
    }
    let frame_size: Cell = fields.getattr("_frame_size")?.extract()?;
    let Count(margin) = fields.getattr("_margin")?.extract()?;
    let Count(spacing) = fields.getattr("_spacing")?.extract()?;
    Ok(Atlas::spaced_grid(
        frame_size.checked("frame size")?,
        margin,
        spacing,
    ))
}

#[pyfunction]
pub fn trace_png(py: Python, tracer: &Bound<PyAny>, png: Bytes) -> PyResult<Shape> {
    let tracer = read_tracer(tracer)?;
    py.detach(|| tracer.trace_png(&png.0)).to_python()
}

#[pyfunction]
pub fn trace_alpha(
    py: Python,
    tracer: &Bound<PyAny>,
    width: Count,
    alpha: Bytes,
) -> PyResult<Shape> {
    let tracer = read_tracer(tracer)?;
    py.detach(|| tracer.trace_alpha(width.0 as usize, &alpha.0))
        .to_python()
}

#[pyfunction]
pub fn trace_sheet(
    tracer: &Bound<PyAny>,
    png: Bytes,
    atlas: &Bound<PyAny>,
) -> PyResult<Vec<Frame>> {
    let py = tracer.py();
    let tracer = read_tracer(tracer)?;
    let atlas = read_atlas(atlas)?;
    py.detach(|| tracer.trace_sheet(&png.0, &atlas)).to_python()
}

#[pymethods]
impl Shape {
    /// The outline of a sprite's opaque pixels, with its holes and islands.
    ///
    /// The image is a pygame `Surface` or `Mask`, a Pillow image such as an arcade
    /// texture's, or rows of pixels in a NumPy array. The shape is in pixels, with y
    /// down. `origin` is the place in the image that becomes `(0, 0)`, about which
    /// it turns. A `Tracer` says what is opaque, and how closely to follow it.
    #[staticmethod]
    #[pyo3(signature = (image, *, origin = Point::default(), tracer: "Tracer | None" = None))]
    fn from_sprite(
        image: &Bound<PyAny>,
        origin: Point,
        tracer: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let traced: Self =
            call_helper(image.py(), "_sprites", "trace", (image, tracer))?.extract()?;
        if origin.0 == hairline::Vec2::ZERO {
            return Ok(traced);
        }
        hairline::Shape::compound([traced.0.at(-origin.0)]).to_python()
    }
}
