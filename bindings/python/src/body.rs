//! Bodies as values.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use pyo3::{PyTraverseError, PyVisit};

use crate::arguments::{Layers, Tag};
use crate::choices::{BodyKind, Facing};
use crate::convert::ToPython;
use crate::helpers::call_helper;
use crate::placed::Placed;
use crate::pose::{Pose, PoseLike};
use crate::protocols::{Call, Reduced};
use crate::shape::Shape;
use crate::vector::{Point, Vec2};

/// A shape with a pose and settings, ready for `World.insert`.
///
/// A body is a value, and cannot be changed: `at` and `replace` give copies.
/// Once it is in a world, change it there, with its handle.
///
/// - `kind`: who moves it. It is movable unless this says otherwise.
/// - `layers`, `mask`: the layers that it is on, and those that it meets, with a
///   bit for each. They start as `Layers.DEFAULT` and `Layers.ALL`.
/// - `tag`: a number of your own, which results repeat.
/// - `data`: any object of your own, such as its sprite.
/// - `weight`: of two movable bodies that are parted, the heavier moves less.
/// - `is_sensor`: it reports contacts and events, but is in nobody's way.
/// - `is_resisting`: other movable bodies cannot push it.
/// - `solid_side`: it is one-way, and only stops moves that come against this side.
/// - `is_enabled`: if not, it meets nothing, and no query finds it.
#[pyclass(module = "hairline2d", frozen)]
pub struct Body {
    pub core: hairline::Body,
    pub data: Option<Py<PyAny>>,
}

#[pymethods]
impl Body {
    #[new]
    #[pyo3(signature = (
        shape,
        *,
        pose = PoseLike::Point(Point::default()),
        kind = BodyKind(hairline::BodyKind::Movable),
        layers = Layers(hairline::Layers::DEFAULT),
        mask = Layers(hairline::Layers::ALL),
        tag = Tag(0),
        data = None,
        weight = 1.0,
        is_sensor = false,
        is_resisting = false,
        solid_side = None,
        is_enabled = true,
    ))]
    #[allow(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        shape: Shape,
        pose: PoseLike,
        kind: BodyKind,
        layers: Layers,
        mask: Layers,
        tag: Tag,
        data: Option<Py<PyAny>>,
        weight: f32,
        is_sensor: bool,
        is_resisting: bool,
        solid_side: Option<Facing>,
        is_enabled: bool,
    ) -> Self {
        let body = match kind.0 {
            hairline::BodyKind::Fixed => hairline::Body::fixed(shape.0),
            hairline::BodyKind::Kinematic => hairline::Body::kinematic(shape.0),
            hairline::BodyKind::Movable => hairline::Body::new(shape.0),
        };
        let mut core = body
            .at(pose)
            .with_layers(layers.0)
            .with_mask(mask.0)
            .with_tag(tag.0)
            .with_weight(weight);
        if is_sensor {
            core = core.sensor();
        }
        if is_resisting {
            core = core.resisting();
        }
        if let Some(side) = solid_side {
            core = core.one_way(side.0);
        }
        if !is_enabled {
            core = core.disabled();
        }
        Self { core, data }
    }

    /// A body that is part of the level. It takes the keywords of `Body`.
    #[staticmethod]
    #[pyo3(signature = (shape, **settings: "Unpack[BodySettings]"))]
    fn fixed(py: Python, shape: Shape, settings: Option<&Bound<PyDict>>) -> PyResult<Py<Self>> {
        Self::of_kind(py, hairline::Body::fixed(shape.0), settings)
    }

    /// A body that the game moves and nothing pushes, like a lift. It takes the
    /// keywords of `Body`.
    #[staticmethod]
    #[pyo3(signature = (shape, **settings: "Unpack[BodySettings]"))]
    fn kinematic(py: Python, shape: Shape, settings: Option<&Bound<PyDict>>) -> PyResult<Py<Self>> {
        Self::of_kind(py, hairline::Body::kinematic(shape.0), settings)
    }

    /// A copy with other values for some of the arguments of `Body`.
    #[pyo3(signature = (**changes: "Unpack[BodyChanges]"))]
    fn replace(&self, py: Python, changes: Option<&Bound<PyDict>>) -> PyResult<Py<Self>> {
        // As a keyword, the shape can be changed like the rest.
        let mut call = self.call(py)?;
        call.arguments = PyTuple::empty(py);
        call.keywords.set_item("shape", self.shape())?;
        call.replace(changes)
    }

    #[pyo3(signature = (**changes: "Unpack[BodyChanges]"))]
    fn __replace__(&self, py: Python, changes: Option<&Bound<PyDict>>) -> PyResult<Py<Self>> {
        self.replace(py, changes)
    }

    /// A copy at a position and an angle in radians, or at a `Pose`.
    #[pyo3(signature = (pose, /, angle = None))]
    fn at(&self, py: Python, pose: PoseLike, angle: Option<f32>) -> PyResult<Self> {
        Ok(Self {
            core: self.core.clone().at(pose.with_angle(angle)?),
            data: self.data(py),
        })
    }

    /// Its shape.
    #[getter]
    fn shape(&self) -> Shape {
        self.core.shape().to_python()
    }

    /// Its position and angle.
    #[getter]
    fn pose(&self) -> Pose {
        Pose(self.core.pose())
    }

    /// Its position.
    #[getter]
    fn position(&self) -> Vec2 {
        Vec2(self.core.position())
    }

    /// Its angle in radians, from -pi to pi.
    #[getter]
    fn angle(&self) -> f32 {
        self.core.pose().angle()
    }

    /// Its shape at its pose, for questions about a pair.
    #[getter]
    fn placed(&self) -> Placed {
        Placed {
            shape: self.shape(),
            pose: self.pose(),
        }
    }

    /// Fixed, kinematic or movable.
    #[getter]
    fn kind(&self) -> BodyKind {
        BodyKind(self.core.kind())
    }

    /// The layers that it is on.
    #[getter]
    fn layers(&self) -> u32 {
        self.core.layers().bits()
    }

    /// The layers that it meets.
    #[getter]
    fn mask(&self) -> u32 {
        self.core.mask().bits()
    }

    /// Your number.
    #[getter]
    fn tag(&self) -> u64 {
        self.core.tag()
    }

    /// Your object, or None.
    #[getter(data)]
    fn data_or_none(&self, py: Python) -> Py<PyAny> {
        self.data(py).unwrap_or_else(|| py.None())
    }

    /// Its weight.
    #[getter]
    fn weight(&self) -> f32 {
        self.core.weight()
    }

    /// Whether it is a sensor.
    #[getter]
    fn is_sensor(&self) -> bool {
        self.core.is_sensor()
    }

    /// Whether it resists pushes.
    #[getter]
    fn is_resisting(&self) -> bool {
        self.core.is_resisting()
    }

    /// Its solid side, if it is one-way.
    #[getter]
    fn solid_side(&self) -> Option<Facing> {
        self.core.solid_side().to_python()
    }

    /// Whether it takes part in pairs, queries and moves.
    #[getter]
    fn is_enabled(&self) -> bool {
        self.core.is_enabled()
    }

    fn __eq__(&self, py: Python, other: &Self) -> PyResult<bool> {
        let data = self.data_or_none(py).into_bound(py);
        let other_data = other.data_or_none(py);
        Ok(self.core == other.core && (data.is(&other_data) || data.eq(other_data)?))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        self.call(py)?.repr()
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<Option<String>> {
        call_helper(py, "_svg", "of_placed", (self.placed(),))?.extract()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        self.call(py)?.reduce()
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.data)
    }
}

impl Body {
    /// A body that carries nothing.
    pub fn from_core(core: hairline::Body) -> Self {
        Self { core, data: None }
    }

    fn of_kind(
        py: Python,
        core: hairline::Body,
        settings: Option<&Bound<PyDict>>,
    ) -> PyResult<Py<Self>> {
        if let Some(settings) = settings
            && settings.contains("kind")?
        {
            return Err(PyTypeError::new_err(
                "this body has its kind; give `kind` to Body itself",
            ));
        }
        Self::from_core(core).replace(py, settings)
    }

    fn data(&self, py: Python) -> Option<Py<PyAny>> {
        self.data.as_ref().map(|data| data.clone_ref(py))
    }

    fn call<'py>(&self, py: Python<'py>) -> PyResult<Call<'py>> {
        let usual = Self::from_core(hairline::Body::new(self.core.shape().clone()));
        let call = Call::of::<Self>(py, (self.shape(),))?;
        call.add("pose", self.pose(), usual.pose())?;
        call.add("kind", self.kind(), usual.kind())?;
        call.add("layers", self.layers(), usual.layers())?;
        call.add("mask", self.mask(), usual.mask())?;
        call.add("tag", self.tag(), usual.tag())?;
        call.add("weight", self.weight(), usual.weight())?;
        call.add("is_sensor", self.is_sensor(), false)?;
        call.add("is_resisting", self.is_resisting(), false)?;
        call.add("solid_side", self.solid_side(), None)?;
        call.add("is_enabled", self.is_enabled(), true)?;
        if let Some(data) = &self.data {
            call.keywords.set_item("data", data)?;
        }
        Ok(call)
    }
}
