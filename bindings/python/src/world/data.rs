//! The Python objects that bodies carry.
//!
//! They are kept outside the world's lock, in a `dict`. So the garbage collector
//! can always look through them, and break a cycle from a sprite to its world
//! and back.

use std::sync::{Mutex, MutexGuard, PoisonError};

use hairline::BodyId;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{PyTraverseError, PyVisit};

use crate::arguments::Items;

/// The most removed bodies whose objects wait for the next update are these,
/// and some for each body. That is also how many encounters the library keeps,
/// and it bounds a world that is no longer updated.
const LEAST_ROOM: usize = 1024;
const ROOM_FOR_EACH_BODY: usize = 16;

/// The bits of removed bodies whose objects are kept, since events name them.
#[derive(Clone, Default)]
struct Removed {
    /// Those that were removed since the last update.
    waiting: Vec<u64>,
    /// Those that the lists of the last update may name.
    reported: Vec<u64>,
    /// How many may wait. It is 0 in a world that has never been updated.
    room: usize,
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

/// What a pickle keeps of [`Data`]: its objects, and the fields of `Removed`.
pub type Pickled<'py, List = Vec<u64>> = (Bound<'py, PyDict>, List, List, usize);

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

    /// Takes note that bodies have been removed.
    pub fn retire<'py>(&self, py: Python<'py>, ids: &[BodyId]) -> PyResult<Released<'py>> {
        let mut overflow = Vec::new();
        for id in ids {
            let key = id.to_bits();
            if !self.objects.bind(py).contains(key)? {
                continue;
            }
            let mut removed = self.removed();
            if removed.waiting.len() < removed.room {
                removed.waiting.push(key);
            } else {
                overflow.push(key);
            }
        }
        self.release(py, overflow)
    }

    /// Lets go of the objects that the coming update's lists cannot name.
    pub fn begin_update<'py>(&self, py: Python<'py>, bodies: usize) -> PyResult<Released<'py>> {
        let mut removed = self.removed();
        let waiting = std::mem::take(&mut removed.waiting);
        let expired = std::mem::replace(&mut removed.reported, waiting);
        removed.room = LEAST_ROOM + ROOM_FOR_EACH_BODY * bodies;
        drop(removed);
        self.release(py, expired)
    }

    /// A table of its own, with the same objects.
    pub fn copy(&self, py: Python) -> PyResult<Self> {
        let objects = self.objects.bind(py).copy()?.unbind();
        let removed = Mutex::new(self.removed().clone());
        Ok(Self { objects, removed })
    }

    /// Takes on the contents of a copy.
    pub fn restore<'py>(&self, py: Python<'py>, saved: &Self) -> PyResult<Released<'py>> {
        let objects = self.objects.bind(py);
        let released = objects.iter().map(|(_, object)| object).collect();
        objects.clear();
        objects.update(saved.objects.bind(py).as_mapping())?;
        *self.removed() = saved.removed().clone();
        Ok(released)
    }

    /// The form for a pickle. The `dict` is shared, and not copied.
    pub fn pickled<'py>(&self, py: Python<'py>) -> Pickled<'py> {
        let removed = self.removed().clone();
        let objects = self.objects.bind(py).clone();
        (objects, removed.waiting, removed.reported, removed.room)
    }

    /// Undoes [`pickled`](Self::pickled).
    pub fn unpickled(pickled: Pickled<Items<u64>>) -> Self {
        let (objects, Items(waiting), Items(reported), room) = pickled;
        Self {
            objects: objects.unbind(),
            removed: Mutex::new(Removed {
                waiting,
                reported,
                room,
            }),
        }
    }

    /// Shows the garbage collector what is held.
    pub fn traverse(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.objects)
    }
}
