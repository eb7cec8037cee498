//! Figures as parry takes them.

use hairline_oracle::Figure;
use parry2d::math::{Pose, Rotation, Vector};
use parry2d::shape::SharedShape;

pub fn pose(pose: hairline::Pose) -> Pose {
    Pose::from_parts(
        pose.position().to(),
        Rotation::from_cos_sin_unchecked(pose.cos(), pose.sin()),
    )
}

/// The most specific of parry's shapes that fits a convex figure.
pub fn shape(figure: &Figure) -> SharedShape {
    let points: Vec<Vector> = figure.outer.iter().map(|&point| point.into()).collect();
    match points[..] {
        [_] => SharedShape::ball(figure.radius),
        [a, b] => SharedShape::capsule(a, b, figure.radius),
        [a, b, c, _] if a == -c && a.y == b.y => SharedShape::cuboid(c.x, c.y),
        _ => SharedShape::convex_polyline(points).expect("the figure is convex"),
    }
}
