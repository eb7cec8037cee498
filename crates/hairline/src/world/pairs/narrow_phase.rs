//! The narrow phase: tests the shapes of the candidate pairs.
//!
//! Each thread takes one range of the sorted pairs, so joining their results in
//! order gives the same lists for any number of threads.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::broad_phase::{BroadPhase, Searcher};
use super::event_diff::{Changes, EventDiff, Results};
use super::radix_sort::sort_pairs;
use super::record::{CachedContact, EventRecord, LazyContact, PairRecord};
use crate::convex::{Convex, PackedPenetration, PlacedPart, penetrations};
use crate::index::{Workers, trim_capacity};
use crate::math::{Pose, Relation, prefetch};
use crate::world::bodies::Bodies;
use crate::world::body::BodyKind;
use crate::world::id::BodyId;

/// Pairs are fetched, tested and recorded this many at a time. Each of those
/// loops is then short and has no unpredictable branch, so the CPU overlaps the
/// work on several pairs. Each pair has a bit in one `u64`.
const BATCH: usize = u64::BITS as usize;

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
    /// Room for sorting them.
    spare: Vec<[u32; 2]>,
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
            sort_pairs(&mut searcher.candidates, &mut tester.spare);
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
            sort_pairs(&mut tester.candidates, &mut tester.spare);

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
fn test_pairs(bodies: &Bodies, candidates: &[[u32; 2]], mut diff: EventDiff) {
    let point = Convex::point_at_origin();
    let mut batch = Batch::new(&point);
    for (number, pairs) in candidates.chunks(BATCH).enumerate() {
        let later = candidates.get((number + 1) * BATCH..).unwrap_or_default();
        batch.fetch(bodies, pairs);
        batch.test(bodies, later);
        batch.record(bodies, &mut diff);
    }
    diff.finish();
}

/// What is needed of a pair once its shapes have been tested.
#[derive(Clone, Copy, Default)]
struct PairInfo {
    /// The bits of the two handles.
    ids: [u64; 2],
    is_sensor: bool,
    is_convex: bool,
}

/// The first `len` of each array are the pairs that can meet.
struct Batch<'a> {
    parts: [[PlacedPart<'a>; 2]; BATCH],
    infos: [PairInfo; BATCH],
    penetrations: [PackedPenetration; BATCH],
    len: usize,
    point: &'a Convex,
}

impl<'a> Batch<'a> {
    #[inline(always)]
    fn new(point: &'a Convex) -> Self {
        Self {
            parts: [[PlacedPart::whole(point, Pose::IDENTITY); 2]; BATCH],
            infos: [PairInfo::default(); BATCH],
            penetrations: [PackedPenetration::default(); BATCH],
            len: 0,
            point,
        }
    }

    /// Two points that are apart. They hold the place of a pair that is not
    /// convex, which is tested later.
    #[inline(always)]
    fn stand_ins(&self) -> [PlacedPart<'a>; 2] {
        [
            PlacedPart::whole(self.point, Pose::IDENTITY),
            PlacedPart::whole(self.point, [1.0, 0.0].into()),
        ]
    }

    #[inline(always)]
    fn fetch(&mut self, bodies: &'a Bodies, pairs: &[[u32; 2]]) {
        let mut len = 0;
        for pair in pairs {
            let (Some((id_a, a)), Some((id_b, b))) = (bodies.at(pair[0]), bodies.at(pair[1]))
            else {
                continue;
            };
            let convex = a.placed().as_convex().zip(b.placed().as_convex());
            // Each is written, and then kept or overwritten, which takes no
            // branch. The remainder spares a bounds check.
            self.parts[len % BATCH] = match convex {
                Some(parts) => parts.into(),
                None => self.stand_ins(),
            };
            self.infos[len % BATCH] = PairInfo {
                ids: [id_a.to_bits(), id_b.to_bits()],
                is_sensor: a.is_sensor() | b.is_sensor(),
                is_convex: convex.is_some(),
            };
            let can_move = (a.kind != BodyKind::Fixed) | (b.kind != BodyKind::Fixed);
            len += usize::from(bodies.can_meet((id_a, a), (id_b, b)) & can_move);
        }
        self.len = len;
    }

    /// Runs the separating axis test. The bodies of the `later` pairs are all
    /// over memory, and can arrive meanwhile.
    #[inline(always)]
    fn test(&mut self, bodies: &Bodies, later: &[[u32; 2]]) {
        penetrations(&self.parts[..self.len], &mut self.penetrations, |place| {
            let Some(pair) = later.get(place) else {
                return;
            };
            for &index in pair {
                if let Some(slot) = bodies.slot(index) {
                    prefetch(slot);
                }
            }
        });
    }

    #[inline(always)]
    fn record(&self, bodies: &Bodies, diff: &mut EventDiff) {
        // A bit for each pair that met or is still to test. Going through the
        // bits spares an unpredictable branch at each pair.
        let mut open = 0u64;
        for place in 0..self.len {
            let has_met = self.penetrations[place].unpack().is_some();
            open |= u64::from(has_met | !self.infos[place].is_convex) << place;
        }
        while open != 0 {
            let place = open.trailing_zeros() as usize % BATCH;
            open &= open - 1;
            let PairInfo { ids, is_sensor, .. } = self.infos[place];
            let [a, b] = ids.map(BodyId::from_bits);
            if let Some(penetration) = self.penetrations[place].unpack() {
                let contact = CachedContact::Convex {
                    penetration,
                    is_sensor,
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
