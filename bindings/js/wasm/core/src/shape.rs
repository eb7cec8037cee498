//! Making shapes, and reading them.

use alloc::vec::Vec;

use hairline::{Shape, Vec2};
use hairline_wire::exports;

use crate::arguments::OwnedPlaced;

exports!(
    fn shape_polygon(points: Vec<Vec2>) {
        Shape::polygon(points)?
    }

    fn shape_polygon_with_holes(outer: Vec<Vec2>, holes: Vec<Vec<Vec2>>) {
        Shape::polygon_with_holes(outer, holes)?
    }

    fn shape_convex_hull(points: Vec<Vec2>) {
        Shape::convex_hull(points)?
    }

    fn shape_rect(width: f32, height: f32) {
        Shape::rect(width, height)?
    }

    fn shape_rect_from_corners(a: Vec2, b: Vec2) {
        Shape::rect_from_corners(a, b)?
    }

    fn shape_regular_polygon(sides: usize, radius: f32) {
        Shape::regular_polygon(sides, radius)?
    }

    fn shape_circle(radius: f32) {
        Shape::circle(radius)?
    }

    fn shape_ellipse(radii: Vec2, tolerance: f32) {
        Shape::ellipse(radii, tolerance)?
    }

    fn shape_segment(a: Vec2, b: Vec2) {
        Shape::segment(a, b)?
    }

    fn shape_capsule(a: Vec2, b: Vec2, radius: f32) {
        Shape::capsule(a, b, radius)?
    }

    fn shape_polyline(points: Vec<Vec2>) {
        Shape::polyline(points)?
    }

    fn shape_compound(members: Vec<OwnedPlaced>) {
        Shape::compound(members.iter().map(OwnedPlaced::get))?
    }

    fn shape_rounded(shape: Shape, radius: f32) {
        shape.rounded(radius)?
    }

    fn shape_scaled(shape: Shape, factors: Vec2) {
        shape.scaled(factors)?
    }

    fn shape_bounds(shape: Shape) {
        shape.bounds()
    }

    fn shape_is_convex(shape: Shape) {
        shape.is_convex()
    }

    fn shape_area(shape: Shape) {
        shape.area()
    }

    fn shape_centroid(shape: Shape) {
        shape.centroid()
    }

    fn shape_parts(shape: Shape) {
        shape.parts()
    }

    fn shape_outlines(shape: Shape) {
        shape.outlines().to_vec()
    }

    fn shape_as_grid(shape: Shape) {
        shape.as_grid().cloned()
    }
);
