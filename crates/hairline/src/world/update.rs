//! One update: refit the trees, find candidates, sort them, test them, and compare with the last one.
//!
//! The work is split into lanes, one to a thread. A lane first searches its share of the trees, then
//! tests one range of the sorted pairs, so joining the lanes in order gives the same list for any count.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::mem;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::narrow::Narrow;
use super::scratch::{Lane, Scratch};
use super::sort::sort_pairs;
use super::state::World;
use crate::index::{Join, Workers, trim};

impl World {
    /// Finds the [contacts](Self::contacts) and [events](Self::events) of the world as it now stands.
    ///
    /// Its cost follows the bodies that have changed since the last update. Queries and moves do not
    /// need it.
    pub fn update(&mut self) {
        let mut log = Arc::get_mut(&mut self.events)
            .map(mem::take)
            .unwrap_or_default();
        log.items.clear();
        if !self.changed.is_empty() {
            let mut scratch = mem::take(&mut self.scratch);
            self.find_candidates(&mut scratch);
            self.wake_settled();
            mem::swap(&mut scratch.lanes[0].output.events, &mut log.items);
            self.test_candidates(&mut scratch);
            mem::swap(&mut scratch.lanes[0].output.events, &mut log.items);

            let (first, others) = scratch.lanes.split_at_mut(1);
            mem::swap(&mut self.recent.items, &mut first[0].output.records);
            first[0].output.records.clear();
            for Lane { output, .. } in others {
                self.recent.items.append(&mut output.records);
                log.items.append(&mut output.events);
            }
            self.carried += scratch
                .lanes
                .iter_mut()
                .map(|lane| mem::take(&mut lane.output.carried))
                .sum::<usize>();
            self.settle_resting();
            trim(&mut log.items);
            trim(&mut self.recent.items);
            self.recent.link(self.slot_counts());
            log.link(self.slot_counts());
            self.changed.clear();
            self.departed.clear();
            self.scratch = scratch;
        }
        match Arc::get_mut(&mut self.events) {
            Some(events) => *events = log,
            None => self.events = Arc::new(log),
        }
    }

    pub(super) fn slot_counts(&self) -> [usize; 2] {
        self.bodies.stores().map(|(store, _)| store.slots.len())
    }

    fn find_candidates(&mut self, scratch: &mut Scratch) {
        let count = Workers::for_items(self.changed.len()).count();
        scratch.lanes.resize_with(count, Lane::default);
        scratch.found.resize_with(count, Vec::new);
        scratch.found.iter_mut().for_each(Vec::clear);

        let level_has_changes = self.bodies.level.boxes.has_changes();
        self.bodies.movers.boxes.refit();
        if level_has_changes {
            Arc::make_mut(&mut self.bodies.level).boxes.refit();
        }
        let [movers, level] = self
            .bodies
            .stores()
            .map(|(store, base)| (&store.boxes.tree, base));
        let joins = [[movers, movers], [movers, level], [level, level]].map(Join);
        for join in &joins[..if self.bodies.unfixed > 0 { 3 } else { 2 }] {
            let Scratch {
                lanes,
                found,
                shared_out,
            } = scratch;
            shared_out.clear();
            shared_out.extend(join.roots());
            if count > 1 {
                join.run(shared_out, &mut found[0], Some(128 * count));
            }
            let taken = AtomicUsize::new(0);
            Workers::each(
                lanes.iter_mut().zip(found).take(shared_out.len()),
                |(lane, found)| {
                    // Neighbouring lanes' lengths share a cache line, so they are kept here meanwhile.
                    let mut own = mem::take(found);
                    while let Some(&branches) = shared_out.get(taken.fetch_add(1, Relaxed)) {
                        lane.pending.push(branches);
                        join.run(&mut lane.pending, &mut own, None);
                    }
                    *found = own;
                },
            );
        }
        self.bodies.movers.boxes.settle();
        if level_has_changes {
            Arc::make_mut(&mut self.bodies.level).boxes.settle();
        }
    }

    fn test_candidates(&self, Scratch { lanes, found, .. }: &mut Scratch) {
        let narrow = Narrow {
            bodies: &self.bodies,
            changed: &self.changed,
            departed: &self.departed,
        };
        let old = &self.recent.items[..];
        if let ([lane], [found]) = (&mut lanes[..], &mut found[..]) {
            trim(found);
            sort_pairs(found, &mut lane.spare);
            return narrow.run(found, old, &mut lane.output);
        }
        // Lanes take ranges of the lower index, cut where a sample says that the shares are equal.
        let mut sample: Vec<u32> = found
            .iter()
            .flat_map(|found| found.iter().step_by(found.len() / 512 + 1))
            .map(|pair| pair[0])
            .collect();
        sample.sort_unstable();
        let count = lanes.len();
        let start = |lane: usize| {
            if lane == 0 {
                0
            } else {
                sample
                    .get(lane * sample.len() / count)
                    .copied()
                    .unwrap_or(u32::MAX)
            }
        };
        Workers::each(lanes.iter_mut().enumerate(), |(number, lane)| {
            let range = start(number)..start(number + 1);
            let mut kept = 0;
            lane.candidates
                .resize(found.iter().map(Vec::len).sum::<usize>() + 1, [0; 2]);
            for &pair in found.iter().flatten() {
                lane.candidates[kept] = pair;
                kept += usize::from(range.contains(&pair[0]));
            }
            lane.candidates.truncate(kept);
            sort_pairs(&mut lane.candidates, &mut lane.spare);
            let [from, to] = [range.start, range.end]
                .map(|index| old.partition_point(|record| record.a.index < index));
            narrow.run(&lane.candidates, &old[from..to], &mut lane.output);
        });
    }
}
