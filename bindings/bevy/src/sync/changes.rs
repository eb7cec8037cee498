//! Finding the entities that have changed since the last sync.

use bevy_app::App;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{SystemChangeTick, SystemParam};
use bevy_transform::components::Transform;
use hairline::{BodyId, Pose};

use super::edit::remove_body;
use super::platforms::push_platforms;
use super::ticks::{TickRange, Ticked};
use super::tree::Tree;
use crate::bodies::{Bodies, Change, CollisionWorld, Record};
use crate::collider::Collider;
use crate::settings::{
    BodyKind, ColliderDisabled, CollisionLayers, IgnoredColliders, OneWay, Resisting, Sensor,
    Weight,
};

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
    // Queries in observers have no sync before them, and should not find the dead.
    app.add_observer(|event: On<Remove<Collider>>, world: Res<CollisionWorld>| {
        let mut bodies = world.write();
        if let Some(id) = bodies.id_of(event.entity) {
            let hidden = bodies.world.set_enabled(id, false);
            debug_assert_eq!(hidden, Ok(()));
        }
    });
    // One that was spawned disabled is not known yet.
    app.add_observer(|event: On<Remove<Disabled>>, world: Res<CollisionWorld>| {
        world.write().edited.push(event.entity);
    });
}

/// The entities whose transforms may matter. To name `Disabled` takes in those too,
/// since they still place their children.
type Placing = Or<(
    With<Collider>,
    With<Children>,
    (With<Children>, With<Disabled>),
)>;

/// All that a sync reads.
#[derive(SystemParam)]
pub struct Syncer<'w, 's> {
    world: Res<'w, CollisionWorld>,
    ticks: SystemChangeTick,
    colliders: Ticked<'w, 's, Collider, ()>,
    transforms: Ticked<'w, 's, Transform, Placing>,
    tree: Tree<'w, 's>,
    poses: Local<'s, Vec<(BodyId, Pose)>>,
}

/// A system that does a sync.
pub fn sync(mut syncer: Syncer) {
    syncer.sync();
}

impl Syncer<'_, '_> {
    pub fn sync(&mut self) {
        let world = Res::clone(&self.world);
        let bodies = &mut *world.write();
        // Many systems sync, so each one's own last run says nothing.
        let range = TickRange {
            since: bodies.last_sync,
            now: self.ticks.this_run(),
        };
        bodies.last_sync = range.now;

        let mut changed = ChangeList::default();
        self.remove_despawned(bodies);
        self.note_edits(bodies, range, &mut changed);
        self.note_moves(bodies, range, &mut changed);
        set_poses(bodies, &mut self.poses);
        // Platforms go last, to push bodies where they now are.
        let pushes = self.tree.update(bodies, &changed.entities);
        push_platforms(bodies, pushes);
    }

    /// This goes first, since new entities may have their indices.
    fn remove_despawned(&self, bodies: &mut Bodies) {
        for entity in std::mem::take(&mut bodies.edited) {
            if self.tree.contains(entity) {
                bodies.edited.push(entity);
            } else {
                remove_body(bodies, entity);
            }
        }
    }

    fn note_edits(&self, bodies: &mut Bodies, range: TickRange, changed: &mut ChangeList) {
        for entity in bodies.edited.drain(..) {
            changed.note(bodies.records.get_or_add(entity), Change::Settings);
        }
        range.each_changed(&self.colliders, |entity, _| {
            changed.note(bodies.records.get_or_add(entity), Change::Shape);
        });
    }

    fn note_moves(&mut self, bodies: &mut Bodies, range: TickRange, changed: &mut ChangeList) {
        range.each_changed(&self.transforms, |entity, transform| {
            if let Some(record) = bodies.records.get_mut(entity)
                && !place_directly(record, transform, &mut self.poses)
            {
                changed.note(record, Change::Transform);
            }
        });
    }
}

/// The entities whose records have a change, each once.
#[derive(Default)]
struct ChangeList {
    entities: Vec<Entity>,
}

impl ChangeList {
    fn note(&mut self, record: &mut Record, change: Change) {
        if record.change == Change::None {
            self.entities.push(record.entity);
        }
        record.change = record.change.max(change);
    }
}

fn set_poses(bodies: &mut Bodies, poses: &mut Vec<(BodyId, Pose)>) {
    let outcome = bodies.world.set_poses(poses.iter().copied());
    debug_assert_eq!(outcome, Ok(()), "each pose is finite, and each body free");
    poses.clear();
}

/// Lists the new pose of a collider, if that is all that it needs, and tells whether
/// it is. The library takes its attachments along. If an ancestor has moved too, the
/// walk down from there puts it right.
#[inline]
fn place_directly(
    record: &mut Record,
    transform: &Transform,
    poses: &mut Vec<(BodyId, Pose)>,
) -> bool {
    let Some(link) = &mut record.link else {
        return false;
    };
    if link.is_attached {
        return false;
    }
    let placement = link.placement_of(transform);
    if placement == link.synced {
        return true;
    }
    let pose = placement.pose(link.shift);
    let is_plain = record.change == Change::None && !link.is_kinematic && !link.is_unsaved;
    if !is_plain || placement.stretch != link.synced.stretch || !pose.is_finite() {
        return false;
    }
    link.synced = placement;
    poses.push((link.id, pose));
    true
}
