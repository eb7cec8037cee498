//! The plugin, and when its systems run.

use bevy_app::{App, FixedPostUpdate, Plugin, PostUpdate};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_time::Time;
use bevy_transform::TransformSystems;

use crate::bodies::CollisionWorld;
use crate::events::{CollisionEnd, CollisionStart, Encounter, detect_collisions, note_emptied};
use crate::moves::Moving;
use crate::sync::{add_observers, keep_fresh, save_moves, sync_colliders};
use crate::walker::step_walkers;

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
    /// Each [`Walker`](crate::Walker) takes a step.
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
        app.add_systems(
            self.schedule,
            (sync_colliders, save_moves).chain().in_set(Sync),
        );
        app.add_systems(
            self.schedule,
            (step_walkers, save_moves).chain().in_set(Walk),
        );
        app.add_systems(self.schedule, detect_collisions.in_set(Detect));
        // A platform also pushes in the sync before a query, which cannot save.
        app.add_systems(PostUpdate, save_moves.before(TransformSystems::Propagate));
        keep_fresh(app);
    }
}
