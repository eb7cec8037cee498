//! Running a sync just before each system that queries or moves.
//!
//! A system parameter cannot read transforms itself: Bevy would then refuse any
//! system that also writes one, as most do. A run condition has access of its
//! own, and runs at just the right moment. So each such system is given one, as
//! its schedule is built.

use std::collections::HashSet;

use bevy_app::{App, First, PreStartup};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::graph::DiGraph;
use bevy_ecs::schedule::{
    ConditionWithAccess, FlattenedDependencies, InternedScheduleLabel, NodeId, ScheduleBuildError,
    ScheduleBuildPass, ScheduleGraph, SystemKey, SystemSetKey,
};
use bevy_ecs::system::{SystemParam, SystemState};
use bevy_platform::hash::FixedHasher;
use indexmap::IndexSet;

use super::changes::Syncer;

/// A parameter that has a sync run before its system.
#[derive(SystemParam)]
pub struct Fresh<'w, 's> {
    _wish: Res<'w, WantsSync>,
    _first_sync: Local<'s, FirstSync>,
}

/// Such a system is known by its reading this.
#[derive(Resource, Default)]
struct WantsSync;

/// Syncs as a system is set up, which serves one that is run once and at once.
struct FirstSync;

impl FromWorld for FirstSync {
    fn from_world(world: &mut World) -> Self {
        // With no plugin there is nothing to sync, and the system says so when it runs.
        if let Ok(mut syncer) = SystemState::<Syncer>::new(world).get(world) {
            syncer.sync();
        }
        Self
    }
}

/// Has every schedule of an app do this, also those that are added later.
pub fn keep_fresh(app: &mut App) {
    app.init_resource::<WantsSync>();
    // A schedule is out of reach while it runs, so these two are fitted here.
    app.add_systems(PreStartup, fit_new_schedules);
    app.add_systems(First, fit_new_schedules.run_if(has_new_schedules));
    app.init_resource::<Fitted>();
    let fitted = app.world_mut().run_system_cached(fit_new_schedules);
    debug_assert!(fitted.is_ok());
}

/// The schedules that have the pass.
#[derive(Resource, Default)]
struct Fitted(HashSet<InternedScheduleLabel>);

/// An empty set. To configure one has its schedule built again.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Rebuild;

fn has_new_schedules(schedules: Res<Schedules>, fitted: Res<Fitted>) -> bool {
    schedules
        .iter()
        .any(|(_, schedule)| !fitted.0.contains(&schedule.label()))
}

fn fit_new_schedules(mut schedules: ResMut<Schedules>, mut fitted: ResMut<Fitted>) {
    for (_, schedule) in schedules.iter_mut() {
        if fitted.0.insert(schedule.label()) {
            schedule.add_build_pass(AddSyncs::default());
            schedule.configure_sets(Rebuild);
        }
    }
}

/// The pass that adds the conditions.
#[derive(Debug, Default)]
struct AddSyncs {
    /// The systems that have one from an earlier build.
    served: HashSet<SystemKey>,
}

impl ScheduleBuildPass for AddSyncs {
    type EdgeOptions = ();

    fn add_dependency(&mut self, _: NodeId, _: NodeId, _: Option<&()>) {}

    fn collapse_set(
        &mut self,
        _: SystemSetKey,
        _: &IndexSet<SystemKey, FixedHasher>,
        _: &DiGraph<NodeId>,
    ) -> impl Iterator<Item = (NodeId, NodeId)> {
        std::iter::empty()
    }

    fn build(
        &mut self,
        world: &mut World,
        graph: &mut ScheduleGraph,
        _: FlattenedDependencies,
    ) -> Result<(), ScheduleBuildError> {
        let wish = world.register_component::<WantsSync>();
        let keys = Vec::from_iter(graph.systems.iter().map(|(key, ..)| key));
        for key in keys {
            let access = graph.systems[key].access().to_filtered_access_set();
            let access = access.combined_access();
            // One that reads the whole world has made no such wish.
            let wants_sync = access.has_read(wish) && !access.has_read_all();
            if !wants_sync || !self.served.insert(key) {
                continue;
            }
            let mut sync = ConditionWithAccess::new(Box::new(IntoSystem::into_system(synced)));
            sync.access = sync.condition.initialize(world);
            if let Some(conditions) = graph.systems.get_conditions_mut(key) {
                conditions.push(sync);
            }
        }
        Ok(())
    }
}

/// A condition that always holds, once it has run.
fn synced(mut syncer: Syncer) -> bool {
    syncer.sync();
    true
}
