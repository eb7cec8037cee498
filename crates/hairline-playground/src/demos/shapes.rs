//! Shapes that several scenes use.

use fastrand::Rng;
use hairline::{Pose, Rect, Shape, ShapeError, Vec2};

/// A convex polygon with its corners on a grid.
pub fn random_polygon(rng: &mut Rng, radius: f32, grid: f32) -> Result<Shape, ShapeError> {
    let count = rng.u32(3..=6);
    let mut corners = Vec::new();
    for index in 0..count {
        // Each keeps to the first part of its sector, so no two fall together.
        let degrees = (index as f32 + 0.6 * rng.f32()) * 360.0 / count as f32;
        corners.push(snapped(direction(degrees) * radius, grid));
    }
    Shape::convex_hull(corners)
}

pub fn snapped(point: Vec2, grid: f32) -> Vec2 {
    Vec2::new((point.x / grid).round(), (point.y / grid).round()) * grid
}

pub fn star(spikes: u32, radius: f32) -> Result<Shape, ShapeError> {
    let mut corners = Vec::new();
    for spike in 0..spikes {
        let sector = 360.0 / spikes as f32;
        corners.push(direction(spike as f32 * sector) * radius);
        corners.push(direction((spike as f32 + 0.5) * sector) * (0.5 * radius));
    }
    Shape::polygon(corners)
}

/// An arrowhead that points along +x.
pub fn ship(length: f32) -> Result<Shape, ShapeError> {
    let corners = [
        [0.6, 0.0],
        [0.07, 0.12],
        [-0.2, 0.42],
        [-0.4, 0.42],
        [-0.26, 0.0],
        [-0.4, -0.42],
        [-0.2, -0.42],
        [0.07, -0.12],
    ];
    Shape::polygon(corners.map(|corner| Vec2::from(corner) * length))
}

/// An octagon with a square hole.
pub fn station(radius: f32) -> Result<Shape, ShapeError> {
    let corners: Vec<Vec2> = (0..8)
        .map(|corner| direction(45.0 * corner as f32) * radius)
        .collect();
    let half = Vec2::new(0.38, 0.38) * radius;
    Shape::polygon_with_holes(corners, [Rect::from_corners(-half, half).corners()])
}

fn direction(degrees: f32) -> Vec2 {
    Pose::from_degrees(Vec2::ZERO, degrees).direction()
}
