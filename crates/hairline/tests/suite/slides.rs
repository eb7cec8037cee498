use hairline::{Body, Facing, Pose, Response, Shape, TurnResponse, Vec2, World};

use crate::common::*;

fn ulp(value: f32) -> f32 {
    value.abs().next_up() - value.abs()
}

#[test]
fn a_box_or_ball_crosses_five_hundred_seams() {
    for scale in [1.0, 32.0] {
        for shape in [
            Shape::rect(0.75 * scale, 0.75 * scale).unwrap(),
            circle(0.375 * scale),
        ] {
            let mut world = world_of(
                (0..512).map(|i| boxed([i as f32 * scale, -scale], [(i + 1) as f32 * scale, 0.0])),
            );
            let id = add(&mut world, &shape, [0.5 * scale, 0.375 * scale]);
            for _ in 0..1000 {
                let moved = world.slide(id, [0.1 * scale, -0.05 * scale]).unwrap();
                assert!(
                    !moved.hits.is_empty()
                        && moved
                            .hits
                            .iter()
                            .all(|found| found.hit.normal == Vec2::new(0.0, 1.0)),
                    "{moved:?}"
                );
            }
            assert_near_point(position(&world, id) / scale, [100.5, 0.375], 1e-5);
        }
    }
}

#[test]
fn corners_and_ledges_in_line_do_not_block() {
    let square = boxed([0.0; 2], [16.0; 2]);
    for (wall, start, delta, end, hits) in [
        (
            boxed([16.0, 0.0], [48.0, 32.0]),
            [0.0, 32.0],
            [-2.0, -2.0],
            [-2.0, 30.0],
            0,
        ),
        (
            boxed([0.0, -16.0], [16.0, 0.0]),
            [16.0, 20.0],
            [0.0, -60.0],
            [16.0, -40.0],
            0,
        ),
        (
            boxed([0.0, -16.0], [16.0, 0.0]),
            [15.0, 20.0],
            [0.0, -60.0],
            [15.0, 0.0],
            1,
        ),
    ] {
        let mut world = world_of([wall]);
        let id = add(&mut world, &square, start);
        let moved = world.slide(id, delta).unwrap();
        assert_eq!((moved.position, moved.hits.len()), (end.into(), hits));
    }
}

#[test]
fn a_ball_that_lands_just_past_the_top_of_a_ramp_hits_only_the_floor() {
    let ramp = Shape::polygon([[-16.0, -8.0], [0.0, -8.0], [0.0, 0.0]]).unwrap();
    let floor = boxed([0.0, -8.0], [16.0, 0.0]);
    for (shapes, floor_number) in [([&ramp, &floor], 1), ([&floor, &ramp], 0)] {
        let mut world = World::new();
        let ids = shapes.map(|shape| world.insert(Body::fixed(shape.clone())).unwrap());
        // The ramp's corner is less than a millionth farther than the floor.
        let ball = Body::new(Shape::circle(6.0).unwrap()).at([0.003, 7.0]);
        let ball = world.insert(ball).unwrap();

        let moved = world.slide(ball, [0.0, -2.0]).unwrap();
        assert_eq!(moved.position, Vec2::new(0.003, 6.0));
        let bodies: Vec<_> = moved.hits.iter().map(|hit| hit.body).collect();
        assert_eq!(bodies, [ids[floor_number]]);
    }
}

#[test]
fn a_ball_comes_to_rest_in_an_acute_wedge_and_leaves_freely() {
    let mut world = world_of([50.0, -50.0].map(|y| Shape::segment([0.0; 2], [120.0, y]).unwrap()));
    let id = add(&mut world, &circle(5.0), [60.0, 10.0]);
    let first = world.slide(id, [-80.0, 0.0]).unwrap();
    assert_near_point(first.hits[0].hit.position, [37.0, 10.0], 1e-5);
    assert_near_point(first.position, [13.0, 0.0], 1e-5);
    assert_eq!(first.clip([-80.0, 0.0]), Vec2::ZERO);
    (0..10).for_each(|_| {
        assert_eq!(
            world.slide(id, [-80.0, 0.0]).unwrap().position,
            first.position
        )
    });
    assert_near_point(
        world.slide(id, [10.0, 0.0]).unwrap().position,
        [23.0, 0.0],
        1e-5,
    );
}

#[test]
fn nothing_shakes_in_a_twenty_degree_wedge() {
    for seed in 0..cases(200) {
        let rng = &mut Rng::with_seed(seed);
        let apex = random::point(rng, [10.0, 1e3, 1e5][seed as usize % 3]);
        let angle = between(rng, 0.0, 360.0);
        let mut world = World::new();
        let frame = Pose::from_degrees(apex, angle);
        for side in [1.0, -1.0] {
            world
                .insert(
                    Body::fixed(boxed([-50.0, 0.0], [400.0, 30.0 * side]))
                        .at(Pose::from_degrees(apex, angle + 10.0 * side)),
                )
                .unwrap();
        }
        let shape = Twin::of(&random::convex(rng, 8.0)).shape;
        let id = add(&mut world, &shape, frame.to_world([150.0, 0.0]));
        let press = frame.to_world([-9.0, between(rng, -1.0, 1.0)]) - frame.position();
        let ends: Vec<Vec2> = (0..60)
            .map(|_| world.slide(id, press).unwrap().position)
            .collect();
        assert!(
            ends[30..].iter().all(|end| *end == ends[59]) && is_clear(&world, id),
            "seed {seed}: {:?}",
            &ends[28..]
        );
        assert_eq!(
            world
                .within(
                    world.body(id).unwrap().placed(),
                    1e-4 + 8.0 * ulp(Vec2::from(apex).length() + 150.0),
                    hairline::Filter::ALL
                )
                .len(),
            3,
            "seed {seed}"
        );
    }
}

#[test]
fn walking_at_an_angle_into_a_wall_keeps_the_speed_along_it() {
    let mut world = world_of([boxed([1.0, -1000.0], [2.0, 1000.0])]);
    let id = add(&mut world, &circle(0.5), [0.0; 2]);
    (1..=1000).for_each(|step| {
        assert_near(
            world.slide(id, [0.1, 0.1]).unwrap().position.y,
            0.1 * f64::from(step),
            1e-5,
        )
    });
    assert_eq!(position(&world, id).x, 0.5);
}

#[test]
fn a_ball_climbs_a_slope_that_steepens() {
    let mut world =
        world_of([
            Shape::polyline(points("(0, 0) (100, 0) (200, 10) (300, 30) (400, 60)")).unwrap(),
        ]);
    let id = add(&mut world, &circle(5.0), [50.0, 5.0]);
    let gain = |_| -position(&world, id).x + world.slide(id, [5.0, -0.25]).unwrap().position.x;
    let gains: Vec<f32> = (0..60).map(gain).collect();
    assert!(gains.iter().all(|&gain| gain > 4.5) && is_clear(&world, id));
    assert_near(gains[59], 4.518, 1e-3);
}

#[test]
fn a_body_that_starts_inside_leaves_by_the_shortest_way() {
    let mut world = world_of([boxed([0.0; 2], [32.0; 2])]);
    let id = add(&mut world, &boxed([4.0, 12.0], [12.0, 20.0]), [0.0; 2]);
    assert_eq!(
        world
            .nearest_clear_pose(id, Pose::IDENTITY)
            .unwrap()
            .position(),
        Vec2::new(-12.0, 0.0)
    );
    let moved = world.slide(id, [-1.0, 0.0]).unwrap();
    assert_eq!(
        (moved.freed_by, moved.position),
        (Some(Vec2::new(-12.0, 0.0)), Vec2::new(-13.0, 0.0))
    );
}

/// Runs a body along a row of separate tiles that is turned by `degrees`,
/// pressing it against them.
fn run_along_tiles(
    rng: &mut Rng,
    size: f32,
    degrees: f32,
    origin: [f32; 2],
    shape: &Shape,
    way: f32,
) {
    let frame = Pose::from_degrees(origin, degrees);
    let mut world = World::new();
    let turned = |x: f32, y: f32| {
        frame
            .with_position(Vec2::ZERO)
            .to_world([x * size, y * size])
    };
    let wobbles = rng.bool();
    for i in -45..=45 {
        let place = frame
            .to_world([i as f32 * size, -0.5 * size])
            .to::<[f32; 2]>();
        let place = place.map(|value| {
            if wobbles {
                value + ulp(value) * rng.i32(-1..=1) as f32
            } else {
                value
            }
        });
        world
            .insert(Body::fixed(Shape::rect(size, size).unwrap()).at(frame.with_position(place)))
            .unwrap();
    }
    let id = add(
        &mut world,
        shape,
        frame.with_position(frame.to_world([-40.0 * way * size, size])),
    );
    world.slide(id, turned(0.0, -2.0)).unwrap();
    let speed = [0.25, 0.37, 1.7][rng.usize(..3)];
    let press = [0.0, 0.001, 0.3][rng.usize(..3)];
    for frame_number in 0..(75.0 / speed) as u32 {
        let before = position(&world, id);
        let step = world
            .slide(id, turned(way * speed, -press))
            .unwrap()
            .position
            - before;
        let rounding = 6.0 * ulp(Vec2::from(origin).length() + 45.0 * size);
        let context = format!(
            "size {size}, {degrees}° at {origin:?}, frame {frame_number}, speed {speed}, press {press}, {shape:?}"
        );
        assert!(
            (step.dot(turned(way, 0.0)) / size - speed * size).abs() <= rounding,
            "{step}: {context}"
        );
        assert!(
            step.dot(turned(0.0, 1.0)).abs() / size <= 2.0 * rounding && is_clear(&world, id),
            "{step}: {context}"
        );
    }
}

#[test]
fn no_speed_is_lost_along_floors_walls_and_slopes_of_separate_tiles() {
    for round in 0..cases(1) {
        let rng = &mut Rng::with_seed(round);
        for (size, origin) in [(16.0, 0.0), (1.0, 0.0), (0.1, 0.0), (0.3, 7.3), (16.0, 1e5)] {
            let pill = Shape::capsule([0.0, -0.2], [0.0, 0.2], 0.3).unwrap();
            for shape in [
                Shape::rect(0.75, 1.0).unwrap(),
                circle(0.4),
                pill,
                Shape::regular_polygon(4, 0.5).unwrap(),
            ] {
                for (degrees, way) in [0.0, 90.0, 180.0, 45.0, 26.565, -13.0]
                    .into_iter()
                    .flat_map(|degrees| [(degrees, 1.0), (degrees, -1.0)])
                {
                    run_along_tiles(
                        rng,
                        size,
                        degrees,
                        [origin; 2],
                        &shape.scaled([size; 2]).unwrap(),
                        way,
                    );
                }
            }
        }
    }
}

#[test]
fn tiny_moves_far_from_the_origin_add_up() {
    for step in [0.1, 0.003, -0.1, -0.003] {
        let mut world = world_of((-10..10).map(|i| {
            boxed(
                [1e5 + 16.0 * i as f32, 1e5],
                [1e5 + 16.0 * (i + 1) as f32, 1e5 + 16.0],
            )
        }));
        let id = add(
            &mut world,
            &Shape::rect(16.0, 16.0).unwrap(),
            [1e5, 1e5 - 8.0],
        );
        (0..1000).for_each(|_| _ = world.slide(id, [step, 0.5]).unwrap());
        assert_near_point(
            position(&world, id),
            [1e5 + 1000.0 * step, 1e5 - 8.0],
            ulp(1e5),
        );
    }
}

#[test]
fn a_sixteen_pixel_box_goes_down_a_sixteen_pixel_shaft_and_a_wider_one_does_not() {
    for (width, drift, end) in [
        (16.0, 0.0, 400.0),
        (16.0, 3.0, 400.0),
        (16.00001, 0.0, -8.0),
    ] {
        let walls = (0..40).flat_map(|y| {
            [-24.0, 8.0].map(|x| boxed([x, 16.0 * y as f32], [x + 16.0, 16.0 * (y + 1) as f32]))
        });
        let mut world = world_of(walls);
        let id = add(&mut world, &Shape::rect(width, 16.0).unwrap(), [0.0, -20.0]);
        (0..60).for_each(|frame| {
            _ = world
                .slide(id, [if frame > 3 { drift } else { 0.0 }, 7.0])
                .unwrap()
        });
        assert_near_point(position(&world, id), [0.0, end], 1e-4);
    }
}

#[test]
fn a_move_can_stop_or_bounce_and_a_preview_moves_nothing() {
    let mut world = world_of([
        boxed([10.0, -99.0], [11.0, 99.0]),
        boxed([-99.0, 10.0], [99.0, 11.0]),
    ]);
    let id = add(&mut world, &circle(1.0), [0.0; 2]);
    let end = |response| {
        world
            .preview_move(id, [18.0, 12.0], response)
            .unwrap()
            .position
    };
    assert_eq!(
        [Response::Stop, Response::Slide].map(end),
        [Vec2::new(9.0, 6.0), Vec2::new(9.0, 9.0)]
    );
    let bounced = world.move_by(id, [18.0, 12.0], Response::Bounce).unwrap();
    assert_near_point(bounced.position, [0.0, 6.0], 1e-6);
    assert_eq!(bounced.reflect([18.0, 12.0]), Vec2::new(-18.0, -12.0));
}

#[test]
fn a_fast_move_reports_the_sensors_along_its_bent_way() {
    let mut world = world_of([boxed([-999.0, 10.0], [999.0, 11.0])]);
    let places = [[300.0, 9.0], [50.0, 5.0], [250.0, 4.0], [502.0, 9.0]];
    let coins = places.map(|at| {
        world
            .insert(Body::fixed(circle(1.0)).at(at).sensor())
            .unwrap()
    });
    let id = add(&mut world, &circle(1.0), [0.0; 2]);
    assert_eq!(
        world.slide(id, [500.0, 50.0]).unwrap().sensors,
        [coins[1], coins[0]]
    );
}

#[test]
fn a_one_way_body_stops_only_what_lands_on_it() {
    let mut world = World::new();
    for x in [-16.0, 0.0, 16.0] {
        world
            .insert(
                Body::fixed(Shape::rect(16.0, 4.0).unwrap())
                    .at([x, 2.0])
                    .one_way(Facing::MinusY),
            )
            .unwrap();
    }
    let id = add(&mut world, &circle(4.0), [-40.0, 2.0]);
    for (delta, end) in [
        ([30.0, 0.0], [-10.0, 2.0]),
        ([0.0, -4.0], [-10.0, -2.0]),
        ([12.0, 0.5], [2.0, -1.5]),
        ([0.0, -9.0], [2.0, -10.5]),
        ([12.0, 99.0], [14.0, -4.0]),
    ] {
        assert_eq!(world.slide(id, delta).unwrap().position, end.into());
    }
}

#[test]
fn turning_by_a_wall_stops_or_pushes_clear() {
    let mut world = world_of([boxed([-99.0, 5.0], [99.0, 5.1])]);
    let id = add(&mut world, &Shape::rect(20.0, 2.0).unwrap(), [0.0; 2]);
    let stopped = world.turn(id, 3.0, TurnResponse::Stop).unwrap();
    assert_near(
        stopped.pose.angle(),
        (5.0 / 101f64.sqrt()).asin() - 0.1f64.atan(),
        1e-4,
    );
    assert!(stopped.stopped_by.is_some() && is_clear(&world, id));
    assert_eq!(
        world.turn(id, -0.3, TurnResponse::Stop).unwrap().stopped_by,
        None
    );
    let pushed = world.turn(id, 2.0, TurnResponse::PushClear).unwrap();
    assert!(pushed.stopped_by.is_none() && is_clear(&world, id));
    assert_near_point(pushed.pose.position(), [0.0, 5.0 - 101f32.sqrt()], 1e-2);

    // In a corridor there is no room to be pushed to.
    world.set_pose(id, Pose::IDENTITY).unwrap();
    world
        .insert(Body::fixed(boxed([-99.0, -7.1], [99.0, -7.0])))
        .unwrap();
    let wedged = world.turn(id, 3.0, TurnResponse::PushClear).unwrap();
    assert!(
        wedged.stopped_by.is_some()
            && is_clear(&world, id)
            && wedged.pose.position().length() < 1.1
    );
    assert_near(
        wedged.pose.angle(),
        (6.0 / 101f64.sqrt()).asin() - 0.1f64.atan(),
        0.04,
    );
}
