//! Two circles about a shape's origin, one inside the shape and one around it.
//! They settle most pairs from the two positions alone, at any angle.

use fearless_simd::{f32x8, prelude::*};

use crate::convex::{BATCH, Convex};
use crate::math::tolerance::{F32_ERROR, MIN_F32_ERROR};
use crate::math::{LANES, Vec2};

/// The two radii. Each is moved to its safe side by the kernels' error bound,
/// which covers a rotation's length and the roundings of a squared distance.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoundingCircles {
    /// If the origin is outside the shape, this is minus its distance from it.
    inner: f32,
    outer: f32,
}

impl BoundingCircles {
    /// Circles that settle nothing.
    pub const UNKNOWN: Self = Self {
        inner: f32::NEG_INFINITY,
        outer: f32::INFINITY,
    };

    pub fn of(parts: &[Convex]) -> Self {
        let mut inner = f32::NEG_INFINITY;
        let mut outer = 0.0f32;
        for part in parts {
            inner = inner.max(part.depth_of_origin());
            outer = outer.max(part.reach());
        }
        let error_bound = F32_ERROR * outer + MIN_F32_ERROR;
        Self {
            inner: inner - error_bound,
            outer: outer + error_bound,
        }
    }
}

/// Up to 64 pairs of shapes, for which each set of pairs is a mask with a bit
/// for each.
pub(crate) struct CirclePairs {
    /// The x and y from one origin to the other, for each pair.
    betweens: [[f32; 2]; BATCH],
    /// The sum of the inner radii, and that of the outer ones.
    radii: [[f32; 2]; BATCH],
}

/// The pairs that the circles have settled.
pub(crate) struct CircleVerdicts {
    pub apart: u64,
    pub overlapping: u64,
}

impl CirclePairs {
    pub const ZERO: Self = Self {
        betweens: [[0.0; 2]; BATCH],
        radii: [[0.0; 2]; BATCH],
    };

    #[inline(always)]
    pub fn set(&mut self, index: usize, [a, b]: [BoundingCircles; 2], between: Vec2) {
        self.betweens[index] = between.into();
        self.radii[index] = [a.inner + b.inner, a.outer + b.outer];
    }

    #[inline(always)]
    pub fn classify<S: Simd>(&self, simd: S) -> CircleVerdicts {
        let mut apart = 0;
        let mut overlapping = 0;
        for first in (0..BATCH).step_by(LANES) {
            let (x, y) = columns(simd, &self.betweens[first..first + LANES]);
            let (inner, outer) = columns(simd, &self.radii[first..first + LANES]);
            let squared_distance = x * x + y * y;
            apart |= squared_distance.simd_gt(outer * outer).to_bitmask() << first;
            // With one inner radius negative, this says that the nearest point
            // of that shape is inside the circle of the other.
            overlapping |= squared_distance.simd_lt(inner * inner.abs()).to_bitmask() << first;
        }
        CircleVerdicts { apart, overlapping }
    }
}

/// The first numbers of eight rows, and the second.
#[inline(always)]
fn columns<S: Simd>(simd: S, rows: &[[f32; 2]]) -> (f32x8<S>, f32x8<S>) {
    let (front, back) = rows.as_flattened().split_at(LANES);
    f32x8::from_slice(simd, front).deinterleave(f32x8::from_slice(simd, back))
}
