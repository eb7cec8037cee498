//! A platformer's lifts, ledges and presses. y is up.

use std::f32::consts::TAU;

use hairline::{Body, BodyId, Shape};

use super::stage::*;
use crate::common::*;

/// A 12×24 hero who stands on whatever is at y = 0.
fn hero_at(stage: &mut Stage, x: f32) -> Hero {
    let mut hero = stage.hero(rect(12.0, 24.0), [x, 12.0], 0.0);
    stage.land(&mut hero);
    hero
}

fn lift(stage: &mut Stage) -> BodyId {
    stage.add(Body::kinematic, rect(64.0, 8.0), [0.0, -4.0])
}

#[test]
fn a_box_rests_on_a_one_way_peak() {
    with_y_up(|stage| {
        let peak = stage.add(Body::fixed, polygon("-64,-32 64,-32 0,0"), [0.0; 2]);
        stage.make_one_way(peak);
        let id = stage.add(Body::new, rect(12.0, 10.0), [0.0, 5.0]);
        stage.slide(id, [0.0, -100.0]);
        stage.assert_at(id, [0.0, 5.0]);
    });
}

#[test]
fn a_row_of_boxes_in_the_open_is_never_crushed() {
    at_every_speed(|stage, speed| {
        let pusher = stage.add(Body::kinematic, rect(16.0, 16.0), [0.0; 2]);
        let row = [16.0, 32.0, 48.0].map(|x| stage.add(Body::new, rect(16.0, 16.0), [x, 0.0]));
        for _ in 0..20 {
            assert_eq!(stage.push(pusher, [speed, 0.0]).crushed, []);
            assert!(row.iter().all(|&id| is_clear(&stage.world, id)));
        }
        stage.assert_at(row[2], [48.0 + 20.0 * speed, 0.0]);
    });
}

#[test]
fn two_stacked_heroes_ride_a_one_way_lift() {
    at_every_speed(|stage, speed| {
        let lift = lift(stage);
        stage.make_one_way(lift);
        let mut lower = hero_at(stage, 0.0);
        let mut upper = stage.hero(rect(12.0, 24.0), [0.0, 36.5], 0.0);
        stage.land(&mut upper);
        for frame in 1..=60 {
            assert_eq!(stage.push(lift, [0.0, speed]).crushed, []);
            stage.walk(&mut lower, 0.0, 1);
            stage.walk(&mut upper, 0.0, 1);
            let height = frame as f32 * speed;
            stage.assert_at(lower.id, [0.0, height + 12.0]);
            stage.assert_at(upper.id, [0.0, height + 36.0]);
        }
    });
}

#[test]
fn a_hero_under_a_press_is_crushed_and_stays_on_the_floor() {
    at_every_speed(|stage, speed| {
        stage.slab([-500.0, -4.0], [500.0, 0.0]);
        let press = stage.add(Body::kinematic, rect(200.0, 16.0), [0.0, 40.0]);
        let mut hero = hero_at(stage, 0.0);
        for frame in 1..=(30.0 / speed) as u32 {
            let crushed = stage.push(press, [0.0, -speed]).crushed;
            let walked = stage.step(&mut hero, 0.0);
            stage.assert_at(hero.id, [0.0, 12.0]);
            assert!(walked.is_on_floor());
            let depth = frame as f32 * speed - 8.0;
            if depth.abs() > 0.01 {
                assert_eq!(walked.is_crushed, depth > 0.0);
                assert_eq!(crushed == [hero.id], depth > 0.0);
            }
        }
    });
}

#[test]
fn a_runner_falls_off_a_ledge_in_an_arc() {
    for speed in [0.5, 8.0, 20.0, 50.0] {
        with_y_up(|stage| {
            stage.slab([-99.0, -16.0], [0.0, 0.0]);
            stage.slab([-99.0, -32.0], [999.0, -16.0]);
            let mut hero = hero_at(stage, -20.1);
            while stage.at(hero.id).x + speed < 6.0 {
                stage.walk(&mut hero, speed, 1);
            }
            for frame in 1..=7 {
                assert!(!stage.step(&mut hero, speed).is_on_floor());
                let fallen = GRAVITY * (frame * (frame + 1) / 2) as f32;
                assert_near(stage.at(hero.id).y, f64::from(12.0 - fallen), 1e-3);
            }
        });
    }
}

#[test]
fn a_lift_that_is_put_far_away_leaves_its_rider_behind() {
    with_y_up(|stage| {
        let lift = lift(stage);
        let mut hero = hero_at(stage, 0.0);
        stage.place(lift, [500.0, -4.0]);
        stage.step(&mut hero, 0.0);
        stage.assert_at(hero.id, [0.0, 12.0 - GRAVITY]);
    });
}

#[test]
fn a_hero_drops_through_a_sinking_lift_and_lands_on_the_next_ledge() {
    at_every_speed(|stage, speed| {
        let lift = lift(stage);
        let ledge = stage.slab([-99.0, -404.0], [99.0, -400.0]);
        stage.make_one_way(lift);
        stage.make_one_way(ledge);
        let mut hero = hero_at(stage, 0.0);
        hero.walker.drop_through();
        for _ in 0..60 {
            stage.push(lift, [0.0, -speed]);
            let floor = stage.step(&mut hero, 0.0).floor;
            assert!(floor.is_none_or(|floor| floor.body == ledge));
        }
        stage.assert_at(hero.id, [0.0, -388.0]);
    });
}

#[test]
fn crouching_loses_no_frame_of_a_ride() {
    with_y_up(|stage| {
        let lift = lift(stage);
        let mut hero = hero_at(stage, 0.0);
        stage.reshape(hero.id, rect(12.0, 12.0));
        stage.place(hero.id, [0.0, 6.0]);
        for _ in 0..5 {
            stage.push(lift, [3.0, 0.0]);
            stage.walk(&mut hero, 0.0, 1);
        }
        stage.assert_at(hero.id, [15.0, 6.0]);
    });
}

#[test]
fn climbing_a_low_step_meets_no_sensor_overhead() {
    with_y_up(|stage| {
        stage.slab([-99.0, -9.0], [99.0, 0.0]);
        stage.slab([20.0, 0.0], [99.0, 2.0]);
        let sensor = stage.slab([-99.0, 30.0], [99.0, 32.0]);
        stage.world.set_sensor(sensor, true).unwrap();
        let mut hero = stage.hero(rect(12.0, 24.0), [0.0, 12.0], 8.0);
        stage.land(&mut hero);
        for _ in 0..20 {
            assert_eq!(stage.step(&mut hero, 1.5).moved.sensors, []);
        }
        stage.assert_at(hero.id, [30.0, 14.0]);
    });
}

#[test]
fn a_rider_does_not_drift_on_a_swinging_plank() {
    let capsule = Shape::capsule([0.0, -6.0], [0.0, 6.0], 6.0).unwrap();
    for shape in [rect(12.0, 24.0), capsule] {
        with_y_up(|stage| {
            let plank = stage.add(Body::kinematic, rect(200.0, 8.0), [0.0, -4.0]);
            let mut hero = stage.hero(shape.clone(), [80.0, 12.0], 0.0);
            stage.land(&mut hero);
            let angle = |frame: u32| 0.3 * (frame as f32 * TAU / 120.0).sin();
            for frame in 0..1200 {
                let turn = angle(frame + 1) - angle(frame);
                assert_eq!(stage.swing(plank, turn).crushed, []);
                stage.walk(&mut hero, 0.0, 1);
            }
            stage.assert_at(hero.id, [80.0, 12.0]);
        });
    }
}

#[test]
fn a_pushing_hero_lifts_the_crate_on_its_head_up_a_slope() {
    with_y_up(|stage| {
        let ground = polygon("-99,0 20,0 420,100 420,-9 -99,-9");
        stage.add(Body::fixed, ground, [0.0; 2]);
        let mut hero = hero_at(stage, 0.0);
        hero.walker = hero.walker.pushing();
        let mut load = stage.hero(rect(12.0, 12.0), [0.0, 30.5], 0.0);
        stage.land(&mut load);
        for _ in 0..50 {
            stage.walk(&mut hero, 2.0, 1);
            stage.walk(&mut load, 0.0, 1);
        }
        // After 14 on the flat, the other 86 go along the slope.
        let across = 86.0 * 4.0 / 17f32.sqrt();
        stage.assert_at(hero.id, [14.0 + across, 12.0 + across / 4.0]);
        stage.assert_at(load.id, [14.0 + across, 30.0 + across / 4.0]);
    });
}

#[test]
fn tiny_runs_add_up_on_a_slope_far_from_the_origin() {
    const FAR: f32 = 262_144.0;
    with_y_up(|stage| {
        let ground = polygon("-99,0 16,0 416,200 416,-9 -99,-9");
        stage.add(Body::fixed, ground, [FAR, 0.0]);
        let mut hero = hero_at(stage, FAR);
        stage.walk(&mut hero, 0.1, 1000);
        let across = 90.0 * 2.0 / 5f32.sqrt();
        let expected = [FAR + 10.0 + across, 12.0 + across / 2.0];
        assert_near_point(stage.at(hero.id), expected, 0.1);
    });
}
