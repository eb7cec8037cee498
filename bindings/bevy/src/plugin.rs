//! The plugin, and when its systems run.

use bevy_app::{App, FixedPostUpdate, Plugin, PostUpdate};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_time::Time;
use bevy_transform::TransformSystems;

use crate::bodies::CollisionWorld;
use crate::colliding::note_emptied;
use crate::events::{CollisionEnd, CollisionStart, Encounter, PendingEvents, detect_collisions};
use crate::moves::Moving;
use crate::sync::{add_observers, keep_fresh, save_moves, sync};
use crate::walker::{Walker, step_walkers};

/// Makes entities with a [`Collider`](crate::Collider) collide.
///
/// By default it steps in `FixedPostUpdate`, after your systems in `FixedUpdate`.
#[derive(Clone, Debug)]
pub struct HairlinePlugin {
    schedule: InternedScheduleLabel,
}

impl HairlinePlugin {
    /// A plugin that steps in another schedule. `PostUpdate` steps once a frame.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self {
            schedule: schedule.intern(),
        }
    }
}

impl Default for HairlinePlugin {
    fn default() -> Self {
        Self::new(FixedPostUpdate)
    }
}

/// The parts of a step, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HairlineSystems {
    /// Bodies follow their entities, and kinematic ones push.
    Sync,
    /// Each [`Walker`] takes a step.
    Walk,
    /// Collisions are found and told of.
    Detect,
}

impl Plugin for HairlinePlugin {
    fn build(&self, app: &mut App) {
        use HairlineSystems::{Detect, Sync, Walk};

        app.init_resource::<CollisionWorld>()
            .init_resource::<Moving>()
            .init_resource::<Time>()
            .add_message::<CollisionStart>()
            .add_message::<CollisionEnd>()
            .add_message::<Encounter>()
            .add_observer(note_emptied);
        add_observers(app);

        let sets = (Sync, Walk, Detect).chain();
        app.configure_sets(self.schedule, sets.before(TransformSystems::Propagate));
        // To hand a system to another thread and back can take longer than to run it.
        // So these are exclusive, and those with nothing to do are skipped.
        let walk = walk.run_if(any_with_component::<Walker>);
        app.add_systems(self.schedule, sync_colliders.in_set(Sync));
        app.add_systems(self.schedule, walk.in_set(Walk));
        app.add_systems(self.schedule, detect.in_set(Detect));
        // A platform also pushes in the sync before a query, which cannot save.
        let save = save_moves.run_if(has_unsaved_moves);
        app.add_systems(PostUpdate, save.before(TransformSystems::Propagate));
        keep_fresh(app);
    }
}

/// A system that brings the bodies up to date with their entities.
///
/// The plugin does that by itself before each system of a schedule that has a
/// [`SpatialQuery`](crate::SpatialQuery) or a [`MoveAndSlide`](crate::MoveAndSlide).
/// Run it before an observer or a one-shot system that needs the same.
pub fn sync_colliders(world: &mut World) {
    if let Err(error) = world.run_system_cached(sync) {
        log::error!("Colliders could not be synced. Has HairlinePlugin been added? {error}");
    }
    save_moves(world.into());
}

fn detect(world: &mut World, pending: Local<PendingEvents>) {
    // No event should start for an entity that was despawned during this step.
    if !world.resource::<CollisionWorld>().read().edited.is_empty() {
        sync_colliders(world);
    }
    detect_collisions(world, pending);
}

fn walk(world: &mut World) -> Result {
    world.run_system_cached(step_walkers)?;
    save_moves(world.into());
    Ok(())
}

fn has_unsaved_moves(world: Res<CollisionWorld>) -> bool {
    !world.read().unsaved.is_empty()
}
