//! Reading a level from files that JavaScript fetches.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;

use hairline_scene::{Loader, Selector};
use hairline_wire::{Arguments, Bytes, Failure, Read, exports};

use crate::scene::Loaded;

/// A loader, rebuilt from the calls that were made on JavaScript's.
struct Choices(Loader);

fn read_selector(arguments: &mut Arguments) -> Selector {
    let text: String = arguments.read();
    text.parse().expect("`check_selector` has passed it")
}

impl Read for Choices {
    fn read(arguments: &mut Arguments) -> Self {
        let mut loader = Loader::new();
        for _ in 0..arguments.read::<usize>() {
            let method: String = arguments.read();
            loader = match method.as_str() {
                "walkable" => loader.walkable(read_selector(arguments)),
                "solid" => loader.solid(read_selector(arguments)),
                "oneWay" => loader.one_way(read_selector(arguments)),
                "oneWayFacing" => loader.one_way_facing(read_selector(arguments), arguments.read()),
                "sensor" => loader.sensor(read_selector(arguments)),
                "joinedSensor" => loader.joined_sensor(read_selector(arguments)),
                "movable" => loader.movable(read_selector(arguments)),
                "kinematic" => loader.kinematic(read_selector(arguments)),
                "withTag" => loader.with_tag(read_selector(arguments), arguments.read()),
                "withLayers" => loader.with_layers(read_selector(arguments), arguments.read()),
                "withTileNumbers" => loader.with_tile_numbers(),
                "level" => loader.level(arguments.read::<String>()),
                "worldDepth" => loader.world_depth(arguments.read()),
                "project" => loader.project(arguments.read::<String>()),
                _ => unreachable!("JavaScript's loader has no other method"),
            };
        }
        Self(loader)
    }
}

/// The bytes of each file that has been fetched, or why there are none.
struct Fetched(BTreeMap<String, Result<Vec<u8>, String>>);

impl Read for Fetched {
    fn read(arguments: &mut Arguments) -> Self {
        let mut files = BTreeMap::new();
        for _ in 0..arguments.read::<usize>() {
            let path = arguments.read();
            let contents = match arguments.read() {
                Some(Bytes(bytes)) => Ok(bytes),
                None => Err(arguments.read()),
            };
            files.insert(path, contents);
        }
        Self(files)
    }
}

impl Fetched {
    /// Reads a file, or notes that it is `wanted`.
    fn read_file(&self, path: &Path, wanted: &mut BTreeSet<String>) -> io::Result<Vec<u8>> {
        let path = path.to_string_lossy();
        match self.0.get(&*path) {
            Some(contents) => contents.clone().map_err(io::Error::other),
            None => {
                wanted.insert(path.into_owned());
                Err(io::ErrorKind::WouldBlock.into())
            }
        }
    }
}

exports!(
    fn check_selector(text: String) {
        text.parse::<Selector>()
            .map(drop)
            .map_err(Failure::of_load)?
    }

    /// The files that are still wanted, or else the scene.
    fn load(choices: Choices, path: String, fetched: Fetched) {
        let mut wanted = BTreeSet::new();
        let outcome = choices
            .0
            .load_with(path, |path| fetched.read_file(path, &mut wanted));
        let mut loaded = None;
        if wanted.is_empty() {
            loaded = Some(Loaded::new(outcome.map_err(Failure::of_load)?)?);
        }
        (Vec::from_iter(wanted), loaded)
    }
);
