//! A shape as its maker drew it, and its way to convex parts.

use alloc::vec;
use alloc::vec::Vec;

use super::error::{MAX_COORDINATE, MAX_POINTS, RingId, ShapeError};
use super::mesh::Mesh;
use super::straight::{goes_straight, precedes};
use super::sweep::{Triangulation, triangulate};
use crate::convex::hull;
use crate::math::{Vec2, turn};

/// One polygon or path of a shape, in the shape's own coordinates, for drawing or saving it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// The points, without repeats or points that lie straight between their neighbours.
    pub points: Vec<Vec2>,
    /// The holes of a polygon.
    pub holes: Vec<Vec<Vec2>>,
    /// True for a filled polygon; false for a point, a segment or a polyline.
    pub is_closed: bool,
    /// How far the shape reaches beyond the points.
    pub radius: f32,
    /// Which member of a compound it came from.
    pub member: usize,
    /// How many of the shape's parts it makes. They follow those of the outlines before it.
    pub(super) part_count: usize,
}

/// An outline with the cores of its convex parts.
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

    pub fn hull(points: Vec<Vec2>) -> Self {
        let corners = hull(points);
        Self::new(
            corners.clone(),
            Vec::new(),
            corners.len() > 2,
            vec![corners],
        )
    }

    pub fn path(points: Vec<Vec2>) -> Self {
        let points = without_idle_points(points);
        if points.len() <= 2 {
            return Self::hull(points);
        }
        let segments = points
            .windows(2)
            .map(|ends| hull(ends.iter().copied()))
            .collect();
        Self::new(points, Vec::new(), false, segments)
    }

    pub fn polygon(outer: Vec<Vec2>, holes: Vec<Vec<Vec2>>) -> Result<Self, ShapeError> {
        let outer = tidy_ring(outer);
        let holes = holes
            .into_iter()
            .map(tidy_ring)
            .enumerate()
            .filter(|(_, hole)| !is_in_line(hole));
        let mut rings: Vec<_> = holes
            .map(|(index, hole)| (RingId::Hole(index), hole))
            .collect();
        if rings.is_empty() && (is_in_line(&outer) || is_convex(&outer)) {
            return Ok(Self::hull(outer));
        }
        rings.insert(0, (RingId::Outline, outer));
        let cores = convex_cores(&rings)?;
        let (_, outer) = rings.remove(0);
        Ok(Self::new(
            outer,
            rings.into_iter().map(|(_, hole)| hole).collect(),
            true,
            cores,
        ))
    }

    pub fn with_radius(mut self, radius: f32) -> Self {
        self.outline.radius = radius;
        self
    }
}

fn convex_cores(rings: &[(RingId, Vec<Vec2>)]) -> Result<Vec<Vec<Vec2>>, ShapeError> {
    let Triangulation {
        points,
        triangles,
        spikes,
    } = triangulate(rings)?;
    let mut mesh = Mesh::new(&points, &triangles);
    mesh.even_out();
    let cores: Vec<_> = mesh
        .into_convex_rings()
        .into_iter()
        .chain(spikes)
        .map(hull)
        .collect();
    if cores.is_empty() {
        Err(ShapeError::NothingLeft)
    } else {
        Ok(cores)
    }
}

/// The points, if there are some and all are finite and within the limits.
pub(super) fn checked(
    ring: RingId,
    points: impl ExactSizeIterator<Item = impl Into<[f32; 2]>>,
) -> Result<Vec<Vec2>, ShapeError> {
    match points.len() {
        0 => return Err(ShapeError::NoPoints { ring }),
        count if count > MAX_POINTS => {
            return Err(ShapeError::TooManyPoints {
                count,
                limit: MAX_POINTS,
            });
        }
        _ => {}
    }
    let check = |(index, point): (usize, Vec2)| {
        if !point.is_finite() {
            Err(ShapeError::NonFinitePoint { ring, index, point })
        } else if point.x.abs().max(point.y.abs()) > MAX_COORDINATE {
            Err(ShapeError::PointTooFar { ring, index, point })
        } else {
            Ok(point.tidy())
        }
    };
    points.map(Vec2::of).enumerate().map(check).collect()
}

fn without_idle_points(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.dedup();
    let mut kept = Vec::with_capacity(points.len());
    for point in points {
        if matches!(kept[..], [.., a, b] if goes_straight(a, b, point)) {
            kept.pop();
        }
        kept.push(point);
    }
    kept
}

/// The ring without idle points, from its least point towards the lesser neighbour, so that the
/// parts do not depend on the winding or the start that it was given with.
fn tidy_ring(mut ring: Vec<Vec2>) -> Vec<Vec2> {
    let least = (1..ring.len()).fold(0, |least, i| {
        if precedes(ring[i], ring[least]) {
            i
        } else {
            least
        }
    });
    ring.rotate_left(least);
    ring.push(ring[0]);
    let mut ring = without_idle_points(ring);
    if ring.len() > 1 {
        if precedes(ring[ring.len() - 2], ring[1]) {
            ring.reverse();
        }
        ring.pop();
    }
    ring
}

fn is_in_line(ring: &[Vec2]) -> bool {
    ring.iter()
        .skip(2)
        .all(|&point| turn(ring[0], ring[1], point).is_eq())
}

/// A star turns one way too, so this also asks that the ring goes right and left only once.
fn is_convex(ring: &[Vec2]) -> bool {
    let corners = (0..ring.len()).map(|i| {
        [
            ring[i],
            ring[(i + 1) % ring.len()],
            ring[(i + 2) % ring.len()],
        ]
    });
    let way = turn(ring[0], ring[1], ring[2]);
    way.is_ne()
        && corners.clone().all(|[a, b, c]| turn(a, b, c) == way)
        && corners
            .filter(|&[a, b, c]| precedes(a, b) != precedes(b, c))
            .count()
            == 2
}
