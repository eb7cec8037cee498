//! A shape as plain numbers. Each f32 is its bits, which no text format can
//! round.
//!
//! The convex parts are kept as well as the outlines, so that a later release,
//! which may cut outlines another way, still finds the same parts.

use alloc::vec::Vec;

use super::geometry::{Shape, TileGrid};
use super::outline::Outline;
use crate::math::{Vec2, side_number};

pub(super) type SavedPoints = Vec<[u32; 2]>;

/// Equal tiles along a row: the first cell, the length and the tile.
pub(super) type SavedRun = ([u32; 2], u32, u16);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(crate) enum SavedShape {
    Outlines(Vec<SavedOutline>),
    Grid {
        size: [u32; 2],
        cell_size: [u32; 2],
        /// Each tile's outlines, and its solid side.
        palette: Vec<(Vec<SavedOutline>, u8)>,
        runs: Vec<SavedRun>,
    },
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(crate) struct SavedOutline {
    pub(super) points: SavedPoints,
    pub(super) holes: Vec<SavedPoints>,
    pub(super) is_closed: bool,
    pub(super) radius: u32,
    pub(super) member: u32,
    pub(super) parts: Vec<SavedPoints>,
}

fn bits(points: &[Vec2]) -> SavedPoints {
    points.iter().map(|point| point.to_bits()).collect()
}

fn outlines_of(shape: &Shape) -> Vec<SavedOutline> {
    let mut parts = shape.parts().into_iter().map(|part| bits(&part.points));
    let saved = |outline: &Outline| SavedOutline {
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
        match shape.as_grid() {
            Some(grid) => Self::of_grid(grid),
            None => Self::Outlines(outlines_of(shape)),
        }
    }

    fn of_grid(grid: &TileGrid) -> Self {
        let mut runs: Vec<SavedRun> = Vec::new();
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
