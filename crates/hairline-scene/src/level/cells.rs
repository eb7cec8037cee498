//! A layer's cells, as the editor numbers them.

use std::collections::BTreeMap;

use super::lattice::{Lattice, Place};
use crate::label::Label;

pub(crate) struct CellLayer {
    pub label: Label,
    pub patches: Vec<Patch>,
    pub lattice: Lattice,
    /// Where the corner of the grid's cell (0, 0) is.
    pub origin: [f64; 2],
}

/// A rectangle of cells, row by row. Each has a *code*, whose meaning is up to
/// the reader. Zero is an empty cell.
pub(crate) struct Patch {
    pub first: [i32; 2],
    pub width: u32,
    pub codes: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub at: [i64; 2],
    pub code: u32,
}

impl Patch {
    fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        let [left, top] = self.first.map(i64::from);
        let rows = self.codes.chunks(self.width.max(1) as usize).zip(top..);
        rows.flat_map(move |(row, y)| {
            row.iter()
                .zip(left..)
                .map(move |(&code, x)| Cell { at: [x, y], code })
        })
    }
}

impl CellLayer {
    /// The cells that are not empty.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        let cells = self.patches.iter().flat_map(Patch::cells);
        cells.filter(|cell| cell.code != 0)
    }

    /// How many cells have each code. It gives up past `most` codes.
    pub(super) fn count_codes(&self, most: usize) -> BTreeMap<u32, usize> {
        let mut counts = BTreeMap::new();
        for patch in &self.patches {
            for run in patch.codes.chunk_by(|a, b| a == b) {
                if run[0] != 0 && counts.len() <= most {
                    *counts.entry(run[0]).or_default() += run.len();
                }
            }
        }
        counts
    }

    /// Where a place is in the level.
    pub(super) fn position(&self, place: Place) -> [f32; 2] {
        let cell_size = self.lattice.cell_size();
        [0, 1].map(|i| {
            let corner = self.origin[i] + place.cell[i] as f64 * cell_size[i];
            (corner + place.shift[i] as f64) as f32
        })
    }
}
