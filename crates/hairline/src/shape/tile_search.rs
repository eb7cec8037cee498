//! Finds the parts of a tile grid, by treating it as a quadtree that needs no
//! storing.
//!
//! A grid of 1 px cells is mostly inside. So a square of the quadtree that is
//! full, and has full cells all round it, counts as one part: a *block*. Only a
//! shape that is already in the grid can meet one. Blocks depend on the cells
//! alone, so all searches of one grid agree on its parts.

use alloc::vec::Vec;
use core::iter;
use core::ops::Range;

use super::geometry::{CHUNK, Chunk, Tile, TileGrid};
use crate::convex::{Convex, PartId};
use crate::math::tolerance::{CELL_CORNER_ERROR, ENDLESS};
use crate::math::{Rect, Vec2, stable_sort};

/// A range of up to this many cells is not worth cutting up.
const FEW_CELLS: u32 = 16;

/// The sides of the smallest and the largest blocks, in cells. A larger one
/// would take longer to check than it saves.
const MIN_BLOCK: u32 = 4;
const MAX_BLOCK: u32 = 512;

/// A rectangle of cells, with both `first` and `last` in it.
#[derive(Clone, Copy)]
pub(crate) struct CellRange {
    pub first: [u32; 2],
    pub last: [u32; 2],
}

impl CellRange {
    /// The square of the quadtree that has a cell in it. Its `side` is a power
    /// of two.
    #[inline]
    pub(super) fn square(cell: [u32; 2], side: u32) -> Self {
        Self {
            first: cell.map(|number| number & !(side - 1)),
            last: cell.map(|number| number | (side - 1)),
        }
    }

    #[inline]
    fn cells_along(self, axis: usize) -> u32 {
        self.last[axis] - self.first[axis] + 1
    }

    /// Each run of its columns or rows, by `axis`, that pass a test.
    pub fn runs(self, axis: usize, test: impl Fn(u32) -> bool) -> impl Iterator<Item = Range<u32>> {
        let mut next = self.first[axis];
        let last = self.last[axis];
        iter::from_fn(move || {
            let start = (next..=last).find(|&number| test(number))?;
            next = (start..=last)
                .find(|&number| !test(number))
                .unwrap_or(last + 1);
            Some(start..next)
        })
    }

    /// The side of the smallest square of the quadtree that holds it.
    #[inline]
    fn enclosing_side(self) -> u32 {
        let differing = (self.first[0] ^ self.last[0]) | (self.first[1] ^ self.last[1]);
        (differing + 1).next_power_of_two()
    }

    /// Its pieces in each of the squares of one `side` that it reaches.
    #[inline]
    fn pieces(self, side: u32) -> impl Iterator<Item = Self> {
        let along = move |axis: usize| {
            let squares = self.first[axis] / side..self.last[axis] / side + 1;
            squares.map(move |square| {
                let start = square * side;
                [
                    start.max(self.first[axis]),
                    (start + side - 1).min(self.last[axis]),
                ]
            })
        };
        along(1).flat_map(move |[first_y, last_y]| {
            along(0).map(move |[first_x, last_x]| Self {
                first: [first_x, first_y],
                last: [last_x, last_y],
            })
        })
    }

    /// Its rows of a chunk's bits, if it lies in one chunk.
    #[inline]
    fn rows_in_chunk(self) -> Range<usize> {
        (self.first[1] % CHUNK) as usize..(self.last[1] % CHUNK) as usize + 1
    }

    /// Its columns, as the bits of such a row.
    #[inline]
    fn columns_in_chunk(self) -> u32 {
        u32::MAX >> (CHUNK - self.cells_along(0)) << (self.first[0] % CHUNK)
    }
}

impl Chunk {
    fn is_full_in(&self, range: CellRange) -> bool {
        let rows = self.full[range.rows_in_chunk()].iter();
        !rows.fold(u32::MAX, |all, row| all & row) & range.columns_in_chunk() == 0
    }

    fn is_empty_in(&self, range: CellRange) -> bool {
        let rows = self.filled[range.rows_in_chunk()].iter();
        rows.fold(0, |any, row| any | row) & range.columns_in_chunk() == 0
    }
}

/// One search, in the middle of its walk.
struct Search<'a> {
    grid: &'a TileGrid,
    distance: &'a mut dyn FnMut(Rect) -> f64,
    limit: f64,
    visit: &'a mut dyn FnMut(PartId, &Convex) -> f64,
}

impl TileGrid {
    /// The cells that could reach into `area`.
    #[inline]
    pub(crate) fn range_over(&self, area: Rect) -> Option<CellRange> {
        let [first_x, last_x] = self.range_along(0, area)?;
        let [first_y, last_y] = self.range_along(1, area)?;
        // An area with a NaN in it meets nothing, itself included.
        area.intersects(area).then_some(CellRange {
            first: [first_x, first_y],
            last: [last_x, last_y],
        })
    }

    /// The first and the last of those cells along one axis.
    #[inline(always)]
    fn range_along(&self, axis: usize, area: Rect) -> Option<[u32; 2]> {
        let along = |vector: Vec2| f64::from([vector.x, vector.y][axis]);
        // The cell, with its fraction, whose footprint has its `side` at
        // `position`. The error of the cells' corners is added or taken away.
        let cell = |position: Vec2, side: Vec2, error: f64| {
            let position = along(position).clamp(-ENDLESS, ENDLESS);
            let side = along(side);
            (position - side + error * (position.abs() + side.abs())) / along(self.cell_size)
        };
        let low = cell(area.min(), self.footprint.max(), -CELL_CORNER_ERROR).max(0.0);
        let high = cell(area.max(), self.footprint.min(), CELL_CORNER_ERROR);
        let high = high.min(f64::from(self.size[axis] - 1));

        // A cast rounds down, and `ceil` would be a call on some targets.
        let has_fraction = f64::from(low as u32) < low;
        let first = (low as u32).saturating_add(u32::from(has_fraction));
        let last = high as u32;
        (high >= 0.0 && first <= last).then_some([first, last])
    }

    /// The pieces of a range that lie in chunks which have ever been written.
    pub(crate) fn written_ranges(&self, range: CellRange) -> Vec<CellRange> {
        let pieces = range.pieces(CHUNK);
        pieces
            .filter(|piece| self.chunk(piece.first).is_some())
            .collect()
    }

    /// Visits the parts in `area` whose boxes are at a `distance` within
    /// `limit`, roughly nearest first. `visit` gives the new limit, and so does
    /// this.
    pub(super) fn nearest_first(
        &self,
        area: Rect,
        distance: &mut dyn FnMut(Rect) -> f64,
        limit: f64,
        visit: &mut dyn FnMut(PartId, &Convex) -> f64,
    ) -> f64 {
        let mut search = Search {
            grid: self,
            distance,
            limit,
            visit,
        };
        if let Some(range) = self.range_over(area) {
            search.visit_range(range);
        }
        search.limit
    }

    /// The block that holds the square of this `side` round a cell, if one
    /// does.
    #[inline]
    fn block_around(&self, cell: [u32; 2], side: u32) -> Option<CellRange> {
        let mut block = None;
        let mut side = side.max(MIN_BLOCK);
        while side <= MAX_BLOCK && self.is_buried(CellRange::square(cell, side)) {
            block = Some(CellRange::square(cell, side));
            side *= 2;
        }
        block
    }

    /// Whether these cells and all their neighbours are full.
    #[inline]
    fn is_buried(&self, range: CellRange) -> bool {
        // A cell before the first is off the grid, and so is empty.
        let first = range.first.map(|number| number.wrapping_sub(1));
        let last = range.last.map(|number| number + 1);
        // Two corners settle it for nearly every cell of an ordinary level.
        self.get(first) == Tile::FULL
            && self.get(last) == Tile::FULL
            && self.is_full_in(CellRange { first, last })
    }

    #[inline(never)]
    fn is_full_in(&self, range: CellRange) -> bool {
        range.pieces(CHUNK).all(|piece| {
            let chunk = self.chunk(piece.first);
            chunk.is_some_and(|chunk| chunk.is_full_in(piece))
        })
    }
}

impl Search<'_> {
    fn visit_range(&mut self, range: CellRange) {
        if range.cells_along(0) * range.cells_along(1) <= FEW_CELLS {
            return self.visit_cells(range);
        }
        let grid = self.grid;
        let side = range.enclosing_side();
        if side <= CHUNK
            && grid
                .chunk(range.first)
                .is_none_or(|chunk| chunk.is_empty_in(range))
        {
            return;
        }
        if let Some(block) = grid.block_around(range.first, side) {
            return self.visit_block(block);
        }

        let mut quarters = [(f64::INFINITY, range); 4];
        let mut count = 0;
        for quarter in range.pieces(side / 2) {
            quarters[count] = ((self.distance)(grid.bounds_of(quarter)), quarter);
            count += 1;
        }
        let quarters = &mut quarters[..count];
        stable_sort(quarters, |a, b| a.0.total_cmp(&b.0));
        for &(distance, quarter) in &*quarters {
            if distance <= self.limit {
                self.visit_range(quarter);
            }
        }
    }

    #[inline]
    fn visit_cells(&mut self, range: CellRange) {
        let grid = self.grid;
        for y in range.first[1]..=range.last[1] {
            for x in range.first[0]..=range.last[0] {
                let cell = [x, y];
                let tile = grid.get(cell);
                if tile == Tile::EMPTY {
                    continue;
                }
                if let Some(block) = grid.block_around(cell, 1) {
                    // The first of its cells in the range stands for it.
                    if x == block.first[0].max(range.first[0])
                        && y == block.first[1].max(range.first[1])
                    {
                        self.visit_block(block);
                    }
                } else if (self.distance)(grid.bounds_of(CellRange::square(cell, 1))) <= self.limit
                {
                    grid.for_each_part_of(cell, tile, |id, part| self.visit_part(id, part));
                }
            }
        }
    }

    fn visit_block(&mut self, block: CellRange) {
        let id = PartId::of_block(block.first, block.cells_along(0));
        self.visit_part(id, &self.grid.full_part(block));
    }

    #[inline]
    fn visit_part(&mut self, id: PartId, part: &Convex) {
        if (self.distance)(part.bounds()) <= self.limit {
            self.limit = (self.visit)(id, part);
        }
    }
}
