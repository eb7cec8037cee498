//! A world as a collection of bodies.

use pyo3::prelude::*;

use super::state::World;
use crate::body::Body;
use crate::convert::{ToPython, list};
use crate::errors::OrRaise;
use crate::ids::{BodyId, Id};
use crate::pose::{Pose, PoseLike};
use crate::protocols::call_helper;
use crate::vector::Iter;

#[pymethods]
impl World {
    /// Adds a body, and gives its handle.
    fn insert(&self, py: Python, body: &Body) -> PyResult<BodyId> {
        let id = self.write(py).insert(body.core.clone()).or_raise()?;
        self.data.set(py, id, body.data.as_ref())?;
        Ok(BodyId(id))
    }

    /// Takes a body out, with those that are attached to it, and gives it back.
    ///
    /// The next update has an ended event for each overlap that it was in.
    pub fn remove(&self, py: Python, body: Id) -> PyResult<Body> {
        let mut world = self.write(py);
        let family = with_attachments(&world, body.0);
        let core = world.remove(body.0).or_raise()?;
        drop(world);

        let data = self.data.get(py, body.0)?;
        self.data.retire(py, &family)?;
        Ok(Body { core, data })
    }

    /// Removes every body. The old handles stay stale.
    fn clear(&self, py: Python) -> PyResult<()> {
        let mut world = self.write(py);
        let ids = Vec::from_iter(world.bodies().map(|(id, _)| id));
        world.clear();
        drop(world);
        self.data.retire(py, &ids).map(drop)
    }

    /// A body as it is at this moment. `world[body]` is the same.
    fn body(&self, py: Python, body: Id) -> PyResult<Body> {
        let core = self.read(py).body(body.0).or_raise()?.clone();
        let data = self.data.get(py, body.0)?;
        Ok(Body { core, data })
    }

    /// Every handle with its body, in the order of the handles.
    fn bodies(&self, py: Python) -> PyResult<Vec<(BodyId, Body)>> {
        let cores = Vec::from_iter(self.read(py).bodies().map(|(id, body)| (id, body.clone())));
        let mut bodies = Vec::new();
        for (id, core) in cores {
            let data = self.data.get(py, id)?;
            bodies.push((BodyId(id), Body { core, data }));
        }
        Ok(bodies)
    }

    /// The object that a body carries, or None.
    ///
    /// It outlives a removed body for as long as events can name that body:
    /// until the second update after.
    fn data_of(&self, py: Python, body: Id) -> PyResult<Py<PyAny>> {
        Ok(self.data.get(py, body.0)?.unwrap_or_else(|| py.None()))
    }

    /// Gives a body another object to carry, or None.
    pub fn set_data(&self, py: Python, body: Id, data: Option<Py<PyAny>>) -> PyResult<()> {
        self.read(py).body(body.0).or_raise()?;
        self.data.set(py, body.0, data.as_ref())
    }

    /// Makes a body follow an owner, at a pose in the owner's own coordinates.
    ///
    /// It never meets its owner or the owner's other attachments, does not stop
    /// the owner's moves, and goes when the owner is removed.
    fn attach(&self, py: Python, body: Id, owner: Id, offset: PoseLike) -> PyResult<()> {
        self.write(py).attach(body.0, owner.0, offset).or_raise()
    }

    /// Leaves an attached body where it is, on its own again.
    fn detach(&self, py: Python, body: Id) -> PyResult<()> {
        self.write(py).detach(body.0).or_raise()
    }

    /// The body that this one is attached to, if any.
    fn owner_of(&self, py: Python, body: Id) -> Option<BodyId> {
        self.read(py).owner_of(body.0).to_python()
    }

    /// The bodies that are attached directly to this one, each with its offset.
    fn attachments_of(&self, py: Python, owner: Id) -> Vec<(BodyId, Pose)> {
        list(self.read(py).attachments_of(owner.0))
    }

    fn __len__(&self, py: Python) -> usize {
        self.len(py)
    }

    fn __contains__(&self, py: Python, body: &Bound<PyAny>) -> bool {
        match body.extract::<Id>() {
            Ok(id) => self.read(py).contains(id.0),
            Err(_) => false,
        }
    }

    fn __iter__(&self, py: Python) -> Iter<BodyId> {
        Iter(list(self.read(py).bodies().map(|(id, _)| id)))
    }

    fn __getitem__(&self, py: Python, body: Id) -> PyResult<Body> {
        self.body(py, body)
    }

    fn __delitem__(&self, py: Python, body: Id) -> PyResult<()> {
        self.remove(py, body).map(drop)
    }

    fn __repr__(&self, py: Python) -> String {
        match self.len(py) {
            1 => "<World of 1 body>".into(),
            count => format!("<World of {count} bodies>"),
        }
    }

    fn _repr_svg_(slf: &Bound<Self>) -> PyResult<Option<String>> {
        call_helper(slf.py(), "_svg", "of_world", (slf,))?.extract()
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
