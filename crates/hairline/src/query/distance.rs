use super::near::box_map;
use crate::convex::{Gap, PartId};
use crate::math::Vec2;
use crate::shape::Placed;

impl Placed<'_> {
    /// The width of the gap. It is zero exactly when the two [intersect](Self::intersects), and infinite
    /// if a pose is not finite.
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
        self.narrowest_gap(other).map_or(f32::INFINITY, |gap| {
            (gap.width as f32).max(f32::from_bits(1))
        })
    }

    /// The point of this shape and the point of `other` that are nearest to each other, unless the two
    /// overlap or a pose is not finite.
    pub fn closest_points(self, other: Placed) -> Option<[Vec2; 2]> {
        let gap = if self.overlaps(other) {
            None
        } else {
            self.narrowest_gap(other)
        }?;
        Some([
            (gap.on_b + gap.normal * gap.width.max(0.0)).round(),
            gap.on_b.round(),
        ])
    }

    /// The gap between the nearest two parts; of equals, those with the lowest ids.
    pub(super) fn narrowest_gap(self, other: Placed) -> Option<Gap> {
        if !(self.pose.is_finite() && other.pose.is_finite()) {
            return None;
        }
        let (forth, back) = (
            box_map(self, other, Vec2::ZERO, 0.0),
            box_map(other, self, Vec2::ZERO, 0.0),
        );
        let mut best: Option<(Gap, [PartId; 2])> = None;
        let mut limit = f64::INFINITY;
        self.geometry.nearest(
            back.apply(other.geometry.bounds()),
            limit,
            |id_a, part_a| {
                other
                    .geometry
                    .nearest(forth.apply(part_a.bounds()), limit, |id_b, part_b| {
                        let gap = Gap::between(self.piece(id_a, part_a), other.piece(id_b, part_b));
                        if best
                            .is_none_or(|(best, ids)| (gap.width, [id_a, id_b]) < (best.width, ids))
                        {
                            (best, limit) = (Some((gap, [id_a, id_b])), gap.width.max(0.0));
                        }
                        limit
                    })
            },
        );
        best.map(|(gap, _)| gap)
    }
}
