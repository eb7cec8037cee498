//! Follows a line through a convex region, side by side, in f64.

use super::line::{Course, Entry, Graze, Line};
use super::minkowski::Side;
use crate::math::{Vec64, sqrt64};

/// A line that misses by up to this many times the noise still grazes. A neighbouring part with a larger
/// noise may let the line in by as much, and the seam between the two has to stay shut.
const NEAR_MISS: f64 = 4096.0;

/// How sure f64 is that a ray meets a part.
pub(crate) enum Sighting {
    Miss,
    Hit(Entry),
    /// It comes within rounding of the part here. Only the exact test can tell.
    Doubtful(Entry),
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
        let (enter, exit) = if stop_radius == 0.0 {
            (low, high)
        } else {
            (high, low)
        };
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
            self.widen(
                along - half_chord,
                (way * -half_chord - way.perp() * aside) * (1.0 / radius),
                0.0,
            );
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
            Course::Graze(Graze {
                from,
                to,
                sides,
                gap,
            })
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

    /// For a ray that ends at `limit`.
    #[inline]
    pub fn sighting(&self, limit: f64) -> Sighting {
        let (noise, is_graze) = (self.noise, self.bite() <= self.noise);
        let (enter, exit) = if is_graze {
            self.grazed.into()
        } else {
            (self.enter, self.exit)
        };
        // At a shallow angle, a small error across the line is a large one along it.
        let blur = if is_graze {
            noise * 1e6
        } else {
            noise / self.normal.dot(self.line.direction).abs()
        };
        let is_corner = is_graze || enter <= blur || self.runner_up >= enter - noise;
        let entry = Entry {
            distance: enter.max(0.0).min(limit),
            normal: self.normal,
            is_corner,
            room: 0.0,
        };
        if self.bite() < -noise || enter > limit + blur || exit < -1e6 * noise {
            Sighting::Miss
        } else if is_graze || enter > limit - blur || exit < 1e6 * noise {
            Sighting::Doubtful(entry)
        } else {
            Sighting::Hit(entry)
        }
    }
}
