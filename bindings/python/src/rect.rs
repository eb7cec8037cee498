//! Upright rectangles, as they go in and as they come out.

use pyo3::inspect::PyStaticExpr;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{alias, numbers};
use crate::choices::Relation;
use crate::convert::ToPython;
use crate::errors::ShapeError;
use crate::protocols::{Reduced, reduce_to_method};
use crate::sequences::{Iter, has_items, item_at};
use crate::vector::{Point, Vec2};

/// A rectangle of ours, one of an engine's, or `(x, y, width, height)`.
#[derive(Clone, Copy)]
pub struct RectLike(pub hairline::Rect);

impl FromPyObject<'_, '_> for RectLike {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = alias!("RectLike");

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let py = object.py();
        if let Ok(rect) = object.cast_exact::<Rect>() {
            return Ok(Self(rect.get().0));
        }
        // Engines agree on the names of the sides. They differ on which corner
        // `x` and `y` are, and on what the rectangle is as a sequence.
        if let Some(left) = object.getattr_opt(intern!(py, "left"))? {
            let left = left.extract()?;
            let right = object.getattr(intern!(py, "right"))?.extract()?;
            let top = object.getattr(intern!(py, "top"))?.extract()?;
            let bottom = object.getattr(intern!(py, "bottom"))?.extract()?;
            return Ok(Self(hairline::Rect::from_corners(
                [left, top],
                [right, bottom],
            )));
        }
        let numbers = numbers(&object, "a rectangle or (x, y, width, height)")?;
        let [x, y, width, height] = numbers.map(|number| number as f32);
        Ok(Self(Rect::new(x, y, width, height)?.0))
    }
}

/// An upright rectangle, from its low corner and its size. It cannot be changed.
///
/// It unpacks as `x, y, width, height`, and goes wherever pygame takes a
/// rectangle.
#[pyclass(module = "hairline2d", frozen, sequence, from_py_object)]
#[derive(Clone, Copy, PartialEq)]
pub struct Rect(pub hairline::Rect);

impl ToPython for hairline::Rect {
    type Python = Rect;

    fn to_python(&self) -> Rect {
        Rect(*self)
    }
}

impl Rect {
    fn items(&self) -> [f32; 4] {
        [self.x(), self.y(), self.width(), self.height()]
    }
}

#[pymethods]
impl Rect {
    #[new]
    fn new(x: f32, y: f32, width: f32, height: f32) -> PyResult<Self> {
        if width < 0.0 || height < 0.0 {
            let message = format!("the rectangle's size ({width}, {height}) is negative");
            return Err(ShapeError::new_err(message));
        }
        Ok(Self(hairline::Rect::new(x, y, width, height)))
    }

    /// A rectangle from any two opposite corners.
    #[staticmethod]
    fn from_corners(a: Point, b: Point) -> Self {
        Self(hairline::Rect::from_corners(a, b))
    }

    /// The least x.
    #[getter]
    fn x(&self) -> f32 {
        self.0.min().x
    }

    /// The least y.
    #[getter]
    fn y(&self) -> f32 {
        self.0.min().y
    }

    /// The size along x.
    #[getter]
    fn width(&self) -> f32 {
        self.0.size().x
    }

    /// The size along y.
    #[getter]
    fn height(&self) -> f32 {
        self.0.size().y
    }

    /// The corner with the least x and y.
    #[getter]
    fn min(&self) -> Vec2 {
        Vec2(self.0.min())
    }

    /// The corner with the greatest x and y.
    #[getter]
    fn max(&self) -> Vec2 {
        Vec2(self.0.max())
    }

    /// The width and the height.
    #[getter]
    fn size(&self) -> Vec2 {
        Vec2(self.0.size())
    }

    /// The middle.
    #[getter]
    fn center(&self) -> Vec2 {
        Vec2(self.0.center())
    }

    /// Whether a point is inside or on the border.
    fn contains(&self, point: Point) -> bool {
        self.0.contains(point)
    }

    /// Apart, touching or overlapping.
    fn relation(&self, other: RectLike) -> Relation {
        Relation(self.0.relation(other.0))
    }

    /// Whether the two share some area. A shared border does not count.
    fn overlaps(&self, other: RectLike) -> bool {
        self.0.overlaps(other.0)
    }

    /// Whether the two share any point. A shared border counts.
    fn intersects(&self, other: RectLike) -> bool {
        self.0.intersects(other.0)
    }

    /// The points that the two share, if there are any.
    fn intersection(&self, other: RectLike) -> Option<Self> {
        self.0.intersection(other.0).to_python()
    }

    /// The smallest rectangle that holds both.
    fn union(&self, other: RectLike) -> Self {
        Self(self.0.union(other.0))
    }

    /// The shortest move that takes this one out of `other`, if they overlap.
    fn shortest_push(&self, other: RectLike) -> Option<Vec2> {
        self.0.shortest_push(other.0).to_python()
    }

    fn __eq__(&self, other: &Bound<PyAny>) -> bool {
        has_items(other, self.items())
    }

    fn __len__(&self) -> usize {
        self.items().len()
    }

    fn __getitem__(&self, index: isize) -> PyResult<f32> {
        item_at(&self.items(), index)
    }

    fn __iter__(&self) -> Iter<f32> {
        Iter(self.items().to_vec())
    }

    pub fn __hash__(&self, py: Python) -> PyResult<isize> {
        PyTuple::new(py, self.items())?.hash()
    }

    fn __repr__(&self) -> String {
        let [x, y, width, height] = self.items();
        format!("Rect({x:?}, {y:?}, {width:?}, {height:?})")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce_to_method::<Self>(py, "from_corners", (self.min(), self.max()))
    }
}
