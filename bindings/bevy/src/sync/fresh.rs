//! Running a sync just before each system that queries or moves.
//!
//! A system parameter cannot read transforms itself: Bevy would then refuse any
//! system that also writes one, as most do. A run condition has access of its
//! own, and runs at just the right moment. So each such system is given one, as
//! its schedule is built.

use std::collections::HashSet;

use bevy_app::{App, First, MainScheduleOrder};
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_ecs::query::FilteredAccess;
use bevy_ecs::schedule::graph::DiGraph;
use bevy_ecs::schedule::{
    ConditionWithAccess, FlattenedDependencies, InternedScheduleLabel, NodeId, ScheduleBuildError,
    ScheduleBuildPass, ScheduleGraph, ScheduleLabel, SystemKey, SystemSetKey,
};
use bevy_ecs::system::{SystemAccess, SystemParam, SystemState};
use bevy_platform::hash::FixedHasher;
use indexmap::IndexSet;

use super::changes::{Syncer, sync};

/// A parameter that has a sync run before its system.
#[derive(SystemParam)]
pub struct Fresh<'w, 's> {
    _marker: Res<'w, WantsSync>,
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
    app.init_resource::<WantsSync>()
        .init_resource::<SchedulesWithPass>();
    app.add_systems(BeforeStartup, add_passes);
    app.add_systems(First, add_passes.run_if(has_new_schedules));
    if let Some(mut order) = app.world_mut().get_resource_mut::<MainScheduleOrder>() {
        order.startup_labels.insert(0, BeforeStartup.intern());
    }
    // A schedule is out of reach while it runs, so `First` has to get its pass now.
    let added = app.world_mut().run_system_cached(add_passes);
    debug_assert!(added.is_ok());
}

/// It runs before all others. Even `PreStartup` is after the first state's `OnEnter`.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct BeforeStartup;

#[derive(Resource, Default)]
struct SchedulesWithPass(HashSet<InternedScheduleLabel>);

/// An empty set. To configure one has its schedule built again.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Rebuild;

fn has_new_schedules(schedules: Res<Schedules>, served: Res<SchedulesWithPass>) -> bool {
    schedules
        .iter()
        .any(|(_, schedule)| !served.0.contains(&schedule.label()))
}

fn add_passes(mut schedules: ResMut<Schedules>, mut served: ResMut<SchedulesWithPass>) {
    for (_, schedule) in schedules.iter_mut() {
        if served.0.insert(schedule.label()) {
            schedule.add_build_pass(AddSyncs::default());
            schedule.configure_sets(Rebuild);
        }
    }
}

/// The pass that adds the conditions.
#[derive(Debug, Default)]
struct AddSyncs {
    /// The systems and sets that an earlier build has dealt with.
    seen: HashSet<NodeId>,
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
        let marker = world.register_component::<WantsSync>();
        let systems = Vec::from_iter(graph.systems.iter().map(|(key, ..)| key));
        for key in systems {
            let is_wanted = wants_sync(graph.systems[key].access(), marker);
            if self.seen.insert(NodeId::System(key))
                && let Some(conditions) = graph.systems.get_conditions_mut(key)
            {
                add_sync(conditions, is_wanted, marker, world);
            }
        }
        let sets = Vec::from_iter(graph.system_sets.iter().map(|(key, ..)| key));
        for key in sets {
            // A set can gain conditions at any time.
            if let Some(conditions) = graph.system_sets.get_conditions_mut(key)
                && !self.seen.contains(&NodeId::Set(key))
                && add_sync(conditions, false, marker, world)
            {
                self.seen.insert(NodeId::Set(key));
            }
        }
        Ok(())
    }
}

/// Whether a parameter names the marker. One that reads everything does not count.
fn wants_sync(access: &SystemAccess, marker: ComponentId) -> bool {
    let SystemAccess::Shared(access) = access else {
        return false;
    };
    let mut parameters = access
        .filtered_accesses()
        .iter()
        .map(FilteredAccess::access);
    parameters.any(|access| access.has_read(marker) && !access.has_read_all())
}

/// Puts a sync before these conditions if it `is_wanted` or one of them wants it, and
/// tells whether it did.
fn add_sync(
    conditions: &mut Vec<ConditionWithAccess>,
    is_wanted: bool,
    marker: ComponentId,
    world: &mut World,
) -> bool {
    let is_wanted = is_wanted || conditions.iter().any(|one| wants_sync(&one.access, marker));
    if is_wanted {
        let always = IntoSystem::into_system(sync.map(|()| true));
        let mut condition = ConditionWithAccess::new(Box::new(always));
        condition.access = condition.condition.initialize(world);
        conditions.insert(0, condition);
    }
    is_wanted
}
