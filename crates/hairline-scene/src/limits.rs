//! What a file may ask for. Past these it is refused before much memory is spent on it.

use crate::error::{Error, Result};
use crate::scene::Label;

pub(crate) use crate::error::FILE_BYTES;

/// The markup of a file, weighted by what its parser spends on it: see [`markup_weight`].
pub(crate) const MARKUP: usize = 5_000_000;
pub(crate) const NESTING: usize = 100;
/// The cells of all the layers of a level, once unpacked, or the pixels of a sprite.
pub(crate) const CELLS: usize = 1 << 26;
/// The bodies of a file, or its markers.
pub(crate) const BODIES: usize = 200_000;
/// The objects and entities of a level, each of which costs more than a body of a scene.
pub(crate) const OBJECTS: usize = 100_000;
/// The points of all the shapes in a file, which a few words such as "regular" could multiply.
pub(crate) const POINTS: usize = 1_000_000;

/// The bytes of all the labels of a level, in which one property can be inherited many times.
const LABEL_BYTES: usize = 128 << 20;

/// What a byte of JSON's or XML's syntax counts towards [`MARKUP`]. One unit is about 100 bytes of memory.
pub(crate) fn markup_weight(byte: u8) -> usize {
    match byte {
        b',' | b'=' => 1,
        b'[' | b'<' => 2,
        b'{' => 4,
        _ => 0,
    }
}

pub(crate) fn check(count: usize, limit: usize, what: &str) -> Result<()> {
    if count <= limit {
        Ok(())
    } else {
        Err(Error::new(format!(
            "there are more than {limit} {what}, which is the limit"
        )))
    }
}

/// The running totals of one file.
#[derive(Default)]
pub(crate) struct Budget {
    cells: usize,
    label_bytes: usize,
    objects: usize,
    points: usize,
}

impl Budget {
    pub fn spend_cells(&mut self, [width, height]: [u32; 2]) -> Result<usize> {
        let count = (width as usize).saturating_mul(height as usize);
        self.cells = self.cells.saturating_add(count);
        check(self.cells, CELLS, "cells").map(|()| count)
    }

    pub fn spend_label(
        &mut self,
        Label {
            name,
            class,
            layer,
            properties,
        }: &Label,
    ) -> Result<()> {
        // A property takes room besides its text.
        let texts = properties
            .iter()
            .map(|(key, value)| 64 + key.len() + value.len());
        self.label_bytes += name.len() + class.len() + layer.len() + texts.sum::<usize>();
        check(
            self.label_bytes,
            LABEL_BYTES,
            "bytes of names and properties",
        )
    }

    pub fn spend_objects(&mut self, count: usize) -> Result<()> {
        self.objects += count;
        check(self.objects, OBJECTS, "objects")
    }

    pub fn spend_points(&mut self, count: usize) -> Result<()> {
        self.points = self.points.saturating_add(count);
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
