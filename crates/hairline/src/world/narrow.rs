//! The narrow phase: from candidate pairs and the last update's pairs to new pairs and events.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::bodies::{Bodies, BodyId};
use super::body::BodyKind;
use super::events::{Change, EventKind};
use super::index_set::IndexSet;
use super::record::{Meeting, Record};

/// Bodies are fetched this many pairs at a time, in a loop short enough for the fetches to overlap.
const BATCH: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Narrow<'a> {
    pub bodies: &'a Bodies,
    pub changed: &'a IndexSet,
    /// The tags of bodies removed since the last update.
    pub departed: &'a BTreeMap<BodyId, u64>,
}

/// The results for one range of pairs.
#[derive(Debug, Default)]
pub(super) struct Output {
    pub records: Vec<Record>,
    pub events: Vec<Change>,
    /// How many of the records were kept from before, their bodies being at rest.
    pub carried: usize,
}

impl Narrow<'_> {
    /// Both lists are in order. The candidates are all the pairs of boxes that meet and have a changed body.
    pub fn run(self, candidates: &[[u32; 2]], mut old: &[Record], output: &mut Output) {
        for batch in candidates.chunks(BATCH) {
            let (mut pairs, mut count) = ([None; BATCH], 0);
            for &[a, b] in batch {
                let pair = self.bodies.at(a).zip(self.bodies.at(b));
                pairs[count % BATCH] = pair;
                count += usize::from(pair.is_some_and(|(a, b)| {
                    self.bodies.can_meet(a, b)
                        & ((a.1.kind != BodyKind::Fixed) | (b.1.kind != BodyKind::Fixed))
                }));
            }
            for &((id_a, a), (id_b, b)) in pairs[..count].iter().flatten() {
                if let Some(meeting) = Meeting::of(a, b) {
                    self.add(Record { a: id_a, b: id_b, meeting }, &mut old, output);
                }
            }
        }
        old.iter().for_each(|record| self.pass_over(record, output));
    }

    #[inline(always)]
    fn add(self, record: Record, old: &mut &[Record], output: &mut Output) {
        let mut overlapped = false;
        while let Some(before) = old.first().filter(|before| before.key() <= record.key()) {
            *old = &old[1..];
            if (before.a, before.b) == (record.a, record.b) {
                overlapped = before.meeting.overlaps();
                break;
            }
            self.pass_over(before, output);
        }
        if overlapped != record.meeting.overlaps() {
            self.report(if overlapped { EventKind::Ended } else { EventKind::Began }, &record, output);
        }
        output.records.push(record);
    }

    /// Deals with an old pair that was not found again: it has parted, or nobody looked.
    #[inline]
    fn pass_over(self, record: &Record, output: &mut Output) {
        if !self.changed.contains(record.a.index) && !self.changed.contains(record.b.index) {
            output.records.push(record.clone());
            output.carried += 1;
        } else if record.meeting.overlaps() {
            self.report(EventKind::Ended, record, output);
        }
    }

    #[inline(never)]
    fn report(self, kind: EventKind, record: &Record, output: &mut Output) {
        let tag = |id| {
            self.bodies.get(id).map_or_else(|_| self.departed.get(&id).copied().unwrap_or(0), |body| body.tag)
        };
        output.events.push(Change { kind, tags: [tag(record.a), tag(record.b)], record: record.clone() });
    }
}
