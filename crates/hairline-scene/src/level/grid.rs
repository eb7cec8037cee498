//! Makes a tile grid of some of a layer's cells.

use std::collections::{BTreeMap, BTreeSet};

use hairline::{Shape, Tile, TileGrid, Vec2};

use super::cells::{Cell, CellLayer};
use super::lattice::Place;
use crate::choice::Matches;
use crate::error::{Error, Result};
use crate::label::Label;
use crate::limits::{Budget, point_count};

/// A grid does not reach back to the origin over more empty cells than this.
const FAR: i64 = 4096;

/// What a code stands for, in one role.
pub(super) struct Stamp {
    pub label: Label,
    pub shape: Shape,
    pub matches: Matches,
}

pub(super) type Stamps = BTreeMap<u32, Stamp>;

pub(super) struct Grid {
    pub tiles: TileGrid,
    pub position: [f32; 2],
    pub labels: BTreeMap<Tile, Label>,
    /// The codes that it has.
    pub codes: BTreeSet<u32>,
}

/// Where a grid starts.
#[derive(Clone, Copy)]
pub(super) enum Start {
    /// At the layer's origin, so that cells keep their numbers, unless some are
    /// negative or all are very far out.
    Origin,
    /// At the first row and column that have a cell.
    FirstCell,
}

/// A tile of the palette: a code, and its shift within the grid's cell.
type Variant = (u32, [i64; 2]);

/// A grid of those cells that have a stamp, of which there has to be one.
pub(super) fn grid(
    layer: &CellLayer,
    cells: impl Iterator<Item = Cell> + Clone,
    stamps: &Stamps,
    start: Start,
    budget: &mut Budget,
) -> Result<Grid> {
    let place_of = layer.lattice.placer();
    let mut palette = BTreeMap::<Variant, Tile>::new();
    let mut first = [i64::MAX; 2];
    let mut last = [i64::MIN; 2];
    for cell in cells.clone().filter(|cell| stamps.contains_key(&cell.code)) {
        let place = place_of(cell.at);
        first = [0, 1].map(|i| first[i].min(place.cell[i]));
        last = [0, 1].map(|i| last[i].max(place.cell[i]));
        let is_new = palette
            .insert((cell.code, place.shift), Tile::EMPTY)
            .is_none();
        if is_new && place.shift != [0; 2] {
            budget.spend_points(point_count(&stamps[&cell.code].shape))?;
        }
    }
    debug_assert!(!palette.is_empty());
    if let Start::Origin = start {
        first = first.map(|at| if at > FAR { at } else { at.min(0) });
    }

    let size = [0, 1].map(|i| u32::try_from(last[i] - first[i] + 1).unwrap_or(u32::MAX));
    budget.spend_cells(size)?;
    let cell_size = layer.lattice.cell_size().map(|side| side as f32);
    let mut grid = Grid {
        tiles: TileGrid::new(size, cell_size).map_err(Error::new)?,
        position: layer.position(Place {
            cell: first,
            shift: [0; 2],
        }),
        labels: BTreeMap::new(),
        codes: palette.keys().map(|&(code, _)| code).collect(),
    };
    for (&(code, shift), tile) in &mut palette {
        budget.spend_label(&stamps[&code].label)?;
        *tile = grid.add_tile(&stamps[&code], shift).map_err(Error::new)?;
    }
    for cell in cells {
        let place = place_of(cell.at);
        if let Some(&tile) = palette.get(&(cell.code, place.shift)) {
            let within = [0, 1].map(|i| (place.cell[i] - first[i]) as u32);
            grid.tiles.set(within, tile).map_err(Error::new)?;
        }
    }
    Ok(grid)
}

impl Grid {
    fn add_tile(
        &mut self,
        stamp: &Stamp,
        shift: [i64; 2],
    ) -> std::result::Result<Tile, hairline::ShapeError> {
        let mut shape = stamp.shape.clone();
        if shift != [0; 2] {
            shape = Shape::compound([shape.at(shift.map(|pixels| pixels as f32))])?;
        }
        let has_label = stamp.label != Label::default();
        if !has_label && shape == Shape::rect_from_corners(Vec2::ZERO, self.tiles.cell_size())? {
            return Ok(Tile::FULL);
        }
        let tile = self.tiles.add_tile(shape)?;
        if has_label {
            self.labels.insert(tile, stamp.label.clone());
        }
        Ok(tile)
    }
}
