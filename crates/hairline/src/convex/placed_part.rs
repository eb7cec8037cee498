//! A convex part at a pose: its points in the world, and the error bounds of a
//! pair.

use core::hint::select_unpredictable;

use fearless_simd::{f32x8, prelude::*};

use super::part::{Convex, FastPaths, PartId};
use crate::math::tolerance::{self, F32_ERROR, F64_ERROR};
use crate::math::{ExactPoint, ExactVector, LANES, Pose, Rect, Vec2, Vec64, greater};

/// A convex part at a pose.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlacedPart<'a> {
    pub convex: &'a Convex,
    pub pose: Pose,
    pub id: PartId,
}

impl<'a> PlacedPart<'a> {
    /// The only part of a convex shape.
    #[inline(always)]
    pub fn whole(convex: &'a Convex, pose: Pose) -> Self {
        Self {
            convex,
            pose,
            id: PartId::default(),
        }
    }

    /// A point of the core, measured from the pose's position.
    #[inline]
    pub fn rotated_point(self, index: usize) -> Vec64 {
        Vec64::from(self.convex.point(index)).rotate(self.pose.rotation64())
    }

    /// The vector from a point to the next. Subtracting before rotating keeps
    /// the error proportional to the edge itself.
    #[inline]
    pub(super) fn rotated_edge(self, index: usize) -> Vec64 {
        self.convex.edge(index).rotate(self.pose.rotation64())
    }

    /// The index of the core's farthest point along `direction`; the first, of
    /// equals.
    #[inline]
    pub fn support_index(self, direction: Vec64) -> usize {
        let direction = direction.unrotate(self.pose.rotation64());
        // A circle or a capsule needs no whole block.
        if self.convex.len() <= 2 {
            let height = |index| direction.dot(self.convex.point(index).into());
            return usize::from(height(self.convex.len() - 1) > height(0));
        }
        let mut best_index = 0;
        let mut best_height = f64::NEG_INFINITY;
        // It takes whole blocks and no branch, since the CPU can predict
        // neither the count nor the winner.
        for (block_index, block) in self.convex.blocks().enumerate() {
            let heights: [f64; LANES] = core::array::from_fn(|lane| {
                direction.dot(Vec64::new(block.x[lane].into(), block.y[lane].into()))
            });
            for (lane, height) in heights.into_iter().enumerate() {
                let is_best = height > best_height;
                best_index = select_unpredictable(is_best, block_index * LANES + lane, best_index);
                best_height = if is_best { height } else { best_height };
            }
        }
        best_index
    }

    /// The part's farthest point along a unit `direction`, measured from the
    /// pose's position.
    pub fn support_point(self, direction: Vec64) -> Vec64 {
        let on_core = self.rotated_point(self.support_index(direction));
        on_core + direction * self.convex.radius().into()
    }

    /// A box around the part, rotated but not moved. The part's error bound
    /// covers the rotation's length and the roundings twice over.
    #[inline(always)]
    pub fn rotated_bounds<S: Simd>(&self, simd: S) -> Rect {
        debug_assert!(self.convex.len() <= LANES);
        let local_x = f32x8::load_array_ref(simd, &self.convex.first_block.x);
        let local_y = f32x8::load_array_ref(simd, &self.convex.first_block.y);
        let x = local_x * self.pose.cos() - local_y * self.pose.sin();
        let y = local_x * self.pose.sin() + local_y * self.pose.cos();

        // The four extremes are found together, by halving three times. A
        // maximum is the minimum of the negated values, so the last step has
        // the least x, y, −x and −y in its four lanes.
        let (front_x, back_x) = x.split();
        let (front_y, back_y) = y.split();
        let lows = front_x.min(back_x).deinterleave(front_y.min(back_y));
        let highs = front_x.max(back_x).deinterleave(front_y.max(back_y));
        let (even, odd) = lows.0.min(lows.1).deinterleave(-highs.0.max(highs.1));
        let least = even.min(odd) - (self.convex.radius() + self.convex.f32_error);
        Rect::from_min_max(
            Vec2::new(least[0], least[1]),
            Vec2::new(-least[2], -least[3]),
        )
    }

    /// The same with no vector code, if it is not rotated, and is a circle or a
    /// box.
    #[inline]
    pub fn unrotated_box(&self) -> Option<Rect> {
        let is_unrotated = self.pose.cos() == 1.0 && self.pose.is_upright();
        let is_plain =
            is_unrotated && (self.convex.is_box() || FastPaths::CIRCLE.held_by(self.convex));
        is_plain.then(|| self.convex.bounds().grown(self.convex.f32_error))
    }

    /// Whether neither has an interior.
    #[inline]
    pub fn are_both_thin(self, other: Self) -> bool {
        self.convex.is_thin() && other.convex.is_thin()
    }

    /// The sum of the two radii.
    #[inline]
    pub fn radii(self, other: Self) -> f64 {
        f64::from(self.convex.radius()) + f64::from(other.convex.radius())
    }

    /// A bound on every length between the two parts, to which rounding errors
    /// are proportional.
    #[inline]
    pub fn scale(self, other: Self) -> f64 {
        let between = self.pose.position64() - other.pose.position64();
        f64::from(self.convex.reach()) + f64::from(other.convex.reach()) + between.taxicab()
    }

    /// The height of a step that can only be rounding, where this part meets
    /// `other` after moving by `offset`.
    #[inline]
    pub fn seam_height(self, other: Self, offset: Vec64) -> f64 {
        let own = tolerance::seam_height(self.pose.position64() + offset, self.convex.reach());
        let theirs = tolerance::seam_height(other.pose.position64(), other.convex.reach());
        greater(own, theirs)
    }

    /// How far this part has to move along a unit `axis` to be wholly past
    /// `other`.
    pub fn overlap_along(self, other: Self, axis: Vec64) -> f64 {
        let between = other.pose.position64() - self.pose.position64();
        axis.dot(between + other.support_point(axis) - self.support_point(-axis))
    }

    /// The error bound of a gap between the two that was measured in f64.
    #[inline]
    pub fn f64_error_bound(self, other: Self) -> f64 {
        F64_ERROR * self.scale(other)
    }

    /// The error bound of a gap between the two that was measured in f32. It is
    /// NaN or infinite when a pose is, so that nothing is then trusted.
    #[inline(always)]
    pub(super) fn f32_error_bound(&self, other: &Self) -> f32 {
        let between = self.pose.position() - other.pose.position();
        (self.convex.f32_error + other.convex.f32_error)
            + F32_ERROR * (between.x.abs() + between.y.abs())
    }

    #[inline]
    pub(super) fn exact_point(self, index: usize) -> ExactPoint {
        ExactPoint {
            local: self.convex.point(index),
            pose: self.pose,
        }
    }

    #[inline]
    pub(super) fn exact_edge(self, index: usize) -> ExactVector {
        let end = self.exact_point(self.convex.next(index));
        self.exact_point(index).to(end)
    }
}
