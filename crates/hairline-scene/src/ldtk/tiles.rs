//! The tiles that a layer draws. LDtk lists them one by one: several may be
//! stacked in a cell, and a rule may nudge them off it.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::definitions::Tileset;
use crate::error::{Error, Result};
use crate::json::Whole;
use crate::label::Label;
use crate::level::{Affine, Figure, Item, Piece};
use crate::limits::{Budget, PIECES};
use crate::selection::{Candidate, Kind, TileLayer};

const FLIPS_X: u8 = 1;
const FLIPS_Y: u8 = 2;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(from = "TileRecord")]
pub(super) struct DrawnTile {
    /// Its top left corner in the layer, or once it is in a stack, in its cell.
    position: [i32; 2],
    number: u32,
    flips: u8,
}

#[derive(Deserialize)]
struct TileRecord {
    px: [Whole<i32>; 2],
    t: Whole<u32>,
    #[serde(default)]
    f: Whole<u8>,
}

impl From<TileRecord> for DrawnTile {
    fn from(record: TileRecord) -> Self {
        Self {
            position: record.px.map(|whole| whole.0),
            number: record.t.0,
            flips: record.f.0,
        }
    }
}

/// How a layer puts a tile in a cell.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    pub cell_size: f64,
    /// Where the tile's corner is in the cell, unless it is nudged or flipped.
    pub offset: [f64; 2],
}

/// The different stacks of tiles in a layer. A stack's code is its place,
/// from 1.
pub(super) struct Stacks(Vec<Vec<DrawnTile>>);

impl Stacks {
    /// Gives the stacks, and the code of each cell.
    pub fn gather(
        mut tiles: Vec<DrawnTile>,
        size: [u32; 2],
        cell_size: f64,
    ) -> Result<(Self, Vec<u32>)> {
        if size.contains(&0) || cell_size < 1.0 || cell_size.fract() != 0.0 {
            return Err(Error::new(
                "the layer has tiles, and no whole cells to put them in",
            ));
        }
        // A tile that is outside the layer belongs to the nearest cell.
        let cell_of = |tile: &DrawnTile| {
            [0, 1].map(|i| ((f64::from(tile.position[i]) / cell_size) as u32).min(size[i] - 1))
        };
        // The sort is stable, so each stack keeps its order.
        tiles.sort_by_key(cell_of);

        let mut stacks = Vec::new();
        let mut known = BTreeMap::new();
        let mut codes = vec![0; size[0] as usize * size[1] as usize];
        for in_cell in tiles.chunk_by(|a, b| cell_of(a) == cell_of(b)) {
            let cell = cell_of(&in_cell[0]);
            let corner = cell.map(|count| (f64::from(count) * cell_size) as i32);
            let mut stack = in_cell.to_vec();
            for tile in &mut stack {
                tile.position = [0, 1].map(|i| tile.position[i] - corner[i]);
            }
            let code = known.entry(stack).or_insert_with_key(|stack| {
                stacks.push(stack.clone());
                stacks.len() as u32
            });
            codes[cell[1] as usize * size[0] as usize + cell[0] as usize] = *code;
            PIECES.check(stacks.len().max(in_cell.len()))?;
        }
        Ok((Self(stacks), codes))
    }

    pub fn get(&self, code: u32) -> &[DrawnTile] {
        &self.0[code as usize - 1]
    }
}

impl DrawnTile {
    /// Its square, and the shapes in its custom data.
    pub fn item(
        self,
        tileset: &Tileset,
        layer: &Candidate,
        layer_kind: TileLayer,
        placing: Placing,
        budget: &mut Budget,
    ) -> Result<Item> {
        let plain = Default::default();
        let tile = tileset.tiles.get(&self.number).unwrap_or(&plain);
        let label = Label {
            class: tile.tags.first().cloned().unwrap_or_default(),
            properties: tile.data.properties.clone(),
            ..Label::default()
        };
        let kind = Kind::Tile {
            tileset: tileset.name.clone(),
            number: self.number,
            layer: layer_kind,
            is_shape: false,
        };
        let mut candidate = layer.with_tile(kind, label);
        for tag in tile.tags.iter().skip(1) {
            candidate.add_class(tag);
        }

        // A flip is about the middle of the cell, which shows if the tile has
        // another size.
        let half = placing.cell_size / 2.0;
        let transform = Affine::IDENTITY
            .moved(placing.offset.map(|pixels| pixels - half))
            .then(Affine::mirror(
                [FLIPS_X, FLIPS_Y].map(|flag| self.flips & flag != 0),
            ))
            .moved(self.position.map(|pixels| half + f64::from(pixels)));
        let mut shapes = Vec::new();
        for figure in &tile.data.shapes {
            let candidate = candidate.with_shape(&Label::default());
            shapes.push(Piece::new(candidate, figure.clone(), transform, budget)?);
        }
        let square = Figure::Rect([tileset.tile_size; 2]);
        let whole = Piece::new(candidate, square, transform, budget)?;
        Ok(Item { whole, shapes })
    }
}
