//! A world that threads can share.
//!
//! A thread that has to wait for a world lets go of the interpreter meanwhile.
//! No Python may run while a world is locked, since it could use the same world
//! and wait for ever. Even dropping an object can run a `__del__`. So a method
//! reads its arguments first, and gives back plain Rust values.

use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use pyo3::marker::Ungil;
use pyo3::prelude::*;
use pyo3::sync::RwLockExt;
use pyo3::{PyTraverseError, PyVisit};

use super::data::Data;
use crate::arrays::in_bulk;

/// Many bodies, and what is near what. It has nothing to tune.
///
/// It is a collection of handles: `len(world)`, `body in world`,
/// `for body in world`, `world[body]` and `del world[body]` all work.
///
/// Queries and moves see every change at once. The lists of contacts and events
/// are those of the last `update`. A call that raises changes nothing.
#[pyclass(module = "hairline2d", frozen, mapping, weakref)]
pub struct World {
    core: RwLock<hairline::World>,
    pub(super) data: Data,
}

#[pymethods]
impl World {
    #[new]
    pub fn new(py: Python) -> Self {
        Self {
            core: RwLock::default(),
            data: Data::new(py),
        }
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        self.data.traverse(visit)
    }
}

impl World {
    /// Locks the world, to look at it.
    #[inline]
    pub fn read(&self, py: Python) -> RwLockReadGuard<'_, hairline::World> {
        let guard = self.core.read_py_attached(py);
        guard.unwrap_or_else(PoisonError::into_inner)
    }

    /// Locks the world, to change it.
    #[inline]
    pub fn write(&self, py: Python) -> RwLockWriteGuard<'_, hairline::World> {
        let guard = self.core.write_py_attached(py);
        guard.unwrap_or_else(PoisonError::into_inner)
    }

    /// Looks at the world for `count` items, while other threads run.
    pub fn read_in_bulk<T: Send>(
        &self,
        py: Python,
        count: usize,
        work: impl Send + FnOnce(&hairline::World) -> T,
    ) -> T {
        let guard = self.read(py);
        let world = &*guard;
        in_bulk(py, count, || work(world))
    }

    /// Changes the world for `count` items, while other threads run.
    pub fn write_in_bulk<T: Ungil>(
        &self,
        py: Python,
        count: usize,
        work: impl Send + FnOnce(&mut hairline::World) -> T,
    ) -> T {
        let mut guard = self.write(py);
        let world = &mut *guard;
        in_bulk(py, count, || work(world))
    }

    /// The number of bodies.
    pub fn len(&self, py: Python) -> usize {
        self.read(py).len()
    }
}
