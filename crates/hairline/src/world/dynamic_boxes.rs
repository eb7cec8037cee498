//! The boxes of the dynamic bodies.
//!
//! Those that move loosen their tree, and a rebuild costs as much for a box that
//! has stood still. So where few of many bodies move, their boxes are taken to a
//! tree of their own. No result depends on which tree has a box.
//!
//! A box does not go back when its body stops, or one that stops and starts
//! would churn both trees. At worst all end up in the second, and cost what one
//! tree does.

use super::id::LEVEL;
use super::index_set::IndexSet;
use crate::index::{BoxSource, DynamicBvh};

/// A smaller main tree costs less to keep up than a second would to search.
const MIN_BOXES_TO_SPLIT: usize = 2048;

/// Boxes are taken out only while at most one in this many changes. With more,
/// an update gains too little to make up for a second search in each query.
const BOXES_PER_CHANGE: usize = 8;

/// An update takes out this many boxes, and one more for so many changes. That
/// about doubles its cost.
const MIN_TRANSFERS: usize = 64;
const CHANGES_PER_TRANSFER: usize = 6;

/// A bulk update reads a whole tree. It pays once half its boxes move, and this
/// many more.
const MIN_BULK_UPDATE: usize = 16;

/// Each enabled body's box is in one of the two trees.
#[derive(Clone, Debug, Default)]
pub(super) struct DynamicBoxes {
    /// Every box starts here.
    pub main: DynamicBvh,
    pub active: DynamicBvh,
}

/// The boxes that a bulk update renews.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bulk {
    All,
    Active,
}

impl DynamicBoxes {
    /// The tree that has the box of an index, or is to have it.
    #[inline(always)]
    pub fn tree_mut(&mut self, index: u32) -> &mut DynamicBvh {
        if self.active.contains(index) {
            &mut self.active
        } else {
            &mut self.main
        }
    }

    /// The bulk update that pays when so many bodies move, if any does.
    pub fn bulk_for(&self, moves: usize) -> Option<Bulk> {
        let pays_for = |boxes: usize| moves >= MIN_BULK_UPDATE + boxes / 2;
        if pays_for(self.main.len() + self.active.len()) {
            Some(Bulk::All)
        } else if self.active.len() > 0 && pays_for(self.active.len()) {
            Some(Bulk::Active)
        } else {
            None
        }
    }

    #[inline(always)]
    pub fn is_in_bulk(&self, bulk: Bulk, index: u32) -> bool {
        bulk == Bulk::All || self.active.contains(index)
    }

    pub fn set_all(&mut self, bulk: Bulk, source: &impl BoxSource) {
        self.active.set_all(source);
        if bulk == Bulk::All {
            self.main.set_all(source);
        }
    }

    /// Marks every box as unchanged, and keeps the trees in shape.
    pub fn finish_update(&mut self, changed: &IndexSet, changed_before: &IndexSet) {
        if self.main.has_changes() && self.main.len() >= MIN_BOXES_TO_SPLIT {
            self.transfer_moving(changed, changed_before);
        }
        for tree in [&mut self.main, &mut self.active] {
            tree.clear_marks();
            tree.rebuild_a_little();
        }
    }

    /// Takes boxes that have changed in two updates running to the active tree.
    /// One change is no sign of more: it may be the body's insertion.
    fn transfer_moving(&mut self, changed: &IndexSet, changed_before: &IndexSet) {
        let changes = changed.len();
        if changes * BOXES_PER_CHANGE > self.main.len() + self.active.len() {
            return;
        }
        let mut budget = MIN_TRANSFERS + changes / CHANGES_PER_TRANSFER;
        for index in changed.iter() {
            if index < LEVEL
                && changed_before.contains(index)
                && let Some(rect) = self.main.get(index)
            {
                self.main.remove(index);
                self.active.set(index, rect);
                budget -= 1;
            }
            if budget == 0 {
                break;
            }
        }
        // Once the marks are cleared, nothing would tighten what they have left.
        self.main.refit();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Rect;

    const COUNT: u32 = 4000;

    /// Inserts a row of boxes, and then moves the first few in each of 20 updates.
    fn after_moving(movers: u32) -> DynamicBoxes {
        let mut boxes = DynamicBoxes::default();
        let mut changed_before = IndexSet::default();
        for update in 0..=20 {
            let mut changed = IndexSet::default();
            for index in 0..if update == 0 { COUNT } else { movers } {
                let rect = Rect::new(index as f32, 0.01 * update as f32, 1.0, 1.0);
                boxes.tree_mut(index).set(index, rect);
                changed.insert(index);
            }
            boxes.finish_update(&changed, &changed_before);
            changed_before = changed;
        }
        boxes
    }

    #[test]
    fn the_few_that_move_get_the_active_tree_and_its_bulk_update() {
        let boxes = after_moving(300);
        for index in 0..COUNT {
            assert_eq!(boxes.active.contains(index), index < 300);
            assert_eq!(boxes.main.contains(index), index >= 300);
        }
        let bulks = [20, 300, 3000].map(|moves| boxes.bulk_for(moves));
        assert_eq!(bulks, [None, Some(Bulk::Active), Some(Bulk::All)]);
    }

    #[test]
    fn a_busy_world_stays_in_one_tree() {
        assert_eq!(after_moving(COUNT / 4).active.len(), 0);
    }
}
