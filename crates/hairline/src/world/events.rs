//! The overlaps that began and ended in the last update.

use alloc::sync::Arc;

use super::id::BodyId;
use super::pair_list::PairList;
use super::record::{Change, EventKind, Meeting, Record};
use super::state::World;
use crate::query::Contact;

/// An overlap that began or ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Event {
    /// Began or ended.
    pub kind: EventKind,
    /// The body that was asked about, or else the one with the lower handle. It may have been removed.
    pub a: BodyId,
    /// The other body. It may have been removed.
    pub b: BodyId,
    /// The [tag](crate::Body::with_tag) of `a`, which outlives the body.
    pub tag_a: u64,
    /// The tag of `b`.
    pub tag_b: u64,
    /// Whether either is a sensor.
    pub is_sensor: bool,
    meeting: Meeting,
}

impl Event {
    /// The contact with which the overlap began, or the last one that the pair had.
    /// Its normal moves `a` out of `b`.
    pub fn contact(&self) -> Contact {
        self.meeting.contact(self.a > self.b)
    }
}

/// An iterator over [`Event`]s. It does not borrow the world, so bodies can be changed and removed
/// on the way.
#[derive(Clone, Debug)]
pub struct Events {
    log: Arc<PairList<Change>>,
    body: Option<BodyId>,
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
            let &Change {
                kind,
                tags: [tag_a, tag_b],
                record: Record { a, b, ref meeting },
            } = self.log.items.get(place)?;
            self.last = Some(place);
            let event = Event {
                kind,
                a,
                b,
                tag_a,
                tag_b,
                is_sensor: meeting.is_sensor(),
                meeting: meeting.clone(),
            };
            match self.body {
                Some(id) if id == b => {
                    return Some(Event {
                        a: b,
                        b: a,
                        tag_a: tag_b,
                        tag_b: tag_a,
                        ..event
                    });
                }
                Some(id) if id != a => {}
                _ => return Some(event),
            }
        }
    }
}

impl World {
    /// The overlaps that began or ended in the last [`update`](Self::update), in the order of the pairs.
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

impl core::iter::FusedIterator for Events {}
