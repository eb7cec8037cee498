//! The signed distance between two parts, as that from a point to their
//! Minkowski difference.

use super::difference::{Corner, Side, for_each_side};
use crate::convex::placed_part::PlacedPart;
use crate::math::Vec64;
use crate::math::tolerance::TIGHT;

/// The signed distance between parts `a` and `b`, to f64 precision.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    /// Negative when they overlap.
    pub width: f64,
    /// The unit direction in which moving `a` widens the gap.
    pub normal: Vec64,
    /// The point of `b`'s surface that is nearest to `a`, in world coordinates.
    pub on_b: Vec64,
}

impl Gap {
    pub fn between(a: PlacedPart, b: PlacedPart) -> Self {
        Self::after_move(a, b, Vec64::ZERO)
    }

    /// The gap that there would be with `a` moved by `offset`.
    pub fn after_move(a: PlacedPart, b: PlacedPart, offset: Vec64) -> Self {
        let mut search = PointDistance::new(offset);
        let mut nearest_corner = Corner::OfB(Vec64::ZERO);
        for_each_side(a, b, |side, corner| {
            if search.add(&side) {
                nearest_corner = corner;
            }
        });
        let (core_distance, normal) = search.finish(a.f64_error_bound(b));
        let on_core_of_b = match nearest_corner {
            // Cross the gap from `a`'s corner to `b`'s edge.
            Corner::OfA(corner) => a.pose.position64() + (offset + corner - search.from_nearest),
            Corner::OfB(corner) => b.pose.position64() + corner,
        };
        Self {
            width: core_distance - a.radii(b),
            normal,
            on_b: on_core_of_b + normal * b.convex.radius().into(),
        }
    }
}

/// Finds how far a point is from a convex polygon, given the sides one by one.
pub(super) struct PointDistance {
    point: Vec64,
    /// The greatest height of the point above a side, and that side's normal.
    greatest_height: f64,
    normal: Vec64,
    /// The vector to the point from the nearest place on any side, and its
    /// squared length.
    from_nearest: Vec64,
    squared_distance: f64,
}

impl PointDistance {
    #[inline]
    pub fn new(point: Vec64) -> Self {
        Self {
            point,
            greatest_height: f64::NEG_INFINITY,
            normal: Vec64::X,
            from_nearest: Vec64::X,
            squared_distance: f64::INFINITY,
        }
    }

    /// Returns whether this side is the nearest so far.
    #[inline]
    pub fn add(&mut self, side: &Side) -> bool {
        let height = side.height(self.point);
        if height > self.greatest_height {
            self.greatest_height = height;
            self.normal = side.normal();
        }
        let from_side = self.point - side.nearest(self.point);
        let squared_distance = from_side.dot(from_side);
        let is_nearest = squared_distance < self.squared_distance;
        if is_nearest {
            self.from_nearest = from_side;
            self.squared_distance = squared_distance;
        }
        is_nearest
    }

    /// The signed distance, negative inside, and the unit direction in which it
    /// grows.
    #[inline]
    pub fn finish(&self, error_bound: f64) -> (f64, Vec64) {
        // The wrong choice here adds to the error that callers allow for, so it
        // is made to a tighter bound than theirs.
        let error_bound = TIGHT * error_bound;
        let distance = self.from_nearest.length();
        let is_inside = self.greatest_height < -error_bound;
        let is_over_a_side = distance <= self.greatest_height.abs() + error_bound;
        if is_inside || is_over_a_side {
            (self.greatest_height, self.normal)
        } else {
            // The point is off a corner.
            (distance, self.from_nearest * (1.0 / distance))
        }
    }
}
