//! The box that stands for a body in the broad phase.

use fearless_simd::Simd;

use crate::math::tolerance::{BODY_BOX_ERROR, SEARCH_BOX_ULPS, SEARCH_PADDING};
use crate::math::{BoxTransform, Rect, Vec2, greater, ulp, with_simd};
use crate::shape::Placed;

/// A convex shape with up to this many points gets a tight box, since they are
/// all rotated at once.
const MAX_TIGHT_POINTS: usize = 8;

/// A box around a shape, which may be somewhat larger than it.
#[inline]
pub(crate) fn quick_bounds(shape: Placed) -> Rect {
    match shape.as_convex().and_then(|part| part.unrotated_box()) {
        Some(own_box) => moved_by(own_box, shape.pose.position()),
        None => vector_bounds(shape),
    }
}

fn vector_bounds(shape: Placed) -> Rect {
    with_simd!(simd => bounds_on(simd, shape))
}

/// [`quick_bounds`], for a caller that has chosen its instructions.
#[inline(always)]
pub(super) fn bounds_on<S: Simd>(simd: S, shape: Placed) -> Rect {
    let grown = match shape.as_convex() {
        Some(part) if part.convex.len() <= MAX_TIGHT_POINTS => part.rotated_bounds(simd),
        _ => {
            let error_bound = BODY_BOX_ERROR * shape.geometry.reach() + f32::MIN_POSITIVE;
            rotated_own_box(shape).grown(error_bound)
        }
    };
    moved_by(grown, shape.pose.position())
}

/// Adding rounds, but rounding keeps order: boxes that meet in real numbers
/// still meet.
#[inline(always)]
fn moved_by(rect: Rect, position: Vec2) -> Rect {
    Rect::from_min_max(rect.min() + position, rect.max() + position)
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
#[inline]
pub(crate) fn bounds_with_margin(shape: Placed, margin: f32) -> Rect {
    let bounds = quick_bounds(shape);
    let mut largest = 0.0;
    for corner in [bounds.min(), bounds.max()] {
        largest = greater(greater(corner.x.abs(), corner.y.abs()), largest);
    }
    let rounding = SEARCH_BOX_ULPS * ulp(largest) as f32;
    bounds.grown(margin * SEARCH_PADDING + rounding)
}
