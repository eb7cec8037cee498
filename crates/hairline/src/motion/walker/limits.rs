//! A walker's settings, checked, and how they sort surfaces into floors, walls
//! and ceilings.

use crate::math::tolerance::{ALONG_F32_AXIS, SLOPE_ALLOWANCE, STEP_ALLOWANCE};
use crate::math::{Vec2, Vec64, sqrt64};
use crate::query::ContactPlane;
use crate::shape::MAX_COORDINATE;
use crate::world::WorldError;

/// Just short of a quarter turn, where a floor would be a wall.
const MAX_SLOPE: f32 = 1.57;

/// The steepest floor, in the forms that each step needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct MaxSlope {
    pub radians: f32,
    /// The least that a floor's normal points up.
    flatness: f64,
    /// Its rise over its run.
    pub gradient: f64,
}

impl MaxSlope {
    /// A bad angle is refused by the step that uses it.
    pub fn new(radians: f32) -> Self {
        let flatness = libm::cos(radians.into()) - SLOPE_ALLOWANCE;
        Self {
            radians,
            flatness,
            gradient: sqrt64(1.0 - flatness * flatness) / flatness,
        }
    }
}

/// A walker's limits, checked and in f64.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// A unit vector.
    pub up: Vec64,
    pub max_slope: MaxSlope,
    pub step_height: f64,
    pub corner_correction: f64,
}

impl Limits {
    #[inline]
    pub fn new(
        up: Vec2,
        max_slope: MaxSlope,
        step_height: f32,
        corner_correction: f32,
    ) -> Result<Self, WorldError> {
        if up == Vec2::ZERO || !up.is_finite() {
            return Err(WorldError::BadUp { up });
        } else if !(0.0..MAX_SLOPE).contains(&max_slope.radians) {
            return Err(WorldError::BadSlope {
                radians: max_slope.radians,
            });
        } else if !(0.0..=MAX_COORDINATE).contains(&step_height) {
            return Err(WorldError::BadStepHeight {
                height: step_height,
            });
        }
        Ok(Self {
            up: Vec64::from(up).polar().0,
            max_slope,
            step_height: STEP_ALLOWANCE * f64::from(step_height),
            corner_correction: WorldError::check_corner_correction(corner_correction)?,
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

    /// The farthest that a walker looks down for ground after a `stride`. At a
    /// peak it has gone up one slope's line, and has another's to come down.
    #[inline]
    pub fn snap_distance(&self, stride: f64) -> f64 {
        let one_slope = stride.abs() * self.max_slope.gradient;
        self.step_height + one_slope + one_slope
    }

    /// Whether a normal is within the slope limit of `facing`.
    #[inline]
    pub fn faces(&self, normal: Vec64, facing: Vec64) -> bool {
        normal.dot(facing) >= self.max_slope.flatness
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
