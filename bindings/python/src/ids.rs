//! The names of bodies and of parts.

use pyo3::basic::CompareOp;
use pyo3::inspect::PyStaticExpr;
use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, PyTypeInfo, intern, type_hint_union};

use crate::arguments::alias;
use crate::convert::ToPython;
use crate::errors::wrong_type;
use crate::protocols::{Reduced, reduce_to_method};

/// A handle, or its bits as an item of an array.
///
/// Python's own integers are refused. The first body's bits are 0, and so is a
/// tag or an index that is given by mistake.
#[derive(Clone, Copy)]
pub struct Id(pub hairline::BodyId);

impl FromPyObject<'_, '_> for Id {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = type_hint_union!(BodyId::TYPE_HINT, alias!("Bits"));

    #[inline]
    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        if let Ok(id) = object.cast_exact::<BodyId>() {
            return Ok(Self(id.get().0));
        }
        match object.getattr_opt(intern!(object.py(), "dtype"))? {
            Some(dtype) if dtype.eq("uint64")? => {
                Ok(Self(hairline::BodyId::from_bits(object.extract()?)))
            }
            _ => Err(wrong_type(
                &object,
                "a BodyId, as World.insert or BodyId.from_bits gives",
            )),
        }
    }
}

/// The handle of a body in a world. Once the body is removed, it names nothing.
///
/// Handles are ordered and hashable, and always true. `int(handle)` gives its 64
/// bits, which are equal to it. An array holds those as `uint64`, and an item of
/// one will do wherever a handle is asked for.
#[pyclass(module = "hairline2d", frozen, from_py_object)]
#[derive(Clone, Copy, PartialEq)]
pub struct BodyId(pub hairline::BodyId);

impl ToPython for hairline::BodyId {
    type Python = BodyId;

    fn to_python(&self) -> BodyId {
        BodyId(*self)
    }
}

#[derive(FromPyObject)]
enum Comparable {
    Handle(BodyId),
    Bits(u64),
}

#[pymethods]
impl BodyId {
    /// The handle that gave this number.
    #[staticmethod]
    fn from_bits(bits: u64) -> Self {
        Self(hairline::BodyId::from_bits(bits))
    }

    fn __int__(&self) -> u64 {
        self.0.to_bits()
    }

    // NumPy makes an `int` of each item, to compare an array with a handle.
    fn __richcmp__(&self, other: Comparable, comparison: CompareOp) -> bool {
        let bits = match other {
            Comparable::Handle(id) => id.0.to_bits(),
            Comparable::Bits(bits) => bits,
        };
        comparison.matches(self.0.to_bits().cmp(&bits))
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
