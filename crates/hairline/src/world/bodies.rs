//! Where bodies are kept.
//!
//! Bodies that were inserted as fixed are the *level*, which snapshots share.
//! The rest are *dynamic*, and are in one flat list, since a frame may write
//! all of them. Each of the two *stores* keeps its boxes in BVHs, whose ids are
//! slot numbers.

use alloc::collections::BTreeSet;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::mem;

use super::attachments::{Attachments, Link};
use super::body::{ATTACHED, Body, BodyKind, LINKS, OWNER};
use super::bounds::{bounds_on, quick_bounds};
use super::dynamic_boxes::DynamicBoxes;
use super::error::WorldError;
use super::id::{BodyId, DYNAMIC, LEVEL, MAX_BODIES, slot_number, store_number};
use super::level::Level;
use super::slot::Slot;
use crate::index::DynamicBvh;
use crate::math::{Rect, with_simd};

/// A move prefetches the shape of the body this many slots on.
const PREFETCH_DISTANCE: usize = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Bodies {
    pub(super) dynamic: Vec<Slot>,
    pub(super) level: Level,
    /// The vacant slots of each store. The last is used next.
    pub(super) free: [Arc<Vec<u32>>; 2],
    pub(super) dynamic_boxes: DynamicBoxes,
    /// Clones of the world share it, but a snapshot leaves it empty.
    pub(super) level_boxes: Arc<DynamicBvh>,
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
    /// The number of slots in each store.
    pub fn slot_counts(&self) -> [usize; 2] {
        [self.dynamic.len(), self.level.len()]
    }

    #[inline(always)]
    pub fn slot(&self, index: u32) -> Option<&Slot> {
        if index < LEVEL {
            self.dynamic.get(index as usize)
        } else {
            self.level.get(slot_number(index) as usize)
        }
    }

    /// The slot has to exist.
    #[inline(always)]
    pub(super) fn slot_mut(&mut self, index: u32) -> &mut Slot {
        if index < LEVEL {
            &mut self.dynamic[index as usize]
        } else {
            self.level.get_mut(slot_number(index) as usize)
        }
    }

    /// The BVH that has the box of an index.
    #[inline(always)]
    pub(super) fn boxes_mut(&mut self, index: u32) -> &mut DynamicBvh {
        if index < LEVEL {
            self.dynamic_boxes.tree_mut(index)
        } else {
            Arc::make_mut(&mut self.level_boxes)
        }
    }

    /// Brings the box of an index up to date, and marks it as changed.
    pub(super) fn update_box(&mut self, index: u32) {
        match box_of(self.slot(index)) {
            Some(bounds) => self.boxes_mut(index).set(slot_number(index), bounds),
            None => self.boxes_mut(index).remove(slot_number(index)),
        }
    }

    /// The same for a body that has only moved, which is quicker.
    #[inline]
    pub(super) fn move_box(&mut self, index: u32) {
        with_simd!(simd => {
            // Games mostly move bodies in the order of their handles.
            if let Some(later) = self.dynamic.get(index as usize + PREFETCH_DISTANCE) {
                later.prefetch_shape();
            }
            if let Some((_, body)) = self.at(index) && body.is_enabled() {
                let bounds = bounds_on(simd, body.placed());
                self.boxes_mut(index).set(slot_number(index), bounds);
            }
        });
    }

    /// A copy for a snapshot. If that shared the level's BVH, the next change
    /// to the level would have to copy all of it.
    pub(super) fn saved(&self) -> Self {
        Self {
            level_boxes: Arc::default(),
            ..self.clone()
        }
    }

    /// Becomes a [saved](Self::saved) copy. The level's BVH is kept, and mended
    /// where the two differ. No box in it is left marked as changed.
    pub(super) fn restore(&mut self, saved: &Self) {
        let old = mem::replace(self, saved.clone());
        self.level_boxes = old.level_boxes;
        for number in saved.level.unshared(&old.level).flatten() {
            if box_of(saved.level.get(number)) != box_of(old.level.get(number)) {
                self.update_box(LEVEL + number as u32);
            }
        }
        if self.level_boxes.has_changes() {
            let boxes = self.boxes_mut(LEVEL);
            boxes.refit();
            boxes.clear_marks();
        }
    }

    /// Adds a slot to the store whose indices start at `base`, and gives its
    /// index.
    pub(super) fn push_slot(&mut self, base: u32, slot: Slot) -> Result<u32, WorldError> {
        let number = self.slot_counts()[store_number(base)];
        if number == MAX_BODIES {
            return Err(WorldError::TooManyBodies);
        }
        if base == LEVEL {
            self.level.push(slot);
        } else {
            self.dynamic.push(slot);
        }
        Ok(base + number as u32)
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
        self.in_store(DYNAMIC).chain(self.in_store(LEVEL))
    }

    /// The bodies that are not fixed, in order. It seldom has to look at the
    /// level.
    pub fn unfixed(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        let in_level = (self.unfixed_in_level > 0).then(|| self.in_store(LEVEL));
        self.in_store(DYNAMIC)
            .chain(in_level.into_iter().flatten())
            .filter(|(_, body)| body.kind != BodyKind::Fixed)
    }

    /// The bodies of the store whose indices start at `base`.
    pub(super) fn in_store(&self, base: u32) -> impl Iterator<Item = (BodyId, &Body)> {
        let count = self.slot_counts()[store_number(base)];
        (base..base + count as u32).filter_map(|index| self.at(index))
    }

    pub(super) fn insert(&mut self, mut body: Body) -> Result<BodyId, WorldError> {
        // It may be a clone of one that is in a world.
        body.set_flag(LINKS, false);
        let base = if body.kind == BodyKind::Fixed {
            LEVEL
        } else {
            DYNAMIC
        };
        let is_sensor = body.is_sensor();
        let free = &mut self.free[store_number(base)];
        let index = match Arc::make_mut(free).pop() {
            Some(number) => base + number,
            None => self.push_slot(base, Slot::vacant(0))?,
        };
        self.slot_mut(index).body = Some(body);
        self.update_box(index);
        self.len += 1;
        self.sensors += usize::from(is_sensor);
        Ok(self.id_at(index))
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

        let number = slot_number(id.index);
        self.boxes_mut(id.index).remove(number);
        let slot = self.slot_mut(id.index);
        let body = mem::replace(slot, Slot::vacant(slot.generation)).body;
        // A slot that has used up its generations is retired, so that no handle
        // comes back to life.
        if let Some(next) = slot.generation.checked_add(1) {
            slot.generation = next;
            Arc::make_mut(&mut self.free[store_number(id.index)]).push(number);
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
        if let Some(body) = &mut self.slot_mut(id.index).body {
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

/// What a slot has in its store's BVH.
fn box_of(slot: Option<&Slot>) -> Option<Rect> {
    let body = slot?.body.as_ref()?;
    body.is_enabled().then(|| quick_bounds(body.placed()))
}

/// Whether a body of this kind would be in the level and not fixed.
pub(super) fn is_unfixed(id: BodyId, kind: BodyKind) -> bool {
    id.index >= LEVEL && kind != BodyKind::Fixed
}
