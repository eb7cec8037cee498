//! The Minkowski difference of two parts, in f64.
//!
//! The moves of `a` that leave it meeting `b` form a convex region: the cores' difference b − a, grown
//! by both radii. Its sides are the edges of both cores in the order of their directions. A question
//! about two parts becomes one about a point and this region: the way out is the way to its boundary.

use super::piece::Piece;
use crate::math::Vec64;
use crate::math::tolerance::{EDGE_DIRECTION_ERROR, TIGHT};

/// One side of a convex polygon that runs from +x towards +y.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Side {
    pub start: Vec64,
    /// A unit vector.
    pub direction: Vec64,
    pub length: f64,
}

impl Side {
    #[inline]
    pub fn normal(&self) -> Vec64 {
        -self.direction.perp()
    }

    /// How far outside the side's line the point is.
    #[inline]
    pub fn height(&self, point: Vec64) -> f64 {
        (point - self.start).cross(self.direction)
    }

    #[inline]
    pub fn nearest(&self, point: Vec64) -> Vec64 {
        self.start
            + self.direction
                * self
                    .direction
                    .dot(point - self.start)
                    .clamp(0.0, self.length)
    }

    /// The side that an edge of a part makes, measured from the part's position.
    #[inline]
    pub(super) fn of(piece: Piece, edge: usize) -> Self {
        let (start, end) = (
            piece.convex.point(edge),
            piece.convex.point(piece.convex.next(edge)),
        );
        let along = (Vec64::from(end) - start.into()).rotate(piece.pose.rotation64());
        let length = along.length();
        let direction = if length > 0.0 {
            Vec64::new(along.x / length, along.y / length)
        } else {
            Vec64::X.perp()
        };
        Self {
            start: piece.arm(edge),
            direction,
            length,
        }
    }
}

/// The corner of one core along which a side of the difference was made.
#[derive(Clone, Copy, Debug)]
pub(super) enum Corner {
    A(Vec64),
    B(Vec64),
}

/// The corner of `a` that slides along a side of `b`. Heights find it, but for an edge too short to change
/// a height in f64: its direction has to say which of its ends that is, or its side would be out of order.
#[inline]
fn first_corner(a: Piece, side: &Side) -> usize {
    let (len, way) = (a.convex.len(), side.direction.unrotate(a.pose.rotation64()));
    let climb = |from: usize, to: usize| {
        let edge = Vec64::from(a.convex.point(to)) - a.convex.point(from).into();
        way.cross(edge) > EDGE_DIRECTION_ERROR * edge.taxicab()
    };
    let mut corner = a.support(-side.normal());
    for _ in 0..len {
        let neighbours = [a.convex.next(corner), a.convex.previous(corner)];
        let Some(higher) = neighbours.into_iter().find(|&other| climb(corner, other)) else {
            break;
        };
        corner = higher;
    }
    corner
}

/// Visits the sides of the cores' difference in order. There are at least two.
#[inline]
pub(super) fn for_each_side(a: Piece, b: Piece, mut visit: impl FnMut(Side, Corner)) {
    let between = b.pose.position64() - a.pose.position64();
    let (mut left_of_a, mut left_of_b) = (a.convex.edge_count(), b.convex.edge_count());
    let (mut at_b, mut of_b) = (0, Side::of(b, 0));
    let mut at_a = first_corner(a, &of_b);
    let mut of_a = Side::of(a, at_a);
    if left_of_a + left_of_b == 0 {
        let start = between + of_b.start - of_a.start;
        for direction in [of_b.direction, -of_b.direction] {
            visit(
                Side {
                    start,
                    direction,
                    length: 0.0,
                },
                Corner::B(of_b.start),
            );
        }
    }
    let mut last = of_b.direction;
    while left_of_a + left_of_b > 0 {
        let (from_a, from_b) = (-of_a.direction, of_b.direction);
        // Both lie within half a turn after the last side. When they are nearly opposite, their cross
        // product says little, and the one nearer to the last side comes first.
        let b_is_first = if from_a.dot(from_b) < -0.5 {
            last.dot(from_b) >= last.dot(from_a)
        } else {
            from_b.cross(from_a) >= 0.0
        };
        let start = between + of_b.start - of_a.start;
        if left_of_a == 0 || (left_of_b > 0 && b_is_first) {
            visit(Side { start, ..of_b }, Corner::A(of_a.start));
            (last, at_b, left_of_b) = (from_b, b.convex.next(at_b), left_of_b - 1);
            of_b = Side::of(b, at_b);
        } else {
            visit(
                Side {
                    start,
                    direction: from_a,
                    length: of_a.length,
                },
                Corner::B(of_b.start),
            );
            (last, at_a, left_of_a) = (from_a, a.convex.next(at_a), left_of_a - 1);
            of_a = Side::of(a, at_a);
        }
    }
}

/// Finds how far a point is from a convex polygon, given the sides one by one.
pub(super) struct Probe<T> {
    point: Vec64,
    /// The greatest height above a side, with that side's normal.
    highest: (f64, Vec64),
    /// The least squared distance to a side, with the way from there to the point and the side's label.
    nearest: (f64, Vec64, Option<T>),
}

impl<T: Copy> Probe<T> {
    #[inline]
    pub fn new(point: Vec64) -> Self {
        Self {
            point,
            highest: (f64::NEG_INFINITY, Vec64::X),
            nearest: (f64::INFINITY, Vec64::X, None),
        }
    }

    #[inline]
    pub fn add(&mut self, side: &Side, label: T) {
        let height = side.height(self.point);
        if height > self.highest.0 {
            self.highest = (height, side.normal());
        }
        let away = self.point - side.nearest(self.point);
        if away.dot(away) < self.nearest.0 {
            self.nearest = (away.dot(away), away, Some(label));
        }
    }

    /// The signed distance, negative inside, and the unit direction in which it grows.
    #[inline]
    pub fn finish(&self, error_bound: f64) -> (f64, Vec64) {
        // A tighter bound than the one that callers allow for.
        let (distance, error_bound) = (self.nearest.1.length(), TIGHT * error_bound);
        // The highest side tells all, unless the point is off a corner.
        if self.highest.0 < -error_bound || distance <= self.highest.0.abs() + error_bound {
            self.highest
        } else {
            (distance, self.nearest.1 * (1.0 / distance))
        }
    }
}

/// The signed distance between two parts, to f64 precision.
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
    pub fn between(a: Piece, b: Piece) -> Self {
        Self::after_move(a, b, Vec64::ZERO)
    }

    /// The gap that there would be with `a` moved by `offset`.
    pub fn after_move(a: Piece, b: Piece, offset: Vec64) -> Self {
        let mut probe = Probe::new(offset);
        for_each_side(a, b, |side, corner| probe.add(&side, corner));
        let (cores, normal) = probe.finish(a.error_bound(b));
        let core_of_b = match probe.nearest.2 {
            Some(Corner::A(corner)) => a.pose.position64() + (offset + corner - probe.nearest.1),
            Some(Corner::B(corner)) => b.pose.position64() + corner,
            None => b.pose.position64(),
        };
        Self {
            width: cores - a.radii(b),
            normal,
            on_b: core_of_b + normal * b.convex.radius().into(),
        }
    }
}
