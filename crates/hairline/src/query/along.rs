//! Finds the first thing in the way of a moving shape.

use alloc::vec::Vec;

use super::obstacles::{Obstacles, PairKey};
use crate::convex::{Course, Entry, Graze, Line, Piece};
use crate::math::Vec64;
use crate::shape::Placed;

/// A hit this far from a corner, as a share of the coordinates, cannot be one at a seam.
const PLAIN_ROOM: f64 = 1.0 / (1 << 19) as f64;

/// The first pair of parts that a move would make overlap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blockage {
    pub entry: Entry,
    pub key: PairKey,
    pub noise: f64,
    /// Where the obstacle is touched, if that is well within a flat side of a part that is solid all round.
    pub plain_point: Option<Vec64>,
}

impl Blockage {
    /// Keeps the nearer of this and `best`, by ids if they are equally near, and gives the new limit.
    #[inline]
    pub fn compete(self, best: &mut Option<Self>, length: f64) -> f64 {
        if best.is_none_or(|best| (self.entry.distance, self.key) < (best.entry.distance, best.key))
        {
            *best = Some(self);
        }
        best.map_or(length, |best| best.entry.distance)
    }
}

/// A graze by a part of no width across the line, or of such a part.
pub(crate) struct Brush {
    graze: Graze,
    /// Which of the mover's part and the obstacle's part has no width.
    is_narrow: [bool; 2],
    /// Whether neither has an interior, so that the mover has to stop short to stay on its side.
    is_thin: bool,
}

impl Brush {
    pub fn new(graze: Graze, a: &Piece, b: &Piece, direction: Vec64) -> Option<Self> {
        let is_narrow = [a, b].map(|piece| {
            piece.convex.is_thin()
                && (piece.arm(0) - piece.arm(piece.convex.len() - 1))
                    .cross(direction)
                    .abs()
                    <= a.noise(*b)
        });
        (is_narrow[0] || is_narrow[1]).then_some(Self {
            graze,
            is_narrow,
            is_thin: a.convex.is_thin() && b.convex.is_thin(),
        })
    }

    /// A slot that fits exactly lets a body through. One of no width is a seam, and does not.
    pub fn pinch(&self, other: &Self, noise: f64) -> Option<f64> {
        let is_seam =
            (self.is_narrow[0] && other.is_narrow[0]) || (self.is_narrow[1] && other.is_narrow[1]);
        // To stand on a pinch of no length would be to stand on both sides of it.
        let has_no_length =
            self.graze.to.min(other.graze.to) - self.graze.from.max(other.graze.from) <= noise;
        let short = if self.is_thin || other.is_thin || has_no_length {
            6.0 * noise
        } else {
            0.0
        };
        self.graze
            .pinch(&other.graze, noise)
            .filter(|_| is_seam)
            .map(|distance| (distance - short).max(0.0))
    }
}

/// What stops `mover` within `length` along `line`, which starts clear. Ending up against something
/// counts. `admits` can let a hit pass.
#[inline]
pub(crate) fn first_blockage(
    mover: Placed,
    obstacles: &impl Obstacles,
    line: Line,
    length: f64,
    mut admits: impl FnMut(PairKey, &Piece, &Piece, &Entry) -> bool,
) -> Option<Blockage> {
    let (mut best, mut limit, mut brushes) = (None, length, Vec::<(Brush, PairKey)>::new());
    obstacles.parts_along(mover, line, length, |key, a, b| {
        let noise = a.noise(b);
        match a.course(&b, line, limit) {
            Course::Hit(entry)
                if entry.distance <= limit + noise / 64.0 && !admits(key, &a, &b, &entry) =>
            {
                let entry = Entry {
                    distance: entry.distance.min(length),
                    ..entry
                };
                let is_plain = entry.room > PLAIN_ROOM * a.world_scale(b)
                    && obstacles.solid_side(key, &b).is_none();
                let plain_point =
                    is_plain.then(|| a.touching_point(&b, line.at(entry.distance), entry.normal));
                limit = Blockage {
                    entry,
                    key,
                    noise,
                    plain_point,
                }
                .compete(&mut best, length);
            }
            Course::Graze(graze) if obstacles.solid_side(key, &b).is_none() => {
                if let Some(brush) = Brush::new(graze, &a, &b, line.direction) {
                    for (other, other_key) in &brushes {
                        if let Some(distance) = brush
                            .pinch(other, noise)
                            .filter(|&distance| distance <= limit)
                        {
                            let entry = Entry {
                                distance,
                                normal: -line.direction,
                                is_corner: true,
                                room: 0.0,
                            };
                            let key = key.min(*other_key);
                            limit = Blockage {
                                entry,
                                key,
                                noise,
                                plain_point: None,
                            }
                            .compete(&mut best, length);
                        }
                    }
                    brushes.push((brush, key));
                }
            }
            _ => {}
        }
        limit + noise
    });
    best
}
