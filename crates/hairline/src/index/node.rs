//! A node of the BVH: eight boxes, laid out so that all are tested at once.

use fearless_simd::{f32x8, prelude::*};

use crate::math::{Backend, LANES, Rect, Vec2, prefetch_lines, set_bits};

/// Stands for no node and for no place.
pub(super) const NONE: u32 = u32::MAX;

/// When a new box picks a lane, this share of the lane's own span counts as a
/// cost beside its growth. So of lanes that hold the box, the smallest wins.
const COST_OF_SIZE: f32 = 0.125;

/// Eight boxes as their least x, least y, greatest x and greatest y.
pub(super) type Columns<S> = [f32x8<S>; 4];

/// Width plus height, which unlike area says something about a box that is
/// flat.
#[inline(always)]
pub(super) fn span(rect: Rect) -> f32 {
    rect.size().x + rect.size().y
}

/// A bit for each of eight boxes that shares a point with `rect`.
#[inline(always)]
pub(super) fn lanes_meeting<S: Simd>(boxes: &Columns<S>, rect: Rect) -> u8 {
    let [min_x, min_y, max_x, max_y] = boxes;
    let meet_in_x = min_x.simd_le(rect.max().x) & max_x.simd_ge(rect.min().x);
    let meet_in_y = min_y.simd_le(rect.max().y) & max_y.simd_ge(rect.min().y);
    (meet_in_x & meet_in_y).to_bitmask() as u8
}

/// Eight boxes, one to a lane. Each set of lanes is a mask, with a bit for
/// each.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Node {
    min_x: [f32; LANES],
    min_y: [f32; LANES],
    max_x: [f32; LANES],
    max_y: [f32; LANES],
    /// What each box belongs to: an id in a leaf, and elsewhere a child node.
    pub(super) entries: [u32; LANES],
    /// Holds all the lanes. The parent's lane has a copy.
    pub(super) bounds: Rect,
    /// The span of `bounds` when the node was made or last given an entry. How
    /// far it has stretched since tells how badly the tree fits its boxes now.
    pub(super) built_span: f32,
    pub(super) parent: u32,
    /// Which of the parent's lanes it is in.
    pub(super) lane: u8,
    /// The lanes in or under which something has changed.
    pub(super) changed: u8,
    /// The lanes that hold a box.
    pub(super) used: u8,
    /// The lanes whose boxes have gone too far from the rest, during a bulk
    /// update.
    pub(super) strays: u8,
    /// Zero for a leaf.
    pub(super) height: u8,
}

impl Node {
    pub(super) fn empty(height: u8) -> Self {
        Self {
            min_x: [f32::INFINITY; LANES],
            min_y: [f32::INFINITY; LANES],
            max_x: [f32::NEG_INFINITY; LANES],
            max_y: [f32::NEG_INFINITY; LANES],
            entries: [0; LANES],
            bounds: Rect::EMPTY,
            built_span: 0.0,
            parent: NONE,
            lane: 0,
            changed: 0,
            used: 0,
            strays: 0,
            height,
        }
    }

    #[inline(always)]
    pub(super) fn is_leaf(&self) -> bool {
        self.height == 0
    }

    pub(super) fn is_full(&self) -> bool {
        self.used == u8::MAX
    }

    #[inline(always)]
    pub(super) fn is_changed(&self, lane: usize) -> bool {
        self.changed >> lane & 1 == 1
    }

    /// Which of the parent's lanes it is in. The remainder changes nothing, and
    /// spares a bounds check.
    #[inline(always)]
    pub(super) fn lane_in_parent(&self) -> usize {
        usize::from(self.lane) % LANES
    }

    #[inline]
    pub(super) fn set_parent(&mut self, parent: u32, lane: usize) {
        self.parent = parent;
        self.lane = lane as u8;
    }

    /// Asks for the node's three cache lines.
    #[inline(always)]
    pub(super) fn prefetch(&self) {
        prefetch_lines::<3>(self);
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
    pub(super) fn reset_bounds(&mut self) {
        self.bounds = self.enclosure(Backend::baseline());
        self.built_span = span(self.bounds);
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> Rect {
        Rect::from_min_max(
            Vec2::new(self.min_x[lane], self.min_y[lane]),
            Vec2::new(self.max_x[lane], self.max_y[lane]),
        )
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, rect: Rect) {
        self.min_x[lane] = rect.min().x;
        self.min_y[lane] = rect.min().y;
        self.max_x[lane] = rect.max().x;
        self.max_y[lane] = rect.max().y;
    }

    /// Puts a box in the first free lane, and gives that lane.
    #[inline]
    pub(super) fn add(&mut self, rect: Rect, entry: u32) -> usize {
        debug_assert!(!self.is_full());
        let lane = self.used.trailing_ones() as usize;
        self.set(lane, rect);
        self.entries[lane] = entry;
        self.used |= 1 << lane;
        lane
    }

    pub(super) fn remove(&mut self, lane: usize) {
        self.set(lane, Rect::EMPTY);
        self.used &= !(1 << lane);
        self.changed &= self.used;
    }

    /// The lane whose box would grow least by taking in `rect`.
    pub(super) fn best_lane_for(&self, rect: Rect) -> usize {
        debug_assert!(self.used != 0);
        let [min_x, min_y, max_x, max_y] = self.columns(Backend::baseline());
        let span_before = (max_x - min_x) + (max_y - min_y);
        let width_after = max_x.max(rect.max().x) - min_x.min(rect.min().x);
        let height_after = max_y.max(rect.max().y) - min_y.min(rect.min().y);
        let cost = (width_after + height_after) - span_before * (1.0 - COST_OF_SIZE);

        let mut lanes = set_bits(self.used);
        let mut best = lanes.next().unwrap_or(0);
        for lane in lanes {
            if cost[lane] < cost[best] {
                best = lane;
            }
        }
        best
    }

    #[inline(always)]
    pub(super) fn columns<S: Simd>(&self, simd: S) -> Columns<S> {
        [
            f32x8::load_array_ref(simd, &self.min_x),
            f32x8::load_array_ref(simd, &self.min_y),
            f32x8::load_array_ref(simd, &self.max_x),
            f32x8::load_array_ref(simd, &self.max_y),
        ]
    }

    /// The lanes whose boxes share a point with `rect`. It uses the baseline
    /// instructions, since one search is too short to pay for a choice of them.
    #[inline]
    pub(super) fn find(&self, rect: Rect) -> u8 {
        lanes_meeting(&self.columns(Backend::baseline()), rect) & self.used
    }

    /// The smallest box around all the lanes.
    #[inline(always)]
    pub(super) fn enclosure<S: Simd>(&self, simd: S) -> Rect {
        let [min_x, min_y, max_x, max_y] = self.columns(simd);
        Rect::from_min_max(
            Vec2::new(min_x.reduce_min(), min_y.reduce_min()),
            Vec2::new(max_x.reduce_max(), max_y.reduce_max()),
        )
    }
}
