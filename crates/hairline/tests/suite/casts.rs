use hairline::{Filter, Motion, Pose, Relation, Shape, Vec2};
use hairline_oracle::{Figure, first_touch};

use crate::common::*;

#[test]
fn casts_that_broke_other_libraries_are_right() {
    let block = boxed([0.0; 2], [100.0; 2]);
    let floor = boxed([-10.0, -1.0], [10.0, 0.0]);
    let unit = boxed([0.0; 2], [1.0; 2]);
    let wide = boxed([-1280.0, -1920.0], [1280.0, -1728.0]);
    for (shape, start, delta, target, time, normal, point) in [
        (
            circle(0.5),
            [2.3481255, 40.413624],
            [0.0, -0.10616669],
            boxed([1.0, 39.0], [2.0, 40.0]),
            0.515458925,
            [0.6962509, 0.7177985],
            [2.0, 40.0],
        ),
        (
            circle(1.0),
            [50.0, 200.0],
            [0.0, -100.0],
            block.clone(),
            0.99,
            [0.0, 1.0],
            [50.0, 100.0],
        ),
        (
            circle(1.0),
            [25.0, -25.0],
            [0.0, 100.0],
            block,
            0.24,
            [0.0, -1.0],
            [25.0, 0.0],
        ),
        (
            boxed([-1.0; 2], [1.0; 2]),
            [0.0; 2],
            [100.0, 0.0],
            boxed([9.0, -1.5], [11.0, 1.5]),
            0.08,
            [-1.0, 0.0],
            [9.0, 0.0],
        ),
        (
            circle(0.5166),
            [123.4, 2.0],
            [0.0, -10.0],
            boxed([-500.0, -1000.0], [500.0, 0.0]),
            0.148339999,
            [0.0, 1.0],
            [123.4, 0.0],
        ),
        (
            unit.clone(),
            [0.0; 2],
            [1.0, -1.0],
            floor.clone(),
            0.0,
            [0.0, 1.0],
            [0.5, 0.0],
        ),
        (
            boxed([0.0; 2], [2.0; 2]),
            [0.0; 2],
            [1.0, 0.0],
            boxed([1.5, -5.0], [4.0, 5.0]),
            0.0,
            [-1.0, 0.0],
            [1.5, 1.0],
        ),
        (
            circle(1.0),
            [-1.5, 0.0],
            [-1.0, 0.0],
            circle(1.0),
            0.0,
            [-1.0, 0.0],
            [-1.0, 0.0],
        ),
        (
            circle(96.0),
            [216.02324, -1632.0032],
            [-10.606623; 2],
            wide,
            0.0,
            [0.0, 1.0],
            [216.02324, -1728.0],
        ),
        (
            circle(0.5),
            [0.0; 2],
            [1000.0, 0.0],
            boxed([500.0, -10.0], [500.125, 10.0]),
            0.4995,
            [-1.0, 0.0],
            [500.0, 0.0],
        ),
    ] {
        let hit = shape.at(start).cast(delta, here(&target)).unwrap();
        assert_eq!(
            world_of([target.clone()])
                .cast(shape.at(start), delta, Filter::ALL)
                .unwrap()
                .hit,
            hit
        );
        assert_near(hit.time, time, 1e-7);
        assert_near_point(hit.normal, normal, 1e-6);
        assert_near_point(hit.point, point, 1e-5);
        assert_eq!(hit.started_inside, shape.at(start).overlaps(here(&target)));
    }
    for delta in [[3.0, 0.0], [0.0, 1.0], [0.0, 0.0], [f32::NAN, 0.0]] {
        assert_eq!(here(&unit).cast(delta, here(&floor)), None);
    }
}

#[test]
fn cast_times_agree_with_the_oracle_and_end_clear() {
    let mut hits = 0;
    for seed in 0..cases(3000) {
        let rng = &mut Rng::with_seed(seed);
        let size = 10f32.powf(between(rng, -2.0, 3.0));
        let center = [0.0, 0.0, 1e4][rng.usize(..3)];
        let [first, second] = [0; 2].map(|_| {
            let figure = if rng.u32(..6) == 0 {
                random::concave(rng, size)
            } else {
                random::convex(rng, size)
            };
            figure.at(random::point(rng, 2.0 * size).map(|value| value + center))
        });
        let delta = (Vec2::from(second.position) - first.position.into()
            + random::point(rng, size).into())
            * between(rng, 0.3, 3.0);
        let a = Twin::of(&first);
        let b = Twin::of(&second);
        let hit = a.placed().cast(delta, b.placed());
        match exact_relation(&first, &second) {
            Relation::Overlapping => {
                assert!(
                    hit.is_some_and(|hit| hit.started_inside && hit.time == 0.0),
                    "seed {seed}"
                )
            }
            Relation::Touching => {}
            Relation::Apart => {
                let expected = first_touch(&first, delta.into(), &second);
                assert_eq!(hit.is_some(), expected.is_some(), "seed {seed}");
                let Some((hit, time)) = hit.zip(expected) else {
                    continue;
                };
                assert!(
                    (f64::from(hit.time) - time).abs() < 1e-6,
                    "seed {seed}: {hit:?} {time}"
                );
                assert_ne!(
                    exact_relation(&first.at(hit.position.into()), &second),
                    Relation::Overlapping,
                    "seed {seed}"
                );
                let slack = 1e-5 * size + 5e-7 * center;
                let ideal = a.pose.position() + delta * hit.time;
                assert!(
                    (hit.position - ideal).length() <= 8.0 * slack,
                    "seed {seed}"
                );
                for shape in [a.shape.at(a.pose.with_position(ideal)), b.placed()] {
                    assert!(
                        circle(0.0).at(hit.point).is_within(shape, slack),
                        "seed {seed}"
                    );
                }
                assert!(hit.normal.dot(delta) < 0.0, "seed {seed}");
                hits += 1;
            }
        }
    }
    assert!(hits > 800, "{hits}");
}

#[test]
fn on_a_grid_a_cast_hits_exactly_when_going_on_would_overlap() {
    for seed in 0..cases(3000) {
        let rng = &mut Rng::with_seed(seed);
        let [first, second] = [0; 2].map(|_| {
            let count = rng.u32(1..6);
            Figure::new(random::on_grid(rng, count, 3, 1.0))
                .at([0; 2].map(|_| rng.i32(-2..=2) as f32))
        });
        let a = Twin::of(&first);
        let b = Twin::of(&second);
        let delta = Vec2::new(rng.i32(-4..=4) as f32, rng.i32(-4..=4) as f32);
        if first.outer.len() <= 2 && second.outer.len() <= 2 {
            continue;
        }
        let overlaps_at = |step: u32| {
            a.shape
                .at(a.pose.position() + delta * (step as f32 / 1024.0))
                .overlaps(b.placed())
        };
        let expected = (0..=1025).find(|&step| overlaps_at(step));
        let hit = a.placed().cast(delta, b.placed());
        assert_eq!(hit.is_some(), expected.is_some(), "seed {seed}");
        hit.zip(expected)
            .inspect(|(hit, step)| assert_near(hit.time, f64::from(*step) / 1024.0, 1.0 / 1023.0));
    }
}

#[test]
fn a_point_or_segment_passes_neither_a_segment_nor_a_joint_nor_a_seam() {
    let segment = |a, b| Shape::segment(a, b).unwrap();
    let walls = [
        vec![segment([-1.0, 0.0], [1.0, 0.0])],
        vec![
            segment([-1.0, 1.0], [0.0, 0.0]),
            segment([0.0, 0.0], [1.0, 1.0]),
        ],
        vec![
            boxed([-1.0, -1.0], [0.0, 0.0]),
            boxed([0.0, -1.0], [1.0, 0.0]),
        ],
        vec![
            boxed([-1.0, 0.0], [0.0, 1.0]),
            boxed([0.0, -1.0], [1.0, 0.0]),
        ],
    ];
    for (pieces, mover) in walls
        .iter()
        .flat_map(|wall| [circle(0.0), segment([0.0, 0.0], [0.0, 1.0])].map(|mover| (wall, mover)))
    {
        let start = mover.at([0.0, 2.0]);
        let delta = [0.0, -8.0];
        let mut world = world_of(pieces.clone());
        for hit in [
            start.cast(delta, here(&union(pieces))).unwrap(),
            world.cast(start, delta, Filter::ALL).unwrap().hit,
        ] {
            assert_near(hit.time, 0.25, 1e-6);
            assert!(hit.normal.y > 0.7 && world.cast_any(start, delta, Filter::ALL));
        }
        let id = add(&mut world, &mover, [0.0, 2.0]);
        for _ in 0..5 {
            let position = world.slide(id, delta).unwrap().position;
            assert!(
                position.y >= 0.0 && position.length() < 1e-5,
                "{position} {pieces:?}"
            );
        }
    }
    assert_eq!(
        circle(0.0)
            .at([1.0, 2.0])
            .cast([0.0, -8.0], here(&walls[0][0])),
        None
    );
}

#[test]
fn a_world_cast_is_the_first_of_all_the_pair_casts() {
    let rng = &mut Rng::with_seed(1);
    let mut world = world_of([]);
    for _ in 0..300 {
        let Twin { shape, pose } = Twin::of(&random::convex(rng, 1.0).at(random::point(rng, 30.0)));
        add(&mut world, &shape, pose);
    }
    for _ in 0..cases(300) {
        let mover = Twin::of(&random::convex(rng, 1.0).at(random::point(rng, 30.0)));
        let delta = random::point(rng, 30.0);
        let mut expected: Vec<_> = world
            .bodies()
            .filter_map(|(id, body)| Some((mover.placed().cast(delta, body.placed())?.time, id)))
            .collect();
        expected.sort_by(|a, b| a.partial_cmp(b).unwrap());
        assert!(
            world
                .cast_all(mover.placed(), delta, Filter::ALL)
                .iter()
                .map(|found| (found.hit.time, found.body))
                .eq(expected.iter().copied())
        );
        assert_eq!(
            world
                .cast(mover.placed(), delta, Filter::ALL)
                .map(|found| found.hit.time),
            expected.first().map(|found| found.0)
        );
        assert_eq!(
            world.cast_any(mover.placed(), delta, Filter::ALL),
            !expected.is_empty()
        );
    }
}

#[test]
fn two_moving_balls_meet_halfway() {
    let ball = circle(1.0);
    let impact = ball
        .at([0.0, 0.0])
        .time_of_impact([8.0, 4.0], ball.at([10.0, 0.0]), [-8.0, 4.0])
        .unwrap();
    assert_eq!(
        (impact.time, impact.point, impact.pose_b.position()),
        (0.5, Vec2::new(5.0, 2.0), Vec2::new(6.0, 2.0))
    );
}

#[test]
fn a_swung_laser_finds_a_small_target_in_between() {
    let swing = Motion::new([0.0; 2], 90f32.to_radians());
    for (laser, half) in [
        (boxed([0.0, -0.5], [100.0, 0.5]), 0.5f64),
        (Shape::segment([0.0; 2], [100.0, 0.0]).unwrap(), 0.0),
    ] {
        for (radius, degrees) in [(0.2, 37.0), (0.0, 81.0)] {
            let fly = circle(radius);
            let at = Pose::from_degrees([0.0; 2], degrees).to_world([90.0, 0.0]);
            let impact = here(&laser)
                .time_of_impact(swing, fly.at(at), Motion::NONE)
                .unwrap();
            assert_near(
                impact.time * 90.0,
                f64::from(degrees) - ((half + f64::from(radius)) / 90.0).asin().to_degrees(),
                1e-3,
            );
            assert_eq!(
                here(&laser).time_of_impact(swing, fly.at(at * 1.2), Motion::NONE),
                None
            );
        }
    }
}

#[test]
fn turning_impacts_agree_with_small_steps() {
    let mut hits = 0;
    for seed in 0..cases(300) {
        let rng = &mut Rng::with_seed(seed);
        let [a, b] = [0; 2].map(|_| {
            Twin::of(
                &if rng.bool() {
                    random::concave(rng, 1.0)
                } else {
                    random::convex(rng, 1.5)
                }
                .at(random::point(rng, 2.0)),
            )
        });
        let motions = [0; 2].map(|_| Motion::new(random::point(rng, 2.0), between(rng, -4.0, 4.0)));
        let at = |time: f32| {
            let pose = |twin: &Twin, motion: Motion| {
                Pose::new(
                    twin.pose.position() + motion.delta * time,
                    twin.pose.angle() + motion.turn * time,
                )
            };
            (
                a.shape.at(pose(&a, motions[0])),
                b.shape.at(pose(&b, motions[1])),
            )
        };
        let first = (0..=1000)
            .map(|step| step as f32 / 1000.0)
            .find(|&time| at(time).0.overlaps(at(time).1));
        match a
            .placed()
            .time_of_impact(motions[0], b.placed(), motions[1])
        {
            Some(impact) => {
                assert!(
                    first.is_none_or(|first| impact.time <= first + 1e-5)
                        && at(impact.time).0.is_within(at(impact.time).1, 1e-4),
                    "seed {seed}"
                );
                assert_eq!(
                    a.shape
                        .at(impact.pose_a)
                        .overlaps(b.shape.at(impact.pose_b)),
                    impact.started_inside
                );
                hits += u32::from(!impact.started_inside);
            }
            None => assert_eq!(first, None, "seed {seed}"),
        }
    }
    assert!(hits > 30, "{hits}");
}
