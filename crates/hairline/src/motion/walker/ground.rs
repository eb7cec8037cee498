//! What a walker can stand on: slopes within its limit, the edges of steps
//! within its step height, and a wedge that holds it from both sides.

use crate::math::tolerance::{SLOPE_ALLOWANCE, STANDING_SEAMS, STEP_ALLOWANCE};
use crate::math::{Vec2, Vec64, sqrt64};
use crate::motion::deflect::Steering;
use crate::motion::mover::{Collision, Mover};
use crate::query::ContactPlane;
use crate::world::{BodyKind, WorldError};

/// Just short of a quarter turn, where a floor would be a wall.
const MAX_SLOPE: f32 = 1.57;

/// The most that a shape can measure.
const MAX_STEP_HEIGHT: f32 = 1e12;

/// A round foot rolls down off an edge in this many straight pieces.
const ROLL_PIECES: u32 = 4;

/// A walker's limits, checked and in f64.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// A unit vector.
    pub up: Vec64,
    /// The least that a floor's normal points up.
    flatness: f64,
    /// The steepest floor's rise over its run.
    pub steepest: f64,
    pub step_height: f64,
}

impl Limits {
    #[inline]
    pub fn new(up: Vec2, max_slope: f32, step_height: f32) -> Result<Self, WorldError> {
        if up == Vec2::ZERO || !up.is_finite() {
            return Err(WorldError::BadUp { up });
        } else if !(0.0..MAX_SLOPE).contains(&max_slope) {
            return Err(WorldError::BadSlope { radians: max_slope });
        } else if !(0.0..=MAX_STEP_HEIGHT).contains(&step_height) {
            return Err(WorldError::BadStepHeight {
                height: step_height,
            });
        }
        let flatness = libm::cos(max_slope.into()) - SLOPE_ALLOWANCE;
        Ok(Self {
            up: Vec64::from(up).polar().0,
            flatness,
            steepest: sqrt64(1.0 - flatness * flatness) / flatness,
            step_height: STEP_ALLOWANCE * f64::from(step_height),
        })
    }

    /// The direction of a positive run.
    #[inline]
    pub fn forward(&self) -> Vec64 {
        self.up.perp()
    }

    #[inline]
    pub fn is_floor(&self, normal: Vec64) -> bool {
        normal.dot(self.up) >= self.flatness
    }

    #[inline]
    pub fn is_ceiling(&self, normal: Vec64) -> bool {
        self.is_floor(-normal)
    }

    #[inline]
    pub fn is_wall(&self, normal: Vec64) -> bool {
        !self.is_floor(normal) && !self.is_ceiling(normal)
    }

    /// The height of the point at which a plane is touched.
    pub fn height_of(&self, plane: &ContactPlane) -> f64 {
        self.up.dot(plane.patch.point)
    }

    /// Takes a mover straight down, if there is ground within `distance` or
    /// within rounding, and gives that ground. Otherwise the mover stays.
    #[inline]
    pub fn land(&self, mover: &mut Mover, distance: f64) -> Option<Collision> {
        let checkpoint = mover.checkpoint();
        self.lower(mover, distance);
        let ground = self.ground_among(mover, mover.collisions_since(checkpoint));
        if ground.is_none() {
            mover.rewind(checkpoint);
        }
        ground
    }

    #[inline]
    fn lower(&self, mover: &mut Mover, distance: f64) {
        mover.go(
            self.up * -(distance + self.hover(mover)),
            Steering::Straight,
        );
    }

    /// How far above the ground rounding can have left a mover.
    #[inline]
    pub fn hover(&self, mover: &Mover) -> f64 {
        STANDING_SEAMS * mover.rounding()
    }

    /// Of the collisions that have just stopped a mover's descent, the one that it stands on.
    #[inline]
    pub fn ground_among(&self, mover: &Mover, collisions: &[Collision]) -> Option<Collision> {
        if let Some(floor) = self.widest(mover, collisions, self.up) {
            return Some(floor);
        }
        let mut below = collisions
            .iter()
            .filter(|collision| collision.plane.normal.dot(self.up) > 0.0);
        let lean = |collision: &Collision| collision.plane.normal.dot(self.forward());
        let is_wedged =
            collisions.iter().any(|a| lean(a) > 0.0) && collisions.iter().any(|b| lean(b) < 0.0);
        if is_wedged {
            let flatness = |collision: &Collision| collision.plane.normal.dot(self.up);
            return below
                .copied()
                .reduce(|a, b| if flatness(&b) > flatness(&a) { b } else { a });
        }
        below
            .find(|collision| self.is_on_step(mover, &collision.plane))
            .copied()
    }

    /// Of the collisions that face a way within the slope limit, the one that
    /// bears most of the body. Of equals, one that can move carries the walker.
    #[inline]
    pub fn widest(
        &self,
        mover: &Mover,
        collisions: &[Collision],
        facing: Vec64,
    ) -> Option<Collision> {
        let rank = |collision: &Collision| {
            let plane = &collision.plane;
            let body = mover.solids.view.bodies.at(plane.key.obstacle);
            let can_move = body.is_some_and(|(_, body)| body.kind() != BodyKind::Fixed);
            // Rounding to f32 lets equals tie.
            (
                plane.patch.length as f32,
                can_move,
                plane.normal.dot(facing) as f32,
                core::cmp::Reverse(plane.key),
            )
        };
        let mut best: Option<&Collision> = None;
        for collision in collisions {
            let is_flat_enough = collision.plane.normal.dot(facing) >= self.flatness;
            if is_flat_enough && best.is_none_or(|best| rank(collision) > rank(best)) {
                best = Some(collision);
            }
        }
        best.copied()
    }

    /// Whether a steep plane is part of a step. A round foot meets the edge of
    /// a step at a steep angle, and a slow walker lands on a leaning riser.
    #[inline(never)]
    fn is_on_step(&self, mover: &Mover, plane: &ContactPlane) -> bool {
        if self.step_height == 0.0 {
            return false;
        }
        let Some(base) = self.height_of_ground_below(mover, plane) else {
            return false;
        };
        let highest = base + self.step_height + mover.rounding();
        self.height_of(plane) <= highest
            && (self.is_edge_of_floor(plane) || self.has_top_below(mover, plane, highest))
    }

    fn is_edge_of_floor(&self, plane: &ContactPlane) -> bool {
        plane
            .patch
            .corner
            .is_some_and(|sides| sides.iter().any(|&side| self.is_floor(side)))
    }

    /// Rolls down off a steep plane for a step's height, to the next floor or edge of one.
    fn height_of_ground_below(&self, mover: &Mover, from: &ContactPlane) -> Option<f64> {
        let piece = self.up * -((self.step_height + mover.rounding()) / f64::from(ROLL_PIECES));
        let is_ground = |plane: &ContactPlane| {
            // Two parts can share the edge that it starts on.
            let is_elsewhere = (plane.patch.point - from.patch.point).length() > mover.rounding();
            self.is_floor(plane.normal)
                || (is_elsewhere
                    && self.is_edge_of_floor(plane)
                    && self.height_of(plane) <= self.height_of(from))
        };
        // Along a plane, it loses as much height as it would in the open.
        let steer = |plane: &ContactPlane| {
            let along = piece.clipped(plane.normal);
            (!is_ground(plane)).then(|| along * (piece.dot(piece) / along.dot(piece)))
        };
        let mut trial = mover.fork();
        for _ in 0..ROLL_PIECES {
            trial.go(
                piece,
                Steering::Custom {
                    goal: piece,
                    steer: &steer,
                },
            );
            if let Some(ground) = trial
                .collisions
                .iter()
                .find(|collision| is_ground(&collision.plane))
            {
                return Some(self.height_of(&ground.plane));
            }
        }
        None
    }

    /// Whether a steep plane leads to a floor that is no higher than `highest`.
    fn has_top_below(&self, mover: &Mover, plane: &ContactPlane, highest: f64) -> bool {
        let uphill = self.forward() * -plane.normal.dot(self.forward()).signum();
        let sole = mover.position() + mover.shape.extreme(-self.up);
        let lift = highest - self.up.dot(sole);
        // The sole has to get over the point of contact, and then over the rest of the riser.
        let to_contact = uphill.dot(plane.patch.point - sole).max(0.0);
        let longest_riser = self.step_height / self.steepest;
        [to_contact, to_contact + longest_riser]
            .into_iter()
            .any(|distance| {
                let mut trial = mover.fork();
                trial.go(self.up * lift, Steering::Straight);
                trial.go(uphill * distance, Steering::Straight);
                trial.collisions.clear();
                self.lower(&mut trial, self.step_height);
                let top = self.widest(&trial, &trial.collisions, self.up);
                top.is_some_and(|top| self.height_of(&top.plane) <= highest)
            })
    }
}
