//! The axes of the separating axis theorem, and the shapes' shadows on them.

use alloc::vec::Vec;

use crate::math::tolerance::F64_ERROR;
use crate::math::{Vec2, Vec64};
use crate::shape::Placed;

/// The shadow of a shape on an axis: the range of `direction · point` over its points.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// The low end.
    pub min: f32,
    /// The high end.
    pub max: f32,
}

/// A direction, with the shadows of two shapes `a` and `b` on it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Axis {
    /// A unit vector that points from `b` towards `a`.
    pub direction: Vec2,
    /// The shadow of `a`.
    pub a: Interval,
    /// The shadow of `b`.
    pub b: Interval,
    /// `a.min − b.max`, found before either is rounded. It is negative where the shadows overlap.
    pub gap: f32,
}

impl Placed<'_> {
    /// An axis on which the shadows of the two do not overlap, if there is one.
    ///
    /// Convex shapes have one exactly when they do not overlap, and it is the one with the widest gap.
    /// Concave shapes can be apart and have none, like a key in a lock.
    pub fn separating_axis(self, other: Placed) -> Option<Axis> {
        let mut direction = if self.overlaps(other) {
            None
        } else {
            self.narrowest_gap(other)
        }?
        .normal;
        let between = self.pose.position64() - other.pose.position64();
        let error_bound = F64_ERROR
            * (f64::from(self.geometry.reach() + other.geometry.reach()) + between.taxicab());
        let is_convex = self.as_convex().is_some() && other.as_convex().is_some();
        // A direction that fails gives a pair of points in the wrong order, and that rules out half of
        // all directions. What remains is a wedge, and trying its middle halves it each time.
        let mut wedge: Option<(Vec64, Vec64)> = None;
        for _ in 0..64 {
            let across = between + self.extreme(-direction) - other.extreme(direction);
            if is_convex || across.dot(direction) >= -error_bound {
                let axis = self.axis(other, direction);
                return Some(Axis {
                    gap: axis.gap.max(0.0),
                    ..axis
                });
            }
            let edge = across.normalize_or(direction).perp();
            let (first, last) = match wedge {
                None => (-edge, edge),
                Some((first, _)) if across.dot(first) >= -error_bound => (first, edge),
                Some((_, last)) if across.dot(last) >= -error_bound => (-edge, last),
                Some(_) => return None,
            };
            direction = if first.dot(last) > 0.0 {
                first + last
            } else {
                (first - last).perp()
            }
            .normalize_or(first);
            wedge = Some((first, last));
        }
        None
    }

    /// Every axis that the theorem tries, for teaching and debugging: the normals of this shape's edges,
    /// then those of `other`'s, and for round shapes the line between the nearest points. Parallel
    /// edges count once.
    ///
    /// For convex shapes, the greatest `gap` is above zero if they are apart and is minus the depth if not.
    pub fn axes(self, other: Placed) -> Vec<Axis> {
        let Some(nearest) = self.narrowest_gap(other) else {
            return Vec::new();
        };
        let (mut directions, mut needs_nearest) = (Vec::new(), false);
        for shape in [self, other] {
            shape.geometry.for_each_part(|id, part| {
                let piece = shape.piece(id, part);
                needs_nearest |= part.radius() > 0.0 || part.is_thin();
                let edges = (0..part.edge_count()).map(|i| piece.arm(part.next(i)) - piece.arm(i));
                directions.extend(edges.map(|edge| edge.normalize_or(Vec64::X).perp()));
            });
        }
        directions.extend(needs_nearest.then_some(nearest.normal));
        let mut seen = alloc::collections::BTreeSet::new();
        directions.retain(|&direction| {
            let forward = if (direction.x, direction.y) < (0.0, 0.0) {
                -direction
            } else {
                direction
            }
            .round();
            seen.insert([forward.x.to_bits(), forward.y.to_bits()])
        });
        let wider_way = |direction: Vec64| {
            let (forward, backward) = (self.axis(other, direction), self.axis(other, -direction));
            if backward.gap > forward.gap {
                backward
            } else {
                forward
            }
        };
        directions.into_iter().map(wider_way).collect()
    }

    fn axis(self, other: Placed, direction: Vec64) -> Axis {
        let (a, b) = (self.extent(direction), other.extent(direction));
        let shadow = |shape: Placed, (low, high): (f64, f64)| {
            let middle = direction.dot(shape.pose.position64());
            Interval {
                min: (middle + low) as f32,
                max: (middle + high) as f32,
            }
        };
        let gap = direction.dot(self.pose.position64() - other.pose.position64()) + (a.0 - b.1);
        Axis {
            direction: direction.round(),
            a: shadow(self, a),
            b: shadow(other, b),
            gap: gap as f32 + 0.0,
        }
    }
}
