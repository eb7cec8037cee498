//! The separating axis test as a textbook gives it, with nothing but the
//! standard library.
//!
//! Two convex polygons are apart exactly when their shadows on some axis do not
//! meet, and the only axes worth trying are those square to an edge. Copy this
//! wherever you like. It rounds, so shapes that only just touch can go either
//! way, and it knows no circles or concave shapes: the library adds those.

/// A point or a direction.
pub type Point = [f32; 2];

/// Whether two convex polygons share a point. Each lists its corners in order,
/// either way round.
pub fn intersects(a: &[Point], b: &[Point]) -> bool {
    !has_separating_edge(a, b) && !has_separating_edge(b, a)
}

/// Whether the shadows part on the normal of one of `a`'s edges.
fn has_separating_edge(a: &[Point], b: &[Point]) -> bool {
    let mut from = a[a.len() - 1];
    for &to in a {
        // The edge after a quarter turn. Its length does not matter for a yes
        // or no.
        let axis = [from[1] - to[1], to[0] - from[0]];
        let (min_a, max_a) = shadow(a, axis);
        let (min_b, max_b) = shadow(b, axis);
        if max_a < min_b || max_b < min_a {
            return true;
        }
        from = to;
    }
    false
}

/// The least and greatest position of the polygon's corners along an axis.
fn shadow(polygon: &[Point], axis: Point) -> (f32, f32) {
    let mut min = f32::INFINITY;
    let mut max = f32::NEG_INFINITY;
    for corner in polygon {
        let position = corner[0] * axis[0] + corner[1] * axis[1];
        min = min.min(position);
        max = max.max(position);
    }
    (min, max)
}

/// Turns a polygon about its origin, moves it to `position`, and leaves the
/// result in `placed`.
pub fn place(polygon: &[Point], position: Point, [cos, sin]: Point, placed: &mut Vec<Point>) {
    placed.clear();
    for [x, y] in polygon {
        placed.push([
            cos * x - sin * y + position[0],
            sin * x + cos * y + position[1],
        ]);
    }
}

#[allow(
    dead_code,
    reason = "the tests and the benchmark include this file for the functions above"
)]
fn main() {
    let laser = [[0.0, -0.5], [100.0, -0.5], [100.0, 0.5], [0.0, 0.5]];
    let enemy = [[60.0, 25.0], [80.0, 25.0], [80.0, 35.0], [60.0, 35.0]];
    let mut beam = Vec::new();
    for degrees in (10..=40).step_by(5) {
        let (sin, cos) = (degrees as f32).to_radians().sin_cos();
        place(&laser, [0.0, 0.0], [cos, sin], &mut beam);
        let is_hit = intersects(&beam, &enemy);
        println!("{degrees}°: {}", if is_hit { "hit" } else { "miss" });
    }
}
