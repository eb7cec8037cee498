//! Moves many boxes of a dynamic BVH at once. Going leaf by leaf reads the tree
//! in order, and threads can share it.

use core::mem;

use fearless_simd::Simd;

use super::dynamic_bvh::{DynamicBvh, MAX_STRETCH};
use super::node::{Node, span};
use super::workers::Workers;
use crate::math::{Backend, Rect, set_bits, with_simd};

/// The ids of the leaf this many nodes on are prefetched.
const PREFETCH_DISTANCE: usize = 3;

/// If more than one box in this many has strayed from its leaf, a rebuild is
/// quicker than moving each.
const BOXES_PER_STRAY: usize = 16;

/// Where new boxes come from.
pub(crate) trait BoxSource: Sync {
    /// Says that `id` will be asked for soon.
    fn prefetch(&self, id: u32);

    /// Says that it is about to be, so that what it points to can be fetched.
    fn prefetch_further(&self, id: u32);

    /// The box of `id`, if it may have changed.
    fn get<S: Simd>(&self, simd: S, id: u32) -> Option<Rect>;
}

impl DynamicBvh {
    /// Does what [`set`](Self::set) would for every id that `source` has a new
    /// box for.
    pub fn set_all(&mut self, source: &impl BoxSource) {
        if self.len == 0 {
            return;
        }
        let threads = Workers::for_items(self.len).count();
        let share = self.tree.nodes.len().div_ceil(threads);
        Workers::each(self.tree.nodes.chunks_mut(share), |nodes| {
            with_simd!(simd => update_leaves(simd, nodes, source));
        });
        self.update_branches(self.tree.root);

        if self.strays.len() > self.len / BOXES_PER_STRAY {
            self.strays.clear();
            self.rebuild();
        }
        while let Some((rect, id)) = self.strays.pop() {
            self.reinsert(id, rect);
        }
    }

    /// Brings the leaves' boxes and marks up to a node, and lists their strays.
    fn update_branches(&mut self, index: u32) {
        let node = self.tree.node(index);
        if node.is_leaf() {
            return;
        }
        let children = node.entries;
        let has_leaves = node.height == 1;
        for lane in set_bits(node.used) {
            if !has_leaves {
                self.update_branches(children[lane]);
            }
            let child = self.tree.node_mut(children[lane]);
            for stray in set_bits(mem::take(&mut child.strays)) {
                self.strays.push((child.get(stray), child.entries[stray]));
            }
            let bounds = child.bounds;
            let is_changed = child.changed != 0;
            let node = self.tree.node_mut(index);
            node.set(lane, bounds);
            node.changed |= u8::from(is_changed) << lane;
        }
        let node = self.tree.node_mut(index);
        node.bounds = node.enclosure(Backend::baseline());
    }
}

#[inline(always)]
fn update_leaves<S: Simd>(simd: S, nodes: &mut [Node], source: &impl BoxSource) {
    for index in 0..nodes.len() {
        if let Some(ahead) = nodes.get(index + PREFETCH_DISTANCE)
            && ahead.is_leaf()
        {
            for id in ahead.entries {
                source.prefetch(id);
            }
        }
        if let Some(next) = nodes.get(index + 1)
            && next.is_leaf()
        {
            for id in next.entries {
                source.prefetch_further(id);
            }
        }
        if nodes[index].is_leaf() {
            update_leaf(simd, &mut nodes[index], source);
        }
    }
}

#[inline(always)]
fn update_leaf<S: Simd>(simd: S, leaf: &mut Node, source: &impl BoxSource) {
    let old_bounds = leaf.bounds;
    let mut bounds = old_bounds;
    for lane in set_bits(leaf.used) {
        if let Some(rect) = source.get(simd, leaf.entries[lane]) {
            leaf.set(lane, rect);
            leaf.changed |= 1 << lane;
            bounds = bounds.union(rect);
        }
    }
    leaf.bounds = bounds;

    // A stray is a box that would stretch the leaf too far on its own.
    let max_span = MAX_STRETCH * leaf.built_span;
    if span(bounds) > max_span {
        leaf.strays = 0;
        for lane in set_bits(leaf.changed) {
            if span(old_bounds.union(leaf.get(lane))) > max_span {
                leaf.strays |= 1 << lane;
            }
        }
    }
}
