//! A sorted list of pairs, in which those of one body are found without reading
//! the rest.
//!
//! The pairs in which a body is `a` stand together, and a binary search finds
//! them. Those in which it is `b` all come earlier, and are linked in a chain.

use alloc::vec::Vec;
use core::iter;

use super::record::PairRecord;
use crate::world::id::{slot_number, store_number};

#[derive(Clone, Debug)]
pub(crate) struct PairList<T> {
    pub items: Vec<T>,
    /// For each body of each store, the first item in which it is `b`. It is
    /// never cleared, since that would take time for every body. An entry
    /// counts only if the item that it names names the body back.
    first: [Vec<u32>; 2],
    /// For each item, the next with the same `b`, under the same rule.
    next: Vec<u32>,
}

impl<T> Default for PairList<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            first: Default::default(),
            next: Vec::new(),
        }
    }
}

impl<T: AsRef<PairRecord>> PairList<T> {
    /// Makes the chains, which must follow any change to the items. `slots` is
    /// the number in each store.
    pub fn link(&mut self, slots: [usize; 2]) {
        if self.items.is_empty() {
            return;
        }
        for (first, count) in self.first.iter_mut().zip(slots) {
            first.resize(count.max(first.len()), u32::MAX);
        }
        // With as much room as the items, it grows only when they do.
        self.next
            .reserve_exact(self.items.capacity().saturating_sub(self.next.len()));
        self.next.resize(self.items.len(), 0);

        // Backwards, so that each item goes to the front of its chain.
        for (place, (item, next)) in self.items.iter().zip(&mut self.next).enumerate().rev() {
            let b = item.as_ref().b.index;
            let first = &mut self.first[store_number(b)][slot_number(b) as usize];
            *next = *first;
            *first = place as u32;
        }
    }

    /// The items that have the body at `index`, in order.
    pub fn of(&self, index: u32) -> impl Iterator<Item = &T> {
        let first = self.next_of(index, None);
        let places = iter::successors(first, move |&place| self.next_of(index, Some(place)));
        places.map(|place| &self.items[place])
    }

    /// The place of the next item that has the body at `index`, after the
    /// `last` that did.
    pub fn next_of(&self, index: u32, last: Option<usize>) -> Option<usize> {
        let place = match last {
            Some(last) if self.is_a(last, index) => last + 1,
            _ => match self.next_in_chain(index, last) {
                Some(linked) => return Some(linked),
                None => self
                    .items
                    .partition_point(|item| item.as_ref().a.index < index),
            },
        };
        self.is_a(place, index).then_some(place)
    }

    fn is_a(&self, place: usize, index: u32) -> bool {
        self.items
            .get(place)
            .is_some_and(|item| item.as_ref().a.index == index)
    }

    fn next_in_chain(&self, index: u32, last: Option<usize>) -> Option<usize> {
        let link = match last {
            Some(last) => self.next.get(last)?,
            None => self.first[store_number(index)].get(slot_number(index) as usize)?,
        };
        // A link that is left from an earlier list leads backwards, or to
        // another body.
        let place = *link as usize;
        let is_forwards = last.is_none_or(|last| place > last);
        let is_own = self.items.get(place)?.as_ref().b.index == index;
        (is_forwards && is_own).then_some(place)
    }
}
