//! The separating axis test for a moving part, on eight edges at once, in f32.
//!
//! The gap across each edge closes or opens at a steady rate. The parts meet when the last closing gap
//! has closed, unless an opening one has opened by then. This is tried with every gap widened by the
//! error bound and with every gap narrowed by it, and is believed when the two agree.

use core::hint::select_unpredictable as select;

use fearless_simd::{Simd, f32x8, prelude::*};

use super::feature::lowest_point;
use super::kernel::{self, Lanes};
use super::line::{Entry, Line};

use super::part::{DOUBT, MAX_DOUBT};
use super::piece::Piece;
use crate::math::{Vec2, Vec64, with_simd};

pub(super) enum Approach {
    Miss,
    /// The parts start apart and meet well within the limit, at the side of one of them. If just one corner
    /// of the other touches that side, this says where in the world.
    Hit(Entry, Option<Vec64>),
    /// They surely overlap at the start.
    Inside,
    Unsure,
}

#[inline(always)]
pub(super) fn estimate(a: &Piece, b: &Piece, line: Line, limit: f64) -> Approach {
    let found = with_simd!(a.convex.backend, simd => match (a.convex.len(), b.convex.len()) {
        (1, ..=8) => first_edge::<_, 1>(simd, a, b, line, limit as f32),
        (..=8, ..=8) => first_edge::<_, 8>(simd, a, b, line, limit as f32),
        _ => Err(Approach::Unsure),
    });
    match found {
        Ok((edge, corner)) => entry_through(a, b, line, edge, corner),
        Err(outcome) => outcome,
    }
}

/// When the gaps across eight edges pass zero.
struct Crossings<S: Simd> {
    /// For closing gaps: the earliest and the latest that it can be. Other lanes hold −∞.
    enter: [f32x8<S>; 2],
    /// For opening gaps, likewise. Other lanes hold ∞.
    exit: [f32x8<S>; 2],
}

impl<S: Simd> Crossings<S> {
    #[inline(always)]
    fn new(simd: S, edges: Lanes<S>, from: Vec2, way: Vec2, radii: f32, doubt: f32) -> Self {
        let gap = edges.score + (edges.x * from.x + edges.y * from.y) - radii;
        let closing = -(edges.x * way.x + edges.y * way.y);
        let inverse = f32x8::splat(simd, 1.0) / closing.abs().max(1e-20).copysign(closing);
        let (narrow, wide, closes) = (
            (gap - doubt) * inverse,
            (gap + doubt) * inverse,
            inverse.simd_gt(0.0),
        );
        let (never, always) = (
            f32x8::splat(simd, f32::INFINITY),
            f32x8::splat(simd, f32::NEG_INFINITY),
        );
        Self {
            enter: [closes.select(narrow, always), closes.select(wide, always)],
            exit: [closes.select(never, wide), closes.select(never, narrow)],
        }
    }
}

/// The edge at which they meet: 0 to 7 for one of `b`'s, and 8 to 15 for one of `a`'s. With it
/// comes the other part's corner that meets it, if f32 can tell.
#[inline(always)]
fn first_edge<S: Simd, const A: usize>(
    simd: S,
    a: &Piece,
    b: &Piece,
    line: Line,
    limit: f32,
) -> Result<(usize, Option<usize>), Approach> {
    let (from, way, radii) = (
        line.from.round(),
        line.direction.round(),
        a.convex.radius() + b.convex.radius(),
    );
    // The error of a rate grows with the way gone, which is at most the scale again.
    let doubt = 2.0 * (a.doubt(b) + DOUBT * (from.x.abs() + from.y.abs()));
    if doubt >= MAX_DOUBT || doubt.is_nan() {
        return Err(Approach::Unsure);
    }
    let (of_b, of_a) = kernel::gaps::<S, A, 8>(simd, a, b).in_world(a, b);
    let first = Crossings::new(simd, of_b, from, way, radii, doubt);
    let second = Crossings::new(
        simd,
        if A == 1 { of_b } else { of_a },
        from,
        way,
        radii,
        doubt,
    );

    let earliest = first.enter[0].max(second.enter[0]).reduce_max();
    if first.exit[1]
        .min(second.exit[1])
        .min(limit * (1.0 + DOUBT))
        .simd_lt(earliest.max(0.0))
        .to_bitmask()
        != 0
    {
        return Err(Approach::Miss);
    }
    let latest = first.enter[1].max(second.enter[1]).reduce_max();
    let stays = first.exit[0]
        .min(second.exit[0])
        .min(limit * (1.0 - DOUBT))
        .simd_gt(latest)
        .to_bitmask()
        == 0xff;
    let is_plain = radii == 0.0 && !(a.convex.is_thin() && b.convex.is_thin());
    if latest < 0.0
        && radii == 0.0
        && first.exit[0].min(second.exit[0]).simd_gt(0.0).to_bitmask() == 0xff
    {
        return Err(Approach::Inside);
    }
    if !(stays && earliest > 0.0 && is_plain) {
        return Err(Approach::Unsure);
    }
    // Every edge that could be the last to close has to face the same way.
    let in_b = if b.convex.len() == 1 {
        0
    } else {
        first.enter[1].simd_ge(earliest).to_bitmask()
    };
    let in_a = if A == 1 {
        0
    } else {
        second.enter[1].simd_ge(earliest).to_bitmask()
    };
    let edge = (in_b | in_a << 8).trailing_zeros() as usize % 16;
    let (x, y) = (
        [*of_b.x, *of_a.x][edge / 8][edge % 8],
        [*of_b.y, *of_a.y][edge / 8][edge % 8],
    );
    let alike_in_b = (of_b.x.simd_eq(x) & of_b.y.simd_eq(y)).to_bitmask();
    let alike_in_a = (of_a.x.simd_eq(x) & of_a.y.simd_eq(y)).to_bitmask();
    if in_b | in_a != 0 && (in_b & !alike_in_b) | (in_a & !alike_in_a) == 0 {
        let (other, side) = select(edge < 8, (a, 1.0), (b, -1.0));
        Ok((
            edge,
            lowest_point(
                simd,
                other.convex,
                other.pose.unrotate(Vec2::new(x, y) * side),
                doubt,
            ),
        ))
    } else {
        Err(Approach::Unsure)
    }
}

/// The distance to the one side of the Minkowski difference that the edge makes, in f64.
#[inline(always)]
fn entry_through(a: &Piece, b: &Piece, line: Line, edge: usize, corner: Option<usize>) -> Approach {
    let (owner, other, sign) = select(edge < 8, (b, a, 1.0), (a, b, -1.0));
    let (start, end) = (
        edge % 8,
        select(edge % 8 + 1 == owner.convex.len(), 0, edge % 8 + 1),
    );
    let along = Vec64::from(owner.convex.point(end)) - owner.convex.point(start).into();
    // It is made a unit vector last, so that nothing waits for the root.
    let outward = -along.rotate(owner.pose.rotation64()).perp();
    let arm = other.arm(corner.unwrap_or_else(|| other.support(-outward)));
    let gap =
        outward.dot(arm - owner.arm(start) + (other.pose.position64() - owner.pose.position64()));
    let distance = (gap * sign + outward.dot(line.from)) / -outward.dot(line.direction);
    let entry = Entry {
        distance,
        normal: (outward * sign).normalize_or(Vec64::X),
        is_corner: false,
        room: 0.0,
    };
    let point = other.pose.position64() + (arm + line.at(distance) * (0.5 + 0.5 * sign));
    Approach::Hit(entry, corner.map(|_| point))
}
