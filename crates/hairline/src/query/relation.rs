//! The exact verdicts: apart, touching or overlapping.

use super::mid_phase::{box_transform, near_parts};
use super::obstacles::Obstacles;
use crate::math::tolerance::ENDLESS;
use crate::math::{Pose, Relation, Vec2, break_if};
use crate::shape::{Geometry, Placed};

impl Placed<'_> {
    /// Apart, touching or overlapping. The verdict is exact.
    ///
    /// ```
    /// use hairline::{Relation, Shape};
    ///
    /// let tile = Shape::rect(16.0, 16.0)?;
    /// let first = tile.at([0.0, 0.0]);
    /// assert_eq!(first.relation(tile.at([17.0, 0.0])), Relation::Apart);
    /// assert_eq!(first.relation(tile.at([16.0, 0.0])), Relation::Touching);
    /// assert_eq!(first.relation(tile.at([15.0, 0.0])), Relation::Overlapping);
    /// # Ok::<(), hairline::ShapeError>(())
    /// ```
    #[inline(always)]
    pub fn relation(self, other: Placed) -> Relation {
        match (self.as_convex(), other.as_convex()) {
            (Some(a), Some(b)) => a.relation(b),
            _ => self.relation_of_unions(other),
        }
    }

    #[inline(never)]
    fn relation_of_unions(self, other: Placed) -> Relation {
        // Most deep overlaps are settled without reading any part.
        if let (Some(a), Some(b)) = (self.geometry.as_union(), other.geometry.as_union()) {
            let into_b = box_transform(self, other, Vec2::ZERO, 0.0);
            if a.inner_circles.overlap(&into_b, &b.inner_circles) {
                return Relation::Overlapping;
            }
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
    /// Exact touching is rare on a slope or after `0.1 + 0.2`, so this is the
    /// way to ask "is it near?". A negative or NaN margin gives false.
    pub fn is_within(self, other: Placed, margin: f32) -> bool {
        if !(margin >= 0.0 && self.pose.is_finite() && other.pose.is_finite()) {
            return false;
        }
        // Boxes this large could overflow, and would prune nothing.
        if margin > ENDLESS as f32 {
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
