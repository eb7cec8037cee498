//! Updates, and the lists that they leave.

use pyo3::prelude::*;

use super::state::World;
use crate::convert::list;
use crate::ids::Id;
use crate::results::world::{ContactPair, Encounter, Event, Pair};
use crate::threads::in_bulk;

#[pymethods]
impl World {
    /// Finds the contacts and events of the world as it now stands.
    ///
    /// Call it once a frame, after the moves. Queries and moves do not need it.
    fn update(&self, py: Python) -> PyResult<()> {
        let update = || in_bulk(py, self.len(), || self.write().update());
        self.data.around_update(py, update)
    }

    /// The pairs that touched or overlapped at the last update, with their pushes.
    ///
    /// Pairs of two fixed bodies are left out, and so are bodies removed since.
    fn contacts(&self) -> Vec<ContactPair> {
        list(self.read().contacts())
    }

    /// One body's contacts, from its own side: it is always `a`.
    fn contacts_of(&self, body: Id) -> Vec<ContactPair> {
        list(self.read().contacts_of(body.0))
    }

    /// The same pairs as `contacts`, without the work of finding pushes.
    fn pairs(&self) -> Vec<Pair> {
        list(self.read().pairs())
    }

    /// The overlaps that began or ended in the last update. Touching is none.
    fn events(&self) -> Vec<Event> {
        list(self.read().events())
    }

    /// One body's events, from its own side: it is always `a`.
    fn events_of(&self, body: Id) -> Vec<Event> {
        list(self.read().events_of(body.0))
    }

    /// What every move ran into between the last two updates, in order.
    ///
    /// Unlike events, these include a body that was stopped at a wall, or that
    /// went right through a sensor.
    fn encounters(&self) -> Vec<Encounter> {
        list(self.read().encounters())
    }

    /// The encounters in which a body was the mover or the target.
    fn encounters_of(&self, body: Id) -> Vec<Encounter> {
        list(self.read().encounters_of(body.0))
    }

    /// Whether there were so many encounters that the oldest are missing.
    #[getter]
    fn has_dropped_encounters(&self) -> bool {
        self.read().has_dropped_encounters()
    }
}
