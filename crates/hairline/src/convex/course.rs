//! What becomes of one part when it moves in a straight line towards another: the line is followed
//! through their Minkowski difference, in f64.

use super::approach::{self, Approach};
use super::boxes;
use super::line::{Course, Entry, Line};
use super::minkowski::for_each_side;
use super::passage::{Passage, Sighting};
use super::piece::Piece;
use crate::math::{Relation, Vec64};

/// The plain cases of a line from the origin and a box: it stays beside a side, or goes in through the
/// middle of one. Boxes have width, so a graze is as good as a miss.
#[inline]
fn box_course(low: Vec64, high: Vec64, way: Vec64, noise: f64) -> Option<Course> {
    let stays_out = |low: f64, high: f64, way: f64| {
        (low >= -noise && way <= 0.0) || (high <= noise && way >= 0.0)
    };
    if stays_out(low.x, high.x, way.x) || stays_out(low.y, high.y, way.y) {
        return Some(Course::Clear);
    }
    let enter = |low: f64, high: f64, way: f64| {
        if way == 0.0 {
            f64::NEG_INFINITY
        } else {
            (if way > 0.0 { low } else { high }) / way
        }
    };
    let (across, down) = (enter(low.x, high.x, way.x), enter(low.y, high.y, way.y));
    let (distance, normal, place, span) = match across > down {
        true => (
            across,
            Vec64::new(-way.x.signum(), 0.0),
            across * way.y,
            [low.y, high.y],
        ),
        false => (
            down,
            Vec64::new(0.0, -way.y.signum()),
            down * way.x,
            [low.x, high.x],
        ),
    };
    let room = (place - span[0]).min(span[1] - place);
    (room > 1e3 * noise && distance >= -noise).then_some(Course::Hit(Entry {
        distance: distance.max(0.0),
        normal,
        is_corner: false,
        room,
    }))
}

impl Piece<'_> {
    fn passage(&self, other: &Self, line: Line, is_thin: bool) -> Passage {
        let mut passage = Passage::new(line, self.radii(*other), is_thin, self.noise(*other));
        for_each_side(*self, *other, |side, _| passage.add(&side));
        passage
    }

    /// The course of this part along `line`, which starts clear of `other`. A hit past `limit` may be missed.
    #[inline]
    pub fn course(&self, other: &Self, line: Line, limit: f64) -> Course {
        if boxes::are_upright(self, other) {
            let ([low, high], noise) = (boxes::difference_of(self, other), self.noise(*other));
            if let Some(course) =
                box_course(low - line.from, high - line.from, line.direction, noise)
            {
                return course;
            }
        }
        self.course_from(approach::estimate(self, other, line, limit), other, line)
    }

    /// The same from this part's own position, or `None` if it overlaps `other` there. The point of a
    /// hit comes with it where that is found on the way.
    #[inline(always)]
    pub fn course_or_overlap(
        &self,
        other: &Self,
        line: Line,
        limit: f64,
    ) -> Option<(Course, Option<Vec64>)> {
        match approach::estimate(self, other, line, limit) {
            Approach::Inside => None,
            Approach::Unsure if self.relation(*other) == Relation::Overlapping => None,
            Approach::Hit(entry, point) => Some((Course::Hit(entry), point)),
            Approach::Miss => Some((Course::Clear, None)),
            approach => Some((self.course_from(approach, other, line), None)),
        }
    }

    #[inline]
    fn course_from(&self, approach: Approach, other: &Self, line: Line) -> Course {
        match approach {
            Approach::Miss => Course::Clear,
            Approach::Hit(entry, _) => Course::Hit(entry),
            _ => self
                .passage(other, line, self.convex.is_thin() && other.convex.is_thin())
                .course(),
        }
    }

    /// Where a ray from this part, which is a point, first touches `other` within `limit`.
    #[inline]
    pub fn sighting(&self, other: &Self, direction: Vec64, limit: f64) -> Sighting {
        let line = Line {
            from: Vec64::ZERO,
            direction,
        };
        let passage = match approach::estimate(self, other, line, limit) {
            Approach::Miss => return Sighting::Miss,
            Approach::Hit(entry, _) => return Sighting::Hit(entry),
            _ => self.passage(other, line, false),
        };
        passage.sighting(limit)
    }
}
