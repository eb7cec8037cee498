//! Faults that users have met in other broad phases, and the rules of handles
//! and events.

use hairline::{Body, BodyId, EventKind, Filter, Pose, Rect, Shape, Vec2, World, WorldError};

use crate::common::*;

fn ball(world: &mut World, at: [f32; 2], radius: f32) -> BodyId {
    world
        .insert(Body::new(Shape::circle(radius).unwrap()).at(at))
        .unwrap()
}

#[test]
fn a_body_that_moved_a_little_is_still_removed() {
    let mut world = World::new();
    let first = ball(&mut world, [7251.0, 8597.0], 6.0);
    (1..=20).for_each(|i| _ = ball(&mut world, [7251.0 + i as f32, 8597.0], 6.0));
    world.update();
    world.set_position(first, [7256.0, 8597.0]).unwrap();
    world.remove(first).unwrap();
    for _ in 0..2 {
        let found = world.in_rect(
            Rect::from_corners([f32::NEG_INFINITY; 2], [f32::INFINITY; 2]),
            Filter::ALL,
        );
        assert!(found.len() == 20 && world.len() == 20 && !found.contains(&first));
        assert!(
            world
                .contacts()
                .all(|pair| pair.a != first && pair.b != first)
        );
        world.update();
    }
}

#[test]
fn a_removed_body_leaves_its_pairs_at_once_and_its_handle_stays_dead() {
    let mut world = World::new();
    let first = world.insert(Body::new(boxed([0.0; 2], [2.0; 2]))).unwrap();
    let second = world
        .insert(Body::new(boxed([1.0; 2], [3.0; 2])).with_tag(9))
        .unwrap();
    world.update();
    assert_eq!(world.contacts().count(), 1);
    world.remove(second).unwrap();
    assert_eq!(
        (world.contacts().count(), world.contacts_of(first).count()),
        (0, 0)
    );
    assert_ne!(ball(&mut world, [99.0; 2], 1.0), second);
    assert_eq!(
        world.set_position(second, [0.0; 2]),
        Err(WorldError::StaleBody { body: second })
    );
    world.update();
    let events: Vec<_> = world
        .events_of(first)
        .map(|event| (event.kind, event.b, event.tag_b))
        .collect();
    assert_eq!(events, [(EventKind::Ended, second, 9)]);
}

#[test]
fn a_query_sees_a_move_with_no_update() {
    let mut world = World::new();
    let id = ball(&mut world, [0.0; 2], 10.0);
    world.set_position(id, [100.0, 0.0]).unwrap();
    assert_eq!(
        (
            world.at_point([100.0, 0.0], Filter::ALL),
            world.at_point([0.0, 0.0], Filter::ALL)
        ),
        (vec![id], vec![])
    );
}

#[test]
fn a_world_of_one_body_is_searched() {
    let mut world = World::new();
    let area = boxed([-500.0; 2], [500.0; 2]);
    for count in 1..=2 {
        ball(&mut world, [0.0; 2], 100.0);
        assert_eq!(world.overlapping(here(&area), Filter::ALL).len(), count);
    }
}

#[test]
fn negative_coordinates_are_found() {
    let mut world = World::new();
    let id = ball(&mut world, [-0.3, 0.0], 0.0);
    assert_eq!(
        world.overlapping(Shape::circle(0.6).unwrap().at([0.2, 0.0]), Filter::ALL),
        [id]
    );
    world
        .insert(Body::fixed(boxed([0.0; 2], [16.0; 2])))
        .unwrap();
    world
        .set_shape(id, boxed([-6.0, 2.0], [2.0, 10.0]))
        .unwrap();
    world.set_position(id, [0.0; 2]).unwrap();
    world.update();
    assert_eq!(
        world.contacts_of(id).next().unwrap().contact.push(),
        Vec2::new(-2.0, 0.0)
    );
}

#[test]
fn bad_values_change_nothing() {
    let mut world = World::new();
    let id = ball(&mut world, [1.0, 2.0], 1.0);
    let before = world.body(id).unwrap().clone();
    let errors = [
        world.set_position(id, [f32::INFINITY, 0.0]),
        world.set_pose(id, Pose::new([0.0; 2], f32::NAN)),
        world.set_weight(id, 0.0),
        world.insert(before.clone().at([0.0, f32::NAN])).map(drop),
        world.set_ignored(id, BodyId::from_bits(5 << 32), true),
    ];
    assert_eq!(
        errors.map(|result| result.unwrap_err().to_string()),
        [
            "the position (inf, 0) is not finite",
            "the angle is not finite",
            "the weight is 0, and has to be finite and above zero",
            "the position (0, NaN) is not finite",
            "body 5v0 is not in this world; it may have been removed",
        ]
    );
    assert_eq!((world.len(), world.body(id)), (1, Ok(&before)));
}

#[test]
fn a_concave_contact_is_that_of_the_update_though_it_is_worked_out_later() {
    let mut world = World::new();
    let id = ball(&mut world, [0.5, 3.0], 1.0);
    world
        .insert(
            Body::fixed(
                Shape::polygon(points("(0, 0) (9, 0) (9, 1) (1, 1) (1, 9) (0, 9)")).unwrap(),
            )
            .at([0.25, 0.0]),
        )
        .unwrap();
    world.update();
    world.set_position(id, [50.0, 50.0]).unwrap();
    assert_eq!(
        world.contacts().next().unwrap().contact.push(),
        Vec2::new(-1.25, 0.0)
    );
}

/// The pairs of balls of diameter 100 that overlap or touch. Their positions are
/// whole numbers, so this is exact.
fn pairs_by_sweeping(world: &World, ids: impl Iterator<Item = BodyId>) -> Vec<[BodyId; 2]> {
    let mut balls: Vec<_> = ids
        .map(|id| (world.body(id).unwrap().position(), id))
        .collect();
    balls.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    let mut pairs = Vec::new();
    for (number, &(first, a)) in balls.iter().enumerate() {
        let in_reach = |(second, _): &&(Vec2, BodyId)| second.x - first.x <= 100.0;
        for &(second, b) in balls[number + 1..].iter().take_while(in_reach) {
            if (second - first).dot(second - first) <= 100.0 * 100.0 {
                pairs.push([a.min(b), a.max(b)]);
            }
        }
    }
    pairs.sort();
    pairs
}

/// A tree of this size is rebuilt over several updates.
#[test]
fn a_large_crowd_keeps_its_pairs_while_bodies_drift_jump_come_and_go() {
    check_large_crowd(0.75);
}

/// Those that move are given a tree of their own.
#[test]
fn a_large_crowd_keeps_its_pairs_when_few_of_it_move() {
    check_large_crowd(0.08);
}

fn check_large_crowd(moving_share: f32) {
    let rng = &mut Rng::with_seed(1);
    let whole = |rng: &mut Rng, most: i32| Vec2::from([0; 2].map(|_| rng.i32(-most..=most) as f32));
    let spawn = |world: &mut World, rng: &mut Rng| {
        let id = ball(world, whole(rng, 7000).to(), 50.0);
        let speed = if rng.f32() < moving_share { 6 } else { 0 };
        (id, whole(rng, speed))
    };
    let mut world = World::new();
    let mut crowd: Vec<_> = (0..5000).map(|_| spawn(&mut world, rng)).collect();
    let mut walls = Vec::new();
    for _ in 0..500 {
        let wall = Body::fixed(Shape::circle(50.0).unwrap()).at(whole(rng, 7000));
        walls.push(world.insert(wall).unwrap());
    }
    let mut saved = (world.snapshot(), crowd.clone());
    for frame in 0..150 {
        let mut poses = Vec::new();
        for &(id, velocity) in &crowd {
            // Now and then any one is nudged, or all are.
            let is_nudged = frame % 40 == 39 || rng.usize(..5000) == 0;
            let step = if is_nudged { whole(rng, 60) } else { velocity };
            if step != Vec2::ZERO {
                poses.push((id, Pose::from(world.body(id).unwrap().position() + step)));
            }
        }
        if frame % 2 == 1 {
            world.set_poses(poses).unwrap();
        } else {
            for (id, pose) in poses {
                world.set_pose(id, pose).unwrap();
            }
        }
        let (jumper, _) = crowd[rng.usize(..crowd.len())];
        world.set_position(jumper, whole(rng, 7000)).unwrap();
        for _ in 0..rng.usize(..4) {
            let (id, _) = crowd.swap_remove(rng.usize(..crowd.len()));
            world.remove(id).unwrap();
        }
        for _ in 0..rng.usize(..4) {
            crowd.push(spawn(&mut world, rng));
        }
        if frame == 120 {
            saved = (world.snapshot(), crowd.clone());
        } else if frame == 130 {
            world.restore(&saved.0);
            crowd.clone_from(&saved.1);
        }
        for &(id, _) in crowd.iter().step_by(10) {
            let rim = world.body(id).unwrap().position() + Vec2::new(49.0, 0.0);
            let found = world.at_point(rim, Filter::ALL);
            let count = found.iter().filter(|&&other| other == id).count();
            assert_eq!(count, 1, "frame {frame}");
        }
        world.update();

        let mut found: Vec<_> = world.contacts().map(|pair| [pair.a, pair.b]).collect();
        found.sort();
        let ids = crowd.iter().map(|&(id, _)| id).chain(walls.iter().copied());
        let mut expected = pairs_by_sweeping(&world, ids);
        expected.retain(|pair| !pair.iter().all(|id| walls.contains(id)));
        assert!(expected.len() > 1000 && found == expected, "frame {frame}");
    }
}

#[test]
fn queries_run_on_many_threads_at_once() {
    let mut world = World::new();
    let (ids, world): (Vec<BodyId>, _) = (
        (0..8)
            .map(|i| ball(&mut world, [3.0 * i as f32, 0.0], 1.0))
            .collect(),
        &world,
    );
    std::thread::scope(|scope| {
        for (i, id) in ids.into_iter().enumerate() {
            scope.spawn(move || {
                assert_eq!(world.at_point([3.0 * i as f32, 0.0], Filter::ALL), [id])
            });
        }
    });
}

#[cfg(feature = "rayon")]
#[test]
fn any_number_of_threads_gives_the_same_bits_in_the_same_order() {
    let run = || {
        let rng = &mut Rng::with_seed(1);
        let mut world = World::new();
        let mut log = Vec::new();
        let shapes: Vec<Shape> = (0..64)
            .map(|i| {
                Twin::of(&if i == 0 {
                    random::concave(rng, 1.0)
                } else {
                    random::convex(rng, 1.0)
                })
                .shape
            })
            .collect();
        let body =
            |i: usize| if i.is_multiple_of(5) { Body::fixed } else { Body::new }(shapes[i % 64].clone());
        let ids: Vec<BodyId> = (0..8000)
            .map(|i| world.insert(body(i).at(random::point(rng, 70.0))).unwrap())
            .collect();
        for frame in 0..8 {
            let jostled = |&id: &BodyId| {
                let position = world.body(id).unwrap().position() + random::point(rng, 0.3).into();
                (id, Pose::new(position, frame as f32))
            };
            let poses: Vec<_> = ids.iter().step_by(1 + frame % 3).map(jostled).collect();
            world.set_poses(poses).unwrap();
            world.update();
            log.extend(world.contacts().map(|pair| format!("{pair:?}")));
            log.extend(
                world
                    .events()
                    .map(|event| format!("{:?}", (event.kind, event.a, event.b))),
            );
        }
        log
    };
    let [one, two, five] = [1, 2, 5].map(|threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(run)
    });
    assert!(one.len() > 20_000 && one == two && one == five);
}
