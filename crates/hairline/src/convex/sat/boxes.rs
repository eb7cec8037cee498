//! Axis-aligned boxes, the commonest case in games, decided exactly in f32.

use crate::convex::part::FastPaths;
use crate::convex::penetration::Separation;
use crate::convex::placed_part::PlacedPart;
use crate::math::{Rect, Relation, Vec2, Vec64};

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
#[inline]
pub(super) fn relation(a: &PlacedPart, b: &PlacedPart) -> Relation {
    let mut do_meet = true;
    let mut do_overlap = true;
    for gap in gaps(*a, *b) {
        do_meet &= gap <= 0.0;
        do_overlap &= gap < 0.0;
    }
    if do_overlap {
        Relation::Overlapping
    } else if do_meet {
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
    let gaps = gaps(a, b);
    let mut do_meet = true;
    for gap in gaps {
        // No early return, so that the loop becomes one vector operation.
        do_meet &= gap <= 0.0;
    }
    if !do_meet {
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
fn gaps(a: PlacedPart, b: PlacedPart) -> [f32; 4] {
    let at_a = a.pose.position();
    let at_b = b.pose.position();
    let box_a = rotated_box(a);
    let box_b = rotated_box(b);
    let apart = ExactDifferences::new(
        [at_a.x, at_b.x, at_a.y, at_b.y],
        [at_b.x, at_a.x, at_b.y, at_a.y],
    );
    let needed = ExactDifferences::new(
        [box_b.max().x, box_a.max().x, box_b.max().y, box_a.max().y],
        [box_a.min().x, box_b.min().x, box_a.min().y, box_b.min().y],
    );
    core::array::from_fn(|side| {
        if apart.rounded[side] == needed.rounded[side] {
            apart.lost[side] - needed.lost[side]
        } else {
            apart.rounded[side] - needed.rounded[side]
        }
    })
}

/// The low and high corners of the Minkowski difference of two axis-aligned
/// boxes.
#[inline]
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
struct ExactDifferences {
    rounded: [f32; 4],
    lost: [f32; 4],
}

impl ExactDifferences {
    /// `a − b`, by Knuth's two-sum.
    #[inline]
    fn new(a: [f32; 4], b: [f32; 4]) -> Self {
        let mut rounded = [0.0; 4];
        let mut lost = [0.0; 4];
        for i in 0..4 {
            rounded[i] = a[i] - b[i];
            // What the rounded result says that the two operands were.
            let seen_b = a[i] - rounded[i];
            let seen_a = rounded[i] + seen_b;
            lost[i] = (a[i] - seen_a) + (seen_b - b[i]);
        }
        Self { rounded, lost }
    }
}
