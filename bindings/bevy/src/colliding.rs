//! The list of what an entity overlaps.

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use crate::bodies::CollisionWorld;

/// So many fit in the component itself, which saves a cache miss at each event.
const USUAL_OVERLAPS: usize = 4;

/// The entities that this one overlapped at the last step. Every collider has it.
// It is not `Clone`, so that a clone of an entity starts with an empty one.
#[derive(Component, Debug, Default)]
pub struct CollidingEntities(SmallVec<[Entity; USUAL_OVERLAPS]>);

impl CollidingEntities {
    /// Whether it overlaps this entity.
    pub fn contains(&self, entity: &Entity) -> bool {
        self.0.binary_search(entity).is_ok()
    }

    /// Each entity, in their own order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Entity> {
        self.0.iter()
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it overlaps nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn set(&mut self, entity: Entity, is_overlapping: bool) {
        match self.0.binary_search(&entity) {
            Ok(index) if !is_overlapping => _ = self.0.remove(index),
            Err(index) if is_overlapping => self.0.insert(index, entity),
            _ => {}
        }
    }
}

/// An observer that has the list filled again if a bundle replaces it.
pub(crate) fn note_emptied(event: On<Insert<CollidingEntities>>, world: Res<CollisionWorld>) {
    let mut bodies = world.write();
    if bodies.id_of(event.entity).is_some() {
        bodies.emptied.push(event.entity);
    }
}
