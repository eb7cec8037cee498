//! Pushing and parting many bodies that are packed together.

use std::collections::BTreeSet;

use hairline::{
    Body, BodyId, BodyKind, EncounterKind, Motion, SeparateOptions, Shape, Vec2, World,
};

use crate::common::*;

/// Balls of radius 4 in hexagonal packing, from x = 0 on and about y = 0.
fn packed(world: &mut World, side: u32, spacing: f32) -> Vec<BodyId> {
    let mut balls = Vec::new();
    for place in 0..side * side {
        let row = place / side;
        let x = (place % side) as f32 + 0.5 * (row % 2) as f32;
        let y = (row as f32 - 0.5 * side as f32) * 0.75f32.sqrt();
        balls.push(add(world, &circle(4.0), [x * spacing, y * spacing]));
    }
    balls
}

/// By brute force, and not by the world's own tree.
#[track_caller]
fn assert_all_apart(world: &World) {
    let bodies: Vec<_> = world.bodies().collect();
    for (place, (id, body)) in bodies.iter().enumerate() {
        for (other, rival) in &bodies[..place] {
            assert!(
                !body.placed().overlaps(rival.placed()),
                "{id} is in {other}"
            );
        }
    }
}

#[test]
fn a_lift_raises_a_heap_at_full_speed() {
    let rng = &mut Rng::with_seed(1);
    for shape in [circle(4.0), Shape::regular_polygon(5, 4.0).unwrap()] {
        let mut world = world_of([
            boxed([-60.0, -9.0], [-50.0, 999.0]),
            boxed([50.0, -9.0], [60.0, 999.0]),
        ]);
        let lift = Body::kinematic(boxed([-50.0, -4.0], [50.0, 0.0]));
        let lift = world.insert(lift).unwrap();
        let mut load = Vec::new();
        for level in 1..=100 {
            let place = [between(rng, -45.0, 45.0), 9.0 * level as f32];
            let id = add(&mut world, &shape, place);
            for _ in 0..8 {
                world.slide(id, [0.0, -999.0]).unwrap();
            }
            load.push(id);
        }
        for frame in 1..=20 {
            let pushed = world.push(lift, [0.0, 1.0]).unwrap();
            assert_eq!(pushed.moved.position.y, frame as f32);
            assert!(pushed.crushed.is_empty() && !pushed.moved.is_cut_short);
            assert_all_apart(&world);
        }
        assert!(load.iter().all(|&id| position(&world, id).y > 20.0));
    }
}

#[test]
fn a_wide_plough_does_not_stall_on_a_pack_in_the_open() {
    for spacing in [8.01, 8.25] {
        let mut world = World::new();
        packed(&mut world, 44, spacing);
        let plough = Body::kinematic(boxed([-10.0, -60.0], [-6.0, 60.0]));
        let plough = world.insert(plough).unwrap();
        for frame in 1..=4 {
            let pushed = world.push(plough, [8.0, 0.0]).unwrap();
            assert_eq!(pushed.moved.position.x, 8.0 * frame as f32);
            assert!(pushed.crushed.is_empty() && !pushed.moved.is_cut_short);
        }
        assert_all_apart(&world);
    }
}

#[test]
fn a_small_pack_gives_way_in_full() {
    let mut world = World::new();
    packed(&mut world, 8, 8.08);
    let player = add(&mut world, &circle(4.0), [-9.0, 1.7]);
    for _ in 0..20 {
        assert!(!world.push(player, [3.0, 0.0]).unwrap().moved.is_cut_short);
        assert_all_apart(&world);
    }
    assert_near_point(position(&world, player), [51.0, 1.7], 1e-3);
}

#[test]
fn a_large_pack_holds_a_movable_pusher_back_and_the_result_says_so() {
    let mut world = World::new();
    packed(&mut world, 30, 8.001);
    let mut twin = world.clone();
    let player = add(&mut world, &circle(4.0), [-4.125, 0.0]);
    let pushed = world.push(player, [3.0, 0.0]).unwrap();
    assert!(pushed.moved.is_cut_short && pushed.moved.position.x < -3.0);
    assert!(pushed.shoved.len() <= 300, "{}", pushed.shoved.len());
    assert_all_apart(&world);

    let ram = twin
        .insert(Body::kinematic(circle(4.0)).at([-4.125, 0.0]))
        .unwrap();
    let pushed = twin.push(ram, [3.0, 0.0]).unwrap();
    assert_eq!(pushed.moved.position, Vec2::new(-1.125, 0.0));
    assert!(pushed.crushed.is_empty() && !pushed.moved.is_cut_short);
    assert_all_apart(&twin);
}

#[test]
fn every_body_of_a_pack_that_goes_along_enters_the_sensor_ahead() {
    let mut world = World::new();
    let balls = packed(&mut world, 12, 8.001);
    let gate = Body::fixed(boxed([110.0, -99.0], [111.0, 99.0])).sensor();
    let gate = world.insert(gate).unwrap();
    let ram = Body::kinematic(boxed([-9.0, -60.0], [-5.0, 60.0]));
    let ram = world.insert(ram).unwrap();
    let mut entered = BTreeSet::new();
    for _ in 0..36 {
        world.push(ram, [3.0, 0.0]).unwrap();
        world.update();
        for encounter in world.encounters_of(gate) {
            if encounter.kind == EncounterKind::Entered {
                entered.insert(encounter.mover);
            }
        }
    }
    let has_reached = |id: &BodyId| position(&world, *id).x > 106.0;
    let expected: BTreeSet<_> = balls.into_iter().filter(has_reached).collect();
    assert!(expected.len() > 100);
    assert_eq!(entered, expected);
}

/// A body whose position may be far from its middle, so that the order of
/// positions is not the order in which the bodies stand.
fn any_member(rng: &mut Rng, place: Vec2) -> Body {
    let offset = Vec2::from(random::point(rng, 40.0));
    let corner = Vec2::new(3.0, 3.0);
    match rng.u8(..6) {
        0 => {
            Body::new(boxed((offset - corner).into(), (offset + corner).into())).at(place - offset)
        }
        1 => Body::new(Shape::regular_polygon(5, 4.0).unwrap()).at(place),
        2 => Body::new(polygon("(-3, -2) (3, -2) (3, 2) (0, 0) (-3, 2)")).at(place),
        _ => Body::new(circle(4.0)).at(place),
    }
}

/// With assertions on, each move that skips the mover is checked against it.
#[test]
fn a_mixed_heap_goes_past_posts_and_stays_apart() {
    let rng = &mut Rng::with_seed(4);
    let mut most_shoved = 0;
    for _ in 0..cases(30) {
        let origin = Vec2::from(random::point(rng, 1.0)) * [0.0, 5000.0][rng.usize(..2)];
        let mut world = World::new();
        for place in 0..120 {
            let column = (place % 12) as f32 + 0.5 * (place / 12 % 2) as f32;
            let place = origin + Vec2::new(column, (place / 12) as f32 - 4.5) * 8.6;
            let body = match rng.u8(..60) {
                0 => Body::fixed(circle(1.0)).at(place),
                _ => any_member(rng, place),
            };
            world.insert(body).unwrap();
        }
        let blade = boxed([-9.0, -30.0], [-5.0, 30.0]);
        let blade = add(&mut world, &blade, origin);
        let delta = Vec2::new(between(rng, 1.0, 9.0), between(rng, -2.0, 2.0));
        for _ in 0..10 {
            most_shoved = most_shoved.max(world.push(blade, delta).unwrap().shoved.len());
            assert_all_apart(&world);
        }
    }
    assert!(most_shoved > 60, "{most_shoved}");
}

#[test]
fn a_heap_is_never_pushed_into_a_wall_or_through_it() {
    let mut world = world_of([polygon("(68, -99) (70, 99)")]);
    let balls = packed(&mut world, 8, 8.08);
    let blade = add(&mut world, &boxed([-2.0, -30.0], [2.0, 30.0]), [-9.0, 0.0]);
    for _ in 0..20 {
        world.push(blade, [3.0, 0.2]).unwrap();
        assert_all_apart(&world);
    }
    assert!(position(&world, blade).x > -4.0);
    assert!(balls.iter().all(|&id| position(&world, id).x < 66.0));
}

#[test]
fn a_squeezed_crowd_is_parted_into_little_more_than_its_own_area() {
    let rng = &mut Rng::with_seed(2);
    let square = Shape::rect(8.0, 8.0).unwrap();
    for shape in [circle(4.0), square] {
        for spread in [0.0, 8.0, 30.0, 60.0] {
            let mut world = World::new();
            let crowd: Vec<_> = (0..400)
                .map(|_| add(&mut world, &shape, random::point(rng, spread)))
                .collect();
            let far = add(&mut world, &shape, [400.0, 0.0]);
            let separated = world.separate();
            assert!(separated.stuck.is_empty() && !separated.is_cut_short);
            assert_all_apart(&world);
            // Their squares would just fill a disc of radius 90.
            let inside = crowd
                .iter()
                .filter(|&&id| position(&world, id).length() < 120.0);
            assert!(inside.count() > 360, "{shape:?} within {spread}");
            assert_eq!(position(&world, far), Vec2::new(400.0, 0.0));
        }
    }
}

#[test]
fn a_crowd_is_parted_within_its_pen_and_around_one_that_resists() {
    let rng = &mut Rng::with_seed(3);
    let fence = Shape::polyline(points("(-75, -75) (75, -75) (75, 75) (-75, 75) (-75, -75)"));
    let mut world = world_of([fence.unwrap()]);
    let boss = world.insert(Body::new(circle(9.0)).resisting()).unwrap();
    let crowd: Vec<_> = (0..280)
        .map(|_| add(&mut world, &circle(4.0), random::point(rng, 30.0)))
        .collect();
    assert!(world.separate().stuck.is_empty());
    assert_all_apart(&world);
    assert_eq!(position(&world, boss), Vec2::ZERO);
    for id in crowd {
        let Vec2 { x, y } = position(&world, id);
        assert!(x.abs() < 75.0 && y.abs() < 75.0);
    }
}

#[test]
fn a_lone_pair_beside_a_crowd_is_still_parted_exactly() {
    let mut world = World::new();
    packed(&mut world, 10, 6.0);
    let square = Shape::rect(16.0, 16.0).unwrap();
    let pair = [-300.0, -288.0].map(|x| add(&mut world, &square, [x, 0.0]));
    assert!(world.separate().stuck.is_empty());
    assert_eq!(pair.map(|id| position(&world, id).x), [-302.0, -286.0]);
}

#[test]
fn no_crate_of_a_block_is_crushed_for_being_a_rounding_deep_in_the_others() {
    for side in [0.56, 2.4, 13.6] {
        let mut world = world_of([boxed([-99.0, 0.0], [999.0, 9.0])]);
        let square = Shape::rect(side, side).unwrap();
        let mut crates = Vec::new();
        for place in 0..64 {
            let cell = Vec2::new(2.5 + (place / 8) as f32, -0.5 - (place % 8) as f32);
            crates.push(add(&mut world, &square, <[f32; 2]>::from(cell * side)));
        }
        assert!(crates.iter().any(|&id| !is_clear(&world, id)));
        for id in crates {
            let start = position(&world, id);
            let moved = world.slide(id, [0.0, 0.1 * side]).unwrap();
            assert_eq!(moved.crush, None);
            assert_near_point(moved.position, start.into(), 1e-3 * side);
        }
    }
}

#[test]
fn bodies_with_one_position_or_one_middle_stay_unless_they_overlap() {
    let mut world = World::new();
    for place in 0..8 {
        let x = 20.0 * place as f32;
        add(&mut world, &boxed([x, 0.0], [x + 16.0, 16.0]), [0.0; 2]);
    }
    let ragdoll: Vec<_> = (0..8)
        .map(|_| add(&mut world, &circle(4.0), [0.0, -50.0]))
        .collect();
    for &a in &ragdoll {
        for &b in ragdoll.iter().filter(|&&b| a < b) {
            world.set_ignored(a, b, true).unwrap();
        }
    }
    world.update();
    let hash = world.state_hash();
    world.separate();
    world.separate_with(SeparateOptions::new().with_rounds(4));
    assert_eq!(world.state_hash(), hash);
}

#[test]
fn a_pen_with_too_little_room_does_not_keep_a_row_elsewhere_from_being_parted() {
    let rng = &mut Rng::with_seed(4);
    let fence = Shape::polyline(points("(-20, -20) (20, -20) (20, 20) (-20, 20) (-20, -20)"));
    let mut world = world_of([fence.unwrap()]);
    for _ in 0..60 {
        add(&mut world, &circle(4.0), random::point(rng, 15.0));
    }
    let square = Shape::rect(16.0, 16.0).unwrap();
    let mut alone = World::new();
    let [row, twins] = [&mut world, &mut alone].map(|world| {
        let places = (0..20).map(|place| [200.0 + 14.0 * place as f32, 0.0]);
        places
            .map(|place| add(world, &square, place))
            .collect::<Vec<_>>()
    });
    assert!(!world.separate().stuck.is_empty());
    assert!(alone.separate().stuck.is_empty());
    for (id, twin) in row.into_iter().zip(twins) {
        assert_eq!(position(&world, id), position(&alone, twin));
    }
}

#[test]
fn a_heap_in_a_corner_stays_near_that_corner() {
    let mut world = world_of([polygon("(0, 0) (9999, 0)"), polygon("(0, 0) (0, 9999)")]);
    let square = Shape::rect(8.0, 8.0).unwrap();
    let heap: Vec<_> = (0..500)
        .map(|_| add(&mut world, &square, [5.0, 5.0]))
        .collect();
    assert!(world.separate().stuck.is_empty());
    assert_all_apart(&world);
    // Their squares would just fill a quarter disc of radius 202.
    for id in heap {
        let place = position(&world, id);
        assert!(place.x > 0.0 && place.y > 0.0 && place.length() < 400.0);
    }
}

/// Balls in staggered rows, 7 apart, on a plate whose top is at y = 0.
fn balls_on_a_plate(world: &mut World, columns: u32, radii: &[f32]) -> BodyId {
    for (place, &radius) in (0..).zip(radii) {
        let row = place / columns;
        let x = 4.0 + 8.0 * (place % columns) as f32 + 4.0 * (row % 2) as f32;
        add(world, &circle(radius), [x, 4.0 + 7.0 * row as f32]);
    }
    let plate = boxed([0.0, -8.0], [8.0 * columns as f32 + 4.0, 0.0]);
    world.insert(Body::kinematic(plate)).unwrap()
}

#[test]
fn a_lift_raises_balls_that_touch_side_by_side() {
    let mut world = World::new();
    let lift = balls_on_a_plate(&mut world, 15, &[4.0; 200]);
    for frame in 1..=10 {
        let pushed = world.push(lift, [0.0, 2.0]).unwrap();
        assert_near(pushed.moved.position.y, 2.0 * f64::from(frame), 1e-4);
        assert!(pushed.crushed.is_empty());
    }
    assert_all_apart(&world);
}

#[test]
fn a_press_crushes_a_heap_against_the_roof_and_does_not_stall_on_it() {
    let rng = &mut Rng::with_seed(5);
    for columns in [3, 4, 6] {
        let side = 8.0 * columns as f32 + 4.0;
        let mut world = world_of([
            boxed([-1.0, -99.0], [0.0, 99.0]),
            boxed([side, -99.0], [side + 1.0, 99.0]),
            boxed([0.0, side], [side, side + 1.0]),
        ]);
        let radii: Vec<_> = (0..columns * columns)
            .map(|_| between(rng, 3.5, 4.0))
            .collect();
        let press = balls_on_a_plate(&mut world, columns, &radii);
        let mut causes = Vec::new();
        for _ in 0..12 {
            causes.extend(world.push(press, [0.0, 2.0]).unwrap().crush_causes);
        }
        assert_near(position(&world, press).y, 24.0, 1e-3);
        let is_wall = |id| world.body(id).unwrap().kind() == BodyKind::Fixed;
        assert!(!causes.is_empty() && causes.iter().all(|crush| is_wall(crush.blocked_by)));
        world.remove(press).unwrap();
        assert_all_apart(&world);
    }
}

#[test]
fn a_roller_that_turns_against_a_heap_does_not_fling_it() {
    let mut world = World::new();
    let balls = packed(&mut world, 8, 8.001);
    let starts: Vec<_> = balls.iter().map(|&id| position(&world, id)).collect();
    let roller = Body::kinematic(Shape::regular_polygon(24, 40.0).unwrap());
    let roller = world.insert(roller.at([-44.0, 0.0])).unwrap();
    for _ in 0..10 {
        world.push(roller, Motion::new([0.2, 0.0], 0.05)).unwrap();
    }
    assert_all_apart(&world);
    // Its rim has gone 20 round and 2 ahead.
    for (id, start) in balls.into_iter().zip(starts) {
        assert!((position(&world, id) - start).length() < 22.0);
    }
}
