//! Saving a world: snapshots, and the pickles and copies that are made of them.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};
use pyo3::{PyTraverseError, PyVisit};

use super::data::Data;
use super::state::World;
use crate::arguments::Bytes;
use crate::errors::OrRaise;
use crate::protocols::{Reduced, reduce_to_method};

/// A world as it was at one moment, for rollback, replays and saved games.
///
/// It remembers which object each body carried, and does not copy them.
#[pyclass(module = "hairline2d", frozen)]
pub struct Snapshot {
    core: hairline::Snapshot,
    data: Data,
}

#[pymethods]
impl Snapshot {
    /// The snapshot as bytes, which Rust and the other bindings read too.
    ///
    /// They have the bodies' tags, but not their data. A pickle has both.
    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.core.to_bytes())
    }

    /// Reads what `to_bytes` gave, in this release or an earlier one.
    #[staticmethod]
    fn from_bytes(py: Python, bytes: Bytes) -> PyResult<Self> {
        let core = hairline::Snapshot::from_bytes(&bytes.0).or_raise()?;
        let data = Data::new(py);
        Ok(Self { core, data })
    }

    fn __repr__(&self) -> &'static str {
        "<Snapshot>"
    }

    fn __copy__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    /// Copies the bodies' data. The rest cannot change, and so is shared.
    #[pyo3(signature = (memo, /))]
    fn __deepcopy__(&self, py: Python, memo: &Bound<PyAny>) -> PyResult<Self> {
        let deepcopy = py.import("copy")?.getattr("deepcopy")?;
        let copied = deepcopy.call1((self.data.pickled(py)?, memo))?;
        Ok(Self {
            core: self.core.clone(),
            data: Data::unpickled(&copied)?,
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce_to_method::<Self>(py, "_unpickle", (self.to_bytes(py), self.data.pickled(py)?))
    }

    #[staticmethod]
    fn _unpickle(bytes: Bytes, data: &Bound<PyAny>) -> PyResult<Self> {
        let core = hairline::Snapshot::from_bytes(&bytes.0).or_raise()?;
        let data = Data::unpickled(data)?;
        Ok(Self { core, data })
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        self.data.traverse(visit)
    }
}

#[pymethods]
impl World {
    /// Saves everything. What has not changed since is shared, and not copied.
    fn snapshot(&self, py: Python) -> PyResult<Snapshot> {
        let core = self.read().snapshot();
        let data = self.data.copy(py)?;
        Ok(Snapshot { core, data })
    }

    /// Goes back to a snapshot, which may come from another world.
    fn restore(&self, py: Python, snapshot: &Snapshot) -> PyResult<()> {
        self.write().restore(&snapshot.core);
        self.data.restore(py, &snapshot.data)
    }

    /// A hash of all that decides how the world goes on, to compare between
    /// players. It is the same on every machine, and leaves out the bodies' data.
    fn state_hash(&self) -> u64 {
        self.read().state_hash()
    }

    /// The world is made first and filled later, so data may refer back to it.
    #[pyo3(signature = () -> "tuple[Any, ...]")]
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (
            py.get_type::<Self>(),
            PyTuple::empty(py),
            self.snapshot(py)?,
        )
            .into_pyobject(py)
    }

    #[pyo3(signature = (snapshot, /))]
    fn __setstate__(&self, py: Python, snapshot: &Snapshot) -> PyResult<()> {
        self.restore(py, snapshot)
    }
}
