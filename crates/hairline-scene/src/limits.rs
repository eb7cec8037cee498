//! What a file may ask for. Past these it is refused before much memory is spent on it.

use crate::error::{Error, Result};

pub(crate) use crate::error::FILE_BYTES;

/// The values of a JSON file or the nodes of an XML file, not counting lists of cells.
pub(crate) const VALUES: usize = 8_000_000;
pub(crate) const NESTING: usize = 100;
/// The cells of all the layers of a level, once unpacked, or the pixels of a sprite.
pub(crate) const CELLS: usize = 1 << 26;
pub(crate) const BODIES: usize = 500_000;
/// The points of all the shapes in a file, which a few words such as "regular" could multiply.
pub(crate) const POINTS: usize = 4_000_000;

pub(crate) fn check(count: usize, limit: usize, what: &str) -> Result<()> {
    if count <= limit {
        Ok(())
    } else {
        Err(Error::new(format!("there are more than {limit} {what}, which is the limit")))
    }
}

/// The running totals of one file.
#[derive(Default)]
pub(crate) struct Budget {
    cells: usize,
    points: usize,
}

impl Budget {
    pub fn spend_cells(&mut self, [width, height]: [u32; 2]) -> Result<usize> {
        let count = (width as usize).saturating_mul(height as usize);
        self.cells = self.cells.saturating_add(count);
        check(self.cells, CELLS, "cells").map(|()| count)
    }

    pub fn spend_points(&mut self, shape: &hairline::Shape) -> Result<()> {
        self.points += point_count(shape);
        check(self.points, POINTS, "points in the shapes")
    }
}

pub(crate) fn point_count(shape: &hairline::Shape) -> usize {
    shape
        .outlines()
        .iter()
        .flat_map(|outline| outline.holes.iter().chain([&outline.points]))
        .map(Vec::len)
        .sum()
}
