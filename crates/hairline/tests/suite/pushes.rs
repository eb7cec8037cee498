//! Pushes out of unions: they part the shapes, and nothing shorter does.

use std::f32::consts::TAU;

use hairline::{Placed, Pose, Relation, Shape, Vec2};

use crate::common::*;

/// A depth is promised to 1e-5 of the two sizes, and each shape here is about 1
/// in size.
const DEPTH_ERROR: f32 = 2e-5;

/// Tries positions on rings inside the push. Verdicts are checked against the
/// oracle elsewhere.
fn shorter_push(shape: &Shape, pose: Pose, other: Placed, limit: f32) -> Option<Vec2> {
    let ring = |radius: f32| {
        (0..180).map(move |i| Pose::new([0.0; 2], i as f32 * TAU / 180.0).to_world([radius, 0.0]))
    };
    let mut offsets = (1..=16).flat_map(|step| ring(limit * step as f32 / 16.0));
    offsets.find(|&offset| {
        !shape
            .at(pose.with_position(pose.position() + offset))
            .overlaps(other)
    })
}

fn scatter(rng: &mut Rng, count: u32, spread: f32, size: f32) -> Shape {
    let members: Vec<Twin> = (0..count)
        .map(|_| Twin::of(&random::convex(rng, size).at(random::point(rng, spread))))
        .collect();
    Shape::compound(members.iter().map(Twin::placed)).unwrap()
}

fn assert_shortest(count: u64, make: impl Fn(&mut Rng) -> Shape) {
    let mut overlapping = 0;
    for seed in 0..cases(count) {
        let rng = &mut Rng::with_seed(seed);
        let shape = make(rng);
        let other = make(rng);
        let [pose, other_pose] =
            [0; 2].map(|_| Pose::new(random::point(rng, 0.7), between(rng, 0.0, TAU)));
        let a = shape.at(pose);
        let b = other.at(other_pose);
        let Some(contact) = a.contact(b) else {
            continue;
        };
        overlapping += 1;
        let freed = a.pushed_out_of(b);
        assert!(
            contact.is_shortest && !shape.at(freed).overlaps(b),
            "seed {seed}"
        );
        assert!(
            ((freed.position() - pose.position()).length() - contact.depth).abs() < DEPTH_ERROR,
            "seed {seed}"
        );
        assert!(
            (b.contact(a).unwrap().depth - contact.depth).abs() < DEPTH_ERROR,
            "seed {seed}"
        );
        assert_eq!(
            shorter_push(&shape, pose, b, (contact.depth - DEPTH_ERROR).max(0.0)),
            None,
            "seed {seed}: {contact:?}"
        );
    }
    assert!(overlapping * 2 > cases(count));
}

#[test]
fn no_shorter_push_parts_concave_polygons() {
    assert_shortest(300, |rng| Twin::of(&random::concave(rng, 1.0)).shape);
}

#[test]
fn no_shorter_push_parts_compounds_with_round_and_thin_members() {
    assert_shortest(200, |rng| scatter(rng, 5, 0.8, 0.5));
}

#[test]
fn thirty_parts_a_side_are_within_the_budget() {
    assert_shortest(10, |rng| scatter(rng, 30, 1.5, 0.35));
}

#[test]
fn no_shorter_push_parts_compounds_of_tiles() {
    for seed in 0..cases(300) {
        let rng = &mut Rng::with_seed(seed);
        let mut tiles = |count| {
            let cells = (0..count).map(|_| [rng.i32(0..5) as f32, rng.i32(0..5) as f32]);
            union(
                &cells
                    .map(|[x, y]| boxed([x, y], [x + 1.0, y + 1.0]))
                    .collect::<Vec<_>>(),
            )
        };
        let shape = tiles(1 + seed % 3);
        let wall = tiles(25);
        let start = Vec2::new(rng.i32(-8..8) as f32, rng.i32(-8..8) as f32) / 4.0;
        // With everything on quarters, so is the best position, slots that fit
        // exactly included.
        let offsets =
            (-40..=40).flat_map(|x| (-40..=40).map(move |y| Vec2::new(x as f32, y as f32) / 4.0));
        let clear = offsets.filter(|&offset| !shape.at(start + offset).overlaps(here(&wall)));
        let best = clear.map(Vec2::length).fold(f32::INFINITY, f32::min);
        assert_near(
            shape
                .at(start)
                .contact(here(&wall))
                .map_or(0.0, |contact| contact.depth),
            best.into(),
            1e-6,
        );
        assert_eq!(
            (shape.at(start).pushed_out_of(here(&wall)).position() - start).length(),
            best,
            "seed {seed}"
        );
    }
}

#[test]
fn a_slot_counts_as_free_only_if_a_position_fits_it() {
    let slot = |left: f32| {
        union(&[
            boxed([-100.0, -100.0], [left, 100.0]),
            boxed([left + 16.0, -100.0], [100.0, 100.0]),
        ])
    };
    for shape in [
        Shape::rect(16.0, 16.0).unwrap(),
        Shape::circle(8.0).unwrap(),
    ] {
        assert_eq!(
            shape
                .at([3.0, 5.0])
                .pushed_out_of(here(&slot(-8.0)))
                .position(),
            Vec2::new(0.0, 5.0)
        );
        // Far out, f32 positions are 0.0625 apart, and the slot's middle falls
        // between two.
        let wall = slot(-8.03125);
        let a = shape.at([1e6 + 3.0, 5.0]);
        let b = wall.at([1e6, 0.0]);
        assert!(a.contact(b).unwrap().depth > 90.0);
        assert!(!shape.at(a.pushed_out_of(b)).overlaps(b));
    }
}

#[test]
fn depth_does_not_depend_on_the_distance_from_the_origin() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let a = Twin::of(&random::concave(rng, 1.0));
        let b = Twin::of(&random::concave(rng, 1.0));
        let depth = |x: f32| {
            let first = a.pose.with_position([x + 0.5, x]);
            let second = b.pose.with_position([x, x + 0.25]);
            a.shape
                .at(first)
                .contact(b.shape.at(second))
                .map(|contact| contact.depth)
        };
        assert_eq!(depth(0.0), depth(1e6));
    }
}

#[test]
fn past_the_budget_the_push_still_parts_them_and_says_so() {
    let rng = &mut Rng::with_seed(1);
    let shape = scatter(rng, 400, 5.0, 0.2);
    let other = scatter(rng, 400, 5.0, 0.2);
    let a = here(&shape);
    let b = here(&other);
    let contact = a.contact(b).unwrap();
    assert!(!contact.is_shortest && contact.depth < 16.0);
    assert_ne!(
        shape.at(a.pushed_out_of(b)).relation(b),
        Relation::Overlapping
    );
}

#[test]
fn a_contact_names_the_members_that_met() {
    let ball = Shape::circle(8.0).unwrap();
    let laser = Shape::rect(100.0, 1.0).unwrap();
    let ship = Shape::polygon(points("(0, 0) (40, 10) (0, 20) (10, 10)")).unwrap();
    let boss = Shape::compound([
        ship.at([-60.0, -10.0]),
        ball.at([0.0, 0.0]),
        laser.at([50.0, 0.0]),
    ])
    .unwrap();
    for (at, member) in [([-50.0, 12.0], 0), ([0.0, 15.0], 1), ([90.0, 5.0], 2)] {
        let contact = ball.at(at).contact(here(&boss)).unwrap();
        assert_eq!(
            (contact.part_a.member(), contact.part_b.member()),
            (0, member)
        );
        assert_eq!(boss.parts()[contact.part_b.index()].id, contact.part_b);
    }
}

#[test]
fn the_far_end_of_a_wall_does_not_change_the_push_beside_it() {
    // The wall is clear of the start, so the search meets it only on its way.
    let wall = |reach: f32| Shape::rect_from_corners([-reach, 1.125], [0.75 * reach, reach]);
    let walls = [wall(16.0).unwrap(), wall(1e4).unwrap()];
    let rng = &mut Rng::with_seed(1);
    for _ in 0..cases(1500) {
        let post = Shape::regular_polygon(rng.usize(3..7), 1.0).unwrap();
        let post = post.at(Pose::new([0.0, 0.0], between(rng, 0.0, TAU)));
        let shape = Shape::regular_polygon(rng.usize(3..6), 0.4).unwrap();
        let position = [between(rng, -0.5, 0.5), between(rng, 0.0, 0.6)];
        // An upright wall's arithmetic would not round at all.
        let tilt = Pose::new([0.0, 0.0], between(rng, 0.0, TAU));
        let pose = Pose::new(tilt.to_world(position), between(rng, 0.0, TAU));
        let shape = shape.at(pose);

        let [by_small, by_huge] = walls.each_ref().map(|wall| {
            let both = Shape::compound([post, wall.at([0.0, 0.0])]).unwrap();
            shape.contact(both.at(tilt)).unwrap().depth
        });
        assert!((by_small - by_huge).abs() < 1e-4, "{by_small}, {by_huge}");
    }
}
