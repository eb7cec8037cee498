//! Telling the game what has met.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use hairline::{EncounterKind, EventKind, Relation};

use crate::bodies::{Bodies, CollisionWorld};
use crate::colliding::CollidingEntities;
use crate::results::Hit;

/// Two colliders overlap that did not at the step before.
///
/// As a message it comes once for the pair. As an observer event it comes to each
/// of the two, as `collider1`. The observers' commands are applied after each pair, and
/// a pair that has lost an entity by then is passed over. So one shot kills one enemy.
///
/// Touching is not overlapping, and a move stops at a touch. So running into a
/// solid collider is no collision, but an [`Encounter`].
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CollisionStart {
    /// One entity. For an observer, it is the one that is observed.
    #[event_target]
    pub collider1: Entity,
    /// The other.
    pub collider2: Entity,
    /// Whether either is a sensor.
    pub is_sensor: bool,
}

/// Two colliders no longer overlap, or one is gone, disabled or on other layers.
///
/// It comes as [`CollisionStart`] does, but no observer event goes to an entity that
/// has been despawned.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CollisionEnd {
    /// One entity. For an observer, it is the one that is observed.
    #[event_target]
    pub collider1: Entity,
    /// The other.
    pub collider2: Entity,
    /// Whether either is a sensor.
    pub is_sensor: bool,
}

/// A message of something that a move, a walker or a platform ran into.
///
/// Unlike collisions, these include a wall that stopped it, and a sensor that it went
/// right through. Either entity may have been despawned since.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Encounter {
    /// What happened. A walker hits its floor at every step.
    pub kind: EncounterKind,
    /// The entity that moved.
    pub mover: Entity,
    /// The entity that it ran into.
    pub target: Entity,
    /// For a hit, where it was.
    pub hit: Option<Hit>,
}

/// What one update found.
#[derive(Default)]
pub(crate) struct PendingEvents {
    ended: Vec<CollisionEnd>,
    started: Vec<CollisionStart>,
    encounters: Vec<Encounter>,
    /// An entity whose list was emptied, and one that it overlaps.
    restored: Vec<[Entity; 2]>,
    /// The pairs whose start no observer was told of. Nor is one told of their end.
    untold: BTreeSet<[Entity; 2]>,
}

impl PendingEvents {
    fn gather(&mut self, bodies: &mut Bodies) {
        bodies.world.update();
        for event in bodies.world.events() {
            let collider1 = Entity::from_bits(event.tag_a);
            let collider2 = Entity::from_bits(event.tag_b);
            let is_sensor = event.is_sensor;
            match event.kind {
                EventKind::Began => self.started.push(CollisionStart {
                    collider1,
                    collider2,
                    is_sensor,
                }),
                EventKind::Ended => self.ended.push(CollisionEnd {
                    collider1,
                    collider2,
                    is_sensor,
                }),
            }
        }
        for encounter in bodies.world.encounters() {
            let target = Entity::from_bits(encounter.target_tag);
            self.encounters.push(Encounter {
                kind: encounter.kind,
                mover: Entity::from_bits(encounter.mover_tag),
                target,
                hit: encounter
                    .hit
                    .map(|hit| Hit::on_entity(bodies, target, &hit)),
            });
        }
        for entity in std::mem::take(&mut bodies.emptied) {
            let Some(id) = bodies.id_of(entity) else {
                continue;
            };
            for pair in bodies.world.contacts_of(id) {
                if pair.contact.relation() == Relation::Overlapping {
                    self.restored.push([entity, bodies.entity_of(pair.b)]);
                }
            }
        }
    }

    /// Ends go first: an entity with a new body may end and start one overlap at once.
    fn update_lists(&mut self, world: &mut World) {
        let mut edit = |entity, other, is_overlapping| {
            if let Some(mut list) = world.get_mut::<CollidingEntities>(entity) {
                list.set(other, is_overlapping);
            }
        };
        for end in &self.ended {
            edit(end.collider1, end.collider2, false);
            edit(end.collider2, end.collider1, false);
        }
        for start in &self.started {
            edit(start.collider1, start.collider2, true);
            edit(start.collider2, start.collider1, true);
        }
        for [entity, other] in self.restored.drain(..) {
            edit(entity, other, true);
        }
    }

    fn trigger_observers(&mut self, world: &mut World) {
        for &end in &self.ended {
            if self.untold.remove(&[end.collider1, end.collider2]) {
                continue;
            }
            for (collider1, collider2) in both_ways(end.collider1, end.collider2) {
                if exists(world, collider1) {
                    world.trigger(CollisionEnd {
                        collider1,
                        collider2,
                        ..end
                    });
                }
            }
            world.flush();
        }
        for &start in &self.started {
            if !exists(world, start.collider1) || !exists(world, start.collider2) {
                self.untold.insert([start.collider1, start.collider2]);
                continue;
            }
            for (collider1, collider2) in both_ways(start.collider1, start.collider2) {
                world.trigger(CollisionStart {
                    collider1,
                    collider2,
                    ..start
                });
            }
            world.flush();
        }
    }
}

fn exists(world: &World, entity: Entity) -> bool {
    world.get_entity(entity).is_ok()
}

fn both_ways(a: Entity, b: Entity) -> [(Entity, Entity); 2] {
    [(a, b), (b, a)]
}

/// Finds the overlaps that have started and ended, and tells of them in all three ways.
pub(crate) fn detect_collisions(world: &mut World, mut pending: Local<PendingEvents>) {
    pending.gather(&mut world.resource::<CollisionWorld>().write());
    pending.update_lists(world);
    pending.trigger_observers(world);
    world.write_message_batch(pending.ended.drain(..));
    world.write_message_batch(pending.started.drain(..));
    world.write_message_batch(pending.encounters.drain(..));
}
