//! `contains_shape` against the oracle.

use hairline::{Pose, Shape};
use hairline_oracle::rough::{Convex, Vector};
use hairline_oracle::{Figure, union_contains};

use crate::common::*;
use crate::unions::{Union, anywhere_together, lattice_figure, patchwork};

/// Judges pairs of an outer and an inner union, which have to give both answers
/// often.
#[track_caller]
fn check(count: u64, make: impl Fn(&mut Rng) -> [Union; 2]) {
    let mut held = 0;
    for seed in 0..cases(count) {
        let [outer, inner] = make(&mut Rng::with_seed(seed));
        let members = outer.figures_at(outer.pose);
        let figures = inner.figures_at(inner.pose);
        let expected = figures
            .iter()
            .all(|figure| union_contains(&members, figure));
        assert_eq!(
            outer.placed().contains_shape(inner.placed()),
            expected,
            "seed {seed}\n{members:?}\n{figures:?}"
        );
        held += u64::from(expected);
    }
    assert!(
        (cases(count) / 10..=cases(count) * 9 / 10).contains(&held),
        "{held} were held"
    );
}

/// A small figure on a lattice, which now and then has a radius of a step or a
/// half.
fn small_figure(rng: &mut Rng, step: f32, cells: i32) -> Union {
    let radius = step * [0.0, 0.0, 0.5, 1.0][rng.usize(..4)];
    Union::compound(&[Figure {
        radius,
        ..lattice_figure(rng, step, cells)
    }])
}

#[test]
fn it_is_exact_across_the_seams_of_a_compound() {
    check(400, |rng| {
        let pair = [Union::compound(&patchwork(rng)), small_figure(rng, 0.5, 7)];
        anywhere_together(rng, pair)
    });
}

#[test]
fn it_is_exact_across_the_cells_of_a_grid() {
    check(300, |rng| {
        let cell = [16.0, 1.0, 0.1][rng.usize(..3)];
        let pair = [
            Union::sharp_grid(rng, cell),
            small_figure(rng, 0.25 * cell, 10),
        ];
        anywhere_together(rng, pair)
    });
}

#[test]
fn it_is_exact_an_ulp_either_side_of_a_concave_outline() {
    check(150, |rng| {
        let outer = Union::of(&random::concave(rng, 10.0).at(random::point(rng, 5.0)));
        let figure = if rng.bool() {
            random::convex(rng, 1.0)
        } else {
            random::concave(rng, 1.0)
        };
        let mut inner = Union::of(&figure.at(outer.pose.to_world(random::point(rng, 4.0)).into()));

        // Halving closes in on the last position that is held.
        let mut inside = inner.pose.position();
        let mut outside = inside + hairline::Vec2::from(random::rotation(rng)) * 20.0;
        for _ in 0..40 {
            let middle = inside.lerp(outside, 0.5);
            if outer
                .placed()
                .contains_shape(inner.shape.at(inner.pose.with_position(middle)))
            {
                inside = middle;
            } else {
                outside = middle;
            }
        }
        inner.pose = inner
            .pose
            .with_position(if rng.bool() { inside } else { outside });
        [outer, inner]
    });
}

#[test]
fn round_outlines_that_touch_from_inside_are_held() {
    let ring = circle(13.0);
    let capsule = Shape::capsule([-20.0, 0.0], [0.0, 0.0], 13.0).unwrap();
    // The second circle keeps it from being one convex part.
    let pair = Shape::compound([here(&ring), ring.at([-9.0, 0.0])]).unwrap();
    let stick = Shape::segment([-5.0, 0.0], [0.0, 0.0]).unwrap();
    for outer in [&ring, &capsule, &pair] {
        for (inner, [x, y]) in [(circle(8.0), [3.0f32, 4.0]), (stick.clone(), [5.0, 12.0])] {
            assert!(here(outer).contains_shape(inner.at([x, y])));
            assert!(!here(outer).contains_shape(inner.at([x.next_up(), y])));
        }
    }

    // The two circles cross at (0, ±4), and the union has its waist there.
    let peanut =
        Shape::compound([circle(5.0).at([-3.0, 0.0]), circle(5.0).at([3.0, 0.0])]).unwrap();
    assert!(here(&peanut).contains_shape(here(&circle(4.0))));
    assert!(!here(&peanut).contains_shape(here(&circle(4f32.next_up()))));
    assert!(here(&peanut).contains_shape(here(&boxed([-6.0, -4.0], [6.0, 4.0]))));
    assert!(!here(&peanut).contains_shape(boxed([-1.0, -4.0], [1.0, 4.0]).at([0.0, 1e-9])));
}

/// The oracle has no exact answer where round outlines cross, so here points
/// are sampled.
#[test]
fn unions_of_round_members_agree_with_sampled_points() {
    const SPACING: f64 = 0.02;
    let mut judged = [0; 2];
    for seed in 0..cases(60) {
        let rng = &mut Rng::with_seed(seed);
        let member = |_| Figure {
            radius: between(rng, 0.3, 1.0),
            ..random::convex(rng, 1.0).at(random::point(rng, 1.0))
        };
        let outer = Union::compound(&(0..4).map(member).collect::<Vec<_>>());
        let figure = random::convex(rng, 0.7).at(random::point(rng, 0.8));
        let members: Vec<Convex> = outer
            .figures_at(Pose::IDENTITY)
            .iter()
            .map(Convex::of)
            .collect();
        let inner = Convex::of(&figure);

        // The most that a sample is outside the union: of those in the figure,
        // and of those near it.
        let mut of_inside = f64::MIN;
        let mut of_near = f64::MIN;
        for column in -100..100 {
            for row in -100..100 {
                let sample = Convex::hull(vec![Vector(column.into(), row.into()) * SPACING], 0.0);
                if !sample.is_near(&inner, SPACING) || sample.gap(&inner).0 > SPACING {
                    continue;
                }
                let gap = members
                    .iter()
                    .map(|member| sample.gap(member).0)
                    .fold(f64::MAX, f64::min);
                of_near = of_near.max(gap);
                if sample.gap(&inner).0 <= 0.0 {
                    of_inside = of_inside.max(gap);
                }
            }
        }
        let is_held = outer.placed().contains_shape(Twin::of(&figure).placed());
        if of_inside > 0.0 || of_near < -SPACING {
            assert_eq!(is_held, of_near < 0.0, "seed {seed}");
            judged[usize::from(is_held)] += 1;
        }
    }
    assert!(judged.iter().all(|&count| count >= 5), "{judged:?}");
}

#[test]
fn a_shape_holds_itself_but_not_its_hole_or_anything_at_a_bad_pose() {
    let frame = Shape::polygon_with_holes(
        points("(0, 0) (9, 0) (9, 9) (0, 9)"),
        [points("(3, 3) (6, 3) (6, 6) (3, 6)")],
    )
    .unwrap();
    let turned = frame.at(Pose::new([1e4, 0.1], 0.7));
    assert!(turned.contains_shape(turned));
    assert!(!here(&frame).contains_shape(here(&boxed([2.0, 2.0], [7.0, 7.0]))));
    assert!(!here(&frame).contains_shape(circle(1.0).at([f32::NAN, 0.0])));
}
