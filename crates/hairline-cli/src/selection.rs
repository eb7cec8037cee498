//! The flags that choose what collides in a level. The playground has them too.

use std::error::Error;
use std::path::PathBuf;

use hairline::{Facing, Layers};
use hairline_scene::{Loader, Selector};

type Parsed<T> = Result<T, Box<dyn Error + Send + Sync>>;
type GiveRole = fn(Loader, Selector) -> Loader;

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing in a level")]
pub struct Selection {
    /// What is solid, in place of all that would be by its name. A selector S is layer=NAME, class=NAME, name=NAME, property=NAME[:VALUE], tile=0-25,30, tileset=NAME, value=NAME-OR-NUMBER or tile-shapes, and can be "A and not B". Each flag that takes one may be repeated
    #[arg(long, value_name = "S")]
    #[allow(rustdoc::broken_intra_doc_links, reason = "this is help text")]
    solid: Vec<Selector>,
    /// What can be walked in. All that is around it is solid
    #[arg(long, value_name = "S")]
    walkable: Vec<Selector>,
    /// What is solid only from above
    #[arg(long, value_name = "S")]
    one_way: Vec<Selector>,
    /// What is solid only on the side that faces up, down, left or right, as in left:name=gate. That side turns with a rotated object
    #[arg(long, value_name = "SIDE:S", value_parser = |text: &str| with_value(text, side))]
    one_way_facing: Vec<(Facing, Selector)>,
    /// What is a sensor
    #[arg(long, value_name = "S")]
    sensor: Vec<Selector>,
    /// What is a sensor, with neighbouring tiles of one kind as one body
    #[arg(long, value_name = "S")]
    joined_sensor: Vec<Selector>,
    /// What is a movable body, such as a crate
    #[arg(long, value_name = "S")]
    movable: Vec<Selector>,
    /// What is a kinematic body, such as a lift
    #[arg(long, value_name = "S")]
    kinematic: Vec<Selector>,
    /// Give bodies a tag, as in 7:class=coin
    #[arg(long, value_name = "N:S", value_parser = |text: &str| with_value(text, tag))]
    tag: Vec<(u64, Selector)>,
    /// Put bodies on collision layers, as in 1,3:class=crate
    #[arg(long, value_name = "LIST:S", value_parser = |text: &str| with_value(text, layers))]
    collision_layers: Vec<(Layers, Selector)>,
    /// Give each tile its number and its tileset as properties
    #[arg(long)]
    tile_numbers: bool,
    /// Read only this level or world of an LDtk project, or this map of a Tiled world
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Read only the levels of an LDtk project that are at this depth
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    world_depth: Option<i32>,
    /// Take the defaults of Tiled's classes from this project
    #[arg(long, value_name = "FILE")]
    project: Option<PathBuf>,
}

impl Selection {
    pub fn loader(&self) -> Loader {
        let roles: [(_, GiveRole); _] = [
            (&self.solid, Loader::solid),
            (&self.walkable, Loader::walkable),
            (&self.one_way, Loader::one_way),
            (&self.sensor, Loader::sensor),
            (&self.joined_sensor, Loader::joined_sensor),
            (&self.movable, Loader::movable),
            (&self.kinematic, Loader::kinematic),
        ];
        let mut loader = Loader::new();
        for (selectors, give_role) in roles {
            loader = selectors.iter().cloned().fold(loader, give_role);
        }
        for (side, selector) in self.one_way_facing.clone() {
            loader = loader.one_way_facing(selector, side);
        }
        for (tag, selector) in self.tag.clone() {
            loader = loader.with_tag(selector, tag);
        }
        for (layers, selector) in self.collision_layers.clone() {
            loader = loader.with_layers(selector, layers);
        }
        if self.tile_numbers {
            loader = loader.with_tile_numbers();
        }
        if let Some(name) = &self.level {
            loader = loader.level(name);
        }
        if let Some(depth) = self.world_depth {
            loader = loader.world_depth(depth);
        }
        if let Some(path) = &self.project {
            loader = loader.project(path);
        }
        loader
    }
}

fn with_value<T>(text: &str, value: fn(&str) -> Parsed<T>) -> Parsed<(T, Selector)> {
    let (first, selector) = text
        .split_once(':')
        .ok_or("expected a value, a colon and a selector; --help has an example")?;
    Ok((value(first)?, selector.parse()?))
}

/// Levels have y down.
fn side(text: &str) -> Parsed<Facing> {
    match text {
        "up" => Ok(Facing::MinusY),
        "down" => Ok(Facing::PlusY),
        "left" => Ok(Facing::MinusX),
        "right" => Ok(Facing::PlusX),
        _ => Err("the side is up, down, left or right".into()),
    }
}

fn tag(text: &str) -> Parsed<u64> {
    Ok(text
        .parse()
        .map_err(|_| "a tag is a whole number, zero or more")?)
}

fn layers(text: &str) -> Parsed<Layers> {
    let mut layers = Layers::NONE;
    for number in text.split(',') {
        match number.trim().parse() {
            Ok(number @ ..u32::BITS) => layers = layers | Layers::single(number),
            _ => return Err("layers are numbers from 0 to 31, with commas between".into()),
        }
    }
    Ok(layers)
}
