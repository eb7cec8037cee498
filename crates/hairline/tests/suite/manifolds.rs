use hairline::{Pose, Shape};

use crate::common::*;

#[track_caller]
fn assert_points(a: hairline::Placed, b: hairline::Placed, expected: &[([f32; 2], f64)]) {
    for manifold in [a.manifold(b), b.manifold(a)] {
        let mut points = manifold.to_vec();
        points.sort_by(|p, q| p.point.x.total_cmp(&q.point.x));
        assert_eq!(points.len(), expected.len(), "{points:?}");
        for (got, &(point, depth)) in points.iter().zip(expected) {
            assert_near_point(got.point, point, 1e-4);
            assert_near(got.depth, depth, 1e-4);
        }
    }
}

#[test]
fn flat_contacts_have_two_points_and_others_one() {
    let floor = boxed([0.0, -4.0], [10.0, 0.0]);
    let block = Shape::rect(4.0, 2.0).unwrap();
    let ball = Shape::circle(5.0).unwrap();
    let pill = Shape::capsule([-1.0, 0.0], [1.0, 0.0], 1.0).unwrap();
    let stick = Shape::segment([0.0, 0.0], [0.0, 3.0]).unwrap();
    assert_points(
        block.at([9.0, 1.0]),
        here(&floor),
        &[([7.0, 0.0], 0.0), ([10.0, 0.0], 0.0)],
    );
    assert_points(
        block.at([5.0, 0.5]),
        here(&floor),
        &[([3.0, -0.25], 0.5), ([7.0, -0.25], 0.5)],
    );
    assert_points(block.at([12.0, 1.0]), here(&floor), &[([10.0, 0.0], 0.0)]);
    assert_points(
        pill.at([5.0, 0.8]),
        here(&floor),
        &[([4.0, -0.1], 0.2), ([6.0, -0.1], 0.2)],
    );
    assert_points(stick.at([5.0, -1.0]), here(&floor), &[([5.0, -0.5], 1.0)]);
    assert_points(ball.at([13.0, 4.0]), here(&floor), &[([10.0, 0.0], 0.0)]);
    assert_points(ball.at([8.0, 0.0]), here(&ball), &[([4.0, 0.0], 2.0)]);
    assert_points(
        block.at(Pose::from_cos_sin([5.0, 1.8], 0.8, 0.6)),
        here(&floor),
        &[([4.0, -0.1], 0.2)],
    );
}

#[test]
fn a_compound_gives_points_for_each_part_that_meets() {
    let table = union(&[
        boxed([0.0, 0.0], [1.0, 3.0]),
        boxed([0.0, 3.0], [9.0, 4.0]),
        boxed([8.0, 0.0], [9.0, 3.0]),
    ]);
    let floor = boxed([-9.0, -1.0], [19.0, 0.0]);
    let members: Vec<usize> = here(&table)
        .manifold(here(&floor))
        .iter()
        .map(|point| point.part_a.member())
        .collect();
    assert_eq!(members, [0, 0, 2, 2]);
}

#[test]
fn each_point_is_within_half_its_depth_of_both_shapes() {
    let dot = Shape::circle(0.0).unwrap();
    let mut pairs = 0;
    for seed in 0..cases(20_000) {
        let rng = &mut Rng::with_seed(seed);
        let [a, b] =
            [0; 2].map(|_| Twin::of(&random::convex(rng, 1.0).at(random::point(rng, 0.7))));
        let manifold = a.placed().manifold(b.placed());
        assert_eq!(
            manifold.first().map(|point| point.depth),
            a.placed().contact(b.placed()).map(|contact| contact.depth)
        );
        for point in &manifold {
            let half = point.normal * (0.5 * point.depth);
            assert!(
                dot.at(point.point - half).is_within(a.placed(), 1e-3),
                "seed {seed}"
            );
            assert!(
                dot.at(point.point + half).is_within(b.placed(), 1e-3),
                "seed {seed}"
            );
        }
        pairs += u64::from(manifold.len() == 2);
    }
    assert!(pairs > 1000);
}
