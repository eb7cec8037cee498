//! The phase in which a walker goes across `up`: along the ground if it stands
//! on any, and level if not.

use super::walk::Walk;
use crate::math::Vec64;
use crate::motion::deflect::Steering;
use crate::query::ContactPlane;

/// In strides of this many of its widths, a walker finds each ledge and pit.
const STRIDE_WIDTHS: f64 = 0.5;

/// A run is cut into at most this many strides. A faster walker can skim over
/// a pit that it would fit in.
const MAX_STRIDES: f64 = 32.0;

/// The budget: how many steps one stride climbs.
const MAX_CLIMBS: usize = 64;

/// What a run's distance is measured along.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Measure {
    /// Along slopes, and level over steps.
    Ground,
    /// Level everywhere.
    Level,
}

impl Walk<'_> {
    /// Runs a signed `distance`. If it `snaps`, it follows the ground down as
    /// well as up.
    #[inline]
    pub fn run_along_ground(&mut self, distance: f64, snaps: bool) {
        if distance == 0.0 {
            return;
        }
        let mut left = distance + self.take_run_remainder();
        if snaps && self.last_ground.is_some() {
            let extent = self.mover.shape.rough_extent(self.limits.forward());
            let longest = STRIDE_WIDTHS * (extent.high - extent.low);
            let mut strides = 1.0;
            let mut stride = left;
            if longest > 0.0 && left.abs() > longest {
                strides = libm::ceil(left.abs() / longest).min(MAX_STRIDES);
                stride = left / strides;
            }
            for done in 1..=strides as u32 {
                let is_through = self.stride(stride, Measure::Ground);
                self.snap_to_ground(stride);
                left = stride * (strides - f64::from(done));
                if !is_through {
                    return;
                } else if self.last_ground.is_none() {
                    break;
                }
            }
        }
        if left != 0.0 {
            self.stride(left, Measure::Ground);
        }
    }

    /// The distance that rounding took from the last run.
    #[inline]
    fn take_run_remainder(&mut self) -> f64 {
        let forward = self.limits.forward();
        let level = forward.dot(self.mover.remainder);
        self.mover.remainder = self.mover.remainder - forward * level;
        level / self.slope_underfoot().dot(self.limits.up)
    }

    /// The normal of the slope that a stride starts along.
    #[inline]
    fn slope_underfoot(&self) -> Vec64 {
        match self.last_ground {
            Some(ground) if !ground.is_corner && self.limits.is_floor(ground.normal) => {
                ground.normal
            }
            _ => self.limits.up,
        }
    }

    /// Goes forward and up any steps. Returns whether it got all the way.
    #[inline]
    pub fn stride(&mut self, distance: f64, measure: Measure) -> bool {
        let mut left = distance;
        for _ in 0..MAX_CLIMBS {
            let checkpoint = self.mover.checkpoint();
            let share_left = self.go_forward(left, measure);
            let Some(&wall) = self.last_wall_since(checkpoint) else {
                return share_left.is_none();
            };
            if let Some(share) = share_left
                && self.last_ground.is_some()
                && let Some(rest) = self.climb_step(left * share, distance, &wall)
            {
                if rest == 0.0 {
                    return true;
                }
                left = rest;
            } else {
                self.wall = Some(wall);
                return share_left.is_none();
            }
        }
        self.mover.is_cut_short = true;
        false
    }

    /// Goes along floors until something else stops it, and gives the share
    /// that is left then.
    #[inline]
    fn go_forward(&mut self, distance: f64, measure: Measure) -> Option<f64> {
        let limits = self.limits;
        let level = limits.forward() * distance;
        let along_floor = |normal: Vec64, is_level: bool| {
            let stretch = if is_level { normal.dot(limits.up) } else { 1.0 };
            normal.perp() * (distance / stretch)
        };
        let is_airborne = self.last_ground.is_none();
        let steer = |plane: &ContactPlane| {
            if limits.is_floor(plane.normal) {
                // A round foot rolls over an edge at the pace of a flat one.
                return Some(along_floor(
                    plane.normal,
                    measure == Measure::Level || plane.patch.corner.is_some(),
                ));
            }
            // A steep slope is not climbed, and a low roof does not press a
            // body into the floor.
            let along = level.clipped(plane.normal);
            (is_airborne && along.dot(limits.up) <= 0.0).then_some(along)
        };
        self.landing = None;
        let start = along_floor(self.slope_underfoot(), measure == Measure::Level);
        self.mover.go_shoving(
            start,
            Steering::Custom {
                goal: level,
                steer: &steer,
            },
        )
    }
}
