//! The Python objects that bodies carry.
//!
//! They are kept outside the world's lock, in a `dict`. So the garbage collector
//! can always look through them, and break a cycle from a sprite to its world
//! and back.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use hairline::BodyId;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{PyTraverseError, PyVisit};

use crate::arguments::Items;

/// Between two updates, a world keeps the objects of this many removed bodies,
/// and of as many again as it has ever held. Without a limit, a game that never
/// updates would keep them all.
const SPARE_REMOVALS: usize = 1024;

/// The bits of removed bodies whose objects are kept, since events name them.
#[derive(Clone, Default)]
struct Removed {
    /// Those that were removed since the last update, the oldest first.
    waiting: VecDeque<u64>,
    /// Those that the lists of the last update may name.
    reported: Vec<u64>,
    /// The most bodies that the world has held just before a removal.
    most_bodies: usize,
}

/// Objects that were let go. Dropping them may run any Python, so a caller
/// holds them until its own change is whole.
pub type Released<'py> = Vec<Bound<'py, PyAny>>;

/// An object for each body that has one.
pub struct Data {
    /// Its keys are the bits of handles.
    objects: Py<PyDict>,
    removed: Mutex<Removed>,
}

impl Data {
    /// No objects.
    pub fn new(py: Python) -> Self {
        Self {
            objects: PyDict::new(py).unbind(),
            removed: Mutex::default(),
        }
    }

    fn removed(&self) -> MutexGuard<'_, Removed> {
        self.removed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A body's object.
    pub fn get(&self, py: Python, id: BodyId) -> PyResult<Option<Py<PyAny>>> {
        let object = self.objects.bind(py).get_item(id.to_bits())?;
        Ok(object.map(Bound::unbind))
    }

    /// Gives a body an object, or none.
    pub fn set(&self, py: Python, id: BodyId, object: Option<&Py<PyAny>>) -> PyResult<()> {
        match object {
            Some(object) => self.objects.bind(py).set_item(id.to_bits(), object),
            None => self.release(py, vec![id.to_bits()]).map(drop),
        }
    }

    fn release<'py>(&self, py: Python<'py>, keys: Vec<u64>) -> PyResult<Released<'py>> {
        let objects = self.objects.bind(py);
        let mut released = Vec::new();
        for key in keys {
            if let Some(object) = objects.get_item(key)? {
                released.push(object);
                objects.del_item(key)?;
            }
        }
        Ok(released)
    }

    /// Takes note that these have been removed from a world of `bodies`.
    pub fn retire(&self, py: Python, ids: &[BodyId], bodies: usize) -> PyResult<()> {
        let mut keys = Vec::new();
        for id in ids {
            if self.objects.bind(py).contains(id.to_bits())? {
                keys.push(id.to_bits());
            }
        }

        let mut removed = self.removed();
        removed.waiting.extend(keys);
        removed.most_bodies = removed.most_bodies.max(bodies);
        let limit = removed.most_bodies.saturating_add(SPARE_REMOVALS);
        let excess = removed.waiting.len().saturating_sub(limit);
        let oldest = removed.waiting.drain(..excess).collect();
        drop(removed);
        self.release(py, oldest).map(drop)
    }

    /// Runs an update, and lets go of the objects that its lists cannot name.
    pub fn around_update(&self, py: Python, update: impl FnOnce()) -> PyResult<()> {
        // What another thread removes meanwhile may be too late for this update,
        // and so waits for the next.
        let seen = self.removed().waiting.len();
        update();

        let mut removed = self.removed();
        let seen = seen.min(removed.waiting.len());
        let reported = removed.waiting.drain(..seen).collect();
        let expired = std::mem::replace(&mut removed.reported, reported);
        drop(removed);
        self.release(py, expired).map(drop)
    }

    /// A table of its own, with the same objects.
    pub fn copy(&self, py: Python) -> PyResult<Self> {
        let objects = self.objects.bind(py).copy()?.unbind();
        let removed = Mutex::new(self.removed().clone());
        Ok(Self { objects, removed })
    }

    /// Takes on the contents of a copy.
    pub fn restore(&self, py: Python, saved: &Self) -> PyResult<()> {
        let objects = self.objects.bind(py);
        let released: Released = objects.iter().map(|(_, object)| object).collect();
        objects.clear();
        objects.update(saved.objects.bind(py).as_mapping())?;
        *self.removed() = saved.removed().clone();
        drop(released);
        Ok(())
    }

    /// The form for a pickle. The objects' `dict` is shared, and not copied.
    pub fn pickled<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let removed = self.removed().clone();
        let fields = PyDict::new(py);
        fields.set_item("objects", &self.objects)?;
        fields.set_item("waiting", Vec::from(removed.waiting))?;
        fields.set_item("reported", removed.reported)?;
        fields.set_item("most_bodies", removed.most_bodies)?;
        Ok(fields)
    }

    /// Undoes [`pickled`](Self::pickled).
    pub fn unpickled(fields: &Bound<PyAny>) -> PyResult<Self> {
        let Items(waiting) = fields.get_item("waiting")?.extract()?;
        let Items(reported) = fields.get_item("reported")?.extract()?;
        Ok(Self {
            objects: fields.get_item("objects")?.extract()?,
            removed: Mutex::new(Removed {
                waiting: waiting.into(),
                reported,
                most_bodies: fields.get_item("most_bodies")?.extract()?,
            }),
        })
    }

    /// Shows the garbage collector what is held.
    pub fn traverse(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.objects)
    }
}
