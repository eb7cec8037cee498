//! The constructors of shapes that are one outline.

use alloc::vec;
use alloc::vec::Vec;
use core::f64::consts::{PI, TAU};

use super::error::{MAX_POINTS, RingId, ShapeError, ShapeQuantity, check_point_count};
use super::geometry::Shape;
use super::outline::{Decomposed, checked_points};
use crate::math::{Vec2, Vec64};

impl Shape {
    /// A filled polygon, convex or concave, in either winding.
    ///
    /// ```
    /// use hairline::Shape;
    ///
    /// let arrow = [[0.0, 0.0], [40.0, 10.0], [0.0, 20.0], [10.0, 10.0]];
    /// assert_eq!(Shape::polygon(arrow)?.parts().len(), 2);
    ///
    /// let bow_tie = [[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]];
    /// assert!(Shape::polygon(bow_tie).is_err());
    /// # Ok::<(), hairline::ShapeError>(())
    /// ```
    ///
    /// Repeated, collinear and closing points are fine, and so is an outline
    /// that touches itself. Points that are all in line give the segment or the
    /// point that they cover.
    ///
    /// # Errors
    ///
    /// If there are no points, one is not finite, or the outline crosses
    /// itself.
    pub fn polygon<P: Copy + Into<[f32; 2]>>(points: impl AsRef<[P]>) -> Result<Self, ShapeError> {
        Self::polygon_with_holes(points, core::iter::empty::<&[P]>())
    }

    /// A filled polygon with holes. Holes may touch the outline and each other.
    ///
    /// # Errors
    ///
    /// As for [`polygon`](Self::polygon), and if a hole reaches outside the
    /// outline or into another hole.
    pub fn polygon_with_holes<P: Copy + Into<[f32; 2]>>(
        outer: impl AsRef<[P]>,
        holes: impl IntoIterator<Item = impl AsRef<[P]>>,
    ) -> Result<Self, ShapeError> {
        let outer = points_of(RingId::Outline, outer)?;
        let mut count = outer.len();
        let mut rings = Vec::new();
        for (index, hole) in holes.into_iter().enumerate() {
            count += hole.as_ref().len();
            check_point_count(count, MAX_POINTS)?;
            rings.push(points_of(RingId::Hole(index), hole)?);
        }
        Ok(Self::single(Decomposed::polygon(outer, rings)?))
    }

    /// The smallest convex shape around the points, which may come in any
    /// order.
    pub fn convex_hull<P: Copy + Into<[f32; 2]>>(
        points: impl AsRef<[P]>,
    ) -> Result<Self, ShapeError> {
        let points = points_of(RingId::Outline, points)?;
        Ok(Self::single(Decomposed::hull(points)))
    }

    /// A rectangle centred on the origin.
    pub fn rect(width: f32, height: f32) -> Result<Self, ShapeError> {
        let width = ShapeQuantity::Width.check(width)?;
        let height = ShapeQuantity::Height.check(height)?;
        let corner = Vec2::new(width, height) * 0.5;
        Self::rect_from_corners(-corner, corner)
    }

    /// A rectangle from any two opposite corners.
    pub fn rect_from_corners(
        a: impl Into<[f32; 2]>,
        b: impl Into<[f32; 2]>,
    ) -> Result<Self, ShapeError> {
        let a = a.into();
        let b = b.into();
        Self::convex_hull([a, b, [a[0], b[1]], [b[0], a[1]]])
    }

    /// A regular polygon centred on the origin, with a corner at (`radius`, 0).
    pub fn regular_polygon(sides: usize, radius: f32) -> Result<Self, ShapeError> {
        let radius = ShapeQuantity::Radius.check(radius)?;
        if sides < 3 {
            return Err(ShapeError::TooFewSides { sides });
        }
        check_point_count(sides, MAX_POINTS)?;
        Self::convex_hull(on_ellipse(sides, radius, radius))
    }

    /// A circle centred on the origin. With radius 0 it is a point.
    pub fn circle(radius: f32) -> Result<Self, ShapeError> {
        Self::capsule(Vec2::ZERO, Vec2::ZERO, radius)
    }

    /// An ellipse centred on the origin, with these radii along x and y.
    ///
    /// It is a polygon with its corners on the ellipse and its edges at most
    /// `tolerance` inside it. Equal radii give a true circle.
    pub fn ellipse(radii: impl Into<[f32; 2]>, tolerance: f32) -> Result<Self, ShapeError> {
        let [x, y] = radii.into();
        let x = ShapeQuantity::Radius.check(x)?;
        let y = ShapeQuantity::Radius.check(y)?;
        let tolerance = ShapeQuantity::Tolerance.check(tolerance)?;
        if x == y {
            return Self::circle(x);
        }
        // An edge of a regular n-gon is r(1 − cos(π/n)) inside its circle, and
        // squashing only lessens that.
        let sag = f64::from(tolerance) / f64::from(x.max(y));
        let half_step = libm::acos((1.0 - sag).max(0.0));
        // A multiple of 4 puts a corner at each end of both axes.
        let count = 4.0 * libm::ceil(PI / half_step / 4.0);
        if count > MAX_POINTS as f64 {
            return Err(ShapeError::ToleranceTooFine { tolerance });
        }
        Self::convex_hull(on_ellipse(count as usize, x, y))
    }

    /// A line segment. It has no interior, but two segments that cross do
    /// overlap.
    pub fn segment(a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>) -> Result<Self, ShapeError> {
        Self::capsule(a, b, 0.0)
    }

    /// Everything within `radius` of a segment. The ends may coincide, and the
    /// radius may be 0.
    pub fn capsule(
        a: impl Into<[f32; 2]>,
        b: impl Into<[f32; 2]>,
        radius: f32,
    ) -> Result<Self, ShapeError> {
        let ends = points_of(RingId::Outline, [a.into(), b.into()])?;
        let radius = ShapeQuantity::Radius.check(radius)?;
        Ok(Self::single(Decomposed::hull(ends).with_radius(radius)))
    }

    /// A chain of segments, open and unfilled. It may cross itself.
    pub fn polyline<P: Copy + Into<[f32; 2]>>(points: impl AsRef<[P]>) -> Result<Self, ShapeError> {
        let points = points_of(RingId::Outline, points)?;
        Ok(Self::single(Decomposed::path(points)))
    }

    fn single(outline: Decomposed) -> Self {
        Self::from_outlines(vec![outline])
    }
}

fn points_of<P: Copy + Into<[f32; 2]>>(
    ring: RingId,
    points: impl AsRef<[P]>,
) -> Result<Vec<Vec2>, ShapeError> {
    checked_points(ring, points.as_ref().iter().copied())
}

/// Points at even steps of angle.
fn on_ellipse(count: usize, radius_x: f32, radius_y: f32) -> Vec<Vec2> {
    // With four units of angle to a step, a quarter turn is a whole number.
    let quarter_turn = count;
    let mut points = Vec::with_capacity(count);
    for step in 0..count {
        let x = folded_sine(4 * step + quarter_turn, quarter_turn) * f64::from(radius_x);
        let y = folded_sine(4 * step, quarter_turn) * f64::from(radius_y);
        points.push(Vec64::new(x, y).round());
    }
    points
}

/// The sine of an angle, found in the first quadrant. That makes a figure
/// exactly as symmetric as it should be.
fn folded_sine(angle: usize, quarter_turn: usize) -> f64 {
    let half_turn = 2 * quarter_turn;
    let turn = 4 * quarter_turn;
    let in_half = angle % half_turn;
    let in_quarter = in_half.min(half_turn - in_half);
    let size = libm::sin(TAU * in_quarter as f64 / turn as f64);
    if angle % turn < half_turn {
        size
    } else {
        -size
    }
}
