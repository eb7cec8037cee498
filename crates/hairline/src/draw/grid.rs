//! Draws a tile grid: full cells in runs and other tiles one by one, with no
//! line where two meet.

use alloc::vec::Vec;

use super::sketch::Sketch;
use super::stroke::{Pen, StrokeKind};
use crate::math::{Rect, Vec2};
use crate::shape::{CellRange, Placed, Shape, Tile, TileGrid};

/// A grid, and which of its tiles are drawn as shapes.
struct Cells<'a> {
    grid: &'a TileGrid,
    /// The tiles that are one-way or do not fill their cell, in order.
    shaped: Vec<(Tile, &'a Shape)>,
}

impl<'a> Cells<'a> {
    fn new(grid: &'a TileGrid) -> Self {
        let square = Shape::rect_from_corners(Vec2::ZERO, grid.cell_size()).ok();
        let mut shaped = Vec::new();
        for (tile, shape, solid_side) in grid.palette() {
            if solid_side.is_some() || Some(shape) != square.as_ref() {
                shaped.push((tile, shape));
            }
        }
        Self { grid, shaped }
    }

    /// The shape in a cell that is neither empty nor full.
    fn shape_in(&self, cell: [u32; 2]) -> Option<&'a Shape> {
        let tile = self.grid.get(cell);
        let index = self
            .shaped
            .binary_search_by_key(&tile, |entry| entry.0)
            .ok()?;
        Some(self.shaped[index].1)
    }

    fn is_empty(&self, cell: [u32; 2]) -> bool {
        self.grid.get(cell) == Tile::EMPTY
    }

    fn is_full(&self, cell: [u32; 2]) -> bool {
        !self.is_empty(cell) && self.shape_in(cell).is_none()
    }

    /// Whether a cell is full and has no shaped tile beside it, which might
    /// cover some of its outline.
    fn is_plain(&self, [x, y]: [u32; 2]) -> bool {
        let neighbours = [
            [x.wrapping_sub(1), y],
            [x + 1, y],
            [x, y.wrapping_sub(1)],
            [x, y + 1],
        ];
        let is_shaped = |&cell: &[u32; 2]| self.shape_in(cell).is_some();
        self.is_full([x, y]) && (self.shaped.is_empty() || !neighbours.iter().any(is_shaped))
    }

    fn corner(&self, x: u32, y: u32) -> Vec2 {
        self.grid.point_of([x, y], Vec2::ZERO)
    }

    /// Fills each run of full cells in a row of a range.
    fn fill_row(&self, range: CellRange, y: u32, pen: &mut Pen) {
        for run in range.runs(0, |x| self.is_full([x, y])) {
            let rect = Rect::from_min_max(self.corner(run.start, y), self.corner(run.end, y + 1));
            pen.line(StrokeKind::Fill, rect.corners());
        }
    }

    /// Draws the sides of plain cells that face empty ones.
    fn outline_plain_cells(&self, range: CellRange, pen: &mut Pen) {
        let CellRange { first, last } = range;
        let is_exposed = |cell, neighbour| self.is_empty(neighbour) && self.is_plain(cell);
        // The low sides of cells, then the high ones.
        for (step, side) in [(-1, 0), (1, 1)] {
            for y in first[1]..=last[1] {
                let next_y = y.wrapping_add_signed(step);
                for run in range.runs(0, |x| is_exposed([x, y], [x, next_y])) {
                    let start = self.corner(run.start, y + side);
                    let end = self.corner(run.end, y + side);
                    pen.line(StrokeKind::Outline, [start, end]);
                }
            }
            for x in first[0]..=last[0] {
                let next_x = x.wrapping_add_signed(step);
                for run in range.runs(1, |y| is_exposed([x, y], [next_x, y])) {
                    let start = self.corner(x + side, run.start);
                    let end = self.corner(x + side, run.end);
                    pen.line(StrokeKind::Outline, [start, end]);
                }
            }
        }
    }
}

impl Sketch {
    /// Draws the cells in `area` of a shape that is this grid.
    pub(super) fn grid(&self, shape: Placed, grid: &TileGrid, area: Rect, pen: &mut Pen) {
        let Some(in_view) = grid.range_over(area) else {
            return;
        };
        let cells = Cells::new(grid);
        for range in grid.written_ranges(in_view) {
            for y in range.first[1]..=range.last[1] {
                cells.fill_row(range, y, pen);
                for x in range.first[0]..=range.last[0] {
                    if !cells.is_empty([x, y]) && !cells.is_plain([x, y]) {
                        self.cell(shape, &cells, [x, y], pen);
                    }
                }
            }
            cells.outline_plain_cells(range, pen);
        }
    }

    /// Draws a cell that is shaped, or is beside one that is.
    fn cell(&self, shape: Placed, cells: &Cells, cell: [u32; 2], pen: &mut Pen) {
        if let Some(tile) = cells.shape_in(cell) {
            let position = shape.pose.to_world(cells.corner(cell[0], cell[1]));
            let tile = tile.at(shape.pose.with_position(position));
            // The tile's own outline would cross its neighbours.
            self.shape_without_bounds(tile, &mut |stroke| {
                if stroke.kind != StrokeKind::Outline {
                    (pen.draw)(stroke);
                }
            });
        }
        cells
            .grid
            .for_each_part_of(cell, cells.grid.get(cell), |id, part| {
                self.exposed_outline(shape, id, part, pen);
            });
    }
}
