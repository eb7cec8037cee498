//! What becomes of one part when it moves in a straight line towards another: the line is followed
//! through their Minkowski difference, in f64.

use super::approach::{self, Approach};
use super::boxes;
use super::minkowski::{Side, for_each_side};
use super::piece::Piece;
use crate::math::{Relation, Vec64, sqrt64};

/// A line that misses by up to this many times the noise still grazes. A neighbouring part with a larger
/// noise may let the line in by as much, and the seam between the two has to stay shut.
const NEAR_MISS: f64 = 4096.0;

/// A half line, measured from the mover's position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub from: Vec64,
    /// A unit vector.
    pub direction: Vec64,
}

impl Line {
    #[inline]
    pub fn at(&self, distance: f64) -> Vec64 {
        self.from + self.direction * distance
    }
}

/// Where a line goes into a region.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub distance: f64,
    pub normal: Vec64,
    /// Whether another normal is as good. The neighbouring parts then have a say.
    pub is_corner: bool,
    /// At least how far it is from there to the ends of a flat side. It is zero if that is not known.
    pub room: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Course {
    Clear,
    /// It runs along the region, or just meets a corner of it, and does not go in.
    Graze(Graze),
    Hit(Entry),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Graze {
    /// The stretch of the line over which they touch.
    pub from: f64,
    pub to: f64,
    /// Whether the region reaches to the left of the line, and to the right.
    pub sides: [bool; 2],
    /// The least that the line can miss the region by, given the noise. It is zero or less if they touch.
    pub gap: f64,
}

impl Graze {
    /// Where a line passes between two regions with no room at all, if that is still ahead.
    pub fn pinch(&self, other: &Self, noise: f64) -> Option<f64> {
        let (from, to) = (self.from.max(other.from), self.to.min(other.to));
        let are_opposite = (self.sides[0] && other.sides[1]) || (self.sides[1] && other.sides[0]);
        let is_shut = are_opposite && self.gap + other.gap <= 0.0;
        (is_shut && from <= to + noise && to > noise / 64.0).then_some(from.max(0.0))
    }
}

/// Follows a line through a convex polygon grown by a radius, given the sides one by one.
pub(super) struct Passage {
    line: Line,
    radius: f64,
    /// The radius at which the line is stopped, which may be a little more.
    stop_radius: f64,
    noise: f64,
    /// How far the corners reach to the left and to the right.
    reach: [f64; 2],
    /// The range along the line of the corners that graze it.
    grazed: [f64; 2],
    /// The same for the corners that it nearly grazes.
    neared: [f64; 2],
    enter: f64,
    exit: f64,
    normal: Vec64,
    /// The latest entry through a side that faces another way.
    runner_up: f64,
    room: f64,
}

impl Passage {
    /// Between two bare points or segments, touching would lose track of which side is which, so `is_thin`
    /// stops the line a hair's breadth short.
    #[inline]
    pub fn new(line: Line, radius: f64, is_thin: bool, noise: f64) -> Self {
        let stop_radius = if is_thin { 4.0 * noise } else { radius };
        // A polygon is the meet of its half planes. With a radius it is the union of its sides and discs.
        let (low, high) = (f64::NEG_INFINITY, f64::INFINITY);
        let (enter, exit) = if stop_radius == 0.0 { (low, high) } else { (high, low) };
        Self {
            line,
            radius,
            stop_radius,
            noise,
            reach: [low; 2],
            grazed: [high, low],
            neared: [high, low],
            enter,
            exit,
            normal: -line.direction,
            runner_up: low,
            room: 0.0,
        }
    }

    #[inline]
    pub fn add(&mut self, side: &Side) {
        let (way, corner) = (self.line.direction, side.start - self.line.from);
        let (along, aside, radius) = (way.dot(corner), way.cross(corner), self.stop_radius);
        self.reach = [self.reach[0].max(aside), self.reach[1].max(-aside)];
        let miss = (aside.abs() - self.radius).abs();
        if miss <= NEAR_MISS * self.noise {
            self.neared = [self.neared[0].min(along), self.neared[1].max(along)];
            if miss <= self.noise {
                self.grazed = [self.grazed[0].min(along), self.grazed[1].max(along)];
            }
        }
        let closing = -side.normal().dot(way);
        let distance = (side.height(self.line.from) - radius) / closing;
        let place = side.direction.dot(way * distance - corner);
        let room = place.min(side.length - place);
        if radius == 0.0 {
            if closing < 0.0 {
                self.exit = self.exit.min(distance);
            } else if closing > 0.0 {
                if side.normal().cross(self.normal).abs() > 1e-9 {
                    self.runner_up = self.runner_up.max(distance.min(self.enter));
                }
                if distance > self.enter {
                    (self.enter, self.normal, self.room) = (distance, side.normal(), room);
                }
            }
            return;
        }
        if aside.abs() <= radius {
            let half_chord = sqrt64((radius - aside) * (radius + aside));
            self.widen(along - half_chord, (way * -half_chord - way.perp() * aside) * (1.0 / radius), 0.0);
            self.exit = self.exit.max(along + half_chord);
        }
        if closing != 0.0 && room >= 0.0 {
            self.exit = self.exit.max(distance);
            if closing > 0.0 {
                self.widen(distance, side.normal(), room);
            }
        }
    }

    #[inline]
    fn widen(&mut self, distance: f64, normal: Vec64, room: f64) {
        if distance <= self.enter {
            (self.enter, self.normal, self.room) = (distance, normal, room);
        }
    }

    /// The least that the region reaches across the line: negative if it is all on one side.
    #[inline]
    fn bite(&self) -> f64 {
        self.reach[0].min(self.reach[1]) + self.radius
    }

    /// For a line that starts outside the region or on its boundary.
    #[inline]
    pub fn course(&self) -> Course {
        if self.bite() < -NEAR_MISS * self.noise {
            Course::Clear
        } else if self.bite() <= self.noise {
            let sides = self.reach.map(|reach| reach + self.radius > self.noise);
            let gap = -self.bite() - self.noise;
            let [from, to] = if gap > 0.0 { self.neared } else { self.grazed };
            Course::Graze(Graze { from, to, sides, gap })
        } else if self.enter + self.exit > self.noise / 32.0 && self.enter.is_finite() {
            let is_corner = self.runner_up >= self.enter - self.noise;
            Course::Hit(Entry {
                distance: self.enter.max(0.0),
                normal: self.normal,
                is_corner,
                room: self.room,
            })
        } else {
            Course::Clear
        }
    }
}

/// The plain cases of a line from the origin and a box: it stays beside a side, or goes in through the
/// middle of one. Boxes have width, so a graze is as good as a miss.
#[inline]
fn box_course(low: Vec64, high: Vec64, way: Vec64, noise: f64) -> Option<Course> {
    let stays_out =
        |low: f64, high: f64, way: f64| (low >= -noise && way <= 0.0) || (high <= noise && way >= 0.0);
    if stays_out(low.x, high.x, way.x) || stays_out(low.y, high.y, way.y) {
        return Some(Course::Clear);
    }
    let enter = |low: f64, high: f64, way: f64| {
        if way == 0.0 { f64::NEG_INFINITY } else { (if way > 0.0 { low } else { high }) / way }
    };
    let (across, down) = (enter(low.x, high.x, way.x), enter(low.y, high.y, way.y));
    let (distance, normal, place, span) = match across > down {
        true => (across, Vec64::new(-way.x.signum(), 0.0), across * way.y, [low.y, high.y]),
        false => (down, Vec64::new(0.0, -way.y.signum()), down * way.x, [low.x, high.x]),
    };
    let room = (place - span[0]).min(span[1] - place);
    (room > 1e3 * noise && distance >= -noise).then_some(Course::Hit(Entry {
        distance: distance.max(0.0),
        normal,
        is_corner: false,
        room,
    }))
}

/// How sure f64 is that a ray meets a part.
pub(crate) enum Sighting {
    Miss,
    Hit(Entry),
    /// It comes within rounding of the part here. Only the exact test can tell.
    Doubtful(Entry),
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
            if let Some(course) = box_course(low - line.from, high - line.from, line.direction, noise) {
                return course;
            }
        }
        self.course_from(approach::estimate(self, other, line, limit), other, line)
    }

    /// The same from this part's own position, or `None` if it overlaps `other` there. The point of a
    /// hit comes with it where that is found on the way.
    #[inline(always)]
    pub fn course_or_overlap(&self, other: &Self, line: Line, limit: f64) -> Option<(Course, Option<Vec64>)> {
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
            _ => self.passage(other, line, self.convex.is_thin() && other.convex.is_thin()).course(),
        }
    }

    /// Where corner meets corner, the normal that faces `heading` best; of equals, the more upright.
    pub fn corner_normal(&self, other: &Self, offset: Vec64, heading: Vec64, mut best: Vec64) -> Vec64 {
        let rank = |normal: Vec64| (-normal.dot(heading) as f32, normal.y.abs() as f32);
        for_each_side(*self, *other, |side, _| {
            if (side.nearest(offset) - offset).length() <= self.noise(*other)
                && rank(side.normal()) > rank(best)
            {
                best = side.normal();
            }
        });
        best
    }

    /// The point of `other` that this part touches when moved by `offset`, in world coordinates: the
    /// middle of the stretch over which their farthest points along `normal` lie opposite each other.
    pub fn touching_point(&self, other: &Self, offset: Vec64, normal: Vec64) -> Vec64 {
        if boxes::are_upright(self, other) {
            let (own, theirs) = (boxes::turned(*self), boxes::turned(*other));
            let between = self.pose.position64() - other.pose.position64() + offset;
            let coordinate = |of: fn(Vec64) -> f64| {
                let (low, high) = (of(theirs.min().into()), of(theirs.max().into()));
                let middle = 0.5
                    * (of(between + own.min().into()).max(low) + of(between + own.max().into()).min(high));
                if of(normal) == 0.0 {
                    middle.max(low).min(high)
                } else if of(normal) > 0.0 {
                    high
                } else {
                    low
                }
            };
            return other.pose.position64() + Vec64::new(coordinate(|v| v.x), coordinate(|v| v.y));
        }
        let (between, flat) =
            (self.pose.position64() - other.pose.position64() + offset, 1e-7 * self.scale(*other));
        let front = |piece: &Self, up: Vec64| {
            let (index, len) = (piece.support(up), piece.convex.len());
            let tip = piece.arm(index);
            let level = [piece.convex.next(index), if index == 0 { len - 1 } else { index - 1 }]
                .map(|i| piece.arm(i))
                .map(|arm| normal.perp().dot(if up.dot(tip - arm) <= flat { arm } else { tip }));
            (
                normal.dot(tip),
                level[0].min(level[1]).min(normal.perp().dot(tip)),
                level[0].max(level[1]).max(normal.perp().dot(tip)),
            )
        };
        let ((_, low_a, high_a), (height, low, high)) = (front(self, -normal), front(other, normal));
        let aside = normal.perp().dot(between);
        let middle = (0.5 * ((low_a + aside).max(low) + (high_a + aside).min(high))).max(low).min(high);
        other.pose.position64()
            + (normal.perp() * middle + normal * (height + f64::from(other.convex.radius())))
    }

    /// Where a ray from this part, which is a point, first touches `other` within `limit`.
    #[inline]
    pub fn sighting(&self, other: &Self, direction: Vec64, limit: f64) -> Sighting {
        let line = Line { from: Vec64::ZERO, direction };
        let passage = match approach::estimate(self, other, line, limit) {
            Approach::Miss => return Sighting::Miss,
            Approach::Hit(entry, _) => return Sighting::Hit(entry),
            _ => self.passage(other, line, false),
        };
        let (noise, is_graze) = (passage.noise, passage.bite() <= passage.noise);
        let (enter, exit) = if is_graze { passage.grazed.into() } else { (passage.enter, passage.exit) };
        // At a shallow angle, a small error across the line is a large one along it.
        let blur = if is_graze { noise * 1e6 } else { noise / passage.normal.dot(direction).abs() };
        let is_corner = is_graze || enter <= blur || passage.runner_up >= enter - noise;
        let entry =
            Entry { distance: enter.max(0.0).min(limit), normal: passage.normal, is_corner, room: 0.0 };
        if passage.bite() < -noise || enter > limit + blur || exit < -1e6 * noise {
            Sighting::Miss
        } else if is_graze || enter > limit - blur || exit < 1e6 * noise {
            Sighting::Doubtful(entry)
        } else {
            Sighting::Hit(entry)
        }
    }
}
