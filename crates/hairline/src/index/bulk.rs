//! Moves many boxes at once. Going leaf by leaf reads the tree in order, and threads can share it.

use super::moving::{MAX_STRETCH, MovingTree};
use super::node::{Node, span};
use super::workers::Workers;
use crate::math::{Backend, Rect, set_bits, with_simd};

use fearless_simd::Simd;

/// The ids of the leaf this many nodes on are announced.
const READ_AHEAD: usize = 3;

/// Where new boxes come from.
pub(crate) trait Boxes: Sync {
    /// Says that `id` will be asked for soon.
    fn expect(&self, id: u32);

    /// The box of `id`, if it may have changed.
    fn get<S: Simd>(&self, simd: S, id: u32) -> Option<Rect>;
}

impl MovingTree {
    /// Does what [`set`](Self::set) would for every id that `boxes` has a new box for.
    pub fn set_all(&mut self, boxes: &impl Boxes) {
        if self.len == 0 {
            return;
        }
        let share = self
            .tree
            .nodes
            .len()
            .div_ceil(Workers::for_items(self.len).count());
        Workers::each(self.tree.nodes.chunks_mut(share), |nodes| {
            renew_leaves(nodes, boxes)
        });
        self.gather(self.tree.root);
        if self.strays.len() > self.len / 16 {
            self.strays.clear();
            self.rebuild();
        }
        while let Some((rect, id)) = self.strays.pop() {
            self.reinsert(id, rect);
        }
    }

    /// Brings the leaves' boxes and marks up to a node, and lists their strays.
    fn gather(&mut self, index: u32) {
        let Node {
            entries,
            used,
            height,
            ..
        } = self.tree.nodes[index as usize];
        if height == 0 {
            return;
        }
        for lane in set_bits(used) {
            if height > 1 {
                self.gather(entries[lane]);
            }
            let child = &mut self.tree.nodes[entries[lane] as usize];
            let strays = set_bits(core::mem::take(&mut child.strays));
            self.strays
                .extend(strays.map(|lane| (child.get(lane), child.entries[lane])));
            let (bounds, is_changed) = (child.bounds, child.changed != 0);
            let node = &mut self.tree.nodes[index as usize];
            node.set(lane, bounds);
            node.changed |= u8::from(is_changed) << lane;
        }
        let node = &mut self.tree.nodes[index as usize];
        node.bounds = node.enclosure(Backend::baseline());
    }
}

fn renew_leaves(nodes: &mut [Node], boxes: &impl Boxes) {
    with_simd!(simd => for index in 0..nodes.len() {
        if let Some(next) = nodes.get(index + READ_AHEAD).filter(|next| next.height == 0) {
            next.entries.iter().for_each(|&id| boxes.expect(id));
        }
        let leaf = &mut nodes[index];
        if leaf.height > 0 {
            continue;
        }
        let (before, mut bounds) = (leaf.bounds, leaf.bounds);
        for lane in set_bits(leaf.used) {
            if let Some(rect) = boxes.get(simd, leaf.entries[lane]) {
                leaf.set(lane, rect);
                leaf.changed |= 1 << lane;
                bounds = bounds.union(rect);
            }
        }
        leaf.bounds = bounds;
        if span(bounds) > MAX_STRETCH * leaf.first_span {
            let is_stray = |lane: &usize| span(before.union(leaf.get(*lane))) > MAX_STRETCH * leaf.first_span;
            leaf.strays = set_bits(leaf.changed).filter(is_stray).fold(0, |strays, lane| strays | 1 << lane);
        }
    });
}
