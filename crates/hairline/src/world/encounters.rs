//! What the moves of the last frame ran into.

use alloc::sync::Arc;
use core::iter::FusedIterator;
use core::ops::Range;

use super::encounter_log::{Encounter, EncounterKind, IndexedLog};
use super::id::BodyId;
use super::state::World;
use crate::query::Hit;

/// An iterator over [`Encounter`]s. It does not borrow the world, so bodies can
/// be changed and removed on the way.
#[derive(Clone, Debug)]
pub struct Encounters {
    indexed: Arc<IndexedLog>,
    /// What is left to read, as places in the log or in its index by body.
    places: Range<usize>,
    is_by_body: bool,
}

impl Iterator for Encounters {
    type Item = Encounter;

    fn next(&mut self) -> Option<Encounter> {
        let mut place = self.places.next()?;
        if self.is_by_body {
            (_, place) = self.indexed.by_body[place];
        }
        Some(self.indexed.log.items[place])
    }
}

impl FusedIterator for Encounters {}

impl World {
    /// What every move ran into between the last two
    /// [updates](Self::update), in the order that the moves were made.
    ///
    /// ```
    /// use hairline::{Body, EncounterKind, Shape, World};
    ///
    /// let mut world = World::new();
    /// let door = Body::fixed(Shape::rect(4.0, 32.0)?).at([50.0, 0.0]);
    /// let door = world.insert(door)?;
    /// let player = world.insert(Body::new(Shape::circle(8.0)?))?;
    /// world.slide(player, [60.0, 0.0])?;
    /// world.update();
    ///
    /// let knock = world.encounters_of(door).next().unwrap();
    /// assert_eq!((knock.kind, knock.mover), (EncounterKind::Hit, player));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// [Events](Self::events) compare where bodies stand at two updates, so
    /// they miss a body that was stopped at a wall or went right through a
    /// sensor. Encounters come from the paths of slides, pushes, turns and
    /// steps, and those of the bodies that were shoved. A separation adds only
    /// the sensors that it leaves bodies in or out of. A body that is placed or
    /// [attached](Self::attach) has no path, and so runs into nothing.
    pub fn encounters(&self) -> Encounters {
        Encounters {
            indexed: self.encounters.clone(),
            places: 0..self.encounters.log.items.len(),
            is_by_body: false,
        }
    }

    /// The [encounters](Self::encounters) in which a body was the mover or the
    /// target.
    pub fn encounters_of(&self, id: BodyId) -> Encounters {
        let by_body = &self.encounters.by_body;
        let start = by_body.partition_point(|&(body, _)| body < id);
        let end = by_body.partition_point(|&(body, _)| body <= id);
        Encounters {
            indexed: self.encounters.clone(),
            places: start..end,
            is_by_body: true,
        }
    }

    /// Whether the oldest [encounters](Self::encounters) are missing. The older
    /// half are dropped whenever, between two updates, they reach 1,024 plus 16
    /// for each of the most bodies that the world has held at once, not
    /// counting those inserted as fixed.
    pub fn has_dropped_encounters(&self) -> bool {
        self.encounters.log.has_dropped
    }

    /// Notes an encounter of two live bodies for the next update.
    #[inline(always)]
    pub(crate) fn log(
        &mut self,
        kind: EncounterKind,
        [mover, target]: [BodyId; 2],
        hit: Option<Hit>,
    ) {
        let (Ok(moving), Ok(met)) = (self.body(mover), self.body(target)) else {
            return;
        };
        let encounter = Encounter {
            kind,
            mover,
            target,
            mover_tag: moving.tag,
            target_tag: met.tag,
            hit,
        };
        self.new_encounters
            .push(encounter, self.bodies.dynamic.len());
    }
}
