//! Colliders from Bevy's 2D primitives. Each lies where its mesh does.

use std::f32::consts::PI;

use bevy_math::Vec2;
use bevy_shape::prelude::*;
use hairline::{Pose, Shape};

use crate::collider::{CURVE_TOLERANCE, Collider};

/// The point at an angle from +y, which is where Bevy's primitives start. The
/// library's trigonometry gives the same bits on every machine.
fn on_circle(radius: f32, angle: f32) -> Vec2 {
    Pose::new(Vec2::ZERO, angle).to_world([0.0, radius]).to()
}

fn along_arc(arc: Arc2d) -> Vec<Vec2> {
    let half_angle = arc.half_angle.clamp(-PI, PI);
    // A chord across an angle a strays by at most a² / 8 of the radius.
    let widest_step = (8.0 * CURVE_TOLERANCE).sqrt();
    let steps = (half_angle.abs() / widest_step).ceil().max(1.0) as i32;
    let angles = (-steps..=steps).map(|step| half_angle * (step as f32 / steps as f32));
    angles.map(|angle| on_circle(arc.radius, angle)).collect()
}

impl From<Circle> for Collider {
    fn from(circle: Circle) -> Self {
        Self::circle(circle.radius)
    }
}

impl From<Ellipse> for Collider {
    fn from(ellipse: Ellipse) -> Self {
        Self::ellipse(ellipse.half_size.x, ellipse.half_size.y)
    }
}

impl From<Annulus> for Collider {
    fn from(annulus: Annulus) -> Self {
        let outer = along_arc(Arc2d::new(annulus.outer_circle.radius, PI));
        let inner = along_arc(Arc2d::new(annulus.inner_circle.radius, PI));
        Shape::polygon_with_holes(outer, [inner]).into()
    }
}

impl From<Arc2d> for Collider {
    fn from(arc: Arc2d) -> Self {
        Self::polyline(along_arc(arc))
    }
}

impl From<CircularSector> for Collider {
    fn from(sector: CircularSector) -> Self {
        Self::polygon(along_arc(sector.arc).into_iter().chain([Vec2::ZERO]))
    }
}

impl From<CircularSegment> for Collider {
    fn from(segment: CircularSegment) -> Self {
        Self::polygon(along_arc(segment.arc))
    }
}

impl From<Capsule2d> for Collider {
    fn from(capsule: Capsule2d) -> Self {
        Self::capsule(capsule.radius, 2.0 * capsule.half_length)
    }
}

impl From<Rectangle> for Collider {
    fn from(rectangle: Rectangle) -> Self {
        let size = rectangle.size();
        Self::rectangle(size.x, size.y)
    }
}

impl From<Rhombus> for Collider {
    fn from(rhombus: Rhombus) -> Self {
        let corners = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        Self::polygon(corners.map(|corner| corner * rhombus.half_diagonals))
    }
}

impl From<Triangle2d> for Collider {
    fn from(triangle: Triangle2d) -> Self {
        Self::polygon(triangle.vertices)
    }
}

impl From<RegularPolygon> for Collider {
    fn from(polygon: RegularPolygon) -> Self {
        // The library's has a corner on +x.
        let shape = Shape::regular_polygon(polygon.sides as usize, polygon.circumradius());
        let upright = Pose::from_degrees(Vec2::ZERO, 90.0);
        shape
            .and_then(|shape| Shape::compound([shape.at(upright)]))
            .into()
    }
}

impl From<Polygon> for Collider {
    fn from(polygon: Polygon) -> Self {
        Self::polygon(polygon.vertices)
    }
}

impl From<ConvexPolygon> for Collider {
    fn from(polygon: ConvexPolygon) -> Self {
        Self::polygon(polygon.vertices().iter().copied())
    }
}

impl From<Segment2d> for Collider {
    fn from(segment: Segment2d) -> Self {
        Self::segment(segment.vertices[0], segment.vertices[1])
    }
}

impl From<Polyline2d> for Collider {
    fn from(polyline: Polyline2d) -> Self {
        Self::polyline(polyline.vertices)
    }
}
