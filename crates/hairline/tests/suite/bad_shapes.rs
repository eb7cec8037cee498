//! Bad input is named, and bad poses meet nothing.

use hairline::{Pose, Relation, Shape, ShapeError};

use crate::common::*;

#[test]
fn each_error_names_the_cause_and_the_place() {
    let square = points("(0, 0) (9, 0) (9, 9) (0, 9)");
    let ball = Shape::circle(1.0).unwrap();
    let holed =
        |holes: &[&str]| Shape::polygon_with_holes(&square, holes.iter().map(|hole| points(hole)));
    let inner = "(1, 1) (8, 1) (8, 8) (1, 8)";
    let results: [(Result<Shape, ShapeError>, &str); 19] = [
        (Shape::polygon(points("")), "the outline has no points"),
        (
            Shape::polygon(points("(0, 0) (1, NaN)")),
            "point 1 of the outline is (1, NaN), which is not finite",
        ),
        (
            Shape::polyline(points("(0, 0) (2e12, 0)")),
            "point 1 of the outline is (2000000000000, 0), past the limit of ±1e12",
        ),
        (
            Shape::polygon(points("(0, 0) (2, 2) (2, 0) (0, 2)")),
            "the outline crosses itself at (1, 1)",
        ),
        (
            Shape::polygon(vec![[0.0; 2]; 100_001]),
            "the shape has 100001 points, and the limit is 100000",
        ),
        (holed(&[inner, ""]), "hole 1 has no points"),
        (
            holed(&["(1, 1) (inf, 1)"]),
            "point 1 of hole 0 is (inf, 1), which is not finite",
        ),
        (
            holed(&["(4, 4) (14, 4) (4, 5)"]),
            "hole 0 crosses the outline at (9, 4)",
        ),
        (
            holed(&["(0, 0) (9, 0) (9, 9) (0, 9)"]),
            "the holes leave nothing of the outline",
        ),
        (Shape::rect(-1.0, 1.0), "the width is -1, which is negative"),
        (
            Shape::rect(1.0, f32::MAX),
            "the height is 3.4028235e38, past the limit of 1e12",
        ),
        (
            Shape::circle(f32::NAN),
            "the radius is NaN, which is not finite",
        ),
        (ball.rounded(-0.5), "the radius is -0.5, which is negative"),
        (
            Shape::regular_polygon(2, 1.0),
            "a regular polygon needs at least 3 sides, not 2",
        ),
        (
            Shape::ellipse([2.0, 1.0], 0.0),
            "a tolerance of 0 would take more than 100000 points",
        ),
        (
            ball.scaled([2.0, 1.0]),
            "a round shape cannot be scaled unevenly, by (2, 1); use an ellipse or a polygon",
        ),
        (
            ball.scaled([f32::INFINITY, 1.0]),
            "the scale is inf, which is not finite",
        ),
        (Shape::compound([]), "a compound needs at least one member"),
        (
            Shape::compound([here(&ball), ball.at(Pose::new([0.0; 2], f32::NAN))]),
            "the pose of member 1 is not finite",
        ),
    ];
    for (result, message) in results {
        assert_eq!(result.unwrap_err().to_string(), message);
    }
    for holes in [
        [inner, "(20, 20) (21, 20) (20, 21)"],
        [inner, "(2, 2) (3, 2) (2, 3)"],
    ] {
        assert!(
            holed(&holes)
                .unwrap_err()
                .to_string()
                .starts_with("hole 1 is outside the outline, or inside another hole")
        );
    }
}

#[test]
fn an_outline_that_crosses_itself_at_a_corner_is_refused() {
    for outline in [
        "(0, 0) (1, 1) (2, 3) (2, 0) (1, 1) (0, 3)",
        "(0, 0) (4, 0) (0, 4) (0, 0) (4, 0) (0, 4)",
    ] {
        assert!(matches!(
            Shape::polygon(points(outline)),
            Err(ShapeError::SelfCrossing { .. })
        ));
    }
}

fn every_kind() -> Vec<Shape> {
    let concave = Shape::polygon(points("(0, 0) (4, 1) (0, 2) (1, 1)"));
    let shapes = [
        Shape::circle(1.0),
        Shape::rect(2.0, 2.0),
        Shape::regular_polygon(200, 1.0),
        Shape::circle(0.0),
        concave,
    ];
    shapes
        .into_iter()
        .chain([
            Shape::capsule([0.0; 2], [1.0; 2], 1.0),
            Shape::regular_polygon(5, 1e12),
        ])
        .map(Result::unwrap)
        .collect()
}

#[test]
fn a_pose_that_is_not_finite_is_apart_from_everything() {
    let shapes = every_kind();
    let nan = f32::NAN;
    let poses = [
        [nan, 0.0].into(),
        [0.0, f32::INFINITY].into(),
        Pose::new([0.0; 2], nan),
        Pose::from_cos_sin([0.0; 2], 0.0, 0.0),
    ];
    for (first, second, pose) in shapes.iter().flat_map(|a| {
        shapes
            .iter()
            .flat_map(move |b| poses.map(|pose| (a, b, pose)))
    }) {
        for (a, b) in [
            (first.at(pose), here(second)),
            (here(first), second.at(pose)),
            (first.at(pose), second.at(pose)),
        ] {
            assert_eq!(
                (a.relation(b), a.contact(b), a.distance(b)),
                (Relation::Apart, None, f32::INFINITY)
            );
            assert_eq!(
                (a.closest_points(b), a.separating_axis(b), a.axes(b)),
                (None, None, Vec::new())
            );
            assert!(a.manifold(b).is_empty() && !a.is_within(b, f32::INFINITY));
            assert_eq!(a.pushed_out_of(b).is_finite(), a.pose().is_finite());
        }
    }
}

#[test]
fn the_far_ends_of_f32_work() {
    let shapes = every_kind();
    for (first, second) in shapes
        .iter()
        .flat_map(|a| shapes.iter().map(move |b| (a, b)))
    {
        let a = first.at([f32::MAX; 2]);
        let b = second.at([f32::MAX; 2]);
        let far = second.at([f32::MIN; 2]);
        assert_eq!(a.relation(b), here(first).relation(here(second)));
        let freed = a.pushed_out_of(b);
        assert!(freed.is_finite() && !first.at(freed).overlaps(b));
        assert_eq!(
            (a.relation(far), a.distance(far)),
            (Relation::Apart, f32::INFINITY)
        );
        assert_near(here(first).distance(second.at([1e30, 0.0])), 1e30, 1e25);
    }
}
