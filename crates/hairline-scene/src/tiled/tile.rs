//! What a tile and its shapes inherit, where a layer or an object shows them.

use super::classes::{Classes, Owner};
use super::library::TileRef;
use super::properties::Description;
use crate::error::Result;
use crate::level::{Affine, Piece};
use crate::limits::Budget;
use crate::names::truth;
use crate::selection::{Candidate, Kind, TileLayer};

/// A tile where it is shown.
pub(super) struct ShownTile<'a> {
    pub tile: &'a TileRef,
    /// The object that shows it. For a cell, this is empty.
    pub object: &'a Description,
    pub classes: &'a Classes,
}

impl ShownTile<'_> {
    /// It has the properties of its layer and its tileset, under those of its
    /// class, its own, and those of its object.
    pub fn candidate(&self, layer: &Candidate, budget: &mut Budget) -> Result<Candidate> {
        let TileRef { tileset, gid } = self.tile;
        let mut label = self
            .classes
            .complete(&tileset.description, Owner::Tileset, budget)?;
        let kind = Kind::Tile {
            tileset: std::mem::take(&mut label.name),
            number: gid.number(),
            layer: TileLayer::Tiled,
            is_shape: false,
        };
        let tileset_class = std::mem::take(&mut label.class);

        let mut description = match tileset.tile(*gid) {
            Some(tile) => tile.description.clone(),
            None => Description::default(),
        };
        let tile_class = description.label.class.clone();
        description.overlay(self.object);
        let owner = if self.object.label.class.is_empty() {
            Owner::Tile
        } else {
            Owner::Object
        };
        label.overlay(&self.classes.complete(&description, owner, budget)?);

        let mut candidate = layer.with_tile(kind, label);
        candidate.add_class(&tileset_class);
        candidate.add_class(&tile_class);
        let of_tile = tileset.tile(*gid).and_then(|tile| tile.missing.as_ref());
        candidate.missing = of_tile.or(tileset.missing.as_ref()).cloned();
        Ok(candidate)
    }

    /// Its collision shapes, under its `drawing`.
    pub fn shapes(
        &self,
        whole: &Candidate,
        drawing: Affine,
        budget: &mut Budget,
    ) -> Result<Vec<Piece>> {
        let TileRef { tileset, gid } = self.tile;
        let mut pieces = Vec::new();
        let Some(tile) = tileset.tile(*gid) else {
            return Ok(pieces);
        };
        for shape in &tile.shapes {
            let mut label = self
                .classes
                .complete(&tile.shape_layer, Owner::Layer, budget)?;
            label.overlay(
                &self
                    .classes
                    .complete(&shape.description, Owner::Object, budget)?,
            );
            // What an object turns off is off for its shapes too.
            let of_object = &self.object.label.properties;
            label.properties.retain(|name, _| {
                of_object
                    .get(name)
                    .is_none_or(|value| truth(value) != Some(false))
            });

            let candidate = whole.with_shape(&label);
            let transform = tileset.placing(*gid, shape).then(drawing);
            pieces.push(Piece::new(candidate, shape.figure(), transform, budget)?);
        }
        Ok(pieces)
    }
}
