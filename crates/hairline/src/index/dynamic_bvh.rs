//! A BVH whose boxes come, go and move, and which can be searched after every
//! single change.
//!
//! A move writes the box, widens the branches above it and marks them as
//! changed. [`DynamicBvh::refit`] tightens them again, along the marked paths
//! only. The tree fits its boxes worse as they wander, and it is rebuilt once
//! that has cost about as much as a rebuild would. A large one starts sooner,
//! and spreads the work over several updates with a [`Draft`].

use alloc::vec::Vec;
use core::mem;

use fearless_simd::Simd;

use super::bvh::{Bvh, Item, MAX_DEPTH, sort_spatially, split};
use super::capacity::trim_capacity;
use super::draft::Draft;
use super::node::{NONE, Node, span};
use crate::math::{Backend, LANES, Rect, set_bits, with_simd};

/// A box that would stretch its leaf to this many times its built span goes to
/// another leaf.
pub(super) const MAX_STRETCH: f32 = 2.0;

/// What a rebuild costs for each node, in visits to nodes.
const REBUILD_COST: f32 = 8.0;

/// While a [`Draft`] is under way, the waste may grow to this many rebuilds.
const PATIENCE: f32 = 4.0;

/// What a box that was inserted on its own costs later searches, in the same
/// unit.
const INSERTION_COST: f32 = 12.0;

/// The most that one loose node is charged at one refit.
const MAX_WASTE_OF_NODE: f32 = 64.0;

/// A small tree is not rebuilt for fewer wasted visits or insertions than this.
const REBUILD_THRESHOLD: usize = 64;

/// A tree that is never refitted is rebuilt after this many insertions for each
/// box in it, so that the rebuild adds little to their cost.
const CHURN_FACTOR: usize = 4;

/// Branches above the leaves keep this share of their span to spare, so that
/// small moves stop there.
const LEEWAY: f32 = 1.0 / 256.0;

/// A move prefetches the leaf of the id this far ahead.
const PREFETCH_DISTANCE: usize = 16;

/// During a rebuild, this bit of an id says that its box is marked as changed.
const CHANGED_BIT: u32 = 1 << 31;

/// Where an id's box is, as 8 × its leaf + its lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place(u32);

impl Place {
    /// Its leaf is past the end of any tree.
    pub const NOWHERE: Self = Self(NONE);

    #[inline(always)]
    fn new(leaf: u32, lane: usize) -> Self {
        Self(leaf * LANES as u32 + lane as u32)
    }

    #[inline(always)]
    fn leaf(self) -> u32 {
        self.0 / LANES as u32
    }

    #[inline(always)]
    fn lane(self) -> usize {
        self.0 as usize % LANES
    }
}

#[derive(Debug, Default)]
pub(crate) struct DynamicBvh {
    pub tree: Bvh,
    /// Indexed by id.
    pub(super) places: Vec<Place>,
    free_nodes: Vec<u32>,
    /// The number of boxes.
    pub(super) len: usize,
    /// Boxes put in one by one since the last rebuild.
    insertions: usize,
    /// The extra node visits that loose branches have caused since then,
    /// roughly.
    wasted_visits: f32,
    /// Its list is also the room for the boxes during a rebuild.
    pub(super) draft: Draft,
    /// Boxes that wait for another leaf, during a bulk update or a rebuild.
    pub(super) strays: Vec<Item>,
}

/// A copy leaves out the draft, and the buffers that are empty between calls.
impl Clone for DynamicBvh {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.tree.nodes.clone_from(&source.tree.nodes);
        self.tree.root = source.tree.root;
        self.places.clone_from(&source.places);
        self.free_nodes.clone_from(&source.free_nodes);
        self.len = source.len;
        self.insertions = source.insertions;
        self.wasted_visits = source.wasted_visits;
        self.draft.reset();
    }
}

impl DynamicBvh {
    #[inline(always)]
    fn place_of(&self, id: u32) -> Option<Place> {
        let place = *self.places.get(id as usize)?;
        (place != Place::NOWHERE).then_some(place)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn contains(&self, id: u32) -> bool {
        self.place_of(id).is_some()
    }

    pub fn get(&self, id: u32) -> Option<Rect> {
        let place = self.place_of(id)?;
        Some(self.tree.node(place.leaf()).get(place.lane()))
    }

    /// The leaf that has the box of `id`, and its lane there.
    #[inline]
    pub(super) fn leaf_of(&mut self, id: u32) -> Option<(&mut Node, usize)> {
        let place = self.place_of(id)?;
        Some((self.tree.node_mut(place.leaf()), place.lane()))
    }

    /// Adds or moves the box of `id`, and marks it as changed.
    #[inline(always)]
    pub fn set(&mut self, id: u32, rect: Rect) {
        // Games mostly move bodies in the order of their ids, which is no order
        // in space.
        if let Some(ahead) = self.places.get(id as usize + PREFETCH_DISTANCE)
            && let Some(leaf) = self.tree.nodes.get(ahead.leaf() as usize)
        {
            leaf.prefetch();
        }

        if let Some(place) = self.place_of(id) {
            let leaf = self.tree.node_mut(place.leaf());
            let grown = leaf.bounds.union(rect);
            if span(grown) <= MAX_STRETCH * leaf.built_span {
                leaf.set(place.lane(), rect);
                leaf.bounds = grown;
                leaf.changed |= 1 << place.lane();
                // Whether a leaf grew is unpredictable, so its parent is told
                // in any case.
                let parent = leaf.parent;
                let lane = leaf.lane_in_parent();
                if self.tell_parent(parent, lane, grown, rect) {
                    self.widen(parent, rect);
                }
                return;
            }
        }
        self.reinsert(id, rect);
    }

    /// Gives a node the new `bounds` of its child in `lane`, which has just
    /// taken in `rect`. Says whether the nodes above need to hear of it too.
    #[inline(always)]
    fn tell_parent(&mut self, parent: u32, lane: usize, bounds: Rect, rect: Rect) -> bool {
        let Some(parent) = self.tree.nodes.get_mut(parent as usize) else {
            return false;
        };
        parent.set(lane, bounds);
        let was_unmarked = parent.changed == 0;
        parent.changed |= 1 << lane;
        was_unmarked | !parent.bounds.contains_rect(rect)
    }

    /// Makes a node and those above it hold `rect`, and marks the path as
    /// changed.
    #[inline(never)]
    fn widen(&mut self, mut index: u32, rect: Rect) {
        loop {
            let node = self.tree.node_mut(index);
            node.bounds = node.bounds.union(rect);
            let bounds = node.bounds;
            let lane = node.lane_in_parent();
            index = node.parent;
            if !self.tell_parent(index, lane, bounds, rect) {
                return;
            }
        }
    }

    /// Puts the box of `id` in the leaf that suits it best.
    #[inline(never)]
    pub(super) fn reinsert(&mut self, id: u32, rect: Rect) {
        debug_assert!(id < CHANGED_BIT);
        self.remove(id);
        if self.places.len() <= id as usize {
            self.places.resize(id as usize + 1, Place::NOWHERE);
        }
        if self.len == 0 {
            self.free_nodes.clear();
            self.tree.nodes.clear();
            self.tree.root = self.new_node(0);
        }

        let mut index = self.tree.root;
        while !self.tree.node(index).is_leaf() {
            let node = self.tree.node(index);
            index = node.entries[node.best_lane_for(rect)];
        }
        self.add(index, rect, id);
        self.len += 1;
        self.insertions += 1;
        if self.cannot_wait_for_refit() {
            self.rebuild();
        }
    }

    /// A world that is never updated is never refitted, and needs a good tree
    /// too.
    fn cannot_wait_for_refit(&self) -> bool {
        let is_too_tall = usize::from(self.tree.node(self.tree.root).height) >= MAX_DEPTH;
        let is_churned = self.insertions > CHURN_FACTOR * self.len + REBUILD_THRESHOLD;
        // A growing tree is rebuilt only at powers of two, so that all the
        // rebuilds together cost no more than two of the last.
        let has_doubled =
            self.insertions >= self.len / 2 + REBUILD_THRESHOLD && self.len.is_power_of_two();
        is_too_tall || is_churned || has_doubled
    }

    /// Adds an entry to a node, and marks it as changed.
    fn add(&mut self, index: u32, rect: Rect, entry: u32) {
        if self.tree.node(index).is_full() {
            return self.split_and_add(index, rect, entry);
        }
        self.adopt(index, rect, entry, true);
        self.widen(index, rect);
        let node = self.tree.node_mut(index);
        node.built_span = node.built_span.max(span(node.bounds));
    }

    /// Shares a full node's entries and one more between it and a new sibling,
    /// which is then added to the parent, as in a B-tree.
    fn split_and_add(&mut self, index: u32, rect: Rect, entry: u32) {
        let full = self.tree.node(index).clone();
        // Each box with its old lane. The new box has the lane past the last.
        let mut boxes = [(rect, LANES as u32); LANES + 1];
        for (lane, old) in boxes[..LANES].iter_mut().enumerate() {
            *old = (full.get(lane), lane as u32);
        }
        let (low, high) = split(&mut boxes, LANES / 2);

        let sibling = self.new_node(full.height);
        self.tree.node_mut(index).clear();
        for (target, half) in [(index, low), (sibling, high)] {
            for &(rect, lane) in &*half {
                let lane = lane as usize;
                match full.entries.get(lane) {
                    Some(&old) => self.adopt(target, rect, old, full.is_changed(lane)),
                    None => self.adopt(target, rect, entry, true),
                }
            }
            self.tree.node_mut(target).reset_bounds();
        }

        let bounds = self.tree.node(index).bounds;
        if full.parent == NONE {
            self.tree.root = self.new_node(full.height + 1);
            self.add(self.tree.root, bounds, index);
        }
        self.widen(index, bounds);
        let parent = self.tree.node(index).parent;
        self.add(parent, self.tree.node(sibling).bounds, sibling);
    }

    /// Puts an entry in a node that has room, and points it back at its lane.
    fn adopt(&mut self, index: u32, rect: Rect, entry: u32, is_changed: bool) {
        let node = self.tree.node_mut(index);
        let lane = node.add(rect, entry);
        node.changed |= u8::from(is_changed) << lane;
        if node.is_leaf() {
            self.places[entry as usize] = Place::new(index, lane);
        } else {
            self.tree.node_mut(entry).set_parent(index, lane);
        }
    }

    fn new_node(&mut self, height: u8) -> u32 {
        if let Some(index) = self.free_nodes.pop() {
            *self.tree.node_mut(index) = Node::empty(height);
            return index;
        }
        self.tree.nodes.push(Node::empty(height));
        self.tree.nodes.len() as u32 - 1
    }

    /// Takes out the box of `id`, if it has one.
    pub fn remove(&mut self, id: u32) {
        let Some(place) = self.place_of(id) else {
            return;
        };
        self.places[id as usize] = Place::NOWHERE;
        self.len -= 1;

        // A node that is left empty is taken out of its parent in turn.
        let mut index = place.leaf();
        let mut lane = place.lane();
        loop {
            let node = self.tree.node_mut(index);
            node.remove(lane);
            if node.used != 0 || node.parent == NONE {
                // This only marks the path, so that the next refit tightens it.
                return self.widen(index, Rect::EMPTY);
            }
            self.free_nodes.push(index);
            lane = node.lane_in_parent();
            index = node.parent;
        }
    }

    pub fn has_changes(&self) -> bool {
        self.tree.root_node().is_some_and(|root| root.changed != 0)
    }

    /// Tightens the branches above changed boxes, or rebuilds. The marks stay.
    pub fn refit(&mut self) {
        let limit = if self.draft.is_under_way() {
            PATIENCE
        } else {
            1.0
        };
        if self.waste() > limit {
            self.rebuild();
        } else if self.has_changes() {
            self.refit_below(self.tree.root);
            self.tighten(Backend::baseline(), self.tree.root);
        }
    }

    /// What the tree's looseness has cost since it was built, in rebuilds.
    pub(super) fn waste(&self) -> f32 {
        let waste = self.wasted_visits + INSERTION_COST * self.insertions as f32;
        waste / (REBUILD_COST * self.tree.nodes.len() as f32 + REBUILD_THRESHOLD as f32)
    }

    /// Tightens everything that is marked below a node, from the bottom up.
    fn refit_below(&mut self, index: u32) {
        let node = self.tree.node(index);
        if node.is_leaf() {
            return;
        }
        let children = node.entries;
        let changed = node.changed;
        if node.height > 1 {
            for lane in set_bits(changed) {
                self.refit_below(children[lane]);
            }
        }
        with_simd!(simd => {
            for lane in set_bits(changed) {
                let bounds = self.tighten(simd, children[lane]);
                self.tree.node_mut(index).set(lane, bounds);
            }
        });
    }

    /// Fits a node's bounds to its lanes, with some leeway for a branch, and
    /// gives them. Its stretch is added to the waste that calls for a rebuild.
    #[inline(always)]
    fn tighten<S: Simd>(&mut self, simd: S, index: u32) -> Rect {
        let node = self.tree.node_mut(index);
        node.bounds = node.enclosure(simd);
        // A node is visited in proportion to its area. A NaN counts as the
        // most.
        let stretch = span(node.bounds) / node.built_span;
        let waste = (stretch * stretch - 1.0).min(MAX_WASTE_OF_NODE);
        self.wasted_visits += waste.max(0.0);
        if !node.is_leaf() {
            // Higher nodes are much larger, and need a smaller share.
            let leeway = LEEWAY * node.built_span.min(f32::MAX);
            node.bounds = node
                .bounds
                .grown(leeway / f32::from(node.height * node.height));
        }
        node.bounds
    }

    /// Marks every box as unchanged.
    pub fn clear_marks(&mut self) {
        if self.has_changes() {
            self.clear_marks_below(self.tree.root);
        }
    }

    fn clear_marks_below(&mut self, index: u32) {
        let node = self.tree.node_mut(index);
        let changed = mem::take(&mut node.changed);
        if node.is_leaf() {
            return;
        }
        let children = node.entries;
        for lane in set_bits(changed) {
            self.clear_marks_below(children[lane]);
        }
    }

    /// Builds the tree afresh from its boxes. The marks stay.
    pub(super) fn rebuild(&mut self) {
        self.draft.reset();
        self.list_boxes();
        sort_spatially(&mut self.draft.items);
        self.build_from_draft();
    }

    /// Copies each box into the draft, with its mark.
    pub(super) fn list_boxes(&mut self) {
        let items = &mut self.draft.items;
        items.reserve_exact(self.len);
        for node in &self.tree.nodes {
            if !node.is_leaf() {
                continue;
            }
            for lane in set_bits(node.used) {
                let mark = CHANGED_BIT * u32::from(node.is_changed(lane));
                items.push((node.get(lane), node.entries[lane] | mark));
            }
        }
        debug_assert_eq!(items.len(), self.len);
    }

    /// Replaces the tree with one of the draft's boxes, which are sorted.
    pub(super) fn build_from_draft(&mut self) {
        self.tree.fill(&mut self.draft.items);
        self.restore_marks_and_places();

        trim_capacity(&mut self.tree.nodes);
        self.free_nodes.clear();
        self.len = self.draft.items.len();
        self.draft.reset();
        self.insertions = 0;
        self.wasted_visits = 0.0;
    }

    fn restore_marks_and_places(&mut self) {
        // Children come after their parents, so this goes from the bottom up.
        for index in (0..self.tree.nodes.len() as u32).rev() {
            let node = self.tree.node_mut(index);
            if node.is_leaf() {
                for lane in set_bits(node.used) {
                    let marked_id = node.entries[lane];
                    let id = marked_id & !CHANGED_BIT;
                    node.changed |= u8::from(marked_id >= CHANGED_BIT) << lane;
                    node.entries[lane] = id;
                    self.places[id as usize] = Place::new(index, lane);
                }
            }
            let mark = u8::from(node.changed != 0) << node.lane;
            let parent = node.parent;
            if parent != NONE {
                self.tree.node_mut(parent).changed |= mark;
            }
        }
    }
}
