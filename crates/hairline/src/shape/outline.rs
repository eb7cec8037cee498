//! A shape as its maker drew it, and its way to convex parts.

use alloc::vec;
use alloc::vec::Vec;

use super::convex_decomposition::{
    Ring, convex_parts, is_convex, is_in_line, tidy_ring, without_redundant_points,
};
use super::error::{MAX_COORDINATE, MAX_POINTS, RingId, ShapeError, check_point_count};
use crate::convex::convex_hull;
use crate::math::Vec2;

/// One polygon or path of a shape, in the shape's own coordinates, for drawing
/// or saving it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// The points, without repeats or points that lie straight between their
    /// neighbours.
    pub points: Vec<Vec2>,
    /// The holes of a polygon.
    pub holes: Vec<Vec<Vec2>>,
    /// True for a filled polygon; false for a point, a segment or a polyline.
    pub is_closed: bool,
    /// How far the shape reaches beyond the points.
    pub radius: f32,
    /// Which member of a compound it came from.
    pub member: usize,
    /// How many of the shape's parts it makes. They follow those of the
    /// outlines before it.
    pub(super) part_count: usize,
}

impl Outline {
    /// The holes, and then the points.
    pub(super) fn rings(&self) -> impl Iterator<Item = &Vec<Vec2>> {
        self.holes.iter().chain([&self.points])
    }
}

/// An outline with the corners of its convex parts, before its radius is added.
pub(super) struct Decomposed {
    pub outline: Outline,
    pub cores: Vec<Vec<Vec2>>,
}

impl Decomposed {
    pub fn new(
        points: Vec<Vec2>,
        holes: Vec<Vec<Vec2>>,
        is_closed: bool,
        cores: Vec<Vec<Vec2>>,
    ) -> Self {
        Self {
            outline: Outline {
                points,
                holes,
                is_closed,
                radius: 0.0,
                member: 0,
                part_count: cores.len(),
            },
            cores,
        }
    }

    /// The convex hull of the points, as one part.
    pub fn hull(points: Vec<Vec2>) -> Self {
        let corners = convex_hull(points);
        let is_closed = corners.len() > 2;
        Self::new(corners.clone(), Vec::new(), is_closed, vec![corners])
    }

    /// An open path, with a part for each segment.
    pub fn path(points: Vec<Vec2>) -> Self {
        let points = without_redundant_points(points);
        if points.len() <= 2 {
            return Self::hull(points);
        }
        let mut segments = Vec::with_capacity(points.len() - 1);
        for ends in points.windows(2) {
            segments.push(convex_hull(ends.iter().copied()));
        }
        Self::new(points, Vec::new(), false, segments)
    }

    /// A filled polygon, cut into convex parts.
    pub fn polygon(outer: Vec<Vec2>, holes: Vec<Vec<Vec2>>) -> Result<Self, ShapeError> {
        let outer = tidy_ring(outer);
        let mut rings = Vec::new();
        for (index, hole) in holes.into_iter().enumerate() {
            let points = tidy_ring(hole);
            // A hole with no area takes nothing away.
            if !is_in_line(&points) {
                let id = RingId::Hole(index);
                rings.push(Ring { id, points });
            }
        }
        if rings.is_empty() && (is_in_line(&outer) || is_convex(&outer)) {
            return Ok(Self::hull(outer));
        }

        let outer = Ring {
            id: RingId::Outline,
            points: outer,
        };
        rings.insert(0, outer);
        let cores = convex_parts(&rings)?;
        let outer = rings.remove(0).points;
        let holes = rings.into_iter().map(|hole| hole.points).collect();
        Ok(Self::new(outer, holes, true, cores))
    }

    pub fn with_radius(mut self, radius: f32) -> Self {
        self.outline.radius = radius;
        self
    }
}

/// The points, if there are some and all are finite and within the limits.
pub(super) fn checked_points(
    ring: RingId,
    points: impl ExactSizeIterator<Item = impl Into<[f32; 2]>>,
) -> Result<Vec<Vec2>, ShapeError> {
    if points.len() == 0 {
        return Err(ShapeError::NoPoints { ring });
    }
    check_point_count(points.len(), MAX_POINTS)?;

    let mut checked = Vec::with_capacity(points.len());
    for (index, point) in points.map(Vec2::of).enumerate() {
        if !point.is_finite() {
            return Err(ShapeError::NonFinitePoint { ring, index, point });
        }
        if point.x.abs().max(point.y.abs()) > MAX_COORDINATE {
            return Err(ShapeError::PointTooFar { ring, index, point });
        }
        checked.push(point.canonical());
    }
    Ok(checked)
}
