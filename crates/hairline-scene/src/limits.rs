//! What a file may ask for. Past these limits it is refused, before much memory
//! is spent on it.

use hairline::Shape;

use crate::error::{Error, Result};
use crate::label::Label;

/// The most that a file may have of something.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub most: usize,
    what: &'static str,
}

/// Markup is weighted by what its parser spends on it, so that a unit is about
/// 100 bytes of memory.
pub(crate) const MARKUP: Limit = Limit::new(5_000_000, "units of markup");
pub(crate) const NESTING: Limit = Limit::new(100, "levels of nesting");
/// The XML parser compares each attribute with all those before it.
pub(crate) const ATTRIBUTES: Limit = Limit::new(1000, "attributes in one tag");
/// The cells of all the layers of a level, once they are unpacked.
pub(crate) const CELLS: Limit = Limit::new(1 << 26, "cells");
pub(crate) const PIXELS: Limit = Limit::new(1 << 26, "pixels");
pub(crate) const BODIES: Limit = Limit::new(200_000, "bodies");
pub(crate) const MARKERS: Limit = Limit::new(200_000, "markers");
/// An object of a level costs more than a body of a scene.
pub(crate) const OBJECTS: Limit = Limit::new(100_000, "objects");
/// What waits to be built: the objects and the kinds of tile in each layer, or
/// their shapes.
pub(crate) const PIECES: Limit = Limit::new(500_000, "objects, kinds of tile and tile shapes");
/// A cell counts once for every [`POINTS_PER_CELL`] of its shape.
pub(crate) const JOINED_CELLS: Limit = Limit::new(1 << 18, "cells that are walkable or joined");
pub(crate) const POINTS_PER_CELL: usize = 8;
/// Each pair may be a crossing, and so a corner of the repaired polygon.
const EDGE_PAIRS: Limit = Limit::new(
    1_000_000,
    "pairs of edges to compare in polygons that cross themselves",
);
pub(crate) const FRAMES: Limit = Limit::new(100_000, "frames and hit boxes");
pub(crate) const MAPS: Limit = Limit::new(10_000, "maps");
/// Each is tried on every file of a folder.
pub(crate) const PATTERNS: Limit = Limit::new(100, "patterns");
/// A small world or project can name one large file many times.
pub(crate) const BYTES_READ: Limit = Limit::new(1 << 30, "bytes in all the files");
/// A few words, such as "regular", can stand for very many points.
pub(crate) const POINTS: Limit = Limit::new(1_000_000, "points in the shapes");
pub(crate) const CORNERS: Limit = Limit::new(1_000_000, "corners round the opaque pixels");
/// One property can be inherited very many times.
const LABEL_BYTES: Limit = Limit::new(128 << 20, "bytes of names and properties");

/// The room that a property takes besides its text.
const PROPERTY_BYTES: usize = 64;

impl Limit {
    const fn new(most: usize, what: &'static str) -> Self {
        Self { most, what }
    }

    pub fn check(self, count: usize) -> Result<()> {
        if count <= self.most {
            return Ok(());
        }
        let Self { most, what } = self;
        Err(Error::new(format!(
            "there are more than {most} {what}, which is the limit"
        )))
    }

    /// Adds to a running total, and checks it.
    pub fn spend(self, total: &mut usize, count: usize) -> Result<()> {
        *total = total.saturating_add(count);
        self.check(*total)
    }
}

/// The running totals of one level or scene, with the files that it refers to.
#[derive(Default)]
pub(crate) struct Budget {
    cells: usize,
    edge_pairs: usize,
    label_bytes: usize,
    objects: usize,
    /// Those that are still held, so this total can fall again.
    pub pieces: usize,
    points: usize,
}

impl Budget {
    /// Gives the number of cells in a rectangle of them.
    pub fn spend_cells(&mut self, [width, height]: [u32; 2]) -> Result<usize> {
        let count = (width as usize).saturating_mul(height as usize);
        CELLS.spend(&mut self.cells, count)?;
        Ok(count)
    }

    pub fn spend_label(&mut self, label: &Label) -> Result<()> {
        self.spend_text(label.name.len() + label.class.len() + label.layer.len())?;
        for (name, value) in &label.properties {
            self.spend_property(name, value)?;
        }
        Ok(())
    }

    pub fn spend_property(&mut self, name: &str, value: &str) -> Result<()> {
        self.spend_text(PROPERTY_BYTES + name.len() + value.len())
    }

    pub fn spend_text(&mut self, bytes: usize) -> Result<()> {
        LABEL_BYTES.spend(&mut self.label_bytes, bytes)
    }

    pub fn spend_objects(&mut self, count: usize) -> Result<()> {
        OBJECTS.spend(&mut self.objects, count)
    }

    pub fn spend_piece(&mut self) -> Result<()> {
        PIECES.spend(&mut self.pieces, 1)
    }

    pub fn spend_edge_pairs(&mut self, count: usize) -> Result<()> {
        EDGE_PAIRS.spend(&mut self.edge_pairs, count)
    }

    pub fn spend_points(&mut self, count: usize) -> Result<()> {
        POINTS.spend(&mut self.points, count)
    }
}

pub(crate) fn point_count(shape: &Shape) -> usize {
    let mut count = 0;
    for outline in shape.outlines() {
        count += outline.points.len();
        count += outline.holes.iter().map(Vec::len).sum::<usize>();
    }
    count
}

/// Checks that a list has as many cells as its size calls for.
pub(crate) fn check_cell_count(found: usize, count: usize) -> Result<()> {
    if found == count {
        Ok(())
    } else if found < count {
        Err(Error::new(format!(
            "there are {found} cells, and the size calls for {count}"
        )))
    } else {
        Err(Error::new(format!(
            "there are more than the {count} cells that the size calls for"
        )))
    }
}
