//! The mid phase: of two shapes with many parts, finds the pairs of parts that
//! are worth testing.
//!
//! Each shape keeps its parts' boxes in its own coordinates. A box of one is
//! taken into the other's coordinates, and searched for there.

use core::ops::ControlFlow;

use crate::convex::{Line, PlacedPart};
use crate::index::BoxCast;
use crate::math::tolerance::BOX_TRANSFORM_ERROR;
use crate::math::{BoxTransform, Rect, STOP_SEARCH, Vec2, break_if};
use crate::shape::Placed;

/// A way is short up to this share of the narrower shape's width.
const SHORT_WAY: f64 = 1.0 / 32.0;

/// Takes boxes from the coordinates of `a`, as if it were moved by `shift`, to
/// those of `b`, and grows them by `margin`.
#[inline]
pub(super) fn box_transform(a: Placed, b: Placed, shift: Vec2, margin: f32) -> BoxTransform {
    let reaches = a.geometry.reach() + b.geometry.reach();
    BoxTransform::new(a.pose, b.pose, shift, reaches, margin)
}

/// Visits, in no fixed order, every pair of parts that may be within `margin`
/// of each other once `a` is moved by `shift`. The parts keep their own poses.
/// A pose that is not finite gives no pairs.
#[inline]
pub(super) fn near_parts(
    a: Placed,
    b: Placed,
    shift: Vec2,
    margin: f32,
    mut visit: impl FnMut(PlacedPart, PlacedPart) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if let (Some(a), Some(b)) = (a.as_convex(), b.as_convex()) {
        if !(a.pose.is_finite() && b.pose.is_finite()) {
            return ControlFlow::Continue(());
        }
        return visit(a, b);
    }
    let into_b = box_transform(a, b, shift, margin);
    let into_a = box_transform(b, a, -shift, margin);

    // Two BVHs are descended together.
    if let (Some(union_a), Some(union_b)) = (a.geometry.as_union(), b.geometry.as_union()) {
        return union_a.near_parts(a.pose, union_b, b.pose, &[into_b, into_a], visit);
    }

    // Otherwise each part of `a` that is near `b` makes a search of its own.
    // A group of them is passed over whole if its box meets no part of `b`.
    let all_of_b = into_a.apply(b.geometry.bounds());
    let reaches_b = |group| b.geometry.has_part_in(into_b.apply(group));
    a.geometry.search_if(all_of_b, reaches_b, |id_a, convex_a| {
        let part_a = a.place(id_a, convex_a);
        let area = into_b.apply(convex_a.bounds());
        b.geometry.search(area, |id_b, convex_b| {
            visit(part_a, b.place(id_b, convex_b))
        })
    })
}

/// Visits the pairs of parts that may meet as `a` goes along `line`, within
/// `limit`, roughly nearest first. `visit` gives the new limit, and so does
/// this.
#[inline]
pub(super) fn parts_along(
    a: Placed,
    b: Placed,
    line: Line,
    mut limit: f64,
    mut visit: impl FnMut(PlacedPart, PlacedPart) -> f64,
) -> f64 {
    if !b.pose.is_finite() {
        return limit;
    }
    // The commonest case is spared the nested searches below.
    if let (Some(a), Some(b)) = (a.as_convex(), b.as_convex()) {
        return visit(a, b);
    }
    // For a short way, descending two BVHs together beats a search for each
    // part.
    if let (Some(_), Some(_)) = (a.geometry.as_union(), b.geometry.as_union())
        && limit <= SHORT_WAY * a.width().min(b.width())
    {
        let half = 0.5 * limit;
        let _ = near_parts(a, b, line.at(half).round(), padded(half) as f32, |a, b| {
            limit = visit(a, b);
            break_if(limit == STOP_SEARCH)
        });
        return limit;
    }
    // The parts of `a` that matter are those which `b` would meet if it went
    // the opposite way.
    let b_backwards = || box_cast(b, b.geometry.bounds(), a, line, -1.0);
    a.geometry
        .along(b_backwards, padded(limit), |id_a, convex_a| {
            let part_forwards = || box_cast(a, convex_a.bounds(), b, line, 1.0);
            b.geometry
                .along(part_forwards, padded(limit), |id_b, convex_b| {
                    limit = visit(a.place(id_a, convex_a), b.place(id_b, convex_b));
                    padded(limit)
                })
        });
    limit
}

/// A box of `mover` on its way along `line`, in the coordinates of `target`. It
/// goes the opposite way if `sign` is −1.
#[inline]
fn box_cast(mover: Placed, rect: Rect, target: Placed, line: Line, sign: f64) -> BoxCast {
    let start = (line.from * sign).round();
    let direction = (line.direction * sign).round();
    let area = box_transform(mover, target, start, 0.0).apply(rect);
    BoxCast::new(area, target.pose.unrotate(direction))
}

/// A distance as it may come out in a shape's coordinates, since the length of
/// a pose's (cos, sin) is not quite 1.
#[inline]
fn padded(distance: f64) -> f64 {
    distance * (1.0 + f64::from(BOX_TRANSFORM_ERROR))
}
