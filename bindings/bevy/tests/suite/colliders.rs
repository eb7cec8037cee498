//! Colliders from primitives. Bevy's own measures and bounds say what they should be.

use bevy::prelude::*;
use bevy::shape::Bounded2d;
use bevy_hairline::prelude::*;

/// Curves are polygons that stray by up to 0.2% of their radius.
const TOLERANCE: f32 = 0.005;

#[track_caller]
fn check(primitive: impl Bounded2d + Into<Collider>, area: f32) {
    let expected = primitive.aabb_2d(Isometry2d::IDENTITY);
    let collider: Collider = primitive.into();
    let shape = collider.shape().unwrap();
    let slack = TOLERANCE * expected.min.distance(expected.max);
    assert!(
        shape.bounds().min().distance(expected.min) <= slack,
        "{:?}",
        shape.bounds()
    );
    assert!(
        shape.bounds().max().distance(expected.max) <= slack,
        "{:?}",
        shape.bounds()
    );
    assert!(
        (shape.area() - area).abs() <= TOLERANCE * area,
        "{} is not {area}",
        shape.area()
    );
}

#[track_caller]
fn check_measured(primitive: impl Bounded2d + Measured2d + Into<Collider>) {
    let area = primitive.area();
    check(primitive, area);
}

#[test]
fn each_primitive_has_its_own_area_and_bounds() {
    let corners = [vec2(0.0, 0.0), vec2(4.0, 0.0), vec2(0.0, 3.0)];
    check_measured(Circle::new(3.0));
    check_measured(Ellipse::new(5.0, 2.0));
    check_measured(Annulus::new(2.0, 3.0));
    check_measured(Capsule2d::new(2.0, 7.0));
    check_measured(Rectangle::new(5.0, 2.0));
    check_measured(Rhombus::new(5.0, 2.0));
    check_measured(RegularPolygon::new(4.0, 5));
    check_measured(Triangle2d::new(corners[0], corners[1], corners[2]));
    for half_angle in [1.0, 2.5, std::f32::consts::PI] {
        check_measured(CircularSector::new(4.0, half_angle));
        check_measured(CircularSegment::new(4.0, half_angle));
        check(Arc2d::new(4.0, half_angle), 0.0);
    }
    check(Polygon::new(corners), 6.0);
    check(ConvexPolygon::new(corners).unwrap(), 6.0);
    check(Polyline2d::new(corners), 0.0);
    check(Segment2d::new(corners[1], corners[2]), 0.0);
}

#[test]
fn a_compound_turns_its_members_and_passes_on_their_faults() {
    let turned = Isometry2d::new(vec2(10.0, 0.0), Rot2::degrees(90.0));
    let compound = Collider::compound([(turned, Collider::rectangle(4.0, 2.0))]);
    assert_eq!(
        compound.shape().unwrap().bounds().max().to::<Vec2>(),
        vec2(11.0, 2.0)
    );
    assert!(
        Collider::compound([(turned, Collider::convex_hull([]))])
            .shape()
            .is_err()
    );
}
