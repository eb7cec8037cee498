use alloc::vec::Vec;

use super::id::LEVEL;
use super::record::Record;

/// Pairs in order, with a way to find those of one body without reading the rest.
#[derive(Debug)]
pub(super) struct PairList<T> {
    pub items: Vec<T>,
    /// For each body, the first item in which it is `b`. It is never cleared: an entry counts only if
    /// the item that it names names the body back.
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

impl<T: AsRef<Record> + Clone> Clone for PairList<T> {
    fn clone(&self) -> Self {
        Self {
            items: self.items.clone(),
            first: self.first.clone(),
            next: self.next.clone(),
        }
    }
}

impl<T: AsRef<Record>> PairList<T> {
    /// Must follow any change to the items. `slots` is the number in each store.
    pub fn link(&mut self, slots: [usize; 2]) {
        if self.items.is_empty() {
            return;
        }
        for (first, count) in self.first.iter_mut().zip(slots) {
            first.resize(count.max(first.len()), u32::MAX);
        }
        self.next
            .reserve_exact(self.items.capacity().saturating_sub(self.next.len()));
        self.next.resize(self.items.len(), 0);
        for (place, (item, next)) in self.items.iter().zip(&mut self.next).enumerate().rev() {
            let b = item.as_ref().b.index;
            *next = core::mem::replace(
                &mut self.first[usize::from(b >= LEVEL)][(b & !LEVEL) as usize],
                place as u32,
            );
        }
    }

    /// The place of the first item after `after` that has the body at `index`, in order.
    pub fn next_of(&self, index: u32, after: Option<usize>) -> Option<usize> {
        let record = |place: usize| self.items.get(place).map(T::as_ref);
        let is_a = |place: &usize| record(*place).is_some_and(|record| record.a.index == index);
        if let Some(place) = after.filter(is_a) {
            return Some(place + 1).filter(is_a);
        }
        let first = || self.first[usize::from(index >= LEVEL)].get((index & !LEVEL) as usize);
        let linked = after
            .map_or_else(first, |place| self.next.get(place))
            .map(|&place| place as usize);
        let linked = linked.filter(|&place| {
            Some(place) > after && record(place).is_some_and(|record| record.b.index == index)
        });
        linked.or_else(|| {
            Some(
                self.items
                    .partition_point(|item| item.as_ref().a.index < index),
            )
            .filter(is_a)
        })
    }

    pub fn of(&self, index: u32) -> impl Iterator<Item = &T> {
        core::iter::successors(self.next_of(index, None), move |&place| {
            self.next_of(index, Some(place))
        })
        .map(|place| &self.items[place])
    }
}
