//! The walker's basic scenarios, with y up.

use hairline::{Body, Facing, Shape, Tile, TileGrid, Vec2, Walked, Walker, World};

use super::stage::{Hero, Stage};
use crate::common::*;

/// Scaling by these rounds nothing, so positions can be compared exactly.
const EXACT_SCALES: [[f32; 2]; 5] = [
    [1.0, 1.0],
    [-1.0, 1.0],
    [1.0, -1.0],
    [0.0625, 0.0625],
    [-0.0625, -0.0625],
];

/// The hero's feet are at its origin.
fn with_box_and_capsule(scenario: impl Fn(&mut Stage, &mut Hero)) {
    let block = boxed([-6.0, 0.0], [6.0, 24.0]);
    let capsule = Shape::capsule([0.0, 6.0], [0.0, 18.0], 6.0).unwrap();
    for scale in EXACT_SCALES {
        for shape in [&block, &capsule] {
            println!("scale {scale:?}, radius {}", shape.outlines()[0].radius);
            let mut stage = Stage::new(scale, 1.0);
            let mut hero = stage.hero(shape.clone(), [0.0; 2], 0.0);
            scenario(&mut stage, &mut hero);
        }
    }
}

#[test]
fn it_knows_floor_wall_and_ceiling() {
    with_box_and_capsule(|stage, hero| {
        stage.ground("(-50, 0) (0, 0) (50, 0) (50, 99) (60, 99)");
        let roof = stage.add_here(Body::fixed, boxed([-50.0, 40.0], [50.0, 50.0]));
        stage.land_at(hero, [-20.0, 9.0]);
        assert!(stage.step(hero, 3.0).wall.is_none());
        stage.stay_on_floor(hero, 3.0, 30);
        assert!(stage.step(hero, 3.0).wall.is_some() && stage.at(hero.id) == Vec2::new(44.0, 0.0));
        hero.velocity.y = 30.0;
        let jump = stage.step(hero, 0.0);
        assert_eq!(
            (
                jump.is_on_floor(),
                jump.ceiling.map(|hit| hit.body),
                stage.at(hero.id).y,
                hero.velocity.y
            ),
            (false, Some(roof), 16.0, 0.0)
        );
    });
}

#[test]
fn it_climbs_no_slope_past_the_steepest_and_slides_off_one() {
    with_box_and_capsule(|stage, hero| {
        stage.ground("(-99, 0) (0, 0) (100, 173)");
        stage.land_at(hero, [-20.0, 1.0]);
        stage.stay_on_floor(hero, 2.0, 60);
        assert!(stage.at(hero.id).y < 1e-3 && stage.step(hero, 2.0).wall.is_some());
        stage.land_at(hero, [50.0, 120.0]);
        assert!(stage.at(hero.id).y < 1e-3);
        hero.walker = hero.walker.with_max_slope(61f32.to_radians());
        stage.stay_on_floor(hero, 2.0, 60);
        assert!(stage.at(hero.id).y > 90.0);
    });
}

#[test]
fn it_does_not_creep_on_a_slope() {
    with_box_and_capsule(|stage, hero| {
        stage.ground("(-99, -70.3) (99, 71.1)");
        stage.land_at(hero, [3.3, 30.0]);
        let start = stage.at(hero.id);
        stage.stay_on_floor(hero, 0.0, 300);
        assert_eq!(stage.at(hero.id), start);
        assert_near(start.x, 3.3, 1e-5);
    });
}

#[test]
fn its_speed_along_a_slope_is_steady_both_ways() {
    with_box_and_capsule(|stage, hero| {
        stage.ground("(-200, -150) (-40, -30) (0, 0) (40, 30) (200, 150)");
        stage.land_at(hero, [-80.0, -40.0]);
        for run in [2.5; 70].into_iter().chain([-2.5; 70]) {
            let before = stage.at(hero.id);
            stage.stay_on_floor(hero, run, 1);
            assert_near_point(stage.at(hero.id) - before, [0.8 * run, 0.6 * run], 1e-4);
        }
    });
}

#[test]
fn it_follows_the_ground_over_hills_unless_told_not_to() {
    with_box_and_capsule(|stage, hero| {
        stage.ground("(-50, 0) (0, 0) (50, 50) (100, 0) (150, 0) (200, -50) (250, -25) (270, -25) (320, -50) (999, -50)");
        for run in [1.3, 4.0, 11.0] {
            stage.land_at(hero, [-30.0, 1.0]);
            stage.stay_on_floor(hero, run, (460.0 / run) as u32);
            assert!(stage.at(hero.id).x > 330.0);
            stage.stay_on_floor(hero, -run, (440.0 / run) as u32);
        }
        hero.walker = hero.walker.without_snapping();
        stage.land_at(hero, [120.0, 1.0]);
        assert!((0..20).any(|_| !stage.step(hero, 4.0).is_on_floor()));
    });
}

#[test]
fn it_steps_up_and_down_low_ledges_only() {
    with_box_and_capsule(|stage, hero| {
        stage.ground(
            "(-50, 0) (0, 0) (0, 4) (30, 4) (30, 8) (60, 8) (60, 4) (90, 4) (90, 12) (150, 12)",
        );
        stage.land_at(hero, [-20.0, 1.0]);
        stage.stay_on_floor(hero, 1.0, 30);
        assert!(stage.at(hero.id).x < -5.0);
        hero.walker = hero.walker.with_step_height(stage.length(4.0));
        stage.stay_on_floor(hero, 1.0, 130);
        assert_near_point(stage.at(hero.id), [84.0, 4.0], 1e-3);
        assert!(stage.step(hero, 1.0).wall.is_some());
        stage.stay_on_floor(hero, -3.0, 40);
        assert!(stage.at(hero.id).x < -20.0 && stage.at(hero.id).y == 0.0);
    });
}

#[test]
fn it_jumps_through_a_one_way_ledge_stands_on_it_and_drops_through() {
    with_box_and_capsule(|stage, hero| {
        stage.ground("(-99, 0) (99, 0)");
        for x in [-48.0, -16.0, 16.0] {
            let ledge = stage.add_here(Body::fixed, boxed([x, 28.0], [x + 32.0, 32.0]));
            stage.make_one_way(ledge);
        }
        stage.land_at(hero, [-30.0, 1.0]);
        hero.velocity.y = 7.0;
        assert!(
            (0..40)
                .map(|_| stage.step(hero, 1.0))
                .inspect(|step| assert!(step.ceiling.is_none() && step.wall.is_none()))
                .any(|step| step.is_on_floor())
        );
        stage.stay_on_floor(hero, 1.0, 40);
        assert_eq!(stage.at(hero.id).y, 32.0);
        hero.walker.drop_through();
        assert!((0..40).any(|_| stage.step(hero, 0.0).is_on_floor()) && stage.at(hero.id).y == 0.0);
        hero.walker.drop_through();
        stage.stay_on_floor(hero, 1.0, 5);
    });
}

#[test]
fn it_rides_a_lift_up_down_and_sideways() {
    with_box_and_capsule(|stage, hero| {
        let lift = stage.add_here(Body::kinematic, boxed([-30.0, -5.0], [30.0, 0.0]));
        stage.land_at(hero, [0.0, 1.0]);
        for is_one_way in [false, true] {
            if is_one_way {
                stage.make_one_way(lift);
            }
            for delta in [
                [0.0, -7.3],
                [0.0, 5.1],
                [2.2, 0.0],
                [-3.0, -9.0],
                [1.0, 3.0],
            ] {
                for _ in 0..20 {
                    assert!(stage.push(lift, delta).crushed.is_empty());
                    stage.stay_on_floor(hero, 0.0, 1);
                }
                assert!(
                    (position(&stage.world, hero.id) - position(&stage.world, lift)).length()
                        < stage.length(2e-3)
                );
            }
        }
    });
}

#[test]
fn it_rides_a_platform_that_turns() {
    with_box_and_capsule(|stage, hero| {
        let plank = stage.add_here(Body::kinematic, boxed([-99.0, -5.0], [99.0, 0.0]));
        stage.land_at(hero, [60.0, 1.0]);
        for turn in [0.01; 50].into_iter().chain([-0.01; 100]) {
            assert!(stage.swing(plank, turn).crushed.is_empty());
            stage.stay_on_floor(hero, 0.0, 1);
            assert_near(stage.at(hero.id).length(), 60.0, 7.0);
        }
        assert_near(stage.at(hero.id).y.atan2(stage.at(hero.id).x), -0.5, 0.06);
    });
}

#[test]
fn it_is_crushed_under_a_press_and_stays_out_of_the_floor() {
    with_box_and_capsule(|stage, hero| {
        stage.ground("(-99, 0) (99, 0)");
        let press = stage.add_here(Body::kinematic, boxed([-50.0, 30.0], [50.0, 90.0]));
        stage.land_at(hero, [0.0, 1.0]);
        for frame in 1..=5 {
            let crushed = stage.push(press, [0.0, -2.0]).crushed;
            assert_eq!(
                (
                    !crushed.is_empty(),
                    stage.step(hero, 0.0).is_crushed,
                    stage.at(hero.id)
                ),
                (frame > 3, frame > 3, Vec2::ZERO)
            );
        }
    });
}

#[test]
fn it_runs_over_a_grid_of_slopes_and_one_way_tiles() {
    let mut grid = TileGrid::new([40, 4], [16.0; 2]).unwrap();
    let [rise, fall] = ["(0, 0) (16, 0) (16, 16)", "(0, 0) (16, 0) (0, 16)"]
        .map(|slope| grid.add_tile(polygon(slope)).unwrap());
    let bridge = grid
        .add_one_way_tile(boxed([0.0, 12.0], [16.0; 2]), Facing::PlusY)
        .unwrap();
    for (x, tile) in (0..40).zip(
        [
            Tile::EMPTY,
            rise,
            Tile::FULL,
            bridge,
            bridge,
            Tile::FULL,
            fall,
            Tile::EMPTY,
        ]
        .into_iter()
        .cycle(),
    ) {
        grid.set([x, 0], Tile::FULL)
            .and(grid.set([x, 1], tile))
            .unwrap();
    }
    let stage = &mut Stage::new([1.0, 1.0], 1.0);
    stage.world.insert(Body::fixed(grid.into())).unwrap();
    let hero = &mut stage.hero(boxed([-5.0, 0.0], [5.0, 20.0]), [8.0, 16.0], 0.0);
    stage.stay_on_floor(hero, 1.7, 39);
    assert_eq!(
        (
            stage.at(hero.id).y,
            stage
                .step(hero, 0.0)
                .floor
                .unwrap()
                .hit
                .part
                .cell()
                .unwrap()[1]
        ),
        (32.0, 1)
    );
    stage.stay_on_floor(hero, 1.7, 330);
    assert!(stage.at(hero.id).x > 560.0);
}

#[test]
fn a_walker_that_is_put_elsewhere_is_not_carried_by_its_old_platform() {
    // A respawn, a restart of the level, and a shift of the whole world.
    for (walker_to, lift_to, end) in [
        ([500.0, 200.0], 5.0, 199.5),
        ([0.0, 90.0], -200.0, 89.5),
        ([-999.0, 0.0], -999.0, 0.0),
    ] {
        with_box_and_capsule(|stage, hero| {
            let lift = stage.add_here(Body::kinematic, boxed([-50.0, -10.0], [50.0, 0.0]));
            assert!(stage.step(hero, 0.0).is_on_floor());
            stage.place(hero.id, walker_to);
            stage.place(lift, [lift_to, 0.0]);
            stage.world.restore(&stage.world.snapshot());
            stage.step(hero, 0.0);
            assert_eq!(stage.at(hero.id), Vec2::new(walker_to[0], end));
        });
    }
}

#[test]
fn a_platform_that_is_no_longer_solid_carries_nobody() {
    with_box_and_capsule(|stage, hero| {
        let lift = stage.add_here(Body::kinematic, boxed([-50.0, -10.0], [50.0, 0.0]));
        assert!(stage.step(hero, 0.0).is_on_floor());
        stage.world.set_enabled(lift, false).unwrap();
        stage.place(lift, [-900.0, 0.0]);
        stage.step(hero, 0.0);
        assert_eq!(stage.at(hero.id), Vec2::new(0.0, -0.5));
    });
}

#[test]
fn a_walker_whose_up_is_turned_over_stands_on_the_ceiling() {
    with_box_and_capsule(|stage, hero| {
        stage.ground("-50,0 50,0");
        let ceiling = stage.add_here(Body::fixed, boxed([-50.0, 40.0], [50.0, 50.0]));
        assert!(stage.step(hero, 0.0).is_on_floor());
        hero.walker.set_up_direction(stage.to_world([0.0, -1.0]));
        let delta = stage.to_world([0.0, 99.0]);
        let walked = hero.walker.step(&mut stage.world, delta).unwrap();
        assert_eq!(
            (walked.floor.map(|floor| floor.body), stage.at(hero.id).y),
            (Some(ceiling), 16.0)
        );
    });
}

#[test]
fn a_pushing_walker_does_not_pull_what_it_falls_past() {
    let mut world = World::new();
    let spire = add(&mut world, &polygon("0,-40 20,40 -20,40"), [0.0; 2]);
    let mut walker = Walker::new(
        add(&mut world, &Shape::rect(4.0, 4.0).unwrap(), [12.5, -2.0]),
        [0.0, -1.0],
    )
    .pushing();
    let walked = walker.step(&mut world, [2.0, 30.0]).unwrap();
    assert_eq!(
        (walked.wall.map(|wall| wall.body), walked.shoved),
        (Some(spire), vec![])
    );
    assert_eq!(position(&world, spire), Vec2::ZERO);
}

#[test]
fn a_pushing_walker_shoves_a_row_of_crates_up_to_a_wall() {
    with_box_and_capsule(|stage, hero| {
        stage.ground("-50,0 200,0 200,99 300,99");
        hero.walker = hero.walker.pushing();
        let crates =
            [20.0, 50.0].map(|x| stage.add_here(Body::new, boxed([x, 0.0], [x + 20.0, 20.0])));
        stage.step(hero, 0.0);
        let steps: Vec<Walked> = (0..100).map(|_| stage.step(hero, 2.0)).collect();
        assert!(
            steps[..76]
                .iter()
                .all(|walked| walked.wall.is_none() && walked.is_on_floor())
        );
        assert_eq!(
            [&steps[0].shoved, &steps[9].shoved, &steps[50].shoved],
            [&[][..], &crates[..1], &crates]
        );
        assert_near(stage.to_scenario(steps[49].moved.position).x, 100.0, 1e-3);
        assert_near(stage.at(hero.id).x, 154.0, 1e-3);
        assert!(
            steps[99].shoved.is_empty()
                && steps[99].wall.is_some_and(|wall| wall.body == crates[0])
        );
        assert!(crates.iter().all(|&id| stage.world.is_clear(id).unwrap()));
    });
}

#[test]
fn a_pushing_walker_stops_at_a_body_that_resists() {
    with_box_and_capsule(|stage, hero| {
        stage.ground("-50,0 200,0");
        hero.walker = hero.walker.pushing();
        let post = stage.add_here(
            |shape| Body::new(shape).resisting(),
            boxed([20.0, 0.0], [40.0, 20.0]),
        );
        assert!((0..20).all(|_| stage.step(hero, 2.0).shoved.is_empty()));
        assert_near(stage.at(hero.id).x, 14.0, 1e-3);
        assert_eq!(position(&stage.world, post), Vec2::ZERO);
    });
}
