//! The things that a scene lists.

use std::collections::BTreeMap;

use pyo3::PyTypeInfo;
use pyo3::inspect::PyStaticExpr;
use pyo3::prelude::*;

use crate::body::Body;
use crate::convert::{ToPython, list};
use crate::record::record;
use crate::rect::Rect;
use crate::vector::Vec2;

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
