//! Clips a line against the Minkowski difference of two parts, in f64.
//!
//! With no radius this is Cyrus-Beck clipping: the line is inside from its
//! last entry through a side to its first exit. With a radius the region is the
//! union of its moved-out sides and the circles at its corners, so the line is
//! inside from its first entry into any of those to its last exit.

use super::curve::half_chord;
use super::difference::Side;
use crate::convex::line::{Entry, Graze, Line, Sweep};
use crate::math::Vec64;
use crate::math::tolerance::{GRAZE_SPREAD, NEAR_MISS, PARALLEL, THIN_GAP, TIGHT};

const EMPTY_RANGE: [f64; 2] = [f64::INFINITY, f64::NEG_INFINITY];

/// Takes the sides of a convex polygon one by one, and then gives the outcome.
pub(in crate::convex) struct LineClip {
    line: Line,
    radius: f64,
    /// The radius at which the line is stopped, which may be a little more.
    stop_radius: f64,
    error_bound: f64,
    /// How far the corners reach to the left of the line, and to the right.
    reach_left: f64,
    reach_right: f64,
    /// The range along the line of the corners that graze it.
    grazed: [f64; 2],
    /// The same for the corners that nearly graze it.
    nearly_grazed: [f64; 2],
    /// The distances along the line between which it is inside.
    enter: f64,
    exit: f64,
    /// The normal and the face margin at `enter`.
    normal: Vec64,
    face_margin: f64,
    /// The latest entry through a side that faces another way. If it is as
    /// late as `enter`, the line goes in at a corner.
    second_enter: f64,
}

impl LineClip {
    /// `is_thin` says that both parts are bare points or segments.
    #[inline]
    pub fn new(line: Line, radius: f64, is_thin: bool, error_bound: f64) -> Self {
        let stop_radius = if is_thin {
            THIN_GAP * error_bound
        } else {
            radius
        };
        // An intersection starts from the whole line, and a union from nothing.
        let [enter, exit] = if stop_radius == 0.0 {
            [f64::NEG_INFINITY, f64::INFINITY]
        } else {
            EMPTY_RANGE
        };
        Self {
            line,
            radius,
            stop_radius,
            error_bound,
            reach_left: f64::NEG_INFINITY,
            reach_right: f64::NEG_INFINITY,
            grazed: EMPTY_RANGE,
            nearly_grazed: EMPTY_RANGE,
            enter,
            exit,
            normal: -line.direction,
            face_margin: 0.0,
            second_enter: f64::NEG_INFINITY,
        }
    }

    #[inline]
    pub fn add(&mut self, side: &Side) {
        let direction = self.line.direction;
        let corner = side.start - self.line.from;
        let along = direction.dot(corner);
        let aside = direction.cross(corner);
        self.note_corner(along, aside);

        // Where the line crosses the side, once that is moved out by the
        // radius.
        let normal = side.normal();
        let closing_speed = -normal.dot(direction);
        let distance = (side.height(self.line.from) - self.stop_radius) / closing_speed;
        let place_on_side = side.direction.dot(direction * distance - corner);
        let face_margin = place_on_side.min(side.length - place_on_side);

        if self.stop_radius == 0.0 {
            if closing_speed < 0.0 {
                self.exit = self.exit.min(distance);
            } else if closing_speed > 0.0 {
                self.enter_half_plane(distance, normal, face_margin);
            }
            return;
        }
        self.cross_circle(along, aside);
        if closing_speed != 0.0 && face_margin >= 0.0 {
            self.exit = self.exit.max(distance);
            if closing_speed > 0.0 && distance <= self.enter {
                self.enter_at(distance, normal, face_margin);
            }
        }
    }

    /// The corner is `along` the line from its start, and `aside` to its left.
    #[inline]
    fn note_corner(&mut self, along: f64, aside: f64) {
        self.reach_left = self.reach_left.max(aside);
        self.reach_right = self.reach_right.max(-aside);
        let include = |range: [f64; 2]| [range[0].min(along), range[1].max(along)];
        let miss = (aside.abs() - self.radius).abs();
        if miss <= NEAR_MISS * self.error_bound {
            self.nearly_grazed = include(self.nearly_grazed);
            if miss <= self.error_bound {
                self.grazed = include(self.grazed);
            }
        }
    }

    #[inline]
    fn enter_half_plane(&mut self, distance: f64, normal: Vec64, face_margin: f64) {
        if normal.cross(self.normal).abs() > PARALLEL {
            self.second_enter = self.second_enter.max(distance.min(self.enter));
        }
        if distance > self.enter {
            self.enter_at(distance, normal, face_margin);
        }
    }

    /// Adds the circle round a corner.
    #[inline]
    fn cross_circle(&mut self, along: f64, aside: f64) {
        let radius = self.stop_radius;
        if aside.abs() > radius {
            return;
        }
        let half_chord = half_chord(radius, aside);
        self.exit = self.exit.max(along + half_chord);
        if along - half_chord <= self.enter {
            let normal = self.line.normal_into_circle(radius, aside, half_chord);
            self.enter_at(along - half_chord, normal, 0.0);
        }
    }

    #[inline]
    fn enter_at(&mut self, distance: f64, normal: Vec64, face_margin: f64) {
        self.enter = distance;
        self.normal = normal;
        self.face_margin = face_margin;
    }

    /// The least that the region reaches across the line. It is negative if
    /// the region is all on one side.
    #[inline]
    fn overlap_across(&self) -> f64 {
        self.reach_left.min(self.reach_right) + self.radius
    }

    /// The outcome for a line that starts outside the region or on its
    /// boundary.
    #[inline]
    pub fn sweep(&self) -> Sweep {
        let error_bound = self.error_bound;
        if self.overlap_across() < -NEAR_MISS * error_bound {
            return Sweep::Miss;
        }
        if self.overlap_across() <= error_bound {
            let gap = -self.overlap_across() - error_bound;
            let [from, to] = if gap > 0.0 {
                self.nearly_grazed
            } else {
                self.grazed
            };
            return Sweep::Graze(Graze {
                from,
                to,
                is_on_left: self.reach_left + self.radius > error_bound,
                is_on_right: self.reach_right + self.radius > error_bound,
                gap,
            });
        }
        // A start on the boundary can be computed to lie on either side of it.
        // The middle of the chord tells going in from coming out.
        let middle = 0.5 * (self.enter + self.exit);
        if !(middle > TIGHT * error_bound && self.enter.is_finite()) {
            return Sweep::Miss;
        }
        Sweep::Hit(Entry {
            distance: self.enter.max(0.0),
            normal: self.normal,
            is_corner: self.second_enter >= self.enter - error_bound,
            is_on_arc: false,
            face_margin: self.face_margin,
        })
    }

    /// Where the whole line, behind its start too, is in the region or touches
    /// it.
    #[inline]
    pub fn chord(&self) -> Option<[f64; 2]> {
        if self.overlap_across() < -self.error_bound {
            None
        } else if self.overlap_across() <= self.error_bound {
            Some(self.grazed)
        } else {
            Some([self.enter, self.exit])
        }
    }

    /// Where a ray of this length first touches the region. `touches` is the
    /// exact test, for a ray that comes too close to call.
    #[inline]
    pub fn ray(&self, length: f64, touches: impl FnOnce() -> bool) -> Option<Entry> {
        let [enter, exit] = self.chord()?;
        let is_graze = self.overlap_across() <= self.error_bound;
        let spread = GRAZE_SPREAD * self.error_bound;
        // At a shallow angle, a small error across the line is a large one
        // along it.
        let enter_error = if is_graze {
            spread
        } else {
            self.error_bound / self.normal.dot(self.line.direction).abs()
        };
        if enter > length + enter_error || exit < -spread {
            return None;
        }
        let is_too_close_to_call = is_graze || enter > length - enter_error || exit < spread;
        if is_too_close_to_call && !touches() {
            return None;
        }
        let is_tied = self.second_enter >= enter - self.error_bound;
        Some(Entry {
            distance: enter.max(0.0).min(length),
            normal: self.normal,
            is_corner: is_graze || is_tied || enter <= enter_error,
            is_on_arc: false,
            face_margin: 0.0,
        })
    }
}
