use fearless_simd::{f32x8, prelude::*};

use crate::math::{Backend, Rect, Vec2, prefetch, set_bits};

/// Stands for no node and for no place.
pub(super) const NONE: u32 = u32::MAX;

/// Width plus height, which unlike area says something about a box that is flat.
#[inline(always)]
pub(super) fn span(rect: Rect) -> f32 {
    rect.size().x + rect.size().y
}

/// Eight boxes, one to a lane. In a leaf each belongs to an id, and elsewhere to a child node.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Node {
    min_x: [f32; 8],
    min_y: [f32; 8],
    max_x: [f32; 8],
    max_y: [f32; 8],
    pub(super) entries: [u32; 8],
    /// Holds all the lanes. The parent's lane has a copy.
    pub(super) bounds: Rect,
    /// The span of `bounds` when the node was made.
    pub(super) first_span: f32,
    pub(super) parent: u32,
    /// Which of the parent's lanes it is in.
    pub(super) lane: u8,
    /// The lanes in or under which something has changed.
    pub(super) changed: u8,
    /// The lanes that hold a box.
    pub(super) used: u8,
    /// The lanes whose boxes have gone too far from the rest, during a move of many.
    pub(super) strays: u8,
    /// Zero for a leaf.
    pub(super) height: u8,
}

impl Node {
    pub(super) fn empty(height: u8) -> Self {
        let (low, high) = ([f32::INFINITY; 8], [f32::NEG_INFINITY; 8]);
        Self {
            min_x: low,
            min_y: low,
            max_x: high,
            max_y: high,
            entries: [0; 8],
            bounds: Rect::NOTHING,
            first_span: 0.0,
            parent: NONE,
            lane: 0,
            changed: 0,
            used: 0,
            strays: 0,
            height,
        }
    }

    /// Asks for the node's three cache lines.
    #[inline(always)]
    pub(super) fn prefetch(&self) {
        prefetch(&self.min_x);
        prefetch(&self.max_x);
        prefetch(&self.entries);
    }

    /// Empties the node where it stands.
    pub(super) fn clear(&mut self) {
        *self = Self {
            parent: self.parent,
            lane: self.lane,
            ..Self::empty(self.height)
        };
    }

    /// Takes the lanes as they are now to be the node's proper size.
    pub(super) fn renew(&mut self) {
        self.bounds = self.enclosure(Backend::baseline());
        self.first_span = span(self.bounds);
    }

    pub(super) fn remove(&mut self, lane: usize) {
        self.set(lane, Rect::NOTHING);
        self.used &= !(1 << lane);
        self.changed &= self.used;
    }

    /// The lane whose box would grow least by taking in `rect`; of equals, the smaller.
    pub(super) fn best_lane_for(&self, rect: Rect) -> usize {
        let simd = Backend::baseline();
        let [min_x, min_y, max_x, max_y] = self.columns(simd);
        let before = (max_x - min_x) + (max_y - min_y);
        let after = (max_x.max(rect.max().x) - min_x.min(rect.min().x))
            + (max_y.max(rect.max().y) - min_y.min(rect.min().y));
        let cost = after - before * 0.875;
        set_bits(self.used)
            .reduce(|best, lane| if cost[lane] < cost[best] { lane } else { best })
            .unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> Rect {
        Rect::between(
            Vec2::new(self.min_x[lane], self.min_y[lane]),
            Vec2::new(self.max_x[lane], self.max_y[lane]),
        )
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, rect: Rect) {
        (self.min_x[lane], self.min_y[lane]) = (rect.min().x, rect.min().y);
        (self.max_x[lane], self.max_y[lane]) = (rect.max().x, rect.max().y);
    }

    /// Puts a box in the first free lane.
    #[inline]
    pub(super) fn add(&mut self, rect: Rect, entry: u32) -> usize {
        let lane = self.used.trailing_ones() as usize;
        self.set(lane, rect);
        self.entries[lane] = entry;
        self.used |= 1 << lane;
        lane
    }

    #[inline(always)]
    pub(super) fn columns<S: Simd>(&self, simd: S) -> [f32x8<S>; 4] {
        [
            f32x8::load_array_ref(simd, &self.min_x),
            f32x8::load_array_ref(simd, &self.min_y),
            f32x8::load_array_ref(simd, &self.max_x),
            f32x8::load_array_ref(simd, &self.max_y),
        ]
    }

    /// The lanes whose boxes share a point with `rect`.
    #[inline(always)]
    pub(super) fn meeting<S: Simd>(&self, simd: S, rect: Rect) -> u8 {
        let [min_x, min_y, max_x, max_y] = self.columns(simd);
        let across = min_x.simd_le(rect.max().x) & max_x.simd_ge(rect.min().x);
        let along = min_y.simd_le(rect.max().y) & max_y.simd_ge(rect.min().y);
        (across & along).to_bitmask() as u8 & self.used
    }

    /// [`meeting`](Self::meeting), for searches too short to pay for a choice of instructions.
    #[inline]
    pub(super) fn find(&self, rect: Rect) -> u8 {
        self.meeting(Backend::baseline(), rect)
    }

    /// The smallest box around all the lanes.
    #[inline(always)]
    pub(super) fn enclosure<S: Simd>(&self, simd: S) -> Rect {
        let [min_x, min_y, max_x, max_y] = self.columns(simd);
        Rect::between(
            Vec2::new(min_x.reduce_min(), min_y.reduce_min()),
            Vec2::new(max_x.reduce_max(), max_y.reduce_max()),
        )
    }
}
