//! One circle moving past another.
//!
//! Their Minkowski difference is a circle too, so a sweep is one square root
//! in f64. The general sweep builds the difference edge by edge whenever f32
//! cannot tell touching from overlapping, which in a heap is most of the time.

use super::round_corner::RoundCorner;
use crate::convex::line::{Line, Sweep};
use crate::convex::minkowski::half_chord;
use crate::convex::part::FastPaths;
use crate::convex::placed_part::PlacedPart;
use crate::math::tolerance::{F64_ERROR, NEAR_MISS};
use crate::math::{Vec64, greater, lesser};

/// The difference of circles `a` and `b`. Its points are moves of `a`.
#[derive(Clone, Copy)]
pub(crate) struct CircleDifference {
    center: Vec64,
    radius: f64,
    error_bound: f64,
}

impl CircleDifference {
    /// `None` unless both are circles about their own origins, and neither is a
    /// bare point.
    #[inline(always)]
    pub fn of(a: &PlacedPart, b: &PlacedPart) -> Option<Self> {
        if !FastPaths::CIRCLE.shared_by(a.convex, b.convex)
            || a.convex.radius() == 0.0
            || b.convex.radius() == 0.0
        {
            return None;
        }
        let center = b.pose.position64() - a.pose.position64();
        let radius = a.radii(*b);
        Some(Self {
            center,
            radius,
            // This is `f64_error_bound`, since a circle's reach is its radius.
            error_bound: F64_ERROR * (radius + center.taxicab()),
        })
    }

    /// Whether they are surely apart at every point of `line` up to `limit`,
    /// both ends included.
    #[inline(always)]
    pub fn stay_apart(&self, line: Line, limit: f64) -> bool {
        let nearest = line.at(lesser(greater(self.along(line), 0.0), limit));
        let between = self.center - nearest;
        let wide = self.radius + NEAR_MISS * self.error_bound;
        between.dot(between) > wide * wide
    }

    /// [`PlacedPart::sweep`], unless it is too close to call. A hit is known to
    /// be on an arc and far from any seam, as that of a [`RoundCorner`] is. So a
    /// mover slides on from it as from a face.
    #[inline(always)]
    pub(super) fn sweep(&self, line: Line, limit: f64) -> Option<Sweep> {
        // The line starts clear, so it has to close in to hit.
        if self.along(line) <= 0.0 || self.stay_apart(line, limit) {
            return Some(Sweep::Miss);
        }
        let whole = RoundCorner::circle(self.center, self.radius, self.error_bound);
        whole.entry(line).map(Sweep::Hit)
    }

    /// How far `a` can go in a unit `direction` before it hits, without the rest
    /// of a sweep. `None` unless it surely starts apart and hits, so that is no
    /// proof of a miss.
    #[inline(always)]
    pub fn distance_to_hit(&self, direction: Vec64) -> Option<f64> {
        let aside = direction.cross(self.center);
        if aside.abs() >= self.radius - NEAR_MISS * self.error_bound {
            return None;
        }
        let distance = direction.dot(self.center) - half_chord(self.radius, aside);
        (distance > NEAR_MISS * self.error_bound).then_some(distance)
    }

    /// The distance along a line at which it is nearest to the centre.
    #[inline(always)]
    fn along(&self, line: Line) -> f64 {
        line.direction.dot(self.center - line.from)
    }
}

#[cfg(test)]
mod tests {
    use hairline_oracle::random::{self, Rng, between};

    use super::*;
    use crate::convex::{Convex, Region};
    use crate::math::{Pose, Relation, Vec2};

    #[test]
    fn they_agree_with_the_whole_difference_wherever_they_answer() {
        let rng = &mut Rng::with_seed(1);
        let mut apart = 0;
        let mut hits = 0;
        for _ in 0..20_000 {
            let first = Convex::new(&[Vec2::ZERO], between(rng, 0.1, 2.0));
            let second = Convex::new(&[Vec2::ZERO], between(rng, 0.1, 2.0));
            let normal = Vec2::from(random::rotation(rng));
            let gap = [-0.05, 0.0, 1e-6, 1.0][rng.usize(..4)];
            let position = normal * (first.radius() + second.radius() + gap);
            let a = PlacedPart::whole(&first, Pose::IDENTITY.with_position(position));
            let b = PlacedPart::whole(&second, Pose::IDENTITY);
            let circles = CircleDifference::of(&a, &b).unwrap();

            let into = [0.0, 1e-7, 1e-3, 1.0, -1.0][rng.usize(..5)];
            let delta = normal.perp() * between(rng, -1.0, 1.0) - normal * into;
            if a.exact_relation(b) == Relation::Overlapping {
                let (line, limit) = Line::of_move(Vec64::ZERO, delta.into());
                assert!(!circles.stay_apart(line, limit));
                assert_eq!(circles.distance_to_hit(line.direction), None);
                continue;
            }
            // Every leg of a move but the first starts on the rim.
            let is_from_rim = rng.bool();
            let (inwards, distance) = circles.center.polar();
            let to_rim = inwards * (distance - circles.radius);
            let from = if is_from_rim { to_rim } else { Vec64::ZERO };
            let (line, limit) = Line::of_move(from, delta.into());
            apart += u32::from(circles.stay_apart(line, limit));

            match (
                circles.sweep(line, limit),
                Region::difference(a, b).sweep(line),
            ) {
                (Some(Sweep::Hit(quick)), Sweep::Hit(whole)) => {
                    assert!((quick.normal - whole.normal).length() < 1e-9);
                    assert!((quick.distance - whole.distance).abs() < 1e-9);
                    let alone = circles.distance_to_hit(line.direction).unwrap_or(0.0);
                    assert!(is_from_rim || (alone - whole.distance).abs() < 1e-7);
                    hits += 1;
                }
                (Some(Sweep::Hit(_)), whole) => panic!("the whole gives {whole:?}"),
                (Some(_), Sweep::Hit(whole)) => assert!(whole.distance > limit),
                _ => {}
            }
        }
        assert!(apart > 500 && hits > 500, "{apart} apart and {hits} hits");
    }
}
