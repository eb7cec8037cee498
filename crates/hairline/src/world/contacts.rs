//! What the last update found: the pairs that meet, and the overlaps that began
//! and ended.

use alloc::sync::Arc;
use core::iter::FusedIterator;

use super::id::BodyId;
use super::pairs::{CachedContact, EventKind, EventRecord, PairList, PairRecord};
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
    fn new(record: &PairRecord, is_flipped: bool) -> Self {
        Self {
            a: if is_flipped { record.b } else { record.a },
            b: if is_flipped { record.a } else { record.b },
            contact: record.contact.contact(is_flipped),
            is_sensor: record.contact.is_sensor(),
        }
    }
}

/// An overlap that began or ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Event {
    /// Began or ended.
    pub kind: EventKind,
    /// The body that was asked about, or else the one with the lower handle. It
    /// may have been removed.
    pub a: BodyId,
    /// The other body. It may have been removed.
    pub b: BodyId,
    /// The [tag](crate::Body::with_tag) of `a`, which outlives the body.
    pub tag_a: u64,
    /// The tag of `b`.
    pub tag_b: u64,
    /// Whether either is a sensor.
    pub is_sensor: bool,
    contact: CachedContact,
}

impl Event {
    /// The contact with which the overlap began, or the last one that the pair
    /// had. Its normal moves `a` out of `b`.
    pub fn contact(&self) -> Contact {
        self.contact.contact(self.a > self.b)
    }

    fn new(event: &EventRecord, is_flipped: bool) -> Self {
        let mut ids = [event.pair.a, event.pair.b];
        let mut tags = event.tags;
        if is_flipped {
            ids.reverse();
            tags.reverse();
        }
        Self {
            kind: event.kind,
            a: ids[0],
            b: ids[1],
            tag_a: tags[0],
            tag_b: tags[1],
            is_sensor: event.pair.contact.is_sensor(),
            contact: event.pair.contact.clone(),
        }
    }
}

/// An iterator over [`Event`]s. It does not borrow the world, so bodies can be
/// changed and removed on the way.
#[derive(Clone, Debug)]
pub struct Events {
    log: Arc<PairList<EventRecord>>,
    /// The body whose events are wanted, if not all are.
    body: Option<BodyId>,
    /// The place in the log that was read last.
    last: Option<usize>,
}

impl Iterator for Events {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        loop {
            let place = match self.body {
                Some(id) => self.log.next_of(id.index, self.last)?,
                None => self.last.map_or(0, |last| last + 1),
            };
            let event = self.log.items.get(place)?;
            self.last = Some(place);
            // The log is searched by index, so it may give the event of another
            // body that has had the same slot.
            if self.body.is_none_or(|id| event.pair.involves(id)) {
                let is_flipped = self.body == Some(event.pair.b);
                return Some(Event::new(event, is_flipped));
            }
        }
    }
}

impl FusedIterator for Events {}

impl World {
    /// The pairs that touched or overlapped at the last
    /// [`update`](Self::update), in the order of their handles. Pairs of two
    /// fixed bodies are left out, and so are bodies removed since.
    ///
    /// ```
    /// use hairline::{Body, Shape, World};
    ///
    /// let mut world = World::new();
    /// let ball = Shape::circle(5.0)?;
    /// world.insert(Body::new(ball.clone()).at([0.0, 0.0]))?;
    /// world.insert(Body::new(ball).at([8.0, 0.0]))?;
    /// world.update();
    ///
    /// let pair = world.contacts().next().unwrap();
    /// assert_eq!(pair.contact.push().x, -2.0); // moves `a` out of `b`
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn contacts(&self) -> impl Iterator<Item = ContactPair> + '_ {
        let records = self.pairs.iter().filter(|record| self.is_present(record));
        records.map(|record| ContactPair::new(record, false))
    }

    /// The same pairs as [`contacts`](Self::contacts), without the work of
    /// pushes for concave shapes.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> + '_ {
        let records = self.pairs.iter().filter(|record| self.is_present(record));
        records.map(|record| Pair {
            a: record.a,
            b: record.b,
            relation: record.contact.relation(),
            is_sensor: record.contact.is_sensor(),
        })
    }

    /// One body's [contacts](Self::contacts), from its own side: it is always
    /// `a`.
    pub fn contacts_of(&self, id: BodyId) -> impl Iterator<Item = ContactPair> + '_ {
        let records = self.pairs.of(id).filter(|record| self.is_present(record));
        records.map(move |record| ContactPair::new(record, record.b == id))
    }

    /// Whether neither body has been removed since the update.
    #[inline]
    fn is_present(&self, record: &PairRecord) -> bool {
        self.departed.is_empty() || (self.contains(record.a) && self.contains(record.b))
    }

    /// The overlaps that began or ended in the last [`update`](Self::update),
    /// in the order of the pairs.
    ///
    /// ```
    /// use hairline::{Body, EventKind, Shape, World};
    ///
    /// let mut world = World::new();
    /// let player = world.insert(Body::new(Shape::circle(8.0)?))?;
    /// world.insert(Body::fixed(Shape::circle(4.0)?).sensor())?;
    /// world.update();
    /// for event in world.events_of(player) {
    ///     if event.kind == EventKind::Began && event.is_sensor {
    ///         world.remove(event.b)?; // the coin is collected
    ///     }
    /// }
    /// assert_eq!(world.len(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn events(&self) -> Events {
        Events {
            log: self.events.clone(),
            body: None,
            last: None,
        }
    }

    /// One body's [events](Self::events), from its own side: it is always `a`.
    pub fn events_of(&self, id: BodyId) -> Events {
        Events {
            body: Some(id),
            ..self.events()
        }
    }
}
