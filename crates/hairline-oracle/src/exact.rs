//! The verdict of two figures, in rationals.

use std::cmp::Ordering;

use dashu_ratio::RBig;

use crate::rational::{Edge, Vector, rational};
use crate::{Figure, Point, Verdict};

/// A figure where it really is, before its radius is added, as edges with the
/// inside on their left.
pub(crate) struct Core {
    pub edges: Vec<Edge>,
    pub has_area: bool,
}

impl Core {
    pub fn of(figure: &Figure) -> Self {
        let mut edges = ring_edges(figure, &figure.outer, Ordering::Greater);
        for hole in &figure.holes {
            edges.extend(ring_edges(figure, hole, Ordering::Less));
        }
        Self {
            edges,
            has_area: figure.outer.len() > 2,
        }
    }

    pub fn corners(&self) -> impl Iterator<Item = &Vector> {
        self.edges.iter().map(|edge| &edge.start)
    }

    /// Whether a point is outside, on the boundary or inside.
    pub fn locate(&self, point: &Vector) -> Verdict {
        // A ray to the right crosses an odd number of edges from inside.
        let mut is_inside = false;
        for edge in &self.edges {
            if edge.contains(point) {
                return Verdict::Touching;
            }
            let spans_ray = (edge.start.y > point.y) != (edge.end.y > point.y);
            let rises = edge.end.y > edge.start.y;
            if spans_ray && edge.side(point).is_gt() == rises {
                is_inside = !is_inside;
            }
        }
        if is_inside {
            Verdict::Overlapping
        } else {
            Verdict::Apart
        }
    }

    pub fn relation(&self, other: &Self) -> Verdict {
        let mut verdict = Verdict::Apart;
        for (own, theirs) in [(self, other), (other, self)] {
            for edge in &own.edges {
                verdict = verdict.max(theirs.locate_edge(edge, own.has_area));
                if verdict == Verdict::Overlapping {
                    return verdict;
                }
            }
        }
        verdict
    }

    /// How an edge of another core lies in this one.
    fn locate_edge(&self, edge: &Edge, bounds_area: bool) -> Verdict {
        let mut corners_on_it = Vec::new();
        for own in &self.edges {
            if !own.boxes_meet(edge) {
                continue;
            }
            if own.crosses(edge) {
                return Verdict::Overlapping;
            }
            if edge.contains(&own.start) {
                corners_on_it.push(&own.start);
            }
        }

        // Between those corners, each piece is wholly in, out or on the
        // boundary.
        let mut verdict = self.locate(&edge.start);
        for middle in edge.middles_between(corners_on_it.into_iter()) {
            // Two boundaries that run the same way have their insides on the
            // same side.
            let runs_along = |own: &Edge| {
                own.contains(&middle) && own.direction().dot(&edge.direction()) > RBig::ZERO
            };
            if self.has_area && bounds_area && self.edges.iter().any(runs_along) {
                return Verdict::Overlapping;
            }
            verdict = verdict.max(self.locate(&middle));
        }
        verdict
    }

    /// The least squared distance from the boundary to a point.
    pub fn squared_distance_to(&self, point: &Vector) -> RBig {
        let distances = self.edges.iter().map(|edge| edge.squared_distance(point));
        distances.min().expect("a figure has a point")
    }

    /// The least squared distance between two boundaries that do not cross.
    pub fn squared_distance(&self, other: &Self) -> RBig {
        let from_own = self
            .corners()
            .map(|corner| other.squared_distance_to(corner));
        let from_theirs = other
            .corners()
            .map(|corner| self.squared_distance_to(corner));
        from_own
            .chain(from_theirs)
            .min()
            .expect("a figure has a point")
    }
}

/// The edges of one of a figure's rings, run so that its area has this sign.
fn ring_edges(figure: &Figure, ring: &[Point], sign: Ordering) -> Vec<Edge> {
    let position = Vector::of(figure.position);
    let x_axis = Vector::of(figure.rotation);
    let y_axis = x_axis.perp();
    let mut corners = Vec::new();
    for &[x, y] in ring {
        let rotated = &(&x_axis * &rational(x)) + &(&y_axis * &rational(y));
        corners.push(&position + &rotated);
    }
    let next = |index: usize| (index + 1) % ring.len();

    let mut twice_area = RBig::ZERO;
    for (index, corner) in corners.iter().enumerate() {
        twice_area += corner.cross(&corners[next(index)]);
    }
    if twice_area.cmp(&RBig::ZERO) != sign {
        corners.reverse();
    }

    let mut edges = Vec::new();
    for (index, corner) in corners.iter().enumerate() {
        edges.push(Edge {
            start: corner.clone(),
            end: corners[next(index)].clone(),
        });
    }
    edges
}

/// The exact verdict.
pub fn relation(a: &Figure, b: &Figure) -> Verdict {
    let core_a = Core::of(a);
    let core_b = Core::of(b);
    let of_cores = core_a.relation(&core_b);
    let radii = rational(a.radius) + rational(b.radius);
    if radii.is_zero() {
        return of_cores;
    }
    if of_cores != Verdict::Apart {
        return Verdict::Overlapping;
    }
    match core_a.squared_distance(&core_b).cmp(&radii.sqr()) {
        Ordering::Less => Verdict::Overlapping,
        Ordering::Equal => Verdict::Touching,
        Ordering::Greater => Verdict::Apart,
    }
}
