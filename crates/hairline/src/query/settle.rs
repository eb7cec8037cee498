//! Rounds a position that is clear in real numbers to one that is clear in f32.

use crate::math::{Vec2, Vec64, ulp};

/// A position that is meant to touch something.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Landing {
    pub start: Vec2,
    pub offset: Vec64,
    /// Points away from what is touched.
    pub away: Vec64,
    /// A bound on the error of `offset`.
    pub noise: f64,
}

impl Landing {
    /// The first position that passes `is_clear`, among the nearest f32 one and a few around it.
    pub fn settle(self, mut is_clear: impl FnMut(Vec2) -> bool) -> Option<Vec2> {
        // Near zero, f32 is finer than the noise, and a coordinate of 1e-17 was meant to be 0.
        let tidy = |start: f32, offset: f64| {
            let target = f64::from(start) + offset;
            if offset != 0.0 && target.abs() <= self.noise { 0.0 } else { target }
        };
        let target = Vec64::new(tidy(self.start.x, self.offset.x), tidy(self.start.y, self.offset.y));
        let nearest = target.round();
        if is_clear(nearest) {
            return Some(nearest);
        }
        let step = Vec64::new(ulp(nearest.x).max(self.noise), ulp(nearest.y).max(self.noise));
        let sign = |value: f64| if value == 0.0 { 0.0 } else { value.signum() };
        let out = Vec64::new(sign(self.away.x), sign(self.away.y));
        let mut ring = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]
            .map(|(x, y)| Vec64::new(f64::from(x), f64::from(y)));
        // Most nearly outwards first, then onwards, so that mirror images are tried in the same order.
        let rank = |way: &Vec64| (-way.dot(self.away) / way.length(), -way.dot(self.offset));
        ring.sort_unstable_by(|a, b| {
            (rank(a), (a.x, a.y)).partial_cmp(&(rank(b), (b.x, b.y))).unwrap_or(core::cmp::Ordering::Equal)
        });

        let stepped =
            |way: Vec64| (Vec64::from(nearest) + Vec64::new(way.x * step.x, way.y * step.y)).round();
        let mut tries =
            ring.into_iter().chain([out * 2.0, out * 4.0]).map(stepped).chain([self.on_grid(target)]);
        tries.find(|&position| position != nearest && is_clear(position))
    }

    /// The roundest position within the noise, which is where a hole that fits exactly will be.
    fn on_grid(self, target: Vec64) -> Vec2 {
        let grid = libm::scalbn(4.0, libm::ilogb(self.noise.max(1e-300)));
        Vec64::new(libm::round(target.x / grid) * grid, libm::round(target.y / grid) * grid).round()
    }
}
