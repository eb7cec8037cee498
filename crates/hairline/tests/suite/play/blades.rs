//! Blades, plates and other pushers. y is down.

use hairline::{Body, Pose, Shape};

use super::stage::*;
use crate::common::*;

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
fn a_tall_walker_shoves_a_block_of_crates_at_full_speed() {
    with_y_down(|stage| {
        stage.slab([-99.0, 0.0], [999.0, 9.0]);
        let mut crates = Vec::new();
        for place in 0..32 {
            let at = [
                20.0 + 8.0 * (place / 8) as f32,
                -4.0 - 8.0 * (place % 8) as f32,
            ];
            crates.push((stage.add(Body::new, rect(8.0, 8.0), at), at[0]));
        }
        let mut hero = stage.hero(rect(12.0, 400.0), [0.0, -200.0], 0.0);
        hero.walker = hero.walker.pushing();
        stage.land(&mut hero);
        stage.walk(&mut hero, 2.0, 50);
        stage.assert_at(hero.id, [100.0, -200.0]);
        for (id, start) in crates {
            assert_near(stage.at(id).x, f64::from(start) + 90.0, 5e-3);
        }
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
