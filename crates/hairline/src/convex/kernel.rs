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
use crate::math::{Pose, Vec2, sqrt};

/// A signed gap between two cores, and the unit direction in which moving `a` widens it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    pub gap: f32,
    pub normal: Vec2,
}

/// How many of a block's points to test: 1, 2 or 8, or this for every block of a larger part.
pub(super) const MANY: usize = 0;

/// The gap across each edge of either core. The widest is the separation.
/// `A` and `B` are the parts' sizes.
#[inline(always)]
pub(super) fn gaps<S: Simd, const A: usize, const B: usize>(
    simd: S,
    a: &Piece,
    b: &Piece,
) -> Scores<S, A, B> {
    Scores::new::<Separation>(simd, a, b)
}

/// The distance between two cores that are known to be apart. Edge normals alone would miss the case
/// where two corners are nearest, so this measures every point against every edge as a segment.
#[inline(always)]
pub(super) fn distance<S: Simd, const A: usize, const B: usize>(
    simd: S,
    a: &Piece,
    b: &Piece,
) -> Reading {
    let Reading {
        gap: score,
        normal: between,
    } = Scores::<S, A, B>::new::<Nearness>(simd, a, b).best(a, b);
    let gap = sqrt(-score);
    Reading {
        gap,
        normal: between / gap,
    }
}

/// A score for the edges of both parts.
pub(super) struct Scores<S: Simd, const A: usize, const B: usize> {
    of_b: Lanes<S>,
    of_a: Lanes<S>,
}

impl<S: Simd, const A: usize, const B: usize> Scores<S, A, B> {
    #[inline(always)]
    fn new<M: Measure>(simd: S, a: &Piece, b: &Piece) -> Self {
        let (a_from_b, b_from_a) = Frame::both_ways(simd, &a.pose, &b.pose);
        // A lone point's edges tell nothing that the other part's do not.
        Self {
            of_b: if B == 1 {
                Lanes::lowest(simd)
            } else {
                scan::<S, M, B, A>(simd, b.convex, a.convex, a_from_b)
            },
            of_a: if A == 1 {
                Lanes::lowest(simd)
            } else {
                scan::<S, M, A, B>(simd, a.convex, b.convex, b_from_a)
            },
        }
    }

    #[inline(always)]
    fn highest(&self) -> f32x8<S> {
        match (A, B) {
            (1, _) => self.of_b.score,
            (_, 1) => self.of_a.score,
            _ => self.of_b.score.max(self.of_a.score),
        }
    }

    /// This is known well before [`best`](Self::best), which matters to a branch that was guessed wrong.
    #[inline(always)]
    pub fn any_above(&self, limit: f32) -> bool {
        self.highest().simd_gt(limit).to_bitmask() != 0
    }

    #[inline(always)]
    pub fn all_below(&self, limit: f32) -> bool {
        self.highest().simd_lt(limit).to_bitmask() == 0xff
    }

    /// The lanes of `b` and of `a`, with their vectors in world coordinates, pointing towards `a`.
    #[inline(always)]
    pub fn in_world(&self, a: &Piece, b: &Piece) -> (Lanes<S>, Lanes<S>) {
        (
            self.of_b.turned(b.pose.cos(), b.pose.sin()),
            self.of_a.turned(-a.pose.cos(), -a.pose.sin()),
        )
    }

    /// The highest score, and its vector in world coordinates, pointing towards `a`.
    /// Of equal scores, `b`'s edges come before `a`'s, and lower lanes first.
    #[inline(always)]
    pub fn best(&self, a: &Piece, b: &Piece) -> Reading {
        let (of_b, of_a) = self.in_world(a, b);
        let gap = self.highest().reduce_max();
        let in_b = if B == 1 {
            0
        } else {
            of_b.score.simd_eq(gap).to_bitmask()
        };
        let in_a = if A == 1 {
            0
        } else {
            of_a.score.simd_eq(gap).to_bitmask()
        };
        // An index, since a branch here would be a coin toss.
        let side = if A == 1 { 0 } else { usize::from(in_b == 0) };
        let lane =
            core::hint::select_unpredictable(side == 0, in_b, in_a).trailing_zeros() as usize % 8;
        Reading {
            gap,
            normal: Vec2::new(
                [*of_b.x, *of_a.x][side][lane],
                [*of_b.y, *of_a.y][side][lane],
            ),
        }
    }
}

/// One pose as seen from another, with each number in all lanes. Positions are subtracted first, so the
/// error follows the distance between the two and not their distance from the world's origin.
#[derive(Clone, Copy)]
struct Frame<S: Simd> {
    cos: f32x8<S>,
    sin: f32x8<S>,
    x: f32x8<S>,
    y: f32x8<S>,
}

impl<S: Simd> Frame<S> {
    /// `a` as seen from `b`, and `b` as seen from `a`.
    #[inline(always)]
    fn both_ways(simd: S, a: &Pose, b: &Pose) -> (Self, Self) {
        let (a, b) = (Self::splat(simd, a), Self::splat(simd, b));
        let (cos, sin) = (b.cos * a.cos + b.sin * a.sin, b.cos * a.sin - b.sin * a.cos);
        let (dx, dy) = (a.x - b.x, a.y - b.y);
        (
            Self {
                cos,
                sin,
                x: b.cos * dx + b.sin * dy,
                y: b.cos * dy - b.sin * dx,
            },
            Self {
                cos,
                sin: -sin,
                x: -(a.cos * dx + a.sin * dy),
                y: a.sin * dx - a.cos * dy,
            },
        )
    }

    #[inline(always)]
    fn splat(simd: S, pose: &Pose) -> Self {
        let (cos, sin) = (
            f32x8::splat(simd, pose.cos()),
            f32x8::splat(simd, pose.sin()),
        );
        Self {
            cos,
            sin,
            x: f32x8::splat(simd, pose.position().x),
            y: f32x8::splat(simd, pose.position().y),
        }
    }
}

/// A score for each lane's edge, with a vector that goes with it in the edges' own frame.
#[derive(Clone, Copy)]
pub(super) struct Lanes<S: Simd> {
    pub score: f32x8<S>,
    pub x: f32x8<S>,
    pub y: f32x8<S>,
}

impl<S: Simd> Lanes<S> {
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
    fn turned(self, cos: f32, sin: f32) -> Self {
        Self {
            x: self.x * cos - self.y * sin,
            y: self.x * sin + self.y * cos,
            ..self
        }
    }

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

#[inline(always)]
fn scan<S: Simd, M: Measure, const EDGES: usize, const POINTS: usize>(
    simd: S,
    edges: &Convex,
    points: &Convex,
    frame: Frame<S>,
) -> Lanes<S> {
    if EDGES != MANY {
        return M::measure::<S, POINTS>(&Edges::new(simd, &edges.head, frame), points);
    }
    let mut lanes = Lanes::lowest(simd);
    for block in edges.blocks() {
        lanes = lanes.or_higher(M::measure::<S, POINTS>(
            &Edges::new(simd, block, frame),
            points,
        ));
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
    fn new(simd: S, block: &Block, Frame { cos, sin, x, y }: Frame<S>) -> Self {
        let (nx, ny) = (
            f32x8::load_array_ref(simd, &block.nx),
            f32x8::load_array_ref(simd, &block.ny),
        );
        Self {
            nx,
            ny,
            turned_x: nx * cos + ny * sin,
            turned_y: ny * cos - nx * sin,
            origin_height: nx * x + ny * y - f32x8::load_array_ref(simd, &block.offset),
            origin_along: nx * y - ny * x - f32x8::load_array_ref(simd, &block.middle),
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
        let along =
            self.turned_x * points.y[index] - self.turned_y * points.x[index] + self.origin_along;
        let past = (along.abs() - self.half_length).max(0.0);
        Lanes {
            score: -(height * height + past * past),
            x: height,
            y: past.copysign(along),
        }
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
        Lanes {
            score: least + edges.origin_height,
            x: edges.nx,
            y: edges.ny,
        }
    }
}

/// Scores an edge by minus the squared distance to the nearest point, and gives the way to that point.
struct Nearness;

impl Measure for Nearness {
    #[inline(always)]
    fn measure<S: Simd, const POINTS: usize>(edges: &Edges<S>, points: &Convex) -> Lanes<S> {
        let mut nearest = edges.reach(&points.head, 0);
        for index in 1..if POINTS == MANY { points.len() } else { POINTS } {
            nearest = nearest.or_higher(edges.reach(points.block(index), index % 8));
        }
        let Lanes {
            score,
            x: height,
            y: past,
        } = nearest;
        Lanes {
            score,
            x: edges.nx * height - edges.ny * past,
            y: edges.ny * height + edges.nx * past,
        }
    }
}
