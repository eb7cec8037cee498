//! The pairs of the last update.

use core::iter::Peekable;

use super::id::BodyId;
use super::record::{Meeting, Record};
use super::state::World;
use crate::math::Relation;
use crate::query::Contact;

/// Two bodies that touch or overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pair {
    /// The body with the lower handle.
    pub a: BodyId,
    /// The other body.
    pub b: BodyId,
    /// Touching or overlapping.
    pub relation: Relation,
    /// Whether either is a sensor.
    pub is_sensor: bool,
}

/// Two bodies that touch or overlap, and the push that parts them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPair {
    /// The body that was asked about, or else the one with the lower handle.
    pub a: BodyId,
    /// The other body.
    pub b: BodyId,
    /// Its normal moves `a` out of `b`.
    pub contact: Contact,
    /// Whether either is a sensor.
    pub is_sensor: bool,
}

impl ContactPair {
    #[inline]
    fn of(record: &Record, is_flipped: bool) -> Self {
        let (a, b) = if is_flipped {
            (record.b, record.a)
        } else {
            (record.a, record.b)
        };
        Self {
            a,
            b,
            contact: record.meeting.contact(is_flipped),
            is_sensor: record.meeting.is_sensor(),
        }
    }
}

impl World {
    /// The pairs that touched or overlapped at the last [`update`](Self::update), in the order of their
    /// handles. Pairs of two fixed bodies are left out, and so are bodies removed since.
    #[inline]
    pub fn contacts(&self) -> impl Iterator<Item = ContactPair> + '_ {
        self.records()
            .filter(|record| self.is_present(record))
            .map(|record| ContactPair::of(record, false))
    }

    /// The same pairs as [`contacts`](Self::contacts), without the work of pushes for concave shapes.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> + '_ {
        let describe = |&Record { a, b, ref meeting }| Pair {
            a,
            b,
            relation: meeting.relation(),
            is_sensor: meeting.is_sensor(),
        };
        self.records()
            .filter(|record| self.is_present(record))
            .map(describe)
    }

    /// One body's [contacts](Self::contacts), from its own side: it is always `a`.
    pub fn contacts_of(&self, id: BodyId) -> impl Iterator<Item = ContactPair> + '_ {
        self.records_of(id)
            .filter(|record| self.is_present(record))
            .map(move |record| ContactPair::of(record, record.b == id))
    }

    #[inline]
    pub(super) fn records(&self) -> impl Iterator<Item = &Record> {
        merged(self.recent.items.iter(), self.settled.items.iter())
    }

    pub(super) fn records_of(&self, id: BodyId) -> impl Iterator<Item = &Record> {
        merged(self.recent.of(id.index), self.settled.of(id.index))
            .filter(move |record| record.a == id || record.b == id)
    }

    #[inline]
    fn is_present(&self, record: &Record) -> bool {
        self.departed.is_empty() || (self.contains(record.a) && self.contains(record.b))
    }
}

#[inline]
fn merged<'a>(
    recent: impl Iterator<Item = &'a Record>,
    settled: impl Iterator<Item = &'a Record>,
) -> impl Iterator<Item = &'a Record> {
    let mut recent: Peekable<_> = recent.peekable();
    let mut settled = settled
        .filter(|record| !matches!(record.meeting, Meeting::Gone))
        .peekable();
    core::iter::from_fn(move || match settled.peek() {
        None => recent.next(),
        Some(resting) => recent
            .next_if(|record| record.key() < resting.key())
            .or_else(|| settled.next()),
    })
}
