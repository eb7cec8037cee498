//! Distance, depth and time of impact, exact up to the last few steps in f64.

use dashu_ratio::RBig;

use crate::exact::Core;
use crate::rational::{self, Edge};
use crate::rough::Vector;
use crate::{Figure, Point, Verdict};

fn rounded(value: &RBig) -> f64 {
    value.to_f64().value()
}

fn rounded_vector(vector: &rational::Vector) -> Vector {
    Vector(rounded(&vector.x), rounded(&vector.y))
}

fn radii(a: &Figure, b: &Figure) -> f64 {
    f64::from(a.radius) + f64::from(b.radius)
}

fn core_distance(a: &Core, b: &Core) -> f64 {
    if a.relation(b) == Verdict::Apart {
        rounded(&a.squared_distance(b)).sqrt()
    } else {
        0.0
    }
}

/// The width of the gap, or zero.
pub fn distance(a: &Figure, b: &Figure) -> f64 {
    (core_distance(&Core::of(a), &Core::of(b)) - radii(a, b)).max(0.0)
}

/// The length of the shortest push that parts two convex figures, by trying
/// every edge with every point.
pub fn convex_depth(a: &Figure, b: &Figure) -> f64 {
    let core_a = Core::of(a);
    let core_b = Core::of(b);
    if core_a.relation(&core_b) != Verdict::Overlapping {
        return (radii(a, b) - core_distance(&core_a, &core_b)).max(0.0);
    }
    least_depth(&core_a, &core_b).min(least_depth(&core_b, &core_a)) + radii(a, b)
}

/// Over the edges of `own`, the least depth of `other` behind one.
fn least_depth(own: &Core, other: &Core) -> f64 {
    let mut least = f64::INFINITY;
    for edge in own.edges.iter().filter(|edge| !edge.is_point()) {
        let direction = edge.direction();
        let depths = other
            .corners()
            .map(|corner| direction.cross(&(corner - &edge.start)));
        let deepest = depths.max().expect("a figure has a point");
        let length = rounded(&direction.dot(&direction)).sqrt();
        least = least.min(rounded(&deepest) / length);
    }
    least
}

/// The share of `delta` at which two figures that start apart first touch, by
/// casting every point of each at every edge of the other.
pub fn first_touch(a: &Figure, delta: Point, b: &Figure) -> Option<f64> {
    let core_a = Core::of(a);
    let core_b = Core::of(b);
    let delta = Vector::of(delta);
    let mut times = Vec::new();
    for (moving, still, delta) in [(&core_a, &core_b, delta), (&core_b, &core_a, -delta)] {
        for corner in moving.corners() {
            for edge in &still.edges {
                times.extend(touch_times(corner, delta, edge, radii(a, b)));
            }
        }
    }
    // A miss gives a NaN, which is in no range.
    times.retain(|time| (0.0..=1.0).contains(time));
    times.into_iter().reduce(f64::min)
}

/// When a moving point comes within `radius` of an edge's start, and when it is
/// that far from either of its sides.
fn touch_times(point: &rational::Vector, delta: Vector, edge: &Edge, radius: f64) -> Vec<f64> {
    let point = rounded_vector(&(point - &edge.start));
    let direction = rounded_vector(&edge.direction());

    let speed = delta.length();
    let miss = point.perp().dot(delta);
    let half_chord = ((radius * speed).powi(2) - miss * miss).sqrt();
    let mut times = vec![(-point.dot(delta) - half_chord) / (speed * speed)];

    let normal = direction.perp();
    let length = direction.length();
    for side in [radius, -radius] {
        let time = (side * length - normal.dot(point)) / normal.dot(delta);
        let along = (point + delta * time).dot(direction);
        if (0.0..=length * length).contains(&along) {
            times.push(time);
        }
    }
    times
}
