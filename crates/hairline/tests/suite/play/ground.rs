//! Stairs, hills and tiles, and what a move reports of them. y is down.

use hairline::{Body, BodyHit, Filter, Response, Shape};

use super::stage::*;
use crate::common::*;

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
