//! What a file holds, once it is read.

use std::collections::BTreeMap;

use hairline::{Body, Rect, Tile, Vec2};

use crate::diagnostic::Diagnostic;
use crate::label::Label;
use crate::names::Words;

/// The words that name a spawn point.
const SPAWN_WORDS: &[&str] = &["spawn*", "respawn*", "start", "startpo*", "player*", "hero"];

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
    /// The levels of an LDtk project, or the maps of a Tiled world, that were
    /// read. Scene JSON does not keep them.
    pub levels: Vec<Level>,
    /// For a level: what was taken as solid, one-way or a sensor, and why.
    pub choices: Vec<String>,
    /// What is in doubt, and what was repaired or left out.
    pub warnings: Vec<String>,
    /// The same warnings, each with a kind that a program can match.
    pub diagnostics: Vec<Diagnostic>,
}

/// A body with its label.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// Its name, class, layer and properties.
    pub label: Label,
    /// The body.
    pub body: Body,
    /// For a tile grid, the labels of the tiles that have a class or
    /// properties.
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

/// A level of an LDtk project, or a map of a Tiled world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// The name by which [`Loader::level`](crate::Loader::level) reads it
    /// alone.
    pub name: String,
    /// Its rectangle in the scene, however little is in it.
    pub bounds: Rect,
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
    /// The first marker with this name or class, letter case aside.
    pub fn marker(&self, name: &str) -> Option<&Marker> {
        self.markers
            .iter()
            .find(|marker| marker.label.is_called(name))
    }

    /// The place of the first entry with this name or class, letter case aside.
    /// That is also the place of its handle among those of
    /// [`to_world`](Self::to_world).
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.entries
            .iter()
            .position(|entry| entry.label.is_called(name))
    }

    /// The markers whose name or class speaks of a spawn, a start, a player or
    /// a hero. Those whose layer does come after.
    #[doc(hidden)]
    pub fn spawn_points(&self) -> impl Iterator<Item = &Marker> {
        let speaks = |text: &str| Words::of(text).has(SPAWN_WORDS);
        let mut by_name = Vec::new();
        let mut by_layer = Vec::new();
        for marker in &self.markers {
            if speaks(&marker.label.name) || speaks(&marker.label.class) {
                by_name.push(marker);
            } else if speaks(marker.label.own_layer()) {
                by_layer.push(marker);
            }
        }
        by_name.into_iter().chain(by_layer)
    }

    pub(crate) fn warn(&mut self, diagnostic: Diagnostic) {
        self.warnings.push(diagnostic.message.clone());
        self.diagnostics.push(diagnostic);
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
