//! The sides of the Minkowski difference of two cores.
//!
//! They are the edges of `b`, and the reversed edges of `a`, in the order of
//! their directions. Each outline is already in that order, so the two are
//! merged as in a merge sort.

use crate::convex::placed_part::PlacedPart;
use crate::math::Vec64;
use crate::math::tolerance::EDGE_DIRECTION_ERROR;

/// Directions whose cosine is below this are too nearly opposite for their
/// cross product to order them. Any value well between −1 and 0 would do.
const NEARLY_OPPOSITE: f64 = -0.5;

/// One side of a convex polygon that runs from +x towards +y.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Side {
    pub start: Vec64,
    /// A unit vector.
    pub direction: Vec64,
    pub length: f64,
}

impl Side {
    /// An edge of a part, measured from the part's position. A lone point gives
    /// a side of no length.
    #[inline]
    fn of_edge(part: PlacedPart, edge: usize) -> Self {
        let along = part.rotated_edge(edge);
        let length = along.length();
        let direction = if length > 0.0 {
            Vec64::new(along.x / length, along.y / length)
        } else {
            Vec64::X.perp()
        };
        Self {
            start: part.rotated_point(edge),
            direction,
            length,
        }
    }

    /// The outward unit normal.
    #[inline]
    pub fn normal(&self) -> Vec64 {
        -self.direction.perp()
    }

    /// How far outside the side's line the point is.
    #[inline]
    pub fn height(&self, point: Vec64) -> f64 {
        (point - self.start).cross(self.direction)
    }

    /// The point of the side that is nearest to `point`.
    #[inline]
    pub fn nearest(&self, point: Vec64) -> Vec64 {
        let along = self.direction.dot(point - self.start);
        self.start + self.direction * along.clamp(0.0, self.length)
    }
}

/// A side of the difference is made by a corner of one core that slides along
/// an edge of the other. This is that corner, measured from its part's
/// position.
#[derive(Clone, Copy, Debug)]
pub(in crate::convex) enum Corner {
    OfA(Vec64),
    OfB(Vec64),
}

/// Visits the sides of the cores' difference b − a in order. There are at least
/// two.
#[inline]
pub(in crate::convex) fn for_each_side(
    a: PlacedPart,
    b: PlacedPart,
    mut visit: impl FnMut(Side, Corner),
) {
    let between = b.pose.position64() - a.pose.position64();
    // Two lone points differ by a point, which has two sides of no length.
    if a.convex.len() == 1 && b.convex.len() == 1 {
        let point_b = b.rotated_point(0);
        let start = between + point_b - a.rotated_point(0);
        for direction in [Vec64::X.perp(), -Vec64::X.perp()] {
            let side = Side {
                start,
                direction,
                length: 0.0,
            };
            visit(side, Corner::OfB(point_b));
        }
        return;
    }

    let mut index_b = 0;
    let mut edge_b = Side::of_edge(b, index_b);
    let mut index_a = corner_against(a, &edge_b);
    let mut edge_a = Side::of_edge(a, index_a);
    let mut remaining_a = a.convex.edge_count();
    let mut remaining_b = b.convex.edge_count();

    let mut last_direction = edge_b.direction;
    while remaining_a + remaining_b > 0 {
        let start = between + edge_b.start - edge_a.start;
        let direction_a = -edge_a.direction;
        let is_b_first = comes_first(edge_b.direction, direction_a, last_direction);
        if remaining_a == 0 || (remaining_b > 0 && is_b_first) {
            visit(Side { start, ..edge_b }, Corner::OfA(edge_a.start));
            last_direction = edge_b.direction;
            remaining_b -= 1;
            index_b = b.convex.next(index_b);
            edge_b = Side::of_edge(b, index_b);
        } else {
            let side = Side {
                start,
                direction: direction_a,
                length: edge_a.length,
            };
            visit(side, Corner::OfB(edge_b.start));
            last_direction = direction_a;
            remaining_a -= 1;
            index_a = a.convex.next(index_a);
            edge_a = Side::of_edge(a, index_a);
        }
    }
}

/// Whether `direction` comes no later than `other`. Both lie within half a turn
/// after `last`.
#[inline]
fn comes_first(direction: Vec64, other: Vec64, last: Vec64) -> bool {
    if other.dot(direction) < NEARLY_OPPOSITE {
        last.dot(direction) >= last.dot(other)
    } else {
        direction.cross(other) >= 0.0
    }
}

/// The corner of `part` that would slide along `side` from outside.
///
/// That is the support point, but an edge can be too short to change a height
/// in f64. Its direction then has to say which of its ends is meant, or its
/// side would come out of order.
#[inline]
fn corner_against(part: PlacedPart, side: &Side) -> usize {
    let convex = part.convex;
    let direction = side.direction.unrotate(part.pose.rotation64());
    let leads_deeper = |from: usize, to: usize| {
        let step = Vec64::from(convex.point(to)) - convex.point(from).into();
        direction.cross(step) > EDGE_DIRECTION_ERROR * step.taxicab()
    };
    let mut corner = part.support_index(-side.normal());
    for _ in 0..convex.len() {
        let next = convex.next(corner);
        let previous = convex.previous(corner);
        if leads_deeper(corner, next) {
            corner = next;
        } else if leads_deeper(corner, previous) {
            corner = previous;
        } else {
            break;
        }
    }
    corner
}
