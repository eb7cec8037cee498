//! A tree whose boxes come, go and move, and which can be searched after every single change.
//!
//! A move writes the box and widens the branches above it. [`MovingTree::refit`] tightens them again,
//! along the changed paths only. When wear has cost about as much as a rebuild would, it is rebuilt.

use alloc::vec::Vec;

use fearless_simd::Simd;

use super::build::split;
use super::node::{NONE, Node, span};
use super::room::trim;
use super::tree::{MAX_DEPTH, Tree};
use crate::math::{Backend, Rect, set_bits, with_simd};

/// A box that would stretch its leaf to this many times its first span goes to another leaf.
pub(super) const MAX_STRETCH: f32 = 2.0;

/// A rebuild costs about as much as searching this many times as many nodes as there are.
const REBUILD_COST: f32 = 8.0;

/// Branches above the leaves keep this share of their span to spare, so that small moves stop there.
const LEEWAY: f32 = 1.0 / 256.0;

const READ_AHEAD: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct MovingTree {
    pub tree: Tree,
    /// For each id, 8 × its leaf + its lane, or `NONE`.
    places: Vec<u32>,
    free_nodes: Vec<u32>,
    pub(super) len: usize,
    /// Boxes put in one by one since the last rebuild.
    churn: usize,
    /// The extra node visits that loose branches have caused since then, roughly.
    wear: f32,
    scratch: Vec<(Rect, u32)>,
    /// Boxes that wait for another leaf, during a move of many.
    pub(super) strays: Vec<(Rect, u32)>,
}

impl Clone for MovingTree {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.tree.nodes.clone_from(&source.tree.nodes);
        self.places.clone_from(&source.places);
        self.free_nodes.clone_from(&source.free_nodes);
        (self.tree.root, self.len, self.churn, self.wear) =
            (source.tree.root, source.len, source.churn, source.wear);
    }
}

impl MovingTree {
    /// Adds or moves the box of `id`, and marks it as changed.
    #[inline(always)]
    pub fn set(&mut self, id: u32, rect: Rect) {
        // Games mostly move bodies in the order of their ids, which is no order in space.
        if let Some(leaf) = self
            .places
            .get(id as usize + READ_AHEAD)
            .and_then(|place| self.tree.nodes.get(*place as usize / 8))
        {
            leaf.prefetch();
        }
        if let Some(&place) = self.places.get(id as usize).filter(|&&place| place != NONE) {
            let (index, lane) = (place / 8, place as usize % 8);
            let leaf = &mut self.tree.nodes[index as usize];
            let grown = leaf.bounds.union(rect);
            if span(grown) <= MAX_STRETCH * leaf.first_span {
                leaf.set(lane, rect);
                (leaf.bounds, leaf.changed) = (grown, leaf.changed | 1 << lane);
                // Whether a leaf grew is a coin toss, so its parent is told in any case.
                let (index, lane) = (leaf.parent, usize::from(leaf.lane) % 8);
                if let Some(parent) = self.tree.nodes.get_mut(index as usize) {
                    parent.set(lane, grown);
                    let is_news = (parent.changed == 0) | !parent.bounds.holds(rect);
                    parent.changed |= 1 << lane;
                    if is_news {
                        self.widen(index, rect);
                    }
                }
                return;
            }
        }
        self.reinsert(id, rect);
    }

    /// Makes a node and those above it hold `rect`, and marks the path as changed.
    #[inline(never)]
    fn widen(&mut self, mut index: u32, rect: Rect) {
        loop {
            let node = &mut self.tree.nodes[index as usize];
            node.bounds = node.bounds.union(rect);
            let (bounds, lane) = (node.bounds, usize::from(node.lane) % 8);
            index = node.parent;
            let Some(parent) = self.tree.nodes.get_mut(index as usize) else {
                return;
            };
            parent.set(lane, bounds);
            let is_news = (parent.changed == 0) | !parent.bounds.holds(rect);
            parent.changed |= 1 << lane;
            if !is_news {
                return;
            }
        }
    }

    #[inline(never)]
    pub(super) fn reinsert(&mut self, id: u32, rect: Rect) {
        self.remove(id);
        if self.places.len() <= id as usize {
            self.places.resize(id as usize + 1, NONE);
        }
        if self.len == 0 {
            self.free_nodes.clear();
            self.tree.nodes.clear();
            self.tree.root = self.new_node(0);
        }
        let mut index = self.tree.root;
        while self.tree.nodes[index as usize].height > 0 {
            let node = &self.tree.nodes[index as usize];
            index = node.entries[node.best_lane_for(rect)];
        }
        self.add(index, (rect, id), true);
        (self.len, self.churn) = (self.len + 1, self.churn + 1);
        // A world that is never updated needs a good tree too.
        let is_tall = usize::from(self.tree.nodes[self.tree.root as usize].height) >= MAX_DEPTH;
        if is_tall
            || self.churn > 4 * self.len + 64
            || (self.churn >= self.len / 2 + 64 && self.len.is_power_of_two())
        {
            self.rebuild();
        }
    }

    /// Adds an entry to a node. A full node is split in two, and the new half is added to its parent.
    fn add(&mut self, index: u32, entry: (Rect, u32), is_changed: bool) {
        let node = self.tree.nodes[index as usize].clone();
        if node.used != u8::MAX {
            self.adopt(index, entry, is_changed);
            self.widen(index, entry.0);
            let node = &mut self.tree.nodes[index as usize];
            node.first_span = node.first_span.max(span(node.bounds));
            return;
        }
        let mut lanes: [(Rect, u32); 9] = core::array::from_fn(|lane| {
            (if lane < 8 { node.get(lane) } else { entry.0 }, lane as u32)
        });
        let (low, high) = split(&mut lanes, 4);
        let sibling = self.new_node(node.height);
        self.tree.nodes[index as usize].clear();
        for (target, lanes) in [(index, low), (sibling, high)] {
            for &mut (rect, lane) in lanes {
                match node.entries.get(lane as usize) {
                    Some(&old) => self.adopt(target, (rect, old), node.changed >> lane & 1 == 1),
                    None => self.adopt(target, entry, is_changed),
                }
            }
            self.tree.nodes[target as usize].renew();
        }
        let entry_of = |this: &Self, index: u32| (this.tree.nodes[index as usize].bounds, index);
        if node.parent == NONE {
            self.tree.root = self.new_node(node.height + 1);
            self.add(self.tree.root, entry_of(self, index), true);
        }
        self.widen(index, entry_of(self, index).0);
        self.add(
            self.tree.nodes[index as usize].parent,
            entry_of(self, sibling),
            true,
        );
    }

    fn adopt(&mut self, index: u32, (rect, entry): (Rect, u32), is_changed: bool) {
        let node = &mut self.tree.nodes[index as usize];
        let lane = node.add(rect, entry);
        node.changed |= u8::from(is_changed) << lane;
        if node.height == 0 {
            self.places[entry as usize] = 8 * index + lane as u32;
        } else {
            let child = &mut self.tree.nodes[entry as usize];
            (child.parent, child.lane) = (index, lane as u8);
        }
    }

    fn new_node(&mut self, height: u8) -> u32 {
        let index = self
            .free_nodes
            .pop()
            .unwrap_or(self.tree.nodes.len() as u32);
        match self.tree.nodes.get_mut(index as usize) {
            Some(node) => *node = Node::empty(height),
            None => self.tree.nodes.push(Node::empty(height)),
        }
        index
    }

    pub fn remove(&mut self, id: u32) {
        let Some(place) = self
            .places
            .get_mut(id as usize)
            .filter(|place| **place != NONE)
        else {
            return;
        };
        let (mut index, mut lane) = (*place / 8, *place as usize % 8);
        (*place, self.len) = (NONE, self.len - 1);
        loop {
            let node = &mut self.tree.nodes[index as usize];
            node.remove(lane);
            if node.used != 0 || node.parent == NONE {
                return self.widen(index, Rect::NOTHING);
            }
            self.free_nodes.push(index);
            (index, lane) = (node.parent, node.lane.into());
        }
    }

    pub fn has_changes(&self) -> bool {
        self.tree
            .nodes
            .get(self.tree.root as usize)
            .is_some_and(|root| root.changed != 0)
    }

    /// Tightens the branches above changed boxes, or rebuilds. The marks stay.
    pub fn refit(&mut self) {
        if self.wear + 12.0 * self.churn as f32 > REBUILD_COST * self.tree.nodes.len() as f32 + 64.0
        {
            self.rebuild();
        } else if self.has_changes() {
            self.refit_below(self.tree.root);
            self.tighten(Backend::baseline(), self.tree.root);
        }
    }

    fn refit_below(&mut self, index: u32) {
        let Node {
            entries,
            changed,
            height,
            ..
        } = self.tree.nodes[index as usize];
        if height > 1 {
            set_bits(changed).for_each(|lane| self.refit_below(entries[lane]));
        }
        with_simd!(simd => {
            for lane in set_bits(if height > 0 { changed } else { 0 }) {
                let bounds = self.tighten(simd, entries[lane]);
                self.tree.nodes[index as usize].set(lane, bounds);
            }
        });
    }

    #[inline(always)]
    fn tighten<S: Simd>(&mut self, simd: S, index: u32) -> Rect {
        let node = &mut self.tree.nodes[index as usize];
        node.bounds = node.enclosure(simd);
        // A node is visited in proportion to its area. A NaN counts as the most.
        let stretch = span(node.bounds) / node.first_span;
        let excess = (stretch * stretch - 1.0).min(64.0);
        self.wear += excess.max(0.0);
        if node.height > 0 {
            node.bounds = node.bounds.grown(
                LEEWAY * node.first_span.min(f32::MAX) / f32::from(node.height * node.height),
            );
        }
        node.bounds
    }

    /// Clears the marks.
    pub fn settle(&mut self) {
        if self.has_changes() {
            self.settle_below(self.tree.root);
        }
    }

    fn settle_below(&mut self, index: u32) {
        let node = &mut self.tree.nodes[index as usize];
        let (changed, entries) = (core::mem::take(&mut node.changed), node.entries);
        if node.height > 0 {
            set_bits(changed).for_each(|lane| self.settle_below(entries[lane]));
        }
    }

    pub(super) fn rebuild(&mut self) {
        const MARK: u32 = 1 << 31;
        let mut items = core::mem::take(&mut self.scratch);
        items.reserve_exact(self.len);
        for leaf in self.tree.nodes.iter().filter(|node| node.height == 0) {
            let marked =
                |lane: usize| leaf.entries[lane] | (MARK * u32::from(leaf.changed >> lane & 1));
            items.extend(set_bits(leaf.used).map(|lane| (leaf.get(lane), marked(lane))));
        }
        self.tree.fill(&mut items);
        // Children come after their parents.
        for index in (0..self.tree.nodes.len()).rev() {
            let node = &mut self.tree.nodes[index];
            for lane in set_bits(if node.height == 0 { node.used } else { 0 }) {
                node.changed |= u8::from(node.entries[lane] >= MARK) << lane;
                node.entries[lane] &= !MARK;
                self.places[node.entries[lane] as usize] = (8 * index + lane) as u32;
            }
            let (parent, mark) = (node.parent, u8::from(node.changed != 0) << node.lane);
            if let Some(parent) = self.tree.nodes.get_mut(parent as usize) {
                parent.changed |= mark;
            }
        }
        trim(&mut self.tree.nodes);
        self.free_nodes.clear();
        items.clear();
        (self.scratch, self.churn, self.wear) = (items, 0, 0.0);
    }
}
