//! Finding the entities that have changed since the last sync.

use bevy_app::App;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::ArchetypeFilter;
use bevy_ecs::system::{SystemChangeTick, SystemParam};
use bevy_transform::components::Transform;
use hairline::{BodyId, Pose};

use super::edit::{push_platforms, remove_body};
use super::tree::Tree;
use crate::bodies::{Bodies, Change, CollisionWorld, Record};
use crate::collider::Collider;
use crate::placement::Placement;
use crate::settings::{
    BodyKind, ColliderDisabled, CollisionLayers, IgnoredColliders, OneWay, Resisting, Sensor,
    Weight,
};

/// The change ticks that are tested at once, with no branch. The compiler makes
/// a few vector instructions of them.
const TICKS_AT_ONCE: usize = 64;

/// The components whose coming or going changes a body.
type Watched = (
    Collider,
    BodyKind,
    Sensor,
    CollisionLayers,
    OneWay,
    Resisting,
    Weight,
    ColliderDisabled,
    IgnoredColliders,
    ChildOf,
);

/// Has the plugin hear of the changes that leave no tick to find.
pub fn add_observers(app: &mut App) {
    fn note_if_known(world: &CollisionWorld, entity: Entity) {
        let mut bodies = world.write();
        if bodies.records.get(entity).is_some() {
            bodies.edited.push(entity);
        }
    }

    app.add_observer(
        |event: On<Insert<(Watched, Disabled)>>, world: Res<CollisionWorld>| {
            note_if_known(&world, event.entity);
        },
    );
    app.add_observer(
        |event: On<Remove<(Watched, Transform)>>, world: Res<CollisionWorld>| {
            note_if_known(&world, event.entity);
        },
    );
    // One that was spawned disabled is not known yet.
    app.add_observer(|event: On<Remove<Disabled>>, world: Res<CollisionWorld>| {
        world.write().edited.push(event.entity);
    });
}

type Ticked<'w, 's, T, F> = Query<'w, 's, (Entity, Ref<'static, T>), F>;
type Roots = (With<Collider>, Without<ChildOf>);
type Nested = (With<Collider>, With<ChildOf>);
/// Parents that have no body. One that is disabled still places its children.
type Ancestors = (With<Children>, Or<(Without<Collider>, With<Disabled>)>);

/// All that a sync reads.
#[derive(SystemParam)]
pub struct Syncer<'w, 's> {
    world: Res<'w, CollisionWorld>,
    ticks: SystemChangeTick,
    colliders: Ticked<'w, 's, Collider, ()>,
    roots: Ticked<'w, 's, Transform, Roots>,
    nested: Ticked<'w, 's, Transform, Nested>,
    ancestors: Ticked<'w, 's, Transform, Ancestors>,
    tree: Tree<'w, 's>,
    poses: Local<'s, Vec<(BodyId, Pose)>>,
}

/// A system that brings the bodies up to date with their entities.
///
/// The plugin does that by itself before each system of a schedule that has a
/// [`SpatialQuery`](crate::SpatialQuery) or a [`MoveAndSlide`](crate::MoveAndSlide).
/// Run it before an observer or a one-shot system that needs the same.
pub fn sync_colliders(mut syncer: Syncer) {
    syncer.sync();
}

impl Syncer<'_, '_> {
    pub fn sync(&mut self) {
        let bodies = &mut *self.world.write();
        // Many systems sync, so each one's own last run says nothing.
        let span = Span {
            since: bodies.last_sync,
            now: self.ticks.this_run(),
        };
        bodies.last_sync = span.now;

        // Despawned entities go first, since new ones may have their indices.
        let mut edited = std::mem::take(&mut bodies.edited);
        edited.retain(|&entity| {
            let is_alive = self.tree.contains(entity);
            if !is_alive {
                remove_body(bodies, entity);
            }
            is_alive
        });
        let mut changed = Vec::new();
        let mut note = |record: &mut Record, entity, change| {
            if record.change == Change::None {
                changed.push(entity);
            }
            record.change = record.change.max(change);
        };
        span.each_changed(&self.colliders, |entity, _| edited.push(entity));
        for entity in edited {
            note(bodies.records.get_or_add(entity), entity, Change::Edited);
        }

        span.each_changed(&self.roots, |entity, transform| {
            if let Some(record) = bodies.records.get_mut(entity)
                && !place_directly(record, transform, &mut self.poses)
            {
                note(record, entity, Change::Moved);
            }
        });
        let mut note_move = |entity, _: &Transform| {
            if let Some(record) = bodies.records.get_mut(entity) {
                note(record, entity, Change::Moved);
            }
        };
        span.each_changed(&self.nested, &mut note_move);
        span.each_changed(&self.ancestors, &mut note_move);

        set_poses(bodies, &mut self.poses);
        // Platforms go last, to push bodies where they now are.
        let pushes = self.tree.update(bodies, &changed);
        push_platforms(bodies, pushes);
    }
}

fn set_poses(bodies: &mut Bodies, poses: &mut Vec<(BodyId, Pose)>) {
    let outcome = bodies.world.set_poses(poses.iter().copied());
    debug_assert_eq!(outcome, Ok(()), "each pose is finite, and each body free");
    poses.clear();
}

/// Lists the new pose of a collider that has no parent, if that is all that it
/// needs, and tells whether it is. The library takes its attachments along.
#[inline]
fn place_directly(
    record: &mut Record,
    transform: &Transform,
    poses: &mut Vec<(BodyId, Pose)>,
) -> bool {
    let Some(link) = &mut record.link else {
        return false;
    };
    let placement = Placement::of(transform);
    if placement == link.seen {
        return true;
    }
    let pose = placement.pose(link.shift);
    let is_plain = record.change == Change::None && !link.is_kinematic && !link.is_unsaved;
    if !is_plain || placement.stretch != link.seen.stretch || !pose.is_finite() {
        return false;
    }
    link.seen = placement;
    poses.push((link.id, pose));
    true
}

/// The time between two syncs.
#[derive(Clone, Copy)]
struct Span {
    since: Tick,
    now: Tick,
}

impl Span {
    /// Bevy keeps every tick within half of the range of the present, so ages
    /// can be compared after wrapping.
    #[inline]
    fn contains(self, tick: Tick) -> bool {
        let age = |tick: Tick| self.now.get().wrapping_sub(tick.get());
        age(tick) < age(self.since)
    }

    /// Visits the entities whose component has changed. It passes over the rest
    /// many times faster than the filter `Changed` does.
    #[inline]
    fn each_changed<T: Component, F: ArchetypeFilter>(
        self,
        query: &Ticked<T, F>,
        mut visit: impl FnMut(Entity, &T),
    ) {
        // That fails if the game has a sparse component that disables entities.
        let Ok(tables) = query.contiguous_iter() else {
            for (entity, value) in query {
                if self.contains(value.last_changed()) {
                    visit(entity, &value);
                }
            }
            return;
        };
        for (entities, values) in tables {
            let (values, ticks) = ContiguousRef::split(values);
            // That looks back to this system's last run, which is no later than `since`.
            if ticks.summary_tick_is_changed() == Some(false) {
                continue;
            }
            for (chunk, ticks) in ticks.changed().chunks(TICKS_AT_ONCE).enumerate() {
                if !ticks
                    .iter()
                    .fold(false, |any, &tick| any | self.contains(tick))
                {
                    continue;
                }
                for (row, &tick) in (chunk * TICKS_AT_ONCE..).zip(ticks) {
                    if self.contains(tick) {
                        visit(entities[row], &values[row]);
                    }
                }
            }
        }
    }
}
