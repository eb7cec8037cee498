//! A body follows its entity.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_hairline::prelude::*;

use crate::stage::*;

/// It covers x from 10 to 20, and y from 0 to 2.
fn off_centre() -> Collider {
    Collider::compound([(vec2(15.0, 1.0), Collider::rectangle(10.0, 2.0))])
}

#[test]
fn position_turn_scale_and_mirroring_are_followed() {
    let mut app = app();
    let entity = app.spawn(off_centre());
    let mut last = vec2(15.0, 1.0);
    for (transform, middle) in [
        (at(100.0, 50.0), vec2(115.0, 51.0)),
        (
            Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_2)),
            vec2(-1.0, 15.0),
        ),
        (
            Transform::from_scale(vec3(3.0, 10.0, 1.0)),
            vec2(45.0, 10.0),
        ),
        (
            Transform::from_scale(vec3(-1.0, 1.0, 1.0)),
            vec2(-15.0, 1.0),
        ),
        (
            Transform::from_rotation(Quat::from_rotation_x(PI)),
            vec2(15.0, -1.0),
        ),
        (
            Transform::from_rotation(Quat::from_rotation_y(PI)),
            vec2(-15.0, 1.0),
        ),
    ] {
        assert_eq!(app.at_point(last.x, last.y), [entity]);
        *app.transform(entity) = transform;
        app.update();
        assert_eq!(app.at_point(last.x, last.y), []);
        last = middle;
    }
    assert_eq!(app.at_point(last.x, last.y), [entity]);
}

#[test]
fn a_quarter_turn_is_exact_so_a_box_fits_its_gap() {
    let mut app = app();
    for x in [-16.0, 16.0] {
        let turned = at(x, 0.0).with_rotation(Quat::from_rotation_z(FRAC_PI_2));
        app.spawn((Collider::rectangle(2000.0, 16.0), BodyKind::Fixed, turned));
    }
    let runner = app.spawn((square(), at(0.0, -1100.0)));
    app.act(move |mut mover| mover.slide(runner, vec2(0.0, 2200.0)));
    assert_eq!(app.position(runner), vec2(0.0, 1100.0));
}

#[test]
fn a_circle_under_an_uneven_scale_is_an_ellipse() {
    let mut app = app();
    let pair = [-20.0, 0.0].map(|x| (vec2(x, 0.0), Collider::circle(5.0)));
    app.spawn((
        Collider::compound(pair),
        Transform::from_scale(vec3(2.0, 1.0, 1.0)),
    ));
    for degrees in [0.0_f32, 30.0, 60.0, 90.0] {
        let rim = Vec2::from_angle(degrees.to_radians()) * vec2(10.0, 5.0);
        let hit = app
            .ask(move |spatial| spatial.raycast(2.0 * rim, -2.0 * rim, ALL))
            .unwrap();
        assert!((hit.time - 0.5).abs() < 0.002, "{hit:?}");
        assert_eq!(hit.member, 1);
    }
}

#[test]
fn a_mirrored_grid_keeps_its_cells_slopes_and_ledges() {
    let mut grid = TileGrid::new([3, 2], [10.0, 10.0]).unwrap();
    let ramp = Collider::polygon([Vec2::ZERO, vec2(10.0, 0.0), vec2(10.0, 10.0)]);
    let ramp = ramp.shape().unwrap();
    let slope = grid.add_tile(ramp.clone()).unwrap();
    let ledge = grid.add_one_way_tile(ramp.clone(), Facing::PlusX).unwrap();
    grid.set([0, 0], slope).unwrap();
    grid.set([2, 1], ledge).unwrap();

    let mut app = app();
    let transform = at(100.0, 0.0).with_scale(vec3(-2.0, 1.0, 1.0));
    let level = app.spawn((Collider::from(grid), transform));
    let hit = app
        .ask(|spatial| spatial.raycast(vec2(95.0, 50.0), vec2(0.0, -50.0), ALL))
        .unwrap();
    assert_eq!((hit.point, hit.cell), (vec2(95.0, 2.5), Some(uvec2(0, 0))));

    let filter = SpatialQueryFilter::ALL.heeding_one_way();
    let is_stopped = app.ask(move |spatial| {
        [(0.0, 70.0), (70.0, -70.0)]
            .map(|(x, way)| spatial.raycast_any(vec2(x, 12.0), vec2(way, 0.0), &filter))
    });
    assert_eq!(is_stopped, [true, false]);

    let moved = app
        .act(move |mut mover| mover.slide(level, vec2(5.0, 0.0)))
        .unwrap();
    assert_eq!([moved.position, app.position(level)], [vec2(105.0, 0.0); 2]);
}

#[test]
fn a_collider_can_be_changed_in_place_or_replaced() {
    let mut app = app();
    let entity = app.spawn(Collider::from(TileGrid::new([2, 1], [10.0, 10.0]).unwrap()));
    app.update();
    let mut collider = app.world_mut().get_mut::<Collider>(entity).unwrap();
    collider.set_tile(uvec2(1, 0), Tile::FULL).unwrap();
    assert!(collider.set_tile(uvec2(2, 0), Tile::FULL).is_err());
    assert_eq!(collider.tile(uvec2(1, 0)), Some(Tile::FULL));
    assert_eq!(app.at_point(15.0, 5.0), [entity]);

    app.edit(entity).insert(Collider::circle(1.0));
    assert_eq!(app.at_point(15.0, 5.0), []);
    assert_eq!(app.at_point(0.5, 0.0), [entity]);
}

#[test]
fn every_way_of_going_and_coming_back_is_followed() {
    type Edit = fn(&mut EntityWorldMut);
    let ways: [(Edit, Edit); 4] = [
        (
            |entity| _ = entity.remove::<Collider>(),
            |entity| _ = entity.insert(square()),
        ),
        (
            |entity| _ = entity.remove::<Transform>(),
            |entity| _ = entity.insert(at(0.0, 0.0)),
        ),
        (
            |entity| _ = entity.insert(Disabled),
            |entity| _ = entity.remove::<Disabled>(),
        ),
        (
            |entity| _ = entity.insert(ColliderDisabled),
            |entity| _ = entity.remove::<ColliderDisabled>(),
        ),
    ];
    for (go, come_back) in ways {
        let mut app = app();
        let entity = app.spawn(square());
        for _ in 0..2 {
            go(&mut app.edit(entity));
            app.update();
            assert_eq!(app.at_point(0.0, 0.0), []);
            come_back(&mut app.edit(entity));
            assert_eq!(app.at_point(0.0, 0.0), [entity]);
        }
    }
}

#[test]
fn colliders_from_before_the_plugin_are_found() {
    let mut app = App::new();
    let early = app.spawn(square());
    app.add_plugins(HairlinePlugin::default());
    assert_eq!(app.at_point(0.0, 0.0), [early]);
}

#[test]
fn changes_are_found_in_a_game_with_a_sparse_way_to_disable() {
    #[derive(Component)]
    #[component(storage = "SparseSet")]
    struct Asleep;

    let mut app = App::new();
    app.world_mut().register_disabling_component::<Asleep>();
    app.add_plugins(HairlinePlugin::default());
    let entity = app.spawn(square());
    assert_eq!(app.at_point(0.0, 0.0), [entity]);
    app.transform(entity).translation.x = 50.0;
    assert_eq!(app.at_point(50.0, 0.0), [entity]);
}

#[test]
fn the_plugin_writes_to_no_entity_that_stands_still() {
    type Written = Or<(Changed<Transform>, Changed<CollidingEntities>)>;
    let mut app = app();
    app.spawn(floor());
    app.spawn((square(), at(0.0, 4.0)));
    app.spawn((square(), Walker::default(), at(50.0, 8.0)));
    let count = app.register_system(|written: Query<(), Written>| written.count());
    for expected in [3, 0] {
        app.update();
        assert_eq!(app.world_mut().run_system(count).unwrap(), expected);
    }
}
