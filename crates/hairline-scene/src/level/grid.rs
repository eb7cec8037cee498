//! A layer's cells, and the tile grid that they make.

use std::collections::BTreeMap;

use hairline::{Body, Shape, Tile, TileGrid, Vec2};

use super::settings::Matches;
use crate::error::{Error, Result};
use crate::limits::Budget;
use crate::scene::{Entry, Label};

/// A grid does not reach back to the origin over more empty cells than this.
const FAR: i64 = 4096;

/// What a code of a layer stands for.
pub(super) type Stamp = (Label, Shape, Matches);

/// A rectangle of cells. Zero is an empty cell.
pub(crate) struct Patch {
    pub first: [i32; 2],
    pub width: u32,
    pub codes: Vec<u32>,
}

pub(crate) struct CellLayer<'a> {
    pub label: Label,
    pub patches: &'a [Patch],
    /// The cell of the grid for a cell of the layer.
    pub place: &'a dyn Fn([i64; 2]) -> [i64; 2],
    pub cell_size: [f64; 2],
    /// Where the grid's cell (0, 0) is.
    pub origin: [f64; 2],
}

impl CellLayer<'_> {
    pub(super) fn cells(&self) -> impl Iterator<Item = ([i64; 2], u32)> {
        let rows = self.patches.iter().flat_map(|patch| {
            (i64::from(patch.first[1])..)
                .zip(patch.codes.chunks(patch.width.max(1) as usize))
                .map(|(y, row)| (patch.first[0], y, row))
        });
        let cells = rows.flat_map(|(first, y, row)| {
            (i64::from(first)..)
                .zip(row)
                .map(move |(x, &code)| ([x, y], code))
        });
        cells
            .filter(|(_, code)| *code != 0)
            .map(|(cell, code)| ((self.place)(cell), code))
    }

    pub(super) fn corner(&self, cell: [i64; 2]) -> [f32; 2] {
        [0, 1].map(|i| (self.origin[i] + cell[i] as f64 * self.cell_size[i]) as f32)
    }
}

pub(super) fn grid(
    layer: &CellLayer,
    stamps: BTreeMap<u32, Stamp>,
    budget: &mut Budget,
    body: impl Fn(Shape) -> Body,
) -> Result<Entry> {
    let (mut first, mut last) = ([i64::MAX; 2], [i64::MIN; 2]);
    layer
        .cells()
        .filter(|(_, code)| stamps.contains_key(code))
        .for_each(|(cell, _)| {
            (first, last) = (
                [first[0].min(cell[0]), first[1].min(cell[1])],
                [last[0].max(cell[0]), last[1].max(cell[1])],
            );
        });
    // Cells keep the editor's numbers, unless some are negative or all are very far out.
    let first = first.map(|at| if at > FAR { at } else { at.min(0) });
    let (size, cell_size) = (
        [0, 1].map(|i| u32::try_from(last[i] - first[i] + 1).unwrap_or(u32::MAX)),
        layer.cell_size.map(|size| size as f32),
    );
    budget.spend_cells(size)?;
    let mut grid = TileGrid::new(size, cell_size).map_err(Error::new)?;
    let full = Shape::rect_from_corners(Vec2::ZERO, cell_size).map_err(Error::new)?;
    let (mut tiles, mut labels) = (BTreeMap::new(), BTreeMap::new());
    for (code, (label, shape, _)) in stamps {
        let is_plain = label == Label::default();
        let tile = if is_plain && shape == full {
            Tile::FULL
        } else {
            grid.add_tile(shape).map_err(Error::new)?
        };
        labels.extend((!is_plain).then_some((tile, label)));
        tiles.insert(code, tile);
    }
    layer
        .cells()
        .try_for_each(|(cell, code)| {
            tiles.get(&code).map_or(Ok(()), |&tile| {
                grid.set([0, 1].map(|i| (cell[i] - first[i]) as u32), tile)
            })
        })
        .map_err(Error::new)?;
    let body = body(grid.into()).at(layer.corner(first));
    let name = format!(
        "{}{}",
        layer.label.layer,
        if body.solid_side().is_some() {
            " (one-way)"
        } else {
            ""
        }
    );
    Ok(Entry {
        label: Label {
            name,
            ..layer.label.clone()
        },
        body,
        tiles: labels,
    })
}
