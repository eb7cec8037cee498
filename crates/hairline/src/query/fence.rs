//! A rectangle that a shape has to stay within while it is pushed out of
//! obstacles.

use alloc::vec;
use alloc::vec::Vec;

use crate::convex::Curve;
use crate::math::tolerance::{ENDLESS, F64_ERROR};
use crate::math::{Rect, Vec2, Vec64};
use crate::shape::Placed;

#[derive(Clone, Copy)]
pub(crate) struct Fence {
    bounds: Rect,
    /// The box of the moves that leave the shape within the bounds.
    min: Vec64,
    max: Vec64,
    /// Bounds the error of that box, wherever it matters.
    error_bound: f64,
}

impl Fence {
    /// `None` if the shape cannot fit, or a number is NaN.
    pub fn new(shape: Placed, bounds: Rect) -> Option<Self> {
        let position = shape.pose.position64();
        let x = shape.extent(Vec64::X);
        let y = shape.extent(Vec64::X.perp());
        let finite = |corner: Vec64| {
            Vec64::new(
                corner.x.clamp(-ENDLESS, ENDLESS),
                corner.y.clamp(-ENDLESS, ENDLESS),
            )
        };
        let min = finite(Vec64::from(bounds.min()) - position - Vec64::new(x.low, y.low));
        let max = finite(Vec64::from(bounds.max()) - position - Vec64::new(x.high, y.high));
        let error_bound = F64_ERROR * (position.taxicab() + f64::from(shape.geometry.reach()));
        let fits = min.x <= max.x + error_bound && min.y <= max.y + error_bound;
        fits.then_some(Self {
            bounds,
            min,
            max: Vec64::new(max.x.max(min.x), max.y.max(min.y)),
            error_bound,
        })
    }

    /// Whether a shape would be within the bounds at an f32 position.
    pub fn holds(&self, shape: Placed, position: Vec2) -> bool {
        self.bounds.contains_rect(shape.moved_to(position).bounds())
    }

    /// No move within the fence is longer than this.
    pub fn longest_move(&self) -> f64 {
        self.min.taxicab() + self.max.taxicab()
    }

    /// The sides of the box of moves, with their normals pointing in.
    pub fn sides(&self) -> [Curve; 4] {
        let Self { min, max, .. } = *self;
        let y = Vec64::X.perp();
        // Each is measured from an axis, so that a far end costs no precision.
        [
            Curve::segment(Vec64::new(min.x, 0.0), y, [min.y, max.y]),
            Curve::segment(Vec64::new(max.x, 0.0), -y, [-max.y, -min.y]),
            Curve::segment(Vec64::new(0.0, min.y), -Vec64::X, [-max.x, -min.x]),
            Curve::segment(Vec64::new(0.0, max.y), Vec64::X, [min.x, max.x]),
        ]
    }

    /// The stretches of a curve of moves that are within the fence, or are out
    /// of it by no more than their `error_bound` and its own.
    pub fn clip(&self, curve: Curve, error_bound: f64) -> Vec<Curve> {
        let y = Vec64::X.perp();
        let mut curves = vec![curve];
        for (corner, outward) in [
            (self.min, -Vec64::X),
            (self.min, -y),
            (self.max, Vec64::X),
            (self.max, y),
        ] {
            let on_line = outward * (outward.dot(corner) + error_bound + self.error_bound);
            for curve in core::mem::take(&mut curves) {
                curve.clip(on_line, outward, |rest| curves.push(rest));
            }
        }
        curves
    }
}
