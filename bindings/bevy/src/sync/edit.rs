//! Making one body agree with its entity.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::Vec2;
use hairline::{Body, BodyId, Layers, WorldError};

use super::ignored;
use super::platforms::Push;
use super::save::merged;
use crate::bodies::{Bodies, Change, Link};
use crate::collider::Collider;
use crate::fault::Fault;
use crate::placement::Placement;
use crate::settings::{
    BodyKind, ColliderDisabled, CollisionLayers, IgnoredColliders, OneWay, Resisting, Sensor,
    Weight,
};
use crate::stretch::{Stretched, stretched, stretched_side};

/// What an entity has from its place in the hierarchy.
#[derive(Clone, Copy)]
pub struct Context {
    /// It is in the owner's coordinates, or else in the world's.
    pub placement: Placement,
    /// The body of its nearest ancestor that has one.
    pub owner: Option<BodyId>,
    /// Its own, or else that of its nearest ancestor that has one.
    pub kind: BodyKind,
}

/// The components that make a body.
#[derive(QueryData)]
pub struct Settings {
    entity: Entity,
    collider: &'static Collider,
    layers: Option<&'static CollisionLayers>,
    one_way: Option<&'static OneWay>,
    weight: Option<&'static Weight>,
    ignored: Option<&'static IgnoredColliders>,
    is_sensor: Has<Sensor>,
    is_resisting: Has<Resisting>,
    is_disabled: Has<ColliderDisabled>,
}

/// Adds, changes or moves an entity's body. After a fault it is to be removed.
pub fn update_body(
    bodies: &mut Bodies,
    settings: &SettingsItem,
    change: Change,
    context: Context,
    parent: Option<Context>,
) -> Result<Option<Push>, Fault> {
    let placement = context.placement;
    if !placement.pose(Vec2::ZERO).is_finite() || !placement.stretch.is_finite() {
        return Err(Fault::Transform);
    }
    let new_shape = || {
        let shape = settings.collider.shape().map_err(Clone::clone)?;
        stretched(shape, placement.stretch)
    };

    let world = &mut bodies.world;
    let mut change = change;
    let link = match &mut bodies.records.get_or_add(settings.entity).link {
        Some(link) => link,
        missing => {
            change = Change::Settings;
            missing.insert(insert_body(world, settings.entity, new_shape()?, context)?)
        }
    };
    let before = Synced {
        placement: link.synced,
        shift: link.shift,
    };
    if change == Change::Shape || link.synced.stretch != placement.stretch {
        let Stretched { shape, shift } = new_shape()?;
        world.set_shape(link.id, shape)?;
        link.shift = shift;
        // A one-way side may have been mirrored.
        change = Change::Shape;
    }

    link.synced = placement;
    link.is_kinematic = context.kind == BodyKind::Kinematic;
    link.parent = match (parent, context.owner) {
        (Some(parent), None) => Some(Box::new(parent.placement)),
        _ => None,
    };
    let id = link.id;
    let mut push = None;
    if let Some(owner) = context.owner {
        link.is_attached = true;
        world.attach(id, owner, placement.pose(link.shift))?;
    } else {
        push = place(world, link, before)?;
    }
    if change >= Change::Settings {
        apply_settings(bodies, id, settings, context)?;
    }
    Ok(push)
}

fn insert_body(
    world: &mut hairline::World,
    entity: Entity,
    Stretched { shape, shift }: Stretched,
    context: Context,
) -> Result<Link, WorldError> {
    // The library keeps those that start as fixed where they cost nothing.
    let body = match context.kind {
        BodyKind::Fixed => Body::fixed(shape),
        _ => Body::new(shape),
    };
    let body = body
        .at(context.placement.pose(shift))
        .with_tag(entity.to_bits());
    Ok(Link {
        id: world.insert(body)?,
        synced: context.placement,
        shift,
        parent: None,
        is_attached: false,
        is_kinematic: false,
        is_unsaved: false,
        has_turned: false,
    })
}

fn apply_settings(
    bodies: &mut Bodies,
    id: BodyId,
    settings: &SettingsItem,
    context: Context,
) -> Result<(), WorldError> {
    let mut layers = settings.layers.copied().unwrap_or_default();
    // In the library, walls still stop the moves of a disabled body.
    if settings.is_disabled {
        layers.filters = Layers::NONE;
    }
    let side = settings
        .one_way
        .map(|side| stretched_side(side.0, context.placement.stretch));

    let world = &mut bodies.world;
    world.set_kind(id, context.kind.into())?;
    world.set_layers(id, layers.memberships)?;
    world.set_mask(id, layers.filters)?;
    world.set_one_way(id, side)?;
    world.set_weight(id, settings.weight.copied().unwrap_or_default().0)?;
    world.set_sensor(id, settings.is_sensor)?;
    world.set_resisting(id, settings.is_resisting)?;
    world.set_enabled(id, !settings.is_disabled)?;
    if context.kind == BodyKind::Movable {
        bodies.movable.insert(id);
    } else {
        bodies.movable.remove(&id);
    }
    let named = settings.ignored.map_or(&[][..], |ignored| &ignored.0);
    ignored::update(bodies, settings.entity, named)
}

/// What a link said before this sync.
struct Synced {
    placement: Placement,
    shift: Vec2,
}

/// Takes a body that has no owner to where its link now says.
fn place(
    world: &mut hairline::World,
    link: &mut Link,
    before: Synced,
) -> Result<Option<Push>, WorldError> {
    let id = link.id;
    let mut new = link.synced;
    let old = before.placement;
    if std::mem::take(&mut link.is_attached) {
        world.detach(id)?;
        return world.set_pose(id, new.pose(link.shift)).map(|()| None);
    }

    // Under a shear, a turn shows only in the stretch.
    let has_turn = new.rotation != old.rotation || new.stretch != old.stretch;
    if !has_turn && new.position == old.position && link.shift == before.shift {
        return Ok(None);
    }
    let body = world.body(id)?;
    if link.is_unsaved {
        let moved_to = body.pose().to_world(-before.shift).to();
        new.position = merged(old.position, new.position, moved_to);
    }

    let target = new.pose(link.shift);
    let diagonal = body.shape().bounds().size().length();
    let is_jump = target.position().distance(body.position()) > diagonal
        || new.is_mirrored() != old.is_mirrored();
    if link.is_kinematic && !is_jump {
        return Ok(Some(Push {
            id,
            target,
            has_turn,
        }));
    }
    world.set_pose(id, target).map(|()| None)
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
