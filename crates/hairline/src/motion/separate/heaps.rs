//! Laying out bodies that are heaped on one point. Pair by pair, their pushes
//! would nearly cancel.

use crate::math::{Vec64, sqrt64};

/// A sunflower's radius over the root of its bodies' area. They would just fit
/// at 1/√π, which is 0.56, and the rounds make up the rest.
const SPACING: f64 = 0.5;

/// Turning by this angle again and again spreads points most evenly: π(3 − √5).
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

/// The direction of a sunflower's seed with this number.
pub(super) fn seed_direction(number: u32) -> Vec64 {
    Vec64::from_angle(GOLDEN_ANGLE * f64::from(number))
}

/// Places for bodies, from a point outwards, like the seeds of a sunflower.
#[derive(Default)]
pub(super) struct Sunflower {
    count: u32,
    area: f64,
}

impl Sunflower {
    /// The place of the next body, measured from the point.
    pub fn next_place(&mut self, width: f64) -> Vec64 {
        let place = seed_direction(self.count) * (SPACING * sqrt64(self.area));
        self.count += 1;
        self.area += width * width;
        place
    }
}
