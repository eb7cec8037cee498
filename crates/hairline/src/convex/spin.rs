//! The first touch of two parts that move and turn, by conservative advancement in f64.
//!
//! At each step the parts have a separating direction. Every point's height along it can be bounded
//! from its speed and the most that turning can bend its path, and that gives a step which is safe.

use super::minkowski::Gap;
use super::piece::Piece;
use crate::math::{Motion, Vec64, sqrt64};

/// Parts count as meeting within this share of the sizes of those that turn.
const TOLERANCE: f64 = 4e-6;

/// Sliding round in contact takes some 700 steps a radian. When the steps are spent, the time reached so
/// far is given as the impact.
const STEPS: f32 = 100.0;
const STEPS_PER_RADIAN: f32 = 3000.0;
const MAX_STEPS: f32 = 50_000.0;

/// A part with its motion over the times from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Moving<'a> {
    pub piece: Piece<'a>,
    pub motion: Motion,
}

impl<'a> Moving<'a> {
    /// Turned, but not moved: positions stay in f64.
    fn turned(&self, time: f64) -> Piece<'a> {
        Piece {
            pose: self.piece.pose.turned(time * f64::from(self.motion.turn)),
            ..self.piece
        }
    }

    /// How fast the core's points can be drawn aside by the turn.
    fn bend(&self) -> f64 {
        let farthest = self
            .piece
            .convex
            .points()
            .map(|point| Vec64::from(point).length())
            .fold(0.0, f64::max);
        f64::from(self.motion.turn) * f64::from(self.motion.turn) * farthest
    }
}

/// The last time before `limit` at which `a` is not yet in `b`, and the gap then, with `on_b` as if `b`
/// had not moved.
pub(crate) fn first_touch<'a>(a: Moving<'a>, b: Moving<'a>, limit: f64) -> Option<(f64, Gap)> {
    let swing = |moving: &Moving| {
        if moving.motion.turn == 0.0 {
            0.0
        } else {
            f64::from(moving.piece.convex.reach())
        }
    };
    let tolerance =
        TOLERANCE * (swing(&a) + swing(&b)) + 16.0 * a.piece.noise(b.piece) + f64::MIN_POSITIVE;
    let (velocity, bend) = (
        Vec64::from(a.motion.delta) - b.motion.delta.into(),
        a.bend() + b.bend(),
    );
    let (mut time, mut last_clear, mut floor) = (0.0, None, None);
    for _ in 0..(STEPS + STEPS_PER_RADIAN * (a.motion.turn.abs() + b.motion.turn.abs()))
        .min(MAX_STEPS) as u32
    {
        let (now_a, now_b) = (a.turned(time), b.turned(time));
        let gap = Gap::after_move(now_a, now_b, velocity * time);
        // Parts that start against each other may stay so, and meet only by sinking in. A point and a
        // segment cannot sink in, and meet by halving their gap.
        let is_flat =
            a.piece.convex.len() + b.piece.convex.len() <= 3 && a.piece.radii(b.piece) == 0.0;
        let resting = if is_flat && gap.width > 1e-6 * tolerance {
            0.5 * gap.width
        } else {
            gap.width.min(0.0) - tolerance
        };
        let level = if gap.width > 2.0 * tolerance {
            *floor.insert(0.25 * tolerance)
        } else {
            *floor.get_or_insert(resting)
        };
        let room = gap.width - level;
        if last_clear.is_none() || gap.width >= 0.0 {
            last_clear = Some((time, gap));
        }
        if room <= 0.25 * level.abs() {
            break;
        }
        if time >= limit {
            return None;
        }

        // Each point's height above the other part's highest is h + vt − bend·t²/2 at least. Rounding
        // must not make an h negative, or time would run backwards.
        let rises = |piece: Piece<'a>, turn: f32, up: Vec64| {
            let top = up.dot(piece.arm(piece.support(up)));
            (0..piece.convex.len()).map(move |i| {
                (
                    (top - up.dot(piece.arm(i))).max(0.0),
                    -f64::from(turn) * up.dot(piece.arm(i).perp()),
                )
            })
        };
        let mut step = f64::INFINITY;
        for (height_a, rate_a) in rises(now_a, a.motion.turn, -gap.normal) {
            for (height_b, rate_b) in rises(now_b, b.motion.turn, gap.normal) {
                let (height, rate) = (
                    room + height_a + height_b,
                    gap.normal.dot(velocity) + rate_a + rate_b,
                );
                step = step.min(
                    2.0 * height / (sqrt64(rate * rate + 2.0 * bend * height) - rate).max(0.0),
                );
            }
        }
        if time + step == time {
            break;
        }
        time = (time + step).min(limit);
    }
    last_clear
}
