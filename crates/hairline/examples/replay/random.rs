//! Seeded input that any language can repeat: the generator works on 32 bits,
//! and the only trigonometry is the library's.

use hairline::{Pose, Vec2};

/// Marsaglia's xorshift32.
#[derive(Clone, Debug)]
pub struct Random(pub u32);

impl Random {
    /// A whole number from 0 up to, but not including, `end`.
    pub fn below(&mut self, end: u32) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0 % end
    }

    /// A number from `low` to `high`. It is worked out in f64, which is all that
    /// some languages have, and rounded once.
    pub fn between(&mut self, low: f64, high: f64) -> f32 {
        const STEPS: u32 = 1 << 24;
        let share = f64::from(self.below(STEPS)) / f64::from(STEPS);
        (low + (high - low) * share) as f32
    }

    /// A point with both coordinates within `half` of zero.
    pub fn point(&mut self, half: f64) -> Vec2 {
        let x = self.between(-half, half);
        let y = self.between(-half, half);
        Vec2::new(x, y)
    }

    /// A simple ring of points, each from `inner` to `outer` away from the
    /// origin. It is convex if the two are the same.
    pub fn ring(&mut self, count: u32, inner: f64, outer: f64) -> Vec<Vec2> {
        let sector = 360.0 / f64::from(count);
        let mut ring = Vec::new();
        for corner in 0..count {
            let start = f64::from(corner) * sector;
            let degrees = self.between(start, start + 0.8 * sector);
            let radius = self.between(inner, outer);
            ring.push(Pose::from_degrees(Vec2::ZERO, degrees).to_world([radius, 0.0]));
        }
        ring
    }
}
