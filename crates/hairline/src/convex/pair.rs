//! Questions about two convex parts, each answered by the cheapest means that is sure.



use fearless_simd::Simd;

use super::kernel::{self, MANY, Reading};
use super::minkowski::Gap;
use super::part::{DOUBT, Traits};
use super::piece::Piece;
use super::{boxes, verdict};
use crate::math::{Relation, Vec2, Vec64, sqrt, with_simd};

/// The kernel tests every point against every edge. Past this many pairs of blocks, a walk round both
/// outlines is quicker.
const MAX_BLOCK_PAIRS: usize = 128;

/// The direction between two cores is trusted when they are this many error bounds apart.
const STEADY_DIRECTION: f32 = 256.0;

/// With an error bound past this, the square of a distance could overflow.
const MAX_DOUBT: f32 = 1e12;

/// How to part two shapes that meet. The depth is zero exactly when they only touch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Push {
    pub normal: Vec2,
    pub depth: f32,
}

impl Push {
    /// A push for an overlap, however slight.
    pub fn overlapping(normal: Vec64, depth: f64) -> Self {
        Self { normal: normal.round(), depth: (depth as f32).max(f32::from_bits(1)) }
    }

    #[inline(always)]
    fn closing(Reading { gap, normal }: Reading) -> Self {
        Self { normal: normal.tidy(), depth: 0.0 - gap }
    }
}

impl Piece<'_> {
    #[inline]
    pub fn relation(self, other: Self) -> Relation {
        if are_upright_boxes(self, other) {
            return boxes::separation(self, other).map_or(Relation::Apart, |reading| {
                if reading.gap < 0.0 { Relation::Overlapping } else { Relation::Touching }
            });
        }
        if Traits::SMALL_POLYGON.shared_by(self.convex, other.convex) {
            let gap = polygon_gap(self, other);
            if gap.abs() > self.doubt(other) {
                return if gap > 0.0 { Relation::Apart } else { Relation::Overlapping };
            }
            return verdict::relation(self, other, 0.0);
        }
        self.relation_within(other, 0.0)
    }

    /// The relation that they would have if one were grown by a finite `margin` of zero or more.
    pub fn relation_within(self, other: Self, margin: f32) -> Relation {
        match any_gap(self, other, margin) {
            Some(gap) if (gap - margin).abs() > self.doubt(other) + DOUBT * margin => {
                if gap > margin { Relation::Apart } else { Relation::Overlapping }
            }
            _ => verdict::relation(self, other, margin),
        }
    }

    /// The shortest push that moves this part out of `other`, if they meet.
    #[inline]
    pub fn push(self, other: Self) -> Option<Push> {
        let reading = if Traits::DISC.shared_by(self.convex, other.convex) {
            read_discs(self, other)
        } else if are_upright_boxes(self, other) {
            return boxes::separation(self, other).map(Push::closing);
        } else if Traits::SMALL_POLYGON.shared_by(self.convex, other.convex) {
            Some(read_polygons(self, other))
        } else {
            read_any(self, other)
        };
        let doubt = self.doubt(other);
        match reading {
            Some(reading) if reading.gap > doubt => None,
            Some(reading) if reading.gap < -doubt => Some(Push::closing(reading)),
            _ => self.precise_push(other),
        }
    }

    #[inline(never)]
    fn precise_push(self, other: Self) -> Option<Push> {
        let relation = verdict::relation(self, other, 0.0);
        (relation != Relation::Apart).then(|| {
            let gap = Gap::between(self, other);
            match relation {
                Relation::Overlapping => Push::overlapping(gap.normal, -gap.width),
                _ => Push { normal: gap.normal.round(), depth: 0.0 },
            }
        })
    }

    /// Zero exactly when they meet, and infinite if a pose is not finite.
    #[inline]
    pub fn distance(self, other: Self) -> f32 {
        match any_gap(self, other, f32::INFINITY) {
            Some(gap) if gap.abs() > self.doubt(other) => gap.max(0.0),
            _ => self.precise_distance(other),
        }
    }

    #[inline(never)]
    fn precise_distance(self, other: Self) -> f32 {
        if !(self.pose.is_finite() && other.pose.is_finite()) {
            return f32::INFINITY;
        }
        match verdict::relation(self, other, 0.0) {
            Relation::Apart => (Gap::between(self, other).width as f32).max(f32::from_bits(1)),
            _ => 0.0,
        }
    }
}

#[inline(always)]
fn are_upright_boxes(a: Piece, b: Piece) -> bool {
    Traits::BOX.shared_by(a.convex, b.convex) && a.pose.is_upright() && b.pose.is_upright()
}

// The kernels are compiled once, here, and not into each caller. Those that give only a gap skip the
// search for its normal.

#[inline(never)]
fn polygon_gap(a: Piece, b: Piece) -> f32 {
    with_simd!(simd => kernel::separation::<_, 8, 8>(simd, a, b).gap)
}

#[inline(never)]
fn read_polygons(a: Piece, b: Piece) -> Reading {
    with_simd!(simd => kernel::separation::<_, 8, 8>(simd, a, b))
}

#[inline(never)]
fn any_gap(a: Piece, b: Piece, enough: f32) -> Option<f32> {
    with_simd!(simd => read(simd, a, b, enough).map(|reading| reading.gap))
}

#[inline(never)]
fn read_any(a: Piece, b: Piece) -> Option<Reading> {
    with_simd!(simd => read(simd, a, b, 0.0))
}

#[inline(always)]
fn read_discs(a: Piece, b: Piece) -> Option<Reading> {
    let between = a.pose.position() - b.pose.position();
    let (distance, doubt) = (sqrt(between.dot(between)), a.doubt(b));
    let reading = Reading { gap: distance - (a.convex.radius() + b.convex.radius()), normal: between / distance };
    (distance > doubt).then_some(reading)
}

/// The gap between the two surfaces to within the error bound, or `None` if f32 cannot tell.
/// A gap that is surely wider than `enough` may be understated, though not as far as `enough`.
#[inline(always)]
fn read<S: Simd>(simd: S, a: Piece, b: Piece, enough: f32) -> Option<Reading> {
    match (a.convex.len(), b.convex.len()) {
        (1, ..=8) => read_sized::<S, 1, 8>(simd, a, b, enough),
        (..=8, 1) => read_sized::<S, 8, 1>(simd, a, b, enough),
        (2, 2) => read_sized::<S, 2, 2>(simd, a, b, enough),
        (..=8, ..=8) => read_sized::<S, 8, 8>(simd, a, b, enough),
        (n, m) if n.min(m) <= 8 || n.div_ceil(8) * m.div_ceil(8) <= MAX_BLOCK_PAIRS => {
            read_sized::<S, MANY, MANY>(simd, a, b, enough)
        }
        _ => None,
    }
}

#[inline(always)]
fn read_sized<S: Simd, const A: usize, const B: usize>(simd: S, a: Piece, b: Piece, enough: f32) -> Option<Reading> {
    let (radii, doubt) = (a.convex.radius() + b.convex.radius(), a.doubt(b));
    let mut cores = kernel::separation::<S, A, B>(simd, a, b);
    if !(cores.gap < -doubt || cores.gap - radii > enough + doubt) {
        if !(cores.gap > doubt && doubt < MAX_DOUBT) {
            return None;
        }
        cores = kernel::distance::<S, A, B>(simd, a, b);
        if cores.gap < radii && cores.gap < STEADY_DIRECTION * doubt {
            return None;
        }
    }
    Some(Reading { gap: cores.gap - radii, ..cores })
}
