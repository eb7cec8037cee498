use crate::math::{Vec2, turn};

/// Whether `a` comes before `b` by x, then y. Along any line, that is the order of the points.
pub(super) fn precedes(a: Vec2, b: Vec2) -> bool {
    (a.x, a.y) < (b.x, b.y)
}

/// Whether the path a, b, c goes straight on at b. The points differ from their neighbours.
pub(super) fn goes_straight(a: Vec2, b: Vec2, c: Vec2) -> bool {
    precedes(a, b) == precedes(b, c) && turn(a, b, c).is_eq()
}
