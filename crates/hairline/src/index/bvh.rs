//! The bounding volume hierarchy: how it is built, and searched by area and by
//! distance.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::node::Node;
use crate::math::{LANES, Rect, first_lane, greater, lesser, set_bits, sort_distinct, sort_key};

/// A balanced tree of 2²⁶ boxes has nine levels. One that grows past this many
/// is rebuilt.
pub(super) const MAX_DEPTH: usize = 11;

/// A box and its id.
pub(super) type Item = (Rect, u32);

/// A tree of boxes with all its leaves at one depth.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bvh {
    pub(super) nodes: Vec<Node>,
    pub(super) root: u32,
}

impl Bvh {
    pub fn new(mut items: Vec<Item>) -> Self {
        let mut bvh = Self::default();
        sort_spatially(&mut items);
        bvh.fill(&mut items);
        bvh
    }

    #[inline(always)]
    pub(super) fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    #[inline(always)]
    pub(super) fn node_mut(&mut self, index: u32) -> &mut Node {
        &mut self.nodes[index as usize]
    }

    /// `None` if the tree is empty.
    #[inline(always)]
    pub(super) fn root_node(&self) -> Option<&Node> {
        self.nodes.get(self.root as usize)
    }

    /// Replaces the contents with a balanced tree of these items, which should
    /// be [sorted](sort_spatially).
    pub(super) fn fill(&mut self, items: &mut [Item]) {
        self.nodes.clear();
        if items.is_empty() {
            return;
        }
        // The least height at which 8^(height + 1) boxes fit.
        let height = (items.len() - 1).max(1).ilog(LANES);
        self.root = self.build(items, height as u8);
    }

    /// Nodes are laid out depth first, so that what is near in space is near in
    /// memory.
    fn build(&mut self, items: &mut [Item], height: u8) -> u32 {
        let index = self.nodes.len() as u32;
        self.nodes.push(Node::empty(height));
        if height == 0 {
            sort_distinct(items, |a, b| a.1.cmp(&b.1));
            for &(rect, id) in &*items {
                self.node_mut(index).add(rect, id);
            }
        } else {
            for group in items.chunks_mut(LANES.pow(height.into())) {
                let child = self.build(group, height - 1);
                let bounds = self.node(child).bounds;
                let lane = self.node_mut(index).add(bounds, child);
                self.node_mut(child).set_parent(index, lane);
            }
        }
        self.node_mut(index).reset_bounds();
        index
    }

    /// Visits the ids whose boxes share a point with `area`.
    #[inline]
    pub fn search(&self, area: Rect, visit: impl FnMut(u32) -> ControlFlow<()>) -> ControlFlow<()> {
        self.search_if(area, |_| true, visit)
    }

    /// Like [`search`](Self::search), but enters a branch only if its box
    /// passes `is_wanted`.
    #[inline]
    pub fn search_if(
        &self,
        area: Rect,
        mut is_wanted: impl FnMut(Rect) -> bool,
        mut visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(root) = self.root_node() else {
            return ControlFlow::Continue(());
        };
        // Depth first. `pending` is the lanes of `node` that meet the area and
        // are still to visit, and the stacks have the same for the nodes above.
        let mut node = root;
        let mut pending = root.find(area);
        let mut nodes_above = [root; MAX_DEPTH];
        let mut pending_above = [0; MAX_DEPTH];
        let mut depth = 0;
        loop {
            if node.is_leaf() {
                for lane in set_bits(pending) {
                    visit(node.entries[lane])?;
                }
                pending = 0;
            }
            if pending == 0 {
                if depth == 0 {
                    return ControlFlow::Continue(());
                }
                depth -= 1;
                node = nodes_above[depth];
                pending = pending_above[depth];
            }
            let lane = first_lane(pending.into());
            pending &= pending - 1;
            if is_wanted(node.get(lane)) {
                // A node with no lane left is overwritten by the next.
                nodes_above[depth] = node;
                pending_above[depth] = pending;
                depth += usize::from(pending != 0);
                node = self.node(node.entries[lane]);
                pending = node.find(area);
            }
        }
    }

    /// Visits ids, nearer boxes first, skipping those farther from `area` than
    /// `limit`. `visit` gives the new limit, and so does this.
    pub fn nearest(&self, area: Rect, limit: f64, visit: &mut impl FnMut(u32) -> f64) -> f64 {
        match self.root_node() {
            Some(root) => self.nearest_below(root, area, limit, visit),
            None => limit,
        }
    }

    fn nearest_below(
        &self,
        node: &Node,
        area: Rect,
        mut limit: f64,
        visit: &mut impl FnMut(u32) -> f64,
    ) -> f64 {
        let mut by_distance = [(f64::INFINITY, 0); LANES];
        let by_distance = &mut by_distance[..node.used.count_ones() as usize];
        for (slot, lane) in by_distance.iter_mut().zip(set_bits(node.used)) {
            *slot = (node.get(lane).squared_distance(area), node.entries[lane]);
        }
        by_distance.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));

        for &(squared_distance, entry) in &*by_distance {
            if squared_distance > limit * limit {
                break;
            }
            limit = if node.is_leaf() {
                visit(entry)
            } else {
                self.nearest_below(self.node(entry), area, limit, visit)
            };
        }
        limit
    }
}

/// Puts the items in the order of a tree's leaves, by splitting them from the
/// top down.
pub(super) fn sort_spatially(items: &mut [Item]) {
    if items.len() > LANES {
        let (low, high) = halve(items);
        sort_spatially(low);
        sort_spatially(high);
    }
}

/// One split of that sort. It cuts at a multiple of what a child can hold,
/// which fills every child but one.
pub(super) fn halve(items: &mut [Item]) -> (&mut [Item], &mut [Item]) {
    let capacity = LANES.pow((items.len() - 1).ilog(LANES));
    let children = items.len().div_ceil(capacity);
    split(items, children / 2 * capacity)
}

/// Parts the `count` lowest boxes from the rest, along whichever of the four
/// sides is most spread. Taking a box as a point in four dimensions keeps large
/// boxes away from small ones.
pub(super) fn split(items: &mut [Item], count: usize) -> (&mut [Item], &mut [Item]) {
    debug_assert!(0 < count && count < items.len());
    // One call for each side, so that the comparison has no choice to make.
    match most_spread_side(items) {
        0 => items.select_nth_unstable_by_key(count, |&(rect, id)| rank(rect.min().x, id)),
        1 => items.select_nth_unstable_by_key(count, |&(rect, id)| rank(rect.min().y, id)),
        2 => items.select_nth_unstable_by_key(count, |&(rect, id)| rank(rect.max().x, id)),
        _ => items.select_nth_unstable_by_key(count, |&(rect, id)| rank(rect.max().y, id)),
    };
    items.split_at_mut(count)
}

/// Ties go by id, so the tree does not depend on how the standard library
/// selects.
#[inline(always)]
fn rank(side: f32, id: u32) -> i64 {
    i64::from(sort_key(side)) << u32::BITS | i64::from(id)
}

/// Which of the boxes' least x, least y, greatest x and greatest y varies most.
fn most_spread_side(items: &[Item]) -> usize {
    let mut low = [f32::INFINITY; 4];
    let mut high = [f32::NEG_INFINITY; 4];
    for (rect, _) in items {
        let sides = [rect.min().x, rect.min().y, rect.max().x, rect.max().y];
        for side in 0..4 {
            low[side] = lesser(sides[side], low[side]);
            high[side] = greater(sides[side], high[side]);
        }
    }
    let mut best = 0;
    for side in 1..4 {
        if high[side] - low[side] > high[best] - low[best] {
            best = side;
        }
    }
    best
}
