//! The exact fallback: the separating axis test with exact signs, for pairs
//! that are too close to call in f32.
//!
//! Each sign is first computed in f64, against an error bound that is fixed and
//! so costs nothing. Only a value within that bound of zero goes on to the
//! exact predicates of `math`, whose own first stage has a tighter bound.
//!
//! The time is linear in the two point counts, as in rotating calipers: while
//! one outline is walked, the other's deepest point only ever moves forward.

use core::cmp::Ordering;
use core::ops::ControlFlow;

use crate::convex::placed_part::PlacedPart;
use crate::math::tolerance::F64_ERROR;
use crate::math::{Relation, Vec64, break_if, compare_distance, compare_line_distance};

/// What stands between two cores when the surfaces touch: each part's radius,
/// and a margin. They are kept apart because their sum would be rounded.
type Radii = [f32; 3];

/// The exact relation of `a` and `b`, had one been grown by `margin`.
#[inline(never)]
pub(super) fn relation(a: PlacedPart, b: PlacedPart, margin: f32) -> Relation {
    if !(a.pose.is_finite() && b.pose.is_finite()) {
        return Relation::Apart;
    }
    let radii = [a.convex.radius(), b.convex.radius(), margin];
    let most_points = a.convex.len().max(b.convex.len());
    if most_points == 1 {
        let gap = compare_distance(a.exact_point(0), b.exact_point(0), &radii);
        return Relation::of_gap(gap);
    }

    let both_ways = [EdgesAndPoints::new(b, a), EdgesAndPoints::new(a, b)];
    let is_rounded = radii != [0.0; 3];
    let core_gap = sign_of_widest_gap(&both_ways, is_rounded);
    let is_decided = match core_gap {
        Ordering::Less => true,
        // Segments and points on one line have no gap across their edges, even
        // if they lie apart along it.
        Ordering::Equal => !is_rounded && most_points > 2,
        Ordering::Greater => !is_rounded,
    };
    if is_decided {
        return Relation::of_gap(core_gap);
    }
    Relation::of_gap(compare_core_distance(&both_ways, &radii))
}

/// The separating axis test: the sign of the widest gap across any edge of
/// either core. If the parts are rounded, `Equal` may stand for `Greater`.
fn sign_of_widest_gap(both_ways: &[EdgesAndPoints; 2], is_rounded: bool) -> Ordering {
    // Rounded parts go on to the distance unless their cores overlap.
    let enough = if is_rounded {
        Ordering::Equal
    } else {
        Ordering::Greater
    };
    let mut widest = Ordering::Less;
    for pair in both_ways {
        if widest >= enough {
            break;
        }
        pair.for_each_edge(|edge, deepest| {
            widest = widest.max(pair.sign_of_height(edge, deepest));
            break_if(widest >= enough)
        });
    }
    widest
}

/// Compares the distance between cores that do not overlap with the sum of
/// `radii`.
///
/// Each edge and its deepest point make one side of the Minkowski difference,
/// so the nearest features are among them.
fn compare_core_distance(both_ways: &[EdgesAndPoints; 2], radii: &Radii) -> Ordering {
    let mut nearest = Ordering::Greater;
    for pair in both_ways {
        pair.for_each_edge(|edge, deepest| {
            // Where two edges are parallel, the next point is as deep.
            for point in [deepest, pair.points.convex.next(deepest)] {
                nearest = nearest.min(pair.compare_distance(edge, point, radii));
            }
            break_if(nearest.is_lt())
        });
    }
    nearest
}

/// The edges of one part against the points of another.
struct EdgesAndPoints<'a> {
    edges: PlacedPart<'a>,
    points: PlacedPart<'a>,
    /// From the first part's position to the second's.
    between: Vec64,
    /// A bound on every length between the two.
    scale: f64,
}

impl<'a> EdgesAndPoints<'a> {
    fn new(edges: PlacedPart<'a>, points: PlacedPart<'a>) -> Self {
        Self {
            edges,
            points,
            between: points.pose.position64() - edges.pose.position64(),
            scale: edges.scale(points),
        }
    }

    /// Visits each edge, with the point that lies deepest behind it.
    fn for_each_edge(&self, mut visit: impl FnMut(usize, usize) -> ControlFlow<()>) {
        let points = self.points.convex;
        let mut point = 0;
        for edge in 0..self.edges.convex.edge_count() {
            if points.len() > 1 {
                let along = self.edges.rotated_edge(edge);
                // Going round the outline, the depth rises to one maximum and
                // falls to one minimum. Point 0 may be where it is falling, so
                // the first search walks on to where it starts to rise.
                if edge == 0 {
                    while !self.next_is_deeper(edge, along, point) {
                        point = points.next(point);
                    }
                }
                while self.next_is_deeper(edge, along, point) {
                    point = points.next(point);
                }
            }
            if visit(edge, point).is_break() {
                return;
            }
        }
    }

    /// Whether the step on from `point` goes deeper behind the edge, whose
    /// vector is `along`. A step parallel to the edge changes no depth. It
    /// counts as deeper at the minimum of depth, so that the walk goes on, and
    /// not at the maximum, so that it stops. At the minimum it runs the same
    /// way as the edge.
    fn next_is_deeper(&self, edge: usize, along: Vec64, point: usize) -> bool {
        let step = self.points.rotated_edge(point);
        let size = along.taxicab() * step.taxicab();
        let turn = match certain_sign(along.cross(step), size) {
            Some(sign) => sign,
            None => self
                .edges
                .exact_edge(edge)
                .cross(self.points.exact_edge(point)),
        };
        // Parallel vectors have a dot product that is far from zero.
        turn.is_gt() || (turn.is_eq() && along.dot(step) > 0.0)
    }

    /// The vector from the start of an edge to a point.
    fn offset(&self, edge: usize, point: usize) -> Vec64 {
        self.points.rotated_point(point) + self.between - self.edges.rotated_point(edge)
    }

    /// `Greater` if the point is outside the edge's line.
    fn sign_of_height(&self, edge: usize, point: usize) -> Ordering {
        let along = self.edges.rotated_edge(edge);
        let height = self.offset(edge, point).cross(along);
        if let Some(sign) = certain_sign(height, self.scale * along.taxicab()) {
            return sign;
        }
        let edge = self.edges.exact_edge(edge);
        let point = self.points.exact_point(point);
        edge.from.to(point).cross(edge)
    }

    /// Compares the distance from the point to the edge with the sum of
    /// `radii`.
    fn compare_distance(&self, edge: usize, point: usize, radii: &Radii) -> Ordering {
        let along = self.edges.rotated_edge(edge);
        let offset = self.offset(edge, point);
        let distance = offset.away_from_segment(along).length();
        let radius: f64 = radii.iter().copied().map(f64::from).sum();
        if let Some(sign) = certain_sign(distance - radius, self.scale + radius) {
            return sign;
        }

        let edge = self.edges.exact_edge(edge);
        let point = self.points.exact_point(point);
        if edge.dot(edge.from.to(point)).is_le() {
            compare_distance(point, edge.from, radii)
        } else if edge.dot(edge.to.to(point)).is_ge() {
            compare_distance(point, edge.to, radii)
        } else {
            compare_line_distance(point, edge, radii)
        }
    }
}

/// The sign of a value that was computed in f64 from terms of about this size,
/// or `None` if rounding could explain it.
fn certain_sign(value: f64, size: f64) -> Option<Ordering> {
    let is_certain = value.abs() > F64_ERROR * size;
    is_certain.then_some(value.total_cmp(&0.0))
}
