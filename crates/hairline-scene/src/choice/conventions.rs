//! The usual ways in which a level says what is solid.

use crate::label::Label;
use crate::names::{Words, is_same, truth};
use crate::selection::{Candidate, Kind, Selector, TileLayer};

/// Only collision is named so.
pub(super) const COLLISION: &[&str] = &["collision*", "collid*", "solid"];

/// Collision is often named so, and so is the art that shows it.
pub(super) const WALL: &[&str] = &["wall", "obstacle"];

const NEGATIONS: &[&str] = &["no", "non", "not"];

/// IntGrid values that are often drawn in a collision layer and are no walls.
const PASSABLE: &[&str] = &["ladder", "water", "lava", "rope", "air"];

const SOLID_PROPERTIES: [&str; 3] = ["solid", "collides", "collidable"];

/// A sign that something is solid, with the name that it was found in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sign {
    CollisionLayer(String),
    WallLayer(String),
    Class(String),
    Value(String),
    Property(String),
    TileShapes,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Finding {
    Solid(Sign),
    /// Tiles that are only named like walls. They are solid, unless the map has
    /// a layer for collision.
    WallArt(Sign),
    /// A value in a solid layer that is named like a ladder.
    Passable(Sign),
    Nothing,
}

impl Sign {
    /// A selector that takes the same things.
    pub fn selector(&self) -> Selector {
        match self.clone() {
            Self::CollisionLayer(name) | Self::WallLayer(name) => Selector::Layer(name),
            Self::Class(name) => Selector::Class(name),
            Self::Value(name) => Selector::Value(name),
            Self::Property(name) => Selector::Property(name, None),
            Self::TileShapes => Selector::TileShapes,
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Self::CollisionLayer(_) | Self::WallLayer(_) => "by its name".to_owned(),
            Self::Class(name) => format!("the class is named {name:?}"),
            Self::Value(name) => format!("the value is named {name:?}"),
            Self::Property(name) => format!("{name} is true"),
            Self::TileShapes => "its tiles have shapes".to_owned(),
        }
    }
}

/// What the conventions make of a candidate. The more explicit signs come
/// first.
pub(super) fn find(candidate: &Candidate) -> Finding {
    if let Some(name) = solid_property(&candidate.label, true) {
        return Finding::Solid(Sign::Property(name.to_owned()));
    }
    let in_layer = |sign| {
        let is_passable = value_names(candidate).any(|name| Words::of(name).has(PASSABLE));
        if is_passable {
            Finding::Passable(sign)
        } else {
            Finding::Solid(sign)
        }
    };
    if let Some(layer) = layer_named(candidate, COLLISION) {
        return in_layer(Sign::CollisionLayer(layer));
    }
    if let Some(sign) = own_name(candidate, COLLISION) {
        return Finding::Solid(sign);
    }
    let is_art = candidate.tile_number().is_some();
    match (layer_named(candidate, WALL), own_name(candidate, WALL)) {
        (Some(layer), _) if is_art => Finding::WallArt(Sign::WallLayer(layer)),
        (Some(layer), _) => in_layer(Sign::WallLayer(layer)),
        (None, Some(sign)) if is_art => Finding::WallArt(sign),
        (None, Some(sign)) => Finding::Solid(sign),
        (None, None) if candidate.is_tile_shape() => Finding::Solid(Sign::TileShapes),
        (None, None) => Finding::Nothing,
    }
}

/// Whether it shows that its map has a layer for collision: one that is named
/// so, or an IntGrid with walls.
pub(super) fn is_in_collision_layer(candidate: &Candidate) -> bool {
    layer_named(candidate, COLLISION).is_some()
        || (candidate.int_grid_value().is_some() && matches!(find(candidate), Finding::Solid(_)))
}

/// The name of a property that says outright whether it is solid.
pub(super) fn solid_property(label: &Label, is_solid: bool) -> Option<&str> {
    for (name, value) in &label.properties {
        let is_known = SOLID_PROPERTIES.iter().any(|known| is_same(name, known));
        if is_known && truth(value) == Some(is_solid) {
            return Some(name);
        }
    }
    None
}

/// "Walls" and "wallLayer" are named for a wall. "Wallpaper" and "no walls" are
/// not.
pub(super) fn is_named_for(name: &str, list: &[&str]) -> bool {
    let words = Words::of(name);
    words.has(list) && !words.has(NEGATIONS)
}

fn layer_named(candidate: &Candidate, list: &[&str]) -> Option<String> {
    // What a rule draws is the look of an IntGrid, whatever its layer is
    // called.
    if let Some(TileLayer::LdtkAuto | TileLayer::LdtkIntGrid) = candidate.tile_layer() {
        return None;
    }
    candidate
        .layers()
        .find(|name| is_named_for(name, list))
        .map(str::to_owned)
}

fn own_name(candidate: &Candidate, list: &[&str]) -> Option<Sign> {
    let is_named = |name: &&str| is_named_for(name, list);
    match candidate.int_grid_value() {
        Some(_) => Some(Sign::Value(
            value_names(candidate).find(is_named)?.to_owned(),
        )),
        None => Some(Sign::Class(candidate.classes().find(is_named)?.to_owned())),
    }
}

/// The name of an IntGrid value, and that of its group.
pub(super) fn value_names(candidate: &Candidate) -> impl Iterator<Item = &str> {
    let names = match &candidate.kind {
        Kind::Value { group, .. } => vec![&*candidate.label.class, group],
        _ => Vec::new(),
    };
    names.into_iter().filter(|name| !name.is_empty())
}
