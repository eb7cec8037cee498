//! The shortest way out of a union of parts.
//!
//! Each pair of parts forbids a convex region of moves, their Minkowski difference, and the way out is
//! the nearest point outside all of those. It lies on the boundary of one. So keep the stretches of
//! boundary in a heap by distance; take the nearest; if its nearest point is inside another region, cut
//! that region out of it and put back the rest. Regions are only built when they turn out to block.

use alloc::collections::{BTreeSet, BinaryHeap};
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::ControlFlow;

use super::obstacles::{Obstacles, PairKey};
use super::settle::Landing;
use crate::convex::{Curve, Gap, Region};
use crate::math::{Vec2, Vec64, ulp};
use crate::shape::Placed;

/// The work budget: every pair of two shapes of 40 parts fits in it.
const MAX_REGIONS: usize = 1600;
const MAX_STEPS: usize = 400_000;

/// What the way out is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Goal {
    /// The push in real numbers, which does not depend on how coarse f32 is around here.
    Push,
    /// An f32 position that the exact test finds clear.
    Position,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    pub offset: Vec64,
    /// A unit vector along the offset, also when that is too short to have a direction.
    pub normal: Vec64,
    /// Checked to be clear if the goal was a position.
    pub position: Vec2,
    /// The parts that overlapped most deeply.
    pub deepest: Option<PairKey>,
    pub is_shortest: bool,
}

/// The shortest move that takes an overlapping `mover` out of the obstacles.
pub(crate) fn escape(mover: Placed, obstacles: &impl Obstacles, goal: Goal) -> Exit {
    let mut search = Search::new(mover, obstacles, goal);
    search.load_at(Vec64::ZERO);
    let deepest = search.first;
    let (offset, normal, position, is_shortest) = match search.run() {
        Some((offset, normal, position)) => (offset, normal, position, true),
        None => {
            let (offset, position) = search.spiral_out();
            (offset, Vec64::X, position, false)
        }
    };
    let is_along_normal =
        normal.cross(offset).abs() <= search.noise && normal.dot(offset) >= -search.noise;
    let normal = if is_along_normal {
        normal
    } else {
        offset.normalize_or(normal)
    };
    Exit {
        offset,
        normal,
        position,
        deepest,
        is_shortest,
    }
}

/// A stretch of boundary that has not been ruled out.
#[derive(Clone, Copy)]
struct Candidate {
    curve: Curve,
    region: usize,
    last_cut_by: Option<usize>,
    /// How many of its nearest points in turn had no clear position around them.
    misses: i32,
}

struct Search<'a, O> {
    mover: Placed<'a>,
    obstacles: &'a O,
    goal: Goal,
    /// Depths below this are rounding. A slot that fits exactly survives cutting because of it.
    noise: f64,
    /// Walls that face each other this closely make a slot, which is free only if a position fits it.
    slot_width: f64,
    regions: Vec<Region>,
    loaded: BTreeSet<PairKey>,
    first: Option<PairKey>,
    candidates: Vec<Candidate>,
    /// The bits of a distance, which sort as it does, and an index into `candidates`.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    /// No way out is shorter than this.
    reached: f64,
}

impl<'a, O: Obstacles> Search<'a, O> {
    fn new(mover: Placed<'a>, obstacles: &'a O, goal: Goal) -> Self {
        let mut noise = f64::MIN_POSITIVE;
        let _ = obstacles.near_parts(mover, Vec2::ZERO, 0.0, |_, a, b| {
            noise = noise.max(a.noise(b));
            ControlFlow::Continue(())
        });
        let (regions, loaded, candidates, queue) = Default::default();
        let slot_width = 8.0 * noise;
        Self {
            mover,
            obstacles,
            goal,
            noise,
            slot_width,
            regions,
            loaded,
            first: None,
            candidates,
            queue,
            reached: 0.0,
        }
    }

    /// The offset, the normal there and the position, or `None` once the budget is spent.
    fn run(&mut self) -> Option<(Vec64, Vec64, Vec2)> {
        let start = self.mover.pose.position();
        for _ in 0..MAX_STEPS {
            let Reverse((_, index)) = self
                .queue
                .pop()
                .filter(|_| self.regions.len() <= MAX_REGIONS)?;
            let candidate = self.candidates[index];
            let (point, normal) = candidate.curve.nearest();
            self.reached = point.length();
            let position = (Vec64::from(start) + point).round();
            if self.goal == Goal::Position {
                self.slot_width =
                    (8.0 * self.noise).max(2.0 * ulp(position.x).max(ulp(position.y)));
            }

            let known = self
                .regions
                .iter()
                .rposition(|region| region.contains(point, -self.noise));
            if let Some(blocker) = known.or_else(|| self.load_at(point)) {
                self.cut(candidate, blocker, -0.5 * self.noise);
                continue;
            }
            let facing = (0..self.regions.len()).find(|&i| {
                let region = &self.regions[i];
                i != candidate.region
                    && region.contains(point, self.slot_width)
                    && region.distance(point).1.dot(normal) < -1e-6
            });
            if facing.is_none() && self.goal == Goal::Push {
                return Some((point, normal, position));
            }
            let landing = Landing {
                start,
                offset: point,
                away: normal,
                noise: self.noise,
            };
            if let Some(position) =
                landing.settle(|position| self.obstacles.admit(self.mover, position))
            {
                return Some((point, normal, position));
            }
            match facing {
                Some(wall) => self.cut(candidate, wall, 1.5 * self.slot_width),
                None => {
                    // The strides grow, or a long stretch with no clear position would be crawled along ulp by ulp.
                    let stride = self.slot_width * libm::pow(1.1, candidate.misses.into());
                    let rest = candidate.curve.without_nearest(stride);
                    rest.for_each(|curve| {
                        self.enqueue(Candidate {
                            curve,
                            misses: candidate.misses + 1,
                            ..candidate
                        })
                    });
                }
            }
        }
        None
    }

    fn cut(&mut self, candidate: Candidate, by: usize, growth: f64) {
        // If rounding kept a cut from taking the nearest point away, a second one would not either.
        let mark = Some(2 * by + usize::from(growth > 0.0));
        if candidate.last_cut_by != mark {
            let mut rest = Vec::new();
            self.regions[by].cut(candidate.curve, growth, |curve| rest.push(curve));
            rest.into_iter().for_each(|curve| {
                self.enqueue(Candidate {
                    curve,
                    last_cut_by: mark,
                    ..candidate
                })
            });
        }
    }

    fn enqueue(&mut self, candidate: Candidate) {
        self.queue.push(Reverse((
            candidate.curve.nearest().0.length().to_bits(),
            self.candidates.len(),
        )));
        self.candidates.push(candidate);
    }

    /// Builds the new region that `point` is deepest in, and gives its index. If there is none, builds
    /// those that pass within a slot's width of it.
    fn load_at(&mut self, point: Vec64) -> Option<usize> {
        let (mut deepest, mut close) = (None::<(f64, PairKey, Region)>, Vec::new());
        let _ = self.obstacles.near_parts(
            self.mover,
            point.round(),
            self.slot_width as f32,
            |key, a, b| {
                if !self.loaded.contains(&key) {
                    let width = Gap::after_move(a, b, point).width;
                    if width >= -self.noise {
                        close.extend(
                            (width < self.slot_width)
                                .then(|| (width, key, Region::difference(a, b))),
                        );
                    } else if deepest
                        .as_ref()
                        .is_none_or(|best| (width, key) < (best.0, best.1))
                    {
                        deepest = Some((width, key, Region::difference(a, b)));
                    }
                }
                ControlFlow::Continue(())
            },
        );
        let blocker = deepest.is_some().then_some(self.regions.len());
        close.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for (_, key, region) in deepest.map_or(close, |deepest| alloc::vec![deepest]) {
            let index = self.regions.len();
            region.boundary(0.0).for_each(|curve| {
                self.enqueue(Candidate {
                    curve,
                    region: index,
                    last_cut_by: None,
                    misses: 0,
                })
            });
            self.regions.push(region);
            self.loaded.insert(key);
            self.first.get_or_insert(key);
        }
        blocker
    }

    /// Past the budget: tries ever wider rings of positions, then draws the first clear one back in.
    fn spiral_out(&self) -> (Vec64, Vec2) {
        let start = self.mover.pose.position64();
        let is_clear = |offset: Vec64| self.obstacles.admit(self.mover, (start + offset).round());
        let mut radius = self
            .reached
            .max(self.slot_width)
            .max(1e-3 * f64::from(self.mover.geometry.reach()))
            .max(1e-45);
        while radius < 1e39 {
            let ways =
                (0..16).map(|i| Vec64::from_angle(f64::from(i) * core::f64::consts::TAU / 16.0));
            if let Some(mut clear) = ways
                .map(|way| way * (1.25 * radius))
                .find(|&offset| is_clear(offset))
            {
                let mut blocked = clear * 0.8;
                for _ in 0..12 {
                    let middle = (clear + blocked) * 0.5;
                    *(if is_clear(middle) {
                        &mut clear
                    } else {
                        &mut blocked
                    }) = middle;
                }
                let position = (start + clear).round();
                return (Vec64::from(position) - start, position);
            }
            radius *= 1.25;
        }
        (Vec64::ZERO, self.mover.pose.position())
    }
}
