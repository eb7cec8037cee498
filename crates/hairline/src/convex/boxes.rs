//! Unrotated boxes, the commonest case in games, decided exactly in f32.

use core::array;

use super::kernel::Reading;
use super::part::Traits;
use super::piece::Piece;
use crate::math::{Rect, Vec2, Vec64};

const NORMALS: [Vec2; 4] = [
    Vec2::new(1.0, 0.0),
    Vec2::new(-1.0, 0.0),
    Vec2::new(0.0, 1.0),
    Vec2::new(0.0, -1.0),
];

/// The separation of two upright boxes, with the exact sign, or `None` if they are apart.
/// Of equal gaps, the first in the order +x, −x, +y, −y is taken.
///
/// Each gap is p − q, where p is a difference of two positions and q a difference of two corners.
/// Rounding keeps order, so if the rounded p and q differ, they differ the right way round. If they
/// are equal, the gap is the difference of their rounding errors, and two-sum gives those exactly.
#[inline]
pub(super) fn separation(a: Piece, b: Piece) -> Option<Reading> {
    let (from, to, of_a, of_b) = (b.pose.position(), a.pose.position(), turned(a), turned(b));
    let (p, p_lost) = difference([to.x, from.x, to.y, from.y], [from.x, to.x, from.y, to.y]);
    let (q, q_lost) = difference(
        [of_b.max().x, of_a.max().x, of_b.max().y, of_a.max().y],
        [of_a.min().x, of_b.min().x, of_a.min().y, of_b.min().y],
    );
    let gaps: [f32; 4] = array::from_fn(|i| {
        if p[i] == q[i] {
            p_lost[i] - q_lost[i]
        } else {
            p[i] - q[i]
        }
    });
    if !gaps.iter().fold(true, |meet, &gap| meet & (gap <= 0.0)) {
        return None;
    }
    let wider = |i: usize, j: usize| if gaps[j] > gaps[i] { j } else { i };
    let side = wider(wider(0, 1), wider(2, 3));
    Some(Reading {
        gap: gaps[side],
        normal: NORMALS[side],
    })
}

#[inline(always)]
pub(super) fn are_upright(a: &Piece, b: &Piece) -> bool {
    Traits::BOX.shared_by(a.convex, b.convex) && a.pose.is_upright() && b.pose.is_upright()
}

/// The low and high corners of the Minkowski difference of two upright boxes.
#[inline]
pub(super) fn difference_of(a: &Piece, b: &Piece) -> [Vec64; 2] {
    let (between, of_a, of_b) = (
        b.pose.position64() - a.pose.position64(),
        turned(*a),
        turned(*b),
    );
    [
        between + of_b.min().into() - of_a.max().into(),
        between + of_b.max().into() - of_a.min().into(),
    ]
}

/// The box after its quarter turns, which round nothing.
#[inline]
pub(super) fn turned(piece: Piece) -> Rect {
    let bounds = piece.convex.bounds();
    if piece.pose.cos() == 1.0 {
        return bounds;
    }
    Rect::from_corners(
        piece.pose.rotate(bounds.min()),
        piece.pose.rotate(bounds.max()),
    )
}

/// a − b, and what rounding took from it.
#[inline]
fn difference(a: [f32; 4], b: [f32; 4]) -> ([f32; 4], [f32; 4]) {
    let rounded: [f32; 4] = array::from_fn(|i| a[i] - b[i]);
    let lost = array::from_fn(|i| {
        let from_b = a[i] - rounded[i];
        (a[i] - (rounded[i] + from_b)) + (from_b - b[i])
    });
    (rounded, lost)
}
