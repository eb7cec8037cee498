//! A copy of a tree's boxes that is sorted a little at a time.

use alloc::vec::Vec;
use core::ops::Range;

use super::bvh::{Item, halve};
use crate::math::LANES;

#[derive(Debug, Default)]
pub(super) struct Draft {
    /// The boxes as they were when it was begun. Empty until then.
    pub items: Vec<Item>,
    /// The stretches of them that are still to be split.
    unsorted: Vec<Range<usize>>,
    /// The ids that have since been taken out, while the new tree is built.
    pub departed: Vec<u32>,
    /// The updates since the last reset.
    pub age: u32,
}

impl Draft {
    pub fn is_under_way(&self) -> bool {
        !self.items.is_empty()
    }

    pub fn reset(&mut self) {
        self.items.clear();
        self.unsorted.clear();
        self.age = 0;
    }

    /// Makes the first split, once the items have been filled in.
    pub fn begin_sorting(&mut self) {
        self.unsorted.push(0..self.items.len());
        self.sort_further(self.items.len());
    }

    pub fn is_sorted(&self) -> bool {
        self.unsorted.is_empty()
    }

    /// Splits stretches until it has passed over `budget` boxes.
    pub fn sort_further(&mut self, mut budget: usize) {
        while budget > 0
            && let Some(stretch) = self.unsorted.pop()
        {
            budget = budget.saturating_sub(stretch.len());
            let (low, _) = halve(&mut self.items[stretch.clone()]);
            let middle = stretch.start + low.len();
            for half in [stretch.start..middle, middle..stretch.end] {
                if half.len() > LANES {
                    self.unsorted.push(half);
                }
            }
        }
    }
}
