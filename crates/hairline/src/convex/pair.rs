//! Questions about two convex parts, each answered by the cheapest means that is sure.
//!
//! Only the choice of means is inlined into callers. The kernels are compiled once, here.

use core::cmp::Ordering;

use fearless_simd::Simd;

use super::disc::{self, Doubtful};
use super::kernel::{self, MANY, Reading};
use super::minkowski::Gap;
use super::part::Traits;
use super::piece::Piece;
use super::push::{PackedPush, Push};
use super::{boxes, verdict};
use crate::math::tolerance::{F32_ERROR, MAX_F32_ERROR, STEADY_DIRECTION};
use crate::math::{Relation, Vec2, with_simd};

/// The kernel tests every point against every edge. Past this many pairs of blocks, a walk round both
/// outlines is quicker.
const MAX_BLOCK_PAIRS: usize = 128;

impl Piece<'_> {
    #[inline(always)]
    pub fn relation(self, other: Self) -> Relation {
        if boxes::are_upright(&self, &other) {
            box_relation(&self, &other)
        } else if Traits::SMALL_POLYGON.shared_by(self.convex, other.convex) {
            polygon_relation(&self, &other)
        } else {
            self.relation_within(&other, 0.0)
        }
    }

    /// [`relation`](Self::relation) for parts too large for the kernel.
    pub fn exact_relation(self, other: Self) -> Relation {
        verdict::relation(self, other, 0.0)
    }

    /// The relation that they would have if one were grown by a finite `margin` of zero or more.
    #[inline(never)]
    pub fn relation_within(&self, other: &Self, margin: f32) -> Relation {
        match any_gap(self, other, margin) {
            Some(gap) if (gap - margin).abs() > self.f32_error(other) + F32_ERROR * margin => {
                if gap > margin {
                    Relation::Apart
                } else {
                    Relation::Overlapping
                }
            }
            _ => verdict::relation(*self, *other, margin),
        }
    }

    /// The shortest push that moves this part out of `other`, if they meet.
    #[inline(always)]
    pub fn push(self, other: Self) -> Option<Push> {
        if Traits::DISC.shared_by(self.convex, other.convex) {
            disc::push_of_disc(&self, &other)
                .unwrap_or_else(|Doubtful| precise_push(&self, &other).unpack())
        } else if boxes::are_upright(&self, &other) {
            box_push(&self, &other).unpack()
        } else if Traits::SMALL_POLYGON.shared_by(self.convex, other.convex) {
            polygon_push(&self, &other).unpack()
        } else if Traits::DISC.held_by(other.convex) && self.convex.len() <= 8 {
            disc_push(&self, &other, 1.0).unpack()
        } else if Traits::DISC.held_by(self.convex) && other.convex.len() <= 8 {
            disc_push(&other, &self, -1.0).unpack()
        } else {
            any_push(&self, &other).unpack()
        }
    }

    /// Zero exactly when they meet, and infinite if a pose is not finite.
    #[inline(never)]
    pub fn distance(&self, other: &Self) -> f32 {
        match any_gap(self, other, f32::INFINITY) {
            Some(gap) if gap.abs() > self.f32_error(other) => gap.max(0.0),
            _ if !(self.pose.is_finite() && other.pose.is_finite()) => f32::INFINITY,
            _ if verdict::relation(*self, *other, 0.0) != Relation::Apart => 0.0,
            _ => (Gap::between(*self, *other).width as f32).max(f32::from_bits(1)),
        }
    }
}

#[inline(never)]
fn box_relation(a: &Piece, b: &Piece) -> Relation {
    boxes::separation(*a, *b).map_or(Relation::Apart, |reading| {
        if reading.gap < 0.0 {
            Relation::Overlapping
        } else {
            Relation::Touching
        }
    })
}

#[inline(never)]
fn box_push(a: &Piece, b: &Piece) -> PackedPush {
    PackedPush::pack(boxes::separation(*a, *b).map(Push::closing))
}

#[inline(never)]
fn polygon_relation(a: &Piece, b: &Piece) -> Relation {
    with_simd!(a.convex.backend, simd => {
        let (gaps, f32_error) = (kernel::gaps::<_, 8, 8>(simd, a, b), a.f32_error(b));
        let (is_apart, overlaps) = (gaps.any_above(f32_error), gaps.all_below(-f32_error));
        if is_apart == overlaps {
            return verdict::relation(*a, *b, 0.0);
        }
        core::hint::select_unpredictable(overlaps, Relation::Overlapping, Relation::Apart)
    })
}

#[inline(never)]
fn polygon_push(a: &Piece, b: &Piece) -> PackedPush {
    with_simd!(a.convex.backend, simd => {
        let (gaps, f32_error) = (kernel::gaps::<_, 8, 8>(simd, a, b), a.f32_error(b));
        if gaps.all_below(-f32_error) {
            PackedPush::pack(Some(Push::closing(gaps.best(a, b))))
        } else if gaps.any_above(f32_error) {
            PackedPush::pack(None)
        } else {
            precise_push(a, b)
        }
    })
}

/// [`Piece::push`] for many pairs. Small polygons take no branch on the outcome, so several are in
/// flight at once. `meanwhile` is called with each pair's place.
#[inline(never)]
pub(crate) fn push_each(
    pairs: &[[Piece; 2]],
    pushes: &mut [PackedPush],
    meanwhile: impl Fn(usize),
) {
    with_simd!(simd => {
        for (place, ([a, b], push)) in pairs.iter().zip(pushes).enumerate() {
            meanwhile(place);
            if !Traits::SMALL_POLYGON.shared_by(a.convex, b.convex) || boxes::are_upright(a, b) {
                *push = PackedPush::pack(a.push(*b));
                continue;
            }
            let (reading, f32_error) = (kernel::gaps::<_, 8, 8>(simd, a, b).best(a, b), a.f32_error(b));
            *push = PackedPush::pack_if(reading.gap < 0.0, Push::closing(reading));
            if reading.gap.abs().partial_cmp(&f32_error).is_none_or(Ordering::is_le) {
                *push = precise_push(a, b);
            }
        }
    });
}

/// `disc` is one of the two, and `part` is the other. `side` is 1 if `part` is the one to push, or −1.
#[inline(never)]
fn disc_push(part: &Piece, disc: &Piece, side: f32) -> PackedPush {
    with_simd!(part.convex.backend, simd => match disc::push_of_small_part(simd, part, disc, side) {
        Ok(push) => PackedPush::pack(push),
        Err(Doubtful) if side > 0.0 => any_push(part, disc),
        Err(Doubtful) => any_push(disc, part),
    })
}

#[inline(never)]
fn any_push(a: &Piece, b: &Piece) -> PackedPush {
    with_simd!(a.convex.backend, simd => match read(simd, a, b, 0.0) {
        Some(reading) if reading.gap < -a.f32_error(b) => PackedPush::pack(Some(Push::closing(reading))),
        Some(reading) if reading.gap > a.f32_error(b) => PackedPush::pack(None),
        _ => precise_push(a, b),
    })
}

#[cold]
fn precise_push(a: &Piece, b: &Piece) -> PackedPush {
    let relation = verdict::relation(*a, *b, 0.0);
    PackedPush::pack((relation != Relation::Apart).then(|| {
        let gap = Gap::between(*a, *b);
        match relation {
            Relation::Overlapping => Push::overlapping(gap.normal, -gap.width),
            _ => Push {
                normal: gap.normal.round(),
                depth: 0.0,
            },
        }
    }))
}

/// [`read`] without the search for a normal.
#[inline(never)]
fn any_gap(a: &Piece, b: &Piece, enough: f32) -> Option<f32> {
    with_simd!(a.convex.backend, simd => read(simd, a, b, enough).map(|reading| reading.gap))
}

/// The gap between the two surfaces to within the error bound, or `None` if f32 cannot tell.
/// A gap that is surely wider than `enough` may be given as infinite.
#[inline(always)]
fn read<S: Simd>(simd: S, a: &Piece, b: &Piece, enough: f32) -> Option<Reading> {
    match (a.convex.len(), b.convex.len()) {
        (1, ..=8) => read_sized::<S, 1, 8>(simd, a, b, enough),
        (..=8, 1) => read_sized::<S, 8, 1>(simd, a, b, enough),
        (n, m) if n.max(m) == 2 => read_sized::<S, 2, 2>(simd, a, b, enough),
        (..=8, ..=8) => read_sized::<S, 8, 8>(simd, a, b, enough),
        (n, m) if n.min(m) <= 8 || n.div_ceil(8) * m.div_ceil(8) <= MAX_BLOCK_PAIRS => {
            read_sized::<S, MANY, MANY>(simd, a, b, enough)
        }
        _ => None,
    }
}

#[inline(always)]
fn read_sized<S: Simd, const A: usize, const B: usize>(
    simd: S,
    a: &Piece,
    b: &Piece,
    enough: f32,
) -> Option<Reading> {
    let (radii, f32_error) = (a.convex.radius() + b.convex.radius(), a.f32_error(b));
    let gaps = kernel::gaps::<S, A, B>(simd, a, b);
    if gaps.any_above(radii + f32_error + enough * (1.0 + F32_ERROR)) {
        return Some(Reading {
            gap: f32::INFINITY,
            normal: Vec2::ZERO,
        });
    }
    let cores = if gaps.all_below(-f32_error) {
        gaps.best(a, b)
    } else if gaps.any_above(f32_error) && f32_error < MAX_F32_ERROR {
        Some(kernel::distance::<S, A, B>(simd, a, b))
            .filter(|cores| cores.gap >= radii.min(STEADY_DIRECTION * f32_error))?
    } else {
        return None;
    };
    Some(Reading {
        gap: cores.gap - radii,
        ..cores
    })
}
