//! The shapes in the arena, and which of them meet.

use std::f32::consts::TAU;

use fastrand::Rng;
use hairline::{Body, Layers, Pose, Shape};
use hairline_games::Result;
use macroquad::math::{Vec2, vec2};

pub const ARENA: Vec2 = vec2(960.0, 600.0);

pub const WALLS: Layers = Layers::single(0);
pub const PLAYER: Layers = Layers::single(1);
pub const ENEMY: Layers = Layers::single(2);
pub const ROCKS: Layers = Layers::single(3);
pub const PICKUPS: Layers = Layers::single(4);

/// How far ahead of a ship's origin its shots start. Both ships point along +x.
pub const NOSE: f32 = 20.0;

pub fn walls() -> Result<Body> {
    let frame = |inset: Vec2| hairline::Rect::from_corners(inset, ARENA - inset).corners();
    let shape = Shape::polygon_with_holes(frame(Vec2::ZERO), [frame(vec2(8.0, 32.0))])?;
    Ok(Body::fixed(shape).with_layers(WALLS))
}

pub fn player() -> Result<Body> {
    let shape = Shape::polygon([[NOSE, 0.0], [-14.0, 13.0], [-6.0, 0.0], [-14.0, -13.0]])?;
    Ok(Body::new(shape).with_layers(PLAYER))
}

pub fn enemy() -> Result<Body> {
    let claw = [[4.0, 7.0], [NOSE, 12.0], [-4.0, 22.0], [-18.0, 8.0]];
    let other_claw = claw.iter().rev().map(|&[x, y]| [x, -y]);
    let outline: Vec<_> = claw.into_iter().chain(other_claw).collect();
    Ok(Body::new(Shape::polygon(outline)?).with_layers(ENEMY))
}

pub fn rock_shape(radius: f32, rng: &mut Rng) -> Result<Shape> {
    // Corners in order of angle never cross, however uneven their radii.
    let corner = |i| Vec2::from_angle(i as f32 * TAU / 11.0) * radius * (0.6 + 0.4 * rng.f32());
    Ok(Shape::polygon((0..11).map(corner).collect::<Vec<_>>())?)
}

/// A rock that covers a shape at a pose. Its origin is at its centroid, so that it spins about that.
pub fn rock(shape: &Shape, pose: Pose) -> Result<Body> {
    let centroid = shape.centroid();
    let centred = Shape::compound([shape.at(-centroid)])?;
    Ok(Body::new(centred)
        .at(pose.compose(centroid))
        .with_layers(ROCKS))
}

pub fn battery() -> Result<Body> {
    let shape = Shape::capsule([0.0, -6.0], [0.0, 6.0], 7.0)?;
    Ok(Body::fixed(shape)
        .sensor()
        .with_layers(PICKUPS)
        .with_mask(PLAYER))
}
