//! A walker's settings, checked, and how they sort surfaces into floors, walls and ceilings.

use crate::math::tolerance::{ALONG_F32_AXIS, SLOPE_ALLOWANCE, STEP_ALLOWANCE};
use crate::math::{Vec2, Vec64, sqrt64};
use crate::query::ContactPlane;
use crate::world::WorldError;

/// Just short of a quarter turn, where a floor would be a wall.
const MAX_SLOPE: f32 = 1.57;

/// The most that a shape can measure.
const MAX_STEP_HEIGHT: f32 = 1e12;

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

    /// A move's run across `up`, and its rise along it.
    #[inline]
    pub fn run_and_rise(&self, delta: Vec64) -> [f64; 2] {
        let rounding = ALONG_F32_AXIS * delta.taxicab();
        [self.forward(), self.up].map(|axis| {
            let part = axis.dot(delta);
            if part.abs() > rounding { part } else { 0.0 }
        })
    }

    /// Whether a normal is within the slope limit of `facing`.
    #[inline]
    pub fn faces(&self, normal: Vec64, facing: Vec64) -> bool {
        normal.dot(facing) >= self.flatness
    }

    #[inline]
    pub fn is_floor(&self, normal: Vec64) -> bool {
        self.faces(normal, self.up)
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
}
