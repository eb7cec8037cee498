//! The pieces of one side or arc of a part that are left when others cover it.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::constraint::{Constraint, LineOrCircle, outward};
use crate::convex::placed_part::PlacedPart;
use crate::math::Intervals;

/// Pieces of a line or a circle, each with some length.
pub(crate) struct Stretches {
    curve: LineOrCircle,
    intervals: Intervals,
    /// A boundary is covered only where its outer side is, or two parts would
    /// hide a side that they both have. A bare segment is covered by touching.
    is_boundary: bool,
}

impl Stretches {
    /// The whole of a part that is a bare segment.
    pub fn of_segment(part: PlacedPart) -> Self {
        debug_assert!(part.convex.is_thin() && part.convex.len() == 2);
        Self {
            is_boundary: false,
            ..Self::of_side(part, 0)
        }
    }

    /// The flat side that lies along an edge of the core.
    pub fn of_side(part: PlacedPart, edge: usize) -> Self {
        Self {
            curve: LineOrCircle::Line {
                edge: part.exact_edge(edge),
                radius: part.convex.radius(),
            },
            intervals: Intervals::zero_to_one(),
            is_boundary: true,
        }
    }

    /// The arc round a corner of the core.
    pub fn of_arc(part: PlacedPart, corner: usize) -> Self {
        let center = part.exact_point(corner);
        let mut arc = Self {
            curve: LineOrCircle::Circle {
                center,
                radius: part.convex.radius(),
            },
            intervals: Intervals::everything(),
            is_boundary: true,
        };
        if part.convex.len() > 1 {
            let before = part.exact_edge(part.convex.previous(corner));
            let after = part.exact_edge(corner);
            let ends = [before.reversed(), after].map(|normal| Constraint::behind(center, normal));
            arc.intervals = arc.take_inside(&ends);
        }
        arc
    }

    pub fn is_empty(&self) -> bool {
        self.intervals.is_empty()
    }

    /// Keeps only what a part covers.
    pub fn within(mut self, part: PlacedPart) -> Self {
        self.intervals = self.subtract(part);
        self
    }

    /// Takes away what a part covers, and gives that.
    pub fn subtract(&mut self, part: PlacedPart) -> Intervals {
        let mut covered = Intervals::default();
        for piece in pieces(part) {
            covered.append(self.take_inside(&piece));
        }
        covered
    }

    /// Takes away what meets all the constraints, and gives that.
    fn take_inside(&mut self, constraints: &[Constraint]) -> Intervals {
        let mut inside = mem::take(&mut self.intervals);
        for constraint in constraints {
            if inside.is_empty() {
                break;
            }
            let is_zero_inside = || !self.is_boundary || constraint.holds_outer_side(self.curve);
            let outside = inside.keep_negative(&constraint.along(self.curve), is_zero_inside);
            self.intervals.append(outside);
        }
        inside
    }
}

/// Sets whose union is the part, each as its constraints: the core, a slab
/// along each edge, and a disc at each corner.
fn pieces(part: PlacedPart) -> Vec<Vec<Constraint>> {
    let radius = part.convex.radius();
    let edges = (0..part.convex.edge_count()).map(|index| part.exact_edge(index));
    let mut pieces = Vec::new();
    if part.convex.len() > 2 {
        let sides = edges
            .clone()
            .map(|edge| Constraint::behind(edge.from, outward(edge)));
        pieces.push(sides.collect());
        if radius == 0.0 {
            return pieces;
        }
    }
    for edge in edges {
        pieces.push(vec![
            Constraint::HalfPlane {
                point: edge.from,
                normal: outward(edge),
                margin: radius,
            },
            Constraint::behind(edge.from, edge.perp()),
            Constraint::behind(edge.from, edge.reversed()),
            Constraint::behind(edge.to, edge),
        ]);
    }
    if radius > 0.0 {
        for index in 0..part.convex.len() {
            let center = part.exact_point(index);
            pieces.push(vec![Constraint::Disc { center, radius }]);
        }
    }
    pieces
}
