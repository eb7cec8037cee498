//! Sweeps one convex part along a line past another.
//!
//! That is the same as following the line through their Minkowski difference.
//! Axis-aligned boxes take a slab test, two circles a closed form, and small
//! polygons the swept separating axis test in f32. Whatever those leave open is
//! clipped in f64.

use super::circles::CircleDifference;
use super::swept_sat;
use crate::convex::line::{Entry, Line, Sweep};
use crate::convex::minkowski::{LineClip, for_each_side};
use crate::convex::part::Convex;
use crate::convex::placed_part::PlacedPart;
use crate::convex::sat::boxes;
use crate::math::tolerance::NEAR_MISS;
use crate::math::{Relation, Vec2, Vec64, greater, lesser};

impl PlacedPart<'_> {
    /// Sweeps this part along `line`, which starts clear of `other`. A hit past
    /// `limit` may be given as a miss.
    #[inline(always)]
    pub fn sweep(&self, other: &Self, line: Line, limit: f64) -> Sweep {
        if boxes::are_axis_aligned(self, other) {
            let [low, high] = boxes::minkowski_difference(self, other);
            let from_start = [low - line.from, high - line.from];
            if let Some(outcome) =
                slab_test(from_start, line.direction, self.f64_error_bound(*other))
            {
                return outcome;
            }
        } else if let Some(circles) = CircleDifference::of(self, other)
            && let Some(outcome) = circles.sweep(line, limit)
        {
            return outcome;
        }
        self.sweep_any_parts(other, line, limit)
    }

    #[inline(never)]
    fn sweep_any_parts(&self, other: &Self, line: Line, limit: f64) -> Sweep {
        match swept_sat::sweep(self, other, line, limit).outcome {
            // The caller knows that it starts clear, whatever f32 makes of it.
            None | Some(Sweep::Inside) => self.clip_move(other, line).sweep(),
            Some(outcome) => outcome,
        }
    }

    /// The same from this part's own position, where it may overlap `other`.
    /// The point of a hit comes with it if that is found on the way.
    #[inline(always)]
    pub fn sweep_from_start(&self, other: &Self, line: Line, limit: f64) -> (Sweep, Option<Vec64>) {
        debug_assert!(line.from == Vec64::ZERO);
        let quick = swept_sat::sweep(self, other, line, limit);
        if let Some(outcome) = quick.outcome {
            (outcome, quick.point)
        } else if self.relation(*other) == Relation::Overlapping {
            (Sweep::Inside, None)
        } else {
            (self.clip_move(other, line).sweep(), None)
        }
    }

    /// Where a ray from this part, which is a point, first touches `other`.
    ///
    /// `line` and `length` are those of `delta`. A hit past `length` is a miss.
    #[inline]
    pub fn raycast(&self, other: &Self, delta: Vec2, line: Line, length: f64) -> Option<Entry> {
        let outcome = swept_sat::sweep(self, other, line, length).outcome;
        if let Some(Sweep::Miss) = outcome {
            return None;
        }
        // A hit near the ray's end needs a second look.
        if let Some(Sweep::Hit(entry)) = outcome
            && entry.distance + f64::from(self.f32_error_bound(other)) < length
        {
            return Some(entry);
        }
        // A ray does not stay where it stops, so it keeps no gap from a
        // segment.
        let clip = self.clip(other, line, false);
        clip.ray(length, || self.ray_touches(other, delta))
    }

    /// The stretch of the whole of `line` on which this part meets `other`.
    pub fn chord(&self, other: &Self, line: Line) -> Option<[f64; 2]> {
        self.clip_move(other, line).chord()
    }

    fn clip_move(&self, other: &Self, line: Line) -> LineClip {
        self.clip(other, line, self.are_both_thin(*other))
    }

    fn clip(&self, other: &Self, line: Line, is_thin: bool) -> LineClip {
        let mut clip = LineClip::new(
            line,
            self.radii(*other),
            is_thin,
            self.f64_error_bound(*other),
        );
        for_each_side(*self, *other, |side, _| clip.add(&side));
        clip
    }

    /// A ray is exactly the segment from (0, 0) to `delta`, placed at its
    /// origin.
    #[cold]
    fn ray_touches(&self, other: &Self, delta: Vec2) -> bool {
        let ends = [Vec2::ZERO, delta];
        let count = if delta == Vec2::ZERO { 1 } else { 2 };
        let ray = Convex::new(&ends[..count], 0.0);
        PlacedPart::whole(&ray, self.pose).exact_relation(*other) != Relation::Apart
    }
}

/// The slab test, for the plain cases of a line from the origin and a box: it
/// stays beside a side, or goes in through the middle of one. Anything else is
/// `None`.
///
/// A moving box has width and cannot slip along a seam, so a graze is as good
/// as a miss.
#[inline]
fn slab_test([low, high]: [Vec64; 2], direction: Vec64, error_bound: f64) -> Option<Sweep> {
    let x = Slab {
        low: low.x,
        high: high.x,
        speed: direction.x,
    };
    let y = Slab {
        low: low.y,
        high: high.y,
        speed: direction.y,
    };
    if x.is_never_entered(error_bound) || y.is_never_entered(error_bound) {
        return Some(Sweep::Miss);
    }
    // The line is in the box once it is in both slabs.
    let enter_x = x.entry();
    let enter_y = y.entry();
    let distance = greater(enter_x, enter_y);
    let normal;
    let face_margin;
    if enter_x > enter_y {
        normal = Vec64::new(-direction.x.signum(), 0.0);
        face_margin = y.depth_at(distance);
    } else {
        normal = Vec64::new(0.0, -direction.y.signum());
        face_margin = x.depth_at(distance);
    }
    let is_plain = face_margin > NEAR_MISS * error_bound && distance >= -error_bound;
    is_plain.then_some(Sweep::Hit(Entry {
        distance: distance.max(0.0),
        normal,
        is_corner: false,
        is_on_arc: false,
        face_margin,
    }))
}

/// A box's extent along one axis, and the speed of a line from the origin along
/// that axis.
struct Slab {
    low: f64,
    high: f64,
    speed: f64,
}

impl Slab {
    #[inline]
    fn is_never_entered(&self, error_bound: f64) -> bool {
        let stays_below = self.low >= -error_bound && self.speed <= 0.0;
        let stays_above = self.high <= error_bound && self.speed >= 0.0;
        stays_below || stays_above
    }

    /// The distance along the line at which it goes in.
    #[inline]
    fn entry(&self) -> f64 {
        if self.speed > 0.0 {
            self.low / self.speed
        } else if self.speed < 0.0 {
            self.high / self.speed
        } else {
            f64::NEG_INFINITY
        }
    }

    /// How far the line is from the nearer edge of the slab, at a distance.
    #[inline]
    fn depth_at(&self, distance: f64) -> f64 {
        let place = self.speed * distance;
        lesser(place - self.low, self.high - place)
    }
}
