//! Round bodies on corners, far enough from the origin for rounding to show.
//! y is down.

use hairline::{Body, BodyId, Vec2, Walker, World};

use crate::common::*;

const DISTANCES: [f32; 5] = [0.0, 1000.0, 4096.0, 16_384.0, 100_000.0];

fn add_ball(world: &mut World, position: [f32; 2]) -> BodyId {
    world.insert(Body::new(circle(6.0)).at(position)).unwrap()
}

#[test]
fn a_ball_that_is_wedged_at_the_edge_of_a_ledge_stops_there() {
    for far in DISTANCES {
        for number in 0..2000 {
            // The ball meets the upper corner near where it leaves the lower.
            let across = 5.5 + 0.01 * (number % 50) as f32;
            let height = 4.0 + 0.05 * (number / 50) as f32;
            let mut world = World::new();
            let ledge = boxed([far, far], [far + 30.0, far + 1.0]);
            let block = boxed([far + across, far - height], [far + 30.0, far + 9.0]);
            let walls = [ledge, block].map(|shape| world.insert(Body::fixed(shape)).unwrap());
            let ball = add_ball(&mut world, [far - 4.0, far - 6.0]);

            let moved = world.slide(ball, [25.0, 9.0]).unwrap();
            let case = format!("{far} {across} {height}");
            // A ball that steps over the seam again and again has hundreds.
            assert!(!moved.is_cut_short && moved.hits.len() <= 8, "{case}");
            assert!(moved.hits.iter().any(|hit| hit.body == walls[1]), "{case}");
            assert!(world.is_clear(ball).unwrap(), "{case}");
        }
    }
}

/// A ball that has gone only `run` onto a step that is higher than its middle,
/// so that the edge is nearly upright to it. The step is part of the floor.
fn perched(far: f32, run: f32) -> Option<(World, Walker, BodyId)> {
    let mut world = World::new();
    let floor = boxed([-50.0, 0.0], [50.0, 9.0]);
    let step = boxed([0.0, -8.0], [50.0, 0.0]);
    let ground = Body::kinematic(union(&[floor, step])).at([far, 0.0]);
    let ground = world.insert(ground).unwrap();
    let ball = add_ball(&mut world, [far - 6.0, -6.0]);
    let mut walker = Walker::new(ball, [0.0, -1.0]).with_step_height(10.0);
    walker.step(&mut world, [0.0, 0.5]).unwrap();
    let walked = walker.step(&mut world, [run, 0.5]).unwrap();
    (walked.moved.position.y <= -8.0).then_some((world, walker, ground))
}

#[test]
fn a_ball_stays_on_the_very_edge_of_a_step_whether_that_moves_or_not() {
    for ride in [Vec2::ZERO, Vec2::new(0.0, 0.37)] {
        let mut perches = 0;
        for far in DISTANCES {
            for thousandths in 1..=200 {
                let run = thousandths as f32 / 1000.0;
                let Some((mut world, mut walker, ground)) = perched(far, run) else {
                    continue;
                };
                for _ in 0..30 {
                    world.push(ground, ride).unwrap();
                    let walked = walker.step(&mut world, [0.0, 0.5]).unwrap();
                    let is_standing = walked.is_on_floor() && walked.wall.is_none();
                    assert!(is_standing, "{ride:?} {far} {run}");
                }
                perches += 1;
            }
        }
        assert!(perches > 900, "{perches}");
    }
}
