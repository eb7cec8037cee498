//! Where bodies are kept.
//!
//! Bodies that were inserted as fixed are kept apart from the rest, behind a
//! pointer that copies of the world share until one of them changes it.

use alloc::collections::BTreeSet;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::attachments::{Attachments, Link};
use super::body::{ATTACHED, Body, BodyKind, LINKS, OWNER};
use super::bounds::quick_bounds;
use super::error::WorldError;
use super::id::{BodyId, LEVEL, MAX_BODIES, slot_number};
use super::slot::Slot;
use crate::index::DynamicBvh;

/// Bodies, and a BVH of their boxes whose ids are slot numbers.
#[derive(Clone, Debug, Default)]
pub(super) struct Store {
    pub slots: Vec<Slot>,
    /// Vacant slots. The last is used next.
    pub free: Vec<u32>,
    pub boxes: DynamicBvh,
}

impl Store {
    /// Brings a slot's box up to date, and marks it as changed.
    pub fn update_box(&mut self, number: u32) {
        match &self.slots[number as usize].body {
            Some(body) if body.is_enabled() => self.boxes.set(number, quick_bounds(body.placed())),
            _ => self.boxes.remove(number),
        }
    }

    fn take_vacant_slot(&mut self) -> Result<u32, WorldError> {
        if let Some(number) = self.free.pop() {
            return Ok(number);
        }
        if self.slots.len() == MAX_BODIES {
            return Err(WorldError::TooManyBodies);
        }
        self.slots.push(Slot::vacant(0));
        Ok(self.slots.len() as u32 - 1)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Bodies {
    /// Those inserted as movable or kinematic.
    pub(super) dynamic: Store,
    /// Those inserted as fixed.
    pub(super) level: Arc<Store>,
    /// The pairs that pass through each other, each both ways round.
    pub(super) ignored: BTreeSet<[BodyId; 2]>,
    pub(super) attachments: Attachments,
    pub(super) len: usize,
    /// How many bodies in `level` are no longer fixed.
    pub(super) unfixed_in_level: usize,
    /// How many bodies are sensors.
    pub sensors: usize,
}

impl Bodies {
    /// Each store, with what is added to its slot numbers to make indices.
    #[inline]
    pub(super) fn stores(&self) -> [(&Store, u32); 2] {
        [(&self.dynamic, 0), (&self.level, LEVEL)]
    }

    /// The number of slots in each store.
    pub(super) fn slot_counts(&self) -> [usize; 2] {
        [self.dynamic.slots.len(), self.level.slots.len()]
    }

    /// The store that has an index. The level is copied if it is shared.
    #[inline(always)]
    pub(super) fn store_mut(&mut self, index: u32) -> &mut Store {
        if index < LEVEL {
            &mut self.dynamic
        } else {
            Arc::make_mut(&mut self.level)
        }
    }

    #[inline(always)]
    pub fn slot(&self, index: u32) -> Option<&Slot> {
        let slots = if index < LEVEL {
            &self.dynamic.slots
        } else {
            &self.level.slots
        };
        slots.get(slot_number(index) as usize)
    }

    /// The body that is at an index now.
    #[inline(always)]
    pub fn at(&self, index: u32) -> Option<(BodyId, &Body)> {
        let slot = self.slot(index)?;
        let body = slot.body.as_ref()?;
        let generation = slot.generation;
        Some((BodyId { index, generation }, body))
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
        match self.at(id.index) {
            Some((current, body)) if current == id => Ok(body),
            _ => Err(WorldError::StaleBody { body: id }),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        let indices = self
            .stores()
            .into_iter()
            .flat_map(|(store, base)| base..base + store.slots.len() as u32);
        indices.filter_map(|index| self.at(index))
    }

    /// The bodies that are not fixed, in order. It seldom has to look at the
    /// level.
    pub fn unfixed(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        let stores = if self.unfixed_in_level == 0 { 1 } else { 2 };
        let indices = self
            .stores()
            .into_iter()
            .take(stores)
            .flat_map(|(store, base)| base..base + store.slots.len() as u32);
        indices
            .filter_map(|index| self.at(index))
            .filter(|(_, body)| body.kind != BodyKind::Fixed)
    }

    pub(super) fn insert(&mut self, mut body: Body) -> Result<BodyId, WorldError> {
        // It may be a clone of one that is in a world.
        body.set_flag(LINKS, false);
        let base = if body.kind == BodyKind::Fixed {
            LEVEL
        } else {
            0
        };
        let is_sensor = body.is_sensor();
        let store = self.store_mut(base);
        let number = store.take_vacant_slot()?;
        store.slots[number as usize].body = Some(body);
        store.update_box(number);
        let generation = store.slots[number as usize].generation;
        self.len += 1;
        self.sensors += usize::from(is_sensor);
        Ok(BodyId {
            index: base + number,
            generation,
        })
    }

    pub(super) fn remove(&mut self, id: BodyId) -> Result<Body, WorldError> {
        self.unlink(id);
        let body = self.get(id)?;
        debug_assert!(!body.is_owner());
        let is_unfixed = is_unfixed(id, body.kind);
        let is_sensor = body.is_sensor();
        self.unfixed_in_level -= usize::from(is_unfixed);
        self.sensors -= usize::from(is_sensor);
        self.len -= 1;

        let own_pairs = [id, BodyId::FIRST]..=[id, BodyId::LAST];
        while let Some(&[_, other]) = self.ignored.range(own_pairs.clone()).next() {
            self.ignored.remove(&[id, other]);
            self.ignored.remove(&[other, id]);
        }

        let store = self.store_mut(id.index);
        let number = slot_number(id.index);
        store.boxes.remove(number);
        let slot = &mut store.slots[number as usize];
        let body = core::mem::replace(slot, Slot::vacant(slot.generation)).body;
        // A slot that has used up its generations is retired, so that no handle
        // comes back to life.
        if let Some(next) = slot.generation.checked_add(1) {
            slot.generation = next;
            store.free.push(number);
        }
        body.ok_or(WorldError::StaleBody { body: id })
    }

    /// Attaches a live body that has no owner. Its pose stays as it is.
    pub(super) fn link(&mut self, id: BodyId, link: Link) {
        self.attachments.link(id, link);
        self.set_flag(id, ATTACHED, true);
        self.set_flag(link.owner, OWNER, true);
    }

    /// Takes a body from its owner, if it has one.
    pub(super) fn unlink(&mut self, id: BodyId) {
        if let Some(owner) = self.attachments.unlink(id) {
            let has_others = self.attachments.children(owner).next().is_some();
            self.set_flag(id, ATTACHED, false);
            self.set_flag(owner, OWNER, has_others);
        }
    }

    fn set_flag(&mut self, id: BodyId, flag: u8, is_set: bool) {
        let slot = &mut self.store_mut(id.index).slots[slot_number(id.index) as usize];
        if let Some(body) = &mut slot.body {
            body.set_flag(flag, is_set);
        }
    }

    /// Whether their layers, the list of ignored pairs and their attachments
    /// let two bodies meet.
    #[inline(always)]
    pub fn can_meet(&self, (id_a, a): (BodyId, &Body), (id_b, b): (BodyId, &Body)) -> bool {
        let are_both_linked = (a.flags & LINKS != 0) & (b.flags & LINKS != 0);
        a.layers_meet(b)
            && (self.ignored.is_empty() || !self.ignored.contains(&[id_a, id_b]))
            && !(are_both_linked && self.are_one_family(id_a, id_b))
    }

    /// Whether a body stays where it is while others are separated. An attached
    /// one goes with its owner.
    #[inline]
    pub fn is_wall(&self, id: BodyId, body: &Body) -> bool {
        if !body.is_attached() {
            return body.kind != BodyKind::Movable;
        }
        let owner = self.get(self.root_owner(id));
        owner.is_ok_and(|owner| owner.kind != BodyKind::Movable || owner.is_resisting())
    }

    /// The body at the top of an attached body's chain of owners.
    pub fn root_owner(&self, id: BodyId) -> BodyId {
        self.attachments.root(id)
    }

    /// Whether attachments join two bodies, directly or through others.
    #[inline(never)]
    fn are_one_family(&self, a: BodyId, b: BodyId) -> bool {
        self.attachments.root(a) == self.attachments.root(b)
    }
}

/// Whether a body of this kind would be in the level and not fixed.
pub(super) fn is_unfixed(id: BodyId, kind: BodyKind) -> bool {
    id.index >= LEVEL && kind != BodyKind::Fixed
}
