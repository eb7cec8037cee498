//! Distance and depth, exact up to the final square root.

use crate::exact::{Core, cross, dot, minus};
use crate::{Figure, Point, Verdict};

fn radii(a: &Figure, b: &Figure) -> f64 {
    f64::from(a.radius) + f64::from(b.radius)
}

fn core_distance(a: &Core, b: &Core) -> f64 {
    if a.relation(b) == Verdict::Apart {
        a.squared_distance(b).to_f64().value().sqrt()
    } else {
        0.0
    }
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
            let deepest = points
                .edges
                .iter()
                .map(|[point, _]| cross(&edge, &minus(point, a)))
                .max();
            deepest.expect("a figure has a point").to_f64().value()
                / dot(&edge, &edge).to_f64().value().sqrt()
        });
        depths.fold(f64::INFINITY, f64::min)
    };
    one_way(&first, &second).min(one_way(&second, &first)) + radii(a, b)
}

/// The share of `delta` at which two figures that start apart first touch, by casting every point of
/// each at every edge of the other.
pub fn first_touch(a: &Figure, delta: Point, b: &Figure) -> Option<f64> {
    let (first, second, radius) = (Core::of(a), Core::of(b), radii(a, b));
    let one_way = |points: &Core, edges: &Core, [dx, dy]: [f64; 2]| {
        let mut times = Vec::new();
        for ([point, _], [from, to]) in points
            .edges
            .iter()
            .flat_map(|point| edges.edges.iter().map(move |edge| (point, edge)))
        {
            let [[x, y], [ex, ey]] = [minus(point, from), minus(to, from)]
                .map(|vector| vector.map(|value| value.to_f64().value()));
            let (speed, length, miss) = (dx.hypot(dy), ex.hypot(ey), x * dy - y * dx);
            times.push(
                (-(x * dx + y * dy) - ((radius * speed).powi(2) - miss * miss).sqrt())
                    / (speed * speed),
            );
            for side in [radius, -radius] {
                let time = (side * length - (ex * y - ey * x)) / (ex * dy - ey * dx);
                let along = (x + dx * time) * ex + (y + dy * time) * ey;
                times.extend((0.0..=length * length).contains(&along).then_some(time));
            }
        }
        times
    };
    let times = [
        one_way(&first, &second, delta.map(f64::from)),
        one_way(&second, &first, delta.map(|value| -f64::from(value))),
    ];
    times
        .concat()
        .into_iter()
        .filter(|time| (0.0..=1.0).contains(time))
        .reduce(f64::min)
}
