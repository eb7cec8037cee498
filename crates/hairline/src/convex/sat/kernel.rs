//! The SAT kernel: the separating axis test on eight edges at once, in f32.
//!
//! Two convex cores are apart if all the points of one lie beyond some edge of
//! the other. So, for each edge, take the least height of the other's points
//! above it: that is the *gap* across the edge. The greatest gap is the
//! separation. When it is negative it is the depth, and its edge's normal is
//! the way out.
//!
//! Each vector lane holds one edge. The edges are taken into the other part's
//! coordinates, so that its points can be used as they are stored.
//!
//! Every operation is a plain IEEE one in a fixed order, so all vector widths
//! give the same bits.
//!
//! The `POINTS` parameters say how many of a part's points to test, so that the
//! loops unroll: 1, 2, 8 or [`ANY_COUNT`]. A part with fewer points repeats its
//! last.

use core::hint::select_unpredictable;

use fearless_simd::{f32x8, prelude::*};

use crate::convex::part::{Convex, EdgeBlock};
use crate::convex::penetration::Separation;
use crate::convex::placed_part::PlacedPart;
use crate::math::{ALL_LANES, LANES, Pose, Vec2, first_lane, sqrt};

/// As a count of points: test all the blocks of the part, however many.
pub(super) const ANY_COUNT: usize = 0;

/// The gap across each edge of either core, with the edge's normal.
#[inline(always)]
pub(in crate::convex) fn edge_gaps<S: Simd, const POINTS_A: usize, const POINTS_B: usize>(
    simd: S,
    a: &PlacedPart,
    b: &PlacedPart,
) -> PairScores<S, POINTS_A, POINTS_B> {
    PairScores::edge_gaps(simd, [a.convex, b.convex], relative_poses(simd, a, b))
}

/// The distance between two cores that are known to be apart. Edge normals
/// alone would miss the case where two corners are nearest, so this measures
/// every point against every edge as a segment.
#[inline(always)]
pub(super) fn distance<S: Simd, const POINTS_A: usize, const POINTS_B: usize>(
    simd: S,
    a: &PlacedPart,
    b: &PlacedPart,
) -> Separation {
    let poses = relative_poses(simd, a, b);
    let scores =
        PairScores::<S, POINTS_A, POINTS_B>::new::<ByDistance>(simd, [a.convex, b.convex], poses);
    let (minus_squared, between) = scores.best_score_and_vector(a, b);
    let gap = sqrt(-minus_squared);
    Separation {
        gap,
        normal: between / gap,
    }
}

/// A way to score eight edges against the points of another part. The edge with
/// the highest score decides.
trait Scoring {
    fn score<S: Simd, const POINTS: usize>(edges: &Edges<S>, points: &Convex) -> EdgeScores<S>;
}

/// Scores an edge by the gap across it. Its vector is its normal.
struct ByGap;

impl Scoring for ByGap {
    #[inline(always)]
    fn score<S: Simd, const POINTS: usize>(edges: &Edges<S>, points: &Convex) -> EdgeScores<S> {
        let count = if POINTS == ANY_COUNT { LANES } else { POINTS };
        let mut least = edges.least_projection(&points.first_block, count);
        if POINTS == ANY_COUNT {
            for block in &points.other_blocks {
                least = least.min(edges.least_projection(block, LANES));
            }
        }
        EdgeScores {
            score: least + edges.origin_height,
            x: edges.normal_x,
            y: edges.normal_y,
        }
    }
}

/// Scores an edge by minus the squared distance to the nearest point. Its
/// vector leads from the edge to that point.
struct ByDistance;

impl Scoring for ByDistance {
    #[inline(always)]
    fn score<S: Simd, const POINTS: usize>(edges: &Edges<S>, points: &Convex) -> EdgeScores<S> {
        let count = if POINTS == ANY_COUNT {
            points.len()
        } else {
            POINTS
        };
        let mut nearest = edges.offset_to(&points.first_block, 0);
        for index in 1..count {
            let offset = edges.offset_to(points.block(index), index % LANES);
            nearest = nearest.or_higher(offset);
        }
        // From each edge's own axes to those of its part.
        EdgeScores {
            score: nearest.score,
            x: edges.normal_x * nearest.x - edges.normal_y * nearest.y,
            y: edges.normal_y * nearest.x + edges.normal_x * nearest.y,
        }
    }
}

/// The scores of the edges of both parts.
pub(in crate::convex) struct PairScores<S: Simd, const POINTS_A: usize, const POINTS_B: usize> {
    pub of_b: EdgeScores<S>,
    pub of_a: EdgeScores<S>,
}

impl<S: Simd, const POINTS_A: usize, const POINTS_B: usize> PairScores<S, POINTS_A, POINTS_B> {
    /// [`edge_gaps`], for a caller that has each part's pose as seen from the
    /// other.
    #[inline(always)]
    pub(super) fn edge_gaps(simd: S, parts: [&Convex; 2], poses: [PoseLanes<S>; 2]) -> Self {
        Self::new::<ByGap>(simd, parts, poses)
    }

    #[inline(always)]
    fn new<By: Scoring>(
        simd: S,
        [a, b]: [&Convex; 2],
        [a_in_b, b_in_a]: [PoseLanes<S>; 2],
    ) -> Self {
        // A lone point's edges tell nothing that the other part's do not.
        Self {
            of_b: if POINTS_B == 1 {
                EdgeScores::lowest(simd)
            } else {
                score_edges::<S, By, POINTS_B, POINTS_A>(simd, b, a, a_in_b)
            },
            of_a: if POINTS_A == 1 {
                EdgeScores::lowest(simd)
            } else {
                score_edges::<S, By, POINTS_A, POINTS_B>(simd, a, b, b_in_a)
            },
        }
    }

    /// The higher of the two parts' scores in each lane.
    #[inline(always)]
    fn highest(&self) -> f32x8<S> {
        if POINTS_A == 1 {
            self.of_b.score
        } else if POINTS_B == 1 {
            self.of_a.score
        } else {
            self.of_b.score.max(self.of_a.score)
        }
    }

    /// This is ready well before [`best`](Self::best), so a branch on it costs
    /// less when it is mispredicted.
    #[inline(always)]
    pub fn any_above(&self, limit: f32) -> bool {
        self.highest().simd_gt(limit).to_bitmask() != 0
    }

    #[inline(always)]
    pub fn all_below(&self, limit: f32) -> bool {
        self.highest().simd_lt(limit).to_bitmask() == ALL_LANES
    }

    /// The scores of `b`'s edges, with their vectors in world coordinates,
    /// pointing towards `a`.
    #[inline(always)]
    pub fn of_b_in_world(&self, b: &PlacedPart) -> EdgeScores<S> {
        self.of_b.rotated(b.pose.cos(), b.pose.sin())
    }

    /// The same for `a`'s edges. Their vectors are reversed, so that they too
    /// point towards `a`.
    #[inline(always)]
    pub fn of_a_in_world(&self, a: &PlacedPart) -> EdgeScores<S> {
        self.of_a.rotated(-a.pose.cos(), -a.pose.sin())
    }

    /// The widest gap, and its edge's normal.
    #[inline(always)]
    pub fn best(&self, a: &PlacedPart, b: &PlacedPart) -> Separation {
        let (gap, normal) = self.best_score_and_vector(a, b);
        Separation { gap, normal }
    }

    /// The highest score, and its vector in world coordinates, pointing towards
    /// `a`.
    #[inline(always)]
    fn best_score_and_vector(&self, a: &PlacedPart, b: &PlacedPart) -> (f32, Vec2) {
        let of_b = self.of_b_in_world(b);
        let of_a = self.of_a_in_world(a);
        let best = self.best_edge();
        // Which part owns the edge is unpredictable, so it is looked up with an
        // index, where a branch would be mispredicted half the time.
        let owner = usize::from(best.is_of_a);
        let x = [*of_b.x, *of_a.x][owner][best.lane];
        let y = [*of_b.y, *of_a.y][owner][best.lane];
        (best.score, Vec2::new(x, y))
    }

    /// Of equal scores, `b`'s edges come before `a`'s, and lower lanes first.
    #[inline(always)]
    pub fn best_edge(&self) -> BestEdge {
        let score = self.highest().reduce_max();
        let winners_of_b = if POINTS_B == 1 {
            0
        } else {
            self.of_b.score.simd_eq(score).to_bitmask()
        };
        let winners_of_a = if POINTS_A == 1 {
            0
        } else {
            self.of_a.score.simd_eq(score).to_bitmask()
        };
        let is_of_a = POINTS_A != 1 && winners_of_b == 0;
        BestEdge {
            score,
            is_of_a,
            lane: first_lane(select_unpredictable(is_of_a, winners_of_a, winners_of_b)),
        }
    }
}

/// The edge with the highest score, of either part.
#[derive(Clone, Copy)]
pub(in crate::convex) struct BestEdge {
    pub score: f32,
    pub is_of_a: bool,
    pub lane: usize,
}

/// Scores the edges of one part against the points of another, which is at
/// `pose` as seen from the first. With many blocks, each lane keeps its best.
#[inline(always)]
fn score_edges<S: Simd, By: Scoring, const EDGES: usize, const POINTS: usize>(
    simd: S,
    edges: &Convex,
    points: &Convex,
    pose: PoseLanes<S>,
) -> EdgeScores<S> {
    if EDGES != ANY_COUNT {
        let edges = Edges::new(simd, &edges.first_block, pose);
        return By::score::<S, POINTS>(&edges, points);
    }
    let mut best = EdgeScores::lowest(simd);
    for block in edges.blocks() {
        let edges = Edges::new(simd, block, pose);
        best = best.or_higher(By::score::<S, POINTS>(&edges, points));
    }
    best
}

/// A score for each lane's edge, and a vector that goes with it.
#[derive(Clone, Copy)]
pub(in crate::convex) struct EdgeScores<S: Simd> {
    pub score: f32x8<S>,
    pub x: f32x8<S>,
    pub y: f32x8<S>,
}

impl<S: Simd> EdgeScores<S> {
    #[inline(always)]
    fn lowest(simd: S) -> Self {
        let lowest = f32x8::splat(simd, f32::NEG_INFINITY);
        Self {
            score: lowest,
            x: lowest,
            y: lowest,
        }
    }

    #[inline(always)]
    fn rotated(self, cos: f32, sin: f32) -> Self {
        Self {
            score: self.score,
            x: self.x * cos - self.y * sin,
            y: self.x * sin + self.y * cos,
        }
    }

    /// In each lane, whichever has the higher score; `self`, of equals.
    #[inline(always)]
    fn or_higher(self, other: Self) -> Self {
        let wins = other.score.simd_gt(self.score);
        Self {
            score: wins.select(other.score, self.score),
            x: wins.select(other.x, self.x),
            y: wins.select(other.y, self.y),
        }
    }
}

/// Eight edges, ready to measure the points of another part in that part's own
/// coordinates.
struct Edges<S: Simd> {
    /// The outward normals, in the coordinates of the edges' part.
    normal_x: f32x8<S>,
    normal_y: f32x8<S>,
    /// The same in the other part's: the axes that its points are projected on.
    axis_x: f32x8<S>,
    axis_y: f32x8<S>,
    /// How far the other part's origin is above each edge.
    origin_height: f32x8<S>,
    /// How far it is along each edge, from the edge's middle.
    origin_along: f32x8<S>,
    half_length: f32x8<S>,
}

impl<S: Simd> Edges<S> {
    #[inline(always)]
    fn new(simd: S, block: &EdgeBlock, other: PoseLanes<S>) -> Self {
        let normal_x = f32x8::load_array_ref(simd, &block.normal_x);
        let normal_y = f32x8::load_array_ref(simd, &block.normal_y);
        let offset = f32x8::load_array_ref(simd, &block.offset);
        let middle = f32x8::load_array_ref(simd, &block.middle);
        Self {
            normal_x,
            normal_y,
            axis_x: normal_x * other.cos + normal_y * other.sin,
            axis_y: normal_y * other.cos - normal_x * other.sin,
            origin_height: normal_x * other.x + normal_y * other.y - offset,
            origin_along: normal_x * other.y - normal_y * other.x - middle,
            half_length: f32x8::load_array_ref(simd, &block.half_length),
        }
    }

    /// One point of the other part, projected on each edge's axis.
    #[inline(always)]
    fn projection(&self, points: &EdgeBlock, index: usize) -> f32x8<S> {
        self.axis_x * points.x[index] + self.axis_y * points.y[index]
    }

    /// The least projection of a block's first `count` points, on each axis.
    #[inline(always)]
    fn least_projection(&self, points: &EdgeBlock, count: usize) -> f32x8<S> {
        debug_assert!(count == 1 || count.is_multiple_of(2));
        // Two chains, so that one minimum need not wait for the last.
        let mut even = self.projection(points, 0);
        let mut odd = self.projection(points, count - 1);
        for pair in 1..count / 2 {
            even = even.min(self.projection(points, 2 * pair));
            odd = odd.min(self.projection(points, 2 * pair - 1));
        }
        if count == 1 { even } else { even.min(odd) }
    }

    /// The offset from the nearest point of each edge to one point of the other
    /// part: `x` along the normal, and `y` past the edge's end. The score is
    /// minus its squared length.
    #[inline(always)]
    fn offset_to(&self, points: &EdgeBlock, index: usize) -> EdgeScores<S> {
        let height = self.projection(points, index) + self.origin_height;
        let along =
            self.axis_x * points.y[index] - self.axis_y * points.x[index] + self.origin_along;
        let past_end = (along.abs() - self.half_length).max(0.0);
        EdgeScores {
            score: -(height * height + past_end * past_end),
            x: height,
            y: past_end.copysign(along),
        }
    }
}

/// `a` as seen from `b`, and `b` as seen from `a`, in all lanes.
#[inline(always)]
fn relative_poses<S: Simd>(simd: S, a: &PlacedPart, b: &PlacedPart) -> [PoseLanes<S>; 2] {
    PoseLanes::both_ways(
        PoseLanes::splat(simd, &a.pose),
        PoseLanes::splat(simd, &b.pose),
    )
}

/// A pose in each lane.
#[derive(Clone, Copy)]
pub(super) struct PoseLanes<S: Simd> {
    pub cos: f32x8<S>,
    pub sin: f32x8<S>,
    pub x: f32x8<S>,
    pub y: f32x8<S>,
}

impl<S: Simd> PoseLanes<S> {
    /// `a` as seen from `b`, and `b` as seen from `a`.
    #[inline(always)]
    pub fn both_ways(a: Self, b: Self) -> [Self; 2] {
        let cos = b.cos * a.cos + b.sin * a.sin;
        let sin = b.cos * a.sin - b.sin * a.cos;
        // Positions are subtracted first, so the error follows the distance
        // between the two and not their distance from the world's origin.
        let dx = a.x - b.x;
        let dy = a.y - b.y;
        let a_in_b = Self {
            cos,
            sin,
            x: b.cos * dx + b.sin * dy,
            y: b.cos * dy - b.sin * dx,
        };
        let b_in_a = Self {
            cos,
            sin: -sin,
            x: -(a.cos * dx + a.sin * dy),
            y: a.sin * dx - a.cos * dy,
        };
        [a_in_b, b_in_a]
    }

    #[inline(always)]
    fn splat(simd: S, pose: &Pose) -> Self {
        Self {
            cos: f32x8::splat(simd, pose.cos()),
            sin: f32x8::splat(simd, pose.sin()),
            x: f32x8::splat(simd, pose.position().x),
            y: f32x8::splat(simd, pose.position().y),
        }
    }
}
