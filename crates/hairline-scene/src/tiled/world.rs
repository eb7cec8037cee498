//! A `.world` file, which says where each of its maps lies.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::error::{Error, Result};
use crate::files::{Files, resolve, stem};
use crate::json::Node;
use crate::limits::{MAPS, PATTERNS};
use crate::names::is_same;
use crate::names::suggestion;

pub(super) struct PlacedMap {
    pub path: PathBuf,
    pub name: String,
    pub position: [f64; 2],
    /// It is zero if the world does not give it.
    pub size: [f64; 2],
}

/// The maps that a world lists, and then those that its patterns find. With
/// `only`, the one of that name.
pub(super) fn maps_of(
    root: Node,
    path: &Path,
    files: &Files,
    only: Option<&str>,
) -> Result<Vec<PlacedMap>> {
    let mut maps = Vec::new();
    for map in root.items_of("maps")? {
        let file = map.need("fileName")?.string()?;
        maps.push(PlacedMap::new(
            resolve(path, file),
            pair(map, ["x", "y"], 0.0)?,
            pair(map, ["width", "height"], 0.0)?,
        ));
        MAPS.check(maps.len())?;
    }
    let patterns = root.items_of("patterns")?;
    PATTERNS.check(patterns.len())?;
    if let Some(first) = patterns.first() {
        let mut names = files
            .names_beside(path)
            .map_err(|error| first.error(error))?;
        names.retain(|name| may_be_a_map(name));
        for &pattern in &patterns {
            maps.extend(matching(pattern, &names, path)?);
            MAPS.check(maps.len())?;
        }
    }
    if maps.is_empty() {
        return Err(Error::new(
            "the world lists no map, and no pattern of it finds one",
        ));
    }

    tell_apart(&mut maps, path);

    let Some(only) = only else {
        return Ok(maps);
    };
    let names: Vec<String> = maps.iter().map(|map| map.name.clone()).collect();
    maps.retain(|map| is_same(&map.name, only));
    if maps.is_empty() {
        return Err(Error::new(format!(
            "there is no map {only:?}; {}",
            suggestion(only, &names)
        )));
    }
    Ok(maps)
}

/// Systems and engines keep files of their own beside a map, such as "._a.tmx"
/// and "a.tmx.meta", which a pattern matches too.
fn may_be_a_map(name: &str) -> bool {
    let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
    !name.starts_with('.') && ["tmx", "tmj", "json", "xml"].contains(&&*extension)
}

/// Maps of one name in different folders go by their paths from the world.
fn tell_apart(maps: &mut [PlacedMap], world: &Path) {
    let mut paths = BTreeMap::<String, BTreeSet<PathBuf>>::new();
    for map in &*maps {
        paths
            .entry(map.name.to_lowercase())
            .or_default()
            .insert(map.path.clone());
    }
    let folder = resolve(world, "");
    for map in maps {
        if paths[&map.name.to_lowercase()].len() > 1 {
            let relative = map.path.strip_prefix(&folder).unwrap_or(&map.path);
            map.name = relative
                .with_extension("")
                .to_string_lossy()
                .replace('\\', "/");
        }
    }
}

impl PlacedMap {
    fn new(path: PathBuf, position: [f64; 2], size: [f64; 2]) -> Self {
        let name = stem(&path);
        Self {
            path,
            name,
            position,
            size,
        }
    }
}

/// The files whose names a pattern matches. It captures a column and a row.
fn matching(pattern: Node, names: &[String], world: &Path) -> Result<Vec<PlacedMap>> {
    let source = pattern.need("regexp")?;
    let regex = Regex::new(source.string()?);
    let regex = regex.map_err(|error| source.error(format!("bad pattern: {error}")))?;
    // The whole match counts as a capture.
    if regex.captures_len() != 3 {
        return Err(source.error("the pattern has to capture two numbers"));
    }
    let step = pair(pattern, ["multiplierX", "multiplierY"], 1.0)?;
    let offset = pair(pattern, ["offsetX", "offsetY"], 0.0)?;
    let size = pair(pattern, ["mapWidth", "mapHeight"], 0.0)?;

    let mut maps = Vec::new();
    for name in names {
        let Some(captures) = regex.captures(name) else {
            continue;
        };
        let mut position = offset;
        for axis in 0..2 {
            let digits = captures
                .get(axis + 1)
                .map_or("", |capture| capture.as_str());
            let Ok(count) = digits.parse::<i32>() else {
                return Err(source.error(format!("in {name:?}, {digits:?} is not a whole number")));
            };
            position[axis] += f64::from(count) * step[axis];
        }
        maps.push(PlacedMap::new(resolve(world, name), position, size));
    }
    Ok(maps)
}

fn pair(node: Node, [x, y]: [&str; 2], default: f32) -> Result<[f64; 2]> {
    let x = node.optional(x, Node::number)?.unwrap_or(default);
    let y = node.optional(y, Node::number)?.unwrap_or(default);
    Ok([x.into(), y.into()])
}
