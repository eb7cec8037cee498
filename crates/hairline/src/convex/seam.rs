//! Finds a point or a segment that is shut in between parts which each only
//! touch it.
//!
//! A point on the seam between two tiles is in the interior of neither, yet it
//! is inside the wall. All signs here are exact.

use alloc::vec::Vec;

use super::placed_part::PlacedPart;
use crate::math::{ExactPoint, ExactVector, compare_distance, compare_line_distance};

/// Gathers the parts that touch a bare point or segment, and then tells whether
/// they enclose some of it.
pub(crate) enum SeamTest {
    /// A point is enclosed if the parts cover every direction from it.
    Point {
        point: ExactPoint,
        wedges: Vec<Wedge>,
    },
    /// A segment is enclosed where a flat side lies along it on either hand.
    /// The sides are stored to point the same way as the segment.
    Segment {
        segment: ExactVector,
        left_sides: Vec<ExactVector>,
        right_sides: Vec<ExactVector>,
    },
}

impl SeamTest {
    pub fn new(thin: PlacedPart) -> Self {
        debug_assert!(thin.convex.is_thin());
        if thin.convex.len() == 1 {
            Self::Point {
                point: thin.exact_point(0),
                wedges: Vec::new(),
            }
        } else {
            Self::Segment {
                segment: thin.exact_edge(0),
                left_sides: Vec::new(),
                right_sides: Vec::new(),
            }
        }
    }

    /// Adds a part with an interior that touches the point or segment.
    pub fn add(&mut self, part: PlacedPart) {
        match self {
            Self::Point { point, wedges } => wedges.extend(Wedge::at(*point, part)),
            Self::Segment {
                segment,
                left_sides,
                right_sides,
            } => {
                for edge in edges_in_line_with(segment.from, part) {
                    if edge.cross(*segment).is_ne() {
                        continue;
                    }
                    // A part lies to the left of each of its edges.
                    if edge.dot(*segment).is_gt() {
                        left_sides.push(edge);
                    } else {
                        right_sides.push(edge.reversed());
                    }
                }
            }
        }
    }

    /// Whether some of the point or segment is in the interior of the parts'
    /// union.
    pub fn is_enclosed(&self) -> bool {
        match self {
            Self::Point { wedges, .. } => {
                // Any gap between wedges would begin where one of them ends.
                !wedges.is_empty()
                    && wedges
                        .iter()
                        .all(|wedge| is_covered(wedge.end.direction, wedges))
            }
            Self::Segment {
                segment,
                left_sides,
                right_sides,
            } => {
                for &left in left_sides {
                    for &right in right_sides {
                        if share_a_stretch([left, right, *segment], *segment) {
                            return true;
                        }
                    }
                }
                false
            }
        }
    }
}

/// Whether spans that all point along `direction` have more than a point in
/// common: each starts before every one of them ends.
fn share_a_stretch(spans: [ExactVector; 3], direction: ExactVector) -> bool {
    for first in spans {
        for second in spans {
            if first.from.to(second.to).dot(direction).is_le() {
                return false;
            }
        }
    }
    true
}

/// The edges of the core whose sides, moved out by the radius, are in line with
/// `point`.
fn edges_in_line_with(point: ExactPoint, part: PlacedPart) -> impl Iterator<Item = ExactVector> {
    let radius = [part.convex.radius()];
    let edges = (0..part.convex.edge_count()).map(move |index| part.exact_edge(index));
    edges.filter(move |&edge| {
        let is_outside = edge.cross(edge.from.to(point)).is_le();
        is_outside && compare_line_distance(point, edge, &radius).is_eq()
    })
}

/// The directions that lead from a point into a part: at most half a turn,
/// leftwards from `start` to `end`.
pub(crate) struct Wedge {
    start: WedgeSide,
    end: WedgeSide,
}

/// The part's outline as it leaves the point.
struct WedgeSide {
    direction: ExactVector,
    /// A straight side can meet its neighbour without a gap. A curved one bends
    /// away from it.
    is_straight: bool,
}

impl WedgeSide {
    fn runs_straight_along(&self, direction: ExactVector) -> bool {
        self.is_straight
            && self.direction.cross(direction).is_eq()
            && self.direction.dot(direction).is_gt()
    }
}

impl Wedge {
    /// The wedge of a part at a point of its surface.
    fn at(point: ExactPoint, part: PlacedPart) -> Option<Self> {
        Self::on_flat_side(point, part).or_else(|| Self::on_round_corner(point, part))
    }

    fn on_flat_side(point: ExactPoint, part: PlacedPart) -> Option<Self> {
        let is_rounded = part.convex.radius() > 0.0;
        let mut start = None;
        let mut end = None;
        for edge in edges_in_line_with(point, part) {
            let from_start = edge.dot(edge.from.to(point));
            let from_end = edge.dot(edge.to.to(point));
            if from_start.is_lt() || from_end.is_gt() {
                continue;
            }
            // At a sharp corner each of the two edges gives one side. An edge
            // that ends in an arc gives both, one of them curved.
            if from_end.is_lt() || is_rounded {
                start = Some(WedgeSide {
                    direction: edge,
                    is_straight: from_end.is_lt(),
                });
            }
            if from_start.is_gt() || is_rounded {
                end = Some(WedgeSide {
                    direction: edge.reversed(),
                    is_straight: from_start.is_gt(),
                });
            }
        }
        Some(Self {
            start: start?,
            end: end?,
        })
    }

    fn on_round_corner(point: ExactPoint, part: PlacedPart) -> Option<Self> {
        for index in 0..part.convex.len() {
            let center = part.exact_point(index);
            if compare_distance(point, center, &[part.convex.radius()]).is_ne() {
                continue;
            }
            let tangent = center.to(point).perp();
            return Some(Self {
                start: WedgeSide {
                    direction: tangent,
                    is_straight: false,
                },
                end: WedgeSide {
                    direction: tangent.reversed(),
                    is_straight: false,
                },
            });
        }
        None
    }

    fn strictly_contains(&self, direction: ExactVector) -> bool {
        self.start.direction.cross(direction).is_gt() && direction.cross(self.end.direction).is_gt()
    }
}

/// Whether a direction is inside a wedge, or lies between two that meet along
/// it without a gap.
fn is_covered(direction: ExactVector, wedges: &[Wedge]) -> bool {
    let mut is_shut_before = false;
    let mut is_shut_after = false;
    for wedge in wedges {
        if wedge.strictly_contains(direction) {
            return true;
        }
        is_shut_before |= wedge.end.runs_straight_along(direction);
        is_shut_after |= wedge.start.runs_straight_along(direction);
    }
    is_shut_before && is_shut_after
}
