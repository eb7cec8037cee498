//! Reading a level.

use std::io;
use std::path::{Path, PathBuf};

use hairline_scene::{Loader, Selector};
use pyo3::exceptions::{PyKeyError, PyOSError};
use pyo3::prelude::*;
use pyo3::types::PyMapping;

use super::scene::Scene;
use crate::arguments::{Bytes, Items, Layers, Tag, setting};
use crate::choices::Facing;
use crate::errors::{LoadError, OrRaise};

/// One text, or several.
#[derive(FromPyObject)]
enum Texts {
    #[pyo3(annotation = "str")]
    One(String),
    #[pyo3(annotation = "Iterable[str]")]
    Several(Items<String>),
}

/// Parses a selector of the setting with this name.
fn selector(name: &str, text: &str) -> PyResult<Selector> {
    text.parse()
        .map_err(|error| LoadError::new_err(format!("`{name}` has {text:?}: {error}")))
}

/// The selectors of a role.
fn selectors(settings: &Bound<PyAny>, name: &str) -> PyResult<Vec<Selector>> {
    let texts = match setting(settings, name)? {
        Texts::One(text) => vec![text],
        Texts::Several(Items(texts)) => texts,
    };
    texts.iter().map(|text| selector(name, text)).collect()
}

/// The items of a setting that maps selectors to values, in its own order.
fn selected_values<'py, T>(settings: &Bound<'py, PyAny>, name: &str) -> PyResult<Vec<(Selector, T)>>
where
    T: FromPyObjectOwned<'py>,
{
    let mut values = Vec::new();
    for item in setting::<Bound<PyMapping>>(settings, name)?.items()? {
        let (text, value): (String, T) = item.extract()?;
        values.push((selector(name, &text)?, value));
    }
    Ok(values)
}

/// The library's loader, from the settings of Python's.
fn read_loader(settings: &Bound<PyAny>) -> PyResult<Loader> {
    type Choose = fn(Loader, Selector) -> Loader;
    let roles: [(&str, Choose); 7] = [
        ("walkable", Loader::walkable),
        ("solid", Loader::solid),
        ("one_way", Loader::one_way),
        ("sensor", Loader::sensor),
        ("joined_sensor", Loader::joined_sensor),
        ("movable", Loader::movable),
        ("kinematic", Loader::kinematic),
    ];
    let mut loader = Loader::new();
    for (name, choose) in roles {
        for selector in selectors(settings, name)? {
            loader = choose(loader, selector);
        }
    }
    for (selector, Facing(side)) in selected_values(settings, "one_way_facing")? {
        loader = loader.one_way_facing(selector, side);
    }
    for (selector, Tag(tag)) in selected_values(settings, "tags")? {
        loader = loader.with_tag(selector, tag);
    }
    for (selector, Layers(layers)) in selected_values(settings, "layers")? {
        loader = loader.with_layers(selector, layers);
    }

    if setting(settings, "tile_numbers")? {
        loader = loader.with_tile_numbers();
    }
    if let Some(name) = setting::<Option<String>>(settings, "level")? {
        loader = loader.level(name);
    }
    if let Some(depth) = setting(settings, "world_depth")? {
        loader = loader.world_depth(depth);
    }
    if let Some(path) = setting::<Option<PathBuf>>(settings, "project")? {
        loader = loader.project(path);
    }
    Ok(loader)
}

#[pyfunction]
pub fn load(py: Python, loader: &Bound<PyAny>, path: PathBuf) -> PyResult<Scene> {
    let loader = read_loader(loader)?;
    Scene::new(py, py.detach(|| loader.load(path)).or_raise()?)
}

#[pyfunction]
pub fn load_bytes(py: Python, loader: &Bound<PyAny>, bytes: Bytes) -> PyResult<Scene> {
    let loader = read_loader(loader)?;
    Scene::new(py, py.detach(|| loader.load_bytes(&bytes.0)).or_raise()?)
}

#[pyfunction]
pub fn load_with(
    loader: &Bound<PyAny>,
    path: PathBuf,
    read_file: &Bound<PyAny>,
) -> PyResult<Scene> {
    let py = loader.py();
    // A level may do without a file that is missing: an `OSError`, or an archive's
    // `KeyError`. Any other exception is the caller's own, and ends the load.
    let mut raised = None;
    let scene = read_loader(loader)?.load_with(path, |path| {
        if raised.is_some() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        ask_for(read_file, path).map_err(|error| {
            let cause = io::Error::other(error.to_string());
            let is_missing =
                error.is_instance_of::<PyOSError>(py) || error.is_instance_of::<PyKeyError>(py);
            if !is_missing {
                raised = Some(error);
            }
            cause
        })
    });
    match raised {
        Some(error) => Err(error),
        None => Scene::new(py, scene.or_raise()?),
    }
}

fn ask_for(read_file: &Bound<PyAny>, path: &Path) -> PyResult<Vec<u8>> {
    let name = path
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
    let bytes: Bytes = read_file.call1((name,))?.extract()?;
    Ok(bytes.0.to_vec())
}
