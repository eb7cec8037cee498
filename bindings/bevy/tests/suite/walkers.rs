//! The `Walker` component.

use bevy::prelude::*;
use bevy_hairline::prelude::*;

use crate::stage::*;

fn with_gravity() -> App {
    let mut app = app();
    app.add_systems(FixedUpdate, |mut walkers: Query<&mut Walker>| {
        for mut walker in &mut walkers {
            let down = -walker.up_direction;
            walker.velocity += down * 1024.0 * STEP;
        }
    });
    app
}

fn walker(app: &mut App, entity: Entity) -> Mut<'_, Walker> {
    app.world_mut().get_mut(entity).unwrap()
}

fn play(app: &mut App, steps: u32) {
    (0..steps).for_each(|_| app.update());
}

#[test]
fn a_walker_lands_climbs_a_step_and_loses_its_run_at_a_wall() {
    let mut app = with_gravity();
    app.spawn(floor());
    let kerb = app.spawn((
        Collider::rectangle(100.0, 8.0),
        BodyKind::Fixed,
        at(80.0, 0.0),
    ));
    let wall = app.spawn((
        Collider::rectangle(20.0, 99.0),
        BodyKind::Fixed,
        at(100.0, 0.0),
    ));
    let hero = app.spawn((
        square(),
        Walker::default().with_step_height(4.0),
        at(0.0, 20.0),
    ));
    play(&mut app, 20);
    assert!(walker(&mut app, hero).is_on_floor());

    for _ in 0..50 {
        walker(&mut app, hero).velocity.x = 128.0;
        app.update();
    }
    assert_eq!(app.position(hero), vec2(82.0, 12.0));
    let hero = walker(&mut app, hero);
    let step = hero.last_step().unwrap();
    assert_eq!(
        [step.floor, step.wall].map(|hit| hit.unwrap().entity),
        [kerb, wall]
    );
    assert_eq!(hero.velocity, Vec2::ZERO);
}

#[test]
fn it_drops_through_a_ledge_and_can_walk_on_the_ceiling() {
    let mut app = with_gravity();
    app.spawn(floor());
    app.spawn((
        Collider::rectangle(99.0, 2.0),
        BodyKind::Fixed,
        OneWay::default(),
        at(0.0, 49.0),
    ));
    app.spawn((
        Collider::rectangle(99.0, 2.0),
        BodyKind::Fixed,
        at(0.0, 101.0),
    ));
    let hero = app.spawn((square(), Walker::default(), at(0.0, 60.0)));
    play(&mut app, 40);
    assert_eq!(app.position(hero).y, 58.0);
    walker(&mut app, hero).drop_through();
    play(&mut app, 40);
    assert_eq!(app.position(hero).y, 8.0);
    walker(&mut app, hero).up_direction = Vec2::NEG_Y;
    play(&mut app, 40);
    assert_eq!(app.position(hero).y, 92.0);
    assert!(walker(&mut app, hero).is_on_floor());
}

#[test]
fn a_platform_carries_a_stack_whichever_was_spawned_first() {
    let mut app = with_gravity();
    let hero = app.spawn((square(), Walker::default(), at(0.0, 32.0)));
    let barrel = app.spawn((square(), Walker::default(), at(0.0, 16.0)));
    let lift = app.spawn((Collider::rectangle(60.0, 16.0), BodyKind::Kinematic));
    play(&mut app, 2);
    for way in [vec2(1.0, 0.5), vec2(-2.0, -1.0)] {
        for _ in 0..20 {
            app.transform(lift).translation += way.extend(0.0);
            app.transform(hero).scale.x *= -1.0;
            app.update();
            assert_eq!(app.position(barrel) - app.position(lift), vec2(0.0, 16.0));
            assert_eq!(app.position(hero) - app.position(lift), vec2(0.0, 32.0));
        }
        assert_eq!(
            walker(&mut app, hero).last_step().unwrap().floor_motion,
            way
        );
    }
}
