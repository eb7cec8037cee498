use fearless_simd::{f32x8, prelude::*};

use super::part::{Convex, DOUBT, PartId};
use crate::math::{Arrow, Point, Pose, Rect, Vec2, Vec64, with_simd};

/// Bounds the error of a length measured in f64, per unit of [`Piece::scale`]. A coordinate takes about
/// five roundings of 2⁻⁵³ and a length about twenty, which leaves a factor of 400 to spare.
pub(super) const NOISE: f64 = 1.0 / (1u64 << 40) as f64;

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
        Self { convex, pose, id: PartId::default() }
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
        for (index, point) in self.convex.points().enumerate() {
            let height = direction.dot(point.into());
            if height > best.1 {
                best = (index, height);
            }
        }
        best.0
    }

    /// The part's farthest point along a unit `direction`, measured from the pose's position.
    pub fn extreme(self, direction: Vec64) -> Vec64 {
        self.arm(self.support(direction)) + direction * self.convex.radius().into()
    }

    /// The box around a part of up to eight points, turned but not moved, to f32 precision.
    #[inline]
    pub fn turned_bounds(&self) -> Option<Rect> {
        let (convex, pose) = (self.convex, &self.pose);
        (convex.len() <= 8).then(|| {
            with_simd!(convex.backend, simd => {
                let (x, y) = (f32x8::load_array_ref(simd, &convex.head.x), f32x8::load_array_ref(simd, &convex.head.y));
                let (x, y) = (x * pose.cos() - y * pose.sin(), x * pose.sin() + y * pose.cos());
                Rect::between(Vec2::new(x.reduce_min(), y.reduce_min()), Vec2::new(x.reduce_max(), y.reduce_max())).grown(convex.radius())
            })
        })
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

    /// The error bound of a gap between the two that was measured in f64.
    #[inline]
    pub fn noise(self, other: Self) -> f64 {
        NOISE * self.scale(other)
    }

    /// The error bound of a gap between the two that was measured in f32. It is NaN or infinite when a
    /// pose is, so that nothing is then trusted.
    #[inline(always)]
    pub(super) fn doubt(&self, other: &Self) -> f32 {
        let between = self.pose.position() - other.pose.position();
        (self.convex.doubt + other.convex.doubt) + DOUBT * (between.x.abs() + between.y.abs())
    }

    #[inline]
    pub(super) fn exact_point(self, index: usize) -> Point {
        Point { local: self.convex.point(index), pose: self.pose }
    }

    #[inline]
    pub(super) fn exact_edge(self, index: usize) -> Arrow {
        self.exact_point(index).to(self.exact_point(self.convex.next(index)))
    }
}
