//! Asking about a place: what is nearest, where there is room, and what a swing
//! meets.

use hairline::{
    Body, BodyId, Facing, Filter, Layers, Motion, Pose, Rect, Shape, Vec2, World, WorldError,
};

use crate::common::*;
use crate::scenery::cluttered_world;

fn any_probe(rng: &mut Rng) -> Twin {
    let figure = if rng.u32(..4) == 0 {
        random::concave(rng, 1.5)
    } else {
        random::convex(rng, 1.5)
    };
    Twin::of(&figure.at(random::point(rng, 9.0)))
}

#[test]
fn the_nearest_few_are_the_first_of_all_bodies_by_distance() {
    for seed in 0..cases(150) {
        let rng = &mut Rng::with_seed(seed);
        let world = cluttered_world(rng, 40);
        let probe = any_probe(rng);
        let count = [0, 1, 2, 5, 41, usize::MAX][rng.usize(..6)];
        let distance_to = |id| probe.placed().distance(world.body(id).unwrap().placed());
        let mut distances: Vec<f32> = world.bodies().map(|(id, _)| distance_to(id)).collect();
        distances.sort_by(f32::total_cmp);
        distances.truncate(count);

        let found = world.nearest_k(probe.placed(), count, Filter::ALL);
        assert_eq!(found.len(), distances.len());
        for (near, expected) in found.iter().zip(distances) {
            assert_near(near.distance, expected.into(), 1e-4);
            assert_near(distance_to(near.body), expected.into(), 1e-4);
        }
        assert!(found.is_sorted_by(|a, b| (a.distance, a.body) < (b.distance, b.body)));
    }
}

#[test]
fn no_place_on_a_fine_lattice_is_nearer_than_the_room_that_is_found() {
    let mut outcomes = [0; 2];
    for seed in 0..cases(120) {
        let rng = &mut Rng::with_seed(seed);
        let world = cluttered_world(rng, 60);
        let probe = any_probe(rng);
        let start = probe.pose.position();
        let center = start + random::point(rng, 3.0).into();
        let half = Vec2::new(between(rng, 1.0, 4.0), between(rng, 1.0, 4.0));
        let bounds = Rect::from_corners(center - half, center + half);
        let fence = Shape::polygon(bounds.corners()).unwrap();
        let has_room = |position: Vec2| {
            let shape = probe.shape.at(probe.pose.with_position(position));
            here(&fence).contains_shape(shape)
                && world
                    .bodies()
                    .all(|(_, body)| !shape.overlaps(body.placed()))
        };

        let found = world.find_room_report(probe.placed(), bounds, Filter::ALL);
        assert!(!found.is_cut_short, "seed {seed}");
        assert_eq!(
            found.pose,
            world.find_room(probe.placed(), bounds, Filter::ALL)
        );
        let mut distance = f32::INFINITY;
        if let Some(pose) = found.pose {
            assert!(
                has_room(pose.position()) && pose.direction() == probe.pose.direction(),
                "seed {seed}"
            );
            distance = pose.position().distance(start);
        }
        for column in -20..=20 {
            for row in -20..=20 {
                let position =
                    center + Vec2::new(half.x * column as f32, half.y * row as f32) * 0.05;
                assert!(
                    position.distance(start) >= distance - 1e-3 || !has_room(position),
                    "seed {seed}: {position} beats {found:?}"
                );
            }
        }
        outcomes[usize::from(found.pose.is_some())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count >= 15), "{outcomes:?}");
}

#[test]
fn room_is_found_in_an_exact_fit_and_never_off_the_map() {
    let world = world_of([
        boxed([0.0, 0.0], [40.0, 16.0]),
        boxed([56.0, 0.0], [99.0, 16.0]),
    ]);
    let chest = Shape::rect(16.0, 16.0).unwrap();
    let find = |bounds| {
        world
            .find_room(chest.at([8.0, 8.0]), bounds, Filter::ALL)
            .map(Pose::position)
    };
    assert_eq!(
        find(Rect::new(0.0, 0.0, 99.0, 16.0)),
        Some(Vec2::new(48.0, 8.0))
    );
    assert_eq!(find(Rect::new(0.0, 0.0, 55.0, 31.0)), None);
    assert_eq!(find(Rect::new(f32::NAN, 0.0, 99.0, 99.0)), None);
}

#[test]
fn a_swing_strikes_all_that_it_overlaps_at_any_moment() {
    let mut struck = 0;
    for seed in 0..cases(100) {
        let rng = &mut Rng::with_seed(seed);
        let world = cluttered_world(rng, 25);
        let blade = boxed([1.0, -0.05], [between(rng, 2.0, 6.0), 0.05]);
        let grip = Vec2::from(random::point(rng, 8.0));
        let angle = between(rng, -3.0, 3.0);
        let motion = Motion::new(random::point(rng, 2.0), between(rng, -3.0, 3.0));
        let blade_at = |time: f32| {
            blade.at(Pose::new(
                grip + motion.delta * time,
                angle + motion.turn * time,
            ))
        };

        let hits = world.sweep_all(blade_at(0.0), motion, Filter::ALL);
        assert!(hits.is_sorted_by_key(|hit| hit.hit.time));
        for hit in &hits {
            assert!(
                blade_at(hit.hit.time).is_within(world.body(hit.body).unwrap().placed(), 1e-2),
                "seed {seed}"
            );
        }
        for time in (0..=200).map(|step| step as f32 / 200.0) {
            for id in world.overlapping(blade_at(time), Filter::ALL) {
                assert!(
                    hits.iter()
                        .any(|hit| hit.body == id && hit.hit.time <= time + 1e-4),
                    "seed {seed}"
                );
            }
        }
        struck += hits.len();
    }
    assert!(struck > 100);
}

#[test]
fn a_ray_can_leave_from_where_it_hit() {
    let mut bounces = 0;
    for seed in 0..cases(300) {
        let rng = &mut Rng::with_seed(seed);
        let world = cluttered_world(rng, 25);
        let origin = random::point(rng, 10.0);
        let ray = Vec2::from(random::rotation(rng)) * 20.0;
        let Some(first) = world
            .raycast(origin, ray, Filter::ALL)
            .filter(|first| first.hit.time > 0.0)
        else {
            continue;
        };
        assert_near_point(first.hit.position, first.hit.point.into(), 1e-4);
        let reflected = ray - first.hit.normal * (2.0 * ray.dot(first.hit.normal));
        let second = world.raycast(first.hit.position, reflected, Filter::ALL);
        assert!(
            second.is_none_or(|second| second.hit.time > 0.0),
            "seed {seed}"
        );
        bounces += 1;
    }
    assert!(bounces > 100);
}

#[test]
fn a_filter_that_heeds_one_way_sides_shoots_up_through_a_ledge() {
    let mut world = World::new();
    let ledge = world
        .insert(Body::fixed(boxed([-9.0, -1.0], [9.0, 1.0])).one_way(Facing::PlusY))
        .unwrap();
    let heeding = Filter::ALL.heeding_one_way();
    let ball = circle(0.5);
    for (y, filter, is_stopped) in [
        (5.0, heeding, true),
        (-5.0, heeding, false),
        (0.0, heeding, false),
        (-5.0, Filter::ALL, true),
    ] {
        let from = Vec2::new(0.0, y);
        let delta = Vec2::new(1.0, if y > 0.0 { -9.0 } else { 9.0 });
        let expected = is_stopped.then_some(ledge);
        let firsts = [
            world.raycast(from, delta, filter),
            world.raycast_all(from, delta, filter).pop(),
            world.cast(ball.at(from), delta, filter),
            world.cast_all(ball.at(from), delta, filter).pop(),
            world
                .sweep_all(ball.at(from), Motion::new(delta, 1.0), filter)
                .pop(),
        ];
        assert_eq!(
            firsts.map(|hit| hit.map(|hit| hit.body)),
            [expected; 5],
            "from {y}"
        );
        assert_eq!(
            [
                world.raycast_any(from, delta, filter),
                world.cast_any(ball.at(from), delta, filter)
            ],
            [is_stopped; 2]
        );
    }
}

#[test]
fn a_body_fits_by_the_rules_of_its_moves() {
    let mut world = World::new();
    let slab = |y| Body::fixed(boxed([-50.0, -2.0], [50.0, 0.0])).at([0.0, y]);
    world.insert(slab(0.0).one_way(Facing::PlusY)).unwrap();
    world.insert(slab(12.0).one_way(Facing::PlusY)).unwrap();
    world.insert(slab(13.0).sensor()).unwrap();
    world.insert(slab(14.0).with_mask(Layers::NONE)).unwrap();
    world.insert(slab(18.0)).unwrap();
    let player = add(&mut world, &boxed([-4.0, 0.0], [4.0, 8.0]), [0.0, 0.0]);

    let fits = |low: f32, high: f32| {
        world
            .fits(player, here(&boxed([-4.0, low], [4.0, high])))
            .unwrap()
    };
    assert!(fits(0.0, 16.0));
    assert!(!fits(0.0, 16f32.next_up()), "it would be in the roof");
    assert!(
        !fits(-0.001, 8.0),
        "it would sink into the ledge that it stands on"
    );
    let nowhere = world.fits(player, circle(1.0).at([f32::NAN, 0.0]));
    assert!(matches!(nowhere, Err(WorldError::NonFinitePosition { .. })));
}

#[test]
fn the_forms_that_fill_a_buffer_replace_what_was_in_it() {
    let world = cluttered_world(&mut Rng::with_seed(3), 200);
    let ball = circle(3.0);
    let probe = here(&ball);
    let all = Filter::ALL;
    let rect = Rect::new(-3.0, -3.0, 6.0, 6.0);
    let swing = Motion::new([4.0, 1.0], 1.0);

    #[track_caller]
    fn check<T: Clone + PartialEq + std::fmt::Debug>(expected: Vec<T>, fill: impl Fn(&mut Vec<T>)) {
        assert!(!expected.is_empty());
        let mut buffer = [expected.clone(), expected.clone()].concat();
        fill(&mut buffer);
        assert_eq!(buffer, expected);
    }
    check::<BodyId>(world.at_point([0.0; 2], all), |found| {
        world.at_point_into([0.0; 2], all, found)
    });
    check(world.in_rect(rect, all), |found| {
        world.in_rect_into(rect, all, found)
    });
    check(world.overlapping(probe, all), |found| {
        world.overlapping_into(probe, all, found)
    });
    check(world.intersecting(probe, all), |found| {
        world.intersecting_into(probe, all, found)
    });
    check(world.within(probe, 1.0, all), |found| {
        world.within_into(probe, 1.0, all, found)
    });
    check(world.nearest_k(probe, 4, all), |found| {
        world.nearest_k_into(probe, 4, all, found)
    });
    check(world.raycast_all([0.0; 2], swing.delta, all), |hits| {
        world.raycast_all_into([0.0; 2], swing.delta, all, hits)
    });
    check(world.cast_all(probe, swing.delta, all), |hits| {
        world.cast_all_into(probe, swing.delta, all, hits)
    });
    check(world.sweep_all(probe, swing, all), |hits| {
        world.sweep_all_into(probe, swing, all, hits)
    });
    check(world.visibility([-20.0, 0.0], 30.0, all), |outline| {
        world.visibility_into([-20.0, 0.0], 30.0, all, outline)
    });
    check(
        world.visibility_cone([-20.0, 0.0], 30.0, 1.0, all),
        |outline| world.visibility_cone_into([-20.0, 0.0], 30.0, 1.0, all, outline),
    );
}
