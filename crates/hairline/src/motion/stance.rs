//! What counts as ground under a walker.

use super::route::{Bump, Route, Steering};
use crate::math::{Vec2, Vec64, sqrt64};
use crate::shape::Placed;
use crate::world::WorldError;

/// A walker's settings in f64.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    pub up: Vec64,
    /// The least that a floor's normal points up.
    flatness: f64,
    /// The steepest floor's rise over its run.
    pub steepest: f64,
    /// How high above the body's position the corner of a step can be and still bear a round foot.
    knee: f64,
}

impl Stance {
    pub fn new(
        body: Placed,
        up: Vec2,
        max_slope: f32,
        step_height: f32,
    ) -> Result<Self, WorldError> {
        if up == Vec2::ZERO || !up.is_finite() {
            return Err(WorldError::BadUp { up });
        } else if !(0.0..1.57).contains(&max_slope) {
            return Err(WorldError::BadSlope { radians: max_slope });
        } else if !(0.0..=1e12).contains(&step_height) {
            return Err(WorldError::BadStepHeight {
                height: step_height,
            });
        }
        // A slope drawn at exactly the limit is a floor, however its corners were rounded.
        let (up, flatness) = (
            Vec64::from(up).polar().0,
            libm::cos(max_slope.into()) - 1e-4,
        );
        let steepest = sqrt64(1.0 - flatness * flatness) / flatness.max(1e-3);
        let knee = match body.as_convex() {
            Some(piece) if piece.convex.radius() == 0.0 => f64::NEG_INFINITY,
            _ => up.dot(body.extreme(-up)) + 1.001 * f64::from(step_height),
        };
        Ok(Self {
            up,
            flatness,
            steepest,
            knee,
        })
    }

    pub fn is_floor(self, normal: Vec64) -> bool {
        normal.dot(self.up) >= self.flatness
    }

    /// Whether it stands on this. A round foot meets the corner of a step at a steep angle, and stands on
    /// it all the same.
    pub fn bears(self, bump: &Bump) -> bool {
        let is_low = self.up.dot((bump.hit.point - bump.hit.position).into()) <= self.knee;
        self.is_floor(bump.normal)
            || (is_low
                && bump.normal.dot(self.up) > 0.0
                && bump.sides.iter().any(|&side| self.is_floor(side)))
    }

    /// Goes straight down if there is floor within `distance`, or within rounding, and else stays.
    pub fn descend(self, route: &mut Route, distance: f64) -> bool {
        let (corners, bumps) = (route.trail.len(), route.bumps.len());
        let reach = distance + 8.0 * route.grain() + 1e-6 * f64::from(route.mover.geometry.reach());
        route.go(self.up * -reach, Steering::Along(&|_, _| None));
        let has_landed = route.bumps[bumps..].iter().any(|bump| self.bears(bump));
        if !has_landed {
            route.trail.truncate(corners);
            route.bumps.truncate(bumps);
        }
        has_landed
    }
}
