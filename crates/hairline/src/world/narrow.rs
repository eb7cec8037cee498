//! The narrow phase: from candidate pairs and the last update's pairs to new pairs and events.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::bodies::Bodies;
use super::body::BodyKind;
use super::id::BodyId;
use super::index_set::IndexSet;
use super::record::{Change, EventKind, Later, Meeting, Record, key_of};
use crate::convex::{Convex, PackedPush, Piece, push_each};
use crate::math::{Pose, Relation, prefetch};

/// Pairs are fetched, tested and recorded this many at a time. Each of those loops is then short and
/// free of guesswork, so the CPU overlaps the work on several pairs.
const BATCH: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Narrow<'a> {
    pub bodies: &'a Bodies,
    pub changed: &'a IndexSet,
    /// The tags of bodies removed since the last update.
    pub departed: &'a BTreeMap<BodyId, u64>,
}

/// What is needed of a pair once its shapes have been tested.
#[derive(Clone, Copy, Default)]
struct Names {
    ids: [u64; 2],
    is_sensor: bool,
    is_convex: bool,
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
        let filler = Convex::point_at_origin();
        let mut pieces = [[Piece::whole(&filler, Pose::IDENTITY); 2]; BATCH];
        let (mut names, mut pushes) = ([Names::default(); BATCH], [PackedPush::default(); BATCH]);
        for (number, batch) in (1..).zip(candidates.chunks(BATCH)) {
            let mut count = 0;
            for &[a, b] in batch {
                let Some((a, b)) = self.bodies.at(a).zip(self.bodies.at(b)) else {
                    continue;
                };
                let convex = a.1.placed().as_convex().zip(b.1.placed().as_convex());
                // A pair of unions holds its place with two points that are apart.
                let stand_ins =
                    || [Pose::IDENTITY, [1.0, 0.0].into()].map(|pose| Piece::whole(&filler, pose));
                pieces[count % BATCH] = convex.map_or_else(stand_ins, <[Piece; 2]>::from);
                names[count % BATCH] = Names {
                    ids: [a.0.to_bits(), b.0.to_bits()],
                    is_sensor: a.1.is_sensor() | b.1.is_sensor(),
                    is_convex: convex.is_some(),
                };
                count += usize::from(
                    self.bodies.can_meet(a, b)
                        & ((a.1.kind != BodyKind::Fixed) | (b.1.kind != BodyKind::Fixed)),
                );
            }
            // The next batch's bodies are all over memory. They can arrive while this one is tested.
            let next = candidates.get(number * BATCH..).unwrap_or_default();
            push_each(&pieces[..count], &mut pushes, |place| {
                next.get(place)
                    .into_iter()
                    .flatten()
                    .filter_map(|&index| self.bodies.slot(index))
                    .for_each(prefetch);
            });

            let mut met = (0..count).fold(0u64, |met, i| {
                met | u64::from(pushes[i].unpack().is_some() | !names[i].is_convex) << i
            });
            while met != 0 {
                let place = met.trailing_zeros() as usize % BATCH;
                let (Names { ids, is_sensor, .. }, push) = (names[place], pushes[place].unpack());
                let [a, b] = ids.map(BodyId::from_bits);
                if let Some(push) = push {
                    let overlapped = self.catch_up([a, b], &mut old, output);
                    output.records.push(Record {
                        a,
                        b,
                        meeting: Meeting::Convex { push, is_sensor },
                    });
                    self.compare(overlapped, push.depth > 0.0, output);
                } else if let Some(meeting) = self.meet_unions(a, b) {
                    let (overlapped, overlaps) =
                        (self.catch_up([a, b], &mut old, output), meeting.overlaps());
                    output.records.push(Record { a, b, meeting });
                    self.compare(overlapped, overlaps, output);
                }
                met &= met - 1;
            }
        }
        old.iter().for_each(|record| self.pass_over(record, output));
    }

    #[inline(never)]
    fn meet_unions(self, a: BodyId, b: BodyId) -> Option<Meeting> {
        let (a, b) = (self.bodies.get(a).ok()?, self.bodies.get(b).ok()?);
        let (relation, is_sensor) = (
            a.placed().relation(b.placed()),
            a.is_sensor() | b.is_sensor(),
        );
        let later = || Later::new([a, b].map(|body| (body.shape.clone(), body.pose)));
        (relation != Relation::Apart).then(|| Meeting::Unions {
            later: later(),
            relation,
            is_sensor,
        })
    }

    /// Goes through the old pairs up to this one, and says whether it overlapped then.
    #[inline(always)]
    fn catch_up(self, [a, b]: [BodyId; 2], old: &mut &[Record], output: &mut Output) -> bool {
        while let Some(before) = old.first().filter(|before| before.key() <= key_of(a, b)) {
            *old = &old[1..];
            if (before.a == a) & (before.b == b) {
                return before.meeting.overlaps();
            }
            self.pass_over(before, output);
        }
        false
    }

    /// Sends an event for the newest record, if it is news.
    #[inline(always)]
    fn compare(
        self,
        overlapped: bool,
        overlaps: bool,
        Output {
            records, events, ..
        }: &mut Output,
    ) {
        if let Some(record) = records.last().filter(|_| overlapped != overlaps) {
            self.report(
                if overlaps {
                    EventKind::Began
                } else {
                    EventKind::Ended
                },
                record,
                events,
            );
        }
    }

    /// Deals with an old pair that was not found again: it has parted, or nobody looked.
    #[inline]
    fn pass_over(self, record: &Record, output: &mut Output) {
        if !self.changed.contains(record.a.index) && !self.changed.contains(record.b.index) {
            output.records.push(record.clone());
            output.carried += 1;
        } else if record.meeting.overlaps() {
            self.report(EventKind::Ended, record, &mut output.events);
        }
    }

    #[inline(never)]
    fn report(self, kind: EventKind, record: &Record, events: &mut Vec<Change>) {
        let tag = |id| {
            self.bodies.get(id).map_or_else(
                |_| self.departed.get(&id).copied().unwrap_or(0),
                |body| body.tag,
            )
        };
        events.push(Change {
            kind,
            tags: [tag(record.a), tag(record.b)],
            record: record.clone(),
        });
    }
}
