//! Collisions, and the components that choose what meets.

use bevy::prelude::*;
use bevy_hairline::prelude::*;

use crate::stage::*;

#[derive(Resource, Default)]
struct Heard(Vec<(&'static str, Entity, Entity)>);

fn listen(app: &mut App, entity: Entity) {
    app.init_resource::<Heard>();
    app.edit(entity)
        .observe(|start: On<CollisionStart>, mut heard: ResMut<Heard>| {
            heard.0.push(("start", start.collider1, start.collider2));
        })
        .observe(|end: On<CollisionEnd>, mut heard: ResMut<Heard>| {
            heard.0.push(("end", end.collider1, end.collider2));
        });
}

fn heard(app: &mut App) -> Vec<(&'static str, Entity, Entity)> {
    std::mem::take(&mut app.world_mut().resource_mut::<Heard>().0)
}

#[test]
fn an_overlap_is_told_of_in_three_ways_and_a_touch_in_none() {
    let mut app = app();
    let a = app.spawn(square());
    let b = app.spawn((square(), at(16.0, 0.0)));
    listen(&mut app, a);
    listen(&mut app, b);
    app.update();
    assert_eq!((heard(&mut app), app.colliding(a)), (vec![], vec![]));

    app.transform(b).translation.x = 15.0;
    app.update();
    app.update();
    assert_eq!(heard(&mut app), [("start", a, b), ("start", b, a)]);
    assert_eq!([app.colliding(a), app.colliding(b)], [[b], [a]]);

    app.transform(b).translation.x = 16.0;
    app.update();
    assert_eq!(heard(&mut app), [("end", a, b), ("end", b, a)]);
    let [end] = app.messages::<CollisionEnd>()[..] else {
        panic!("one message for the pair");
    };
    assert_eq!((end.collider1, end.collider2, end.is_sensor), (a, b, false));
    assert_eq!(app.colliding(a), []);
}

#[test]
fn a_despawn_ends_the_overlap_for_the_one_that_is_left() {
    let mut app = app();
    let player = app.spawn(square());
    let coin = app.spawn((square(), Sensor));
    listen(&mut app, player);
    app.update();
    assert!(app.messages::<CollisionStart>()[0].is_sensor);

    app.edit(coin).despawn();
    app.update();
    assert_eq!(
        heard(&mut app),
        [("start", player, coin), ("end", player, coin)]
    );
    assert_eq!(app.colliding(player), []);
}

#[test]
fn a_shot_that_an_observer_despawns_hits_only_one_enemy() {
    let mut app = app();
    let enemies = [-10.0, 10.0].map(|x| app.spawn((square(), at(x, 0.0))));
    let shot = app.spawn(square());
    for enemy in enemies {
        listen(&mut app, enemy);
    }
    app.edit(shot)
        .observe(|start: On<CollisionStart>, mut commands: Commands| {
            commands.entity(start.collider1).insert(Sensor).despawn();
        });
    app.update();
    app.update();
    assert_eq!(
        heard(&mut app),
        [("start", enemies[0], shot), ("end", enemies[0], shot)]
    );
    assert_eq!(enemies.map(|enemy| app.colliding(enemy)), [[], []]);
}

#[test]
fn no_collision_starts_for_an_entity_that_is_despawned_within_the_step() {
    let mut app = app();
    app.spawn(square());
    let doomed = app.spawn(square());
    let despawn = move |world: &mut World| _ = world.despawn(doomed);
    app.add_systems(
        FixedPostUpdate,
        despawn
            .after(HairlineSystems::Walk)
            .before(HairlineSystems::Detect),
    );
    app.update();
    assert_eq!(app.messages::<CollisionStart>(), []);
}

#[test]
fn a_clone_has_only_its_own_overlaps() {
    let mut app = app();
    app.spawn(square());
    let original = app.spawn(square());
    app.update();
    let clone = app.edit(original).clone_and_spawn();
    app.transform(clone).translation.x = 500.0;
    app.update();
    assert_eq!(app.colliding(clone), []);
    assert_eq!(app.at_point(500.0, 0.0), [clone]);
}

#[test]
fn a_list_that_is_replaced_is_filled_again() {
    let mut app = app();
    let a = app.spawn(square());
    let b = app.spawn(square());
    app.update();
    app.edit(a).insert(CollidingEntities::default());
    app.update();
    assert_eq!(app.colliding(a), [b]);
}

/// Checks that a component on one of two overlapping colliders parts them while it is there.
fn check_that_it_parts_them<C: Component>(other: impl Bundle, make: impl Fn(Entity) -> C) {
    let mut app = app();
    let a = app.spawn(square());
    let b = app.spawn((square(), other));
    for _ in 0..2 {
        app.update();
        assert_eq!(app.colliding(a), [b]);
        app.edit(a).insert(make(b));
        app.update();
        assert_eq!(app.colliding(a), []);
        app.edit(a).remove::<C>();
    }
}

#[test]
fn settings_take_effect_as_they_come_and_go() {
    let red = Layers::single(1);
    check_that_it_parts_them(BodyKind::Fixed, |_| BodyKind::Fixed);
    check_that_it_parts_them((), |_| ColliderDisabled);
    check_that_it_parts_them((), |other| IgnoredColliders(vec![other]));
    check_that_it_parts_them((), |_| CollisionLayers::new(Layers::DEFAULT, red));
    let meets_no_red = CollisionLayers::new(Layers::DEFAULT, !red);
    check_that_it_parts_them(meets_no_red, |_| CollisionLayers::new(red, Layers::ALL));
}

#[test]
fn an_ignored_entity_stays_so_whenever_it_gets_its_collider() {
    let mut app = app();
    let ship = app.spawn(());
    let shot = app.spawn((square(), IgnoredColliders(vec![ship])));
    for _ in 0..2 {
        app.update();
        app.edit(ship).insert(square());
        app.update();
        assert_eq!(app.colliding(shot), []);
        app.edit(ship).remove::<Collider>();
    }
}

#[test]
fn encounters_tell_of_a_wall_and_of_a_sensor_that_was_crossed() {
    let mut app = app();
    let runner = app.spawn(square());
    let gate = app.spawn((square(), Sensor, at(50.0, 0.0)));
    let wall = app.spawn((square(), BodyKind::Fixed, at(100.0, 0.0)));
    app.act(move |mut mover| mover.slide(runner, vec2(500.0, 0.0)));
    app.update();

    assert_eq!(app.messages::<CollisionStart>(), []);
    let encounters = app.messages::<Encounter>();
    let has = |kind, target| {
        encounters
            .iter()
            .find(|one| (one.kind, one.mover, one.target) == (kind, runner, target))
    };
    assert!(has(EncounterKind::Entered, gate).is_some());
    assert!(has(EncounterKind::Exited, gate).is_some());
    assert_eq!(
        has(EncounterKind::Hit, wall).unwrap().hit.unwrap().normal,
        Vec2::NEG_X
    );
}

#[test]
fn it_can_step_once_a_frame_with_systems_between_its_sets() {
    let mut app = app_with(HairlinePlugin::new(PostUpdate));
    app.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(default()));
    let a = app.spawn(square());
    let b = app.spawn(square());
    let count = |expected| {
        move |lists: Query<&CollidingEntities>| {
            assert_eq!(
                lists.iter().filter(|list| !list.is_empty()).count(),
                expected
            )
        }
    };
    app.add_systems(
        PostUpdate,
        count(0)
            .after(HairlineSystems::Walk)
            .before(HairlineSystems::Detect),
    );
    app.add_systems(PostUpdate, count(2).after(HairlineSystems::Detect));
    app.update();
    assert_eq!(app.colliding(a), [b]);
}
