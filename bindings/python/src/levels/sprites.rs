//! Tracing sprites.

use hairline_scene::Tracer;
use pyo3::prelude::*;

use crate::arguments::{Bytes, Cell, Count, integer, setting};
use crate::convert::ToPython;
use crate::errors::OrRaise;
use crate::helpers::call_helper;
use crate::protocols::{Reduced, reduce_to_method};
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
    let threshold = integer(&setting(settings, "threshold")?, "the threshold", 0..=255)?;
    let mut tracer = Tracer::new()
        .with_threshold(threshold as u8)
        .with_tolerance(setting(settings, "tolerance")?);
    if let Some(Count(count)) = setting(settings, "max_points")? {
        tracer = tracer.with_max_points(count as usize);
    }
    Ok(tracer)
}

/// Says where the frames of a sprite sheet are, for `Tracer.trace_sheet`.
#[pyclass(module = "hairline2d.levels", frozen)]
pub struct Atlas {
    core: hairline_scene::Atlas,
    source: Source,
}

/// What an atlas was made from, which is what its pickle keeps.
enum Source {
    Grid {
        frame_size: [u32; 2],
        margin: u32,
        spacing: u32,
    },
    Json(Vec<u8>),
}

/// JSON as it was read from a file, in text mode or not.
#[derive(FromPyObject)]
enum Json {
    #[pyo3(annotation = "str")]
    Text(String),
    #[pyo3(annotation = "bytes")]
    Bytes(Bytes),
}

#[pymethods]
impl Atlas {
    /// Frames of this width and height, in rows.
    ///
    /// `margin` is round the sheet and `spacing` between the frames, in pixels.
    #[staticmethod]
    #[pyo3(signature = (frame_size, margin = Count(0), spacing = Count(0)))]
    fn grid(frame_size: Cell, margin: Count, spacing: Count) -> PyResult<Self> {
        let frame_size = frame_size.checked("frame size")?;
        let Count(margin) = margin;
        let Count(spacing) = spacing;
        Ok(Self {
            core: hairline_scene::Atlas::spaced_grid(frame_size, margin, spacing),
            source: Source::Grid {
                frame_size,
                margin,
                spacing,
            },
        })
    }

    /// Reads the JSON that Aseprite and TexturePacker write beside a sheet.
    #[staticmethod]
    fn from_json(json: Json) -> PyResult<Self> {
        let json = match json {
            Json::Text(text) => text.into_bytes(),
            Json::Bytes(bytes) => bytes.0.to_vec(),
        };
        Ok(Self {
            core: hairline_scene::Atlas::from_json(&json).or_raise()?,
            source: Source::Json(json),
        })
    }

    fn __repr__(&self) -> String {
        match self.source {
            Source::Grid {
                frame_size: [width, height],
                margin,
                spacing,
            } => {
                format!("Atlas.grid(({width}, {height}), {margin}, {spacing})")
            }
            Source::Json(_) => "<Atlas from JSON>".into(),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        match &self.source {
            Source::Grid {
                frame_size,
                margin,
                spacing,
            } => reduce_to_method::<Self>(py, "grid", (frame_size, margin, spacing)),
            Source::Json(json) => reduce_to_method::<Self>(py, "from_json", (json,)),
        }
    }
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
pub fn trace_sheet(tracer: &Bound<PyAny>, png: Bytes, atlas: &Atlas) -> PyResult<Vec<Frame>> {
    let py = tracer.py();
    let tracer = read_tracer(tracer)?;
    py.detach(|| tracer.trace_sheet(&png.0, &atlas.core))
        .to_python()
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
    #[pyo3(signature = (image: "Image", *, origin = Point::default(), tracer: "Tracer | None" = None))]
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
