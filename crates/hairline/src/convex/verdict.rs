//! The separating axis test with exact signs, for when the kernel is in doubt.
//!
//! It is linear in the two point counts: as one outline is walked, the other's deepest point only
//! ever moves forward. Most signs are plain in f64, and only the rest are computed exactly.

use core::cmp::Ordering;

use super::piece::Piece;
use crate::math::tolerance::F64_ERROR;
use crate::math::{Relation, Vec64, compare_distance, compare_line_distance};

/// The exact relation of `a` and `b`, had one been grown by `margin`.
#[inline(never)]
pub(super) fn relation(a: Piece, b: Piece, margin: f32) -> Relation {
    if !(a.pose.is_finite() && b.pose.is_finite()) {
        return Relation::Apart;
    }
    let radii = [a.convex.radius(), b.convex.radius(), margin];
    if a.convex.len() == 1 && b.convex.len() == 1 {
        return Relation::of_gap(compare_distance(a.exact_point(0), b.exact_point(0), &radii));
    }
    let both_ways = [Facing::new(b, a), Facing::new(a, b)];

    let mut widest = Ordering::Less;
    for facing in &both_ways {
        facing.walk(|edge, point| {
            widest = widest.max(facing.height(edge, point));
            widest.is_lt() || widest.is_eq() && radii == [0.0; 3]
        });
        if widest.is_gt() {
            break;
        }
    }
    // Edge normals settle it, unless there is a radius or the two could lie apart along one line.
    if widest.is_lt()
        || (radii == [0.0; 3] && (widest.is_gt() || a.convex.len().max(b.convex.len()) > 2))
    {
        return Relation::of_gap(widest);
    }

    // Each edge and its deepest point make one side of the Minkowski difference, so the nearest
    // features are among them. The next point covers the rest of a pair of parallel edges.
    let mut nearest = Ordering::Greater;
    for facing in &both_ways {
        facing.walk(|edge, point| {
            for point in [point, facing.points.convex.next(point)] {
                nearest = nearest.min(facing.compare_distance(edge, point, &radii));
            }
            nearest.is_ge()
        });
    }
    Relation::of_gap(nearest)
}

/// The edges of one part against the points of another.
struct Facing<'a> {
    edges: Piece<'a>,
    points: Piece<'a>,
    /// From the first part's position to the second's.
    between: Vec64,
    scale: f64,
}

impl<'a> Facing<'a> {
    fn new(edges: Piece<'a>, points: Piece<'a>) -> Self {
        let between = points.pose.position64() - edges.pose.position64();
        Self {
            edges,
            points,
            between,
            scale: edges.scale(points),
        }
    }

    /// Gives each edge with the point that lies deepest behind it, until `visit` returns false.
    fn walk(&self, mut visit: impl FnMut(usize, usize) -> bool) {
        let (mut point, points) = (0, self.points.convex);
        for edge in 0..self.edges.convex.edge_count() {
            if points.len() > 1 {
                let along = vector(self.edges, edge);
                while edge == 0 && !self.leads_deeper(edge, along, point) {
                    point = points.next(point);
                }
                while self.leads_deeper(edge, along, point) {
                    point = points.next(point);
                }
            }
            if !visit(edge, point) {
                return;
            }
        }
    }

    /// Whether the step on from `point` goes deeper behind the edge, or runs along the far top.
    fn leads_deeper(&self, edge: usize, along: Vec64, point: usize) -> bool {
        let step = vector(self.points, point);
        let sign = sure(along.cross(step), along.taxicab() * step.taxicab()).unwrap_or_else(|| {
            self.edges
                .exact_edge(edge)
                .cross(self.points.exact_edge(point))
        });
        // Parallel vectors have a dot product that is far from zero.
        sign.is_gt() || sign.is_eq() && along.dot(step) > 0.0
    }

    fn start_to(&self, edge: usize, point: usize) -> Vec64 {
        self.points.arm(point) + self.between - self.edges.arm(edge)
    }

    /// Greater if the point is outside the edge's line.
    fn height(&self, edge: usize, point: usize) -> Ordering {
        let along = vector(self.edges, edge);
        sure(
            self.start_to(edge, point).cross(along),
            self.scale * along.taxicab(),
        )
        .unwrap_or_else(|| {
            let edge = self.edges.exact_edge(edge);
            edge.from.to(self.points.exact_point(point)).cross(edge)
        })
    }

    /// Compares the distance from the point to the edge with the sum of `radii`.
    fn compare_distance(&self, edge: usize, point: usize, radii: &[f32; 3]) -> Ordering {
        let (along, from_start) = (vector(self.edges, edge), self.start_to(edge, point));
        let nearest = along * (from_start.dot(along) / along.dot(along)).clamp(0.0, 1.0);
        let reach: f64 = radii.iter().copied().map(f64::from).sum();
        sure((from_start - nearest).length() - reach, self.scale + reach).unwrap_or_else(|| {
            let (edge, point) = (self.edges.exact_edge(edge), self.points.exact_point(point));
            if edge.dot(edge.from.to(point)).is_le() {
                compare_distance(point, edge.from, radii)
            } else if edge.dot(edge.to.to(point)).is_ge() {
                compare_distance(point, edge.to, radii)
            } else {
                compare_line_distance(point, edge, radii)
            }
        })
    }
}

/// An edge's vector. Subtracting before turning keeps the error proportional to the edge itself.
fn vector(piece: Piece, edge: usize) -> Vec64 {
    let convex = piece.convex;
    (Vec64::from(convex.point(convex.next(edge))) - convex.point(edge).into())
        .rotate(piece.pose.rotation64())
}

/// The sign of a value that was computed from terms of about this size, if rounding cannot explain it.
fn sure(value: f64, size: f64) -> Option<Ordering> {
    (value.abs() > F64_ERROR * size).then(|| value.total_cmp(&0.0))
}
