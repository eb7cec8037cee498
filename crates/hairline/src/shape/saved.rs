//! A shape as plain numbers. Each f32 is its bits, which no text format can round.
//!
//! The convex parts are kept as well as the outlines, so that a later release, which may cut outlines
//! another way, still finds the same parts.

use alloc::vec::Vec;

use super::form::{Shape, TileGrid};
use crate::math::{Facing, Vec2};

type Points = Vec<[u32; 2]>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum SavedShape {
    Outlines(Vec<SavedOutline>),
    Grid {
        size: [u32; 2],
        cell_size: [u32; 2],
        /// Each tile's outlines, and its solid side.
        palette: Vec<(Vec<SavedOutline>, u8)>,
        /// Runs along a row: the first cell, the length and the tile.
        runs: Vec<([u32; 2], u32, u16)>,
    },
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SavedOutline {
    points: Points,
    holes: Vec<Points>,
    is_closed: bool,
    radius: u32,
    member: u32,
    parts: Vec<Points>,
}

/// A solid side is saved as its place here.
pub(crate) const SIDES: [Option<Facing>; 5] = [
    None,
    Some(Facing::PlusX),
    Some(Facing::MinusX),
    Some(Facing::PlusY),
    Some(Facing::MinusY),
];

pub(crate) fn side_number(side: Option<Facing>) -> u8 {
    SIDES.iter().position(|known| *known == side).unwrap_or(0) as u8
}

fn bits(points: &[Vec2]) -> Points {
    points.iter().map(|point| point.to_bits()).collect()
}

fn outlines_of(shape: &Shape) -> Vec<SavedOutline> {
    let mut parts = shape.parts().into_iter().map(|part| bits(&part.points));
    let saved = |outline: &super::Outline| SavedOutline {
        points: bits(&outline.points),
        holes: outline.holes.iter().map(|hole| bits(hole)).collect(),
        is_closed: outline.is_closed,
        radius: outline.radius.to_bits(),
        member: outline.member as u32,
        parts: parts.by_ref().take(outline.part_count).collect(),
    };
    shape.outlines().iter().map(saved).collect()
}

impl SavedShape {
    pub fn new(shape: &Shape) -> Self {
        shape
            .as_grid()
            .map_or_else(|| Self::Outlines(outlines_of(shape)), Self::of_grid)
    }

    fn of_grid(grid: &TileGrid) -> Self {
        let mut runs: Vec<([u32; 2], u32, u16)> = Vec::new();
        for (cell, tile) in grid.cells() {
            match runs.last_mut() {
                Some(([x, y], length, last)) if [*x + *length, *y] == cell && *last == tile.0 => {
                    *length += 1
                }
                _ => runs.push((cell, 1, tile.0)),
            }
        }
        let palette = grid
            .palette()
            .map(|(_, shape, side)| (outlines_of(shape), side_number(side)))
            .collect();
        Self::Grid {
            size: grid.size,
            cell_size: grid.cell_size.to_bits(),
            palette,
            runs,
        }
    }
}

#[cfg(feature = "serde")]
mod load {
    use alloc::vec::Vec;

    use super::super::error::{RingId, ShapeError, ShapeQuantity};
    use super::super::form::CHUNK;
    use super::super::outline::{Decomposed, checked};
    use super::super::tile::Tile;
    use super::{Points, SIDES, SavedOutline, SavedShape, Shape, TileGrid, Vec2};
    use crate::convex::hull;

    fn shape_of(outlines: Vec<SavedOutline>) -> Result<Shape, ShapeError> {
        let points = |bits: Points| checked(RingId::Outline, bits.into_iter().map(Vec2::from_bits));
        let source = |saved: SavedOutline| {
            let cores: Vec<_> = saved
                .parts
                .into_iter()
                .map(|part| points(part).map(hull))
                .collect::<Result<_, _>>()?;
            let holes = saved
                .holes
                .into_iter()
                .map(points)
                .collect::<Result<_, _>>()?;
            let mut source = Decomposed::new(points(saved.points)?, holes, saved.is_closed, cores);
            source.outline.member = saved.member as usize;
            let radius = ShapeQuantity::Radius.check(f32::from_bits(saved.radius))?;
            if source.cores.is_empty() {
                Err(ShapeError::NoPoints {
                    ring: RingId::Outline,
                })
            } else {
                Ok(source.with_radius(radius))
            }
        };
        let sources: Vec<_> = outlines.into_iter().map(source).collect::<Result<_, _>>()?;
        if sources.is_empty() {
            Err(ShapeError::NoMembers)
        } else {
            Ok(Shape::from_sources(sources))
        }
    }

    impl SavedShape {
        /// At least how many cells' worth of memory it unpacks to.
        pub fn cells(&self) -> u64 {
            let Self::Grid { size, runs, .. } = self else {
                return 0;
            };
            let rows = runs.iter().map(|(_, length, _)| {
                (u64::from(*length) + 2 * u64::from(CHUNK)) * u64::from(CHUNK)
                    + u64::from(size[0] / 8)
            });
            let whole = (u64::from(size[0]) + u64::from(CHUNK))
                .saturating_mul(u64::from(size[1]) + u64::from(CHUNK));
            rows.fold(0, u64::saturating_add).min(whole) + u64::from(size[0].max(size[1]))
        }

        pub fn load(self) -> Result<Shape, ShapeError> {
            let (size, cell_size, palette, runs) = match self {
                Self::Outlines(outlines) => return shape_of(outlines),
                Self::Grid {
                    size,
                    cell_size,
                    palette,
                    runs,
                } => (size, cell_size, palette, runs),
            };
            let mut grid = TileGrid::new(size, Vec2::from_bits(cell_size))?;
            for (outlines, side) in palette {
                grid.add(
                    shape_of(outlines)?,
                    *SIDES
                        .get(usize::from(side))
                        .ok_or(ShapeError::ForeignTile)?,
                )?;
            }
            // Runs come in order and do not overlap, so this takes no longer than the grid has cells.
            let mut next = [0, 0];
            for ([x, y], length, tile) in runs {
                if [y, x] < next {
                    return Err(ShapeError::OffGrid { cell: [x, y], size });
                }
                (x..x.saturating_add(length)).try_for_each(|x| grid.set([x, y], Tile(tile)))?;
                next = [y, x.saturating_add(length)];
            }
            Ok(grid.into())
        }
    }
}
