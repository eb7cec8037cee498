//! The separating axis test for a moving part, on eight edges at once, in f32.
//!
//! The gap across each edge closes or opens at a steady rate. The parts meet
//! when the last closing gap has closed, unless an opening one has opened by
//! then. This is tried with every gap widened by the error bound and with every
//! gap narrowed by it, and is believed when the two agree.

use core::hint::select_unpredictable;

use fearless_simd::{Simd, f32x8, prelude::*};

use crate::convex::line::{Entry, Line, Sweep};
use crate::convex::part::Convex;
use crate::convex::placed_part::PlacedPart;
use crate::convex::sat::kernel::{self, EdgeScores};
use crate::math::tolerance::{F32_ERROR, MAX_F32_ERROR, MIN_CLOSING_SPEED};
use crate::math::{ALL_LANES, LANES, Vec2, Vec64, first_lane, with_simd};

/// What the f32 test can tell of a sweep.
pub(super) struct QuickSweep {
    /// `None` if it is too close to call.
    pub outcome: Option<Sweep>,
    /// Where a hit is in the world, if it is one corner against a side.
    pub point: Option<Vec64>,
}

/// Sweeps `a` along `line` past `b`. A hit past `limit` may be given as a miss.
///
/// f32 only finds which features meet. Their distance is then measured in f64.
#[inline(always)]
pub(super) fn sweep(a: &PlacedPart, b: &PlacedPart, line: Line, limit: f64) -> QuickSweep {
    let found = with_simd!(a.convex.backend, simd => find_features(simd, a, b, line, limit as f32));
    let outcome = match found {
        Found::Hit(features) => return measure_hit(a, b, line, features),
        Found::Miss => Some(Sweep::Miss),
        Found::Inside => Some(Sweep::Inside),
        Found::Undecided => None,
    };
    QuickSweep {
        outcome,
        point: None,
    }
}

enum Found {
    Hit(Features),
    Miss,
    Inside,
    Undecided,
}

/// The edge and the corner at which two parts meet.
#[derive(Clone, Copy)]
struct Features {
    /// 0 to 7 for one of `b`'s edges, and 8 to 15 for one of `a`'s.
    edge: usize,
    /// The other part's corner that meets the edge, if f32 can tell.
    corner: Option<usize>,
}

#[inline(always)]
fn find_features<S: Simd>(
    simd: S,
    a: &PlacedPart,
    b: &PlacedPart,
    line: Line,
    limit: f32,
) -> Found {
    match (a.convex.len(), b.convex.len()) {
        // Two circles are as quick to clip in f64.
        (1, 1) => Found::Undecided,
        (1, ..=LANES) => last_edge_to_close::<S, 1>(simd, a, b, line, limit),
        (..=LANES, ..=LANES) => last_edge_to_close::<S, LANES>(simd, a, b, line, limit),
        _ => Found::Undecided,
    }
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
    fn new(
        simd: S,
        edges: EdgeScores<S>,
        from: Vec2,
        direction: Vec2,
        radii: f32,
        error: f32,
    ) -> Self {
        let gap = edges.score + (edges.x * from.x + edges.y * from.y) - radii;
        let closing_speed = -(edges.x * direction.x + edges.y * direction.y);
        // An edge that the line runs along must not divide by zero.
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

/// The features at which the parts surely meet, or else the outcome if that is
/// sure.
#[inline(always)]
fn last_edge_to_close<S: Simd, const POINTS_A: usize>(
    simd: S,
    a: &PlacedPart,
    b: &PlacedPart,
    line: Line,
    limit: f32,
) -> Found {
    let from = line.from.round();
    let direction = line.direction.round();
    let radii = a.convex.radius() + b.convex.radius();
    // The error of a rate grows with the way gone, which is at most the scale
    // again.
    let error = 2.0 * (a.f32_error_bound(b) + F32_ERROR * (from.x.abs() + from.y.abs()));
    if error >= MAX_F32_ERROR || error.is_nan() {
        return Found::Undecided;
    }
    let gaps = kernel::edge_gaps::<S, POINTS_A, LANES>(simd, a, b);
    let edges_b = gaps.of_b_in_world(b);
    let edges_a = gaps.of_a_in_world(a);
    let of_b = Crossings::new(simd, edges_b, from, direction, radii, error);
    // A point has no edges of its own.
    let other_edges = if POINTS_A == 1 { edges_b } else { edges_a };
    let of_a = Crossings::new(simd, other_edges, from, direction, radii, error);

    // They miss if even the narrowed gaps are never all closed at once.
    let earliest_enter = of_b.earliest_enter.max(of_a.earliest_enter).reduce_max();
    let latest_exit = of_b.latest_exit.min(of_a.latest_exit);
    let latest_exit = latest_exit.min(limit * (1.0 + F32_ERROR));
    if latest_exit.simd_lt(earliest_enter.max(0.0)).to_bitmask() != 0 {
        return Found::Miss;
    }
    // Edges alone can show that round parts miss, but not that they meet.
    if radii > 0.0 {
        return Found::Undecided;
    }

    // They meet if even the widened gaps are all closed at once.
    let latest_enter = of_b.latest_enter.max(of_a.latest_enter).reduce_max();
    let earliest_exit = of_b.earliest_exit.min(of_a.earliest_exit);
    if latest_enter < 0.0 && earliest_exit.simd_gt(0.0).to_bitmask() == ALL_LANES {
        return Found::Inside;
    }
    let surely_meet = earliest_exit.simd_gt(latest_enter).to_bitmask() == ALL_LANES;
    // Two thin parts stop a little short of each other, which needs f64.
    if !(surely_meet && earliest_enter > 0.0) || a.are_both_thin(*b) {
        return Found::Undecided;
    }

    // The edges that could be the last to close, numbered as in `Features`.
    let last_of_b = if b.convex.len() == 1 {
        0
    } else {
        of_b.latest_enter.simd_ge(earliest_enter).to_bitmask()
    };
    let last_of_a = if POINTS_A == 1 {
        0
    } else {
        of_a.latest_enter.simd_ge(earliest_enter).to_bitmask()
    };
    let candidates = last_of_b | last_of_a << LANES;

    // Any of them will do, as long as all have the same normal.
    let edge = candidates.trailing_zeros() as usize % (2 * LANES);
    let x = [*edges_b.x, *edges_a.x][edge / LANES][edge % LANES];
    let y = [*edges_b.y, *edges_a.y][edge / LANES][edge % LANES];
    let alike_of_b = (edges_b.x.simd_eq(x) & edges_b.y.simd_eq(y)).to_bitmask();
    let alike_of_a = (edges_a.x.simd_eq(x) & edges_a.y.simd_eq(y)).to_bitmask();
    let alike = alike_of_b | alike_of_a << LANES;
    if candidates == 0 || candidates & !alike != 0 {
        return Found::Undecided;
    }
    let (corner_part, sign) = select_unpredictable(edge < LANES, (a, 1.0), (b, -1.0));
    let up = corner_part.pose.unrotate(Vec2::new(x, y) * sign);
    let corner = lowest_point(simd, corner_part.convex, up, error);
    Found::Hit(Features { edge, corner })
}

/// The point of a small part that is lowest along `up`, unless another is
/// within `error` of that.
#[inline(always)]
fn lowest_point<S: Simd>(simd: S, convex: &Convex, up: Vec2, error: f32) -> Option<usize> {
    let x = f32x8::load_array_ref(simd, &convex.first_block.x);
    let y = f32x8::load_array_ref(simd, &convex.first_block.y);
    let heights = x * up.x + y * up.y;
    let used_lanes = (1 << convex.len()) - 1;
    let lowest = heights.simd_le(heights.reduce_min() + error).to_bitmask() & used_lanes;
    let is_alone = lowest & lowest.wrapping_sub(1) == 0;
    is_alone.then_some(first_lane(lowest))
}

/// The hit of a corner on an edge, in f64.
#[inline(always)]
fn measure_hit(a: &PlacedPart, b: &PlacedPart, line: Line, features: Features) -> QuickSweep {
    // `sign` turns the edge's outward normal towards `a`.
    let (edge_part, corner_part, sign) =
        select_unpredictable(features.edge < LANES, (b, a, 1.0), (a, b, -1.0));
    let convex = edge_part.convex;
    let start = features.edge % LANES;
    let end = select_unpredictable(start + 1 == convex.len(), 0, start + 1);
    let edge = Vec64::from(convex.point(end)) - convex.point(start).into();
    // It is made a unit vector last, so that nothing waits for the root.
    let outward = -edge.rotate(edge_part.pose.rotation64()).perp();

    let corner_index = match features.corner {
        Some(index) => index,
        None => corner_part.support_index(-outward),
    };
    let corner = corner_part.rotated_point(corner_index);
    let between = corner_part.pose.position64() - edge_part.pose.position64();
    let gap = outward.dot(corner - edge_part.rotated_point(start) + between);
    let distance = (gap * sign + outward.dot(line.from)) / -outward.dot(line.direction);
    let entry = Entry {
        distance,
        normal: (outward * sign).normalize_or(Vec64::X),
        is_corner: false,
        is_on_arc: false,
        face_margin: 0.0,
    };

    // The corner has moved only if it is one of `a`'s.
    let corner_move = line.at(distance) * (0.5 + 0.5 * sign);
    let point = corner_part.pose.position64() + (corner + corner_move);
    QuickSweep {
        outcome: Some(Sweep::Hit(entry)),
        point: features.corner.is_some().then_some(point),
    }
}
