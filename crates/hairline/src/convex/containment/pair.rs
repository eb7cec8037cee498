//! Whether one convex part holds another.
//!
//! Growing two convex sets by the same radius does not change which holds
//! which. So the lesser radius is taken from both, and one is a bare core.

use crate::convex::placed_part::PlacedPart;
use crate::math::{ExactPoint, compare_distance, compare_line_distance};

impl PlacedPart<'_> {
    /// Whether every point of `inner` is in this part or on its outline.
    pub fn contains(self, inner: Self) -> bool {
        let own_radius = self.convex.radius();
        let inner_radius = inner.convex.radius();
        let is_polygon = self.convex.len() > 2;
        if is_polygon && inner_radius >= own_radius {
            return self.core_contains(inner, &[inner_radius, -own_radius]);
        }
        let margin = [own_radius, -inner_radius];
        inner_radius <= own_radius
            && (0..inner.convex.len())
                .all(|index| self.is_near_core(inner.exact_point(index), &margin))
    }

    /// Whether the core of `inner` is inside each edge of this core by the sum
    /// of `margin`. Its outermost point goes round once as the edges do.
    fn core_contains(self, inner: Self, margin: &[f32]) -> bool {
        let is_farther_out = |edge: usize, point: usize, than: usize| {
            let step = inner.exact_point(than).to(inner.exact_point(point));
            self.exact_edge(edge).cross(step).is_lt()
        };
        let mut outermost = 0;
        for point in 1..inner.convex.len() {
            if is_farther_out(0, point, outermost) {
                outermost = point;
            }
        }
        for index in 0..self.convex.len() {
            while is_farther_out(index, inner.convex.next(outermost), outermost) {
                outermost = inner.convex.next(outermost);
            }
            let edge = self.exact_edge(index);
            let point = inner.exact_point(outermost);
            let is_outside = edge.cross(edge.from.to(point)).is_lt();
            if is_outside || compare_line_distance(point, edge, margin).is_lt() {
                return false;
            }
        }
        true
    }

    /// Whether a point is within the sum of `margin` of the core.
    fn is_near_core(self, point: ExactPoint, margin: &[f32]) -> bool {
        let mut is_inside = self.convex.len() > 2;
        for index in 0..self.convex.edge_count() {
            let edge = self.exact_edge(index);
            if edge.cross(edge.from.to(point)).is_gt() {
                continue;
            }
            is_inside = false;
            let is_beside =
                edge.dot(edge.from.to(point)).is_ge() && edge.dot(edge.to.to(point)).is_le();
            if is_beside && compare_line_distance(point, edge, margin).is_le() {
                return true;
            }
        }
        is_inside
            || (0..self.convex.len())
                .any(|index| compare_distance(point, self.exact_point(index), margin).is_le())
    }
}
