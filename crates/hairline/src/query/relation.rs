//! The exact verdicts.

use super::near::{box_map, near_parts};
use super::obstacles::{Obstacles, break_if};
use crate::math::{Pose, Relation, Vec2};
use crate::shape::{Geometry, Placed};

impl Placed<'_> {
    /// Apart, touching or overlapping. The verdict is exact.
    #[inline(always)]
    pub fn relation(self, other: Placed) -> Relation {
        match (self.as_convex(), other.as_convex()) {
            (Some(a), Some(b)) => a.relation(b),
            _ => self.relation_of_unions(other),
        }
    }

    #[inline(never)]
    fn relation_of_unions(self, other: Placed) -> Relation {
        if let (Some(a), Some(b)) = (self.geometry.as_union(), other.geometry.as_union())
            && a.discs
                .overlap(&box_map(self, other, Vec2::ZERO, 0.0), &b.discs)
        {
            return Relation::Overlapping;
        }
        other.relation_to(self)
    }

    /// Whether one reaches the interior of the other. Touching does not count.
    #[inline]
    pub fn overlaps(self, other: Placed) -> bool {
        self.relation(other) == Relation::Overlapping
    }

    /// Whether the two share any point. Touching counts.
    #[inline]
    pub fn intersects(self, other: Placed) -> bool {
        self.relation(other) != Relation::Apart
    }

    /// Whether the distance between the two is at most `margin`, exactly.
    ///
    /// Exact touching is rare on a slope or after `0.1 + 0.2`, so this is the way to ask "is it near?".
    /// A negative or NaN margin gives false.
    pub fn is_within(self, other: Placed, margin: f32) -> bool {
        if !(margin >= 0.0 && self.pose.is_finite() && other.pose.is_finite()) {
            return false;
        }
        // Boxes this large could overflow, and would prune nothing.
        if margin > 1e30 {
            return self.distance(other) <= margin;
        }
        near_parts(self, other, Vec2::ZERO, margin, |a, b| {
            break_if(a.relation_within(&b, margin) != Relation::Apart)
        })
        .is_break()
    }

    /// Whether the point is inside the shape or on its outline.
    pub fn contains(self, point: impl Into<[f32; 2]>) -> bool {
        Geometry::point().at(Pose::from(point)).intersects(self)
    }
}
