//! What selectors can see of a thing in a level.

use crate::error::{Error, Result};
use crate::label::Label;
use crate::limits::Budget;
use crate::names::is_same;

/// A thing in a level that may collide: an object, a kind of tile in a layer,
/// one of a tile's shapes, or an IntGrid value. The closure of
/// [`Selector::from_fn`](crate::Selector::from_fn) is asked about each.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub(crate) label: Label,
    /// The classes that it has besides the label's, from its layer, its
    /// tileset, its tile or its tags.
    outer_classes: Vec<String>,
    /// The names that it has besides the label's. A shape has its object's.
    outer_names: Vec<String>,
    /// How many bytes of the layer's path are the name of a level or a map.
    level_length: usize,
    pub(crate) kind: Kind,
    /// What its tile or its IntGrid value says, apart from the layer.
    pub(crate) tile_label: Label,
    /// Why its tileset or its template is not known.
    pub(crate) missing: Option<Error>,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    /// A figure that was drawn by hand, or an entity.
    Object,
    /// An IntGrid value, whose name is the label's class.
    Value { number: u32, group: String },
    Tile {
        tileset: String,
        number: u32,
        layer: TileLayer,
        is_shape: bool,
    },
}

/// The kind of layer that a tile is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TileLayer {
    Tiled,
    LdtkTiles,
    LdtkAuto,
    /// An IntGrid layer, whose rules draw tiles over its values.
    LdtkIntGrid,
}

impl Candidate {
    /// Its name, class, layer and properties, with those that it inherits.
    pub fn label(&self) -> &Label {
        &self.label
    }

    /// Whether `layer=NAME` matches it. The label has the layer's whole path.
    pub fn is_in_layer(&self, name: &str) -> bool {
        let path = format!("/{}/", self.label.layer.to_lowercase());
        path.contains(&format!("/{}/", name.to_lowercase()))
    }

    /// Whether `class=NAME` matches it.
    pub fn has_class(&self, name: &str) -> bool {
        self.classes().any(|class| is_same(class, name))
    }

    /// For a tile or one of its shapes, the tile's number within its tileset.
    pub fn tile_number(&self) -> Option<u32> {
        match self.kind {
            Kind::Tile { number, .. } => Some(number),
            _ => None,
        }
    }

    /// For a tile or one of its shapes, the name of the tileset.
    pub fn tileset(&self) -> Option<&str> {
        match &self.kind {
            Kind::Tile { tileset, .. } => Some(tileset),
            _ => None,
        }
    }

    /// For the cells of an IntGrid, their value.
    pub fn int_grid_value(&self) -> Option<u32> {
        match self.kind {
            Kind::Value { number, .. } => Some(number),
            _ => None,
        }
    }

    /// Whether it is a collision shape that is drawn on a tile.
    pub fn is_tile_shape(&self) -> bool {
        matches!(self.kind, Kind::Tile { is_shape: true, .. })
    }
}

impl Candidate {
    /// What all the layers of a level, or of a map in a world, start from.
    pub(crate) fn of_level(name: &str) -> Self {
        Self {
            label: Label {
                layer: name.to_owned(),
                ..Label::default()
            },
            outer_classes: Vec::new(),
            outer_names: Vec::new(),
            level_length: name.len(),
            kind: Kind::Object,
            tile_label: Label::default(),
            missing: None,
        }
    }

    /// A layer within this level or group, given the layer's own label.
    pub(crate) fn with_layer(&self, layer: Label) -> Self {
        let mut inner = self.clone();
        if !inner.label.layer.is_empty() {
            inner.label.layer.push('/');
        }
        inner.label.layer += &layer.name;
        inner.label.properties.extend(layer.properties);
        inner.add_class(&layer.class);
        inner
    }

    /// Something within this, whose own name, class and properties win.
    pub(crate) fn with(&self, label: &Label) -> Self {
        let mut inner = self.clone();
        inner.add_class(&self.label.class);
        if !self.label.name.is_empty() {
            inner.outer_names.push(self.label.name.clone());
        }
        inner.label.overlay(label);
        inner
    }

    /// A tile or a value within this layer.
    pub(crate) fn with_tile(&self, kind: Kind, label: Label) -> Self {
        let mut inner = self.with(&label);
        inner.kind = kind;
        inner.tile_label = label;
        inner
    }

    /// A collision shape on this tile.
    pub(crate) fn with_shape(&self, label: &Label) -> Self {
        let mut inner = self.with(label);
        if let Kind::Tile { is_shape, .. } = &mut inner.kind {
            *is_shape = true;
        }
        inner
    }

    /// Gives it a class besides the label's.
    pub(crate) fn add_class(&mut self, class: &str) {
        if !class.is_empty() {
            self.outer_classes.push(class.to_owned());
        }
    }

    /// Its classes, from the most particular.
    pub(crate) fn classes(&self) -> impl Iterator<Item = &str> {
        innermost_first(&self.label.class, &self.outer_classes)
    }

    /// Its names, from the most particular. A value's is only its number.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let names = innermost_first(&self.label.name, &self.outer_names);
        names.filter(|_| self.int_grid_value().is_none())
    }

    /// The names of its layer and of the groups around that.
    pub(crate) fn layers(&self) -> impl Iterator<Item = &str> {
        self.label.layer[self.level_length..].rsplit('/')
    }

    pub(crate) fn tile_layer(&self) -> Option<TileLayer> {
        match self.kind {
            Kind::Tile { layer, .. } => Some(layer),
            _ => None,
        }
    }

    /// Counts all of its text, which it may have inherited.
    pub(crate) fn spend(&self, budget: &mut Budget) -> Result<()> {
        budget.spend_label(&self.label)?;
        for text in self.outer_classes.iter().chain(&self.outer_names) {
            budget.spend_text(size_of::<String>() + text.len())?;
        }
        budget.spend_text(match &self.kind {
            Kind::Object => 0,
            Kind::Value { group, .. } => group.len(),
            Kind::Tile { tileset, .. } => tileset.len(),
        })
    }
}

fn innermost_first<'a>(own: &'a String, outer: &'a [String]) -> impl Iterator<Item = &'a str> {
    let all = outer.iter().chain([own]).rev();
    all.map(String::as_str).filter(|text| !text.is_empty())
}
