//! The box that stands for a body in the broad phase.

use crate::math::{Frame, Pose, Rect, Vec2};
use crate::shape::Placed;

/// Covers the rounding of a turned point, and a pose's 2⁻²⁰ from unit length, per unit of reach.
const SLACK: f32 = 1.0 / (1 << 18) as f32;

/// A box that holds the shape before its position is added. Adding rounds, but rounding keeps order:
/// boxes that meet in real numbers still meet.
#[inline]
pub(crate) fn quick_bounds(shape: Placed) -> Rect {
    let (reach, position) = (shape.geometry.reach(), shape.pose.position());
    let turned = shape.as_convex().and_then(|piece| piece.turned_bounds()).unwrap_or_else(|| {
        let turned = Frame::of(shape.pose.with_position(Vec2::ZERO), Pose::IDENTITY)
            .enclose(shape.geometry.bounds(), 0.0);
        turned.intersection(Rect::default().grown(reach)).unwrap_or(turned)
    });
    let grown = turned.grown(SLACK * reach + f32::MIN_POSITIVE);
    Rect::between(grown.min() + position, grown.max() + position)
}
