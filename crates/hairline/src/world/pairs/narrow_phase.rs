//! The narrow phase: tests the shapes of the candidate pairs.
//!
//! Each thread takes one range of the sorted pairs, so joining their results in
//! order gives the same lists for any number of threads.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::broad_phase::{BroadPhase, Searcher};
use super::event_diff::{Changes, EventDiff, Results};
use super::radix_sort::{SortRoom, sort_pairs};
use super::record::{CachedContact, EventRecord, LazyContact, PairRecord};
use crate::convex::{BATCH, Convex, Penetration, PolygonBatch};
use crate::index::{Workers, trim_capacity};
use crate::math::{Relation, prefetch, set_bits64};
use crate::world::bodies::Bodies;
use crate::world::body::BodyKind;
use crate::world::id::BodyId;

/// The ranges are cut by a sample of about this many pairs from each searcher.
const SAMPLE: usize = 512;

#[derive(Debug, Default)]
pub(crate) struct NarrowPhase {
    /// One for each thread.
    testers: Vec<Tester>,
}

/// Aligned so that two threads never write to one cache line.
#[derive(Debug, Default)]
#[repr(align(128))]
struct Tester {
    /// The candidates in its range.
    candidates: Vec<[u32; 2]>,
    room: SortRoom,
    results: Results,
}

impl NarrowPhase {
    /// Replaces the last update's `records` with this one's, and fills
    /// `events`. It gives the number of pairs that were carried over untested.
    pub fn run(
        &mut self,
        changes: Changes,
        broad_phase: &mut BroadPhase,
        records: &mut Vec<PairRecord>,
        events: &mut Vec<EventRecord>,
    ) -> usize {
        debug_assert!(events.is_empty());
        let searchers = &mut broad_phase.searchers[..];
        self.testers.resize_with(searchers.len(), Tester::default);
        // The first thread's lists become the world's, so one thread copies
        // nothing.
        mem::swap(events, &mut self.testers[0].results.events);

        if let [searcher] = searchers {
            let tester = &mut self.testers[0];
            trim_capacity(&mut searcher.candidates);
            sort_pairs(&mut searcher.candidates, &mut tester.room);
            let diff = EventDiff::new(changes, records, &mut tester.results);
            test_pairs(changes.bodies, &searcher.candidates, diff);
        } else {
            self.test_in_parallel(changes, searchers, records);
        }

        let first = &mut self.testers[0].results;
        mem::swap(events, &mut first.events);
        mem::swap(records, &mut first.records);
        first.records.clear();
        let mut carried = 0;
        for Tester { results, .. } in &mut self.testers {
            records.append(&mut results.records);
            events.append(&mut results.events);
            carried += mem::take(&mut results.carried);
        }
        carried
    }

    fn test_in_parallel(&mut self, changes: Changes, searchers: &[Searcher], old: &[PairRecord]) {
        let cuts = even_cuts(searchers);
        Workers::each(self.testers.iter_mut().enumerate(), |(number, tester)| {
            let range = cuts[number]..cuts[number + 1];
            collect_in_range(searchers, &range, &mut tester.candidates);
            sort_pairs(&mut tester.candidates, &mut tester.room);

            let start = old.partition_point(|record| record.a.index < range.start);
            let end = old.partition_point(|record| record.a.index < range.end);
            let diff = EventDiff::new(changes, &old[start..end], &mut tester.results);
            test_pairs(changes.bodies, &tester.candidates, diff);
        });
    }
}

/// The ends of ranges of the pairs' lower index, one range for each searcher,
/// that hold about equally many candidates.
fn even_cuts(searchers: &[Searcher]) -> Vec<u32> {
    let mut sample = Vec::new();
    for Searcher { candidates, .. } in searchers {
        for pair in candidates.iter().step_by(candidates.len() / SAMPLE + 1) {
            sample.push(pair[0]);
        }
    }
    sample.sort_unstable();

    let mut cuts = Vec::with_capacity(searchers.len() + 1);
    cuts.push(0);
    for number in 1..=searchers.len() {
        let cut = sample.get(number * sample.len() / searchers.len());
        cuts.push(cut.copied().unwrap_or(u32::MAX));
    }
    cuts
}

/// Fills `kept` with the candidates whose lower index is in a range.
fn collect_in_range(searchers: &[Searcher], range: &Range<u32>, kept: &mut Vec<[u32; 2]>) {
    let total: usize = searchers
        .iter()
        .map(|searcher| searcher.candidates.len())
        .sum();
    kept.resize(total + 1, [0; 2]);
    // Each is written, and then kept or overwritten, which takes no branch.
    let mut count = 0;
    for searcher in searchers {
        for &pair in &searcher.candidates {
            kept[count] = pair;
            count += usize::from(range.contains(&pair[0]));
        }
    }
    kept.truncate(count);
}

/// Tests sorted candidates, and gives each pair that meets to the diff.
///
/// Pairs are fetched, tested and recorded a batch at a time. Each of those
/// loops is then short and has no unpredictable branch, so the CPU overlaps the
/// work on several pairs.
fn test_pairs(bodies: &Bodies, candidates: &[[u32; 2]], mut diff: EventDiff) {
    let filler = Convex::point_at_origin();
    let mut batch = Batch::new(&filler);
    for (number, pairs) in candidates.chunks(BATCH).enumerate() {
        let later = candidates.get((number + 1) * BATCH..).unwrap_or_default();
        batch.fetch(bodies, pairs, later);
        batch.test();
        batch.record(bodies, &mut diff);
    }
    diff.finish();
}

/// Up to [`BATCH`] candidates. A set of them is a mask, with a bit for each.
struct Batch<'a> {
    /// The bits of the two handles.
    ids: [[u64; 2]; BATCH],
    are_sensors: [bool; BATCH],
    penetrations: [Penetration; BATCH],
    /// The convex pairs that meet, and so have a penetration.
    met: u64,
    /// The pairs with a shape of several parts, which are tested last.
    unions: u64,
    polygons: PolygonBatch<'a>,
}

impl<'a> Batch<'a> {
    #[inline(always)]
    fn new(filler: &'a Convex) -> Self {
        Self {
            ids: [[0; 2]; BATCH],
            are_sensors: [false; BATCH],
            penetrations: [Penetration::default(); BATCH],
            met: 0,
            unions: 0,
            polygons: PolygonBatch::new(filler),
        }
    }

    /// Convex pairs that do not suit the kernel are tested at once. The bodies
    /// of the `later` pairs are all over memory, and can arrive meanwhile.
    #[inline(always)]
    fn fetch(&mut self, bodies: &'a Bodies, pairs: &[[u32; 2]], later: &[[u32; 2]]) {
        self.met = 0;
        self.unions = 0;
        for (place, pair) in pairs.iter().take(BATCH).enumerate() {
            if let Some(pair) = later.get(place) {
                for &index in pair {
                    if let Some(slot) = bodies.slot(index) {
                        prefetch(slot);
                    }
                }
            }
            let (Some((id_a, a)), Some((id_b, b))) = (bodies.at(pair[0]), bodies.at(pair[1]))
            else {
                continue;
            };
            let can_move = (a.kind != BodyKind::Fixed) | (b.kind != BodyKind::Fixed);
            if !(bodies.can_meet((id_a, a), (id_b, b)) & can_move) {
                continue;
            }
            self.ids[place] = [id_a.to_bits(), id_b.to_bits()];
            self.are_sensors[place] = a.is_sensor() | b.is_sensor();
            let (Some(a), Some(b)) = (a.placed().as_convex(), b.placed().as_convex()) else {
                self.unions |= 1 << place;
                continue;
            };
            if PolygonBatch::suits(&a, &b) {
                self.polygons.push(place, &a, &b);
            } else if let Some(penetration) = a.penetration(b) {
                self.penetrations[place] = penetration;
                self.met |= 1 << place;
            }
        }
    }

    #[inline(always)]
    fn test(&mut self) {
        self.polygons.for_each_penetration(|place, penetration| {
            // The remainder changes nothing, and spares a bounds check.
            self.penetrations[place % BATCH] = penetration;
            self.met |= 1 << place;
        });
    }

    #[inline(always)]
    fn record(&self, bodies: &Bodies, diff: &mut EventDiff) {
        for place in set_bits64(self.met | self.unions) {
            let [a, b] = self.ids[place].map(BodyId::from_bits);
            if self.met >> place & 1 == 1 {
                let contact = CachedContact::Convex {
                    penetration: self.penetrations[place],
                    is_sensor: self.are_sensors[place],
                };
                diff.add(PairRecord { a, b, contact });
            } else if let Some(contact) = test_unions(bodies, a, b) {
                diff.add(PairRecord { a, b, contact });
            }
        }
    }
}

/// Tests a pair in which a shape has several parts.
#[inline(never)]
fn test_unions(bodies: &Bodies, a: BodyId, b: BodyId) -> Option<CachedContact> {
    let a = bodies.get(a).ok()?;
    let b = bodies.get(b).ok()?;
    let relation = a.placed().relation(b.placed());
    if relation == Relation::Apart {
        return None;
    }
    Some(CachedContact::Unions {
        lazy: LazyContact::new([(a.shape.clone(), a.pose), (b.shape.clone(), b.pose)]),
        relation,
        is_sensor: a.is_sensor() | b.is_sensor(),
    })
}
