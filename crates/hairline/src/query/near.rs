//! Finds the pairs of parts that are worth testing.

use core::ops::ControlFlow;

use crate::convex::{Line, Piece};
use crate::index::Beam;
use crate::math::{BoxMap, Rect, Vec2};
use crate::shape::Placed;

/// Takes boxes from `a`, as if it were moved by `shift`, to `b`, and grows them by a margin.
#[inline]
pub(super) fn box_map(a: Placed, b: Placed, shift: Vec2, margin: f32) -> BoxMap {
    BoxMap::new(
        a.pose,
        b.pose,
        shift,
        a.geometry.reach() + b.geometry.reach(),
        margin,
    )
}

/// Visits, in no fixed order, every pair of parts that may be within `margin` of each other once `a` is
/// moved by `shift`. The pieces keep their own poses. A pose that is not finite gives no pairs.
#[inline]
pub(super) fn near_parts(
    a: Placed,
    b: Placed,
    shift: Vec2,
    margin: f32,
    mut visit: impl FnMut(Piece, Piece) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if let (Some(a), Some(b)) = (a.as_convex(), b.as_convex()) {
        return if a.pose.is_finite() && b.pose.is_finite() {
            visit(a, b)
        } else {
            ControlFlow::Continue(())
        };
    }
    let (into_b, into_a) = (box_map(a, b, shift, margin), box_map(b, a, -shift, margin));
    if let (Some(first), Some(second)) = (a.geometry.as_union(), b.geometry.as_union()) {
        return first.near_parts(
            second,
            &[into_b, into_a],
            |(id_a, part_a), (id_b, part_b)| visit(a.piece(id_a, part_a), b.piece(id_b, part_b)),
        );
    }
    let reaches_b = |group| {
        b.geometry
            .search(into_b.apply(group), |_| true, |_, _| ControlFlow::Break(()))
            .is_break()
    };
    a.geometry.search(
        into_a.apply(b.geometry.bounds()),
        reaches_b,
        |id_a, part_a| {
            let piece = a.piece(id_a, part_a);
            b.geometry.search(
                into_b.apply(part_a.bounds()),
                |_| true,
                |id_b, part_b| visit(piece, b.piece(id_b, part_b)),
            )
        },
    )
}

/// Visits the pairs of parts that may meet as `a` goes along `line`, within `limit`, roughly nearest
/// first. `visit` gives the new limit, and so does this.
#[inline]
pub(super) fn parts_along(
    a: Placed,
    b: Placed,
    line: Line,
    mut limit: f64,
    mut visit: impl FnMut(Piece, Piece) -> f64,
) -> f64 {
    let beam = |from: Placed, to: Placed, rect: Rect, sign: f64| {
        Beam::new(
            box_map(from, to, (line.from * sign).round(), 0.0).apply(rect),
            to.pose.unrotate((line.direction * sign).round()),
        )
    };
    // A pose's length of not quite 1 stretches distances too.
    let stretched = |limit: f64| limit * (1.0 + f64::from(BoxMap::SLACK));
    if b.pose.is_finite() {
        a.geometry.along(
            || beam(b, a, b.geometry.bounds(), -1.0),
            stretched(limit),
            |id_a, part_a| {
                b.geometry.along(
                    || beam(a, b, part_a.bounds(), 1.0),
                    stretched(limit),
                    |id_b, part_b| {
                        limit = visit(a.piece(id_a, part_a), b.piece(id_b, part_b));
                        stretched(limit)
                    },
                )
            },
        );
    }
    limit
}
