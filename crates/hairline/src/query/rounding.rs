//! The only way from an f64 position against a surface to an f32 one that is
//! clear.
//!
//! Sweeps and pushes end exactly against a surface, and the nearest f32
//! position may well be inside it. So a few positions around are tried with the
//! exact test, which is what lets a body rest on a wall with no skin.

use super::obstacles::Obstacles;
use super::sweep::sweep;
use crate::convex::Line;
use crate::math::tolerance::ROUNDING_ULPS;
use crate::math::{Pose, Vec2, Vec64, stable_sort, ulp};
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

/// A position in f64 that is clear, and may touch something.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rounding {
    target: Vec64,
    /// Points away from what is touched. It is zero if that is not known.
    away: Vec64,
    error_bound: f64,
}

impl Rounding {
    /// The position `start + offset`, where `error_bound` bounds the error of
    /// `offset`.
    #[inline]
    pub fn new(start: Vec2, offset: Vec64, away: Vec64, error_bound: f64) -> Self {
        // Near zero, f32 is finer than the error, and 1e-17 was meant to be 0.
        let coordinate = |start: f32, offset: f64| {
            let sum = f64::from(start) + offset;
            if offset != 0.0 && sum.abs() <= error_bound {
                0.0
            } else {
                sum
            }
        };
        Self {
            target: Vec64::new(coordinate(start.x, offset.x), coordinate(start.y, offset.y)),
            away,
            error_bound,
        }
    }

    /// The nearest position that is not on the wrong side of the target in
    /// either coordinate. It is clear of the plane that `away` comes from.
    #[inline]
    pub fn outward(self) -> Vec2 {
        let coordinate = |target: f64, away: f64| {
            let nearest = target as f32;
            let shortfall = (target - f64::from(nearest)) * away;
            // Adding 1 to the bits steps away from zero, and −1 towards it. A
            // branch on whether to step would be unpredictable.
            let step = if (target > 0.0) == (away > 0.0) {
                1
            } else {
                -1
            };
            let is_short = shortfall > self.error_bound * away.abs();
            f32::from_bits(
                nearest
                    .to_bits()
                    .wrapping_add_signed(step * i32::from(is_short)),
            )
        };
        Vec2::new(
            coordinate(self.target.x, self.away.x),
            coordinate(self.target.y, self.away.y),
        )
        .canonical()
    }

    /// The first of a few positions around the target that passes `is_clear`.
    #[inline]
    pub fn first_clear(self, mut is_clear: impl FnMut(Vec2) -> bool) -> Option<Vec2> {
        let mut is_good = |position: Vec2| position.is_finite() && is_clear(position);
        // Against a plane along an axis, the nearest position is often an exact
        // touch. Against any other, it is inside half of the time.
        let is_oblique = self.away.x * self.away.y != 0.0;
        let first = if is_oblique {
            self.outward()
        } else {
            self.target.round()
        };
        if is_good(first) {
            Some(first)
        } else {
            self.search_around(first, &mut is_good)
        }
    }

    #[inline(never)]
    fn search_around(self, tried: Vec2, is_clear: &mut dyn FnMut(Vec2) -> bool) -> Option<Vec2> {
        let nearest = self.target.round();
        let spacing = Vec64::new(
            ulp(nearest.x).max(self.error_bound),
            ulp(nearest.y).max(self.error_bound),
        );
        let stepped = |steps: Vec64| {
            Vec64::from(nearest) + Vec64::new(steps.x * spacing.x, steps.y * spacing.y)
        };

        // The nearest neighbours first, and of equals the more outward.
        let mut neighbours = NEIGHBOURS;
        let rank = |steps: &Vec64| {
            let error = stepped(*steps) - self.target;
            (error.dot(error), -steps.dot(self.away))
        };
        stable_sort(&mut neighbours, |a, b| {
            rank(a)
                .partial_cmp(&rank(b))
                .unwrap_or(core::cmp::Ordering::Equal)
        });

        let sign = |value: f64| if value == 0.0 { 0.0 } else { value.signum() };
        let farthest_out = Vec64::new(sign(self.away.x), sign(self.away.y)) * ROUNDING_ULPS;
        let mut candidates = [nearest]
            .into_iter()
            .chain(neighbours.map(|steps| stepped(steps).round()))
            .chain([self.roundest(), stepped(farthest_out).round()]);
        candidates.find(|&position| position != tried && is_clear(position))
    }

    /// The position within the error that has the fewest bits, which is where a
    /// hole that fits exactly will be.
    fn roundest(self) -> Vec2 {
        let exponent = libm::ilogb(self.error_bound.max(f64::MIN_POSITIVE));
        // The least power of two that is over twice the error, so that one
        // multiple at most is within it.
        let grid = libm::scalbn(1.0, exponent + 2);
        let snap = |value: f64| libm::round(value / grid) * grid;
        Vec64::new(snap(self.target.x), snap(self.target.y)).round()
    }
}

/// Whether `mover`, having got as far as `offset`, may be rounded to
/// `position`.
#[inline]
pub(crate) fn can_rest(
    mover: Placed,
    obstacles: &impl Obstacles,
    offset: Vec64,
    position: Vec2,
) -> bool {
    if !obstacles.is_clear_at(mover, position) {
        return false;
    }
    // A shape that is thinner than an ulp could be clear on the wall's far
    // side.
    let step = Vec64::from(position) - mover.pose.position64() - offset;
    if step == Vec64::ZERO || step.taxicab() < f64::from(mover.geometry.thickness) {
        return true;
    }
    let (line, length) = Line::of_move(offset, step);
    sweep(mover, obstacles, line, length).is_none_or(|hit| hit.entry.distance >= length)
}

/// The f32 position for a clear `mover` that went along `path`, a list of
/// offsets that starts at zero.
///
/// In a narrow wedge nothing near the end may be clear. It then backs up along
/// the path in growing steps, at worst to its start. The path that is left
/// comes with the position.
#[inline]
pub(crate) fn round_path<'p>(
    mover: Placed,
    obstacles: &impl Obstacles,
    mut path: &'p mut [Vec64],
    away: Vec64,
    error_bound: f64,
) -> (Vec2, &'p [Vec64]) {
    debug_assert!(path[0] == Vec64::ZERO);
    let start = mover.pose.position();
    let mut back_off = 0.0f64;
    loop {
        let offset = path[path.len() - 1];
        let rounding = Rounding::new(start, offset, away, error_bound);
        if let Some(position) =
            rounding.first_clear(|position| can_rest(mover, obstacles, offset, position))
        {
            return (position, path);
        }
        let spacing = mover.pose.with_position(rounding.target.round()).ulp();
        back_off = (2.0 * back_off).max(error_bound).max(spacing);
        path = shortened(path, back_off);
        if path.len() == 1 {
            return (start, path);
        }
    }
}

/// A path with a `length` taken off its end. Its first corner always stays.
fn shortened(path: &mut [Vec64], mut length: f64) -> &mut [Vec64] {
    for last in (1..path.len()).rev() {
        let (direction, leg) = (path[last - 1] - path[last]).polar();
        if length < leg {
            path[last] = path[last] + direction * length;
            return &mut path[..=last];
        }
        length -= leg;
    }
    &mut path[..1]
}

/// The move from `start` to an f32 position that is at least `distance` along
/// a unit `direction`, and otherwise as near as can be.
pub(crate) fn round_forward(start: Pose, direction: Vec64, distance: f64) -> Vec64 {
    let rounding = Rounding::new(start.position(), direction * distance, direction, 0.0);
    let nearest = Vec64::from(rounding.target.round()) - start.position64();
    if nearest.dot(direction) >= distance {
        return nearest;
    }
    let forward = Vec64::from(rounding.outward()) - start.position64();
    // A distance that is lost even in f64 still has to move it.
    if forward.dot(direction) > 0.0 {
        forward
    } else {
        direction * start.ulp()
    }
}

/// The latest time, up to `time`, that passes `is_clear`. Time 0 is assumed to
/// be clear.
///
/// Rounding an angle can put a turning shape into what it has just reached. The
/// steps back start at an f32's precision and double.
pub(crate) fn last_clear_time(time: f64, mut is_clear: impl FnMut(f64) -> bool) -> f64 {
    const TRIES: u32 = f32::MANTISSA_DIGITS + 2;
    for attempt in 0..TRIES {
        let share_back = f64::from((1 << attempt) - 1) / f64::from((1 << TRIES) - 1);
        let earlier = time * (1.0 - share_back);
        if is_clear(earlier) {
            return earlier;
        }
    }
    0.0
}
