//! The axes of the separating axis theorem, and the shapes' shadows on them.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use crate::math::tolerance::F64_ERROR;
use crate::math::{Vec2, Vec64};
use crate::shape::{Extent, Placed};

/// Each step halves the wedge of directions that may still separate two concave
/// shapes. After this many, it is narrower than f64 can tell.
const MAX_HALVINGS: usize = 64;

/// The shadow of a shape on an axis: the range of `direction · point` over its
/// points.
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
    /// `a.min − b.max`, found before either is rounded. It is negative where
    /// the shadows overlap.
    pub gap: f32,
}

impl Placed<'_> {
    /// An axis on which the shadows of the two do not overlap, if there is one.
    ///
    /// ```
    /// use hairline::Shape;
    ///
    /// let square = Shape::rect(10.0, 10.0)?;
    /// let left = square.at([0.0, 0.0]);
    /// let axis = square.at([13.0, 2.0]).separating_axis(left).unwrap();
    /// assert_eq!(axis.direction.x, 1.0);
    /// assert_eq!(axis.gap, 3.0);
    /// # Ok::<(), hairline::ShapeError>(())
    /// ```
    ///
    /// Convex shapes have one exactly when they do not overlap, and it is the
    /// one with the widest gap. Concave shapes can be apart and have none, like
    /// a key in a lock.
    pub fn separating_axis(self, other: Placed) -> Option<Axis> {
        if self.overlaps(other) {
            return None;
        }
        let mut direction = self.narrowest_gap(other)?.normal;
        let are_convex = self.as_convex().is_some() && other.as_convex().is_some();
        if !are_convex {
            direction = self.search_separating_direction(other, direction)?;
        }
        let mut axis = self.axis(other, direction);
        // They do not overlap, so a gap below zero is only rounding.
        axis.gap = axis.gap.max(0.0);
        Some(axis)
    }

    /// A direction that separates the convex hulls of the two, starting from a
    /// guess.
    ///
    /// A direction that fails gives a pair of points in the wrong order, and
    /// that rules out half of all directions. What remains is a wedge, and
    /// trying its middle halves it each time.
    fn search_separating_direction(self, other: Placed, guess: Vec64) -> Option<Vec64> {
        let between = self.pose.position64() - other.pose.position64();
        let reaches = f64::from(self.geometry.reach() + other.geometry.reach());
        let error_bound = F64_ERROR * (reaches + between.taxicab());

        let mut direction = guess;
        let mut wedge: Option<[Vec64; 2]> = None;
        for _ in 0..MAX_HALVINGS {
            let across = between + self.support_point(-direction) - other.support_point(direction);
            let is_in_order = |direction: Vec64| across.dot(direction) >= -error_bound;
            if is_in_order(direction) {
                return Some(direction);
            }
            // Only directions from −limit round to +limit put this pair of
            // points in order.
            let limit = across.normalize_or(direction).perp();
            let [first, last] = match wedge {
                None => [-limit, limit],
                Some([first, _]) if is_in_order(first) => [first, limit],
                Some([_, last]) if is_in_order(last) => [-limit, last],
                Some(_) => return None,
            };
            wedge = Some([first, last]);
            // The sum of two nearly opposite directions is mostly rounding.
            let middle = if first.dot(last) > 0.0 {
                first + last
            } else {
                (first - last).perp()
            };
            direction = middle.normalize_or(first);
        }
        None
    }

    /// Every axis that the theorem tries, for teaching and debugging: the
    /// normals of this shape's edges, then those of `other`'s, and for round
    /// shapes the line between the nearest points. Parallel edges count once.
    ///
    /// For convex shapes, the greatest `gap` is above zero if they are apart
    /// and is minus the depth if not.
    pub fn axes(self, other: Placed) -> Vec<Axis> {
        let Some(nearest) = self.narrowest_gap(other) else {
            return Vec::new();
        };
        let mut directions = Vec::new();
        // Edge normals alone miss the axis of a round part, or of a point.
        let mut needs_nearest = false;
        for shape in [self, other] {
            shape.geometry.for_each_part(|id, convex| {
                needs_nearest |= convex.radius() > 0.0 || convex.is_thin();
                let part = shape.place(id, convex);
                for index in 0..convex.edge_count() {
                    let edge = part.rotated_point(convex.next(index)) - part.rotated_point(index);
                    directions.push(edge.normalize_or(Vec64::X).perp());
                }
            });
        }
        if needs_nearest {
            directions.push(nearest.normal);
        }

        let mut seen = BTreeSet::new();
        let mut axes = Vec::new();
        for direction in directions {
            if !seen.insert(unsigned_bits(direction)) {
                continue;
            }
            let forward = self.axis(other, direction);
            let backward = self.axis(other, -direction);
            axes.push(if backward.gap > forward.gap {
                backward
            } else {
                forward
            });
        }
        axes
    }

    /// The two shadows on a unit direction.
    fn axis(self, other: Placed, direction: Vec64) -> Axis {
        let a = self.extent(direction);
        let b = other.extent(direction);
        let between = self.pose.position64() - other.pose.position64();
        let gap = direction.dot(between) + (a.low - b.high);
        Axis {
            direction: direction.round(),
            a: shadow(self, direction, a),
            b: shadow(other, direction, b),
            // Adding zero turns −0 into 0.
            gap: gap as f32 + 0.0,
        }
    }
}

fn shadow(shape: Placed, direction: Vec64, extent: Extent) -> Interval {
    let position = direction.dot(shape.pose.position64());
    Interval {
        min: (position + extent.low) as f32,
        max: (position + extent.high) as f32,
    }
}

/// A key that is the same for a direction and its opposite.
fn unsigned_bits(direction: Vec64) -> [u32; 2] {
    let is_backward = (direction.x, direction.y) < (0.0, 0.0);
    let forward = if is_backward { -direction } else { direction };
    forward.round().to_bits()
}
