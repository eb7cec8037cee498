//! Moves with a filter or with corner correction. y is up.

use hairline::{
    Body, BodyId, Filter, Layers, MoveOptions, Moved, Response, Shape, TurnResponse, Vec2,
};

use super::stage::*;
use crate::common::*;

const ENEMIES: Layers = Layers::single(3);

/// A wall at x = 20, with a door of this width in it.
fn door(stage: &mut Stage, width: f32) {
    stage.slab([20.0, 0.5 * width], [36.0, 99.0]);
    stage.slab([20.0, -99.0], [36.0, -0.5 * width]);
}

fn corrected(stage: &mut Stage, id: BodyId, delta: [f32; 2], response: Response) -> Moved {
    let options = MoveOptions::new()
        .with_response(response)
        .with_corner_correction(stage.length(3.0));
    let moved = stage
        .world
        .move_with(id, stage.to_world(delta), options)
        .unwrap();
    assert!(is_clear(&stage.world, id));
    moved
}

#[test]
fn a_body_that_clips_a_jamb_is_moved_aside_by_the_least_that_lets_it_in() {
    let shapes = [
        rect(14.0, 14.0),
        circle(7.0),
        polygon("(-7, -7) (7, -7) (2, 0) (7, 7) (-7, 7)"),
    ];
    for shape in shapes {
        for response in [Response::Slide, Response::Stop, Response::Bounce] {
            for start in [1.5f32, -3.9] {
                with_y_up(|stage| {
                    door(stage, 16.0);
                    let player = stage.add(Body::new, shape.clone(), [0.0, start]);
                    let moved = corrected(stage, player, [60.0, 0.0], response);
                    stage.assert_at(player, [60.0, start.signum()]);
                    assert_near_point(
                        stage.to_scenario(moved.corrected_by.unwrap()),
                        [0.0, start.signum() - start],
                        1e-3,
                    );
                    assert_eq!(moved.hits, []);
                });
            }
        }
    }
}

#[test]
fn it_finds_a_door_that_fits_exactly_even_at_a_slant_or_a_crawl() {
    for (delta, frames) in [([40.0, 0.0], 1), ([2.0, -0.1], 20), ([0.25, 0.0], 160)] {
        with_y_up(|stage| {
            door(stage, 16.0);
            let player = stage.add(Body::new, rect(16.0, 16.0), [0.0, 2.7]);
            for _ in 0..frames {
                corrected(stage, player, delta, Response::Slide);
            }
            stage.assert_at(player, [40.0, 0.0]);
        });
    }
}

#[test]
fn a_body_that_slides_along_a_wall_is_helped_into_a_door_and_never_out() {
    for (size, delta) in [(14.0, [0.5, 1.5]), (14.0, [3.0, 3.0]), (16.0, [1.0, 1.0])] {
        for start in 0..10 {
            with_y_up(|stage| {
                door(stage, 16.0);
                let player = stage.add(
                    Body::new,
                    rect(size, size),
                    [20.0 - 0.5 * size, -20.0 + 0.31 * start as f32],
                );
                for _ in 0..40 {
                    corrected(stage, player, delta, Response::Slide);
                }
                assert!(
                    stage.at(player).x > 20.0,
                    "{size} by {delta:?} ends at {}",
                    stage.at(player)
                );
            });
        }
    }
}

#[test]
fn a_point_is_not_moved_into_line_with_a_segment() {
    with_y_up(|stage| {
        let step = Shape::polyline(points("(-99, 0) (0, 0) (0, 4) (99, 4)")).unwrap();
        stage.add_here(Body::fixed, step);
        let point = stage.add(Body::new, circle(0.0), [2.0, 9.0]);
        corrected(stage, point, [0.0, -30.0], Response::Slide);
        stage.assert_at(point, [0.0, 0.0]);
    });
}

#[test]
fn it_does_nothing_if_the_way_round_is_too_long_too_narrow_or_shut() {
    for (width, start, has_post) in [(16.0, 4.1, false), (13.9, 1.0, false), (16.0, 3.0, true)] {
        with_y_up(|stage| {
            door(stage, width);
            if has_post {
                stage.slab([0.0, -6.0], [10.0, -5.0]);
            }
            let player = stage.add(Body::new, rect(14.0, 14.0), [0.0, start]);
            let moved = corrected(stage, player, [60.0, 0.0], Response::Slide);
            stage.assert_at(player, [13.0, start]);
            assert!(moved.corrected_by.is_none() && !moved.hits.is_empty());
        });
    }
}

#[test]
fn the_distance_is_for_the_whole_move() {
    with_y_up(|stage| {
        stage.slab([20.0, -99.0], [99.0, 2.0]);
        stage.slab([50.0, -99.0], [99.0, 4.0]);
        let player = stage.add(Body::new, boxed([-4.0, 0.0], [0.0, 4.0]), [0.0, 0.0]);
        corrected(stage, player, [80.0, 0.0], Response::Slide);
        stage.assert_at(player, [50.0, 2.0]);
    });
}

#[test]
fn a_wall_of_tiles_has_no_corners_but_its_ends() {
    with_y_up(|stage| {
        stage.grid([3, 9], 2.0, |_, _| true);
        let bullet = stage.add(Body::new, rect(1.0, 1.0), [-9.0, 9.9]);
        assert_eq!(
            corrected(stage, bullet, [30.0, 0.0], Response::Slide).corrected_by,
            None
        );
        // Two rows of tiles are in its way here.
        stage.place(bullet, [-9.0, 15.7]);
        corrected(stage, bullet, [30.0, 0.0], Response::Slide);
        stage.assert_at(bullet, [21.0, 18.5]);
    });
}

#[test]
fn a_jump_that_clips_a_ceiling_goes_on_and_a_fall_still_lands_on_an_edge() {
    for (correction, end) in [(0.0, [0.0, 16.0]), (4.0, [-3.0, 40.0])] {
        with_y_up(|stage| {
            stage.slab([3.0, -16.0], [99.0, 0.0]);
            stage.slab([3.0, 32.0], [99.0, 48.0]);
            let mut hero = stage.hero(boxed([-6.0, 0.0], [6.0, 16.0]), [0.0, 5.0], 0.0);
            hero.walker.set_corner_correction(stage.length(correction));
            stage.land(&mut hero);
            stage.assert_at(hero.id, [0.0, 0.0]);
            let jump = stage.to_world([0.0, 40.0]);
            let walked = hero.walker.step(&mut stage.world, jump).unwrap();
            stage.assert_at(hero.id, end);
            assert_eq!(walked.ceiling.is_some(), correction == 0.0);
        });
    }
}

#[test]
fn every_kind_of_move_can_pass_enemies_and_not_walls() {
    let filter = Filter::ALL.on(!ENEMIES);
    let options = MoveOptions::new().with_filter(filter);
    for kind in 0..4 {
        with_y_up(|stage| {
            stage.slab([-99.0, -9.0], [99.0, 0.0]);
            stage.slab([60.0, 0.0], [99.0, 99.0]);
            let shape: Shape = boxed([-5.0, 0.0], [5.0, 10.0]);
            let enemy = stage.add(
                |shape| Body::new(shape).with_layers(ENEMIES),
                shape.clone(),
                [20.0, 0.0],
            );
            let mut hero = stage.hero(shape, [0.0, 0.0], 0.0);
            let dash = stage.to_world([80.0, 0.0]);
            let world = &mut stage.world;
            match kind {
                0 => _ = world.move_with(hero.id, dash, options).unwrap(),
                1 => _ = world.push_with(hero.id, dash, options).unwrap(),
                2 => _ = hero.walker.step_filtered(world, dash, filter).unwrap(),
                _ => {
                    _ = hero
                        .walker
                        .pushing()
                        .step_filtered(world, dash, filter)
                        .unwrap()
                }
            }
            stage.assert_at(hero.id, [55.0, 0.0]);
            stage.assert_at(enemy, [20.0, 0.0]);
        });
    }
}

#[test]
fn a_filter_picks_what_a_ram_shoves_and_what_stops_a_turn() {
    with_y_up(|stage| {
        let filter = Filter::ALL.on(!ENEMIES);
        let ram = stage.add(Body::kinematic, rect(2.0, 60.0), [0.0, 0.0]);
        let crate_ = stage.add(Body::new, rect(10.0, 10.0), [10.0, 20.0]);
        let enemy = stage.add(
            |shape| Body::new(shape).with_layers(ENEMIES),
            rect(10.0, 10.0),
            [10.0, -20.0],
        );
        let delta = stage.to_world([30.0, 0.0]);
        let pushed = stage
            .world
            .push_with(ram, delta, MoveOptions::new().with_filter(filter))
            .unwrap();
        assert_eq!(pushed.shoved, [crate_]);

        let radians = stage.angle(-1.0);
        stage.world.remove(crate_).unwrap();
        let mut twin = stage.world.clone();
        assert_eq!(
            twin.turn(ram, radians, TurnResponse::Stop)
                .unwrap()
                .stopped_by,
            Some(enemy)
        );
        assert_eq!(
            stage
                .world
                .turn_filtered(ram, radians, TurnResponse::Stop, filter)
                .unwrap()
                .stopped_by,
            None
        );
    });
}

#[test]
fn a_jump_from_a_platform_is_told_how_far_that_went() {
    for travel in [[3.0, 2.0], [-1.5, -2.0]] {
        with_y_up(|stage| {
            let lift = stage.add_here(Body::kinematic, boxed([-50.0, -8.0], [50.0, 0.0]));
            let mut hero = stage.hero(rect(12.0, 16.0), [0.0, 9.0], 0.0);
            stage.land(&mut hero);
            assert_eq!(stage.step(&mut hero, 1.0).floor_motion, Vec2::ZERO);

            stage.push(lift, travel);
            hero.velocity.y = 6.0;
            let jump = stage.step(&mut hero, 1.0);
            assert_near_point(stage.to_scenario(jump.floor_motion), travel, 1e-4);
            stage.push(lift, travel);
            assert_eq!(stage.step(&mut hero, 1.0).floor_motion, Vec2::ZERO);
        });
    }
}
