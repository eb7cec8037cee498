//! Where two rules meet: concave pushers, crouches in mid-drop, thin edges and
//! rounding. y is up.

use hairline::{Body, Pose, Response, Shape, TurnResponse, Walker, World};

use super::stage::*;
use crate::common::*;

/// An 8×20 stem under a 16×4 hat, with its feet at y = 0.
fn mushroom() -> Shape {
    let stem = boxed([-4.0, 0.0], [4.0, 20.0]);
    let hat = boxed([-8.0, 20.0], [8.0, 24.0]);
    Shape::compound([stem.at(Pose::IDENTITY), hat.at(Pose::IDENTITY)]).unwrap()
}

#[test]
fn a_crate_that_cannot_be_pressed_down_is_still_shoved_along() {
    with_y_up(|stage| {
        stage.slab([-99.0, -9.0], [99.0, 0.0]);
        let crate_ = stage.add(Body::new, rect(16.0, 30.0), [14.0, 15.0]);
        let pusher = stage.add(Body::new, mushroom(), [0.0, 11.0]);
        stage.push(pusher, [10.0, -10.0]);
        assert!(stage.at(pusher).x > 9.999 && stage.at(crate_).x > 21.999);
    });
}

#[test]
fn a_walker_that_shoves_its_own_floor_goes_no_faster() {
    with_y_up(|stage| {
        stage.slab([-99.0, -9.0], [99.0, 0.0]);
        let crate_ = stage.add(Body::new, rect(16.0, 30.0), [12.5, 15.0]);
        let mut hero = stage.hero(mushroom(), [0.0, 11.0], 0.0);
        hero.walker = hero.walker.pushing();
        stage.land(&mut hero);
        stage.walk(&mut hero, 1.0, 10);
        stage.assert_at(hero.id, [10.0, 10.0]);
        stage.assert_at(crate_, [22.0, 15.0]);
    });
}

#[test]
fn standing_up_does_not_end_a_drop_through_a_lift_that_sinks() {
    with_y_up(|stage| {
        let lift = stage.add(Body::kinematic, rect(64.0, 8.0), [0.0, -4.0]);
        stage.make_one_way(lift);
        let mut hero = stage.hero(rect(12.0, 12.0), [0.0, 7.0], 0.0);
        stage.land(&mut hero);
        hero.walker.drop_through();
        stage.step(&mut hero, 0.0);
        stage.push(lift, [0.0, -2.0]);

        stage.reshape(hero.id, rect(12.0, 24.0));
        stage.place(hero.id, [0.0, 11.5]);
        for _ in 0..10 {
            assert!(!stage.step(&mut hero, 0.0).is_on_floor());
        }
    });
}

#[test]
fn a_ball_falls_off_a_ledge_of_segments() {
    with_y_up(|stage| {
        let outline = [[-50.0, 0.0], [0.0, 0.0], [0.0, -40.0], [50.0, -40.0]];
        stage.add(Body::fixed, Shape::polyline(outline).unwrap(), [0.0; 2]);
        let mut hero = stage.hero(Shape::circle(5.0).unwrap(), [4.5, 3.0], 2.0);
        stage.land(&mut hero);
        assert_near_point([0.0, stage.at(hero.id).y].into(), [0.0, -35.0], 1e-3);
    });
}

#[test]
fn each_bounce_in_a_wedge_is_listed() {
    with_y_up(|stage| {
        // Mirrors at 45° send a ray back the way that it came, after four
        // bounces.
        let floor = stage.add(Body::fixed, polygon("0,0 99,0 99,-9 -9,-9"), [0.0; 2]);
        let roof = stage.add(Body::fixed, polygon("0,0 -9,-9 -9,99 99,99"), [0.0; 2]);
        let id = stage.add(Body::new, rect(2.0, 2.0), [14.0, 3.0]);
        let delta = stage.to_world([-30.0, -6.0]);
        let moved = stage.world.move_by(id, delta, Response::Bounce).unwrap();
        assert_near_point(stage.to_scenario(moved.reflect(delta)), [30.0, 6.0], 1e-3);
        let bodies: Vec<_> = moved.hits.iter().map(|hit| hit.body).collect();
        assert_eq!(bodies, [floor, roof, floor, roof]);
        stage.assert_at(id, [22.0, 5.0]);
    });
}

#[test]
fn a_turning_side_leaves_a_corner_that_it_starts_near() {
    with_y_up(|stage| {
        stage.add(Body::fixed, polygon("8,-2.001 12,-9 4,-9"), [0.0; 2]);
        let id = stage.add(Body::new, rect(24.0, 4.0), [0.0; 2]);
        let radians = stage.angle(0.1);
        let turned = stage.world.turn(id, radians, TurnResponse::Stop).unwrap();
        assert!(turned.stopped_by.is_none() && !turned.is_cut_short);
        assert!((turned.pose.sin() - radians.sin()).abs() < 1e-6);
    });
}

#[test]
fn a_turning_segment_lifts_another_that_lies_on_it() {
    with_y_up(|stage| {
        let plank = Shape::segment([-30.0, 0.0], [30.0, 0.0]).unwrap();
        let plank = stage.add(Body::kinematic, plank, [0.0; 2]);
        let stick = Shape::segment([-2.0, 0.0], [2.0, 0.0]).unwrap();
        let stick = stage.add(Body::new, stick, [10.0, 1e-6]);
        assert_eq!(stage.swing(plank, 0.01).shoved, [stick]);
        assert!(stage.at(stick).y >= 0.119);
    });
}

#[test]
fn a_crate_that_a_hero_is_an_ulp_deep_in_stays_where_it_is() {
    with_y_up(|stage| {
        stage.slab([-99.0, -9.0], [99.0, 0.0]);
        let mut crate_ = stage.hero(rect(16.0, 16.0), [0.0, 9.0], 0.0);
        let mut hero = stage.hero(rect(12.0, 24.0), [0.0, 30.0], 0.0);
        stage.land(&mut crate_);
        stage.land(&mut hero);
        let sunk = stage.at(hero.id).y - 3e-6;
        stage.place(hero.id, [0.0, sunk]);
        assert!(!is_clear(&stage.world, hero.id));

        let fall = stage.to_world([0.0, -GRAVITY]);
        let walked = crate_.walker.step(&mut stage.world, fall).unwrap();
        assert!(walked.is_on_floor() && !walked.is_crushed);
        stage.walk(&mut hero, 0.0, 1);
        stage.assert_at(crate_.id, [0.0, 8.0]);
        stage.assert_at(hero.id, [0.0, 28.0]);
    });
}

#[test]
fn a_fast_platform_that_was_once_placed_carries_its_rider() {
    with_y_up(|stage| {
        let lift = stage.add(Body::kinematic, rect(16.0, 8.0), [50.0, 0.0]);
        stage.place(lift, [0.0, -4.0]);
        let mut hero = stage.hero(rect(12.0, 24.0), [0.0, 13.0], 0.0);
        stage.land(&mut hero);
        for speed in [10.0, 20.0, 30.0] {
            stage.push(lift, [speed, 0.0]);
            stage.walk(&mut hero, 0.0, 1);
        }
        stage.assert_at(hero.id, [60.0, 12.0]);
    });
}

#[test]
fn a_level_run_under_a_tilted_up_is_no_jump() {
    for way in [1.0, -1.0] {
        let mut world = World::new();
        let tilt = Pose::from_cos_sin([0.0; 2], 0.8, -0.6);
        world.insert(Body::fixed(rect(99.0, 2.0)).at(tilt)).unwrap();
        let hero = Body::new(Shape::circle(1.0).unwrap()).at([3.0, 4.0]);
        let mut walker = Walker::new(world.insert(hero).unwrap(), [3.0, 4.0]);
        walker.step(&mut world, [-6.0, -8.0]).unwrap();
        let walked = walker.step(&mut world, [-0.8 * way, 0.6 * way]).unwrap();
        assert!(walked.is_on_floor());
    }
}
