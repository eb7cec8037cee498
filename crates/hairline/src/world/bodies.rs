//! Where bodies are kept.
//!
//! Bodies that were inserted as fixed are kept apart from the rest, behind a pointer that copies of
//! the world share until one of them changes it.

use alloc::collections::BTreeSet;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::body::{Body, BodyKind};
use super::bounds::quick_bounds;
use super::error::WorldError;
use super::id::{BodyId, LEVEL, MAX_BODIES};
use crate::index::MovingTree;
use crate::math::{Pose, Vec2};

/// One cache line.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(crate) struct Slot {
    pub body: Option<Body>,
    /// The [remainder](Self::remainder), or else the
    /// [direction of the crush](Self::crush_direction). No body has both.
    pub(super) leftover: Vec2,
    pub(super) is_crushed: bool,
    /// Whether the game has changed its position since a walker last moved it,
    /// or since the last but one of its own kinematic pushes.
    pub was_placed: bool,
    /// Whether a kinematic push has moved it since the game or a walker did.
    pub was_driven: bool,
    pub(super) generation: u32,
}

/// How a body comes to a pose.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Arrival {
    /// The game has put it there.
    Placed,
    /// By a move, with what rounding left over.
    Moved(Vec2),
    /// The same by a walker's step.
    Walked(Vec2),
    /// The same by its own kinematic push.
    Pushed(Vec2),
    /// A kinematic body has shoved it there.
    Driven,
    /// It is pressed in this direction, and cannot give way.
    Crushed(Vec2),
}

impl Slot {
    pub(super) fn vacant(generation: u32) -> Self {
        Self {
            body: None,
            leftover: Vec2::ZERO,
            is_crushed: false,
            was_placed: false,
            was_driven: false,
            generation,
        }
    }

    /// What rounding the last move to f32 left over, to add to the next.
    #[inline]
    pub fn remainder(&self) -> Vec2 {
        if self.is_crushed {
            Vec2::ZERO
        } else {
            self.leftover
        }
    }

    /// The direction in which it is pressed, if its last move left it crushed.
    /// Once a press has passed its middle, nothing else tells which way is out.
    pub fn crush_direction(&self) -> Option<Vec2> {
        self.is_crushed.then_some(self.leftover)
    }

    /// Gives the body if its pose is news. A game may well set every pose in
    /// every frame, and those at rest should still cost nothing.
    #[inline(always)]
    pub(super) fn move_to(&mut self, pose: &Pose, arrival: Arrival) -> Option<&Body> {
        let body = self.body.as_mut()?;
        let is_elsewhere = body.position() != pose.position();
        match arrival {
            Arrival::Placed => {
                self.was_placed |= is_elsewhere;
                self.was_driven &= !is_elsewhere;
            }
            // A platform may be placed and then pushed before its riders step.
            Arrival::Pushed(_) => {
                self.was_placed &= !self.was_driven;
                self.was_driven = true;
            }
            Arrival::Driven => self.was_driven |= is_elsewhere,
            Arrival::Walked(_) => {
                self.was_placed = false;
                self.was_driven = false;
            }
            Arrival::Moved(_) | Arrival::Crushed(_) => {}
        }
        (self.leftover, self.is_crushed) = match arrival {
            Arrival::Placed if self.is_crushed && !is_elsewhere => (self.leftover, true),
            Arrival::Placed | Arrival::Driven => (Vec2::ZERO, false),
            Arrival::Moved(remainder) | Arrival::Walked(remainder) | Arrival::Pushed(remainder) => {
                (remainder, false)
            }
            Arrival::Crushed(direction) => (direction, true),
        };
        if body.pose == *pose {
            return None;
        }
        body.pose = *pose;
        Some(body)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Store {
    pub slots: Vec<Slot>,
    /// Vacant slots. The last is used next.
    pub free: Vec<u32>,
    pub boxes: MovingTree,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Bodies {
    pub(super) movers: Store,
    pub(super) level: Arc<Store>,
    /// Each pair, both ways round.
    pub(super) ignored: BTreeSet<[BodyId; 2]>,
    pub(super) len: usize,
    /// How many bodies in `level` are no longer fixed.
    pub(super) unfixed: usize,
    pub sensors: usize,
}

impl Bodies {
    /// Each store, with what is added to its slot numbers to make indices.
    #[inline]
    pub(super) fn stores(&self) -> [(&Store, u32); 2] {
        [(&self.movers, 0), (&self.level, LEVEL)]
    }

    #[inline(always)]
    pub(super) fn store_mut(&mut self, index: u32) -> &mut Store {
        if index < LEVEL {
            &mut self.movers
        } else {
            Arc::make_mut(&mut self.level)
        }
    }

    #[inline(always)]
    pub fn slot(&self, index: u32) -> Option<&Slot> {
        let slots = if index < LEVEL {
            &self.movers.slots
        } else {
            &self.level.slots
        };
        slots.get((index & !LEVEL) as usize)
    }

    /// The body that is at an index now.
    #[inline(always)]
    pub fn at(&self, index: u32) -> Option<(BodyId, &Body)> {
        let slot = self.slot(index)?;
        Some((
            BodyId {
                index,
                generation: slot.generation,
            },
            slot.body.as_ref()?,
        ))
    }

    /// The handle of the body that a search has found at an index.
    #[inline]
    pub fn id_at(&self, index: u32) -> BodyId {
        debug_assert!(self.at(index).is_some());
        let generation = self.slot(index).map_or(0, |slot| slot.generation);
        BodyId { index, generation }
    }

    #[inline]
    pub fn get(&self, id: BodyId) -> Result<&Body, WorldError> {
        self.at(id.index)
            .filter(|(current, _)| *current == id)
            .map(|(_, body)| body)
            .ok_or(WorldError::StaleBody { body: id })
    }

    pub fn iter(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        let indices = self
            .stores()
            .into_iter()
            .flat_map(|(store, base)| base..base + store.slots.len() as u32);
        indices.filter_map(|index| self.at(index))
    }

    pub(super) fn insert(&mut self, body: Body) -> Result<BodyId, WorldError> {
        let (base, is_sensor) = (
            if body.kind == BodyKind::Fixed {
                LEVEL
            } else {
                0
            },
            body.is_sensor(),
        );
        let store = self.store_mut(base);
        let number = store.free.pop().unwrap_or(store.slots.len() as u32);
        if number as usize == store.slots.len() {
            if store.slots.len() == MAX_BODIES {
                return Err(WorldError::TooManyBodies);
            }
            store.slots.push(Slot::vacant(0));
        }
        store.slots[number as usize].body = Some(body);
        store.place(number);
        let generation = store.slots[number as usize].generation;
        self.len += 1;
        self.sensors += usize::from(is_sensor);
        Ok(BodyId {
            index: base + number,
            generation,
        })
    }

    pub(super) fn remove(&mut self, id: BodyId) -> Result<Body, WorldError> {
        self.unfixed -= usize::from(id.index >= LEVEL && self.get(id)?.kind != BodyKind::Fixed);
        self.sensors -= usize::from(self.get(id)?.is_sensor());
        self.len -= 1;
        let all = [id, BodyId::from_bits(0)]..=[id, BodyId::from_bits(u64::MAX)];
        while let Some(&[_, other]) = self.ignored.range(all.clone()).next() {
            self.ignored.remove(&[id, other]);
            self.ignored.remove(&[other, id]);
        }
        let (store, number) = (self.store_mut(id.index), id.index & !LEVEL);
        store.boxes.remove(number);
        let slot = &mut store.slots[number as usize];
        let body = core::mem::replace(slot, Slot::vacant(slot.generation)).body;
        // A slot that has used up its generations is retired, so that no handle comes back to life.
        if let Some(next) = slot.generation.checked_add(1) {
            slot.generation = next;
            store.free.push(number);
        }
        body.ok_or(WorldError::StaleBody { body: id })
    }

    /// Whether their layers and the list of ignored pairs let two bodies meet.
    #[inline(always)]
    pub fn can_meet(&self, (id_a, a): (BodyId, &Body), (id_b, b): (BodyId, &Body)) -> bool {
        a.layers_meet(b) && (self.ignored.is_empty() || !self.ignored.contains(&[id_a, id_b]))
    }
}

impl Store {
    /// Brings a slot's box up to date, and marks it as changed.
    pub fn place(&mut self, number: u32) {
        match &self.slots[number as usize].body {
            Some(body) if body.is_enabled() => self.boxes.set(number, quick_bounds(body.placed())),
            _ => self.boxes.remove(number),
        }
    }
}
