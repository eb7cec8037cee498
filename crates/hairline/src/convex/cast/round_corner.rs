//! One round corner of the Minkowski difference of two parts.
//!
//! A capsule on the edge of a step rests on no flat side of the difference, but
//! on the arc between two. That arc belongs to a circle, and a line and a
//! circle meet in closed form. The answer holds for the whole difference if its
//! normal is one of the arc's own.

use arrayvec::ArrayVec;

use crate::convex::line::{Entry, Line, Sweep};
use crate::convex::minkowski::half_chord;
use crate::convex::placed_part::PlacedPart;
use crate::math::tolerance::{GRAZE_DEPTH, NEAR_MISS};
use crate::math::{Vec64, greater, lesser};

/// Where a corner of part `a` rolls round a corner of part `b`. Its points are
/// moves of `a`.
pub(super) struct RoundCorner {
    center: Vec64,
    radius: f64,
    /// The edges of the cores' difference that can lead away from the centre:
    /// up to two from each part.
    edges: ArrayVec<Vec64, 4>,
    error_bound: f64,
}

impl RoundCorner {
    /// The one that is farthest in a `direction`, which leads from `b` towards
    /// `a`.
    #[inline]
    pub fn facing(a: &PlacedPart, b: &PlacedPart, direction: Vec64) -> Self {
        let mut center = b.pose.position64() - a.pose.position64();
        let mut edges = ArrayVec::new();
        // The difference is b − a, so `a` is mirrored.
        for (part, sign) in [(b, 1.0), (a, -1.0)] {
            let tip = part.support_index(direction * sign);
            center = center + part.rotated_point(tip) * sign;
            if part.convex.len() > 1 {
                edges.push(part.rotated_edge(tip) * sign);
                edges.push(part.rotated_edge(part.convex.previous(tip)) * -sign);
            }
        }
        Self {
            center,
            radius: a.radii(*b),
            edges,
            error_bound: a.f64_error_bound(*b),
        }
    }

    /// A corner that goes all the way round.
    #[inline(always)]
    pub fn circle(center: Vec64, radius: f64, error_bound: f64) -> Self {
        Self {
            center,
            radius,
            edges: ArrayVec::new(),
            error_bound,
        }
    }

    /// Whether the parts surely do not overlap, where they are now.
    #[inline]
    pub fn shows_clear(&self) -> bool {
        let (normal, distance) = (-self.center).polar();
        distance - self.radius > self.error_bound && self.margin_at(normal).is_some()
    }

    /// [`PlacedPart::sweep`], if this corner is enough to tell. A graze is
    /// given as a miss, which is as good if neither part is thin.
    #[inline]
    pub fn sweep(&self, line: Line, limit: f64) -> Option<Sweep> {
        let along = line.direction.dot(self.center - line.from);
        let graze_gap = -GRAZE_DEPTH * self.error_bound;
        let wide_gap = NEAR_MISS * self.error_bound;

        // The tangent that faces the move's nearest point has the whole move on
        // one side, and the whole difference on the other.
        let nearest = line.at(lesser(greater(along, 0.0), limit));
        let (normal, distance) = (nearest - self.center).polar();
        // A move that passes by may graze, but one that ends up against the arc
        // has hit it.
        let passes_by = along < limit;
        let least_gap = if passes_by { graze_gap } else { wide_gap };
        if distance - self.radius > least_gap {
            return self.margin_at(normal).map(|_| Sweep::Miss);
        }
        self.entry(line).map(Sweep::Hit)
    }

    /// Where a line goes in, if it surely does so through this corner.
    #[inline(always)]
    pub fn entry(&self, line: Line) -> Option<Entry> {
        let to_center = self.center - line.from;
        let along = line.direction.dot(to_center);
        let aside = line.direction.cross(to_center);
        // From a start inside, the normal would be that of a point behind.
        let starts_outside = to_center.length() - self.radius > -GRAZE_DEPTH * self.error_bound;
        let goes_in = along > 0.0 && self.radius - aside.abs() > NEAR_MISS * self.error_bound;
        if !(starts_outside && goes_in) {
            return None;
        }
        let half = half_chord(self.radius, aside);
        let normal = line.normal_into_circle(self.radius, aside, half);
        Some(Entry {
            distance: (along - half).max(0.0),
            normal,
            is_corner: false,
            is_on_arc: true,
            face_margin: self.margin_at(normal)?,
        })
    }

    /// At least how far the circle's point with this `normal` is behind the
    /// flat sides at the arc's ends. `None` unless it is surely on the arc.
    ///
    /// At an angle θ from a side's normal, that is r (1 − cos θ), which is no
    /// less than r sin² θ / 2.
    #[inline]
    fn margin_at(&self, normal: Vec64) -> Option<f64> {
        let mut least_squared_sine = 1.0;
        for &edge in &self.edges {
            // This is −sin θ times the edge's length. An edge that rises leads
            // to a corner that is farther along the normal.
            let rise = normal.dot(edge);
            if rise >= 0.0 {
                return None;
            }
            least_squared_sine = lesser(least_squared_sine, rise * rise / edge.dot(edge));
        }
        let margin = 0.5 * self.radius * least_squared_sine;
        // With less, the error of the normal could hide such an edge.
        (margin > NEAR_MISS * self.error_bound).then_some(margin)
    }
}

#[cfg(test)]
mod tests {
    use hairline_oracle::random::{self, Rng};

    use super::*;
    use crate::convex::cast::random_parts::any_part;
    use crate::convex::{Gap, Region};
    use crate::math::{Relation, Vec2};

    /// From a gap or from against the other part: in any direction, along the
    /// tangent, or just as far as the other part.
    fn any_move(rng: &mut Rng, gap: &Gap) -> (Line, f64) {
        let to_touch = gap.normal * -gap.width;
        let anywhere = Vec2::from(random::point(rng, 3.0)).into();
        match rng.u8(..4) {
            0 => Line::of_move(Vec64::ZERO, anywhere),
            1 => Line::of_move(to_touch, anywhere),
            2 => Line::of_move(to_touch, gap.normal.perp()),
            _ => Line::of_move(Vec64::ZERO, to_touch),
        }
    }

    #[test]
    fn it_agrees_with_the_whole_difference_wherever_it_answers() {
        let rng = &mut Rng::with_seed(1);
        let mut clear = 0;
        let mut hits = 0;
        let mut misses = 0;
        for _ in 0..40_000 {
            let (first, pose_a) = any_part(rng);
            let (second, pose_b) = any_part(rng);
            let a = PlacedPart::whole(&first, pose_a);
            let b = PlacedPart::whole(&second, pose_b);
            // No guess at the corner may mislead it.
            let guess = Vec2::from(random::rotation(rng)).into();
            let corner = RoundCorner::facing(&a, &b, guess);
            if a.relation(b) == Relation::Overlapping {
                assert!(!corner.shows_clear());
                continue;
            }
            clear += u32::from(corner.shows_clear());

            let (line, limit) = any_move(rng, &Gap::between(a, b));
            let region = Region::difference(a, b);
            match (corner.sweep(line, limit), region.sweep(line)) {
                (Some(Sweep::Hit(quick)), Sweep::Hit(whole)) => {
                    assert!((quick.normal - whole.normal).length() < 1e-9);
                    assert!((quick.distance - whole.distance).abs() < 1e-9);
                    let point = line.at(quick.distance);
                    let flat_sides = region.planes_near(point, 0.99 * quick.face_margin);
                    assert_eq!(flat_sides.count(), 0);
                    hits += 1;
                }
                (Some(Sweep::Hit(_)), whole) => panic!("the whole gives {whole:?}"),
                (Some(_), Sweep::Hit(whole)) => {
                    assert!(whole.distance > limit + a.f64_error_bound(b));
                }
                (Some(_), _) => misses += 1,
                (None, _) => {}
            }
        }
        for count in [clear, hits, misses] {
            assert!(count > 500, "{clear} clear, {hits} hits, {misses} misses");
        }
    }
}
