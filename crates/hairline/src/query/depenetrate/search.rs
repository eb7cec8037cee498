//! The search along the regions' boundaries, nearest stretch first.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::problem::{Exit, Goal, Problem};
use super::regions::Regions;
use crate::convex::Curve;
use crate::math::Vec64;
use crate::math::tolerance::{COVER_MARGIN, CUT_GROWTH, CUT_SHRINK, ROUNDING_ULPS, TOUCHING};
use crate::query::obstacles::Obstacles;
use crate::query::rounding::Rounding;

/// The budget of work, in tests of a pair of parts. It takes a few
/// milliseconds.
const MAX_WORK: usize = 50_000;

/// What it costs to examine a stretch, in the same unit.
const WORK_OF_STEP: usize = 4;

/// The same for the exact test of one position. A point among tiles needs
/// several at each seam.
const WORK_OF_POSITION: usize = 24;

/// Two shapes of up to so many parts each are promised their shortest push, and
/// get a larger budget. That it is enough is tested, not proved.
const PROMISED_PARTS: usize = 30;
const PROMISED_WORK: usize = 10_000_000;

/// The points around an exit that cannot be reached are most likely behind the
/// same wall, so the search skips some boundary there. It skips this share of
/// the mover's thickness, which is less than the width of any wall's region.
const SKIP_OF_THICKNESS: f64 = 0.5;

/// It also skips this share of the distance, which is 7° as seen from the
/// start, so that a long boundary takes few steps. That can miss a narrow
/// exit, so a [`Goal::Reachable`] gets only roughly the nearest one.
const SKIP_OF_DISTANCE: f64 = 0.125;

/// Where no f32 position is clear, each skip is this many times the last, or a
/// long stretch would be crawled along ulp by ulp.
const SKIP_GROWTH: f64 = 1.25;

/// The search gave up. No way out is shorter than this.
pub(super) struct GaveUp(pub f64);

/// The nearest way out, or `None` if none suits the goal.
pub(super) fn nearest_exit<O: Obstacles>(problem: Problem<O>) -> Result<Option<Exit>, GaveUp> {
    let regions = Regions::new(problem);
    let mut search = Search {
        problem,
        slit_width: TOUCHING * regions.error_bound,
        regions,
        regions_added: 0,
        queue: Queue::default(),
        reached: 0.0,
        covered: 0.0,
        has_found_room: false,
    };
    search.regions.load_at(Vec64::ZERO, search.slit_width);
    if let Goal::Within(fence) = problem.goal {
        for side in fence.sides() {
            search.queue.push(Candidate::new(side, None));
        }
    }
    search.run()
}

/// A stretch of boundary that has not been ruled out.
#[derive(Clone, Copy)]
struct Candidate {
    curve: Curve,
    /// The region whose boundary it is, or `None` for a side of a fence.
    region: Option<usize>,
    last_cut: Option<Cut>,
    /// The length that was skipped last, for want of a clear position.
    last_skip: f64,
}

impl Candidate {
    fn new(curve: Curve, region: Option<usize>) -> Self {
        Self {
            curve,
            region,
            last_cut: None,
            last_skip: 0.0,
        }
    }
}

/// A region that was cut out of a candidate.
#[derive(Clone, Copy, PartialEq)]
struct Cut {
    region: usize,
    closes_slit: bool,
}

struct Search<'a, O> {
    problem: Problem<'a, O>,
    /// Regions that face each other this closely make a slit. When a position
    /// is wanted, this follows the ulp at the point being examined.
    slit_width: f64,
    regions: Regions<'a, O>,
    /// How many of them have had their boundaries put in the queue.
    regions_added: usize,
    queue: Queue,
    /// No way out is shorter than this.
    reached: f64,
    /// Every shorter move is known to be blocked. So the boundary of a new
    /// region counts only beyond it, and a region within it is spent.
    covered: f64,
    /// Whether a point has been free and yet no way out, after which `covered`
    /// cannot grow.
    has_found_room: bool,
}

impl<O: Obstacles> Search<'_, O> {
    fn budget(&self) -> usize {
        let own_parts = self.problem.mover.geometry.part_count();
        let other_parts = self
            .problem
            .obstacles
            .as_shape()
            .and_then(|shape| shape.geometry.part_count());
        match (own_parts, other_parts) {
            (Some(own), Some(other)) if own.max(other) <= PROMISED_PARTS => PROMISED_WORK,
            _ => MAX_WORK,
        }
    }

    fn run(&mut self) -> Result<Option<Exit>, GaveUp> {
        let budget = self.budget();
        let mut steps = 0;
        while self.regions.work + WORK_OF_STEP * steps < budget && !self.problem.is_hopeless() {
            self.add_boundaries();
            let Some((candidate, distance)) = self.queue.pop() else {
                // Some way out always exists, though it may not be reachable.
                // For another goal, rounding has lost it.
                if matches!(self.problem.goal, Goal::Reachable { .. } | Goal::Within(_)) {
                    return Ok(None);
                }
                break;
            };
            if distance > self.problem.limit() {
                return Ok(None);
            }
            self.reached = distance;
            if !self.has_found_room {
                self.covered = self.covered.max(distance - COVER_MARGIN * self.slit_width);
            }
            if let Some(exit) = self.examine(candidate) {
                return Ok(Some(exit));
            }
            steps += 1;
        }
        Err(GaveUp(self.reached))
    }

    /// Gives a candidate's nearest point if that is a way out. Otherwise it
    /// puts back what is left of the candidate.
    fn examine(&mut self, candidate: Candidate) -> Option<Exit> {
        let (offset, normal) = candidate.curve.nearest();
        let start = self.problem.mover.pose.position();
        let rounded = (Vec64::from(start) + offset).round();
        let needs_position = !matches!(self.problem.goal, Goal::Push);
        if needs_position {
            let rounding = ROUNDING_ULPS * self.problem.mover.pose.with_position(rounded).ulp();
            self.slit_width = rounding.max(TOUCHING * self.regions.error_bound);
        }

        if let Some(blocker) = self
            .regions
            .blocker_of(offset, self.slit_width, self.covered)
        {
            let shrink = CUT_SHRINK * self.regions[blocker].error_bound;
            self.cut(candidate, blocker, -shrink);
            return None;
        }

        // The point is free in real numbers. A position, or a push into a slit,
        // also needs an f32 position beside it that the exact test finds clear.
        self.has_found_room = true;
        let slit_wall = self
            .regions
            .slit_wall(candidate.region, offset, normal, self.slit_width);
        if slit_wall.is_none() && !needs_position {
            return Some(Exit::new(offset, normal, rounded, self.regions.error_bound));
        }
        let rounding = Rounding::new(start, offset, normal, self.regions.error_bound);
        let position = rounding.first_clear(|position| {
            self.regions.work += WORK_OF_POSITION;
            self.problem.is_clear_at(position)
        });
        match (position, slit_wall) {
            (Some(position), _) if self.problem.is_reachable(offset, position) => {
                return Some(Exit::new(
                    offset,
                    normal,
                    position,
                    self.regions.error_bound,
                ));
            }
            // It is clear, but cannot be reached.
            (Some(_), _) => {
                let length = SKIP_OF_THICKNESS * f64::from(self.problem.mover.geometry.thickness)
                    + SKIP_OF_DISTANCE * self.reached;
                self.skip(candidate, length.max(self.slit_width));
            }
            // No position fits the slit, so it counts as shut.
            (None, Some(wall)) => self.cut(candidate, wall, CUT_GROWTH * self.slit_width),
            (None, None) => {
                let length = SKIP_GROWTH * candidate.last_skip;
                self.skip(candidate, length.max(self.slit_width));
            }
        }
        None
    }

    /// Puts back the stretches of a candidate that lie outside a grown region.
    fn cut(&mut self, candidate: Candidate, region: usize, growth: f64) {
        // A cut goes past the nearest point by more than rounding can undo, so
        // the same region does not block what is left. Should it ever, the
        // stretch is given up, so that the search still ends. That could only
        // lengthen the push, and never leave an overlap.
        let last_cut = Some(Cut {
            region,
            closes_slit: growth > 0.0,
        });
        if candidate.last_cut == last_cut {
            return;
        }
        self.regions[region]
            .region
            .cut(candidate.curve, growth, |curve| {
                self.queue.push(Candidate {
                    curve,
                    last_cut,
                    ..candidate
                });
            });
    }

    /// Puts back a candidate without the stretch around its nearest point.
    fn skip(&mut self, candidate: Candidate, length: f64) {
        for curve in candidate.curve.without_nearest(length) {
            self.queue.push(Candidate {
                curve,
                last_cut: None,
                last_skip: length,
                ..candidate
            });
        }
    }

    /// Puts in the boundary of each region that has been loaded since the last
    /// call.
    fn add_boundaries(&mut self) {
        while let Some(loaded) = self.regions.get(self.regions_added) {
            let region = Some(self.regions_added);
            let mut add = |curve: Curve| {
                curve.outside_disc(self.covered, |curve| {
                    self.queue.push(Candidate::new(curve, region))
                });
            };
            for curve in loaded.region.boundary(0.0) {
                match self.problem.goal {
                    Goal::Within(fence) => fence
                        .clip(curve, loaded.error_bound)
                        .into_iter()
                        .for_each(&mut add),
                    _ => add(curve),
                }
            }
            self.regions_added += 1;
        }
    }
}

/// Candidates, to be taken nearest first.
#[derive(Default)]
struct Queue {
    candidates: Vec<Candidate>,
    /// The bits of a distance, which sort as it does, and an index into
    /// `candidates`.
    heap: BinaryHeap<Reverse<(u64, usize)>>,
}

impl Queue {
    fn push(&mut self, candidate: Candidate) {
        let (nearest, _) = candidate.curve.nearest();
        self.heap
            .push(Reverse((nearest.length().to_bits(), self.candidates.len())));
        self.candidates.push(candidate);
    }

    /// The nearest, with its distance.
    fn pop(&mut self) -> Option<(Candidate, f64)> {
        let Reverse((distance, index)) = self.heap.pop()?;
        Some((self.candidates[index], f64::from_bits(distance)))
    }
}
