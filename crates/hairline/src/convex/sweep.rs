//! Sweeps one convex part along a line past another.
//!
//! That is the same as following the line through their Minkowski difference.
//! Upright boxes take a slab test, small polygons the swept separating axis
//! test in f32, and whatever those leave open is clipped in f64.

use super::boxes;
use super::line::{Entry, Line, Sweep};
use super::line_clip::LineClip;
use super::minkowski::for_each_side;
use super::part::Convex;
use super::piece::Piece;
use super::swept_sat;
use crate::math::tolerance::NEAR_MISS;
use crate::math::{Relation, Vec2, Vec64};

impl Piece<'_> {
    /// Sweeps this part along `line`, which starts clear of `other`. A hit past
    /// `limit` may be given as a miss.
    #[inline]
    pub fn sweep(&self, other: &Self, line: Line, limit: f64) -> Sweep {
        if boxes::are_upright(self, other) {
            let [low, high] = boxes::difference_of(self, other);
            let bounds = [low - line.from, high - line.from];
            if let Some(outcome) = slab_test(bounds, line.direction, self.error_bound(*other)) {
                return outcome;
            }
        }
        match swept_sat::sweep(self, other, line, limit).0 {
            None | Some(Sweep::Inside) => {
                self.clip(other, line, self.are_both_thin(*other)).sweep()
            }
            Some(outcome) => outcome,
        }
    }

    /// The same from this part's own position, where it may overlap `other`.
    /// The point of a hit comes with it if that is found on the way.
    #[inline(always)]
    pub fn sweep_from_start(&self, other: &Self, line: Line, limit: f64) -> (Sweep, Option<Vec64>) {
        debug_assert!(line.from == Vec64::ZERO);
        match swept_sat::sweep(self, other, line, limit) {
            (Some(outcome), point) => (outcome, point),
            _ if self.relation(*other) == Relation::Overlapping => (Sweep::Inside, None),
            _ => (
                self.clip(other, line, self.are_both_thin(*other)).sweep(),
                None,
            ),
        }
    }

    /// Where a ray from this part, which is a point, first touches `other`.
    ///
    /// `line` and `length` are those of `delta`. A hit past `length` is a miss.
    #[inline]
    pub fn raycast(&self, other: &Self, delta: Vec2, line: Line, length: f64) -> Option<Entry> {
        match swept_sat::sweep(self, other, line, length).0 {
            Some(Sweep::Miss) => None,
            // Only a hit that is surely short of the ray's end needs no second look.
            Some(Sweep::Hit(entry))
                if entry.distance + f64::from(self.f32_error(other)) < length =>
            {
                Some(entry)
            }
            _ => self
                .clip(other, line, false)
                .ray(length, || self.ray_touches(other, delta)),
        }
    }

    /// The stretch of the whole of `line` on which this part meets `other`.
    pub fn chord(&self, other: &Self, line: Line) -> Option<[f64; 2]> {
        self.clip(other, line, self.are_both_thin(*other)).chord()
    }

    fn clip(&self, other: &Self, line: Line, is_thin: bool) -> LineClip {
        let mut clip = LineClip::new(line, self.radii(*other), is_thin, self.error_bound(*other));
        for_each_side(*self, *other, |side, _| clip.add(&side));
        clip
    }

    /// A ray is exactly the segment from (0, 0) to `delta`, placed at its origin.
    #[cold]
    fn ray_touches(&self, other: &Self, delta: Vec2) -> bool {
        let ends = [Vec2::ZERO, delta];
        let count = if delta == Vec2::ZERO { 1 } else { 2 };
        let ray = Convex::new(&ends[..count], 0.0);
        Piece::whole(&ray, self.pose).exact_relation(*other) != Relation::Apart
    }
}

/// The plain cases of a line from the origin and a box: it stays beside a
/// side, or goes in through the middle of one. Boxes have width, so they form
/// no pinch, and a graze is as good as a miss.
#[inline]
fn slab_test([low, high]: [Vec64; 2], direction: Vec64, error_bound: f64) -> Option<Sweep> {
    let stays_out = |low: f64, high: f64, speed: f64| {
        (low >= -error_bound && speed <= 0.0) || (high <= error_bound && speed >= 0.0)
    };
    if stays_out(low.x, high.x, direction.x) || stays_out(low.y, high.y, direction.y) {
        return Some(Sweep::Miss);
    }
    let enter = |low: f64, high: f64, speed: f64| {
        if speed > 0.0 {
            low / speed
        } else if speed < 0.0 {
            high / speed
        } else {
            f64::NEG_INFINITY
        }
    };
    let enter_x = enter(low.x, high.x, direction.x);
    let enter_y = enter(low.y, high.y, direction.y);
    let distance = enter_x.max(enter_y);
    let point = direction * distance;
    let (normal, face_margin) = if enter_x > enter_y {
        (
            Vec64::new(-direction.x.signum(), 0.0),
            (point.y - low.y).min(high.y - point.y),
        )
    } else {
        (
            Vec64::new(0.0, -direction.y.signum()),
            (point.x - low.x).min(high.x - point.x),
        )
    };
    let is_plain = face_margin > NEAR_MISS * error_bound && distance >= -error_bound;
    is_plain.then_some(Sweep::Hit(Entry {
        distance: distance.max(0.0),
        normal,
        is_corner: false,
        face_margin,
    }))
}
