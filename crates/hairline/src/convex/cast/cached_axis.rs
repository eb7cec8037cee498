//! One side of the Minkowski difference of two parts, kept for many questions.
//!
//! A body that rests on another, or slides along it, is too close for f32 to
//! call, and each question would walk round the whole difference in f64. But
//! the difference lies behind every one of its sides. So one well-chosen side
//! settles most questions with a dot product, wherever the parts are moved, as
//! long as neither turns. Past the ends of that side, round parts ask the
//! corner there.

use fearless_simd::{Simd, f32x8, prelude::*};

use super::round_corner::RoundCorner;
use crate::convex::line::{Entry, Line, Sweep};
use crate::convex::placed_part::PlacedPart;
use crate::convex::sat::{boxes, kernel};
use crate::math::tolerance::{F64_ERROR, GRAZE_DEPTH, NEAR_MISS, TIGHT};
use crate::math::{LANES, Vec64, first_lane, greater, lesser, with_simd};

/// Where parts `a` and `b` touch along one edge. Its numbers measure the vector
/// from `b`'s position to `a`'s.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CachedAxis {
    /// Points from `b` towards `a`.
    normal: Vec64,
    /// How far along the normal they touch.
    height: f64,
    /// The range across the normal in which they do.
    span: [f64; 2],
}

impl CachedAxis {
    /// The side with the widest gap, where the parts are now. There is none for
    /// two circles or two upright boxes, which have quicker tests, nor for a
    /// part that is thin or has more than eight points.
    #[inline]
    pub fn between(a: &PlacedPart, b: &PlacedPart) -> Option<Self> {
        let has_edges = (2..=LANES).contains(&a.convex.len().max(b.convex.len()));
        let is_either_thin = a.convex.is_thin() || b.convex.is_thin();
        if !has_edges || is_either_thin || boxes::are_axis_aligned(a, b) {
            return None;
        }
        Some(Self::of_widest_edge(a, b))
    }

    fn of_widest_edge(a: &PlacedPart, b: &PlacedPart) -> Self {
        let (is_of_a, edge) = with_simd!(a.convex.backend, simd => widest_edge(simd, a, b));
        let (owner, other) = if is_of_a { (a, b) } else { (b, a) };
        let edge = edge.min(owner.convex.len() - 1);
        let (along, length) = owner.rotated_edge(edge).polar();
        let outward = -along.perp();

        // The other part's corner, or its edge if that is parallel to within
        // the error of f64.
        let flush = TIGHT * F64_ERROR * f64::from(other.convex.reach());
        let corner = other.feature_facing(-outward, outward, flush);
        let start = owner.rotated_point(edge);
        // Seen from either part, the normal and the vector between them are
        // both reversed, so these numbers are the same.
        Self {
            normal: if is_of_a { -outward } else { outward },
            height: outward.dot(start) - corner.height + a.radii(*b),
            span: [
                along.dot(start) - corner.span[1],
                along.dot(start) + length - corner.span[0],
            ],
        }
    }

    /// Whether the parts surely do not overlap, where they are now.
    #[inline]
    pub fn shows_clear(&self, a: &PlacedPart, b: &PlacedPart) -> bool {
        let between = a.pose.position64() - b.pose.position64();
        let gap = self.normal.dot(between) - self.height;
        gap > a.f64_error_bound(*b)
            || boxes::have_clear_bounds(a, b)
            || self.corner_shows_clear(a, b, between)
    }

    /// [`PlacedPart::sweep`], if this side or a round corner at its end is
    /// enough to tell. Both parts have width and cannot slip along a seam, so a
    /// graze is as good as a miss.
    #[inline]
    pub fn sweep(&self, a: &PlacedPart, b: &PlacedPart, line: Line, limit: f64) -> Option<Sweep> {
        let scale = a.scale(*b) + line.from.taxicab();
        let error_bound = a.f64_error_bound(*b);
        let start = a.pose.position64() - b.pose.position64() + line.from;
        let gap = self.normal.dot(start) - self.height;
        let closing_speed = -self.normal.dot(line.direction);
        if gap < -GRAZE_DEPTH * error_bound {
            return self.sweep_corner(a, b, start, line, limit);
        }

        // The line is past the whole difference once it has gone the scale.
        let stays_above = gap - closing_speed * scale >= -GRAZE_DEPTH * error_bound;
        let ends_above = gap - closing_speed * limit > NEAR_MISS * error_bound;
        if stays_above || ends_above {
            return Some(Sweep::Miss);
        }
        let distance = gap / closing_speed;
        let crossing = start + line.direction * distance;
        let place = self.normal.perp().dot(crossing);
        let face_margin = lesser(place - self.span[0], self.span[1] - place);
        // At a shallow angle, it takes a wider margin to be sure of going in.
        let is_plain = closing_speed > 0.0 && face_margin * closing_speed > NEAR_MISS * error_bound;
        if !is_plain {
            return self.sweep_corner(a, b, crossing, line, limit);
        }
        Some(Sweep::Hit(Entry {
            distance: distance.max(0.0),
            normal: self.normal,
            is_corner: false,
            is_on_arc: false,
            face_margin,
        }))
    }

    // These two are kept out of line, so that the tests of the side stay small.
    #[inline(never)]
    fn corner_shows_clear(&self, a: &PlacedPart, b: &PlacedPart, between: Vec64) -> bool {
        let corner = self.corner_towards(a, b, between);
        corner.is_some_and(|corner| corner.shows_clear())
    }

    #[inline(never)]
    fn sweep_corner(
        &self,
        a: &PlacedPart,
        b: &PlacedPart,
        point: Vec64,
        line: Line,
        limit: f64,
    ) -> Option<Sweep> {
        self.corner_towards(a, b, point)?.sweep(line, limit)
    }

    /// The round corner that faces a `point` past an end of the side. It is
    /// only a guess, which the corner checks.
    #[inline(always)]
    fn corner_towards(&self, a: &PlacedPart, b: &PlacedPart, point: Vec64) -> Option<RoundCorner> {
        debug_assert!(!a.convex.is_thin() && !b.convex.is_thin());
        let radius = a.radii(*b);
        let tangent = self.normal.perp();
        let place = tangent.dot(point);
        let past_end = place - lesser(greater(place, self.span[0]), self.span[1]);
        if radius == 0.0 || past_end == 0.0 {
            return None;
        }
        let above_cores = self.normal.dot(point) - (self.height - radius);
        let direction = self.normal * above_cores + tangent * past_end;
        Some(RoundCorner::facing(a, b, direction))
    }
}

/// Whether the edge with the widest gap is one of `a`'s, and its lane.
#[inline(always)]
fn widest_edge<S: Simd>(simd: S, a: &PlacedPart, b: &PlacedPart) -> (bool, usize) {
    let gaps = kernel::edge_gaps::<S, LANES, LANES>(simd, a, b);
    // A lone point has no edges.
    let none = f32x8::splat(simd, f32::NEG_INFINITY);
    let of_a = if a.convex.len() == 1 {
        none
    } else {
        gaps.of_a.score
    };
    let of_b = if b.convex.len() == 1 {
        none
    } else {
        gaps.of_b.score
    };
    let widest = of_a.max(of_b).reduce_max();
    let winners_of_b = of_b.simd_eq(widest).to_bitmask();
    if a.convex.len() == 1 || (winners_of_b != 0 && b.convex.len() > 1) {
        (false, first_lane(winners_of_b))
    } else {
        (true, first_lane(of_a.simd_eq(widest).to_bitmask()))
    }
}

#[cfg(test)]
mod tests {
    use hairline_oracle::random::{Rng, between};

    use super::*;
    use crate::convex::cast::random_parts::any_part;
    use crate::convex::{Gap, Region};
    use crate::math::Relation;

    #[test]
    fn it_agrees_with_the_whole_difference_wherever_it_answers() {
        let rng = &mut Rng::with_seed(1);
        let mut hits = 0;
        let mut misses = 0;
        for _ in 0..20_000 {
            let (first, pose_a) = any_part(rng);
            let (second, pose_b) = any_part(rng);
            let mut a = PlacedPart::whole(&first, pose_a);
            let b = PlacedPart::whole(&second, pose_b);
            let Some(axis) = CachedAxis::between(&a, &b) else {
                continue;
            };
            // The axis is kept while the part moves to within a rounding of
            // touching.
            let gap = Gap::between(a, b);
            a.pose = pose_a.with_position((pose_a.position64() - gap.normal * gap.width).round());
            if a.relation(b) == Relation::Overlapping {
                assert!(!axis.shows_clear(&a, &b));
                continue;
            }

            let along = gap.normal.perp() * f64::from(between(rng, -1.0, 1.0));
            let into = [0.0, 1e-7, 1e-3, 1.0, -1.0][rng.usize(..5)];
            let (line, limit) = Line::of_move(Vec64::ZERO, along - gap.normal * into);
            match (
                axis.sweep(&a, &b, line, limit),
                Region::difference(a, b).sweep(line),
            ) {
                (Some(Sweep::Hit(quick)), Sweep::Hit(whole)) => {
                    assert!((quick.normal - whole.normal).length() < 1e-12);
                    let miss = (quick.distance - whole.distance) * quick.normal.dot(line.direction);
                    assert!(miss.abs() < a.f64_error_bound(b));
                    hits += 1;
                }
                (Some(Sweep::Hit(_)), whole) => panic!("the whole gives {whole:?}"),
                (Some(_), Sweep::Hit(whole)) => assert!(whole.distance > limit),
                (Some(_), _) => misses += 1,
                (None, _) => {}
            }
        }
        assert!(
            hits > 500 && misses > 500,
            "{hits} hits and {misses} misses"
        );
    }
}
