//! Finds the pairs of boxes that meet, by descending two BVHs together.
//!
//! Each step takes a node of each tree, tests the eight boxes of one against
//! the eight of the other, and goes on below the lanes that met ([`descend`]).
//! The broad phase does that for bodies, with [`ChangedPairs`]. The mid phase
//! does it for the parts of two shapes at any angle, with [`RotatedPairs`].

use alloc::vec::Vec;
use core::ops::ControlFlow;

use fearless_simd::Simd;

use super::bvh::Bvh;
use super::node::{Columns, Node, lanes_meeting, span};
use crate::math::{BoxTransform, LANES, Rect, Vec2, break_if, set_bits, with_simd};

/// A node of each tree. If the trees and the nodes are the same, it stands for
/// the pairs within it.
pub(crate) type NodePair = [u32; 2];

/// Of two nodes, only the larger is opened if its span is over this many times
/// the other's. Otherwise one of its lanes would meet all the other's lanes.
const UNLIKE_SIZES: f32 = 2.0;

/// Which lanes of a node `a` meet which lanes of a node `b`, as an 8 × 8 table.
/// Bit 8r + c is for row r, a lane of `a`, and column c, a lane of `b`.
#[derive(Clone, Copy)]
struct LanePairs(u64);

/// The first column. A row's bits times this are the same bits in every row.
const EVERY_ROW: u64 = 0x0101_0101_0101_0101;
const DIAGONAL: u64 = 0x8040_2010_0804_0201;
const ABOVE_DIAGONAL: u64 = 0x0080_c0e0_f0f8_fcfe;

/// The whole of each row whose bit is set.
#[inline(always)]
fn whole_rows(lanes: u8) -> u64 {
    // Row r keeps only bit r. Adding 0x7f carries that to the top of the row.
    let one_bit_each = (u64::from(lanes) * EVERY_ROW) & DIAGONAL;
    let first_column = (one_bit_each + 0x7f * EVERY_ROW) >> 7 & EVERY_ROW;
    first_column * 0xff
}

/// The whole of each column whose bit is set.
#[inline(always)]
fn whole_columns(lanes: u8) -> u64 {
    u64::from(lanes) * EVERY_ROW
}

impl LanePairs {
    #[inline(always)]
    fn row(self, row: usize) -> u8 {
        (self.0 >> (LANES * row)) as u8
    }

    /// The lanes of `b` that meet any lane of `a`.
    #[inline(always)]
    fn columns(self) -> u8 {
        let mut columns = 0;
        for row in self.0.to_le_bytes() {
            columns |= row;
        }
        columns
    }

    /// Visits the two entries of each pair of lanes.
    #[inline(always)]
    fn for_each_entry(self, a: &Node, b: &Node, mut visit: impl FnMut([u32; 2])) {
        let mut rest = self.0;
        while rest != 0 {
            let bit = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            visit([a.entries[bit / LANES % LANES], b.entries[bit % LANES]]);
        }
    }
}

/// Visits the pairs of nodes to test next, below a pair whose lanes met as
/// `hits` says. At most one of the two is a leaf.
#[inline(always)]
fn descend(pair: NodePair, a: &Node, b: &Node, hits: LanePairs, mut visit: impl FnMut(NodePair)) {
    debug_assert!(!(a.is_leaf() && b.is_leaf()));
    if b.is_leaf() || (!a.is_leaf() && span(a.bounds) > UNLIKE_SIZES * span(b.bounds)) {
        for row in 0..LANES {
            if hits.row(row) != 0 {
                visit([a.entries[row], pair[1]]);
            }
        }
    } else if a.is_leaf() || span(b.bounds) > UNLIKE_SIZES * span(a.bounds) {
        for column in set_bits(hits.columns()) {
            visit([pair[0], b.entries[column]]);
        }
    } else {
        hits.for_each_entry(a, b, visit);
    }
}

/// The pair of roots, unless a tree is empty.
fn roots([a, b]: [&Bvh; 2]) -> Option<NodePair> {
    if a.nodes.is_empty() || b.nodes.is_empty() {
        return None;
    }
    Some([a.root, b.root])
}

/// A search for the pairs in which at least one box is marked as changed.
#[derive(Clone, Copy)]
pub(crate) struct ChangedPairs<'a> {
    /// Two trees in the same coordinates, or one tree twice.
    pub trees: [&'a Bvh; 2],
    /// What is added to each tree's ids.
    pub id_offsets: [u32; 2],
}

impl ChangedPairs<'_> {
    /// Where the search starts.
    pub fn roots(&self) -> Option<NodePair> {
        roots(self.trees)
    }

    /// Works through `pending`, depth first, and adds each pair of ids to
    /// `found` as `[lower, higher]`.
    pub fn finish(&self, pending: &mut Vec<NodePair>, found: &mut Vec<[u32; 2]>) {
        with_simd!(simd => {
            while let Some(pair) = pending.pop() {
                self.step(simd, pair, pending, found);
            }
        });
    }

    /// The same, but breadth first and only until `count` pairs are pending, to
    /// be shared out among threads.
    pub fn fan_out(&self, pending: &mut Vec<NodePair>, found: &mut Vec<[u32; 2]>, count: usize) {
        with_simd!(simd => {
            while (1..count).contains(&pending.len()) {
                let pair = pending.remove(0);
                self.step(simd, pair, pending, found);
            }
        });
    }

    #[inline(always)]
    fn step<S: Simd>(
        &self,
        simd: S,
        pair: NodePair,
        pending: &mut Vec<NodePair>,
        found: &mut Vec<[u32; 2]>,
    ) {
        let a = self.trees[0].node(pair[0]);
        let b = self.trees[1].node(pair[1]);
        let hits = changed_hits(simd, a, b);
        if a.is_leaf() && b.is_leaf() {
            hits.for_each_entry(a, b, |ids| {
                let id_a = ids[0] + self.id_offsets[0];
                let id_b = ids[1] + self.id_offsets[1];
                found.push([id_a.min(id_b), id_a.max(id_b)]);
            });
        } else {
            descend(pair, a, b, hits, |below| pending.push(below));
        }
    }
}

/// The pairs of lanes whose boxes meet, and of which one has changed.
#[inline(always)]
fn changed_hits<S: Simd>(simd: S, a: &Node, b: &Node) -> LanePairs {
    let hits = all_hits(simd, a, b).0;
    LanePairs(hits & (whole_rows(a.changed) | whole_columns(b.changed)))
}

/// The pairs of lanes whose boxes meet.
#[inline(always)]
fn all_hits<S: Simd>(simd: S, a: &Node, b: &Node) -> LanePairs {
    // All 64 tests, with no branch: skipping rows would cost more in
    // mispredicted branches than it saves.
    let boxes_of_b = b.columns(simd);
    let mut hits = 0;
    for row in 0..LANES {
        hits |= u64::from(lanes_meeting(&boxes_of_b, a.get(row))) << (LANES * row);
    }
    hits &= whole_rows(a.used) & whole_columns(b.used);
    if core::ptr::eq(a, b) {
        // Within one node, each pair counts once. A box is no pair with itself,
        // but a branch has pairs within it.
        hits &= if a.is_leaf() {
            ABOVE_DIAGONAL
        } else {
            ABOVE_DIAGONAL | DIAGONAL
        };
    }
    LanePairs(hits)
}

impl Bvh {
    /// Visits each pair of ids whose boxes meet, and breaks if that may not
    /// have been all of them. Each leaf looks at no more than `max_leaves`
    /// around it, so boxes on one spot cost no more than so many each, and hide
    /// no pair elsewhere.
    #[inline]
    pub fn for_each_pair(
        &self,
        max_leaves: usize,
        mut visit: impl FnMut([u32; 2]),
    ) -> ControlFlow<()> {
        let mut is_cut_short = false;
        let mut others = Vec::with_capacity(max_leaves);
        for (index, leaf) in (0..).zip(&self.nodes) {
            if !leaf.is_leaf() {
                continue;
            }
            others.clear();
            let search = self.list_leaves(self.root, leaf.bounds, max_leaves, &mut others);
            is_cut_short |= search.is_break();
            for &other_index in &others {
                // A large leaf may run out of budget, so the smaller of two is
                // the one that reports their pairs.
                let other = self.node(other_index);
                if (span(leaf.bounds), index) <= (span(other.bounds), other_index) {
                    let hits = with_simd!(simd => all_hits(simd, leaf, other));
                    hits.for_each_entry(leaf, other, &mut visit);
                }
            }
        }
        break_if(is_cut_short)
    }

    /// Adds the leaves under a node that meet `area`, up to `limit` in all.
    fn list_leaves(
        &self,
        index: u32,
        area: Rect,
        limit: usize,
        found: &mut Vec<u32>,
    ) -> ControlFlow<()> {
        let node = self.node(index);
        if node.is_leaf() {
            found.push(index);
            return break_if(found.len() == limit);
        }
        for lane in set_bits(node.find(area)) {
            self.list_leaves(node.entries[lane], area, limit, found)?;
        }
        ControlFlow::Continue(())
    }
}

/// A search of two trees that each have coordinates of their own.
pub(crate) struct RotatedPairs<'a> {
    pub trees: [&'a Bvh; 2],
    /// From the first tree's coordinates to the second's, and back.
    pub transforms: &'a [BoxTransform; 2],
}

/// Takes up to 64 pairs of ids that were found together.
type VisitBatch<'a> = &'a mut dyn FnMut(&[[u32; 2]]) -> ControlFlow<()>;

impl RotatedPairs<'_> {
    /// Visits the pairs of ids, in no fixed order.
    pub fn run(&self, visit: VisitBatch) -> ControlFlow<()> {
        match roots(self.trees) {
            Some(pair) => self.search_below(pair, visit),
            None => ControlFlow::Continue(()),
        }
    }

    fn search_below(&self, pair: NodePair, visit: VisitBatch) -> ControlFlow<()> {
        let a = self.trees[0].node(pair[0]);
        let b = self.trees[1].node(pair[1]);
        let hits = with_simd!(simd => rotated_hits(simd, a, b, self.transforms));
        if hits.0 == 0 {
            return ControlFlow::Continue(());
        }

        let mut batch = [[0; 2]; LANES * LANES];
        let mut count = 0;
        let add = |entries| {
            batch[count] = entries;
            count += 1;
        };
        if a.is_leaf() && b.is_leaf() {
            hits.for_each_entry(a, b, add);
            return visit(&batch[..count]);
        }
        descend(pair, a, b, hits, add);
        for below in &batch[..count] {
            self.trees[0].node(below[0]).prefetch();
            self.trees[1].node(below[1]).prefetch();
        }
        for &below in &batch[..count] {
            self.search_below(below, visit)?;
        }
        ControlFlow::Continue(())
    }
}

/// The pairs of lanes that no axis of either tree separates. That is the
/// separating axis test for two rotated boxes.
#[inline(always)]
fn rotated_hits<S: Simd>(simd: S, a: &Node, b: &Node, transforms: &[BoxTransform; 2]) -> LanePairs {
    let boxes_of_a = a.columns(simd);
    let boxes_of_b = b.columns(simd);
    let a_seen_by_b = transforms[0].apply_to_boxes(boxes_of_a);
    let b_seen_by_a = transforms[1].apply_to_boxes(boxes_of_b);
    let mut hits = 0;
    for row in 0..LANES {
        let on_axes_of_b = lanes_meeting(&boxes_of_b, box_in_lane(&a_seen_by_b, row));
        let on_axes_of_a = lanes_meeting(&b_seen_by_a, a.get(row));
        hits |= u64::from(on_axes_of_a & on_axes_of_b) << (LANES * row);
    }
    LanePairs(hits & whole_rows(a.used) & whole_columns(b.used))
}

#[inline(always)]
fn box_in_lane<S: Simd>(boxes: &Columns<S>, lane: usize) -> Rect {
    let [min_x, min_y, max_x, max_y] = boxes;
    Rect::from_min_max(
        Vec2::new(min_x[lane], min_y[lane]),
        Vec2::new(max_x[lane], max_y[lane]),
    )
}
