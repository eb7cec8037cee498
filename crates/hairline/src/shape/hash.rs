//! The hash of a shape's contents. A shape remembers it, and so does each chunk
//! of a grid.

use super::geometry::{Chunk, Geometry, TileGrid};
use crate::math::{Digest, side_number};

impl Geometry {
    /// It covers what a snapshot saves of the shape.
    #[inline]
    pub fn hash(&self) -> u64 {
        self.hash.get_or(|digest| match self.as_grid() {
            Some(grid) => grid.add_to(digest),
            None => self.add_to(digest),
        })
    }

    fn add_to(&self, digest: &mut Digest) {
        digest.add_all(self.outlines(), |digest, outline| {
            digest.add_all(outline.rings(), |digest, ring| {
                digest.add_all(ring.iter().copied(), Digest::add_point);
            });
            digest.add(outline.is_closed);
            digest.add_two([outline.radius.to_bits(), outline.member as u32]);
        });
        self.for_each_part(|_, part| digest.add_all(part.points(), Digest::add_point));
    }
}

impl TileGrid {
    fn add_to(&self, digest: &mut Digest) {
        digest.add_two(self.size);
        digest.add_point(self.cell_size);
        digest.add_all(self.palette(), |digest, (_, shape, side)| {
            digest.add(shape.0.hash());
            digest.add(side_number(side));
        });
        for row in &self.rows {
            digest.add(row.hash.get_or(|digest| {
                for (column, chunk) in (0u32..).zip(&row.chunks) {
                    // One that has been emptied equals one that was never
                    // written.
                    if let Some(chunk) = chunk
                        && chunk.filled != [0; _]
                    {
                        digest.add(column);
                        digest.add(chunk.hash());
                    }
                }
            }));
        }
    }
}

impl Chunk {
    fn hash(&self) -> u64 {
        self.hash.get_or(|digest| {
            for four in self.tiles.chunks(4) {
                digest.add(
                    four.iter()
                        .fold(0, |bits, tile| bits << 16 | u64::from(tile.0)),
                );
            }
        })
    }
}
