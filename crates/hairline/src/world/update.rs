//! One update, as its phases.

use alloc::sync::Arc;
use core::mem;

use super::pairs::{BroadPhase, Changes, EventRecord, PairList};
use super::state::{Scratch, World};
use crate::index::{Workers, trim_capacity};

impl World {
    /// Finds the [contacts](Self::contacts) and [events](Self::events) of the
    /// world as it now stands, and lists the [encounters](Self::encounters)
    /// since the last update.
    ///
    /// Its cost follows the bodies that have changed since the last update.
    /// Queries and moves do not need it.
    pub fn update(&mut self) {
        // The last log's room is used again, unless a snapshot or an iterator
        // has it.
        if Arc::get_mut(&mut self.encounters).is_none() {
            self.encounters = Arc::default();
        }
        Arc::make_mut(&mut self.encounters).take_from(&mut self.new_encounters);

        // The last list of events is used again, unless an iterator has it.
        let mut events = match Arc::get_mut(&mut self.events) {
            Some(unshared) => mem::take(unshared),
            None => PairList::default(),
        };
        events.items.clear();
        if !self.changed.is_empty() {
            self.update_pairs(&mut events);
        }
        match Arc::get_mut(&mut self.events) {
            Some(unshared) => *unshared = events,
            None => self.events = Arc::new(events),
        }
    }

    fn update_pairs(&mut self, events: &mut PairList<EventRecord>) {
        let Scratch {
            broad_phase,
            narrow_phase,
            changed_before,
        } = &mut self.scratch;
        let workers = Workers::for_items(self.changed.len());
        broad_phase.find_candidates(&mut self.bodies, workers.count());

        self.pairs.wake(&self.changed);
        let changes = Changes {
            bodies: &self.bodies,
            changed: &self.changed,
            departed: &self.departed,
        };
        let carried = narrow_phase.run(
            changes,
            broad_phase,
            self.pairs.recent_mut(),
            &mut events.items,
        );

        let slots = self.bodies.slot_counts();
        // Neither of these can be split, but they can run side by side.
        workers.both(
            || self.pairs.finish_update(carried, &self.changed, slots),
            || {
                trim_capacity(&mut events.items);
                events.link(slots);
                BroadPhase::finish(&mut self.bodies, &self.changed, changed_before);
            },
        );
        mem::swap(&mut self.changed, changed_before);
        self.changed.clear();
        self.departed.clear();
    }
}
