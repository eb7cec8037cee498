//! Ignored pairs. Either entity may get or lose its body at any time.

use bevy_ecs::prelude::*;
use hairline::WorldError;

use crate::bodies::Bodies;

/// Takes in the entities that one with a body now names, and tells the library of
/// every pair that it is in, or has just left.
pub fn update(bodies: &mut Bodies, entity: Entity, named: &[Entity]) -> Result<(), WorldError> {
    let mut others = forget(bodies, entity);
    for &other in named {
        bodies.ignoring.entry(entity).or_default().push(other);
        bodies.ignored_by.entry(other).or_default().insert(entity);
    }
    others.extend(named);
    others.extend(bodies.ignored_by.get(&entity).into_iter().flatten());

    for other in others {
        if let (Some(a), Some(b)) = (bodies.id_of(entity), bodies.id_of(other)) {
            let is_ignored = names(bodies, entity, other) || names(bodies, other, entity);
            bodies.world.set_ignored(a, b, is_ignored)?;
        }
    }
    Ok(())
}

fn names(bodies: &Bodies, entity: Entity, other: Entity) -> bool {
    let naming = bodies.ignored_by.get(&other);
    naming.is_some_and(|naming| naming.contains(&entity))
}

/// Drops the list of those that an entity names, and gives it.
pub fn forget(bodies: &mut Bodies, entity: Entity) -> Vec<Entity> {
    let named = bodies.ignoring.remove(&entity).unwrap_or_default();
    for other in &named {
        if let Some(naming) = bodies.ignored_by.get_mut(other) {
            naming.remove(&entity);
            if naming.is_empty() {
                bodies.ignored_by.remove(other);
            }
        }
    }
    named
}
