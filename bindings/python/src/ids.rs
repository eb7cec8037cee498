//! The names of bodies and of parts.

use pyo3::basic::CompareOp;
use pyo3::inspect::PyStaticExpr;
use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, PyTypeInfo, type_hint_union};

use crate::convert::ToPython;
use crate::errors::wrong_type;
use crate::protocols::{Reduced, reduce_to_method};

/// A handle, or its bits as an item of an array has them.
#[derive(Clone, Copy)]
pub struct Id(pub hairline::BodyId);

impl FromPyObject<'_, '_> for Id {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = type_hint_union!(
        BodyId::TYPE_HINT,
        pyo3::type_hint_identifier!("typing", "SupportsIndex")
    );

    #[inline]
    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        if let Ok(id) = object.cast_exact::<BodyId>() {
            return Ok(Self(id.get().0));
        }
        match object.extract() {
            Ok(bits) if !object.is_instance_of::<pyo3::types::PyBool>() => {
                Ok(Self(hairline::BodyId::from_bits(bits)))
            }
            _ => Err(wrong_type(&object, "a BodyId, as World.insert gives")),
        }
    }
}

/// The handle of a body in a world. Once the body is removed, it names nothing.
///
/// Handles are ordered and hashable, and always true. `int(handle)` gives its
/// bits, which is what arrays hold. The bits are equal to the handle, and will
/// do wherever it is asked for.
#[pyclass(module = "hairline2d", frozen, from_py_object)]
#[derive(Clone, Copy, PartialEq)]
pub struct BodyId(pub hairline::BodyId);

impl ToPython for hairline::BodyId {
    type Python = BodyId;

    fn to_python(&self) -> BodyId {
        BodyId(*self)
    }
}

#[pymethods]
impl BodyId {
    /// The handle that gave this number.
    #[staticmethod]
    fn from_bits(bits: u64) -> Self {
        Self(hairline::BodyId::from_bits(bits))
    }

    fn __index__(&self) -> u64 {
        self.0.to_bits()
    }

    fn __richcmp__(&self, other: Id, comparison: CompareOp) -> bool {
        comparison.matches(self.0.cmp(&other.0))
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        self.0.to_bits().into_bound_py_any(py)?.hash()
    }

    fn __repr__(&self) -> String {
        format!("<{}>", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce_to_method::<Self>(py, "from_bits", (self.0.to_bits(),))
    }
}

/// Names a convex part of a shape, in results that say which parts met.
#[pyclass(module = "hairline2d", frozen, eq, ord, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, PartialOrd, Hash)]
pub struct PartId(hairline::PartId);

impl ToPython for hairline::PartId {
    type Python = PartId;

    fn to_python(&self) -> PartId {
        PartId(*self)
    }
}

#[pymethods]
impl PartId {
    /// The column and the row, if the part is one of a tile grid.
    #[getter]
    fn cell(&self) -> Option<(u32, u32)> {
        self.0.cell().to_python()
    }

    /// Which member of a compound the part came from. Otherwise it is 0.
    #[getter]
    fn member(&self) -> usize {
        self.0.member()
    }

    /// The part's place in `Shape.parts()`, or among those of its cell.
    #[getter]
    fn index(&self) -> usize {
        self.0.index()
    }

    fn __repr__(&self) -> String {
        let index = self.index();
        match self.cell() {
            Some(cell) => format!("PartId(cell={cell:?}, index={index})"),
            None => format!("PartId(member={}, index={index})", self.member()),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce_to_method::<Self>(py, "_unpickle", (self.0.to_bits(),))
    }

    #[staticmethod]
    fn _unpickle(bits: u64) -> Self {
        Self(hairline::PartId::from_bits(bits))
    }
}
