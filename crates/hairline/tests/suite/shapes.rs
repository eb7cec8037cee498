//! Constructors, and what can be read back.

use std::f64::consts::PI;

use hairline::{Pose, Rect, Relation, Shape, Vec2};

use crate::common::*;

#[test]
fn areas_and_centroids_follow_the_formulas() {
    let ball = Shape::circle(1.0).unwrap();
    let ell = Shape::polygon(points("(0, 0) (4, 0) (4, 2) (2, 2) (2, 4) (0, 4)")).unwrap();
    let square = boxed([0.0; 2], [2.0; 2]);
    for (shape, area, centroid) in [
        (
            Shape::capsule([1.0, 0.0], [1.0, 4.0], 2.0).unwrap(),
            16.0 + 4.0 * PI,
            [1.0, 2.0],
        ),
        (
            Shape::regular_polygon(6, 2.0).unwrap(),
            6.0 * 3f64.sqrt(),
            [0.0, 0.0],
        ),
        (square.rounded(1.0).unwrap(), 12.0 + PI, [1.0, 1.0]),
        (ell.clone(), 12.0, [5.0 / 3.0, 5.0 / 3.0]),
        (
            ell.scaled([-1.0, 2.0]).unwrap(),
            24.0,
            [-5.0 / 3.0, 10.0 / 3.0],
        ),
        (
            Shape::compound([here(&ball), ball.at([1.0, 0.0])]).unwrap(),
            4.0 * PI / 3.0 + 0.75f64.sqrt(),
            [0.5, 0.0],
        ),
        (
            Shape::compound([
                here(&square),
                here(&square),
                square.at([1.0, 0.0]),
                square.at([3.0, 0.0]),
            ])
            .unwrap(),
            10.0,
            [2.5, 1.0],
        ),
        (
            Shape::polyline(points("(0, 0) (6, 0) (6, 2)")).unwrap(),
            0.0,
            [3.75, 0.25],
        ),
        (
            Shape::capsule([3.0, 4.0], [3.0, 4.0], 0.0).unwrap(),
            0.0,
            [3.0, 4.0],
        ),
    ] {
        assert_near(shape.area(), area, 1e-5);
        assert_near_point(shape.centroid(), centroid, 1e-5);
    }
    // The perimeter's band, five quarter discs, less the square where the band
    // meets itself.
    assert_near(
        ell.rounded(0.5).unwrap().area(),
        12.0 + 8.0 + 5.0 * PI / 16.0 - 0.25,
        1e-5,
    );
}

#[test]
fn the_area_of_a_compound_matches_a_count_of_points() {
    for seed in 0..10 {
        let rng = &mut Rng::with_seed(seed);
        let members: Vec<Twin> = (0..6)
            .map(|_| Twin::of(&random::convex(rng, 1.0).at(random::point(rng, 0.8))))
            .collect();
        let shape = Shape::compound(members.iter().map(Twin::placed)).unwrap();
        let samples = (-150..150)
            .flat_map(|x| (-150..150).map(move |y| Vec2::new(x as f32, y as f32) / 60.0));
        let inside: Vec<Vec2> = samples
            .filter(|&point| here(&shape).contains(point))
            .collect();
        assert_near(shape.area(), inside.len() as f64 / 3600.0, 0.02);
        let sum = inside.iter().fold(Vec2::ZERO, |sum, &point| sum + point);
        assert_near_point(shape.centroid(), (sum / inside.len() as f32).into(), 0.01);
    }
}

#[test]
fn an_outline_in_line_is_the_segment_or_point_that_it_covers() {
    let segment = Shape::segment([0.0, 0.0], [4.0, 4.0]).unwrap();
    assert_eq!(
        Shape::polygon(points("(1, 1) (4, 4) (2, 2) (0, 0) (1, 1)")).unwrap(),
        segment
    );
    assert_eq!(
        Shape::polygon(points("(0, 0) (0, 0) (-0, 0)")).unwrap(),
        Shape::circle(0.0).unwrap()
    );
    assert_eq!(
        Shape::rect(0.0, 2.0).unwrap(),
        Shape::segment([0.0, 1.0], [0.0, -1.0]).unwrap()
    );
}

#[test]
fn an_ellipse_is_within_its_tolerance() {
    let dot = Shape::circle(0.0).unwrap();
    for tolerance in [3.0, 0.1, 0.001] {
        let ellipse = Shape::ellipse([30.0, 7.0], tolerance).unwrap();
        assert_eq!(ellipse.bounds(), Rect::new(-30.0, -7.0, 60.0, 14.0));
        let on_curve =
            (0..6283).map(|i| [30.0 * (i as f32 / 1e3).cos(), 7.0 * (i as f32 / 1e3).sin()]);
        let worst = on_curve
            .map(|point| dot.at(point).distance(here(&ellipse)))
            .fold(0.0, f32::max);
        assert!(
            worst <= tolerance + 1e-5 && worst > tolerance / 4.0,
            "{worst} for {tolerance}"
        );
    }
}

#[test]
fn a_polyline_is_not_filled() {
    let cup = Shape::polyline(points("(0, 9) (0, 0) (9, 0) (9, 9)")).unwrap();
    let ball = Shape::circle(2.0).unwrap();
    assert_eq!(ball.at([4.0, 4.0]).distance(here(&cup)), 2.0);
    assert_eq!(
        ball.at([1.0, 1.5]).pushed_out_of(here(&cup)).position(),
        Vec2::new(2.0, 2.0)
    );
    assert_eq!(
        ball.at([4.0, 4.0])
            .relation(here(&cup.rounded(2.0).unwrap())),
        Relation::Touching
    );
}

#[test]
fn a_compound_keeps_a_shape_whose_hole_touches_its_outline_at_any_angle() {
    let holed = Shape::polygon_with_holes(
        points("(0, 0) (6, 0) (6, 6) (0, 6)"),
        [points("(3, 0) (4, 3) (2, 3)")],
    )
    .unwrap();
    for step in 0..100 {
        assert_near(
            Shape::compound([holed.at(Pose::new([0.3, 0.7], step as f32))])
                .unwrap()
                .area(),
            33.0,
            1e-4,
        );
    }
}

#[test]
fn placed_bounds_are_tight_and_hold_the_shape() {
    let bar = Shape::rect(10.0, 2.0).unwrap();
    assert_eq!(
        bar.at(Pose::from_degrees([3.0, 4.0], 90.0)).bounds(),
        Rect::new(2.0, -1.0, 2.0, 10.0)
    );
    let bounds = bar
        .rounded(1.0)
        .unwrap()
        .at(Pose::from_degrees([0.0; 2], 45.0))
        .bounds();
    assert_near_point(bounds.max(), [1.0 + 6.0 / 2f32.sqrt(); 2], 2e-6);
}

#[test]
fn a_point_on_the_outline_is_contained() {
    let ball = Shape::circle(5.0).unwrap();
    assert!(here(&ball).contains([3.0, 4.0]) && !here(&ball).contains([3.0, 4f32.next_up()]));
    assert!(!here(&ball).contains([f32::NAN, 0.0]));
}
