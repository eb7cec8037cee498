//! Distance and depth, exact up to the final square root.

use crate::exact::{Core, cross, dot, minus};
use crate::{Figure, Verdict};

fn radii(a: &Figure, b: &Figure) -> f64 {
    f64::from(a.radius) + f64::from(b.radius)
}

fn core_distance(a: &Core, b: &Core) -> f64 {
    if a.relation(b) == Verdict::Apart { a.squared_distance(b).to_f64().value().sqrt() } else { 0.0 }
}

/// The width of the gap, or zero.
pub fn distance(a: &Figure, b: &Figure) -> f64 {
    (core_distance(&Core::of(a), &Core::of(b)) - radii(a, b)).max(0.0)
}

/// The length of the shortest push that parts two convex figures, by trying every edge with every point.
pub fn convex_depth(a: &Figure, b: &Figure) -> f64 {
    let (first, second) = (Core::of(a), Core::of(b));
    if first.relation(&second) != Verdict::Overlapping {
        return (radii(a, b) - core_distance(&first, &second)).max(0.0);
    }
    let one_way = |edges: &Core, points: &Core| {
        let depths = edges.edges.iter().filter(|[a, b]| a != b).map(|[a, b]| {
            let edge = minus(b, a);
            let deepest = points.edges.iter().map(|[point, _]| cross(&edge, &minus(point, a))).max();
            deepest.expect("a figure has a point").to_f64().value()
                / dot(&edge, &edge).to_f64().value().sqrt()
        });
        depths.fold(f64::INFINITY, f64::min)
    };
    one_way(&first, &second).min(one_way(&second, &first)) + radii(a, b)
}
