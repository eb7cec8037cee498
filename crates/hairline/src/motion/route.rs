//! A body's way through the walls, worked out in f64 and rounded once. Nothing is moved here.

use alloc::vec;
use alloc::vec::Vec;

use super::choice::{Surround, Way};
use super::solids::Solids;
use crate::convex::{Entry, Line, Piece, Region};
use crate::math::{Vec2, Vec64};
use crate::query::{Hit, Obstacles, PairKey, come_to_rest, first_blockage};
use crate::shape::Placed;

/// A move ends where it is after this many changes of direction.
const MAX_LEGS: usize = 512;

/// What a wall makes of a move.
#[derive(Clone, Copy)]
pub(super) enum Steering<'a> {
    Stop,
    Bounce,
    /// Gives the move that is left of the wanted one on a plane with this normal, if any is.
    Along(&'a dyn Fn(Vec64, Vec64) -> Option<Vec64>),
}

impl Steering<'_> {
    pub const SLIDE: Self = Self::Along(&|wanted, normal| Some(clipped(wanted, normal)));
}

/// The vector without the part that goes into a plane.
pub(super) fn clipped(vector: Vec64, normal: Vec64) -> Vec64 {
    if vector.dot(normal) >= 0.0 {
        vector
    } else {
        normal.perp() * vector.dot(normal.perp())
    }
}

/// A wall that was met on the way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bump {
    pub obstacle: u32,
    pub hit: Hit,
    pub normal: Vec64,
    /// The normals of the wall's own sides there, which differ from `normal` at a corner of the wall.
    pub sides: [Vec64; 2],
    /// How far the rest of the wanted move goes into the wall.
    pub lost: f64,
}

/// One or more moves, one after another.
#[derive(Clone)]
pub(super) struct Route<'a> {
    /// At a start that is clear.
    pub mover: Placed<'a>,
    pub solids: Solids<'a>,
    /// The corners of the way, as offsets from the start.
    pub trail: Vec<Vec64>,
    pub bumps: Vec<Bump>,
    /// The one-way parts that the last move came down on, which rounding must not sink it into.
    firm: Vec<PairKey>,
    noise: f64,
}

impl<'a> Route<'a> {
    pub fn new(mover: Placed<'a>, solids: Solids<'a>) -> Self {
        let mut trail = Vec::with_capacity(8);
        trail.push(Vec64::ZERO);
        Self {
            mover,
            solids,
            trail,
            bumps: vec![],
            firm: vec![],
            noise: 0.0,
        }
    }

    pub fn at(&self) -> Vec64 {
        self.trail[self.trail.len() - 1]
    }

    /// Makes a move, and gives the share of it that was left when walls brought it to a stop.
    pub fn go(&mut self, mut wanted: Vec64, steering: Steering) -> Option<f64> {
        let (mut velocity, mut left, mut is_first) = (wanted, 1.0, true);
        // The walls at the last corner of the way, and the tiny step that was taken there.
        let mut last = None::<(Surround, Vec64)>;
        self.firm.clear();
        for _ in 0..MAX_LEGS {
            let (direction, speed) = velocity.polar();
            let (line, length) = (
                Line {
                    from: self.at(),
                    direction,
                },
                speed * left,
            );
            if length <= 0.0 {
                return None;
            }
            let passes = |key, a: &Piece, b: &Piece, entry: &Entry| {
                self.solids.solid_side(key, b).is_some_and(|up| {
                    let landing = self.solids.landing_normal(
                        a,
                        b,
                        &Region::difference(*a, *b),
                        line.at(entry.distance),
                        up,
                    );
                    landing.is_none_or(|normal| normal.dot(line.direction) >= 0.0)
                })
            };
            let Some(blockage) = first_blockage(self.mover, &self.solids, line, length, passes)
            else {
                self.trail.push(line.from + velocity * left);
                return None;
            };
            let at = line.at(blockage.entry.distance);
            self.trail.push(at);
            (left, self.noise) = (
                left * (1.0 - blockage.entry.distance / length),
                self.noise.max(blockage.noise),
            );

            // The first wall, met in the middle of a side, leaves no choice. Any other is met by the next leg.
            if let (Some(point), Steering::Along(steer), true) = (
                blockage.plain_point,
                steering,
                core::mem::take(&mut is_first),
            ) {
                let normal = blockage.entry.normal;
                self.bump(blockage.key, point, normal, [normal; 2], wanted, left);
                match steer(wanted, normal)
                    .filter(|way| way.dot(wanted) > 1e-18 * wanted.dot(wanted))
                {
                    Some(way) => velocity = way,
                    None => break,
                }
                continue;
            }
            let surround = Surround::new(self.mover, &self.solids, at, blockage.key);
            let way = surround.best_way(velocity, wanted, |normal| match steering {
                Steering::Along(steer) => steer(wanted, normal),
                _ => Some(clipped(wanted, normal)),
            });
            // A step that undoes the last one means a gap that is too narrow. Both of its sides are reported.
            let undoes = |step: Vec64| {
                way.is_some_and(|Way { shift, .. }| {
                    shift.dot(step) < -0.999_999 * shift.length() * step.length()
                        && blockage.entry.distance <= 64.0 * shift.length()
                })
            };
            let other_side = last
                .as_ref()
                .filter(|(_, step)| undoes(*step))
                .map(|(side, _)| side);
            let way = way.filter(|_| other_side.is_none());
            let mut first = None;
            for (wall, normal) in surround
                .blockers(velocity, wanted, way)
                .filter(|_| way.is_none_or(|way| way.normal.is_some()))
                .chain(
                    other_side
                        .into_iter()
                        .flat_map(|side| side.blockers(velocity, wanted, None)),
                )
            {
                self.bump(wall.key, wall.point, normal, wall.sides, wanted, left);
                self.firm.extend(wall.is_one_way.then_some(wall.key));
                first = first.or(Some(normal).filter(|normal| normal.dot(velocity) < 0.0));
            }
            last = Some((surround, way.map_or(Vec64::ZERO, |way| way.shift)));
            match (way, steering, first) {
                (Some(way), Steering::Along(_), _) | (Some(way), _, None) => {
                    self.trail
                        .extend((way.shift != Vec64::ZERO).then_some(at + way.shift));
                    velocity = way.velocity;
                }
                (_, Steering::Bounce, Some(normal)) => {
                    wanted = velocity - normal * (2.0 * velocity.dot(normal));
                    velocity = wanted;
                }
                _ => break,
            }
        }
        Some(left)
    }

    /// Notes a wall that is touched here, with the share `left` of the `wanted` move still to go.
    #[inline]
    fn bump(
        &mut self,
        key: PairKey,
        point: Vec64,
        normal: Vec64,
        sides: [Vec64; 2],
        wanted: Vec64,
        left: f64,
    ) {
        let position = (self.mover.pose.position64() + self.at()).round();
        let hit = Hit::new(key, 1.0 - left, normal, point.round(), position);
        self.bumps.push(Bump {
            obstacle: key.obstacle,
            hit,
            normal,
            sides,
            lost: -left * wanted.dot(normal),
        });
    }

    /// The f32 position at the end, which the exact test finds clear, and what rounding left over.
    pub fn finish(&self) -> (Vec2, Vec2) {
        let solids = Solids {
            firm: &self.firm,
            ..self.solids
        };
        let position = come_to_rest(self.mover, &solids, &self.trail, self.noise);
        let remainder = self.at() - (Vec64::from(position) - self.mover.pose.position64());
        let is_rounding = remainder.taxicab() <= 4.0 * self.grain();
        let tidy = |value: f64| {
            if value.abs() > self.noise && is_rounding {
                value
            } else {
                0.0
            }
        };
        (
            position,
            Vec64::new(tidy(remainder.x), tidy(remainder.y)).round(),
        )
    }

    /// The spacing of f32 positions at the end.
    pub fn grain(&self) -> f64 {
        self.mover
            .pose
            .with_position((self.mover.pose.position64() + self.at()).round())
            .grain()
    }
}
