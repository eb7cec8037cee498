//! The event diff: compares the pairs that meet now with those of the last
//! update.
//!
//! `narrow_phase` feeds it the pairs that meet now. The old ones are the
//! cache's recent list, to which the resting pairs of changed bodies have been
//! put back. Both come in the same order, so it is one merge of sorted lists:
//!
//! - A pair in both lists sends an event if it has gone from touching to
//!   overlapping, or back.
//! - A pair that is only in the new list has begun, if it overlaps.
//! - A pair that is only in the old list was not tested if both its bodies are
//!   at rest, and is carried over. Otherwise they have parted, and an overlap
//!   has ended.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::record::{EventKind, EventRecord, PairRecord, key_of};
use crate::world::bodies::Bodies;
use crate::world::id::BodyId;
use crate::world::index_set::IndexSet;

/// The bodies, and what has happened to them since the last update.
#[derive(Clone, Copy)]
pub(crate) struct Changes<'a> {
    pub bodies: &'a Bodies,
    pub changed: &'a IndexSet,
    /// The tags of the bodies that were removed.
    pub departed: &'a BTreeMap<BodyId, u64>,
}

impl Changes<'_> {
    fn tag_of(self, id: BodyId) -> u64 {
        match self.bodies.get(id) {
            Ok(body) => body.tag,
            Err(_) => self.departed.get(&id).copied().unwrap_or(0),
        }
    }

    #[inline(never)]
    fn report(self, kind: EventKind, pair: &PairRecord, events: &mut Vec<EventRecord>) {
        events.push(EventRecord {
            kind,
            tags: [self.tag_of(pair.a), self.tag_of(pair.b)],
            pair: pair.clone(),
        });
    }
}

/// The results for one range of pairs.
#[derive(Debug, Default)]
pub(super) struct Results {
    pub records: Vec<PairRecord>,
    pub events: Vec<EventRecord>,
    /// How many of the records were carried over.
    pub carried: usize,
}

pub(super) struct EventDiff<'a> {
    changes: Changes<'a>,
    /// The last update's pairs that the merge has not come to.
    old: &'a [PairRecord],
    results: &'a mut Results,
}

impl<'a> EventDiff<'a> {
    pub fn new(changes: Changes<'a>, old: &'a [PairRecord], results: &'a mut Results) -> Self {
        debug_assert!(old.is_sorted_by_key(PairRecord::key));
        Self {
            changes,
            old,
            results,
        }
    }

    /// Takes the next pair that meets now.
    #[inline(always)]
    pub fn add(&mut self, pair: PairRecord) {
        let overlapped = self.advance_to(pair.a, pair.b);
        let overlaps = pair.contact.overlaps();
        let Results {
            records, events, ..
        } = self.results;
        records.push(pair);
        if overlaps != overlapped
            && let Some(pair) = records.last()
        {
            let kind = if overlaps {
                EventKind::Began
            } else {
                EventKind::Ended
            };
            self.changes.report(kind, pair, events);
        }
    }

    /// Deals with the old pairs that come after the last new one.
    pub fn finish(mut self) {
        for old in self.old {
            self.add_old_only(old);
        }
    }

    /// Goes through the old pairs up to this one, and says whether it
    /// overlapped then.
    #[inline(always)]
    fn advance_to(&mut self, a: BodyId, b: BodyId) -> bool {
        while let [old, rest @ ..] = self.old
            && old.key() <= key_of(a, b)
        {
            self.old = rest;
            // An equal key is not enough: a new body may have an old one's
            // slot.
            if (old.a == a) & (old.b == b) {
                return old.contact.overlaps();
            }
            self.add_old_only(old);
        }
        false
    }

    #[inline]
    fn add_old_only(&mut self, old: &PairRecord) {
        if old.is_at_rest(self.changes.changed) {
            self.results.records.push(old.clone());
            self.results.carried += 1;
        } else if old.contact.overlaps() {
            self.changes
                .report(EventKind::Ended, old, &mut self.results.events);
        }
    }
}
