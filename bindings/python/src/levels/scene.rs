//! A scene, and putting it into a world.

use pyo3::prelude::*;

use super::contents::{Diagnostic, Entry, Level, Marker};
use crate::arguments::Items;
use crate::convert::ToPython;
use crate::errors::OrRaise;
use crate::ids::BodyId;
use crate::protocols::{Reduced, reduce_to_method};
use crate::record::record;
use crate::rect::Rect;
use crate::sequences::Tuple;
use crate::vector::{Point, Vec2};
use crate::world::World;

record! {
    /// The bodies that a scene has in a world.
    Instance in "hairline2d.levels" from instance: hairline_scene::Instance {
        /// A handle for each of the scene's entries, in order.
        ids: Vec<BodyId>,
        /// How far they were moved. Add it to the position of a marker.
        offset: Vec2,
    }
}

#[pymethods]
impl Instance {
    /// Removes those of the bodies that are still in the world.
    fn remove_from(&self, py: Python, world: &World) -> PyResult<()> {
        world.remove_all(py, &self.ids)
    }
}

/// What a file holds: bodies, and markers such as spawn points.
#[pyclass(module = "hairline2d.levels", frozen)]
pub struct Scene {
    core: hairline_scene::Scene,
    /// The bodies, in the file's order.
    #[pyo3(get)]
    entries: Tuple<Entry>,
    /// Points, and the objects of a level that were not chosen to collide.
    #[pyo3(get)]
    markers: Tuple<Marker>,
    // Scene JSON does not keep these two, so a pickle cannot put them in `core`.
    /// The levels of an LDtk project, or the maps of a Tiled world.
    #[pyo3(get)]
    levels: Vec<Level>,
    /// The same as `warnings`, each with a kind.
    #[pyo3(get)]
    diagnostics: Vec<Diagnostic>,
}

impl Scene {
    /// Wraps what was read.
    pub fn new(py: Python, core: hairline_scene::Scene) -> PyResult<Self> {
        Ok(Self {
            entries: Tuple::new(py, core.entries.to_python())?,
            markers: Tuple::new(py, core.markers.to_python())?,
            levels: core.levels.to_python(),
            diagnostics: core.diagnostics.to_python(),
            core,
        })
    }
}

#[pymethods]
impl Scene {
    /// Pairs of entries that pass through each other, by their places.
    #[getter]
    fn ignored(&self) -> Vec<(usize, usize)> {
        self.core.ignored.to_python()
    }

    /// What was taken as solid, one-way or a sensor, and why.
    #[getter]
    fn choices(&self) -> Vec<String> {
        self.core.choices.clone()
    }

    /// What is in doubt, and what was repaired or left out.
    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.core.warnings.clone()
    }

    /// The box around every body and marker, if there is any.
    #[getter]
    fn bounds(&self) -> Option<Rect> {
        self.core.bounds().to_python()
    }

    /// The first marker with this name or class, letter case aside.
    fn marker(&self, name: &str) -> Option<Marker> {
        self.core.marker(name).to_python()
    }

    /// The place of the first entry with this name or class, letter case aside.
    fn index_of(&self, name: &str) -> Option<usize> {
        self.core.index_of(name)
    }

    /// A world of the scene's bodies, and their handles in the order of `entries`.
    ///
    /// Each body's data is its `Label`.
    fn to_world(&self, py: Python) -> PyResult<(World, Vec<BodyId>)> {
        let world = World::new(py);
        let instance = self.insert_into(py, &world, Point::default())?;
        Ok((world, instance.ids))
    }

    /// Adds the scene's bodies to a world, each moved by `offset`.
    ///
    /// Each body's data is its `Label`.
    #[pyo3(signature = (world, offset = Point::default()))]
    fn insert_into(&self, py: Python, world: &World, offset: Point) -> PyResult<Instance> {
        let mut labels = Vec::new();
        for entry in &self.core.entries {
            labels.push(Py::new(py, entry.label.to_python())?.into_any());
        }
        let instance = self
            .core
            .insert_into(&mut world.write(), offset)
            .or_raise()?;
        for (&id, label) in instance.ids.iter().zip(labels) {
            world.data.set(py, id, Some(&label))?;
        }
        Ok(instance.to_python())
    }

    /// The scene as JSON, which a loader reads back.
    fn to_json(&self) -> String {
        self.core.to_json()
    }

    /// A picture of the bodies with their names, the markers and the contacts.
    fn to_svg(&self) -> PyResult<String> {
        self.core.to_svg().or_raise()
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.to_svg()
    }

    fn __repr__(&self) -> String {
        let entries = self.core.entries.len();
        let markers = self.core.markers.len();
        let warnings = self.core.warnings.len();
        format!("<Scene: entries {entries}, markers {markers}, warnings {warnings}>")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let levels = self.levels.clone();
        let diagnostics = self.diagnostics.clone();
        let arguments = (self.to_json(), self.choices(), levels, diagnostics);
        reduce_to_method::<Self>(py, "_unpickle", arguments)
    }

    #[staticmethod]
    fn _unpickle(
        py: Python,
        json: &str,
        choices: Items<String>,
        levels: Items<Level>,
        diagnostics: Items<Diagnostic>,
    ) -> PyResult<Self> {
        let mut core = hairline_scene::Scene::from_json(json).or_raise()?;
        core.choices = choices.0;
        core.warnings = diagnostics
            .0
            .iter()
            .map(|one| one.message.clone())
            .collect();
        Ok(Self {
            levels: levels.0,
            diagnostics: diagnostics.0,
            ..Self::new(py, core)?
        })
    }
}
