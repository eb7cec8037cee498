use alloc::vec::Vec;
use core::marker::PhantomData;

use fearless_simd::{i32x8, prelude::*, u32x8};

use super::irect::IRect;
use super::rect::Rect;
use super::simd::{LANES, with_simd};

/// Many [`Rect`]s or [`IRect`]s, laid out to test one rectangle against eight
/// at a time.
///
/// ```
/// use hairline::{IRect, RectBatch};
///
/// let tiles: RectBatch<IRect> = (0..100).map(|i| IRect::new(16 * i, 0, 16, 16)).collect();
/// let mut found = Vec::new();
/// tiles.overlapping(IRect::new(32, 4, 20, 8), &mut found);
/// assert_eq!(found, [2, 3]);
/// tiles.intersecting(IRect::new(32, 4, 20, 8), &mut found);
/// assert_eq!(found, [1, 2, 3]);
/// ```
#[derive(Clone, Debug)]
pub struct RectBatch<R> {
    /// The rectangles without their borders, for `overlapping`.
    interiors: Vec<Block>,
    /// The rectangles with their borders, for `intersecting`.
    closures: Vec<Block>,
    len: usize,
    kind: PhantomData<R>,
}

/// Inclusive integer ranges: first x, first y, last x, last y. Both tests of
/// both rectangle types come down to whether two of these meet.
type Ranges = [i32; 4];

/// Meets nothing, since no rectangle spans every i32.
const EMPTY: Ranges = [i32::MAX, i32::MAX, i32::MIN, i32::MIN];

/// Eight [`Ranges`], one to a lane.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Block([[i32; LANES]; 4]);

/// The rectangle types that a [`RectBatch`] can hold. Not nameable outside the
/// crate.
pub trait Batched: Copy {
    #[doc(hidden)]
    fn interior(self) -> Ranges;
    #[doc(hidden)]
    fn closure(self) -> Ranges;
}

impl Batched for IRect {
    fn interior(self) -> Ranges {
        if self.overlaps(self) {
            Self::new(self.x, self.y, self.width - 1, self.height - 1).closure()
        } else {
            EMPTY
        }
    }

    fn closure(self) -> Ranges {
        // An end is only ever compared with a start, which is an i32, so
        // saturating loses nothing.
        let ranges = [
            self.x,
            self.y,
            self.x.saturating_add(self.width),
            self.y.saturating_add(self.height),
        ];
        if self.intersects(self) { ranges } else { EMPTY }
    }
}

impl Batched for Rect {
    fn interior(self) -> Ranges {
        let [x0, y0, x1, y1] = self.closure();
        if self.overlaps(self) {
            [x0, y0, x1 - 1, y1 - 1]
        } else {
            EMPTY
        }
    }

    fn closure(self) -> Ranges {
        let corners = [self.min().x, self.min().y, self.max().x, self.max().y];
        if self.intersects(self) {
            corners.map(ordered_integer)
        } else {
            EMPTY
        }
    }
}

/// An integer that sorts as the float does, with both zeros at 0. Neighbouring
/// floats get neighbouring integers.
fn ordered_integer(value: f32) -> i32 {
    let magnitude = value.abs().to_bits() as i32;
    if value < 0.0 { -magnitude } else { magnitude }
}

impl<R: Batched> RectBatch<R> {
    /// An empty batch.
    pub const fn new() -> Self {
        Self {
            interiors: Vec::new(),
            closures: Vec::new(),
            len: 0,
            kind: PhantomData,
        }
    }

    /// The number of rectangles.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no rectangles.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Removes every rectangle and keeps the memory.
    pub fn clear(&mut self) {
        self.interiors.clear();
        self.closures.clear();
        self.len = 0;
    }

    /// Adds a rectangle at the next index.
    pub fn push(&mut self, rect: R) {
        write(&mut self.interiors, self.len, rect.interior());
        write(&mut self.closures, self.len, rect.closure());
        self.len += 1;
    }

    /// Replaces the contents of `indices` by those of the rectangles that
    /// overlap `rect`, in order.
    pub fn overlapping(&self, rect: R, indices: &mut Vec<u32>) {
        find(&self.interiors, rect.interior(), indices);
    }

    /// Like [`overlapping`](Self::overlapping), but a shared border counts.
    pub fn intersecting(&self, rect: R, indices: &mut Vec<u32>) {
        find(&self.closures, rect.closure(), indices);
    }
}

impl<R: Batched> Default for RectBatch<R> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R: Batched> Extend<R> for RectBatch<R> {
    fn extend<I: IntoIterator<Item = R>>(&mut self, rects: I) {
        for rect in rects {
            self.push(rect);
        }
    }
}

impl<R: Batched> FromIterator<R> for RectBatch<R> {
    fn from_iter<I: IntoIterator<Item = R>>(rects: I) -> Self {
        let mut batch = Self::new();
        batch.extend(rects);
        batch
    }
}

/// Writes the rectangle that is last so far.
fn write(blocks: &mut Vec<Block>, index: usize, ranges: Ranges) {
    blocks.resize(index / LANES + 1, Block(EMPTY.map(|value| [value; LANES])));
    let Block(columns) = &mut blocks[index / LANES];
    for (column, value) in columns.iter_mut().zip(ranges) {
        column[index % LANES] = value;
    }
}

/// For each 8-bit mask, the positions of its set bits, packed to the front.
static PACKED_LANES: [[u32; LANES]; 256] = {
    let mut table = [[0; LANES]; 256];
    let mut mask = 0;
    while mask < 256 {
        let mut rest = mask as u32;
        let mut slot = 0;
        while rest != 0 {
            table[mask][slot] = rest.trailing_zeros();
            rest &= rest - 1;
            slot += 1;
        }
        mask += 1;
    }
    table
};

fn find(blocks: &[Block], ranges: Ranges, indices: &mut Vec<u32>) {
    indices.clear();
    with_simd!(simd => find_with(simd, blocks, ranges, indices));
}

#[inline(always)]
fn find_with<S: Simd>(simd: S, blocks: &[Block], ranges: Ranges, indices: &mut Vec<u32>) {
    /// Hits are gathered on the stack, from this many blocks at a time.
    const CHUNK: usize = 128;
    let [first_x, first_y, last_x, last_y] = ranges;
    let mut buffer = [0; LANES * CHUNK];
    for (number, chunk) in blocks.chunks(CHUNK).enumerate() {
        let mut count = 0;
        for (block, Block(columns)) in (number * CHUNK..).zip(chunk) {
            let misses = i32x8::load_array_ref(simd, &columns[0]).simd_gt(last_x)
                | i32x8::load_array_ref(simd, &columns[1]).simd_gt(last_y)
                | i32x8::load_array_ref(simd, &columns[2]).simd_lt(first_x)
                | i32x8::load_array_ref(simd, &columns[3]).simd_lt(first_y);
            let hits = !(misses.to_bitmask() as u8);
            // Always write eight indices and keep only the hits, so that no
            // branch depends on the data.
            let lanes = u32x8::load_array_ref(simd, &PACKED_LANES[usize::from(hits)]);
            let found = lanes + (LANES * block) as u32;
            found.store_slice(&mut buffer[count..count + LANES]);
            count += hits.count_ones() as usize;
        }
        indices.extend_from_slice(&buffer[..count]);
    }
}
