//! A ring of points: how it is tidied, and when it needs no cutting.

use alloc::vec::Vec;

use crate::math::{Vec2, orientation};
use crate::shape::error::RingId;

/// The outline of a polygon, or one of its holes.
pub(crate) struct Ring {
    pub id: RingId,
    pub points: Vec<Vec2>,
}

/// Whether `a` comes before `b` by x, then y. Along any line, that is the order
/// of the points.
fn precedes(a: Vec2, b: Vec2) -> bool {
    (a.x, a.y) < (b.x, b.y)
}

/// Whether the path a, b, c goes straight on at b. The points differ from their
/// neighbours.
pub(super) fn goes_straight(a: Vec2, b: Vec2, c: Vec2) -> bool {
    precedes(a, b) == precedes(b, c) && orientation(a, b, c).is_eq()
}

/// A path without the points that repeat, or at which it goes straight on.
pub(crate) fn without_redundant_points(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.dedup();
    let mut kept = Vec::with_capacity(points.len());
    for point in points {
        if let [.., before_last, last] = kept[..]
            && goes_straight(before_last, last, point)
        {
            kept.pop();
        }
        kept.push(point);
    }
    kept
}

/// The ring without redundant points, from its least point towards the lesser
/// neighbour, so that the parts do not depend on the winding or the start that
/// it was given with.
pub(crate) fn tidy_ring(mut ring: Vec<Vec2>) -> Vec<Vec2> {
    let mut least = 0;
    for index in 1..ring.len() {
        if precedes(ring[index], ring[least]) {
            least = index;
        }
    }
    // The least point is never redundant, so the ring can be tidied as a path
    // from there and back.
    ring.rotate_left(least);
    ring.push(ring[0]);
    let mut ring = without_redundant_points(ring);
    if ring.len() > 1 {
        if precedes(ring[ring.len() - 2], ring[1]) {
            ring.reverse();
        }
        ring.pop();
    }
    ring
}

/// Whether all the points of a tidy ring are on one line.
pub(crate) fn is_in_line(ring: &[Vec2]) -> bool {
    let mut others = ring.iter().skip(2);
    others.all(|&point| orientation(ring[0], ring[1], point).is_eq())
}

/// Whether a tidy ring of three points or more turns the same way at each.
pub(crate) fn is_convex(ring: &[Vec2]) -> bool {
    let first_turn = orientation(ring[0], ring[1], ring[2]);
    if first_turn.is_eq() {
        return false;
    }
    // A star turns one way too, but it goes right and left more than once.
    let mut reversals = 0;
    for (index, &a) in ring.iter().enumerate() {
        let b = ring[(index + 1) % ring.len()];
        let c = ring[(index + 2) % ring.len()];
        if orientation(a, b, c) != first_turn {
            return false;
        }
        if precedes(a, b) != precedes(b, c) {
            reversals += 1;
        }
    }
    reversals == 2
}
