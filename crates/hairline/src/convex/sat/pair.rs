//! Questions about two convex parts, each answered by the cheapest test that is
//! sure of its answer.
//!
//! An f32 gap is believed only if it is farther from zero than its error bound.
//! Otherwise `exact` gives the verdict, and the Minkowski difference gives the
//! depth and the normal in f64.
//!
//! Only the choice of test is inlined into callers. The kernels are compiled
//! once, here. A function named `…_in` is the vector code of the one before it,
//! which `with_simd!` compiles for each instruction set.

use core::hint::select_unpredictable;

use fearless_simd::Simd;

use super::circle::{self, Undecided};
use super::kernel::{self, ANY_COUNT};
use super::{boxes, exact};
use crate::convex::minkowski::Gap;
use crate::convex::part::FastPaths;
use crate::convex::penetration::{PackedPenetration, Penetration, Separation};
use crate::convex::placed_part::PlacedPart;
use crate::math::tolerance::{F32_ERROR, MAX_F32_ERROR, STEADY_DIRECTION};
use crate::math::{LANES, Relation, SMALLEST_F32, Vec2, Vec64, with_simd};

/// The kernel tests every point against every edge. Past this many pairs of
/// blocks, the exact test's walk round both outlines is quicker.
const MAX_BLOCK_PAIRS: usize = 128;

impl PlacedPart<'_> {
    /// Whether the two are apart, touching or overlapping, exactly.
    #[inline(always)]
    pub fn relation(self, other: Self) -> Relation {
        if boxes::are_axis_aligned(&self, &other) {
            box_relation(&self, &other)
        } else if FastPaths::SMALL_POLYGON.shared_by(self.convex, other.convex) {
            polygon_relation(&self, &other)
        } else if FastPaths::CIRCLE.shared_by(self.convex, other.convex)
            && let Ok(relation) = circle::relation(&self, &other)
        {
            relation
        } else {
            self.relation_within(&other, 0.0)
        }
    }

    /// The same as [`relation`](Self::relation), without trying f32 first. It
    /// is for pairs that are known to be too close to call.
    pub fn exact_relation(self, other: Self) -> Relation {
        exact::relation(self, other, 0.0)
    }

    /// The relation that they would have if one were grown by `margin`.
    #[inline(never)]
    pub fn relation_within(&self, other: &Self, margin: f32) -> Relation {
        debug_assert!(margin.is_finite() && margin >= 0.0);
        if let Some(gap) = estimate_gap(self, other, margin) {
            let error_bound = self.f32_error_bound(other) + F32_ERROR * margin;
            if (gap - margin).abs() > error_bound {
                return if gap > margin {
                    Relation::Apart
                } else {
                    Relation::Overlapping
                };
            }
        }
        exact::relation(*self, *other, margin)
    }

    /// The least and the most that the signed gap between the two can be, as
    /// far as f32 can tell, once this part is moved by `offset`. For a gap that
    /// is wider than `max_gap`, both may be infinite.
    #[inline]
    pub fn gap_bounds(&self, other: &Self, offset: Vec64, max_gap: f32) -> [f64; 2] {
        let between = self.pose.position64() - other.pose.position64() + offset;
        let a = Self {
            pose: self.pose.with_position(between.round()),
            ..*self
        };
        let b = Self {
            pose: other.pose.with_position(Vec2::ZERO),
            ..*other
        };
        // Twice the bound covers the rounding of the position.
        let error_bound = 2.0 * a.f32_error_bound(&b) + self.f64_error_bound(*other) as f32;
        match estimate_gap(&a, &b, max_gap + error_bound) {
            Some(gap) => [-error_bound, error_bound].map(|error| f64::from(gap) + f64::from(error)),
            None => [f64::NEG_INFINITY, f64::INFINITY],
        }
    }

    /// The shortest push that moves this part out of `other`, if they meet.
    #[inline(always)]
    pub fn penetration(self, other: Self) -> Option<Penetration> {
        // Two circles are settled in registers. Every other way is a call, for
        // which the parts have to be stored first, so it is kept apart.
        if FastPaths::CIRCLE.shared_by(self.convex, other.convex)
            && let Ok(penetration) = circle::circle_and_circle(&self, &other)
        {
            return penetration;
        }
        self.penetration_by_call(other)
    }

    #[inline(always)]
    fn penetration_by_call(self, other: Self) -> Option<Penetration> {
        let a = self.convex;
        let b = other.convex;
        if FastPaths::CIRCLE.shared_by(a, b) {
            exact_penetration(&self, &other).unpack()
        } else if boxes::are_axis_aligned(&self, &other) {
            box_penetration(&self, &other).unpack()
        } else if FastPaths::SMALL_POLYGON.shared_by(a, b) {
            polygon_penetration(&self, &other).unpack()
        } else if FastPaths::CIRCLE.held_by(b) && a.len() <= LANES {
            circle_penetration(&self, &other, 1.0).unpack()
        } else if FastPaths::CIRCLE.held_by(a) && b.len() <= LANES {
            circle_penetration(&other, &self, -1.0).unpack()
        } else {
            general_penetration(&self, &other).unpack()
        }
    }

    /// Zero exactly when they meet, and infinite if a pose is not finite.
    #[inline(never)]
    pub fn distance(&self, other: &Self) -> f32 {
        if let Some(gap) = estimate_gap(self, other, f32::INFINITY)
            && gap.abs() > self.f32_error_bound(other)
        {
            return gap.max(0.0);
        }
        if !(self.pose.is_finite() && other.pose.is_finite()) {
            return f32::INFINITY;
        }
        if self.exact_relation(*other) != Relation::Apart {
            return 0.0;
        }
        let gap = Gap::between(*self, *other);
        (gap.width as f32).max(SMALLEST_F32)
    }
}

// Two axis-aligned boxes. Their gap has the exact sign, so needs no fallback.

#[inline(never)]
fn box_relation(a: &PlacedPart, b: &PlacedPart) -> Relation {
    boxes::relation(a, b)
}

#[inline(never)]
fn box_penetration(a: &PlacedPart, b: &PlacedPart) -> PackedPenetration {
    let separation = boxes::separation(*a, *b);
    PackedPenetration::pack(separation.map(Penetration::from_separation))
}

// Two polygons of up to eight points each: the plain separating axis test.

#[inline(never)]
fn polygon_relation(a: &PlacedPart, b: &PlacedPart) -> Relation {
    with_simd!(a.convex.backend, simd => polygon_relation_in(simd, a, b))
}

#[inline(always)]
fn polygon_relation_in<S: Simd>(simd: S, a: &PlacedPart, b: &PlacedPart) -> Relation {
    let gaps = kernel::edge_gaps::<S, LANES, LANES>(simd, a, b);
    let error_bound = a.f32_error_bound(b);
    let surely_apart = gaps.any_above(error_bound);
    let surely_overlap = gaps.all_below(-error_bound);
    // They are never both true, so this asks "neither?" in one branch.
    if surely_apart == surely_overlap {
        return exact::relation(*a, *b, 0.0);
    }
    select_unpredictable(surely_overlap, Relation::Overlapping, Relation::Apart)
}

#[inline(never)]
fn polygon_penetration(a: &PlacedPart, b: &PlacedPart) -> PackedPenetration {
    with_simd!(a.convex.backend, simd => polygon_penetration_in(simd, a, b))
}

#[inline(always)]
fn polygon_penetration_in<S: Simd>(simd: S, a: &PlacedPart, b: &PlacedPart) -> PackedPenetration {
    let gaps = kernel::edge_gaps::<S, LANES, LANES>(simd, a, b);
    let error_bound = a.f32_error_bound(b);
    if gaps.all_below(-error_bound) {
        PackedPenetration::from_separation(gaps.best(a, b))
    } else if gaps.any_above(error_bound) {
        PackedPenetration::NONE
    } else {
        exact_penetration(a, b)
    }
}

/// Whether [`PlacedPart::penetration`] would give a pair to
/// `polygon_penetration`.
#[inline(always)]
pub(in crate::convex) fn are_small_polygons(a: &PlacedPart, b: &PlacedPart) -> bool {
    FastPaths::SMALL_POLYGON.shared_by(a.convex, b.convex)
        && !FastPaths::CIRCLE.shared_by(a.convex, b.convex)
        && !boxes::are_axis_aligned(a, b)
}

// A circle and a part of up to eight points.

/// `sign` is 1 if `part` is the one to push, and −1 if `circle` is.
#[inline(never)]
fn circle_penetration(part: &PlacedPart, circle: &PlacedPart, sign: f32) -> PackedPenetration {
    with_simd!(part.convex.backend, simd => circle_penetration_in(simd, part, circle, sign))
}

#[inline(always)]
fn circle_penetration_in<S: Simd>(
    simd: S,
    part: &PlacedPart,
    circle: &PlacedPart,
    sign: f32,
) -> PackedPenetration {
    match circle::part_and_circle(simd, part, circle, sign) {
        Ok(penetration) => PackedPenetration::pack(penetration),
        Err(Undecided) if sign > 0.0 => general_penetration(part, circle),
        Err(Undecided) => general_penetration(circle, part),
    }
}

// Any two parts, with any radii and any number of points.

#[inline(never)]
fn general_penetration(a: &PlacedPart, b: &PlacedPart) -> PackedPenetration {
    with_simd!(a.convex.backend, simd => general_penetration_in(simd, a, b))
}

#[inline(always)]
fn general_penetration_in<S: Simd>(simd: S, a: &PlacedPart, b: &PlacedPart) -> PackedPenetration {
    if let Some(separation) = estimate_separation(simd, a, b, 0.0) {
        let error_bound = a.f32_error_bound(b);
        if separation.gap < -error_bound {
            return PackedPenetration::from_separation(separation);
        }
        if separation.gap > error_bound {
            return PackedPenetration::NONE;
        }
    }
    exact_penetration(a, b)
}

/// The fallback for a pair that f32 cannot decide. The verdict is exact, and
/// the normal and depth are measured in f64.
#[cold]
pub(in crate::convex) fn exact_penetration(a: &PlacedPart, b: &PlacedPart) -> PackedPenetration {
    let relation = exact::relation(*a, *b, 0.0);
    if relation == Relation::Apart {
        return PackedPenetration::NONE;
    }
    let gap = Gap::between(*a, *b);
    PackedPenetration::some(if relation == Relation::Overlapping {
        Penetration::overlapping(gap.normal, -gap.width)
    } else {
        Penetration::touching(gap.normal)
    })
}

/// [`estimate_separation`] without the search for a normal.
#[inline(never)]
fn estimate_gap(a: &PlacedPart, b: &PlacedPart, max_gap: f32) -> Option<f32> {
    with_simd!(a.convex.backend, simd => Some(estimate_separation(simd, a, b, max_gap)?.gap))
}

/// The gap between the two surfaces to within the error bound, or `None` if f32
/// cannot tell. A gap that is surely wider than `max_gap` may be given as
/// infinite.
#[inline(always)]
fn estimate_separation<S: Simd>(
    simd: S,
    a: &PlacedPart,
    b: &PlacedPart,
    max_gap: f32,
) -> Option<Separation> {
    // Circles and capsules get kernels of their own, which test fewer points.
    match (a.convex.len(), b.convex.len()) {
        (1, ..=LANES) => estimate_sized::<S, 1, LANES>(simd, a, b, max_gap),
        (..=LANES, 1) => estimate_sized::<S, LANES, 1>(simd, a, b, max_gap),
        (2, 2) => estimate_sized::<S, 2, 2>(simd, a, b, max_gap),
        (..=LANES, ..=LANES) => estimate_sized::<S, LANES, LANES>(simd, a, b, max_gap),
        (count_a, count_b) if suits_kernel(count_a, count_b) => {
            estimate_sized::<S, ANY_COUNT, ANY_COUNT>(simd, a, b, max_gap)
        }
        _ => None,
    }
}

/// Whether the kernel is quicker than the exact test for parts with this many
/// points.
#[inline(always)]
fn suits_kernel(count_a: usize, count_b: usize) -> bool {
    let block_pairs = count_a.div_ceil(LANES) * count_b.div_ceil(LANES);
    count_a.min(count_b) <= LANES || block_pairs <= MAX_BLOCK_PAIRS
}

#[inline(always)]
fn estimate_sized<S: Simd, const POINTS_A: usize, const POINTS_B: usize>(
    simd: S,
    a: &PlacedPart,
    b: &PlacedPart,
    max_gap: f32,
) -> Option<Separation> {
    let radii = a.convex.radius() + b.convex.radius();
    let error_bound = a.f32_error_bound(b);
    let gaps = kernel::edge_gaps::<S, POINTS_A, POINTS_B>(simd, a, b);
    if gaps.any_above(radii + error_bound + max_gap * (1.0 + F32_ERROR)) {
        return Some(Separation {
            gap: f32::INFINITY,
            normal: Vec2::ZERO,
        });
    }
    let cores = if gaps.all_below(-error_bound) {
        gaps.best(a, b)
    } else if gaps.any_above(error_bound) && error_bound < MAX_F32_ERROR {
        // The cores are apart, but the rounded surfaces may still overlap.
        let cores = kernel::distance::<S, POINTS_A, POINTS_B>(simd, a, b);
        // If the surfaces are apart, no normal is needed. Otherwise the cores
        // have to be far enough apart for their direction to be trusted.
        let is_usable = cores.gap >= radii.min(STEADY_DIRECTION * error_bound);
        if !is_usable {
            return None;
        }
        cores
    } else {
        return None;
    };
    Some(Separation {
        gap: cores.gap - radii,
        normal: cores.normal,
    })
}
