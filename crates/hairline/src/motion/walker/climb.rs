//! Getting up a step: lift, go forward, and land.
//!
//! A trial lifts by the whole step height, to find the top. The path that is
//! taken lifts only as far as that, so it meets no sensor above its way.

use super::ground::land;
use super::walk::Walk;
use crate::math::Vec64;
use crate::math::tolerance::{PARALLEL, TOEHOLD_SEAMS};
use crate::motion::deflect::Steering;
use crate::motion::mover::{Collision, Mover};
use crate::query::PairKey;

/// A trial that finds no tread is made again over half the distance, this many
/// times.
const MAX_HALVINGS: u32 = 3;

/// The way onto a step, measured from its foot.
#[derive(Clone, Copy)]
struct Climb {
    /// The height that the trial went across at.
    lift: f64,
    /// A level move.
    across: Vec64,
    /// The height that it ends at.
    rise: f64,
}

impl Walk<'_> {
    /// Climbs a `riser` that has stopped a `stride` with the distance `left`,
    /// and gives what is left after that. `None` if it is a wall.
    pub fn climb_step(&mut self, left: f64, stride: f64, riser: &Collision) -> Option<f64> {
        if self.limits.step_height == 0.0 || !self.mover.shoves.is_empty() {
            return None;
        }
        let heading = self.limits.forward() * stride.signum();
        let climb = self.find_step(heading, left.abs(), riser)?;

        let before = self.mover.clone();
        self.mover.forget_collisions_here();
        if left.abs() <= PARALLEL * stride.abs() {
            // It has ended flush with the step, which is still no wall.
            return Some(0.0);
        }
        let ground = self.last_ground;
        let mut has_climbed = self.take_climb(climb, climb.rise.max(0.0));
        if !has_climbed {
            // Something between here and the tread is higher than the tread.
            has_climbed = self.take_climb(climb, climb.lift);
        }
        if !has_climbed {
            let shoves = core::mem::take(&mut self.mover.shoves);
            self.mover = before;
            self.mover.shoves = shoves;
            self.last_ground = ground;
            return None;
        }
        let rest = left.abs() - climb.across.length();
        Some(if rest <= PARALLEL * stride.abs() {
            0.0
        } else {
            rest.copysign(stride)
        })
    }

    fn find_step(&self, heading: Vec64, distance: f64, riser: &Collision) -> Option<Climb> {
        let limits = &self.limits;
        let base = land(limits, &mut self.mover.fork(), limits.step_height)?;
        let highest = limits.height_of(&base.plane) + limits.step_height + self.mover.seam_height();

        // What it can shove is no reason not to try.
        let gives_way = |key: PairKey| {
            key.obstacle != base.plane.key.obstacle
                && self
                    .mover
                    .yields
                    .is_some_and(|yields| yields(key.obstacle, -limits.up))
        };
        let mut lifted = self.mover.fork();
        lifted.solids = lifted.solids.passing(&gives_way);
        lifted.go(
            limits.up * (limits.step_height + self.mover.seam_height()),
            Steering::Straight,
        );
        let lift = limits.up.dot(lifted.offset() - self.mover.offset());

        let seam = seam_with(&self.mover, riser);
        let toehold = TOEHOLD_SEAMS * seam;
        let mut distance = distance.max(toehold);
        for _ in 0..=MAX_HALVINGS {
            let mut trial = lifted.fork();
            trial.go(heading * distance, Steering::Straight);
            distance = heading.dot(trial.offset() - lifted.offset());
            if distance <= seam {
                return None;
            }
            if let Some(tread) = land(limits, &mut trial, lift + limits.step_height)
                && limits.height_of(&tread.plane) <= highest
            {
                let rise = limits.up.dot(trial.offset() - self.mover.offset());
                return Some(Climb {
                    lift,
                    across: heading * distance,
                    rise,
                });
            }
            distance *= 0.5;
        }
        None
    }

    /// Makes a climb, going across at the height `lift`. If that is blocked it
    /// stays where it is.
    fn take_climb(&mut self, climb: Climb, lift: f64) -> bool {
        let checkpoint = self.mover.checkpoint();
        let collision_count = self.mover.collisions.len();
        let mut has_arrived = true;
        for leg in [self.limits.up * lift, climb.across] {
            let share_left = self
                .mover
                .go_shoving(leg, Steering::Straight)
                .unwrap_or(0.0);
            has_arrived &= share_left * leg.length() <= self.mover.seam_height();
        }
        // The trial went no farther than it could, so these held nothing back.
        self.mover.collisions.truncate(collision_count);
        if has_arrived && self.land(lift - climb.rise) {
            return true;
        }
        self.mover.rewind(checkpoint);
        false
    }
}

/// The seam height between a mover and the body of a collision.
fn seam_with(mover: &Mover, collision: &Collision) -> f64 {
    let body = mover.solids.view.bodies.at(collision.plane.key.obstacle);
    let seam = body.map_or(0.0, |(_, body)| body.placed().seam_height());
    seam.max(mover.seam_height())
}
