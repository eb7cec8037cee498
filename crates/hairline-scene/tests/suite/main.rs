//! The tests of reading and writing files.

mod choosing;
mod ldtk;
mod levels;
mod limits;
mod real_files;
mod rendered;
mod roles;
mod scenes;
mod selectors;
mod sheets;
mod sprites;
mod tiled;
mod waiting;

use std::path::Path;

use hairline_scene::{DiagnosticKind, Error, Loader, Scene, Selector};

/// Loads the first of some files that are held in memory.
fn load(loader: Loader, files: &[(&str, &[u8])]) -> Result<Scene, Error> {
    let find = |path: &Path| {
        files
            .iter()
            .find(|(name, _)| Path::new(name) == path)
            .map(|(_, bytes)| bytes.to_vec())
    };
    loader.load_with(files[0].0, |path| {
        find(path).ok_or(std::io::ErrorKind::NotFound.into())
    })
}

#[track_caller]
fn assert_refused(result: Result<Scene, Error>, expected: &str) {
    let message = result.unwrap_err().to_string();
    assert!(
        message.contains(expected),
        "{message:?} does not say {expected:?}"
    );
}

fn select(text: &str) -> Selector {
    text.parse().unwrap()
}

fn solid(text: &str) -> Loader {
    Loader::new().solid(select(text))
}

fn kinds(scene: &Scene) -> Vec<DiagnosticKind> {
    scene
        .diagnostics
        .iter()
        .map(|diagnostic| diagnostic.kind)
        .collect()
}

fn is_solid(scene: &Scene, point: [f32; 2]) -> bool {
    let mut bodies = scene.entries.iter().map(|entry| &entry.body);
    bodies.any(|body| !body.is_sensor() && body.placed().contains(point))
}

/// The first six cells of 16 px in the top row: `#` is solid in its middle, and
/// `.` is not.
fn row(scene: &Scene) -> String {
    let sign = |x| {
        if is_solid(scene, [16.0 * x as f32 + 8.0, 8.0]) {
            '#'
        } else {
            '.'
        }
    };
    (0..6).map(sign).collect()
}

/// A map of 16 px tiles, with a tileset "art" that has these `tiles`.
fn map(tiles: &str, layers: &str) -> String {
    format!(
        "<map tilewidth='16' tileheight='16'>\
         <tileset firstgid='1' name='art' tilewidth='16' tileheight='16'>{tiles}</tileset>{layers}</map>"
    )
}

/// A tile layer, with a digit for each cell and a space between rows.
fn layer(name: &str, cells: &str) -> String {
    let height = cells.split(' ').count();
    let cells: Vec<String> = cells.replace(' ', "").chars().map(String::from).collect();
    let width = cells.len() / height;
    let data = cells.join(",");
    format!(
        "<layer name='{name}' width='{width}' height='{height}'><data encoding='csv'>{data}</data></layer>"
    )
}

/// An object layer, with a box in each cell of the top row that has these
/// attributes.
fn boxes(name: &str, attributes: &[&str]) -> String {
    let mut text = format!("<objectgroup name='{name}'>");
    for (x, attributes) in attributes.iter().enumerate() {
        text += &format!(
            "<object id='{x}' x='{}' width='16' height='16' {attributes}/>",
            16 * x
        );
    }
    text + "</objectgroup>"
}

fn property(name: &str, value: &str) -> String {
    format!("<properties><property name='{name}' value='{value}'/></properties>")
}

fn read(loader: Loader, text: &str) -> Scene {
    loader.load_bytes(text.as_bytes()).unwrap()
}
