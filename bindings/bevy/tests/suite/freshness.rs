//! Queries and moves see what earlier systems have done, with no step in between.

use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy_hairline::prelude::*;
use bevy_hairline::sync_colliders;

use crate::stage::*;

#[derive(Resource, Default)]
struct Checks(u32);

fn jump(mut transform: Single<&mut Transform>) {
    transform.translation.x += 100.0;
}

/// It also writes transforms, which must be no conflict.
fn look(spatial: SpatialQuery, wall: Single<(Entity, &mut Transform)>, mut checks: ResMut<Checks>) {
    assert_eq!(
        spatial.at_point(wall.1.translation.truncate(), ALL),
        [wall.0]
    );
    checks.0 += 1;
}

fn check_in(schedule: impl ScheduleLabel + Clone) {
    let mut app = app();
    app.init_resource::<Checks>().spawn(square());
    app.add_systems(schedule.clone(), (jump, look, jump, look).chain());
    app.update();
    // This has the schedule built again.
    app.add_systems(schedule, || {});
    app.update();
    assert_eq!(app.world().resource::<Checks>().0, 4);
}

#[test]
fn a_query_sees_the_transform_that_the_system_before_it_wrote() {
    check_in(First);
    check_in(FixedUpdate);
    check_in(FixedPostUpdate);
    check_in(Update);
    check_in(Last);
}

#[test]
fn that_holds_in_a_schedule_of_the_games_own() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct Rollback;

    let mut app = app();
    app.init_resource::<Checks>().spawn(square());
    app.add_systems(Rollback, (jump, look).chain());
    app.add_systems(Update, |world: &mut World| world.run_schedule(Rollback));
    app.update();
    app.update();
    assert_eq!(app.world().resource::<Checks>().0, 2);
}

#[test]
fn it_sees_what_was_spawned_just_before_even_at_startup() {
    let mut app = App::new();
    app.add_plugins(HairlinePlugin::default())
        .init_resource::<Checks>();
    let spawn = |mut commands: Commands| _ = commands.spawn(square());
    app.add_systems(Startup, (spawn, look).chain());
    app.update();
    assert_eq!(app.world().resource::<Checks>().0, 1);
}

#[test]
fn a_move_meets_a_wall_that_was_just_moved_and_a_query_sees_the_move() {
    let mut app = app();
    let player = app.spawn(square());
    let wall = app.spawn((square(), BodyKind::Fixed, at(0.0, 500.0)));
    app.update();
    let close = move |mut all: Query<&mut Transform>| *all.get_mut(wall).unwrap() = at(50.0, 0.0);
    let run = move |_: Query<&mut Transform>, mut mover: MoveAndSlide, spatial: SpatialQuery| {
        mover.slide(player, vec2(100.0, 0.0));
        assert_eq!(spatial.at_point(vec2(34.0, 0.0), ALL), [player]);
    };
    let read =
        move |all: Query<&Transform>| assert_eq!(all.get(player).unwrap().translation.x, 34.0);
    app.add_systems(Update, (close, run, read).chain());
    app.update();
    assert_eq!(app.position(player), vec2(34.0, 0.0));
}

#[test]
fn a_one_shot_system_that_is_kept_needs_a_sync_of_its_own() {
    let mut app = app();
    let entity = app.spawn(square());
    let find = app.register_system(|spatial: SpatialQuery| spatial.at_point(Vec2::ZERO, ALL).len());
    assert_eq!(app.world_mut().run_system(find).unwrap(), 1);
    app.transform(entity).translation.x = 100.0;
    assert_eq!(app.world_mut().run_system(find).unwrap(), 1);
    app.world_mut().run_system_cached(sync_colliders).unwrap();
    assert_eq!(app.world_mut().run_system(find).unwrap(), 0);
}

#[test]
fn even_with_no_sync_a_despawned_entity_is_not_found() {
    let mut app = app();
    let entity = app.spawn(square());
    let find = app.register_system(|spatial: SpatialQuery| spatial.at_point(Vec2::ZERO, ALL).len());
    assert_eq!(app.world_mut().run_system(find).unwrap(), 1);
    app.edit(entity).despawn();
    assert_eq!(app.world_mut().run_system(find).unwrap(), 0);
}

#[test]
fn conditions_and_systems_that_read_whole_entities_are_served_too() {
    fn is_found(spatial: SpatialQuery, wall: Single<EntityRef, With<Collider>>) -> bool {
        let position = wall.get::<Transform>().unwrap().translation.truncate();
        spatial.at_point(position, ALL) == [wall.id()]
    }
    let count = || |mut checks: ResMut<Checks>| checks.0 += 1;
    let mut app = app();
    app.init_resource::<Checks>().spawn(square());
    let as_a_set = (count(), || {}).run_if(is_found);
    let as_a_system = is_found.pipe(|is_found: In<bool>| assert!(*is_found));
    app.add_systems(
        Update,
        (
            jump,
            count().run_if(is_found),
            jump,
            as_a_set,
            jump,
            as_a_system,
        )
            .chain(),
    );
    app.update();
    assert_eq!(app.world().resource::<Checks>().0, 2);
}

/// That is where `bevy_state` enters the first state.
#[test]
fn so_is_a_schedule_that_runs_before_pre_startup() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct Enter;

    let mut app = App::new();
    app.add_plugins(HairlinePlugin::default())
        .init_resource::<Checks>();
    app.world_mut()
        .resource_mut::<MainScheduleOrder>()
        .insert_startup_before(PreStartup, Enter);
    let spawn = |mut commands: Commands| _ = commands.spawn(square());
    app.add_systems(Enter, (spawn, look).chain());
    app.update();
    assert_eq!(app.world().resource::<Checks>().0, 1);
}

#[test]
fn a_query_of_whole_entities_that_leaves_out_resources_is_no_conflict() {
    type Things = (With<Collider>, Without<bevy::ecs::resource::IsResource>);
    let mut app = app();
    app.init_resource::<Checks>().spawn(square());
    let system = |all: Query<EntityMut, Things>,
                  _: MoveAndSlide,
                  _: SpatialQuery,
                  mut checks: ResMut<Checks>| {
        checks.0 += all.count() as u32;
    };
    app.add_systems(Update, system).update();
    assert_eq!(app.world().resource::<Checks>().0, 1);
}
