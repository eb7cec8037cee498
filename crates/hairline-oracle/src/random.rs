//! Seeded figures. They are the same on every machine.

use std::f32::consts::TAU;

pub use fastrand::Rng;

use crate::{Figure, Point};

/// A number from `low` to `high`.
pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * (rng.u32(..1 << 24) as f32 / (1 << 24) as f32)
}

/// A point with both coordinates from −`half` to `half`.
pub fn point(rng: &mut Rng, half: f32) -> Point {
    [between(rng, -half, half), between(rng, -half, half)]
}

/// The cosine and sine of any angle.
pub fn rotation(rng: &mut Rng) -> Point {
    let (sin, cos) = libm::sincosf(between(rng, 0.0, TAU));
    [cos, sin]
}

/// The cosine and sine of a whole number of quarter turns.
pub fn quarter_turn(rng: &mut Rng) -> Point {
    [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]][rng.u32(..4) as usize]
}

/// `count` unit vectors round the circle, each somewhere in the first 80% of
/// its own share of it.
fn directions(rng: &mut Rng, count: u32) -> Vec<Point> {
    let mut directions = Vec::new();
    for share in 0..count {
        let angle = (share as f32 + between(rng, 0.0, 0.8)) * TAU / count as f32;
        directions.push([libm::cosf(angle), libm::sinf(angle)]);
    }
    directions
}

/// A convex ring of `count` points on an ellipse with these half axes.
pub fn on_ellipse(rng: &mut Rng, count: u32, [a, b]: Point) -> Vec<Point> {
    directions(rng, count)
        .into_iter()
        .map(|[x, y]| [a * x, b * y])
        .collect()
}

/// A convex ring of 3 to 8 points on an ellipse with half axes from half of
/// `size` to all of it.
pub fn polygon(rng: &mut Rng, size: f32) -> Vec<Point> {
    let count = rng.u32(3..=8);
    let axes = [0; 2].map(|_| between(rng, 0.5, 1.0) * size);
    on_ellipse(rng, count, axes)
}

/// A simple ring of four or more points, each from `inner` to `outer` away from
/// the origin.
pub fn star(rng: &mut Rng, count: u32, inner: f32, outer: f32) -> Vec<Point> {
    let mut ring = Vec::new();
    for [x, y] in directions(rng, count) {
        let radius = between(rng, inner, outer);
        ring.push([radius * x, radius * y]);
    }
    ring
}

/// The hull of `count` points of a grid from 0 to `cells`: a point, a segment
/// or a convex ring.
pub fn on_grid(rng: &mut Rng, count: u32, cells: i32, step: f32) -> Vec<Point> {
    let mut points: Vec<[i32; 2]> = (0..count)
        .map(|_| [rng.i32(0..=cells), rng.i32(0..=cells)])
        .collect();
    points.sort_unstable();
    points.dedup();

    let mut ring = Vec::new();
    let mut corner = points[0];
    loop {
        ring.push(corner.map(|value| value as f32 * step));
        corner = next_corner(&points, corner);
        if corner == points[0] {
            return ring;
        }
    }
}

/// One step of gift wrapping: the next corner of the hull has no point on its
/// right, and is the farthest of those in line.
fn next_corner(points: &[[i32; 2]], [x, y]: [i32; 2]) -> [i32; 2] {
    let length = |[x, y]: [i32; 2]| x.abs() + y.abs();
    let mut best = [0, 0];
    for point in points {
        let offset = [point[0] - x, point[1] - y];
        let turn = best[0] * offset[1] - best[1] * offset[0];
        if turn < 0 || (turn == 0 && length(offset) > length(best)) {
            best = offset;
        }
    }
    [x + best[0], y + best[1]]
}

/// A point, circle, segment, capsule, box, polygon or rounded polygon of about
/// this size, at any angle.
pub fn convex(rng: &mut Rng, size: f32) -> Figure {
    let [x, y] = [0; 2].map(|_| between(rng, 0.2, 0.7) * size);
    let many = rng.u32(9..=20);
    let outer = match rng.u32(..8) {
        0 => vec![[0.0, 0.0]],
        1 => vec![point(rng, 0.3 * size)],
        2 | 3 => vec![[-x, -y], [y, x]],
        4 => vec![[-x, -y], [x, -y], [x, y], [-x, y]],
        5 => on_ellipse(rng, many, [x, y]),
        _ => polygon(rng, size),
    };
    let round_in_six = if outer.len() <= 2 { 4 } else { 1 };
    let is_round = rng.u32(..6) < round_in_six;
    let radius = if is_round {
        between(rng, 0.05, 0.6) * size
    } else {
        0.0
    };
    Figure {
        radius,
        rotation: rotation(rng),
        ..Figure::new(outer)
    }
}

/// A concave polygon of about this size at any angle, now and then with a hole.
pub fn concave(rng: &mut Rng, size: f32) -> Figure {
    let count = rng.u32(8..=16);
    let mut figure = Figure {
        rotation: rotation(rng),
        ..Figure::new(star(rng, count, 0.4 * size, size))
    };
    if rng.u32(..4) == 0 {
        figure.holes.push(polygon(rng, 0.28 * size));
    }
    figure
}
