//! The box that stands for a body in the broad phase.

use fearless_simd::Simd;

use crate::math::tolerance::{BODY_BOX_ERROR, SEARCH_BOX_ULPS, SEARCH_PADDING};
use crate::math::{BoxTransform, Rect, ulp, with_simd};
use crate::shape::Placed;

/// A convex shape with up to this many points gets a tight box, since they are
/// all rotated at once.
const MAX_TIGHT_POINTS: usize = 8;

/// A box around a shape, which may be somewhat larger than it.
pub(crate) fn quick_bounds(shape: Placed) -> Rect {
    with_simd!(simd => bounds_on(simd, shape))
}

/// [`quick_bounds`], for a caller that has chosen its instructions.
#[inline(always)]
pub(super) fn bounds_on<S: Simd>(simd: S, shape: Placed) -> Rect {
    let (rotated, reach) = match shape.as_convex() {
        Some(part) if part.convex.len() <= MAX_TIGHT_POINTS => {
            (part.rotated_bounds(simd), part.convex.reach())
        }
        _ => (rotated_own_box(shape), shape.geometry.reach()),
    };
    // This holds the shape before its position is added. Adding rounds, but
    // rounding keeps order: boxes that meet in real numbers still meet.
    let grown = rotated.grown(BODY_BOX_ERROR * reach + f32::MIN_POSITIVE);
    let position = shape.pose.position();
    Rect::from_min_max(grown.min() + position, grown.max() + position)
}

/// A box around the shape's own box once that is rotated, cut down to the
/// shape's reach.
#[inline(never)]
fn rotated_own_box(shape: Placed) -> Rect {
    let rotated = BoxTransform::rotation_of(shape.pose).apply(shape.geometry.bounds());
    let within_reach = Rect::default().grown(shape.geometry.reach());
    rotated.intersection(within_reach).unwrap_or(rotated)
}

/// The shape's box, with room for a margin and for the rounding of boxes that
/// are that far apart.
pub(crate) fn bounds_with_margin(shape: Placed, margin: f32) -> Rect {
    let bounds = quick_bounds(shape);
    let mut largest = 0.0;
    for corner in [bounds.min(), bounds.max()] {
        largest = corner.x.abs().max(corner.y.abs()).max(largest);
    }
    let rounding = SEARCH_BOX_ULPS * ulp(largest) as f32;
    bounds.grown(margin * SEARCH_PADDING + rounding)
}
