//! Reading a level.

use std::io;
use std::path::{Path, PathBuf};

use hairline_scene::{Loader, Selector};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::scene::Scene;
use crate::arguments::{Bytes, Items, Layers, Tag};
use crate::choices::Facing;
use crate::errors::OrRaise;

fn selector(text: &Bound<PyAny>) -> PyResult<Selector> {
    text.cast::<PyString>()?.to_str()?.parse().or_raise()
}

/// The selectors of a setting that is one text, or several.
fn selectors(setting: Bound<PyAny>) -> PyResult<Vec<Selector>> {
    if setting.is_instance_of::<PyString>() {
        return Ok(vec![selector(&setting)?]);
    }
    let texts: Items<Bound<PyAny>> = setting.extract()?;
    texts.0.iter().map(selector).collect()
}

/// The items of a setting that maps selectors to values, in its own order.
fn choices<'py, T>(setting: Bound<'py, PyAny>) -> PyResult<Vec<(Selector, T)>>
where
    T: FromPyObjectOwned<'py>,
{
    let mut choices = Vec::new();
    for item in setting.cast::<pyo3::types::PyMapping>()?.items()? {
        let value = item.get_item(1)?.extract().map_err(Into::into)?;
        choices.push((selector(&item.get_item(0)?)?, value));
    }
    Ok(choices)
}

/// The library's loader, from the settings of Python's.
fn read(settings: &Bound<PyAny>) -> PyResult<Loader> {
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
        for selector in selectors(settings.getattr(name)?)? {
            loader = choose(loader, selector);
        }
    }
    for (selector, Facing(side)) in choices(settings.getattr("one_way_facing")?)? {
        loader = loader.one_way_facing(selector, side);
    }
    for (selector, Tag(tag)) in choices(settings.getattr("tags")?)? {
        loader = loader.with_tag(selector, tag);
    }
    for (selector, Layers(layers)) in choices(settings.getattr("layers")?)? {
        loader = loader.with_layers(selector, layers);
    }

    if settings.getattr("tile_numbers")?.extract()? {
        loader = loader.with_tile_numbers();
    }
    if let Some(name) = settings.getattr("level")?.extract::<Option<String>>()? {
        loader = loader.level(name);
    }
    if let Some(depth) = settings.getattr("world_depth")?.extract()? {
        loader = loader.world_depth(depth);
    }
    if let Some(path) = settings.getattr("project")?.extract::<Option<PathBuf>>()? {
        loader = loader.project(path);
    }
    Ok(loader)
}

#[pyfunction]
pub fn load(py: Python, loader: &Bound<PyAny>, path: PathBuf) -> PyResult<Scene> {
    let loader = read(loader)?;
    Scene::new(py, py.detach(|| loader.load(path)).or_raise()?)
}

#[pyfunction]
pub fn load_bytes(py: Python, loader: &Bound<PyAny>, bytes: Bytes) -> PyResult<Scene> {
    let loader = read(loader)?;
    Scene::new(py, py.detach(|| loader.load_bytes(&bytes.0)).or_raise()?)
}

#[pyfunction]
pub fn load_with(
    loader: &Bound<PyAny>,
    path: PathBuf,
    read_file: &Bound<PyAny>,
) -> PyResult<Scene> {
    let py = loader.py();
    // An `OSError` is a file that cannot be read, which a level may do without.
    // Any other exception is the caller's own, and ends the load.
    let mut raised = None;
    let scene = read(loader)?.load_with(path, |path| {
        if raised.is_some() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        ask_for(read_file, path).map_err(|error| {
            let cause = io::Error::other(error.to_string());
            if !error.is_instance_of::<PyOSError>(py) {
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
    let bytes: Bytes = read_file.call1((path,))?.extract()?;
    Ok(bytes.0.to_vec())
}
