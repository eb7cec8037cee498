//! A way out by trial, for when the search has given up.

use core::f64::consts::TAU;

use super::problem::{Exit, Problem};
use crate::math::{SMALLEST_F32, Vec64};
use crate::query::obstacles::Obstacles;

/// Positions are tried on rings that each grow by this much.
const RING_GROWTH: f64 = 1.25;
const RING_POSITIONS: u32 = 16;
const BISECTIONS: u32 = 12;

/// Tries ever wider rings of positions from a `radius` on, and draws the first
/// good one back in.
pub(super) fn some_exit<O: Obstacles>(problem: Problem<O>, radius: f64) -> Option<Exit> {
    let start = problem.mover.pose.position64();
    let is_good = |offset: Vec64| {
        let position = (start + offset).round();
        problem.is_clear_at(position) && problem.is_reachable(offset, position)
    };
    // Any smaller ring would be lost to rounding.
    let least = problem.mover.seam_height().max(SMALLEST_F32.into());
    let mut radius = radius.max(least);
    while radius < problem.limit().min(f32::MAX.into()) && !problem.is_hopeless() {
        let outer_radius = (RING_GROWTH * radius).min(problem.limit());
        for index in 0..RING_POSITIONS {
            let direction = Vec64::from_angle(TAU * f64::from(index) / f64::from(RING_POSITIONS));
            let mut good = direction * outer_radius;
            if !is_good(good) {
                continue;
            }
            let mut bad = direction * radius;
            for _ in 0..BISECTIONS {
                let middle = (good + bad) * 0.5;
                if is_good(middle) {
                    good = middle;
                } else {
                    bad = middle;
                }
            }
            let position = (start + good).round();
            let offset = Vec64::from(position) - start;
            let normal = offset.normalize_or(direction);
            return Some(Exit {
                offset,
                normal,
                position,
            });
        }
        radius *= RING_GROWTH;
    }
    None
}
