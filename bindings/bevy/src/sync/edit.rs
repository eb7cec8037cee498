//! Making one body agree with its entity.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::Vec2;
use hairline::{Body, BodyId, Motion, Pose, WorldError};

use super::ignored;
use crate::bodies::{Bodies, Change, Link};
use crate::collider::Collider;
use crate::fault::Fault;
use crate::placement::Placement;
use crate::settings::{
    BodyKind, ColliderDisabled, CollisionLayers, IgnoredColliders, OneWay, Resisting, Sensor,
    Weight,
};
use crate::stretch::{Stretched, stretched, stretched_side};

/// Where an entity is.
#[derive(Clone, Copy)]
pub struct Frame {
    /// It is in the owner's coordinates, or else in the world's.
    pub placement: Placement,
    /// The body of its nearest ancestor that has one.
    pub owner: Option<BodyId>,
}

/// The components that make a body.
#[derive(QueryData)]
pub struct Settings {
    entity: Entity,
    collider: &'static Collider,
    kind: Option<&'static BodyKind>,
    layers: Option<&'static CollisionLayers>,
    one_way: Option<&'static OneWay>,
    weight: Option<&'static Weight>,
    ignored: Option<&'static IgnoredColliders>,
    is_sensor: Has<Sensor>,
    is_resisting: Has<Resisting>,
    is_disabled: Has<ColliderDisabled>,
}

/// A move that a kinematic body has yet to make.
pub struct Push {
    id: BodyId,
    target: Pose,
    has_turn: bool,
}

/// Adds, changes or moves an entity's body. After a fault it is to be removed.
pub fn update_body(
    bodies: &mut Bodies,
    settings: &SettingsItem,
    change: Change,
    frame: Frame,
    parent: Option<Frame>,
) -> Result<Option<Push>, Fault> {
    let entity = settings.entity;
    let placement = frame.placement;
    if !placement.pose(Vec2::ZERO).is_finite() || !placement.stretch.is_finite() {
        return Err(Fault::Transform);
    }

    let before = bodies
        .records
        .link(entity)
        .map(|link| (link.seen, link.shift));
    let is_stretched_anew = before.is_none_or(|(seen, _)| seen.stretch != placement.stretch);
    if change == Change::Edited || is_stretched_anew {
        let shape = settings.collider.shape().map_err(Clone::clone)?;
        let shape = stretched(shape, placement.stretch)?;
        rebuild(bodies, settings, placement, shape).map_err(Fault::Body)?;
    }

    let Some(link) = bodies.records.link_mut(entity) else {
        unreachable!("an entity with no body has just been given one");
    };
    link.seen = placement;
    link.parent = match (parent, frame.owner) {
        (Some(parent), None) => Some(Box::new(parent.placement)),
        _ => None,
    };
    let outcome = match frame.owner {
        Some(owner) => {
            link.is_attached = true;
            let offset = placement.pose(link.shift);
            bodies.world.attach(link.id, owner, offset).map(|()| None)
        }
        None => place(&mut bodies.world, link, before),
    };
    outcome.map_err(Fault::Body)
}

/// Gives an entity a body if it has none, and gives that its shape and settings.
fn rebuild(
    bodies: &mut Bodies,
    settings: &SettingsItem,
    placement: Placement,
    Stretched { shape, shift }: Stretched,
) -> Result<(), WorldError> {
    let entity = settings.entity;
    let kind = settings.kind.copied().unwrap_or_default();
    let world = &mut bodies.world;
    let link = match &mut bodies.records.get_or_add(entity).link {
        Some(link) => {
            world.set_shape(link.id, shape)?;
            link
        }
        missing => {
            // The library keeps those that start as fixed where they cost nothing.
            let body = match kind {
                BodyKind::Fixed => Body::fixed(shape),
                _ => Body::new(shape),
            };
            let body = body.at(placement.pose(shift)).with_tag(entity.to_bits());
            missing.insert(Link {
                id: world.insert(body)?,
                seen: placement,
                shift,
                parent: None,
                is_attached: false,
                is_kinematic: false,
                is_unsaved: false,
                has_turned: false,
            })
        }
    };
    link.shift = shift;
    link.is_kinematic = kind == BodyKind::Kinematic;

    let id = link.id;
    let layers = settings.layers.copied().unwrap_or_default();
    let side = settings
        .one_way
        .map(|side| stretched_side(side.0, placement.stretch));
    world.set_kind(id, kind.into())?;
    world.set_layers(id, layers.memberships)?;
    world.set_mask(id, layers.filters)?;
    world.set_one_way(id, side)?;
    world.set_weight(id, settings.weight.copied().unwrap_or_default().0)?;
    world.set_sensor(id, settings.is_sensor)?;
    world.set_resisting(id, settings.is_resisting)?;
    world.set_enabled(id, !settings.is_disabled)?;
    if kind == BodyKind::Movable {
        bodies.movable.insert(id);
    } else {
        bodies.movable.remove(&id);
    }
    let named = settings.ignored.map_or(&[][..], |ignored| &ignored.0);
    ignored::update(bodies, entity, named)
}

/// Takes a body that has no owner to where it is now seen, from the placement
/// and the shift that it had `before`.
fn place(
    world: &mut hairline::World,
    link: &mut Link,
    before: Option<(Placement, Vec2)>,
) -> Result<Option<Push>, WorldError> {
    let id = link.id;
    let mut target = link.seen.pose(link.shift);
    let Some((old, old_shift)) = before else {
        return Ok(None);
    };
    if std::mem::take(&mut link.is_attached) {
        world.detach(id)?;
        return world.set_pose(id, target).map(|()| None);
    }

    let is_moved = link.seen.position != old.position || link.shift != old_shift;
    let has_turn = link.seen.rotation != old.rotation;
    if !is_moved && !has_turn {
        return Ok(None);
    }
    let body = world.body(id)?;
    // A turn of the `Transform` does not undo a move that has yet to be saved in it.
    if !is_moved && link.is_unsaved {
        target = target.with_position(body.position());
    }

    let length = body.shape().bounds().size().length();
    let is_jump = target.position().distance(body.position()) > length
        || link.seen.is_mirrored() != old.is_mirrored();
    if link.is_kinematic && !is_jump {
        return Ok(Some(Push {
            id,
            target,
            has_turn,
        }));
    }
    world.set_pose(id, target).map(|()| None)
}

/// Moves kinematic bodies, and shoves what is in their way.
pub fn push_platforms(bodies: &mut Bodies, pushes: Vec<Push>) {
    for push in pushes {
        if let Err(error) = push_platform(bodies, &push) {
            bodies.report(bodies.entity_of(push.id), Fault::Move(error));
        }
    }
}

fn push_platform(bodies: &mut Bodies, push: &Push) -> Result<(), WorldError> {
    let pose = bodies.world.body(push.id)?.pose();
    let mut motion = Motion::from(push.target.position() - pose.position());
    if push.has_turn {
        motion.turn = pose.inverse().compose(push.target).angle();
    }
    // It may end a rounding from the target, and is left there, where it is known
    // to be clear of its riders. The next push makes that up.
    let pushed = bodies.world.push(push.id, motion)?;
    bodies.mark_unsaved(&pushed.shoved);
    if pushed.moved.is_cut_short {
        bodies.world.set_pose(push.id, push.target)?;
    }
    Ok(())
}

/// Removes an entity's body, if it has one.
pub fn remove_body(bodies: &mut Bodies, entity: Entity) {
    let Some(link) = bodies
        .records
        .get_mut(entity)
        .and_then(|record| record.link.take())
    else {
        return;
    };
    ignored::forget(bodies, entity);
    bodies.movable.remove(&link.id);

    // The library would remove its attachments too, but their entities may live
    // on. Those that do are about to be visited.
    let attached = Vec::from_iter(bodies.world.attachments_of(link.id));
    for (id, _) in attached {
        let detached = bodies.world.detach(id);
        debug_assert_eq!(detached, Ok(()));
    }
    let removed = bodies.world.remove(link.id);
    debug_assert!(removed.is_ok());
}
