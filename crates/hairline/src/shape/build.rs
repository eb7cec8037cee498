//! The constructors of shapes that are one outline.

use alloc::vec;
use alloc::vec::Vec;
use core::f64::consts::{PI, TAU};

use super::error::{MAX_POINTS, RingId, ShapeError, ShapeQuantity};
use super::form::Shape;
use super::outline::{Decomposed, checked};
use crate::math::{Vec2, Vec64};

impl Shape {
    /// A filled polygon, convex or concave, in either winding.
    ///
    /// Repeated, collinear and closing points are fine, and so is an outline that touches itself.
    /// Points that are all in line give the segment or the point that they cover.
    ///
    /// # Errors
    ///
    /// If there are no points, one is not finite, or the outline crosses itself.
    pub fn polygon<P: Copy + Into<[f32; 2]>>(points: impl AsRef<[P]>) -> Result<Self, ShapeError> {
        Self::polygon_with_holes(points, core::iter::empty::<&[P]>())
    }

    /// A filled polygon with holes. Holes may touch the outline and each other.
    ///
    /// # Errors
    ///
    /// As for [`polygon`](Self::polygon), and if a hole reaches outside the outline or into another hole.
    pub fn polygon_with_holes<P: Copy + Into<[f32; 2]>>(
        outer: impl AsRef<[P]>,
        holes: impl IntoIterator<Item = impl AsRef<[P]>>,
    ) -> Result<Self, ShapeError> {
        let outer = points_of(RingId::Outline, outer)?;
        let (mut count, mut rings) = (outer.len(), Vec::new());
        for (index, hole) in holes.into_iter().enumerate() {
            count += hole.as_ref().len();
            if count > MAX_POINTS {
                return Err(ShapeError::TooManyPoints {
                    count,
                    limit: MAX_POINTS,
                });
            }
            rings.push(points_of(RingId::Hole(index), hole)?);
        }
        Ok(Self::single(Decomposed::polygon(outer, rings)?))
    }

    /// The smallest convex shape around the points, which may come in any order.
    pub fn convex_hull<P: Copy + Into<[f32; 2]>>(
        points: impl AsRef<[P]>,
    ) -> Result<Self, ShapeError> {
        Ok(Self::single(Decomposed::hull(points_of(
            RingId::Outline,
            points,
        )?)))
    }

    /// A rectangle centred on the origin.
    pub fn rect(width: f32, height: f32) -> Result<Self, ShapeError> {
        let corner = Vec2::new(
            ShapeQuantity::Width.check(width)?,
            ShapeQuantity::Height.check(height)?,
        ) * 0.5;
        Self::rect_from_corners(-corner, corner)
    }

    /// A rectangle from any two opposite corners.
    pub fn rect_from_corners(
        a: impl Into<[f32; 2]>,
        b: impl Into<[f32; 2]>,
    ) -> Result<Self, ShapeError> {
        let (a, b) = (a.into(), b.into());
        Self::convex_hull([a, b, [a[0], b[1]], [b[0], a[1]]])
    }

    /// A regular polygon centred on the origin, with a corner at (`radius`, 0).
    pub fn regular_polygon(sides: usize, radius: f32) -> Result<Self, ShapeError> {
        let radius = ShapeQuantity::Radius.check(radius)?;
        match sides {
            ..3 => Err(ShapeError::TooFewSides { sides }),
            3..=MAX_POINTS => Self::convex_hull(on_ellipse(sides, radius, radius)),
            _ => Err(ShapeError::TooManyPoints {
                count: sides,
                limit: MAX_POINTS,
            }),
        }
    }

    /// A circle centred on the origin. With radius 0 it is a point.
    pub fn circle(radius: f32) -> Result<Self, ShapeError> {
        Self::capsule(Vec2::ZERO, Vec2::ZERO, radius)
    }

    /// An ellipse centred on the origin, with these radii along x and y.
    ///
    /// It is a polygon with its corners on the ellipse and its edges at most `tolerance` inside it.
    /// Equal radii give a true circle.
    pub fn ellipse(radii: impl Into<[f32; 2]>, tolerance: f32) -> Result<Self, ShapeError> {
        let [x, y] = radii.into();
        let (x, y) = (
            ShapeQuantity::Radius.check(x)?,
            ShapeQuantity::Radius.check(y)?,
        );
        let tolerance = ShapeQuantity::Tolerance.check(tolerance)?;
        if x == y {
            return Self::circle(x);
        }
        // An edge of a regular n-gon is r(1 − cos(π/n)) inside its circle, and squashing only lessens that.
        let half_step = libm::acos((1.0 - f64::from(tolerance) / f64::from(x.max(y))).max(0.0));
        let count = 4.0 * libm::ceil(PI / half_step / 4.0);
        if count > MAX_POINTS as f64 {
            return Err(ShapeError::ToleranceTooFine { tolerance });
        }
        Self::convex_hull(on_ellipse(count as usize, x, y))
    }

    /// A line segment. It has no interior, but two segments that cross do overlap.
    pub fn segment(a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>) -> Result<Self, ShapeError> {
        Self::capsule(a, b, 0.0)
    }

    /// Everything within `radius` of a segment. The ends may coincide, and the radius may be 0.
    pub fn capsule(
        a: impl Into<[f32; 2]>,
        b: impl Into<[f32; 2]>,
        radius: f32,
    ) -> Result<Self, ShapeError> {
        let core = Decomposed::hull(points_of(RingId::Outline, [a.into(), b.into()])?);
        Ok(Self::single(
            core.with_radius(ShapeQuantity::Radius.check(radius)?),
        ))
    }

    /// A chain of segments, open and unfilled. It may cross itself.
    pub fn polyline<P: Copy + Into<[f32; 2]>>(points: impl AsRef<[P]>) -> Result<Self, ShapeError> {
        Ok(Self::single(Decomposed::path(points_of(
            RingId::Outline,
            points,
        )?)))
    }

    fn single(source: Decomposed) -> Self {
        Self::from_sources(vec![source])
    }
}

fn points_of<P: Copy + Into<[f32; 2]>>(
    ring: RingId,
    points: impl AsRef<[P]>,
) -> Result<Vec<Vec2>, ShapeError> {
    checked(ring, points.as_ref().iter().copied())
}

/// Points at even steps of angle. Each is folded into the first quadrant, which makes the figure
/// exactly as symmetric as it should be.
fn on_ellipse(count: usize, radius_x: f32, radius_y: f32) -> Vec<Vec2> {
    let sine = |quarter_steps: i64| {
        let (turn, steps) = (4 * count as i64, quarter_steps.rem_euclid(4 * count as i64));
        let in_half = steps % (turn / 2);
        let size = libm::sin(TAU * in_half.min(turn / 2 - in_half) as f64 / turn as f64);
        if steps < turn / 2 { size } else { -size }
    };
    let point = |i: i64| {
        Vec64::new(
            sine(4 * i + count as i64) * f64::from(radius_x),
            sine(4 * i) * f64::from(radius_y),
        )
    };
    (0..count as i64).map(|i| point(i).round()).collect()
}
