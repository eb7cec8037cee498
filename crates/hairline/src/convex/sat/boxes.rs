//! Axis-aligned boxes, the commonest case in games, decided exactly in f32.

use fearless_simd::{f32x4, prelude::*};

use crate::convex::part::FastPaths;
use crate::convex::penetration::Separation;
use crate::convex::placed_part::PlacedPart;
use crate::math::{Backend, Rect, Relation, Vec2, Vec64};

/// The four ways in which `a` can leave `b`. Each array of four below is in
/// this order.
const NORMALS: [Vec2; 4] = [
    Vec2::new(1.0, 0.0),
    Vec2::new(-1.0, 0.0),
    Vec2::new(0.0, 1.0),
    Vec2::new(0.0, -1.0),
];

/// Whether both parts are boxes, and turned by quarter turns if at all.
#[inline(always)]
pub(in crate::convex) fn are_axis_aligned(a: &PlacedPart, b: &PlacedPart) -> bool {
    FastPaths::BOX.shared_by(a.convex, b.convex) && a.pose.is_upright() && b.pose.is_upright()
}

/// Whether two parts are turned by quarter turns if at all, and the boxes
/// around them do not overlap. That settles a round foot that just touches a
/// floor.
#[inline]
pub(in crate::convex) fn have_clear_bounds(a: &PlacedPart, b: &PlacedPart) -> bool {
    a.pose.is_upright() && b.pose.is_upright() && relation(a, b) != Relation::Overlapping
}

/// The exact relation of two axis-aligned boxes.
#[inline(always)]
pub(super) fn relation(a: &PlacedPart, b: &PlacedPart) -> Relation {
    let gaps = gaps(Backend::baseline(), *a, *b);
    if gaps.simd_lt(0.0).all_true() {
        Relation::Overlapping
    } else if gaps.simd_le(0.0).all_true() {
        Relation::Touching
    } else {
        Relation::Apart
    }
}

/// The separation of two axis-aligned boxes, with the exact sign, or `None` if
/// they are apart. Of equal gaps, the first in the order of [`NORMALS`] is
/// taken.
#[inline]
pub(super) fn separation(a: PlacedPart, b: PlacedPart) -> Option<Separation> {
    let gaps = gaps(Backend::baseline(), a, b);
    if !gaps.simd_le(0.0).all_true() {
        return None;
    }
    let wider = |first: usize, second: usize| {
        if gaps[second] > gaps[first] {
            second
        } else {
            first
        }
    };
    let side = wider(wider(0, 1), wider(2, 3));
    Some(Separation {
        gap: gaps[side],
        normal: NORMALS[side],
    })
}

/// The gap on each side, with the exact sign.
///
/// Each gap is how far the origins are apart, less how far they would have to
/// be for the boxes to touch. Both are differences of two f32s. Rounding keeps
/// order, so if the rounded differences are unequal, they are unequal the right
/// way round. If they are equal, the gap is what rounding took from them.
#[inline(always)]
fn gaps<S: Simd>(simd: S, a: PlacedPart, b: PlacedPart) -> f32x4<S> {
    let at_a = a.pose.position();
    let at_b = b.pose.position();
    let box_a = rotated_box(a);
    let box_b = rotated_box(b);
    let apart = ExactDifferences::new(
        simd,
        [at_a.x, at_b.x, at_a.y, at_b.y],
        [at_b.x, at_a.x, at_b.y, at_a.y],
    );
    let needed = ExactDifferences::new(
        simd,
        [box_b.max().x, box_a.max().x, box_b.max().y, box_a.max().y],
        [box_a.min().x, box_b.min().x, box_a.min().y, box_b.min().y],
    );
    let are_equal = apart.rounded.simd_eq(needed.rounded);
    are_equal.select(apart.lost - needed.lost, apart.rounded - needed.rounded)
}

/// The low and high corners of the Minkowski difference of two axis-aligned
/// boxes.
#[inline(always)]
pub(in crate::convex) fn minkowski_difference(a: &PlacedPart, b: &PlacedPart) -> [Vec64; 2] {
    let between = b.pose.position64() - a.pose.position64();
    let box_a = rotated_box(*a);
    let box_b = rotated_box(*b);
    [
        between + box_b.min().into() - box_a.max().into(),
        between + box_b.max().into() - box_a.min().into(),
    ]
}

/// The part's box after its quarter turns, which round nothing. It is not
/// moved.
#[inline]
pub(in crate::convex) fn rotated_box(part: PlacedPart) -> Rect {
    debug_assert!(part.pose.is_upright());
    let bounds = part.convex.bounds();
    if part.pose.cos() == 1.0 {
        return bounds;
    }
    Rect::from_corners(
        part.pose.rotate(bounds.min()),
        part.pose.rotate(bounds.max()),
    )
}

/// Four differences, each exactly `rounded + lost`.
struct ExactDifferences<S: Simd> {
    rounded: f32x4<S>,
    lost: f32x4<S>,
}

impl<S: Simd> ExactDifferences<S> {
    /// `a − b`, by Knuth's two-sum.
    #[inline(always)]
    fn new(simd: S, a: [f32; 4], b: [f32; 4]) -> Self {
        let a = f32x4::load_array(simd, a);
        let b = f32x4::load_array(simd, b);
        let rounded = a - b;
        // What the rounded result says that the two operands were.
        let seen_b = a - rounded;
        let seen_a = rounded + seen_b;
        let lost = (a - seen_a) + (seen_b - b);
        Self { rounded, lost }
    }
}
