//! A world as a collection of bodies.

use pyo3::prelude::*;

use super::state::World;
use crate::body::Body;
use crate::convert::{ToPython, list};
use crate::errors::OrRaise;
use crate::helpers::call_helper;
use crate::ids::{BodyId, Id};
use crate::pose::{Pose, PoseLike};
use crate::sequences::Iter;

#[pymethods]
impl World {
    /// Adds a body, and gives its handle.
    fn insert(&self, py: Python, body: &Body) -> PyResult<BodyId> {
        let id = self.write().insert(body.core.clone()).or_raise()?;
        // A new handle has no object to take away.
        if let Some(data) = &body.data {
            self.data.set(py, id, Some(data))?;
        }
        Ok(BodyId(id))
    }

    /// Takes a body out, with those that are attached to it, and gives it back.
    ///
    /// The next update has an ended event for each overlap that it was in.
    fn remove(&self, py: Python, body: Id) -> PyResult<Body> {
        let mut world = self.write();
        let count = world.len();
        let family = with_attachments(&world, body.0);
        let core = world.remove(body.0).or_raise()?;
        drop(world);

        let removed = self.with_data(py, body.0, core)?;
        self.data.retire(py, &family, count)?;
        Ok(removed)
    }

    /// Removes every body. The old handles stay stale.
    fn clear(&self, py: Python) -> PyResult<()> {
        let mut world = self.write();
        let ids = Vec::from_iter(world.bodies().map(|(id, _)| id));
        world.clear();
        drop(world);
        self.data.retire(py, &ids, ids.len())
    }

    /// A body as it is at this moment. `world[body]` is the same.
    fn body(&self, py: Python, body: Id) -> PyResult<Body> {
        let core = self.read().body(body.0).or_raise()?.clone();
        self.with_data(py, body.0, core)
    }

    /// Every handle with its body, in the order of the handles.
    fn bodies(&self, py: Python) -> PyResult<Vec<(BodyId, Body)>> {
        let cores = Vec::from_iter(self.read().bodies().map(|(id, body)| (id, body.clone())));
        let mut bodies = Vec::new();
        for (id, core) in cores {
            bodies.push((BodyId(id), self.with_data(py, id, core)?));
        }
        Ok(bodies)
    }

    /// The object that a body carries, or None.
    ///
    /// It outlives a removed body until the second update after, so that an event
    /// can still find it. That holds for the last 1,024 removals at least.
    fn data_of(&self, py: Python, body: Id) -> PyResult<Py<PyAny>> {
        Ok(self.data.get(py, body.0)?.unwrap_or_else(|| py.None()))
    }

    /// Gives a body another object to carry, or None.
    fn set_data(&self, py: Python, body: Id, data: Option<Py<PyAny>>) -> PyResult<()> {
        self.read().body(body.0).or_raise()?;
        self.data.set(py, body.0, data.as_ref())
    }

    /// Makes a body follow an owner, at a pose in the owner's own coordinates.
    ///
    /// It never meets its owner or the owner's other attachments, does not stop
    /// the owner's moves, and goes when the owner is removed.
    fn attach(&self, body: Id, owner: Id, offset: PoseLike) -> PyResult<()> {
        self.write().attach(body.0, owner.0, offset).or_raise()
    }

    /// Leaves an attached body where it is, on its own again.
    fn detach(&self, body: Id) -> PyResult<()> {
        self.write().detach(body.0).or_raise()
    }

    /// The body that this one is attached to, if any.
    fn owner_of(&self, body: Id) -> Option<BodyId> {
        self.read().owner_of(body.0).to_python()
    }

    /// The bodies that are attached directly to this one, each with its offset.
    fn attachments_of(&self, owner: Id) -> Vec<(BodyId, Pose)> {
        list(self.read().attachments_of(owner.0))
    }

    fn __len__(&self) -> usize {
        self.len()
    }

    fn __contains__(&self, body: &Bound<PyAny>) -> bool {
        match body.extract::<Id>() {
            Ok(id) => self.read().contains(id.0),
            Err(_) => false,
        }
    }

    fn __iter__(&self) -> Iter<BodyId> {
        Iter(list(self.read().bodies().map(|(id, _)| id)))
    }

    fn __getitem__(&self, py: Python, body: Id) -> PyResult<Body> {
        self.body(py, body)
    }

    fn __delitem__(&self, py: Python, body: Id) -> PyResult<()> {
        self.remove(py, body).map(drop)
    }

    fn __repr__(&self) -> String {
        match self.len() {
            1 => "<World of 1 body>".into(),
            count => format!("<World of {count} bodies>"),
        }
    }

    fn _repr_svg_(slf: &Bound<Self>) -> PyResult<Option<String>> {
        call_helper(slf.py(), "_svg", "of_world", (slf,))?.extract()
    }
}

impl World {
    fn with_data(&self, py: Python, id: hairline::BodyId, core: hairline::Body) -> PyResult<Body> {
        let data = self.data.get(py, id)?;
        Ok(Body { core, data })
    }

    /// Removes those of the bodies that are still in the world, in one step.
    pub fn remove_all(&self, py: Python, ids: &[BodyId]) -> PyResult<()> {
        let mut world = self.write();
        let count = world.len();
        let mut removed = Vec::new();
        for id in ids {
            let family = with_attachments(&world, id.0);
            if world.remove(id.0).is_ok() {
                removed.extend(family);
            }
        }
        drop(world);
        self.data.retire(py, &removed, count)
    }
}

/// A body, and all that hangs from it.
fn with_attachments(world: &hairline::World, id: hairline::BodyId) -> Vec<hairline::BodyId> {
    let mut family = vec![id];
    let mut next = 0;
    while let Some(&owner) = family.get(next) {
        family.extend(world.attachments_of(owner).map(|(id, _)| id));
        next += 1;
    }
    family
}
