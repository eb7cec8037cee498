//! Writing the moves of bodies into their transforms.

use bevy_ecs::prelude::*;
use bevy_ecs::system::{SystemBuffer, SystemMeta};
use bevy_ecs::world::DeferredWorld;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use hairline::Pose;

use crate::bodies::{CollisionWorld, Link};
use crate::placement::about_z;

/// Has moves saved when a system's commands are applied. So the system itself
/// can have any access to transforms.
#[derive(Default)]
pub struct SaveMoves;

impl SystemBuffer for SaveMoves {
    fn queue(&mut self, _: &SystemMeta, world: DeferredWorld) {
        save_moves(world);
    }
}

/// Gives each body's new pose to its entity.
pub fn save_moves(mut world: DeferredWorld) {
    let Some(collision_world) = world.get_resource::<CollisionWorld>() else {
        return;
    };
    let mut transforms = Vec::new();
    {
        let bodies = &mut *collision_world.write();
        for entity in bodies.unsaved.drain(..) {
            if let Some(link) = bodies.records.link_mut(entity)
                && let Ok(body) = bodies.world.body(link.id)
            {
                if let Some(transform) = world.get::<Transform>(entity) {
                    transforms.push((entity, following(*transform, link, body.pose())));
                }
                link.is_unsaved = false;
                link.has_turned = false;
            }
        }
    }
    for (entity, new) in transforms {
        if let Some(mut transform) = world.get_mut::<Transform>(entity) {
            transform.set_if_neq(new);
        }
    }
}

/// Where an entity is that was at `old`, if the game has set it to `set` and its body
/// has been moved to `moved`. Along each axis, a change of the game's wins.
pub fn merged(old: Vec2, set: Vec2, moved: Vec2) -> Vec2 {
    Vec2::select(set.cmpeq(old), moved, set)
}

/// A transform with the body's pose in it. What the game has changed meanwhile is
/// left alone, and the body goes there at the next sync.
fn following(mut transform: Transform, link: &mut Link, pose: Pose) -> Transform {
    if link.is_attached {
        return transform;
    }
    let parent = link.parent.as_deref().copied();
    let now = link.placement_of(&transform);

    let moved_to = pose.to_world(-link.shift).to();
    let position = merged(link.synced.position, now.position, moved_to);
    let local = parent.map_or(position, |parent| parent.local_point(position));
    // Under a parent of scale 0, no translation leads there.
    if position != now.position && local.is_finite() {
        transform.translation = local.extend(transform.translation.z);
    }
    // The link takes what the new transform says, and not the pose. They can differ
    // by a rounding, and the body should stay where it is known to be clear.
    link.synced.position = if position == moved_to {
        link.placement_of(&transform).position
    } else {
        moved_to
    };
    if link.has_turned && now.rotation == link.synced.rotation {
        let mut turn = now.pose(Vec2::ZERO).inverse().compose(pose).angle();
        if parent.is_some_and(|parent| parent.is_mirrored()) {
            turn = -turn;
        }
        transform.rotation = (about_z(turn) * transform.rotation).normalize();
        link.synced.rotation = link.placement_of(&transform).rotation;
    }
    transform
}
