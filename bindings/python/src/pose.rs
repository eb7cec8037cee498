//! Poses and motions.

use pyo3::exceptions::PyTypeError;
use pyo3::inspect::PyStaticExpr;
use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, PyTypeInfo, type_hint_union};

use crate::convert::ToPython;
use crate::protocols::{Call, Reduced, reduce_to_method};
use crate::vector::{Point, Vec2};

/// A pose, or a point that stands for one with no rotation.
#[derive(Clone, Copy)]
pub enum PoseLike {
    Pose(hairline::Pose),
    Point(Point),
}

impl PoseLike {
    /// The pose, with the angle that may be given beside a point.
    #[inline]
    pub fn with_angle(self, angle: Option<f32>) -> PyResult<hairline::Pose> {
        match (self, angle) {
            (_, None) => Ok(self.into()),
            (Self::Point(position), Some(angle)) => Ok(hairline::Pose::new(position, angle)),
            (Self::Pose(_), Some(_)) => Err(PyTypeError::new_err(
                "a Pose has an angle of its own; give a position with the angle",
            )),
        }
    }
}

impl From<PoseLike> for hairline::Pose {
    fn from(pose: PoseLike) -> Self {
        match pose {
            PoseLike::Pose(pose) => pose,
            PoseLike::Point(position) => position.into(),
        }
    }
}

impl FromPyObject<'_, '_> for PoseLike {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = type_hint_union!(Pose::TYPE_HINT, Point::INPUT_TYPE);

    #[inline]
    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        match object.cast_exact::<Pose>() {
            Ok(pose) => Ok(Self::Pose(pose.get().0)),
            Err(_) => object.extract().map(Self::Point),
        }
    }
}

/// A position and an angle in radians. It cannot be changed.
///
/// A positive angle turns +x towards +y: clockwise with y down, as in pygame.
/// Wherever a pose is asked for, a point will do.
#[pyclass(module = "hairline2d", frozen, eq, from_py_object)]
#[derive(Clone, Copy, PartialEq)]
pub struct Pose(pub hairline::Pose);

impl ToPython for hairline::Pose {
    type Python = Pose;

    fn to_python(&self) -> Pose {
        Pose(*self)
    }
}

#[pymethods]
impl Pose {
    #[new]
    #[pyo3(signature = (position = Point::default(), angle = 0.0))]
    fn new(position: Point, angle: f32) -> Self {
        Self(hairline::Pose::new(position, angle))
    }

    /// A pose with its angle in degrees. Multiples of 90 are exact.
    #[staticmethod]
    fn from_degrees(position: Point, degrees: f32) -> Self {
        Self(hairline::Pose::from_degrees(position, degrees))
    }

    /// A pose that turns +x to the direction `(cos, sin)`, of any length.
    #[staticmethod]
    fn from_cos_sin(position: Point, cos: f32, sin: f32) -> Self {
        Self(hairline::Pose::from_cos_sin(position, cos, sin))
    }

    /// Where the shape's own origin is.
    #[getter]
    fn position(&self) -> Vec2 {
        Vec2(self.0.position())
    }

    /// The angle in radians, from -pi to pi.
    #[getter]
    fn angle(&self) -> f32 {
        self.0.angle()
    }

    /// The cosine of the angle, as stored.
    #[getter]
    fn cos(&self) -> f32 {
        self.0.cos()
    }

    /// The sine of the angle, as stored.
    #[getter]
    fn sin(&self) -> f32 {
        self.0.sin()
    }

    /// The unit vector that the shape's own +x is turned to.
    #[getter]
    fn direction(&self) -> Vec2 {
        Vec2(self.0.direction())
    }

    /// Whether every number is finite. If not, a shape here meets nothing.
    #[getter]
    fn is_finite(&self) -> bool {
        self.0.is_finite()
    }

    /// The same rotation at another position.
    fn with_position(&self, position: Point) -> Self {
        Self(self.0.with_position(position))
    }

    /// Takes a point from the shape's own coordinates to the world's.
    fn to_world(&self, point: Point) -> Vec2 {
        Vec2(self.0.to_world(point))
    }

    /// Takes a point from the world's coordinates to the shape's own.
    fn to_local(&self, point: Point) -> Vec2 {
        Vec2(self.0.to_local(point))
    }

    /// Takes a pose from the shape's own coordinates to the world's.
    fn compose(&self, local: PoseLike) -> Self {
        Self(self.0.compose(local))
    }

    /// The pose that undoes this one.
    fn inverse(&self) -> Self {
        Self(self.0.inverse())
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        let numbers = (self.position(), self.direction());
        numbers.into_bound_py_any(py)?.hash()
    }

    pub fn __repr__(&self) -> String {
        let position = self.0.position();
        let angle = self.0.angle();
        format!("Pose(({:?}, {:?}), {angle:?})", position.x, position.y)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        // The angle would not give back the same bits.
        let arguments = (self.position(), self.cos(), self.sin());
        reduce_to_method::<Self>(py, "from_cos_sin", arguments)
    }
}

/// A motion, or a vector that stands for one with no turn.
#[derive(Clone, Copy, Default)]
pub struct MotionLike(pub hairline::Motion);

impl FromPyObject<'_, '_> for MotionLike {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = type_hint_union!(Motion::TYPE_HINT, Point::INPUT_TYPE);

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        match object.cast_exact::<Motion>() {
            Ok(motion) => Ok(Self(motion.get().0)),
            Err(_) => Ok(Self(object.extract::<Point>()?.into())),
        }
    }
}

/// A straight move, with a steady turn about the shape's own origin.
///
/// Wherever a motion is asked for, a vector will do.
#[pyclass(module = "hairline2d", frozen, eq)]
#[derive(PartialEq)]
pub struct Motion(hairline::Motion);

#[pymethods]
impl Motion {
    #[new]
    #[pyo3(signature = (delta = Point::default(), turn = 0.0))]
    fn new(delta: Point, turn: f32) -> Self {
        Self(hairline::Motion::new(delta, turn))
    }

    /// The change of position.
    #[getter]
    fn delta(&self) -> Vec2 {
        Vec2(self.0.delta)
    }

    /// The change of angle, in radians.
    #[getter]
    fn turn(&self) -> f32 {
        self.0.turn
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        (self.delta(), self.turn()).into_bound_py_any(py)?.hash()
    }

    fn __repr__(&self) -> String {
        let delta = self.0.delta;
        format!("Motion(({:?}, {:?}), {:?})", delta.x, delta.y, self.0.turn)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        Call::of::<Self>(py, (self.delta(), self.turn()))?.reduce()
    }
}
