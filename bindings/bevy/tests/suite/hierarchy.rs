//! Colliders on children. Bevy's own `GlobalTransform` says where they should be.

use std::collections::BTreeSet;
use std::f32::consts::{FRAC_PI_2, PI};

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_hairline::hairline::Shape;
use bevy_hairline::prelude::*;
use fastrand::Rng;

use crate::stage::*;

#[test]
fn a_hit_box_follows_and_flips_with_its_owner_and_never_meets_it() {
    let mut app = app();
    let knight = app.spawn(square());
    let hand = app.spawn((at(6.0, 0.0), ChildOf(knight)));
    let sword = app.spawn((Collider::rectangle(20.0, 2.0), at(10.0, 0.0), ChildOf(hand)));
    let rat = app.spawn((Collider::circle(2.0), at(70.0, 0.0)));
    app.update();
    assert_eq!(app.colliding(sword), []);

    let moved = app
        .act(move |mut mover| mover.slide(knight, vec2(50.0, 0.0)))
        .unwrap();
    assert_eq!(
        moved.position,
        vec2(50.0, 0.0),
        "a sword does not stop its owner"
    );
    app.update();
    assert_eq!(app.colliding(sword), [rat]);
    assert_eq!(app.position(sword), vec2(10.0, 0.0));

    app.transform(knight).scale.x = -1.0;
    app.update();
    assert_eq!(app.colliding(sword), []);
    assert_eq!(app.at_point(25.0, 0.0), [sword]);

    app.edit(knight).despawn();
    assert_eq!(app.at_point(25.0, 0.0), []);
}

#[test]
fn a_child_moves_and_turns_in_the_worlds_coordinates() {
    for scale in [vec3(2.0, 2.0, 1.0), vec3(-2.0, 2.0, 1.0)] {
        let mut app = app();
        let room = app.spawn(
            at(5.0, 7.0)
                .with_rotation(Quat::from_rotation_z(0.4))
                .with_scale(scale),
        );
        let child = app.spawn((square(), Transform::from_xyz(1.0, 2.0, 3.0), ChildOf(room)));
        app.update();
        let before = *app.world().get::<GlobalTransform>(child).unwrap();

        app.act(move |mut mover| {
            mover.slide(child, vec2(30.0, 0.0));
            mover.turn(child, 0.5, TurnResponse::Stop);
        });
        app.update();
        let after = app.world().get::<GlobalTransform>(child).unwrap();
        assert!(
            after
                .translation()
                .distance(before.translation() + 30.0 * Vec3::X)
                < 1e-3
        );
        let turn = before.right().truncate().angle_to(after.right().truncate());
        assert!((turn - 0.5).abs() < 1e-4, "{turn}");
    }
}

const CORNERS: [Vec2; 3] = [vec2(-4.0, -2.0), vec2(9.0, 0.0), vec2(0.0, 5.0)];

fn any_transform(random: &mut Rng) -> Transform {
    let mut within = |half: f32| (2.0 * random.f32() - 1.0) * half;
    let position = at(within(12.0), within(12.0));
    let turn = Quat::from_rotation_z(within(PI));
    let rotations = [
        Quat::IDENTITY,
        turn,
        Quat::from_rotation_z(FRAC_PI_2),
        turn * Quat::from_rotation_y(PI),
    ];
    let scales = [
        (1.0, 1.0),
        (1.0, 1.0),
        (1.25, 1.25),
        (-1.0, 1.0),
        (0.75, -1.25),
        (-1.0, -1.0),
    ];
    let (x, y) = random.choice(scales).unwrap();
    position
        .with_rotation(random.choice(rotations).unwrap())
        .with_scale(vec3(x, y, 1.0))
}

fn ancestors(world: &World, entity: Entity) -> Vec<Entity> {
    let parent = |&entity: &Entity| Some(world.get::<ChildOf>(entity)?.parent());
    std::iter::successors(Some(entity), parent).collect()
}

fn change_something(app: &mut App, entities: &mut Vec<Entity>, random: &mut Rng) {
    entities.retain(|&entity| app.world().get_entity(entity).is_ok());
    if entities.len() < 12 {
        entities.push(app.spawn((any_transform(random), Collider::polygon(CORNERS), Sensor)));
        return;
    }
    let entity = *random.choice(&*entities).unwrap();
    let other = *random.choice(&*entities).unwrap();
    let makes_loop = ancestors(app.world(), other).contains(&entity);
    match random.u32(..16) {
        0..3 => *app.transform(entity) = any_transform(random),
        3..6 => app.transform(entity).translation = any_transform(random).translation,
        6 => app.transform(entity).rotate_z(random.f32()),
        7..10 if !makes_loop => _ = app.edit(entity).insert(ChildOf(other)),
        10 => _ = app.edit(entity).remove::<ChildOf>(),
        11 => _ = app.edit(entity).remove::<Collider>(),
        12 => _ = app.edit(entity).insert(Collider::polygon(CORNERS)),
        13 => app.edit(entity).despawn(),
        14 => _ = app.edit(entity).insert(BodyKind::Kinematic),
        // This syncs between two steps.
        _ => _ = app.at_point(0.0, 0.0),
    }
}

/// Each collider, with its corners as Bevy places them and the top collider above it.
fn expected(world: &mut World) -> Vec<(Entity, [Vec2; 3], Entity)> {
    let mut query = world.query_filtered::<(Entity, &GlobalTransform), With<Collider>>();
    let mut triangles = Vec::new();
    for (entity, global) in query.iter(world) {
        let corners = CORNERS.map(|corner| global.transform_point(corner.extend(0.0)).truncate());
        let mut above = ancestors(world, entity).into_iter();
        let top = above
            .rfind(|&one| world.get::<Collider>(one).is_some())
            .unwrap();
        triangles.push((entity, corners, top));
    }
    triangles
}

#[test]
fn random_edits_of_a_hierarchy_leave_each_collider_where_bevy_puts_it() {
    let mut overlaps = 0;
    for seed in 0..6 {
        let random = &mut Rng::with_seed(seed);
        let mut app = app();
        let mut entities = Vec::new();
        let mut told = BTreeSet::new();
        for step in 0..150 {
            for _ in 0..random.u32(1..8) {
                change_something(&mut app, &mut entities, random);
            }
            app.update();
            for end in app.messages::<CollisionEnd>() {
                assert!(told.remove(&BTreeSet::from([end.collider1, end.collider2])));
            }
            for start in app.messages::<CollisionStart>() {
                assert!(told.insert(BTreeSet::from([start.collider1, start.collider2])));
            }

            let triangles = expected(app.world_mut());
            let everywhere = Rect::from_center_size(Vec2::ZERO, Vec2::splat(1e4));
            assert_eq!(
                app.ask(move |spatial| spatial.in_rect(everywhere, ALL))
                    .len(),
                triangles.len()
            );
            for &(entity, corners, _) in &triangles {
                let middle = corners.into_iter().sum::<Vec2>() / 3.0;
                let is_inside = app.ask(move |spatial| {
                    let holds = |point| spatial.at_point(point, ALL).contains(&entity);
                    corners
                        .map(|corner| [0.99, 1.01].map(|share| holds(middle.lerp(corner, share))))
                });
                assert_eq!(is_inside, [[true, false]; 3], "seed {seed}, step {step}");
            }
            overlaps += check_pairs(&app, &triangles, &told);
        }
    }
    assert!(overlaps > 2000, "only {overlaps} overlaps");
}

/// Compares the lists and the messages with a test of every pair, and counts the overlaps.
fn check_pairs(
    app: &App,
    triangles: &[(Entity, [Vec2; 3], Entity)],
    told: &BTreeSet<BTreeSet<Entity>>,
) -> usize {
    const TOO_CLOSE_TO_CALL: f32 = 0.01;
    let mut overlaps = 0;
    for (a, corners_a, top_a) in triangles {
        for (b, corners_b, top_b) in triangles {
            let shapes = [corners_a, corners_b].map(|corners| Shape::polygon(corners).unwrap());
            let [placed_a, placed_b] = shapes.each_ref().map(|shape| shape.at([0.0, 0.0]));
            let depth = placed_a
                .contact(placed_b)
                .map_or(-placed_a.distance(placed_b), |contact| contact.depth);
            if depth.abs() > TOO_CLOSE_TO_CALL {
                let is_overlap = depth > 0.0 && top_a != top_b;
                assert_eq!(app.colliding(*a).contains(b), is_overlap);
                assert_eq!(told.contains(&BTreeSet::from([*a, *b])), is_overlap);
                overlaps += usize::from(is_overlap);
            }
        }
    }
    overlaps
}

#[test]
fn the_children_of_a_disabled_collider_stand_by_themselves() {
    let mut app = app();
    let owner = app.spawn((square(), at(100.0, 0.0)));
    let child = app.spawn((square(), at(50.0, 0.0), ChildOf(owner)));
    app.update();
    app.edit(owner).insert(Disabled);
    assert_eq!(
        [app.at_point(100.0, 0.0), app.at_point(150.0, 0.0)],
        [vec![], vec![child]]
    );
    app.transform(owner).translation.y = 50.0;
    assert_eq!(app.at_point(150.0, 50.0), [child]);
}

#[test]
fn a_collider_has_the_kind_of_its_ancestor_as_that_changes() {
    let mut app = app();
    let room = app.spawn((BodyKind::Fixed, at(20.0, 0.0)));
    let group = app.spawn((at(0.0, 0.0), ChildOf(room)));
    let wall = app.spawn((square(), ChildOf(group)));
    let player = app.spawn(square());
    let push = move |mut mover: MoveAndSlide| mover.push(player, vec2(10.0, 0.0)).unwrap().shoved;
    assert_eq!(app.act(push), []);
    app.edit(room).remove::<BodyKind>();
    assert_eq!(app.act(push), [wall]);
}

#[test]
fn a_turn_under_an_uneven_scale_is_made_once() {
    let mut app = app();
    let room = app.spawn(Transform::from_scale(vec3(1.0, 1.001, 1.0)));
    let plank = app.spawn((Collider::rectangle(100.0, 2.0), ChildOf(room)));
    app.act(move |mut mover| mover.turn(plank, PI / 4.0, TurnResponse::Stop));
    assert_eq!(app.at_point(30.0, 30.0), [plank]);
}
