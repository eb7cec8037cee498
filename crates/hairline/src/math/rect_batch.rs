use alloc::vec::Vec;
use core::marker::PhantomData;

use fearless_simd::{i32x8, prelude::*, u32x8};

use super::irect::IRect;
use super::rect::Rect;
use super::simd::with_simd;

/// Many [`Rect`]s or [`IRect`]s, laid out to test one rectangle against eight at a time.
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
    interiors: Vec<Lanes>,
    closures: Vec<Lanes>,
    len: usize,
    kind: PhantomData<R>,
}

/// Inclusive integer ranges: first x, first y, last x, last y. Both tests of both rectangle types come
/// down to whether two of these meet.
type Ranges = [i32; 4];

/// Meets nothing, since no rectangle spans every i32.
const EMPTY: Ranges = [i32::MAX, i32::MAX, i32::MIN, i32::MIN];

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Lanes([[i32; 8]; 4]);

/// The rectangle types that a [`RectBatch`] can hold. Not nameable outside the crate.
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
        // An end is only ever compared with a start, which is an i32, so saturating loses nothing.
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
        // Sign and magnitude, read as an integer, sort as the floats do, with both zeros at 0.
        let rank = |value: f32| value.abs().to_bits() as i32 * if value < 0.0 { -1 } else { 1 };
        let corners = [self.min().x, self.min().y, self.max().x, self.max().y];
        if self.intersects(self) {
            corners.map(rank)
        } else {
            EMPTY
        }
    }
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
        let (block, lane) = (self.len / 8, self.len % 8);
        for (list, ranges) in [
            (&mut self.interiors, rect.interior()),
            (&mut self.closures, rect.closure()),
        ] {
            list.resize(block + 1, Lanes(EMPTY.map(|value| [value; 8])));
            for (column, value) in list[block].0.iter_mut().zip(ranges) {
                column[lane] = value;
            }
        }
        self.len += 1;
    }

    /// Replaces the contents of `indices` by those of the rectangles that overlap `rect`, in order.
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
        rects.into_iter().for_each(|rect| self.push(rect));
    }
}

impl<R: Batched> FromIterator<R> for RectBatch<R> {
    fn from_iter<I: IntoIterator<Item = R>>(rects: I) -> Self {
        let mut batch = Self::new();
        batch.extend(rects);
        batch
    }
}

/// For each 8-bit mask, the positions of its set bits, packed to the front.
static PACKED_LANES: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut mask = 0;
    while mask < 256 {
        let (mut rest, mut slot) = (mask as u32, 0);
        while rest != 0 {
            table[mask][slot] = rest.trailing_zeros();
            rest &= rest - 1;
            slot += 1;
        }
        mask += 1;
    }
    table
};

fn find(blocks: &[Lanes], ranges: Ranges, indices: &mut Vec<u32>) {
    const RUN: usize = 128;
    indices.clear();
    with_simd!(simd => {
        let [x0, y0, x1, y1] = ranges;
        let mut packed = [0; 8 * RUN];
        for (run, blocks) in blocks.chunks(RUN).enumerate() {
            let mut count = 0;
            for (block, Lanes(lanes)) in (run * RUN..).zip(blocks) {
                let misses = i32x8::load_array_ref(simd, &lanes[0]).simd_gt(x1)
                    | i32x8::load_array_ref(simd, &lanes[1]).simd_gt(y1)
                    | i32x8::load_array_ref(simd, &lanes[2]).simd_lt(x0)
                    | i32x8::load_array_ref(simd, &lanes[3]).simd_lt(y0);
                // Always write eight indices and keep only the hits: no branch depends on the data.
                let hits = !(misses.to_bitmask() as u8);
                let found = u32x8::load_array_ref(simd, &PACKED_LANES[usize::from(hits)]) + 8 * block as u32;
                found.store_slice(&mut packed[count..count + 8]);
                count += hits.count_ones() as usize;
            }
            indices.extend_from_slice(&packed[..count]);
        }
    });
}
