//! Corner correction: the least move sideways that gets a body past what it has
//! just run into.
//!
//! Each side is tried on a fork of the mover. The fork goes aside far enough to
//! clear the parts in its way, and then tries to go ahead. Whatever it meets
//! there has to be cleared too.

use core::ops::ControlFlow;

use super::deflect::{Approach, Steering};
use super::mover::{Correction, Mover};
use crate::convex::PlacedPart;
use crate::math::tolerance::{PARALLEL, SAME_SURFACE, TOEHOLD_SEAMS};
use crate::math::{Vec2, Vec64};
use crate::query::{Obstacles, PairKey, SweepHit};

/// A slide is corrected at a flat wall only if the cosine of its angle from
/// head-on is at least this. That just takes in the diagonals of eight-way
/// controls.
const MIN_HEAD_ON: f64 = 0.7;

/// A body that drifts one way along a wall, at over this share of its speed
/// into it, is not moved the other way. That is 7°. Any more would pull a body
/// that is sliding into a door back out of it.
const MAX_DRIFT: f64 = 0.125;

/// A direction is tilted by this much to tell the two ends of a flat side
/// apart. It is more than rounding tilts a side.
const FLANK_TILT: f64 = SAME_SURFACE;

/// The budget: how many times a try at one side may find more in its way.
const MAX_TRIES: usize = 16;

/// The way past some parts, measured from where the mover hit.
#[derive(Clone, Copy, Default)]
struct Detour {
    /// How far aside it has to go.
    aside: f64,
    /// How far ahead it is then level with them.
    ahead: f64,
}

impl Mover<'_> {
    /// Moves aside if that gets it past a hit, with a share of its move `left`.
    /// Gives the share that is left after that.
    #[inline(never)]
    pub fn slip_round(&mut self, hit: &SweepHit, approach: &Approach, left: f64) -> Option<f64> {
        if left * approach.velocity.length() <= self.seam_height() {
            return None;
        }
        let ahead = way_ahead(self, hit, approach)?;
        let shift = least_shift(self, hit.key, approach.velocity, ahead)?;
        self.corner_correction -= shift.length();
        let start = self.offset();
        self.follow(shift);
        self.corrections.push(Correction {
            waypoint: self.path.len() - 1,
            shift: self.offset() - start,
        });
        if approach
            .velocity
            .normalize_or(ahead)
            .is_near(ahead, PARALLEL)
        {
            return Some(left);
        }

        // At a slant, it has to be past the corners of a door to slide along
        // its sides.
        let speed = approach.velocity.dot(ahead);
        let share = (toehold(self) / speed).min(left);
        self.follow(ahead * (speed * share));
        Some(left - share)
    }

    /// Makes a short move that has been found open. It may still have a seam to
    /// step over, or end a hair short of a wall, but it hits nothing.
    fn follow(&mut self, shift: Vec64) {
        let mut trial = self.fork();
        let first_new = trial.path.len();
        trial.go(shift, Steering::Straight);
        self.path.extend(&trial.path[first_new..]);
    }

    /// The sum of its moves aside that are still part of its path.
    #[inline]
    pub fn corrected_by(&self) -> Option<Vec2> {
        let kept = self
            .corrections
            .iter()
            .filter(|correction| correction.waypoint < self.path.len());
        let sum = kept
            .map(|correction| correction.shift)
            .reduce(|sum, shift| sum + shift);
        sum.map(Vec64::round)
    }
}

/// How far past a corner a mover has to be, for no part that it touches to take
/// that for a seam.
fn toehold(mover: &Mover) -> f64 {
    let mut seam = mover.seam_height();
    let _ = mover.solids.all_near_parts(
        mover.shape,
        mover.offset().round(),
        seam as f32,
        |_, a, b| {
            seam = seam.max(a.seam_height(b, mover.offset()));
            ControlFlow::Continue(())
        },
    );
    TOEHOLD_SEAMS * seam
}

/// The direction in which the way has to be open, if a hit is one to correct.
fn way_ahead(mover: &Mover, hit: &SweepHit, approach: &Approach) -> Option<Vec64> {
    let heading = approach.velocity.normalize_or(Vec64::X);
    if !(matches!(approach.steering, Steering::Slide) && is_on_face(mover, hit)) {
        return Some(heading);
    }
    // A door is entered square to its wall.
    let ahead = -hit.entry.normal;
    (heading.dot(ahead) >= MIN_HEAD_ON).then_some(ahead)
}

/// The least shift to either side that opens the way `ahead`.
fn least_shift(mover: &Mover, hit: PairKey, velocity: Vec64, ahead: Vec64) -> Option<Vec64> {
    let mut best: Option<(f64, Vec64)> = None;
    for side in [ahead.perp(), -ahead.perp()] {
        let drift = velocity.dot(side) / velocity.dot(ahead);
        if drift >= -MAX_DRIFT
            && let Some(distance) = distance_aside(mover, hit, [ahead, side])
            && best.is_none_or(|(least, _)| distance < least)
        {
            best = Some((distance, side));
        }
    }
    // A seam is stepped over anyway.
    let (distance, side) = best?;
    (distance > mover.seam_height()).then(|| side * distance)
}

/// Whether a hit is on a flat side of the obstacle, and not on a corner or a
/// curve.
fn is_on_face(mover: &Mover, hit: &SweepHit) -> bool {
    let mut is_face = false;
    mover.with_pair(hit.key, |a, b| {
        let patch = a.contact_patch(&b, mover.offset(), hit.entry.normal);
        is_face = patch.length > 0.0 || (patch.corner.is_none() && b.convex.radius() == 0.0);
    });
    is_face
}

/// How far towards `side` the mover has to go, and can, for the way `ahead` to
/// be open.
fn distance_aside(mover: &Mover, hit: PairKey, [ahead, side]: [Vec64; 2]) -> Option<f64> {
    let seam = mover.seam_height();
    let mut detour = Detour::default();
    mover.with_pair(hit, |a, b| {
        detour.widen([a, b], mover.offset(), [ahead, side])
    });
    for _ in 0..MAX_TRIES {
        if detour.aside > mover.corner_correction + seam {
            return None;
        }
        let mut trial = mover.fork();
        let share_left = trial.go(side * detour.aside, Steering::Straight);
        if share_left.is_some_and(|share| share * detour.aside > seam) {
            return None;
        }

        // Going ahead by as much again keeps it out of shallow dents in a wall.
        let depth = detour.ahead + detour.aside + toehold(&trial);
        let share_left = trial.go(ahead * depth, Steering::Straight);
        if share_left.is_none() {
            return Some(detour.aside);
        }
        let before = detour.aside;
        for collision in trial.collisions_here() {
            trial.with_pair(collision.plane.key, |a, b| {
                detour.widen([a, b], mover.offset(), [ahead, side])
            });
        }
        if detour.aside <= before {
            return None;
        }
    }
    None
}

impl Detour {
    /// Makes it lead past `b` too, for a part `a` that starts at `offset`.
    fn widen(&mut self, [a, b]: [PlacedPart; 2], offset: Vec64, [ahead, side]: [Vec64; 2]) {
        let mut aside = a.overlap_along(b, side) - side.dot(offset);
        if a.are_both_thin(b) {
            // If they were left in line, nothing would tell which side is
            // which.
            aside += TOEHOLD_SEAMS * a.seam_height(b, offset);
        }
        self.aside = self.aside.max(aside);

        // Of a flat flank, the end that comes first counts.
        let flank = (side - ahead * FLANK_TILT).normalize_or(side);
        let own = a.pose.position64() + offset + a.support_point(-flank);
        let other = b.pose.position64() + b.support_point(flank);
        self.ahead = self.ahead.max(ahead.dot(other - own));
    }
}
