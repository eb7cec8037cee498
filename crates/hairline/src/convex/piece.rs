use fearless_simd::{f32x8, prelude::*};

use super::part::{Convex, PartId};
use crate::math::tolerance::{self, F32_ERROR, F64_ERROR};
use crate::math::{Arrow, Point, Pose, Rect, Vec2, Vec64};

/// A convex part at a pose.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<'a> {
    pub convex: &'a Convex,
    pub pose: Pose,
    pub id: PartId,
}

impl<'a> Piece<'a> {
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
    pub fn arm(self, index: usize) -> Vec64 {
        Vec64::from(self.convex.point(index)).rotate(self.pose.rotation64())
    }

    /// The index of the core's farthest point along `direction`; the first, of equals.
    #[inline]
    pub fn support(self, direction: Vec64) -> usize {
        let direction = direction.unrotate(self.pose.rotation64());
        let mut best = (0, f64::NEG_INFINITY);
        // Whole blocks and no branch, since neither the count nor the winner can be guessed.
        for (first, block) in (0..).step_by(8).zip(self.convex.blocks()) {
            let heights: [f64; 8] = core::array::from_fn(|lane| {
                direction.dot(Vec64::new(block.x[lane].into(), block.y[lane].into()))
            });
            for (lane, height) in heights.into_iter().enumerate() {
                best.0 = core::hint::select_unpredictable(height > best.1, first + lane, best.0);
                best.1 = if height > best.1 { height } else { best.1 };
            }
        }
        best.0
    }

    /// The part's farthest point along a unit `direction`, measured from the pose's position.
    pub fn extreme(self, direction: Vec64) -> Vec64 {
        self.arm(self.support(direction)) + direction * self.convex.radius().into()
    }

    /// The box around a part of up to eight points, turned but not moved, to f32 precision.
    #[inline(always)]
    pub fn turned_bounds<S: Simd>(&self, simd: S) -> Rect {
        let (head, pose) = (&self.convex.head, &self.pose);
        let (x, y) = (
            f32x8::load_array_ref(simd, &head.x),
            f32x8::load_array_ref(simd, &head.y),
        );
        let ((x0, x1), (y0, y1)) = (
            (x * pose.cos() - y * pose.sin()).split(),
            (x * pose.sin() + y * pose.cos()).split(),
        );
        // Four minima at once, of x, y, −x and −y.
        let (low, high) = (
            x0.min(x1).deinterleave(y0.min(y1)),
            x0.max(x1).deinterleave(y0.max(y1)),
        );
        let (even, odd) = low.0.min(low.1).deinterleave(-high.0.max(high.1));
        let least = even.min(odd) - self.convex.radius();
        Rect::between(
            Vec2::new(least[0], least[1]),
            Vec2::new(-least[2], -least[3]),
        )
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

    /// A bound on every length between the two parts, to which rounding errors are proportional.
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
        own.max(tolerance::seam_height(
            other.pose.position64(),
            other.convex.reach(),
        ))
    }

    /// How far this part has to move along a unit `axis` to be wholly past `other`.
    pub fn overlap_along(self, other: Self, axis: Vec64) -> f64 {
        let between = other.pose.position64() - self.pose.position64();
        axis.dot(between + other.extreme(axis) - self.extreme(-axis))
    }

    /// The error bound of a gap between the two that was measured in f64.
    #[inline]
    pub fn error_bound(self, other: Self) -> f64 {
        F64_ERROR * self.scale(other)
    }

    /// The error bound of a gap between the two that was measured in f32. It is NaN or infinite when a
    /// pose is, so that nothing is then trusted.
    #[inline(always)]
    pub(super) fn f32_error(&self, other: &Self) -> f32 {
        let between = self.pose.position() - other.pose.position();
        (self.convex.f32_error + other.convex.f32_error)
            + F32_ERROR * (between.x.abs() + between.y.abs())
    }

    #[inline]
    pub(super) fn exact_point(self, index: usize) -> Point {
        Point {
            local: self.convex.point(index),
            pose: self.pose,
        }
    }

    #[inline]
    pub(super) fn exact_edge(self, index: usize) -> Arrow {
        self.exact_point(index)
            .to(self.exact_point(self.convex.next(index)))
    }
}
