//! A world that threads can share.
//!
//! Whoever has locked a world never needs the interpreter before unlocking it.
//! So a thread can wait for a world with the interpreter's lock in hand, and a
//! thread that Python abandons at exit leaves no world locked. A method reads
//! its arguments first, and gives back plain Rust values. It drops no Python
//! object meanwhile, since that can run a `__del__`.

use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use super::data::Data;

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
    pub data: Data,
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
    pub fn read(&self) -> RwLockReadGuard<'_, hairline::World> {
        self.core.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Locks the world, to change it.
    #[inline]
    pub fn write(&self) -> RwLockWriteGuard<'_, hairline::World> {
        self.core.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// The number of bodies.
    pub fn len(&self) -> usize {
        self.read().len()
    }
}
