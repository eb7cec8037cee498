//! Making shapes, and reading them.

use pyo3::PyTypeInfo;
use pyo3::inspect::PyStaticExpr;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arguments::{Bytes, Count, Items};
use crate::convert::ToPython;
use crate::errors::{DecodeError, OrRaise, wrong_type};
use crate::helpers::call_helper;
use crate::ids::PartId;
use crate::protocols::{Reduced, reduce_to_method};
use crate::record::record;
use crate::rect::{Rect, RectLike};
use crate::vector::{Point, Vec2};

/// A valid shape in its own coordinates. It cannot be changed, so any number of
/// bodies can share one.
///
/// Make one with a static method such as `rect` or `polygon`, which raise
/// `ShapeError` for what is no shape. `at` places it, ready for questions.
#[pyclass(module = "hairline2d", frozen, eq, skip_from_py_object)]
#[derive(Clone, PartialEq)]
pub struct Shape(pub hairline::Shape);

impl FromPyObject<'_, '_> for Shape {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = Self::TYPE_HINT;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        match object.cast_exact::<Self>() {
            Ok(shape) => Ok(shape.get().clone()),
            Err(_) => Err(wrong_type(
                &object,
                "a Shape, as Shape.rect or TileGrid.to_shape gives",
            )),
        }
    }
}

impl ToPython for hairline::Shape {
    type Python = Shape;

    fn to_python(&self) -> Shape {
        Shape(self.clone())
    }
}

#[pymethods]
impl Shape {
    /// A filled polygon, convex or concave, in either winding.
    ///
    /// Repeated, collinear and closing points are fine. An outline that crosses
    /// itself is not.
    #[staticmethod]
    fn polygon(points: Items<Point>) -> PyResult<Self> {
        hairline::Shape::polygon(points.0).to_python()
    }

    /// A filled polygon with holes, which may touch the outline and each other.
    #[staticmethod]
    fn polygon_with_holes(outer: Items<Point>, holes: Items<Items<Point>>) -> PyResult<Self> {
        let holes = holes.0.into_iter().map(|hole| hole.0);
        hairline::Shape::polygon_with_holes(outer.0, holes).to_python()
    }

    /// The smallest convex shape around the points, which may come in any order.
    #[staticmethod]
    fn convex_hull(points: Items<Point>) -> PyResult<Self> {
        hairline::Shape::convex_hull(points.0).to_python()
    }

    /// A rectangle centred on the origin.
    #[staticmethod]
    fn rect(width: f32, height: f32) -> PyResult<Self> {
        hairline::Shape::rect(width, height).to_python()
    }

    /// A rectangle from any two opposite corners.
    #[staticmethod]
    fn rect_from_corners(a: Point, b: Point) -> PyResult<Self> {
        hairline::Shape::rect_from_corners(a, b).to_python()
    }

    /// A rectangle of pygame's or arcade's, or `(x, y, width, height)`.
    ///
    /// The shape keeps the rectangle's coordinates, so a body at `(0, 0)` covers
    /// it. For a body that moves, use `Shape.rect(*rect.size)` at `rect.center`.
    #[staticmethod]
    fn from_rect(rect: RectLike) -> PyResult<Self> {
        hairline::Shape::rect_from_corners(rect.0.min(), rect.0.max()).to_python()
    }

    /// A regular polygon centred on the origin, with a corner at `(radius, 0)`.
    #[staticmethod]
    fn regular_polygon(sides: Count, radius: f32) -> PyResult<Self> {
        hairline::Shape::regular_polygon(sides.0 as usize, radius).to_python()
    }

    /// A circle centred on the origin. With radius 0 it is a point.
    #[staticmethod]
    fn circle(radius: f32) -> PyResult<Self> {
        hairline::Shape::circle(radius).to_python()
    }

    /// An ellipse centred on the origin, as a polygon whose edges are at most
    /// `tolerance` inside it.
    #[staticmethod]
    fn ellipse(radii: Point, tolerance: f32) -> PyResult<Self> {
        hairline::Shape::ellipse(radii, tolerance).to_python()
    }

    /// A line segment. It has no interior, but two that cross do overlap.
    #[staticmethod]
    fn segment(a: Point, b: Point) -> PyResult<Self> {
        hairline::Shape::segment(a, b).to_python()
    }

    /// Everything within `radius` of a segment.
    #[staticmethod]
    fn capsule(a: Point, b: Point, radius: f32) -> PyResult<Self> {
        hairline::Shape::capsule(a, b, radius).to_python()
    }

    /// A chain of segments, open and unfilled. It may cross itself.
    #[staticmethod]
    fn polyline(points: Items<Point>) -> PyResult<Self> {
        hairline::Shape::polyline(points.0).to_python()
    }

    /// The shape grown by `radius` in every direction, which rounds its corners.
    fn rounded(&self, radius: f32) -> PyResult<Self> {
        self.0.rounded(radius).to_python()
    }

    /// The shape stretched about its origin. `(-1, 1)` swaps left and right.
    ///
    /// If the shape has a radius, the two factors have to be of one size.
    fn scaled(&self, factors: Point) -> PyResult<Self> {
        self.0.scaled(factors).to_python()
    }

    /// The smallest box around the shape. A grid's includes its empty cells.
    #[getter]
    fn bounds(&self) -> Rect {
        Rect(self.0.bounds())
    }

    /// Whether the shape is a single convex part.
    #[getter]
    fn is_convex(&self) -> bool {
        self.0.is_convex()
    }

    /// The area. Where the members of a compound overlap, it counts once.
    #[getter]
    fn area(&self) -> f32 {
        self.0.area()
    }

    /// The centre of the area, or of the length of bare segments.
    #[getter]
    fn centroid(&self) -> Vec2 {
        Vec2(self.0.centroid())
    }

    /// The convex parts whose union is the shape.
    fn parts(&self) -> Vec<Part> {
        self.0.parts().to_python()
    }

    /// The polygons and paths that the shape was made from: one, or several for
    /// a compound, or none for a grid.
    fn outlines(&self) -> Vec<Outline> {
        self.0.outlines().to_python()
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        self.bounds().__hash__(py)
    }

    pub fn __repr__(&self) -> String {
        let size = self.0.bounds().size();
        format!("<Shape: {}, {} by {}>", self.noun(), size.x, size.y)
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<Option<String>> {
        call_helper(py, "_svg", "of_shape", (self.clone(),))?.extract()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        // A snapshot is the library's one exact and versioned form for a shape.
        let mut world = hairline::World::new();
        world
            .insert(hairline::Body::new(self.0.clone()))
            .or_raise()?;
        let bytes = PyBytes::new(py, &world.snapshot().to_bytes());
        reduce_to_method::<Self>(py, "_unpickle", (bytes,))
    }

    #[staticmethod]
    fn _unpickle(bytes: Bytes) -> PyResult<Self> {
        let mut world = hairline::World::new();
        world.restore(&hairline::Snapshot::from_bytes(&bytes.0).or_raise()?);
        match world.bodies().next() {
            Some((_, body)) => Ok(body.shape().to_python()),
            None => Err(DecodeError::new_err("the bytes hold no shape")),
        }
    }
}

impl Shape {
    /// What kind of shape it is, in words.
    fn noun(&self) -> String {
        let outline = match self.0.outlines() {
            [] => return "tile grid".into(),
            [outline] => outline,
            several => return format!("compound of {} outlines", several.len()),
        };
        let count = outline.points.len();
        let is_round = outline.radius > 0.0;
        let prefix = if is_round { "rounded " } else { "" };
        match count {
            1 if is_round => "circle".into(),
            1 => "point".into(),
            2 if is_round => "capsule".into(),
            2 => "segment".into(),
            _ if !outline.is_closed => format!("{prefix}polyline of {count} points"),
            _ if outline.holes.is_empty() => format!("{prefix}polygon of {count} points"),
            _ => format!("{prefix}polygon of {count} points with holes"),
        }
    }
}

record! {
    /// One polygon or path of a shape, in the shape's own coordinates.
    Outline in "hairline2d" from outline: hairline::Outline {
        /// The points, without repeats or points that lie between their neighbours.
        points: Vec<Vec2>,
        /// The holes of a polygon.
        holes: Vec<Vec<Vec2>>,
        /// True for a filled polygon; false for a point, a segment or a polyline.
        is_closed: bool,
        /// How far the shape reaches beyond the points.
        radius: f32,
        /// Which member of a compound it came from.
        member: usize,
    }
}

record! {
    /// A convex part of a shape, in the shape's own coordinates.
    Part in "hairline2d" from part: hairline::Part {
        /// The name that results use for it.
        id: PartId,
        /// One point, the ends of a segment, or a convex polygon.
        points: Vec<Vec2>,
        /// How far the part reaches beyond its points.
        radius: f32,
    }
}
