//! From a shape's saved form back to a shape. Nothing in it is trusted.

use alloc::vec::Vec;

use super::error::{RingId, ShapeError, ShapeQuantity};
use super::geometry::{CHUNK, Shape, Tile, TileGrid};
use super::outline::{Decomposed, checked_points};
use super::saved::{SavedOutline, SavedPoints, SavedRun, SavedShape};
use crate::convex::convex_hull;
use crate::math::{SIDES, Vec2};

impl SavedShape {
    /// An upper bound on the memory that it unpacks to, in cells.
    pub fn cells(&self) -> u64 {
        let Self::Grid { size, runs, .. } = self else {
            return 0;
        };
        let width = u64::from(size[0]);
        let height = u64::from(size[1]);
        let chunk = u64::from(CHUNK);

        // A run fills the chunks that it crosses, a part of one at each end,
        // and a row of pointers to chunks, which takes less memory than one
        // cell for every eight columns.
        let mut of_runs = 0u64;
        for &(_, length, _) in runs {
            let of_chunks = (u64::from(length) + 2 * chunk) * chunk;
            of_runs = of_runs.saturating_add(of_chunks + width / 8);
        }
        let of_whole_grid = (width + chunk).saturating_mul(height + chunk);
        of_runs.min(of_whole_grid) + width.max(height)
    }

    pub fn load(self) -> Result<Shape, ShapeError> {
        match self {
            Self::Outlines(outlines) => load_outlines(outlines),
            Self::Grid {
                size,
                cell_size,
                palette,
                runs,
            } => {
                let mut grid = TileGrid::new(size, Vec2::from_bits(cell_size))?;
                for (outlines, side) in palette {
                    let shape = load_outlines(outlines)?;
                    let one_way = SIDES
                        .get(usize::from(side))
                        .ok_or(ShapeError::ForeignTile)?;
                    grid.add(shape, *one_way)?;
                }
                load_runs(&mut grid, runs)?;
                Ok(grid.into())
            }
        }
    }
}

fn load_runs(grid: &mut TileGrid, runs: Vec<SavedRun>) -> Result<(), ShapeError> {
    // Runs have to come in order and not overlap, so that this takes no longer
    // than the grid has cells.
    let mut next_row_and_column = [0, 0];
    for ([first_x, y], length, tile) in runs {
        if [y, first_x] < next_row_and_column {
            return Err(ShapeError::OffGrid {
                cell: [first_x, y],
                size: grid.size,
            });
        }
        let end_x = first_x.saturating_add(length);
        for x in first_x..end_x {
            grid.set([x, y], Tile(tile))?;
        }
        next_row_and_column = [y, end_x];
    }
    Ok(())
}

fn load_outlines(saved: Vec<SavedOutline>) -> Result<Shape, ShapeError> {
    if saved.is_empty() {
        return Err(ShapeError::NoMembers);
    }
    let mut outlines = Vec::with_capacity(saved.len());
    for outline in saved {
        outlines.push(load_outline(outline)?);
    }
    Ok(Shape::from_outlines(outlines))
}

fn load_outline(saved: SavedOutline) -> Result<Decomposed, ShapeError> {
    let mut cores = Vec::new();
    for part in saved.parts {
        // This leaves a true part as it is, and makes any other convex.
        cores.push(convex_hull(load_points(part)?));
    }
    let mut holes = Vec::new();
    for hole in saved.holes {
        holes.push(load_points(hole)?);
    }
    let points = load_points(saved.points)?;
    let radius = ShapeQuantity::Radius.check(f32::from_bits(saved.radius))?;
    if cores.is_empty() {
        return Err(ShapeError::NoPoints {
            ring: RingId::Outline,
        });
    }
    let mut decomposed = Decomposed::new(points, holes, saved.is_closed, cores);
    decomposed.outline.member = saved.member as usize;
    Ok(decomposed.with_radius(radius))
}

fn load_points(saved: SavedPoints) -> Result<Vec<Vec2>, ShapeError> {
    checked_points(RingId::Outline, saved.into_iter().map(Vec2::from_bits))
}
