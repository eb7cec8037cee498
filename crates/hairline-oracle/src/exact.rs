//! The verdict, in rationals.

use std::cmp::Ordering;

use dashu_ratio::RBig;

use crate::{Figure, Point, Verdict};

pub(crate) type Spot = [RBig; 2];

pub(crate) fn number(value: f32) -> RBig {
    RBig::try_from(value).expect("the oracle takes finite numbers")
}

pub(crate) fn minus(a: &Spot, b: &Spot) -> Spot {
    [&a[0] - &b[0], &a[1] - &b[1]]
}

pub(crate) fn cross(a: &Spot, b: &Spot) -> RBig {
    &a[0] * &b[1] - &a[1] * &b[0]
}

pub(crate) fn dot(a: &Spot, b: &Spot) -> RBig {
    &a[0] * &b[0] + &a[1] * &b[1]
}

fn side(a: &Spot, b: &Spot, point: &Spot) -> Ordering {
    cross(&minus(b, a), &minus(point, a)).cmp(&RBig::ZERO)
}

fn along(a: &Spot, b: &Spot, fraction: &RBig) -> Spot {
    [
        &a[0] + (&b[0] - &a[0]) * fraction,
        &a[1] + (&b[1] - &a[1]) * fraction,
    ]
}

fn boxes_meet([a, b]: [&Spot; 2], [c, d]: [&Spot; 2]) -> bool {
    (0..2).all(|i| {
        (&a[i]).min(&b[i]) <= (&c[i]).max(&d[i]) && (&c[i]).min(&d[i]) <= (&a[i]).max(&b[i])
    })
}

fn is_on(a: &Spot, b: &Spot, point: &Spot) -> bool {
    boxes_meet([a, b], [point, point]) && side(a, b, point).is_eq()
}

/// A figure's points where they really are, as edges with the inside on their left.
pub(crate) struct Core {
    pub edges: Vec<[Spot; 2]>,
    pub has_area: bool,
}

impl Core {
    pub fn of(figure: &Figure) -> Self {
        let ([cos, sin], [dx, dy]) = (figure.rotation.map(number), figure.position.map(number));
        let place = |point: &Point| {
            let [x, y] = point.map(number);
            [&cos * &x - &sin * &y + &dx, &sin * &x + &cos * &y + &dy]
        };
        let mut edges = Vec::new();
        for (index, ring) in [&figure.outer].into_iter().chain(&figure.holes).enumerate() {
            let mut ring: Vec<Spot> = ring.iter().map(place).collect();
            let area = (0..ring.len()).fold(RBig::ZERO, |sum, i| {
                sum + cross(&ring[i], &ring[(i + 1) % ring.len()])
            });
            if (area > RBig::ZERO) != (index == 0) {
                ring.reverse();
            }
            edges.extend(
                (0..ring.len()).map(|i| [ring[i].clone(), ring[(i + 1) % ring.len()].clone()]),
            );
        }
        Self {
            edges,
            has_area: figure.outer.len() > 2,
        }
    }

    /// By the number of edges that a ray to the right crosses.
    fn locate(&self, point: &Spot) -> Verdict {
        if self.edges.iter().any(|[a, b]| is_on(a, b, point)) {
            return Verdict::Touching;
        }
        let crossed = self.edges.iter().filter(|[a, b]| {
            (a[1] > point[1]) != (b[1] > point[1]) && side(a, b, point).is_gt() == (b[1] > a[1])
        });
        if crossed.count() % 2 == 1 {
            Verdict::Overlapping
        } else {
            Verdict::Apart
        }
    }

    /// How this core's boundary lies in `other`.
    fn boundary_in(&self, other: &Self) -> Verdict {
        let mut verdict = Verdict::Apart;
        for [a, b] in &self.edges {
            verdict = verdict.max(other.locate(a));
            let mut cuts = Vec::new();
            for [c, d] in other
                .edges
                .iter()
                .filter(|[c, d]| a != b && boxes_meet([a, b], [c, d]))
            {
                let opposite = |p: Ordering, q: Ordering| p.is_ne() && p == q.reverse();
                if opposite(side(a, b, c), side(a, b, d)) && opposite(side(c, d, a), side(c, d, b))
                {
                    return Verdict::Overlapping;
                }
                if is_on(a, b, c) {
                    cuts.push(dot(&minus(c, a), &minus(b, a)) / dot(&minus(b, a), &minus(b, a)));
                }
            }
            cuts.extend([RBig::ZERO, RBig::ONE]);
            cuts.sort();
            cuts.dedup();
            for ends in cuts.windows(2) {
                let middle = along(a, b, &((&ends[0] + &ends[1]) / RBig::from(2)));
                // A shared stretch of boundary with both insides on the same side is an overlap.
                let runs_along = |[c, d]: &[Spot; 2]| {
                    is_on(c, d, &middle) && dot(&minus(b, a), &minus(d, c)) > RBig::ZERO
                };
                if self.has_area && other.has_area && other.edges.iter().any(runs_along) {
                    return Verdict::Overlapping;
                }
                verdict = verdict.max(other.locate(&middle));
            }
            if verdict == Verdict::Overlapping {
                break;
            }
        }
        verdict
    }

    pub fn relation(&self, other: &Self) -> Verdict {
        match self.boundary_in(other) {
            Verdict::Overlapping => Verdict::Overlapping,
            verdict => verdict.max(other.boundary_in(self)),
        }
    }

    /// The least squared distance between the two boundaries, which must not cross.
    pub fn squared_distance(&self, other: &Self) -> RBig {
        let one_way = |points: &Self, edges: &Self| {
            let pairs = points
                .edges
                .iter()
                .flat_map(|[point, _]| edges.edges.iter().map(move |edge| (point, edge)));
            let distances = pairs.map(|(point, [a, b])| {
                let (edge, from_a, from_b) = (minus(b, a), minus(point, a), minus(point, b));
                if dot(&from_a, &edge) <= RBig::ZERO {
                    dot(&from_a, &from_a)
                } else if dot(&from_b, &edge) >= RBig::ZERO {
                    dot(&from_b, &from_b)
                } else {
                    cross(&edge, &from_a).sqr() / dot(&edge, &edge)
                }
            });
            distances.min().expect("a figure has a point")
        };
        one_way(self, other).min(one_way(other, self))
    }
}

/// The exact verdict.
pub fn relation(a: &Figure, b: &Figure) -> Verdict {
    let (first, second, radii) = (
        Core::of(a),
        Core::of(b),
        number(a.radius) + number(b.radius),
    );
    match first.relation(&second) {
        verdict if radii.is_zero() => verdict,
        Verdict::Apart => match first.squared_distance(&second).cmp(&radii.sqr()) {
            Ordering::Less => Verdict::Overlapping,
            Ordering::Equal => Verdict::Touching,
            Ordering::Greater => Verdict::Apart,
        },
        _ => Verdict::Overlapping,
    }
}
