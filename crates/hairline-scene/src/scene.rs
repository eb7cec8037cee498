use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use hairline::{Body, BodyId, Rect, Tile, Vec2, World, WorldError};

use crate::error::Error;

/// What a file holds: bodies, and markers such as spawn points.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// The bodies, in the file's order.
    pub entries: Vec<Entry>,
    /// Points, and the objects of a level that were not chosen to collide.
    pub markers: Vec<Marker>,
    /// Pairs of entries that pass through each other.
    pub ignored: Vec<[usize; 2]>,
    /// For a level: what was taken as solid, one-way or a sensor, and why.
    pub choices: Vec<String>,
    /// What was repaired or left out.
    pub warnings: Vec<String>,
}

/// What an editor says about a thing. Whatever it does not say is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// Its name.
    pub name: String,
    /// Tiled's class, an LDtk entity's identifier, or the name of an IntGrid value.
    pub class: String,
    /// Its layer, after its groups or its LDtk level: "Cave/Walls".
    pub layer: String,
    /// Its custom properties or fields, as text, with those that it inherits.
    pub properties: BTreeMap<String, String>,
}

/// A body with its label.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// Its name, class, layer and properties.
    pub label: Label,
    /// The body.
    pub body: Body,
    /// For a tile grid, the labels of the tiles that have a class or properties.
    pub tiles: BTreeMap<Tile, Label>,
}

/// A place with a label.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Marker {
    /// Its name, class, layer and properties.
    pub label: Label,
    /// The point, or the middle of the object.
    pub position: Vec2,
    /// The box around the object. A point's has no size.
    pub bounds: Rect,
}

impl Label {
    /// A property as a number, a `bool` or any other type that parses.
    ///
    /// # Errors
    ///
    /// If there is no such property, or its text does not parse.
    pub fn property<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T, Error> {
        let owner = [&self.name, &self.class, &self.layer]
            .into_iter()
            .find(|own| !own.is_empty());
        let fault = |cause| {
            Error::new(format!(
                "the property {name:?} of {:?} {cause}",
                owner.unwrap_or(&self.name)
            ))
        };
        let text = self
            .properties
            .get(name)
            .ok_or_else(|| fault("is missing".to_owned()))?;
        text.trim()
            .parse()
            .map_err(|error| fault(format!("is {text:?}: {error}")))
    }

    fn is_called(&self, name: &str) -> bool {
        [&self.name, &self.class]
            .iter()
            .any(|own| own.to_lowercase() == name.to_lowercase())
    }
}

impl Entry {
    /// A body with a name.
    pub fn new(name: impl Into<String>, body: Body) -> Self {
        Self::labelled(
            Label {
                name: name.into(),
                ..Label::default()
            },
            body,
        )
    }

    pub(crate) fn labelled(label: Label, body: Body) -> Self {
        Self {
            label,
            body,
            tiles: BTreeMap::new(),
        }
    }
}

impl Marker {
    pub(crate) fn new(label: Label, bounds: Rect) -> Self {
        Self {
            label,
            position: bounds.center(),
            bounds,
        }
    }
}

impl Scene {
    /// A world of the scene's bodies, and their handles in the order of [`entries`](Self::entries).
    pub fn to_world(&self) -> Result<(World, Vec<BodyId>), WorldError> {
        let mut world = World::new();
        let ids = self
            .entries
            .iter()
            .map(|entry| world.insert(entry.body.clone()))
            .collect::<Result<Vec<_>, _>>()?;
        for (a, b) in self
            .ignored
            .iter()
            .filter_map(|&[a, b]| ids.get(a).zip(ids.get(b)))
        {
            world.set_ignored(*a, *b, true)?;
        }
        Ok((world, ids))
    }

    /// The first marker with this name or class, letter case aside.
    pub fn marker(&self, name: &str) -> Option<&Marker> {
        self.markers
            .iter()
            .find(|marker| marker.label.is_called(name))
    }

    /// The place of the first entry with this name or class, letter case aside. That is also the place of
    /// its handle among those of [`to_world`](Self::to_world).
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.entries
            .iter()
            .position(|entry| entry.label.is_called(name))
    }

    /// The markers whose name, class or layer speaks of a spawn, a start, a player or a hero.
    #[doc(hidden)]
    pub fn spawn_points(&self) -> impl Iterator<Item = &Marker> {
        let speaks = |text: &str| {
            ["spawn", "start", "player", "hero"]
                .iter()
                .any(|word| text.to_lowercase().contains(word))
        };
        let (named, others): (Vec<_>, Vec<_>) = self
            .markers
            .iter()
            .partition(|marker| speaks(&marker.label.name) || speaks(&marker.label.class));
        named
            .into_iter()
            .chain(others.into_iter().filter(move |marker| {
                speaks(marker.label.layer.rsplit('/').next().unwrap_or_default())
            }))
    }

    /// The box around every body and marker, if there is any.
    pub fn bounds(&self) -> Option<Rect> {
        let bodies = self
            .entries
            .iter()
            .map(|entry| entry.body.placed().bounds());
        bodies
            .chain(self.markers.iter().map(|marker| marker.bounds))
            .reduce(Rect::union)
    }
}

impl FromIterator<Entry> for Scene {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        Self {
            entries: entries.into_iter().collect(),
            ..Self::default()
        }
    }
}
