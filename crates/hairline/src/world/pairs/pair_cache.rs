//! The pairs that met at the last update.
//!
//! An update reads and rewrites the list of recent pairs. Those that have long
//! been at rest are set aside in a second list, which it does not read, so that
//! they cost nothing.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;
use core::{iter, mem};

use super::pair_list::PairList;
use super::record::{CachedContact, PairRecord};
use crate::index::trim_capacity;
use crate::world::id::BodyId;
use crate::world::index_set::IndexSet;

/// What it costs to make the resting list afresh, and for each pair in it. The
/// unit is the cost of carrying one pair through one update.
const REBUILD_COST: usize = 256;
const REBUILD_COST_PER_PAIR: usize = 8;

/// What a pair that was woken is charged for the hole that it leaves. The list
/// is closed up once half of it is holes.
const HOLE_COST: usize = 2 * REBUILD_COST_PER_PAIR;

#[derive(Clone, Debug, Default)]
pub(crate) struct PairCache {
    recent: PairList<PairRecord>,
    resting: PairList<PairRecord>,
    /// The bodies that may be in a resting pair.
    resting_bodies: IndexSet,
    /// How often a pair at rest was copied from one recent list to the next,
    /// since the resting list was made.
    carried: usize,
    /// How many pairs have been taken out of that list since then.
    holes: usize,
}

impl PairCache {
    /// Every pair, in order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &PairRecord> {
        merge(self.recent.items.iter(), self.resting.items.iter())
    }

    /// The pairs of one body, in order.
    pub fn of(&self, id: BodyId) -> impl Iterator<Item = &PairRecord> {
        let in_slot = merge(self.recent.of(id.index), self.resting.of(id.index));
        in_slot.filter(move |record| record.involves(id))
    }

    pub fn to_vec(&self) -> Vec<PairRecord> {
        let mut records = Vec::with_capacity(self.recent.items.len() + self.resting.items.len());
        records.extend(self.iter().cloned());
        records
    }

    /// Replaces the contents. `slots` is the number in each store.
    pub fn restore(&mut self, records: &[PairRecord], slots: [usize; 2]) {
        records.clone_into(&mut self.recent.items);
        self.recent.link(slots);
        self.resting.items.clear();
        self.carried = 0;
        self.holes = 0;
    }

    /// Starts an update: brings the resting pairs of changed bodies back among
    /// the recent ones.
    pub fn wake(&mut self, changed: &IndexSet) {
        if self.resting.items.is_empty() {
            return;
        }
        let count_before = self.recent.items.len();
        for index in changed.iter() {
            if self.resting_bodies.contains(index) {
                self.wake_pairs_of(index);
            }
        }
        let woken = self.recent.items.len() - count_before;
        if woken > 0 {
            self.holes += woken;
            self.recent.items.sort_unstable_by_key(PairRecord::key);
        }
    }

    fn wake_pairs_of(&mut self, index: u32) {
        let mut last = None;
        while let Some(place) = self.resting.next_of(index, last) {
            last = Some(place);
            let record = &mut self.resting.items[place];
            if !record.is_removed() {
                let contact = mem::replace(&mut record.contact, CachedContact::Removed);
                self.recent.items.push(PairRecord { contact, ..*record });
            }
        }
    }

    /// The pairs that an update replaces.
    pub fn recent_mut(&mut self) -> &mut Vec<PairRecord> {
        &mut self.recent.items
    }

    /// Ends an update that carried over some pairs at rest. Those are set aside
    /// once carrying them has cost as much as that will.
    pub fn finish_update(&mut self, carried: usize, changed: &IndexSet, slots: [usize; 2]) {
        self.carried += carried;
        let waste = self.carried + HOLE_COST * self.holes;
        if waste > REBUILD_COST + REBUILD_COST_PER_PAIR * self.resting.items.len() {
            self.rebuild_resting(changed, slots);
        }
        trim_capacity(&mut self.recent.items);
        self.recent.link(slots);
    }

    fn rebuild_resting(&mut self, changed: &IndexSet, slots: [usize; 2]) {
        let resting = &mut self.resting.items;
        resting.retain(|record| !record.is_removed());
        resting.extend(
            self.recent
                .items
                .extract_if(.., |record| record.is_at_rest(changed)),
        );
        resting.sort_unstable_by_key(PairRecord::key);

        self.resting_bodies.clear();
        for record in resting {
            self.resting_bodies.insert(record.a.index);
            self.resting_bodies.insert(record.b.index);
        }
        self.resting.link(slots);
        self.carried = 0;
        self.holes = 0;
    }
}

/// Merges two sorted lists, and leaves out the holes in the resting one.
#[inline]
fn merge<'a>(
    recent: impl Iterator<Item = &'a PairRecord>,
    resting: impl Iterator<Item = &'a PairRecord>,
) -> impl Iterator<Item = &'a PairRecord> {
    let mut recent = recent.peekable();
    let mut resting = resting.filter(|record| !record.is_removed()).peekable();
    iter::from_fn(move || {
        let Some(next_resting) = resting.peek() else {
            return recent.next();
        };
        match recent.peek() {
            Some(next_recent) if next_recent.key() < next_resting.key() => recent.next(),
            _ => resting.next(),
        }
    })
}
