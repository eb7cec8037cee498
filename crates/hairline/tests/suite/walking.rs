//! The walker's scenarios. Each is written in pixels with y up, and also runs
//! mirrored, at 1/16 scale and with y flipped.

use hairline::{Body, BodyId, Facing, Motion, Shape, Tile, TileGrid, Vec2, Walked, Walker, World};

use crate::common::*;

struct Stage {
    world: World,
    walker: Walker,
    scale: Vec2,
    fall: f32,
}

/// The walker's feet are at its origin. It is a box, or a capsule.
fn on_every_stage(scenario: impl Fn(&mut Stage)) {
    for scale in [
        [1.0, 1.0],
        [-1.0, 1.0],
        [1.0, -1.0],
        [0.0625, 0.0625],
        [-0.0625, -0.0625],
    ] {
        for shape in [
            boxed([-6.0, 0.0], [6.0, 24.0]),
            Shape::capsule([0.0, 6.0], [0.0, 18.0], 6.0).unwrap(),
        ] {
            println!("scale {scale:?}, radius {}", shape.outlines()[0].radius);
            let mut world = World::new();
            let walker = Walker::new(
                add(&mut world, &shape.scaled(scale).unwrap(), [0.0; 2]),
                [0.0, scale[1]],
            );
            scenario(&mut Stage {
                world,
                walker,
                scale: scale.into(),
                fall: 0.0,
            });
        }
    }
}

impl Stage {
    fn scaled(&self, [x, y]: [f32; 2]) -> Vec2 {
        Vec2::new(x * self.scale.x, y * self.scale.y)
    }

    fn add(&mut self, body: fn(Shape) -> Body, shape: Shape) -> BodyId {
        self.world
            .insert(body(shape.scaled(self.scale).unwrap()))
            .unwrap()
    }

    /// Ground under a line of points, as a separate body under each stretch.
    fn ground(&mut self, line: &str) {
        for ends in points(line)
            .windows(2)
            .filter(|ends| ends[0][0] != ends[1][0])
        {
            self.add(
                Body::fixed,
                Shape::polygon([ends[0], ends[1], [ends[1][0], -500.0], [ends[0][0], -500.0]])
                    .unwrap(),
            );
        }
    }

    fn top(&self) -> Facing {
        if self.scale.y > 0.0 {
            Facing::PlusY
        } else {
            Facing::MinusY
        }
    }

    fn at(&self) -> Vec2 {
        let at = position(&self.world, self.walker.body());
        Vec2::new(at.x / self.scale.x, at.y / self.scale.y)
    }

    fn step(&mut self, run: f32) -> Walked {
        let delta = self.scaled([run, self.fall - 0.5]);
        let walked = self.walker.step(&mut self.world, delta).unwrap();
        self.fall = walked.clip(delta).y / self.scale.y;
        assert!(walked.is_crushed || is_clear(&self.world, self.walker.body()));
        walked
    }

    fn land(&mut self, at: [f32; 2]) {
        let at = self.scaled(at);
        self.world.set_position(self.walker.body(), at).unwrap();
        assert!((0..100).any(|_| self.step(0.0).is_on_floor()));
    }

    /// Walks, and has to be on the floor after every step.
    #[track_caller]
    fn walk(&mut self, run: f32, frames: u32) {
        for frame in 0..frames {
            assert!(
                self.step(run).is_on_floor(),
                "off the floor at {} in frame {frame}",
                self.at()
            );
        }
    }

    fn move_platform(&mut self, id: BodyId, delta: [f32; 2], turn: f32) -> hairline::Pushed {
        self.world
            .push(
                id,
                Motion::new(
                    self.scaled(delta),
                    turn * (self.scale.x * self.scale.y).signum(),
                ),
            )
            .unwrap()
    }
}

#[test]
fn it_knows_floor_wall_and_ceiling() {
    on_every_stage(|stage| {
        stage.ground("(-50, 0) (0, 0) (50, 0) (50, 99) (60, 99)");
        let roof = stage.add(Body::fixed, boxed([-50.0, 40.0], [50.0, 50.0]));
        stage.land([-20.0, 9.0]);
        assert!(stage.step(3.0).wall.is_none());
        stage.walk(3.0, 30);
        assert!(stage.step(3.0).wall.is_some() && stage.at() == Vec2::new(44.0, 0.0));
        stage.fall = 30.0;
        let jump = stage.step(0.0);
        assert_eq!(
            (
                jump.is_on_floor(),
                jump.ceiling.map(|hit| hit.body),
                stage.at().y,
                stage.fall
            ),
            (false, Some(roof), 16.0, 0.0)
        );
    });
}

#[test]
fn it_climbs_no_slope_past_the_steepest_and_slides_off_one() {
    on_every_stage(|stage| {
        stage.ground("(-99, 0) (0, 0) (100, 173)");
        stage.land([-20.0, 1.0]);
        stage.walk(2.0, 60);
        assert!(stage.at().y < 1e-3 && stage.step(2.0).wall.is_some());
        stage.land([50.0, 120.0]);
        assert!(stage.at().y < 1e-3);
        stage.walker = stage.walker.with_max_slope(61f32.to_radians());
        stage.walk(2.0, 60);
        assert!(stage.at().y > 90.0);
    });
}

#[test]
fn it_does_not_creep_on_a_slope() {
    on_every_stage(|stage| {
        stage.ground("(-99, -70.3) (99, 71.1)");
        stage.land([3.3, 30.0]);
        let start = stage.at();
        stage.walk(0.0, 300);
        assert_eq!(stage.at(), start);
        assert_near(start.x, 3.3, 1e-5);
    });
}

#[test]
fn its_speed_along_a_slope_is_steady_both_ways() {
    on_every_stage(|stage| {
        stage.ground("(-200, -150) (-40, -30) (0, 0) (40, 30) (200, 150)");
        stage.land([-80.0, -40.0]);
        for run in [2.5; 70].into_iter().chain([-2.5; 70]) {
            let before = stage.at();
            stage.walk(run, 1);
            assert_near_point(stage.at() - before, [0.8 * run, 0.6 * run], 1e-4);
        }
    });
}

#[test]
fn it_follows_the_ground_over_hills_unless_told_not_to() {
    on_every_stage(|stage| {
        stage.ground("(-50, 0) (0, 0) (50, 50) (100, 0) (150, 0) (200, -50) (250, -25) (270, -25) (320, -50) (999, -50)");
        for run in [1.3, 4.0, 11.0] {
            stage.land([-30.0, 1.0]);
            stage.walk(run, (460.0 / run) as u32);
            assert!(stage.at().x > 330.0);
            stage.walk(-run, (440.0 / run) as u32);
        }
        stage.walker = stage.walker.without_snapping();
        stage.land([120.0, 1.0]);
        assert!((0..20).any(|_| !stage.step(4.0).is_on_floor()));
    });
}

#[test]
fn it_steps_up_and_down_low_ledges_only() {
    on_every_stage(|stage| {
        stage.ground(
            "(-50, 0) (0, 0) (0, 4) (30, 4) (30, 8) (60, 8) (60, 4) (90, 4) (90, 12) (150, 12)",
        );
        stage.land([-20.0, 1.0]);
        stage.walk(1.0, 30);
        assert!(stage.at().x < -5.0);
        stage.walker = stage.walker.with_step_height(4.0 * stage.scale.x.abs());
        stage.walk(1.0, 130);
        assert_near_point(stage.at(), [84.0, 4.0], 1e-3);
        assert!(stage.step(1.0).wall.is_some());
        stage.walk(-3.0, 40);
        assert!(stage.at().x < -20.0 && stage.at().y == 0.0);
    });
}

#[test]
fn it_jumps_through_a_one_way_ledge_stands_on_it_and_drops_through() {
    on_every_stage(|stage| {
        stage.ground("(-99, 0) (99, 0)");
        for x in [-48.0, -16.0, 16.0] {
            let ledge = stage.add(Body::fixed, boxed([x, 28.0], [x + 32.0, 32.0]));
            stage.world.set_one_way(ledge, Some(stage.top())).unwrap();
        }
        stage.land([-30.0, 1.0]);
        stage.fall = 7.0;
        assert!(
            (0..40)
                .map(|_| stage.step(1.0))
                .inspect(|step| assert!(step.ceiling.is_none() && step.wall.is_none()))
                .any(|step| step.is_on_floor())
        );
        stage.walk(1.0, 40);
        assert_eq!(stage.at().y, 32.0);
        stage.walker.drop_through();
        assert!((0..40).any(|_| stage.step(0.0).is_on_floor()) && stage.at().y == 0.0);
        stage.walker.drop_through();
        stage.walk(1.0, 5);
    });
}

#[test]
fn it_rides_a_lift_up_down_and_sideways() {
    on_every_stage(|stage| {
        let lift = stage.add(Body::kinematic, boxed([-30.0, -5.0], [30.0, 0.0]));
        stage.land([0.0, 1.0]);
        for is_one_way in [false, true] {
            stage
                .world
                .set_one_way(lift, is_one_way.then(|| stage.top()))
                .unwrap();
            for delta in [
                [0.0, -7.3],
                [0.0, 5.1],
                [2.2, 0.0],
                [-3.0, -9.0],
                [1.0, 3.0],
            ] {
                for _ in 0..20 {
                    assert!(stage.move_platform(lift, delta, 0.0).crushed.is_empty());
                    stage.walk(0.0, 1);
                }
                assert!(
                    (position(&stage.world, stage.walker.body()) - position(&stage.world, lift))
                        .length()
                        < 2e-3 * stage.scale.x.abs()
                );
            }
        }
    });
}

#[test]
fn it_rides_a_platform_that_turns() {
    on_every_stage(|stage| {
        let plank = stage.add(Body::kinematic, boxed([-99.0, -5.0], [99.0, 0.0]));
        stage.land([60.0, 1.0]);
        for turn in [0.01; 50].into_iter().chain([-0.01; 100]) {
            assert!(
                stage
                    .move_platform(plank, [0.0; 2], turn)
                    .crushed
                    .is_empty()
            );
            stage.walk(0.0, 1);
            assert_near(stage.at().length(), 60.0, 7.0);
        }
        assert_near(stage.at().y.atan2(stage.at().x), -0.5, 0.06);
    });
}

#[test]
fn it_is_crushed_under_a_press_and_stays_out_of_the_floor() {
    on_every_stage(|stage| {
        stage.ground("(-99, 0) (99, 0)");
        let press = stage.add(Body::kinematic, boxed([-50.0, 30.0], [50.0, 90.0]));
        stage.land([0.0, 1.0]);
        for frame in 1..=5 {
            let crushed = stage.move_platform(press, [0.0, -2.0], 0.0).crushed;
            assert_eq!(
                (!crushed.is_empty(), stage.step(0.0).is_crushed, stage.at()),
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
    let mut world = world_of([grid.into()]);
    let walker = Walker::new(
        add(&mut world, &boxed([-5.0, 0.0], [5.0, 20.0]), [8.0, 16.0]),
        [0.0, 1.0],
    );
    let mut stage = Stage {
        world,
        walker,
        scale: Vec2::new(1.0, 1.0),
        fall: 0.0,
    };
    stage.walk(1.7, 39);
    assert_eq!(
        (
            stage.at().y,
            stage.step(0.0).floor.unwrap().hit.part.cell().unwrap()[1]
        ),
        (32.0, 1)
    );
    stage.walk(1.7, 330);
    assert!(stage.at().x > 560.0);
}

#[test]
fn a_walker_that_is_put_elsewhere_is_not_carried_by_its_old_platform() {
    // A respawn, a restart of the level, and a shift of the whole world.
    for (walker_to, lift_to, end) in [
        ([500.0, 200.0], 5.0, 199.5),
        ([0.0, 90.0], -200.0, 89.5),
        ([-999.0, 0.0], -999.0, 0.0),
    ] {
        on_every_stage(|stage| {
            let lift = stage.add(Body::kinematic, boxed([-50.0, -10.0], [50.0, 0.0]));
            assert!(stage.step(0.0).is_on_floor());
            stage
                .world
                .set_position(stage.walker.body(), stage.scaled(walker_to))
                .unwrap();
            stage
                .world
                .set_position(lift, stage.scaled([lift_to, 0.0]))
                .unwrap();
            stage.world.restore(&stage.world.snapshot());
            stage.step(0.0);
            assert_eq!(stage.at(), Vec2::new(walker_to[0], end));
        });
    }
}

#[test]
fn a_platform_that_is_no_longer_solid_carries_nobody() {
    on_every_stage(|stage| {
        let lift = stage.add(Body::kinematic, boxed([-50.0, -10.0], [50.0, 0.0]));
        assert!(stage.step(0.0).is_on_floor());
        stage.world.set_enabled(lift, false).unwrap();
        stage
            .world
            .set_position(lift, stage.scaled([-900.0, 0.0]))
            .unwrap();
        stage.step(0.0);
        assert_eq!(stage.at(), Vec2::new(0.0, -0.5));
    });
}

#[test]
fn a_walker_whose_up_is_turned_over_stands_on_the_ceiling() {
    on_every_stage(|stage| {
        stage.ground("-50,0 50,0");
        let ceiling = stage.add(Body::fixed, boxed([-50.0, 40.0], [50.0, 50.0]));
        assert!(stage.step(0.0).is_on_floor());
        stage.walker.set_up_direction(stage.scaled([0.0, -1.0]));
        let delta = stage.scaled([0.0, 99.0]);
        let walked = stage.walker.step(&mut stage.world, delta).unwrap();
        assert_eq!(
            (walked.floor.map(|floor| floor.body), stage.at().y),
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
    on_every_stage(|stage| {
        stage.ground("-50,0 200,0 200,99 300,99");
        stage.walker = stage.walker.pushing();
        let crates = [20.0, 50.0].map(|x| stage.add(Body::new, boxed([x, 0.0], [x + 20.0, 20.0])));
        stage.step(0.0);
        let steps: Vec<Walked> = (0..100).map(|_| stage.step(2.0)).collect();
        assert!(
            steps[..76]
                .iter()
                .all(|walked| walked.wall.is_none() && walked.is_on_floor())
        );
        assert_eq!(
            [&steps[0].shoved, &steps[9].shoved, &steps[50].shoved],
            [&[][..], &crates[..1], &crates]
        );
        assert_near(steps[49].moved.position.x / stage.scale.x, 100.0, 1e-3);
        assert_near(stage.at().x, 154.0, 1e-3);
        assert!(
            steps[99].shoved.is_empty()
                && steps[99].wall.is_some_and(|wall| wall.body == crates[0])
        );
        assert!(crates.iter().all(|&id| stage.world.is_clear(id).unwrap()));
    });
}

#[test]
fn a_pushing_walker_stops_at_a_body_that_resists() {
    on_every_stage(|stage| {
        stage.ground("-50,0 200,0");
        stage.walker = stage.walker.pushing();
        let post = stage.add(
            |shape| Body::new(shape).resisting(),
            boxed([20.0, 0.0], [40.0, 20.0]),
        );
        assert!((0..20).all(|_| stage.step(2.0).shoved.is_empty()));
        assert_near(stage.at().x, 14.0, 1e-3);
        assert_eq!(position(&stage.world, post), Vec2::ZERO);
    });
}
