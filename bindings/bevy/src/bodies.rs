//! The library's world, and which entity each of its bodies belongs to.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use hairline::BodyId;

use crate::fault::Fault;
use crate::placement::Placement;

/// The plugin's state.
///
/// It has a lock of its own, since a run condition brings it up to date, and may
/// only read resources. That also lets one system have both a query and a mover.
#[derive(Resource, Default)]
pub struct CollisionWorld(RwLock<Bodies>);

impl CollisionWorld {
    pub fn read(&self) -> RwLockReadGuard<'_, Bodies> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write(&self) -> RwLockWriteGuard<'_, Bodies> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

/// An entity's body.
pub struct Link {
    pub id: BodyId,
    /// What the transforms said when the body last agreed with them. For an
    /// attached body it is relative to the owner.
    pub synced: Placement,
    /// Where the body's origin is, from the entity's.
    pub shift: Vec2,
    /// The placement of the parent, for a body that has one and is not attached.
    pub parent: Option<Box<Placement>>,
    /// Whether it had an owner then.
    pub is_attached: bool,
    pub is_kinematic: bool,
    /// Whether the body has moved, and its `Transform` has yet to follow.
    pub is_unsaved: bool,
    /// Whether that move included a turn.
    pub has_turned: bool,
}

impl Link {
    /// Where a transform puts a body that is not attached.
    #[inline]
    pub fn placement_of(&self, transform: &Transform) -> Placement {
        match &self.parent {
            Some(parent) => parent.then(&Placement::of(transform)),
            None => Placement::of(transform),
        }
    }
}

/// What has happened to an entity since the last sync. A greater one includes a
/// lesser.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    #[default]
    None,
    Transform,
    /// A component came or went, such as a setting or its parent.
    Settings,
    Shape,
}

/// What is known of a collider, or of an ancestor of one.
pub struct Record {
    pub entity: Entity,
    pub link: Option<Link>,
    pub change: Change,
    /// The bits of the faults that have been logged.
    logged: u8,
}

/// Records, by the index of their entities.
#[derive(Default)]
pub struct Records(Vec<Option<Record>>);

impl Records {
    pub fn get(&self, entity: Entity) -> Option<&Record> {
        let record = self.0.get(entity.index_u32() as usize)?.as_ref()?;
        (record.entity == entity).then_some(record)
    }

    #[inline]
    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut Record> {
        let record = self.0.get_mut(entity.index_u32() as usize)?.as_mut()?;
        (record.entity == entity).then_some(record)
    }

    /// The record of a living entity. It takes the place of a despawned one's,
    /// whose body has been removed by then.
    pub fn get_or_add(&mut self, entity: Entity) -> &mut Record {
        let index = entity.index_u32() as usize;
        if self.0.len() <= index {
            self.0.resize_with(index + 1, || None);
        }
        let slot = &mut self.0[index];
        if let Some(old) = slot.take_if(|old| old.entity != entity) {
            debug_assert!(old.link.is_none());
        }
        slot.get_or_insert(Record {
            entity,
            link: None,
            change: Change::None,
            logged: 0,
        })
    }

    /// No chain of different entities with records is longer than this.
    pub fn capacity(&self) -> usize {
        self.0.len()
    }

    pub fn link(&self, entity: Entity) -> Option<&Link> {
        self.get(entity)?.link.as_ref()
    }

    pub fn link_mut(&mut self, entity: Entity) -> Option<&mut Link> {
        self.get_mut(entity)?.link.as_mut()
    }
}

/// A world whose bodies each have their entity as their tag.
#[derive(Default)]
pub struct Bodies {
    pub world: hairline::World,
    pub records: Records,
    /// The bodies that a separation may move.
    pub movable: BTreeSet<BodyId>,
    /// What each entity's `IgnoredColliders` said when it was last read.
    pub ignoring: BTreeMap<Entity, Vec<Entity>>,
    /// The same the other way round: the entities that name each one.
    pub ignored_by: BTreeMap<Entity, BTreeSet<Entity>>,
    /// The entities that have had a component inserted or removed.
    pub edited: Vec<Entity>,
    /// The entities whose links are unsaved.
    pub unsaved: Vec<Entity>,
    /// The entities whose `CollidingEntities` has been replaced.
    pub emptied: Vec<Entity>,
    /// The entities with no record for which a fault has been logged. They are kept
    /// by their indices, so that they do not pile up.
    logged_without_record: BTreeMap<u32, Entity>,
    pub last_sync: Tick,
}

impl Bodies {
    pub fn id_of(&self, entity: Entity) -> Option<BodyId> {
        Some(self.records.link(entity)?.id)
    }

    /// The entity of a body that is in the world.
    pub fn entity_of(&self, id: BodyId) -> Entity {
        let body = self.world.body(id);
        body.map_or(Entity::PLACEHOLDER, |body| Entity::from_bits(body.tag()))
    }

    /// Where an entity's origin is while its body is at `position`.
    pub fn origin_at(&self, entity: Entity, position: hairline::Vec2) -> Vec2 {
        let Some(link) = self.records.link(entity) else {
            return Vec2::NAN;
        };
        let Ok(body) = self.world.body(link.id) else {
            return Vec2::NAN;
        };
        let pose = body.pose().with_position(position);
        pose.to_world(-link.shift).to()
    }

    pub fn entities_of(&self, ids: &[BodyId]) -> Vec<Entity> {
        ids.iter().map(|&id| self.entity_of(id)).collect()
    }

    /// Logs a fault, unless the entity has had one of its kind.
    pub fn report(&mut self, entity: Entity, fault: Fault) {
        let is_new = match self.records.get_mut(entity) {
            Some(record) => {
                let is_new = record.logged & fault.bit() == 0;
                record.logged |= fault.bit();
                is_new
            }
            None => {
                self.logged_without_record
                    .insert(entity.index_u32(), entity)
                    != Some(entity)
            }
        };
        if is_new {
            log::error!("Entity {entity} {fault}");
        }
    }

    /// Takes note that bodies have moved, so that their transforms will follow.
    pub fn mark_unsaved(&mut self, ids: &[BodyId]) {
        for &id in ids {
            let entity = self.entity_of(id);
            if let Some(link) = self.records.link_mut(entity)
                && !link.is_unsaved
            {
                link.is_unsaved = true;
                self.unsaved.push(entity);
            }
        }
    }

    /// Takes note that a body has turned, and perhaps moved.
    pub fn mark_turned(&mut self, id: BodyId) {
        self.mark_unsaved(&[id]);
        if let Some(link) = self.records.link_mut(self.entity_of(id)) {
            link.has_turned = true;
        }
    }
}
