//! Whether parts that each only touch a point or a segment close round it together.
//!
//! A point on the seam between two tiles is in the interior of neither, yet it is inside the wall.

use alloc::vec::Vec;

use super::piece::Piece;
use crate::math::{Arrow, Point, compare_distance, compare_line_distance};

/// What a bare point or segment has around it.
pub(crate) enum Surroundings {
    Point(Point, Vec<Wedge>),
    /// The straight sides that lie along the segment on its left and on its right, pointing its way.
    Segment(Arrow, [Vec<Arrow>; 2]),
}

/// The directions from a point into a part: at most half a turn, leftwards from `start` to `end`.
pub(crate) struct Wedge {
    start: Limit,
    end: Limit,
}

/// A straight limit can meet its neighbour without a gap. A curved one bends away from it.
struct Limit {
    direction: Arrow,
    straight: bool,
}

impl Surroundings {
    pub fn of(thin: Piece) -> Self {
        match thin.convex.len() {
            1 => Self::Point(thin.exact_point(0), Vec::new()),
            _ => Self::Segment(thin.exact_edge(0), [Vec::new(), Vec::new()]),
        }
    }

    /// Adds a part with an interior that touches the point or segment.
    pub fn add(&mut self, part: Piece) {
        match self {
            Self::Point(point, wedges) => wedges.extend(Wedge::at(*point, part)),
            Self::Segment(segment, [left, right]) => {
                for edge in
                    sides_through(segment.from, part).filter(|edge| edge.cross(*segment).is_eq())
                {
                    if edge.dot(*segment).is_gt() {
                        left.push(edge)
                    } else {
                        right.push(edge.reversed())
                    }
                }
            }
        }
    }

    /// Whether some of the point or segment is in the interior of the parts' union.
    pub fn are_closed(&self) -> bool {
        match self {
            Self::Point(_, wedges) => {
                !wedges.is_empty() && wedges.iter().all(|wedge| is_covered(&wedge.end, wedges))
            }
            Self::Segment(segment, [left, right]) => {
                let share_a_stretch = |spans: [&Arrow; 3]| {
                    spans
                        .iter()
                        .all(|a| spans.iter().all(|b| a.from.to(b.to).dot(*segment).is_gt()))
                };
                left.iter().any(|left| {
                    right
                        .iter()
                        .any(|right| share_a_stretch([left, right, segment]))
                })
            }
        }
    }
}

/// The edges of the core whose sides, moved out by the radius, are in line with `point`.
fn sides_through(point: Point, part: Piece) -> impl Iterator<Item = Arrow> {
    (0..part.convex.edge_count())
        .map(move |index| part.exact_edge(index))
        .filter(move |&edge| {
            edge.cross(edge.from.to(point)).is_le()
                && compare_line_distance(point, edge, &[part.convex.radius()]).is_eq()
        })
}

impl Wedge {
    /// The wedge of a part at a point of its surface.
    fn at(point: Point, part: Piece) -> Option<Self> {
        let is_sharp = part.convex.radius() == 0.0;
        let (mut start, mut end) = (None, None);
        for edge in sides_through(point, part) {
            let (after_start, after_end) =
                (edge.dot(edge.from.to(point)), edge.dot(edge.to.to(point)));
            if after_start.is_lt() || after_end.is_gt() {
                continue;
            }
            // At a sharp corner each of the two edges gives one limit. A side that ends in an arc
            // gives both, one of them curved.
            if after_end.is_lt() || !is_sharp {
                start = Some(Limit {
                    direction: edge,
                    straight: after_end.is_lt(),
                });
            }
            if after_start.is_gt() || !is_sharp {
                end = Some(Limit {
                    direction: edge.reversed(),
                    straight: after_start.is_gt(),
                });
            }
        }
        if let (Some(start), Some(end)) = (start, end) {
            return Some(Self { start, end });
        }
        let mut corners = (0..part.convex.len()).map(|index| part.exact_point(index));
        let center = corners
            .find(|&corner| compare_distance(point, corner, &[part.convex.radius()]).is_eq())?;
        let tangent = center.to(point).perp();
        Some(Self {
            start: Limit {
                direction: tangent,
                straight: false,
            },
            end: Limit {
                direction: tangent.reversed(),
                straight: false,
            },
        })
    }
}

/// Whether the wedges leave no gap at a direction where one of them ends.
fn is_covered(end: &Limit, wedges: &[Wedge]) -> bool {
    let way = end.direction;
    let runs_straight_along = |limit: &Limit| {
        limit.straight && limit.direction.cross(way).is_eq() && limit.direction.dot(way).is_gt()
    };
    wedges.iter().any(|wedge| {
        wedge.start.direction.cross(way).is_gt() && way.cross(wedge.end.direction).is_gt()
    }) || (wedges.iter().any(|wedge| runs_straight_along(&wedge.end))
        && wedges.iter().any(|wedge| runs_straight_along(&wedge.start)))
}
