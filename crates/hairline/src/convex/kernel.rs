//! The separating axis test on eight edges at once, in f32.
//!
//! Two convex cores are apart if all the points of one lie beyond some edge of the other. So, for each
//! edge, take the least height of the other's points above it. The greatest of those gaps is the
//! separation; when it is negative, it is the depth, and its edge's normal is the way out.
//!
//! Every operation is a plain IEEE one in a fixed order, so all vector widths give the same bits.

use fearless_simd::{f32x8, prelude::*};

use super::part::{Block, Convex};
use super::piece::Piece;
use crate::math::{Frame, Vec2, sqrt};

/// A signed gap between two cores, and the unit direction in which moving `a` widens it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    pub gap: f32,
    pub normal: Vec2,
}

/// How many of a block's points to test: 1, 2 or 8, or this for every block of a larger part.
pub(super) const MANY: usize = 0;

/// The widest gap across any edge of either core. `A` and `B` are the parts' sizes.
/// Of equal gaps, `b`'s edges come before `a`'s, and lower lanes first.
#[inline(always)]
pub(super) fn separation<S: Simd, const A: usize, const B: usize>(simd: S, a: Piece, b: Piece) -> Reading {
    best::<S, Separation, A, B>(simd, a, b)
}

/// The distance between two cores that are known to be apart. Edge normals alone would miss the case
/// where two corners are nearest, so this measures every point against every edge as a segment.
#[inline(always)]
pub(super) fn distance<S: Simd, const A: usize, const B: usize>(simd: S, a: Piece, b: Piece) -> Reading {
    let Reading { gap: score, normal: between } = best::<S, Nearness, A, B>(simd, a, b);
    let gap = sqrt(-score);
    Reading { gap, normal: between / gap }
}

/// The highest score of either part's edges, and its vector in world coordinates, pointing towards `a`.
#[inline(always)]
fn best<S: Simd, M: Measure, const A: usize, const B: usize>(simd: S, a: Piece, b: Piece) -> Reading {
    // A lone point's edges tell nothing that the other part's do not.
    if A == 1 || B == 1 {
        let (edges, point, sign) = if A == 1 { (b, a, 1.0) } else { (a, b, -1.0) };
        let lanes = scan::<S, M, 8, 1>(simd, edges.convex, point.convex, Frame::of(point.pose, edges.pose));
        let gap = lanes.score.reduce_max();
        let lane = lanes.score.simd_eq(gap).to_bitmask().trailing_zeros() as usize;
        return Reading { gap, normal: edges.pose.rotate(lanes.vector(lane)) * sign };
    }
    let of_b = scan::<S, M, B, A>(simd, b.convex, a.convex, Frame::of(a.pose, b.pose));
    let of_a = scan::<S, M, A, B>(simd, a.convex, b.convex, Frame::of(b.pose, a.pose));
    let gap = of_b.score.max(of_a.score).reduce_max();
    let winners = of_b.score.simd_eq(gap).to_bitmask() | of_a.score.simd_eq(gap).to_bitmask() << 8;
    let lane = winners.trailing_zeros() as usize;
    // Turn both and index, since a branch here would be a coin toss.
    let normals = [b.pose.rotate(of_b.vector(lane)), -a.pose.rotate(of_a.vector(lane))];
    Reading { gap, normal: normals[lane / 8 % 2] }
}

/// A score for each lane's edge, with a vector that goes with it in the edges' own frame.
#[derive(Clone, Copy)]
struct Lanes<S: Simd> {
    score: f32x8<S>,
    x: f32x8<S>,
    y: f32x8<S>,
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    fn vector(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x[lane % 8], self.y[lane % 8])
    }

    #[inline(always)]
    fn or_higher(self, other: Self) -> Self {
        let wins = other.score.simd_gt(self.score);
        Self { score: wins.select(other.score, self.score), x: wins.select(other.x, self.x), y: wins.select(other.y, self.y) }
    }
}

#[inline(always)]
fn scan<S: Simd, M: Measure, const EDGES: usize, const POINTS: usize>(
    simd: S,
    edges: &Convex,
    points: &Convex,
    frame: Frame,
) -> Lanes<S> {
    let mut lanes = M::measure::<S, POINTS>(&Edges::new(simd, &edges.head, frame), points);
    if EDGES == MANY {
        for block in &edges.tail {
            lanes = lanes.or_higher(M::measure::<S, POINTS>(&Edges::new(simd, block, frame), points));
        }
    }
    lanes
}

/// Eight edges, ready to measure the points of another part in that part's own coordinates.
struct Edges<S: Simd> {
    nx: f32x8<S>,
    ny: f32x8<S>,
    /// The normals, turned into the other part's frame.
    turned_x: f32x8<S>,
    turned_y: f32x8<S>,
    /// Where the other part's origin is: above each edge, and along it from its middle.
    origin_height: f32x8<S>,
    origin_along: f32x8<S>,
    half_length: f32x8<S>,
}

impl<S: Simd> Edges<S> {
    #[inline(always)]
    fn new(simd: S, block: &Block, Frame { cos, sin, origin }: Frame) -> Self {
        let (nx, ny) = (f32x8::load_array_ref(simd, &block.nx), f32x8::load_array_ref(simd, &block.ny));
        Self {
            nx,
            ny,
            turned_x: nx * cos + ny * sin,
            turned_y: ny * cos - nx * sin,
            origin_height: nx * origin.x + ny * origin.y - f32x8::load_array_ref(simd, &block.offset),
            origin_along: nx * origin.y - ny * origin.x - f32x8::load_array_ref(simd, &block.middle),
            half_length: f32x8::load_array_ref(simd, &block.half_length),
        }
    }

    /// How much higher above each edge a point is than its part's origin.
    #[inline(always)]
    fn rise(&self, points: &Block, index: usize) -> f32x8<S> {
        self.turned_x * points.x[index] + self.turned_y * points.y[index]
    }

    #[inline(always)]
    fn least_rise(&self, points: &Block, count: usize) -> f32x8<S> {
        // Two chains, so that one minimum need not wait for the last.
        let (mut even, mut odd) = (self.rise(points, 0), self.rise(points, count - 1));
        for pair in 1..count / 2 {
            even = even.min(self.rise(points, 2 * pair));
            odd = odd.min(self.rise(points, 2 * pair - 1));
        }
        if count == 1 { even } else { even.min(odd) }
    }

    /// The way from each edge to a point: `x` along the normal, `y` past the edge's nearer end.
    #[inline(always)]
    fn reach(&self, points: &Block, index: usize) -> Lanes<S> {
        let height = self.rise(points, index) + self.origin_height;
        let along = self.turned_x * points.y[index] - self.turned_y * points.x[index] + self.origin_along;
        let past = (along.abs() - self.half_length).max(0.0);
        Lanes { score: -(height * height + past * past), x: height, y: past.copysign(along) }
    }
}

trait Measure {
    fn measure<S: Simd, const POINTS: usize>(edges: &Edges<S>, points: &Convex) -> Lanes<S>;
}

/// Scores an edge by the height of the lowest point above it, and gives its normal.
struct Separation;

impl Measure for Separation {
    #[inline(always)]
    fn measure<S: Simd, const POINTS: usize>(edges: &Edges<S>, points: &Convex) -> Lanes<S> {
        let mut least = edges.least_rise(&points.head, if POINTS == MANY { 8 } else { POINTS });
        if POINTS == MANY {
            for block in &points.tail {
                least = least.min(edges.least_rise(block, 8));
            }
        }
        Lanes { score: least + edges.origin_height, x: edges.nx, y: edges.ny }
    }
}

/// Scores an edge by minus the squared distance to the nearest point, and gives the way to that point.
struct Nearness;

impl Measure for Nearness {
    #[inline(always)]
    fn measure<S: Simd, const POINTS: usize>(edges: &Edges<S>, points: &Convex) -> Lanes<S> {
        let mut nearest = edges.reach(&points.head, 0);
        for index in 1..if POINTS == MANY { 8 } else { POINTS } {
            nearest = nearest.or_higher(edges.reach(&points.head, index));
        }
        if POINTS == MANY {
            for block in &points.tail {
                for index in 0..8 {
                    nearest = nearest.or_higher(edges.reach(block, index));
                }
            }
        }
        let Lanes { score, x: height, y: past } = nearest;
        Lanes { score, x: edges.nx * height - edges.ny * past, y: edges.ny * height + edges.nx * past }
    }
}

/// The edge whose normal is nearest to `direction`, which is in the part's own frame.
#[inline(always)]
pub(super) fn facing_edge<S: Simd>(simd: S, convex: &Convex, direction: Vec2) -> usize {
    let mut best = (0, f32::NEG_INFINITY);
    for (number, block) in core::iter::once(&convex.head).chain(&convex.tail).enumerate() {
        let (nx, ny) = (f32x8::load_array_ref(simd, &block.nx), f32x8::load_array_ref(simd, &block.ny));
        // The chord between two unit vectors tells small angles apart, where their dot product does not.
        let (dx, dy) = (nx - direction.x, ny - direction.y);
        let score = -(dx * dx + dy * dy);
        let top = score.reduce_max();
        if number == 0 || top > best.1 {
            best = (8 * number + score.simd_eq(top).to_bitmask().trailing_zeros() as usize, top);
        }
    }
    best.0.min(convex.len() - 1)
}
