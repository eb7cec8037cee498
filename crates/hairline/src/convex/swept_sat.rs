//! The separating axis test for a moving part, on eight edges at once, in f32.
//!
//! The gap across each edge closes or opens at a steady rate. The parts meet
//! when the last closing gap has closed, unless an opening one has opened by
//! then. This is tried with every gap widened by the error bound and with every
//! gap narrowed by it, and is believed when the two agree.

use core::hint::select_unpredictable as select;

use fearless_simd::{Simd, f32x8, prelude::*};

use super::feature::lowest_point;
use super::kernel::{self, Lanes};
use super::line::{Entry, Line, Sweep};
use super::piece::Piece;
use crate::math::tolerance::{F32_ERROR, MAX_F32_ERROR, MIN_CLOSING_SPEED};
use crate::math::{Vec2, Vec64, with_simd};

const ALL_LANES: u64 = 0xff;

/// The outcome, or `None` if f32 cannot tell. A hit past `limit` may be given
/// as a miss. If a hit is one corner against a side, its place in the world
/// comes with it.
#[inline(always)]
pub(super) fn sweep(
    a: &Piece,
    b: &Piece,
    line: Line,
    limit: f64,
) -> (Option<Sweep>, Option<Vec64>) {
    let found = with_simd!(a.convex.backend, simd => match (a.convex.len(), b.convex.len()) {
        (1, ..=8) => last_edge_to_close::<_, 1>(simd, a, b, line, limit as f32),
        (..=8, ..=8) => last_edge_to_close::<_, 8>(simd, a, b, line, limit as f32),
        _ => Found::Undecided,
    });
    match found {
        Found::Hit(features) => {
            let (entry, point) = entry_between(a, b, line, features);
            (Some(Sweep::Hit(entry)), point)
        }
        Found::Miss => (Some(Sweep::Miss), None),
        Found::Inside => (Some(Sweep::Inside), None),
        Found::Undecided => (None, None),
    }
}

/// What f32 can tell of a sweep.
enum Found {
    Hit(Features),
    Miss,
    Inside,
    Undecided,
}

/// Where two parts meet.
#[derive(Clone, Copy)]
struct Features {
    /// 0 to 7 for one of `b`'s edges, and 8 to 15 for one of `a`'s.
    edge: usize,
    /// The other part's corner that meets the edge, if f32 can tell.
    corner: Option<usize>,
}

/// Bounds on the distances at which the gaps across eight edges pass zero.
/// A lane whose gap opens enters at −∞, and one whose gap closes exits at ∞.
struct Crossings<S: Simd> {
    earliest_enter: f32x8<S>,
    latest_enter: f32x8<S>,
    earliest_exit: f32x8<S>,
    latest_exit: f32x8<S>,
}

impl<S: Simd> Crossings<S> {
    #[inline(always)]
    fn new(simd: S, edges: Lanes<S>, from: Vec2, direction: Vec2, radii: f32, error: f32) -> Self {
        let gap = edges.score + (edges.x * from.x + edges.y * from.y) - radii;
        let closing_speed = -(edges.x * direction.x + edges.y * direction.y);
        let divisor = closing_speed
            .abs()
            .max(MIN_CLOSING_SPEED)
            .copysign(closing_speed);
        let inverse = f32x8::splat(simd, 1.0) / divisor;
        let if_narrow = (gap - error) * inverse;
        let if_wide = (gap + error) * inverse;
        let closes = inverse.simd_gt(0.0);
        let never = f32x8::splat(simd, f32::INFINITY);
        let always = f32x8::splat(simd, f32::NEG_INFINITY);
        Self {
            earliest_enter: closes.select(if_narrow, always),
            latest_enter: closes.select(if_wide, always),
            earliest_exit: closes.select(never, if_wide),
            latest_exit: closes.select(never, if_narrow),
        }
    }
}

/// The features at which the parts surely meet, or else the outcome if that is sure.
#[inline(always)]
fn last_edge_to_close<S: Simd, const A: usize>(
    simd: S,
    a: &Piece,
    b: &Piece,
    line: Line,
    limit: f32,
) -> Found {
    let from = line.from.round();
    let direction = line.direction.round();
    let radii = a.convex.radius() + b.convex.radius();
    // The error of a rate grows with the way gone, which is at most the scale again.
    let error = 2.0 * (a.f32_error(b) + F32_ERROR * (from.x.abs() + from.y.abs()));
    if error >= MAX_F32_ERROR || error.is_nan() {
        return Found::Undecided;
    }
    let (edges_b, edges_a) = kernel::gaps::<S, A, 8>(simd, a, b).in_world(a, b);
    let of_b = Crossings::new(simd, edges_b, from, direction, radii, error);
    // A point has no edges of its own.
    let other_edges = if A == 1 { edges_b } else { edges_a };
    let of_a = Crossings::new(simd, other_edges, from, direction, radii, error);

    let earliest_enter = of_b.earliest_enter.max(of_a.earliest_enter).reduce_max();
    let latest_exit = of_b
        .latest_exit
        .min(of_a.latest_exit)
        .min(limit * (1.0 + F32_ERROR));
    if latest_exit.simd_lt(earliest_enter.max(0.0)).to_bitmask() != 0 {
        return Found::Miss;
    }
    // Edges alone can show that round parts miss, but not that they meet.
    if radii > 0.0 {
        return Found::Undecided;
    }
    let latest_enter = of_b.latest_enter.max(of_a.latest_enter).reduce_max();
    let earliest_exit = of_b.earliest_exit.min(of_a.earliest_exit);
    if latest_enter < 0.0 && earliest_exit.simd_gt(0.0).to_bitmask() == ALL_LANES {
        return Found::Inside;
    }
    let surely_meet = earliest_exit.simd_gt(latest_enter).to_bitmask() == ALL_LANES;
    let are_thin = a.convex.is_thin() && b.convex.is_thin();
    if !(surely_meet && earliest_enter > 0.0) || are_thin {
        return Found::Undecided;
    }

    // Every edge that could be the last to close has to face the same way.
    let last_of_b = if b.convex.len() == 1 {
        0
    } else {
        of_b.latest_enter.simd_ge(earliest_enter).to_bitmask()
    };
    let last_of_a = if A == 1 {
        0
    } else {
        of_a.latest_enter.simd_ge(earliest_enter).to_bitmask()
    };
    let last = last_of_b | last_of_a << 8;
    let edge = last.trailing_zeros() as usize % 16;
    let x = [*edges_b.x, *edges_a.x][edge / 8][edge % 8];
    let y = [*edges_b.y, *edges_a.y][edge / 8][edge % 8];
    let alike_of_b = (edges_b.x.simd_eq(x) & edges_b.y.simd_eq(y)).to_bitmask();
    let alike_of_a = (edges_a.x.simd_eq(x) & edges_a.y.simd_eq(y)).to_bitmask();
    if last == 0 || last & !(alike_of_b | alike_of_a << 8) != 0 {
        return Found::Undecided;
    }
    let (other, sign) = select(edge < 8, (a, 1.0), (b, -1.0));
    let up = other.pose.unrotate(Vec2::new(x, y) * sign);
    let corner = lowest_point(simd, other.convex, up, error);
    Found::Hit(Features { edge, corner })
}

/// The distance at which the features meet, in f64, and the corner's place then.
#[inline(always)]
fn entry_between(a: &Piece, b: &Piece, line: Line, features: Features) -> (Entry, Option<Vec64>) {
    let (owner, other, sign) = select(features.edge < 8, (b, a, 1.0), (a, b, -1.0));
    let start = features.edge % 8;
    let end = select(start + 1 == owner.convex.len(), 0, start + 1);
    let edge = Vec64::from(owner.convex.point(end)) - owner.convex.point(start).into();
    // It is made a unit vector last, so that nothing waits for the root.
    let outward = -edge.rotate(owner.pose.rotation64()).perp();
    let corner = other.arm(features.corner.unwrap_or_else(|| other.support(-outward)));
    let between = other.pose.position64() - owner.pose.position64();
    let gap = outward.dot(corner - owner.arm(start) + between);
    let distance = (gap * sign + outward.dot(line.from)) / -outward.dot(line.direction);
    let entry = Entry {
        distance,
        normal: (outward * sign).normalize_or(Vec64::X),
        is_corner: false,
        face_margin: 0.0,
    };
    // The corner has moved only if it is one of `a`'s.
    let point = other.pose.position64() + (corner + line.at(distance) * (0.5 + 0.5 * sign));
    (entry, features.corner.map(|_| point))
}
