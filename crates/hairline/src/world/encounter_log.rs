//! The record of what moves have run into.

use alloc::vec::Vec;

use super::id::BodyId;
use crate::math::sort_distinct;
use crate::query::Hit;

/// A game need not ever update, so the log has a limit: this many encounters,
/// and this many more for each body that was not inserted as fixed.
const BASE_LIMIT: usize = 1024;
const LIMIT_PER_BODY: usize = 16;

/// What a moving body did to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EncounterKind {
    /// It ran into a solid body, which stopped or deflected it. A walker hits
    /// its floor at every step.
    Hit,
    /// It shoved the body, directly or through others.
    Shoved,
    /// It is kinematic, and left the body [nowhere to go](crate::Crush).
    Crushed,
    /// It went into a sensor.
    Entered,
    /// It came out of a sensor.
    Exited,
}

/// Something that a move ran into: see
/// [`World::encounters`](crate::World::encounters).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Encounter {
    /// What happened.
    pub kind: EncounterKind,
    /// The body that moved. It may have been removed.
    pub mover: BodyId,
    /// The body that it ran into. It may have been removed.
    pub target: BodyId,
    /// The [tag](crate::Body::with_tag) of the mover, which outlives the body.
    pub mover_tag: u64,
    /// The tag of the target.
    pub target_tag: u64,
    /// For a [`Hit`](EncounterKind::Hit), where it was. Its normal is that of
    /// the target.
    pub hit: Option<Hit>,
}

/// Encounters in the order that they happened.
#[derive(Clone, Debug, Default)]
pub(super) struct EncounterLog {
    pub items: Vec<Encounter>,
    /// Whether older ones have been dropped.
    pub has_dropped: bool,
}

impl EncounterLog {
    /// At the limit for so many `bodies`, the older half is dropped.
    #[inline]
    pub fn push(&mut self, encounter: Encounter, bodies: usize) {
        if self.items.len() >= BASE_LIMIT + LIMIT_PER_BODY * bodies {
            self.drop_older_half();
        }
        self.items.push(encounter);
    }

    #[cold]
    fn drop_older_half(&mut self) {
        self.items.drain(..self.items.len() / 2);
        self.has_dropped = true;
    }
}

/// The log of a frame that is over, ready to be read by body.
#[derive(Clone, Debug, Default)]
pub(super) struct IndexedLog {
    pub log: EncounterLog,
    /// Both bodies of each encounter, with its place in the log, in order.
    pub by_body: Vec<(BodyId, usize)>,
}

impl IndexedLog {
    /// Takes the contents of a log, and leaves that empty.
    pub fn take_from(&mut self, log: &mut EncounterLog) {
        core::mem::swap(&mut self.log, log);
        log.items.clear();
        log.has_dropped = false;

        self.by_body.clear();
        for (place, encounter) in self.log.items.iter().enumerate() {
            self.by_body
                .extend([(encounter.mover, place), (encounter.target, place)]);
        }
        sort_distinct(&mut self.by_body, Ord::cmp);
    }
}
