//! Dashes, stairs, blades and heaps. y is down.

use hairline::{Body, BodyHit, Filter, Pose, Response, Shape, Vec2};

use super::stage::*;
use crate::common::*;

#[test]
fn a_dash_into_an_enemy_beside_a_wall_stays_on_its_side() {
    for kind in [Body::new, Body::kinematic, Body::fixed] {
        with_y_down(|stage| {
            stage.slab([0.0, -500.0], [4.0, 500.0]);
            stage.add(kind, circle(16.0), [-16.0, 0.0]);
            let player = stage.add(Body::new, circle(6.0), [-6.0, 0.0]);
            stage.slide(player, [0.0; 2]);
            // It leaves along the wall, until the centres are 22 apart.
            let end = stage.at(player);
            assert_near_point(Vec2::new(end.x, end.y.abs()), [-6.0, 384f32.sqrt()], 1e-3);
        });
    }
}

#[test]
fn no_dash_through_a_crowd_crosses_a_wall() {
    with_y_down(|stage| {
        let rng = &mut Rng::with_seed(1);
        stage.slab([0.0, -500.0], [16.0, 500.0]);
        for _ in 0..150 {
            let at = [between(rng, -200.0, -16.0), between(rng, -200.0, 200.0)];
            stage.add(Body::new, circle(16.0), at);
        }
        let player = stage.add(Body::new, circle(6.0), [0.0; 2]);
        for _ in 0..100 {
            stage.place(player, [-6.0, between(rng, -150.0, 150.0)]);
            stage.slide(player, [0.0; 2]);
            assert!(stage.at(player).x < -5.999);
        }
    });
}

#[test]
fn standing_up_in_a_tunnel_is_a_crush() {
    with_y_down(|stage| {
        stage.slab([-99.0, 0.0], [99.0, 50.0]);
        stage.slab([-99.0, -28.0], [99.0, -12.0]);
        let mut hero = stage.hero(rect(12.0, 8.0), [0.0, -4.0], 0.0);
        stage.land(&mut hero);
        stage.reshape(hero.id, rect(12.0, 16.0));
        assert!(stage.step(&mut hero, 0.0).is_crushed);
        stage.assert_at(hero.id, [0.0, -4.0]);
    });
}

/// Runs for 100 frames up stairs with treads of 4, and then back down.
fn run_on_stairs(rise: f32, speed: f32) {
    let capsule = Shape::capsule([0.0, -2.0], [0.0, 2.0], 6.0).unwrap();
    let octagon = polygon("-6,-5 -3,-8 3,-8 6,-5 6,5 3,8 -3,8 -6,5");
    for shape in [rect(12.0, 16.0), capsule, circle(8.0), octagon] {
        println!("{shape:?}");
        with_y_down(|stage| {
            stage.slab([-99.0, 0.0], [999.0, 9.0]);
            for step in 0..220 {
                let left = 16.0 + 4.0 * step as f32;
                stage.slab([left, -rise * (step + 1) as f32], [left + 4.0, 0.0]);
            }
            let mut hero = stage.hero(shape.clone(), [0.0, -8.0], 4.0);
            stage.land(&mut hero);
            stage.walk(&mut hero, speed, 100);
            assert_near(stage.at(hero.id).x, f64::from(100.0 * speed), 0.01);
            stage.walk(&mut hero, -speed, 100);
            assert_near_point(stage.at(hero.id), [0.0, -8.0], 0.02);
        });
    }
}

#[test]
fn a_run_that_ends_flush_with_a_step_meets_no_wall() {
    run_on_stairs(2.0, 2.0);
}

#[test]
fn a_runner_takes_several_steps_in_a_frame() {
    run_on_stairs(4.0, 8.0);
}

#[test]
fn a_ball_crosses_hills_of_pixels_as_a_box_does() {
    let top = |x: f32| 400.0 + 80.0 * (x / 130.0).sin() + 25.0 * (x / 37.0).sin();
    with_y_down(|stage| {
        stage.grid([1000, 520], 1.0, |x, y| y as f32 >= top(x as f32));
        for shape in [circle(8.0), rect(16.0, 16.0)] {
            let mut hero = stage.hero(shape, [100.0, 300.0], 4.0);
            stage.land(&mut hero);
            let start = stage.at(hero.id).x;
            stage.walk(&mut hero, 2.0, 400);
            assert_near(stage.at(hero.id).x - start, 800.0, 0.1);
            stage.world.remove(hero.id).unwrap();
        }
    });
}

#[test]
fn every_bounce_in_a_corridor_is_listed() {
    with_y_down(|stage| {
        let left = stage.slab([-16.0, -99.0], [-8.0, 99.0]);
        let right = stage.slab([8.0, -99.0], [16.0, 99.0]);
        let ball = stage.add(Body::new, circle(4.0), [0.0; 2]);
        let delta = stage.to_world([22.0, 0.0]);
        let moved = stage.world.move_by(ball, delta, Response::Bounce).unwrap();
        let walls: Vec<_> = moved.hits.iter().map(|hit| hit.body).collect();
        assert_eq!(walls, [right, left, right]);
        assert_eq!(moved.reflect(delta), -delta);
        stage.assert_at(ball, [2.0, 0.0]);
    });
}

const ROW: [u32; 2] = [6, 1];

fn column(stage: &Stage, hit: &BodyHit) -> u32 {
    stage.cell(hit.hit.part.cell().unwrap(), ROW)[0]
}

#[test]
fn the_floor_is_the_cell_that_bears_most_of_the_walker() {
    with_y_down(|stage| {
        stage.grid(ROW, 16.0, |_, _| true);
        for (x, expected) in [(37.5, 2), (26.5, 1), (47.0, 2), (49.0, 3)] {
            let mut hero = stage.hero(rect(12.0, 16.0), [x, -20.0], 0.0);
            stage.land(&mut hero);
            let floor = stage.step(&mut hero, 0.0).floor.unwrap();
            assert_eq!(column(stage, &floor), expected);
            stage.world.remove(hero.id).unwrap();
        }
    });
}

#[test]
fn a_box_that_lands_exactly_on_a_cell_hits_only_that_cell() {
    for response in [Response::Stop, Response::Bounce, Response::Slide] {
        with_y_down(|stage| {
            stage.grid(ROW, 16.0, |_, _| true);
            let id = stage.add(Body::new, rect(16.0, 16.0), [40.0, -20.0]);
            let delta = stage.to_world([0.0, 30.0]);
            let shape = stage.world.body(id).unwrap().placed();
            let cast = stage.world.cast(shape, delta, Filter::ALL.met_by(id));
            assert_eq!(column(stage, &cast.unwrap()), 2);

            let hits = stage.world.move_by(id, delta, response).unwrap().hits;
            let columns: Vec<u32> = hits.iter().map(|hit| column(stage, hit)).collect();
            assert_eq!(columns, [2]);
        });
    }
}

#[test]
fn a_long_blade_shoves_a_small_ball() {
    with_y_down(|stage| {
        let edge = Shape::segment([0.0; 2], [1000.0, 0.0]).unwrap();
        let blade = stage.add(Body::kinematic, edge, [0.0; 2]);
        let start = Pose::new([0.0; 2], 0.01).to_world([800.0, 0.0]);
        let ball = stage.add(Body::new, circle(1.0), start.into());
        let pushed = stage.swing(blade, 0.02);
        assert_eq!((pushed.shoved, pushed.crushed), (vec![ball], vec![]));
        let seen_from_blade = Pose::new([0.0; 2], 0.02).to_local(stage.at(ball));
        assert_near_point(seen_from_blade, [800.0, 1.0], 0.05);
    });
}

#[test]
fn a_fast_plate_leaves_no_ball_behind() {
    with_y_down(|stage| {
        let plate = stage.add(Body::kinematic, rect(2.0, 200.0), [0.0; 2]);
        let balls = [(6.0, [8.0, 11.0]), (6.0, [16.0, 0.0]), (5.0, [9.0, -9.0])]
            .map(|(radius, at)| (radius, stage.add(Body::new, circle(radius), at)));
        assert_eq!(stage.push(plate, [120.0, 0.0]).crushed, []);
        for (radius, ball) in balls {
            assert!(stage.at(ball).x > 121.0 + radius - 1e-3);
            assert!(is_clear(&stage.world, ball));
        }
    });
}

#[test]
fn a_point_under_a_box_stays_on_top_of_its_slab() {
    with_y_down(|stage| {
        stage.slab([-99.0, 0.0], [99.0, 4.0]);
        let point = stage.add(Body::new, circle(0.0), [0.0; 2]);
        let lid = stage.add(Body::new, rect(16.0, 16.0), [0.0, -20.0]);
        stage.slide(lid, [0.0, 50.0]);
        stage.slide(point, [0.0, 1.0]);
        assert_eq!(stage.at(point).y, 0.0);
    });
}

#[test]
fn a_paddle_does_not_force_a_ball_through_a_one_way_floor() {
    with_y_down(|stage| {
        let floor = stage.slab([-999.0, 0.0], [999.0, 4.0]);
        stage.make_one_way(floor);
        let ball = stage.add(Body::new, circle(8.0), [10.0, -8.0]);
        let arm = boxed([0.0, -2.0], [40.0, 2.0]);
        let paddle = stage.add(Body::kinematic, arm, [0.0, -20.0]);
        for _ in 0..130 {
            stage.swing(paddle, 0.05);
            stage.slide(ball, [0.0, 1.0]);
            assert!(stage.at(ball).y < -7.999);
        }
    });
}

#[test]
fn a_pushing_walker_that_is_a_sensor_shoves_nothing() {
    with_y_down(|stage| {
        stage.slab([-99.0, 0.0], [99.0, 9.0]);
        let crate_ = stage.add(Body::new, rect(16.0, 16.0), [30.0, -8.0]);
        let mut hero = stage.hero(rect(12.0, 16.0), [0.0, -8.0], 0.0);
        hero.walker = hero.walker.pushing();
        stage.world.set_sensor(hero.id, true).unwrap();
        for _ in 0..30 {
            assert_eq!(stage.step(&mut hero, 2.0).shoved, []);
        }
        stage.assert_at(crate_, [30.0, -8.0]);
    });
}

#[test]
fn a_tall_walker_shoves_a_stack_of_any_height_at_full_speed() {
    for count in [8, 9, 40] {
        with_y_down(|stage| {
            stage.slab([-99.0, 0.0], [999.0, 9.0]);
            let mut crates = Vec::new();
            for level in 0..count {
                let at = [20.0, -4.0 - 8.0 * level as f32];
                crates.push(stage.add(Body::new, rect(8.0, 8.0), at));
            }
            let mut hero = stage.hero(rect(12.0, 400.0), [0.0, -200.0], 0.0);
            hero.walker = hero.walker.pushing();
            stage.land(&mut hero);
            stage.walk(&mut hero, 2.0, 50);
            stage.assert_at(hero.id, [100.0, -200.0]);
            for id in crates {
                assert_near(stage.at(id).x, 110.0, 5e-3);
            }
        });
    }
}

#[test]
fn balls_on_one_point_all_come_apart() {
    with_y_down(|stage| {
        let balls = [(); 60].map(|()| stage.add(Body::new, circle(8.0), [5.0, 7.0]));
        assert_eq!(stage.world.separate().stuck.len(), 0);
        assert!(balls.iter().all(|&id| is_clear(&stage.world, id)));
    });
}

#[test]
fn a_point_in_a_grid_is_not_pushed_to_an_inner_corner() {
    with_y_down(|stage| {
        let id = stage.grid([2, 2], 16.0, |_, _| true);
        let grid = stage.world.body(id).unwrap().placed();
        let point = stage.to_world([19.0, 20.0]);
        let contact = circle(0.0).at(point).contact(grid).unwrap();
        assert_near_point(stage.to_scenario(contact.push()), [0.0, 12.0], 1e-4);
        let ray = grid.raycast(point, [1.0, 0.0]).unwrap();
        assert_eq!(ray.normal, contact.normal);
    });
}
