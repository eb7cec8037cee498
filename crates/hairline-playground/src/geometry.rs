//! Arithmetic on rectangles, points and poses that the scenes and the bars share.

use hairline::{Pose, Rect, Vec2};

pub fn centered(center: Vec2, size: Vec2) -> Rect {
    Rect::from_corners(center - size * 0.5, center + size * 0.5)
}

pub fn bounds_of(points: &[Vec2]) -> Option<Rect> {
    let boxes = points.iter().map(|&point| Rect::from_corners(point, point));
    boxes.reduce(Rect::union)
}

/// A negative `margin` grows it. It shrinks to a line at most.
pub fn inset(rect: Rect, margin: f32) -> Rect {
    let width = (rect.size().x - 2.0 * margin).max(0.0);
    let height = (rect.size().y - 2.0 * margin).max(0.0);
    centered(rect.center(), Vec2::new(width, height))
}

/// The point of a rectangle that is nearest to `point`.
pub fn clamp_to(rect: Rect, point: Vec2) -> Vec2 {
    let x = point.x.clamp(rect.min().x, rect.max().x);
    let y = point.y.clamp(rect.min().y, rect.max().y);
    Vec2::new(x, y)
}

/// The centre nearest to `center` at which a rectangle of this `size` lies
/// within `bounds`. Along an axis where it is too large, it is in their middle.
pub fn center_within(bounds: Rect, center: Vec2, size: Vec2) -> Vec2 {
    let spare = bounds.size() - size;
    let spare = Vec2::new(spare.x.max(0.0), spare.y.max(0.0));
    clamp_to(centered(bounds.center(), spare), center)
}

/// The greatest scale at which something of this `size` fits in a `space`.
pub fn scale_to_fit(size: Vec2, space: Vec2) -> f32 {
    (space.x / size.x).min(space.y / size.y)
}

pub fn turned(pose: Pose, radians: f32) -> Pose {
    pose.compose(Pose::new(Vec2::ZERO, radians))
}

/// A vector, shortened to `limit` if it is longer.
pub fn limited(vector: Vec2, limit: f32) -> Vec2 {
    vector.normalize_or_zero() * vector.length().min(limit)
}
