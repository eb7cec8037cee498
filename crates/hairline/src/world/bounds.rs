//! The box that stands for a body in the broad phase.

use fearless_simd::Simd;

use crate::math::{BoxMap, Rect, with_simd};
use crate::shape::Placed;

/// Covers the rounding of a turned point, and a pose's 2⁻²⁰ from unit length, per unit of reach.
const SLACK: f32 = 1.0 / (1 << 18) as f32;

/// A box that holds the shape before its position is added. Adding rounds, but rounding keeps order:
/// boxes that meet in real numbers still meet.
#[inline(always)]
pub(super) fn bounds_on<S: Simd>(simd: S, shape: Placed) -> Rect {
    let (turned, reach) = match shape.as_convex() {
        Some(piece) if piece.convex.len() <= 8 => (piece.turned_bounds(simd), piece.convex.reach()),
        _ => (turned_box(shape), shape.geometry.reach()),
    };
    let (grown, position) = (
        turned.grown(SLACK * reach + f32::MIN_POSITIVE),
        shape.pose.position(),
    );
    Rect::between(grown.min() + position, grown.max() + position)
}

pub(crate) fn quick_bounds(shape: Placed) -> Rect {
    with_simd!(simd => bounds_on(simd, shape))
}

#[inline(never)]
fn turned_box(shape: Placed) -> Rect {
    let turned = BoxMap::turning(shape.pose).apply(shape.geometry.bounds());
    turned
        .intersection(Rect::default().grown(shape.geometry.reach()))
        .unwrap_or(turned)
}
