//! What a level holds.

use std::collections::BTreeMap;

use pyo3::PyTypeInfo;
use pyo3::inspect::PyStaticExpr;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::Items;
use crate::body::Body;
use crate::convert::{ToPython, list};
use crate::errors::OrRaise;
use crate::ids::{BodyId, Id};
use crate::protocols::{Reduced, reduce_to_method};
use crate::record::record;
use crate::rect::Rect;
use crate::vector::{Point, Vec2};
use crate::world::World;

record! {
    /// What an editor says about a thing. Whatever it does not say is empty.
    Label in "hairline2d.levels" from label: hairline_scene::Label {
        /// Its name.
        name: String,
        /// Tiled's class, an LDtk entity's identifier, or an IntGrid value's name.
        class_: String = label.class.clone(),
        /// Its layer, after its groups or its LDtk level: "Cave/Walls".
        layer: String,
        /// Its custom properties or fields, as text. A list is JSON.
        properties: BTreeMap<String, String> = label.properties.clone(),
    }
}

record! {
    /// A body with its label.
    Entry in "hairline2d.levels" from entry: hairline_scene::Entry {
        /// Its name, class, layer and properties.
        label: Label,
        /// The body.
        body: BareBody = BareBody(entry.body.clone()),
        /// For a tile grid, the labels of the tiles that have a class or properties.
        tiles: BTreeMap<u16, Label> = list(&entry.tiles).into_iter().collect(),
    }
}

/// A body that carries no object, and so can be cloned without Python.
#[derive(Clone, PartialEq)]
pub struct BareBody(hairline::Body);

impl<'py> IntoPyObject<'py> for BareBody {
    type Target = Body;
    type Output = Bound<'py, Body>;
    type Error = PyErr;
    const OUTPUT_TYPE: PyStaticExpr = Body::TYPE_HINT;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Bound::new(py, Body::from_core(self.0))
    }
}

impl FromPyObject<'_, '_> for BareBody {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        Ok(Self(object.cast::<Body>()?.get().core.clone()))
    }
}

record! {
    /// A place with a label, such as a spawn point.
    Marker in "hairline2d.levels" from marker: hairline_scene::Marker {
        /// Its name, class, layer and properties.
        label: Label,
        /// The point, or the middle of the object.
        position: Vec2,
        /// The box around the object. A point's has no size.
        bounds: Rect,
    }
}

record! {
    /// A level of an LDtk project, or a map of a Tiled world.
    Level in "hairline2d.levels" from level: hairline_scene::Level {
        /// The name by which a loader's `level` reads it alone.
        name: String,
        /// Its rectangle in the scene.
        bounds: Rect,
    }
}

record! {
    /// A warning, with a kind that a program can match.
    Diagnostic in "hairline2d.levels" from diagnostic: hairline_scene::Diagnostic {
        /// A name such as "several-sources".
        kind: String = diagnostic.kind.to_string(),
        /// The words, for people. They may change from one version to the next.
        message: String,
        /// Selectors for the things that are in doubt.
        subjects: Vec<String>,
        /// The selectors that the message offers.
        suggestions: Vec<String>,
    }
}

impl ToPython for hairline_scene::Selector {
    type Python = String;

    fn to_python(&self) -> String {
        self.to_string()
    }
}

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
        for id in &self.ids {
            let is_there = world.read(py).contains(id.0);
            if is_there {
                world.remove(py, Id(id.0))?;
            }
        }
        Ok(())
    }
}

/// What a file holds: bodies, and markers such as spawn points.
#[pyclass(module = "hairline2d.levels", frozen)]
pub struct Scene {
    core: hairline_scene::Scene,
    // These are made once, since a program indexes them in loops.
    entries: Py<PyTuple>,
    markers: Py<PyTuple>,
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
            entries: PyTuple::new(py, core.entries.to_python())?.unbind(),
            markers: PyTuple::new(py, core.markers.to_python())?.unbind(),
            levels: core.levels.to_python(),
            diagnostics: core.diagnostics.to_python(),
            core,
        })
    }
}

#[pymethods]
impl Scene {
    /// The bodies, in the file's order.
    #[getter]
    fn entries(&self, py: Python) -> Tuple<Entry> {
        Tuple::of(self.entries.clone_ref(py))
    }

    /// Points, and the objects of a level that were not chosen to collide.
    #[getter]
    fn markers(&self, py: Python) -> Tuple<Marker> {
        Tuple::of(self.markers.clone_ref(py))
    }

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
            .insert_into(&mut world.write(py), offset)
            .or_raise()?;
        for (&id, label) in instance.ids.iter().zip(labels) {
            world.set_data(py, Id(id), Some(label))?;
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

/// A tuple that the stubs know to be of `T`.
struct Tuple<T>(Py<PyTuple>, std::marker::PhantomData<T>);

impl<T> Tuple<T> {
    fn of(tuple: Py<PyTuple>) -> Self {
        Self(tuple, std::marker::PhantomData)
    }
}

impl<'py, T: PyTypeInfo> IntoPyObject<'py> for Tuple<T> {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = std::convert::Infallible;
    const OUTPUT_TYPE: PyStaticExpr = pyo3::type_hint_subscript!(
        pyo3::type_hint_identifier!("collections.abc", "Sequence"),
        T::TYPE_HINT
    );

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Self::Error> {
        Ok(self.0.into_bound(py))
    }
}
