//! Points, as they go in and as they come out.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyZeroDivisionError;
use pyo3::inspect::PyStaticExpr;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{alias, numbers};
use crate::convert::ToPython;
use crate::protocols::{Call, Reduced};
use crate::sequences::{Iter, has_items, item_at};

/// Any two numbers in a sequence, rounded to f32.
#[derive(Clone, Copy, Default)]
pub struct Point(pub hairline::Vec2);

impl From<Point> for [f32; 2] {
    fn from(point: Point) -> Self {
        point.0.into()
    }
}

impl FromPyObject<'_, '_> for Point {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = alias!("Point");

    #[inline]
    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        // These two are most of a frame's points, and can be read directly.
        if let Ok(tuple) = object.cast_exact::<PyTuple>()
            && tuple.len() == 2
        {
            let x = tuple.get_borrowed_item(0)?.extract()?;
            let y = tuple.get_borrowed_item(1)?.extract()?;
            return Ok(Self(hairline::Vec2::new(x, y)));
        }
        if let Ok(vector) = object.cast_exact::<Vec2>() {
            return Ok(Self(vector.get().0));
        }
        let [x, y] = numbers(&object, "a point of two numbers")?;
        Ok(Self(hairline::Vec2::new(x as f32, y as f32)))
    }
}

/// A point or a displacement, of two 32-bit floats. It cannot be changed.
///
/// It unpacks as `x, y`, and goes wherever pygame takes a point. The other side
/// of `+`, `-` and `==` can be any point. It is false if it is zero.
#[pyclass(module = "hairline2d", frozen, sequence, from_py_object)]
#[derive(Clone, Copy, PartialEq)]
pub struct Vec2(pub hairline::Vec2);

impl ToPython for hairline::Vec2 {
    type Python = Vec2;

    fn to_python(&self) -> Vec2 {
        Vec2(*self)
    }
}

#[pymethods]
impl Vec2 {
    #[new]
    #[pyo3(signature = (x = 0.0, y = 0.0))]
    fn new(x: f32, y: f32) -> Self {
        Self(hairline::Vec2::new(x, y))
    }

    /// The first coordinate.
    #[getter]
    fn x(&self) -> f32 {
        self.0.x
    }

    /// The second coordinate. Whether it points up or down is your choice.
    #[getter]
    fn y(&self) -> f32 {
        self.0.y
    }

    /// Whether neither coordinate is infinite or NaN.
    #[getter]
    fn is_finite(&self) -> bool {
        self.0.is_finite()
    }

    /// The length.
    fn length(&self) -> f32 {
        self.0.length()
    }

    /// The distance to another point.
    fn distance(&self, other: Point) -> f32 {
        self.0.distance(other)
    }

    /// The dot product.
    fn dot(&self, other: Point) -> f32 {
        self.0.dot(other)
    }

    /// The cross product. That of +x and +y is positive.
    fn cross(&self, other: Point) -> f32 {
        self.0.cross(other)
    }

    /// The point that is a share of the way to `other`, from 0 to 1.
    fn lerp(&self, other: Point, share: f32) -> Self {
        Self(self.0.lerp(other, share))
    }

    /// The same direction at length 1, or zero if there is no direction.
    fn normalize_or_zero(&self) -> Self {
        Self(self.0.normalize_or_zero())
    }

    /// This vector after a quarter turn from +x towards +y.
    fn perp(&self) -> Self {
        Self(self.0.perp())
    }

    /// This vector after a turn from +x towards +y. Quarter turns are exact.
    fn rotate_rad(&self, radians: f32) -> Self {
        Self(self.0.rotate(radians))
    }

    fn __add__(&self, other: Point) -> Self {
        Self(self.0 + other.0)
    }

    fn __radd__(&self, other: Point) -> Self {
        Self(other.0 + self.0)
    }

    fn __sub__(&self, other: Point) -> Self {
        Self(self.0 - other.0)
    }

    fn __rsub__(&self, other: Point) -> Self {
        Self(other.0 - self.0)
    }

    fn __mul__(&self, factor: f32) -> Self {
        Self(self.0 * factor)
    }

    fn __rmul__(&self, factor: f32) -> Self {
        Self(self.0 * factor)
    }

    fn __truediv__(&self, divisor: f32) -> PyResult<Self> {
        if divisor == 0.0 {
            return Err(PyZeroDivisionError::new_err("division by zero"));
        }
        Ok(Self(self.0 / divisor))
    }

    // It shares a slot with `__truediv__`, so the stubs have to list it.
    fn __rtruediv__(&self, py: Python, _dividend: &Bound<PyAny>) -> Py<PyAny> {
        py.NotImplemented()
    }

    fn __neg__(&self) -> Self {
        Self(-self.0)
    }

    fn __bool__(&self) -> bool {
        self.0 != hairline::Vec2::ZERO
    }

    fn __eq__(&self, other: &Bound<PyAny>) -> bool {
        has_items(other, self.0.into())
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        (self.0.x, self.0.y).into_bound_py_any(py)?.hash()
    }

    fn __len__(&self) -> usize {
        2
    }

    fn __getitem__(&self, index: isize) -> PyResult<f32> {
        item_at(&[self.0.x, self.0.y], index)
    }

    fn __iter__(&self) -> Iter<f32> {
        Iter(vec![self.0.x, self.0.y])
    }

    fn __repr__(&self) -> String {
        format!("Vec2({:?}, {:?})", self.0.x, self.0.y)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        Call::of::<Self>(py, (self.0.x, self.0.y))?.reduce()
    }
}
