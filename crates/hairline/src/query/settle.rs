//! Rounds a position that is clear in real numbers to one that is clear in f32.

use super::along::first_blockage;
use super::obstacles::Obstacles;
use crate::convex::{Entry, Line, Piece};
use crate::math::{Vec2, Vec64, ulp};
use crate::shape::Placed;

const NEIGHBOURS: [Vec64; 8] = [
    Vec64::new(1.0, 0.0),
    Vec64::new(-1.0, 0.0),
    Vec64::new(0.0, 1.0),
    Vec64::new(0.0, -1.0),
    Vec64::new(1.0, 1.0),
    Vec64::new(-1.0, 1.0),
    Vec64::new(1.0, -1.0),
    Vec64::new(-1.0, -1.0),
];

/// A position that is meant to touch something.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Landing {
    pub start: Vec2,
    pub offset: Vec64,
    /// Points away from what is touched, or is zero.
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
            if offset != 0.0 && target.abs() <= self.noise {
                0.0
            } else {
                target
            }
        };
        let target = Vec64::new(
            tidy(self.start.x, self.offset.x),
            tidy(self.start.y, self.offset.y),
        );
        let nearest = target.round();
        if is_clear(nearest) {
            return Some(nearest);
        }
        let step = Vec64::new(
            ulp(nearest.x).max(self.noise),
            ulp(nearest.y).max(self.noise),
        );
        let stepped = |way: Vec64| {
            (Vec64::from(nearest) + Vec64::new(way.x * step.x, way.y * step.y)).round()
        };

        // The eight neighbours, the nearest to the target first, and of equals the more outward.
        let error = Vec64::from(nearest) - target;
        let mut ranks = NEIGHBOURS.map(|way| {
            let off = error + Vec64::new(way.x * step.x, way.y * step.y);
            off.dot(off) * (1.0 - 1e-6 * way.dot(self.away))
        });
        for _ in 0..8 {
            let next = (1..8).fold(0, |best, i| if ranks[i] < ranks[best] { i } else { best });
            if is_clear(stepped(NEIGHBOURS[next])) {
                return Some(stepped(NEIGHBOURS[next]));
            }
            ranks[next] = f64::INFINITY;
        }
        let sign = |value: f64| if value == 0.0 { 0.0 } else { value.signum() };
        let farther = stepped(Vec64::new(sign(self.away.x), sign(self.away.y)) * 2.0);
        [self.on_grid(target), farther]
            .into_iter()
            .find(|&position| position != nearest && is_clear(position))
    }

    /// The f32 position on the `away` side in each coordinate, if that is surely off the plane that is touched.
    #[inline]
    pub fn off_plane(self) -> Option<Vec2> {
        let target = Vec64::from(self.start) + self.offset;
        let outward = |target: f64, away: f64| {
            let nearest = target as f32;
            let is_short = (f64::from(nearest) - target) * away < 0.0;
            let bits = if (target > 0.0) == (away > 0.0) {
                1
            } else {
                u32::MAX
            };
            f32::from_bits(nearest.to_bits().wrapping_add(bits * u32::from(is_short)))
        };
        let position = Vec2::new(
            outward(target.x, self.away.x),
            outward(target.y, self.away.y),
        );
        // On a plane along an axis, the nearest position is often an exact touch, which is better.
        let is_plain =
            (self.away.x * self.away.y != 0.0) & (target.x.abs().min(target.y.abs()) > self.noise);
        let height = self.away.dot(Vec64::from(position) - target);
        (is_plain & position.is_finite() & (height > 8.0 * self.noise)).then_some(position)
    }

    /// The roundest position within the noise, which is where a hole that fits exactly will be.
    fn on_grid(self, target: Vec64) -> Vec2 {
        let grid = libm::scalbn(4.0, libm::ilogb(self.noise.max(1e-300)));
        Vec64::new(
            libm::round(target.x / grid) * grid,
            libm::round(target.y / grid) * grid,
        )
        .round()
    }
}

/// Whether `mover`, having got as far as `offset`, may be rounded to `position`: it has to be clear
/// there, and a slender one must not jump a wall on the way.
pub(super) fn can_rest(
    mover: Placed,
    obstacles: &impl Obstacles,
    offset: Vec64,
    position: Vec2,
) -> bool {
    let step = Vec64::from(position) - mover.pose.position64() - offset;
    let (direction, length) = step.polar();
    let line = Line {
        from: offset,
        direction,
    };
    let is_one_sided =
        |key, _: &Piece, b: &Piece, _: &Entry| obstacles.solid_side(key, b).is_some();
    let jumps = || {
        first_blockage(mover, obstacles, line, length, is_one_sided)
            .is_some_and(|hit| hit.entry.distance < length)
    };
    obstacles.admit(mover, position)
        && !(length > 0.0 && length >= f64::from(mover.geometry.thickness) && jumps())
}

/// The f32 position for a clear `mover` that went along `trail`, a list of offsets that starts at zero.
/// In a narrow wedge nothing near the end may be clear, so it backs up along the trail, at worst to its start.
pub(crate) fn come_to_rest(
    mover: Placed,
    obstacles: &impl Obstacles,
    trail: &[Vec64],
    noise: f64,
) -> Vec2 {
    let (start, mut trail) = (mover.pose.position(), trail);
    let (mut offset, mut step) = (trail[trail.len() - 1], 0.0f64);
    loop {
        if let Some(position) = (Landing {
            start,
            offset,
            away: Vec64::ZERO,
            noise,
        })
        .settle(|position| can_rest(mover, obstacles, offset, position))
        {
            return position;
        }
        step = (2.0 * step).max(noise).max(
            mover
                .pose
                .with_position((Vec64::from(start) + offset).round())
                .grain()
                .min(1e32),
        );
        let mut back = step;
        loop {
            let [rest @ .., before, _] = trail else {
                return start;
            };
            let (way, length) = (
                (*before - offset).normalize_or(Vec64::X),
                (*before - offset).length(),
            );
            if back < length {
                offset = offset + way * back;
                break;
            }
            (back, offset, trail) = (back - length, *before, &trail[..=rest.len()]);
        }
    }
}
