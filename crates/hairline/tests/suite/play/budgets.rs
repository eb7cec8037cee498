//! A budget that runs out says so, and leaves everything clear. y is up.

use hairline::{Body, Response};

use super::stage::*;

#[test]
fn a_move_ends_after_512_legs() {
    with_y_up(|stage| {
        stage.slab([-9.0, -9.0], [999.0, -1.5]);
        stage.slab([-9.0, 1.5], [999.0, 9.0]);
        let ball = stage.add(Body::new, rect(2.0, 2.0), [0.0; 2]);
        // It bounces at 0.5, 1.5 and so on.
        for (distance, is_cut_short) in [(511.0, false), (600.0, true)] {
            let delta = stage.to_world([distance; 2]);
            let moved = stage
                .world
                .preview_move(ball, delta, Response::Bounce)
                .unwrap();
            assert_eq!(moved.is_cut_short, is_cut_short);
            assert!((stage.to_scenario(moved.position).x - distance.min(511.5)).abs() < 0.01);
        }
    });
}

#[test]
fn a_stride_ends_after_64_stairs() {
    with_y_up(|stage| {
        stage.slab([-999.0, -9.0], [999.0, 0.0]);
        for stair in 0..100 {
            let stair = stair as f32;
            stage.slab([201.0 + stair, stair], [999.0, stair + 1.0]);
        }
        let mut hero = stage.hero(rect(400.0, 24.0), [0.0, 13.0], 1.0);
        stage.land(&mut hero);
        assert!(stage.step(&mut hero, 150.0).moved.is_cut_short);
        assert!((stage.at(hero.id).y - 76.0).abs() < 0.01);
    });
}

#[test]
fn a_walker_drops_through_at_most_8_platforms_at_once() {
    for count in [8, 9] {
        with_y_up(|stage| {
            for plank in 0..count {
                let plank = stage.slab([plank as f32, -1.0], [plank as f32 + 1.0, 0.0]);
                stage.make_one_way(plank);
            }
            let mut hero = stage.hero(rect(12.0, 24.0), [4.0, 13.0], 0.0);
            stage.land(&mut hero);
            hero.walker.drop_through();
            let walked = stage.step(&mut hero, 0.0);
            assert_eq!(walked.moved.is_cut_short, count == 9);
            assert_eq!(walked.is_on_floor(), count == 9);
        });
    }
}
