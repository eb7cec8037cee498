//! Pairs that have long been at rest are kept in a list of their own, which updates do not read.

use core::mem;

use super::record::{Meeting, Record};
use super::state::World;

impl World {
    /// Brings the settled pairs of changed bodies back among the recent ones.
    pub(super) fn wake_settled(&mut self) {
        if self.settled.items.is_empty() {
            return;
        }
        let count = self.recent.items.len();
        for index in self
            .changed
            .iter()
            .filter(|&index| self.has_settled.contains(index))
        {
            let mut place = None;
            while let Some(next) = self.settled.next_of(index, place) {
                let record = &mut self.settled.items[next];
                match mem::replace(&mut record.meeting, Meeting::Gone) {
                    Meeting::Gone => {}
                    meeting => self.recent.items.push(Record { meeting, ..*record }),
                }
                place = Some(next);
            }
        }
        if self.recent.items.len() > count {
            self.gone += self.recent.items.len() - count;
            self.recent.items.sort_unstable_by_key(Record::key);
        }
    }

    /// Sets aside the pairs at rest, once carrying them along has cost as much as that will.
    pub(super) fn settle_resting(&mut self) {
        if self.carried + 16 * self.gone <= 256 + 8 * self.settled.items.len() {
            return;
        }
        let is_resting = |record: &mut Record| {
            !self.changed.contains(record.a.index) && !self.changed.contains(record.b.index)
        };
        self.settled
            .items
            .retain(|record| !matches!(record.meeting, Meeting::Gone));
        self.settled
            .items
            .extend(self.recent.items.extract_if(.., is_resting));
        self.has_settled.clear();
        for record in &self.settled.items {
            self.has_settled.insert(record.a.index);
            self.has_settled.insert(record.b.index);
        }
        self.settled.items.sort_unstable_by_key(Record::key);
        self.settled.link(self.slot_counts());
        (self.carried, self.gone) = (0, 0);
    }
}
