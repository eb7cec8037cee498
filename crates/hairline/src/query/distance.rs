//! The distance between two shapes, and their closest points.

use super::mid_phase::box_transform;
use crate::convex::{Gap, PartId};
use crate::math::{SMALLEST_F32, Vec2};
use crate::shape::Placed;

impl Placed<'_> {
    /// The width of the gap. It is zero exactly when the two
    /// [intersect](Self::intersects), and infinite if a pose is not finite.
    ///
    /// ```
    /// use hairline::Shape;
    ///
    /// let ball = Shape::circle(1.0)?;
    /// assert_eq!(ball.at([0.0, 0.0]).distance(ball.at([6.0, 8.0])), 8.0);
    /// # Ok::<(), hairline::ShapeError>(())
    /// ```
    #[inline]
    pub fn distance(self, other: Placed) -> f32 {
        match (self.as_convex(), other.as_convex()) {
            (Some(a), Some(b)) => a.distance(&b),
            _ => self.precise_distance(other),
        }
    }

    /// The distance, right to the last bit or so.
    #[inline(never)]
    pub(crate) fn precise_distance(self, other: Placed) -> f32 {
        if self.intersects(other) {
            return 0.0;
        }
        match self.narrowest_gap(other) {
            // They are apart, even if the gap is too slight to measure.
            Some(gap) => (gap.width as f32).max(SMALLEST_F32),
            None => f32::INFINITY,
        }
    }

    /// The point of this shape and the point of `other` that are nearest to
    /// each other, unless the two overlap or a pose is not finite.
    pub fn closest_points(self, other: Placed) -> Option<[Vec2; 2]> {
        if self.overlaps(other) {
            return None;
        }
        let gap = self.narrowest_gap(other)?;
        let on_self = gap.on_b + gap.normal * gap.width.max(0.0);
        Some([on_self.round(), gap.on_b.round()])
    }

    /// The gap between the nearest two parts; of equals, those with the lowest
    /// ids.
    pub(super) fn narrowest_gap(self, other: Placed) -> Option<Gap> {
        if !(self.pose.is_finite() && other.pose.is_finite()) {
            return None;
        }
        let into_other = box_transform(self, other, Vec2::ZERO, 0.0);
        let into_self = box_transform(other, self, Vec2::ZERO, 0.0);

        // Branch and bound: parts whose boxes are farther apart than the best
        // gap so far are passed over.
        let mut best: Option<(Gap, [PartId; 2])> = None;
        let mut limit = f64::INFINITY;
        let all_of_other = into_self.apply(other.geometry.bounds());
        self.geometry
            .nearest(all_of_other, limit, |id_a, convex_a| {
                let a = self.place(id_a, convex_a);
                let box_of_a = into_other.apply(convex_a.bounds());
                other.geometry.nearest(box_of_a, limit, |id_b, convex_b| {
                    let gap = Gap::between(a, other.place(id_b, convex_b));
                    let ids = [id_a, id_b];
                    let is_best = match best {
                        Some((best, best_ids)) => (gap.width, ids) < (best.width, best_ids),
                        None => true,
                    };
                    if is_best {
                        best = Some((gap, ids));
                        limit = gap.width.max(0.0);
                    }
                    limit
                })
            });
        best.map(|(gap, _)| gap)
    }
}
