//! `MoveAndSlide`, and platforms.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_hairline::prelude::*;

use crate::stage::*;

#[test]
fn a_slide_is_stopped_by_a_floor_and_saved_in_the_transform() {
    let mut app = app();
    let ground = app.spawn(floor());
    let coin = app.spawn((Collider::circle(1.0), Sensor, at(15.0, 8.0)));
    let player = app.spawn((square(), Transform::from_xyz(0.0, 12.0, 5.0)));
    let velocity = vec2(30.0, -50.0);
    let moved = app
        .act(move |mut mover| mover.slide(player, velocity))
        .unwrap();

    assert_eq!(app.transform(player).translation, vec3(30.0, 8.0, 5.0));
    assert_eq!(
        (moved.hits[0].entity, &moved.entered, &moved.exited),
        (ground, &vec![coin], &vec![coin])
    );
    assert_eq!(
        [moved.clip(velocity), moved.reflect(velocity)],
        [vec2(30.0, 0.0), vec2(30.0, 50.0)]
    );
}

/// The body of a mirrored grid has another origin than its entity.
#[test]
fn a_move_just_after_a_turn_gives_the_position_of_the_entity() {
    let mut app = app();
    let mut grid = TileGrid::new([3, 2], [10.0, 10.0]).unwrap();
    grid.set([0, 0], Tile::FULL).unwrap();
    let mirrored = Transform::from_scale(vec3(-1.0, 1.0, 1.0));
    let raft = app.spawn((Collider::from(grid), mirrored));
    let moved = app.act(move |mut mover| {
        mover.turn(raft, 1.0, TurnResponse::Stop);
        mover.set_position(raft, vec2(5.0, 0.0));
        mover.slide(raft, vec2(0.0, 7.0)).unwrap()
    });
    assert!(moved.position.abs_diff_eq(vec2(5.0, 7.0), 1e-4));
    assert_eq!(app.position(raft), moved.position);
}

#[test]
fn each_option_changes_a_move_and_a_preview_moves_nothing() {
    let mut app = app();
    let ground = app.spawn(floor());
    let player = app.spawn((square(), at(506.0, 12.0)));
    let no_ground = SpatialQueryFilter::ALL.except([ground]);
    for (options, end) in [
        (MoveOptions::new(), vec2(506.0, 8.0)),
        (
            MoveOptions::new().with_response(Response::Bounce),
            vec2(506.0, 44.0),
        ),
        (
            MoveOptions::new().with_filter(no_ground),
            vec2(506.0, -28.0),
        ),
        (
            MoveOptions::new().with_corner_correction(3.0),
            vec2(508.0, -28.0),
        ),
    ] {
        let moved =
            app.act(move |mover| mover.preview_move_with(player, vec2(0.0, -40.0), &options));
        assert_eq!(moved.unwrap().position, end);
    }
    assert_eq!(app.position(player), vec2(506.0, 12.0));
}

#[test]
fn a_push_moves_a_row_of_transforms_up_to_one_that_resists() {
    let mut app = app();
    let player = app.spawn(square());
    let barrel = app.spawn((square(), at(20.0, 0.0)));
    app.spawn((square(), Resisting, at(50.0, 0.0)));
    let pushed = app
        .act(move |mut mover| mover.push(player, vec2(100.0, 0.0)))
        .unwrap();
    assert_eq!(pushed.shoved, [barrel]);
    assert_eq!(
        [player, barrel].map(|one| app.position(one).x),
        [18.0, 34.0]
    );
}

#[test]
fn a_turn_stops_at_a_wall_and_a_push_can_turn() {
    let mut app = app();
    let ground = app.spawn(floor());
    let plank = app.spawn((
        Collider::segment(Vec2::ZERO, vec2(20.0, 0.0)),
        at(0.0, 10.0),
    ));
    let angle = |app: &mut App| app.transform(plank).rotation.to_euler(EulerRot::ZYX).0;
    let turned = app
        .act(move |mut mover| mover.turn(plank, -2.0, TurnResponse::Stop))
        .unwrap();
    assert_eq!(turned.stopped_by, Some(ground));
    assert!((turned.rotation.as_degrees() + 30.0).abs() < 0.1);
    assert!((angle(&mut app).to_degrees() + 30.0).abs() < 0.1);

    app.act(move |mut mover| mover.push_with(plank, Vec2::Y, 1.0, &MoveOptions::new()));
    assert!((angle(&mut app) - 1.0 + 30_f32.to_radians()).abs() < 0.01);
    assert_near(app.position(plank), vec2(0.0, 11.0));
}

#[test]
fn a_separation_moves_the_lighter_one_more() {
    let mut app = app();
    let light = app.spawn(square());
    let heavy = app.spawn((square(), Weight(3.0), at(8.0, 0.0)));
    let options = SeparateOptions::new().with_filter(SpatialQueryFilter::ALL.except([light]));
    app.act(move |mut mover| mover.separate_with(&options));
    assert_eq!(app.position(light), Vec2::ZERO);
    let separated = app.act(|mut mover| mover.separate());
    assert!(separated.stuck.is_empty());
    assert_near(app.position(light), vec2(-6.0, 0.0));
    assert_near(app.position(heavy), vec2(10.0, 0.0));
}

#[test]
fn what_the_moving_system_itself_writes_is_kept() {
    let mut app = app();
    let player = app.spawn(Collider::segment(Vec2::ZERO, Vec2::X));
    let face_up = move |mut mover: MoveAndSlide, mut transform: Single<&mut Transform>| {
        mover.slide(player, vec2(10.0, 0.0));
        transform.rotate_z(std::f32::consts::FRAC_PI_2);
    };
    app.world_mut().run_system_once(face_up).unwrap();
    assert_eq!(app.at_point(10.0, 1.0), [player]);

    let respawn = move |mut mover: MoveAndSlide, mut transform: Single<&mut Transform>| {
        mover.slide(player, vec2(10.0, 0.0));
        transform.translation.x = -99.0;
    };
    app.world_mut().run_system_once(respawn).unwrap();
    assert_eq!(app.at_point(-99.0, 1.0), [player]);
}

#[test]
fn tiny_moves_add_up_far_from_the_origin() {
    let mut app = app();
    let snail = app.spawn((square(), at(1e6, 0.0)));
    app.add_systems(FixedUpdate, move |mut mover: MoveAndSlide| {
        _ = mover.slide(snail, vec2(0.01, 0.0))
    });
    (0..100).for_each(|_| app.update());
    assert_eq!(app.position(snail).x, 1e6 + 1.0);
}

#[test]
fn a_kinematic_transform_shoves_and_crushes_but_a_jump_only_places_it() {
    let mut app = app();
    let ram = app.spawn((square(), BodyKind::Kinematic));
    let barrel = app.spawn((square(), at(20.0, 0.0)));
    app.spawn((square(), BodyKind::Fixed, at(50.0, 0.0)));
    app.update();

    app.transform(ram).translation.x = 10.0;
    app.update();
    assert_eq!(app.position(barrel).x, 26.0);
    app.transform(ram).translation.x = 25.0;
    app.update();
    let encounters = app.messages::<Encounter>();
    assert!(
        encounters
            .iter()
            .any(|one| (one.kind, one.target) == (EncounterKind::Crushed, barrel))
    );

    *app.transform(barrel) = at(-30.0, 0.0);
    app.transform(ram).translation.x = -100.0;
    app.update();
    assert_eq!(app.position(barrel).x, -30.0);
    assert_eq!(app.at_point(-100.0, 0.0), [ram]);
}

#[test]
fn a_kinematic_door_swings_a_ball_away_even_from_a_query_in_update() {
    let mut app = app();
    let door = app.spawn((Collider::rectangle(100.0, 2.0), BodyKind::Kinematic));
    let ball = app.spawn((Collider::circle(2.0), at(30.0, 5.0)));
    app.update();
    let swing = move |mut all: Query<&mut Transform>| all.get_mut(door).unwrap().rotate_z(0.5);
    app.add_systems(Update, (swing, |_: SpatialQuery| {}).chain());
    app.update();
    let drawn = app
        .world()
        .get::<GlobalTransform>(ball)
        .unwrap()
        .translation();
    assert!(drawn.truncate().to_angle() > 0.5, "{drawn}");
}

#[test]
fn a_shove_is_kept_when_the_game_changes_the_other_axis_before_it_is_saved() {
    for has_second_query in [false, true] {
        let mut app = app();
        let ram = app.spawn((square(), BodyKind::Kinematic));
        let barrel = app.spawn((square(), at(16.0, 0.0)));
        app.update();
        let nudge = |entity, way: Vec3| {
            move |mut all: Query<&mut Transform>| all.get_mut(entity).unwrap().translation += way
        };
        let query = || |_: SpatialQuery| {};
        let start = (
            nudge(ram, 4.0 * Vec3::X),
            query(),
            nudge(barrel, 0.5 * Vec3::Y),
        )
            .chain();
        if has_second_query {
            app.add_systems(Update, (start, query()).chain());
        } else {
            app.add_systems(Update, start);
        }
        app.update();
        assert_eq!(app.position(barrel), vec2(20.0, 0.5));
        assert_eq!(app.at_point(28.0, 8.5), [barrel]);
    }
}

#[test]
fn a_position_can_be_set_between_moves_and_pushes_nothing() {
    let mut app = app();
    let ram = app.spawn((square(), BodyKind::Kinematic));
    let barrel = app.spawn((square(), at(-20.0, 0.0)));
    app.act(move |mut mover| {
        mover.slide(ram, vec2(50.0, 0.0));
        mover.set_position(ram, vec2(-10.0, 0.0))
    });
    app.update();
    assert_eq!([ram, barrel].map(|one| app.position(one).x), [-10.0, -20.0]);
}

#[test]
fn a_disabled_collider_goes_through_walls() {
    let mut app = app();
    app.spawn(floor());
    let ghost = app.spawn((square(), ColliderDisabled, at(0.0, 20.0)));
    app.act(move |mut mover| mover.slide(ghost, vec2(0.0, -70.0)));
    assert_eq!(app.position(ghost).y, -50.0);
}
