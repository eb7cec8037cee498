//! Spreads the rebuild of a large dynamic BVH over several updates.
//!
//! Most of a rebuild is sorting the boxes, which takes longer than an update.
//! So a copy of them, the *draft*, is sorted a little at a time while the old
//! tree stays in use. The new tree then takes its order from the draft, and its
//! boxes from the old tree.

use super::dynamic_bvh::{DynamicBvh, MAX_STRETCH, Place};
use super::node::span;
use crate::math::set_bits;

/// A smaller tree is rebuilt at once, in well under a millisecond.
const MIN_BOXES: usize = 4096;

/// A draft is begun at this share of the waste that calls for a rebuild.
const WASTE_TO_BEGIN: f32 = 0.5;

/// If a tree is loose after fewer updates than this, its boxes move so fast
/// that a draft would be stale before it was sorted.
const MIN_AGE: u32 = 12;

/// One update's work, in passes over all the boxes. Sorting 100,000 takes 14.
const PASSES_PER_UPDATE: usize = 2;

impl DynamicBvh {
    /// Does one update's share of a rebuild, if one will soon be due. No box
    /// may be marked as changed, and none is afterwards.
    pub fn rebuild_a_little(&mut self) {
        debug_assert!(!self.has_changes());
        self.draft.age = self.draft.age.saturating_add(1);
        if !self.draft.is_under_way() {
            if self.len >= MIN_BOXES && self.draft.age >= MIN_AGE && self.waste() > WASTE_TO_BEGIN {
                self.list_boxes();
                self.draft.begin_sorting();
            }
        } else if self.draft.is_sorted() {
            self.adopt_draft();
        } else {
            let budget = PASSES_PER_UPDATE * self.draft.items.len();
            self.draft.sort_further(budget);
        }
    }

    /// Builds the new tree, and makes up for what has happened since the draft
    /// was begun.
    fn adopt_draft(&mut self) {
        self.move_boxes_to_draft();
        self.move_rest_to_strays();
        self.build_from_draft();
        while let Some(id) = self.draft.departed.pop() {
            self.remove(id);
        }
        while let Some((rect, id)) = self.strays.pop() {
            self.reinsert(id, rect);
        }
        self.clear_marks();
    }

    /// Takes each box that is still near its drafted one out of its leaf.
    fn move_boxes_to_draft(&mut self) {
        for number in 0..self.draft.items.len() {
            let (drafted, id) = self.draft.items[number];
            let Some((leaf, lane)) = self.leaf_of(id) else {
                self.draft.departed.push(id);
                continue;
            };
            let rect = leaf.get(lane);
            if span(drafted.union(rect)) <= MAX_STRETCH * leaf.built_span {
                leaf.used &= !(1 << lane);
                self.draft.items[number] = (rect, id);
            }
        }
    }

    /// The boxes that are left in the leaves are new, or have gone far.
    fn move_rest_to_strays(&mut self) {
        for node in &self.tree.nodes {
            if !node.is_leaf() {
                continue;
            }
            for lane in set_bits(node.used) {
                let id = node.entries[lane];
                self.strays.push((node.get(lane), id));
                self.places[id as usize] = Place::NOWHERE;
            }
        }
    }
}
