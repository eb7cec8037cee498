//! Depenetration: the shortest push out of a union of parts.
//!
//! Pushing out of one part at a time is not enough, since each push may lead
//! into another part. So the search works in the plane of *moves*. Each pair of
//! parts forbids a convex region of moves, their Minkowski difference, and the
//! shortest push is the point nearest to the origin that is in no region.
//!
//! ```text
//!     +-----------+
//!     |     +-----b-----+       o   the move of nothing, inside two regions
//!     |     |  o  a     |       a   nearest on a boundary, but in the other
//!     |     |     |     |       b   the nearest point that is in neither
//!     +-----|-----+     |
//!           +-----------+
//! ```
//!
//! That point lies on the boundary of some region. The search keeps stretches
//! of boundary in a heap by distance, and takes the nearest. If its nearest
//! point is inside another region, that region is cut out of the stretch and
//! the rest is put back. Regions are only built when they turn out to block.
//!
//! A *slit* is a gap between two facing regions that is so narrow that no f32
//! position may lie in it. It counts as a way out only if one does.

use alloc::collections::{BTreeSet, BinaryHeap};
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::f64::consts::TAU;
use core::ops::ControlFlow;

use super::fence::Fence;
use super::obstacles::{Obstacles, PairKey};
use super::rounding::Rounding;
use crate::convex::{Curve, Gap, Region};
use crate::math::tolerance::{CUT_GROWTH, CUT_SHRINK, ROUNDING_ULPS, SAME_SURFACE, TOUCHING};
use crate::math::{SMALLEST_F32, Vec2, Vec64};
use crate::shape::Placed;

/// The budget of regions, one for each pair of parts that is in the way.
const MAX_REGIONS: usize = 1600;

/// The budget of stretches to examine. Two shapes of 30 parts each have at most
/// 900 regions. That they stay within this many steps too is tested, not
/// proved.
const MAX_STEPS: usize = 400_000;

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

/// Past the budget, positions are tried on rings that each grow by this much.
const RING_GROWTH: f64 = 1.25;
const RING_POSITIONS: u32 = 16;
const BISECTIONS: u32 = 12;

/// What the way out is wanted for.
#[derive(Clone, Copy)]
pub(crate) enum Goal<'a> {
    /// The push in real numbers. It needs no f32 position, unless it ends in a
    /// slit.
    Push,
    /// An f32 position that the exact test finds clear.
    Position,
    /// Such a position within a fence. The mover may start outside that.
    Within(&'a Fence),
    /// Such a position, no farther than `limit`, whose offset passes a test.
    Reachable {
        limit: f64,
        is_reachable: &'a dyn Fn(Vec64) -> bool,
    },
}

/// A way out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    pub offset: Vec64,
    /// A unit vector along the offset, even if that is too short to have one.
    pub normal: Vec64,
    /// Checked to be clear, unless the goal was a push.
    pub position: Vec2,
}

/// What came of the search.
pub(crate) struct Depenetration {
    /// `None` if no position is reachable, or none is within the range of f32.
    pub exit: Option<Exit>,
    /// The parts that overlapped most deeply.
    pub deepest: Option<PairKey>,
    /// Whether the search gave up, for its budget or because rounding lost the
    /// way, so that a nearer exit may exist.
    pub is_cut_short: bool,
}

/// The shortest move that takes an overlapping `mover` out of the obstacles.
pub(crate) fn depenetrate(mover: Placed, obstacles: &impl Obstacles, goal: Goal) -> Depenetration {
    let mut search = Search::new(mover, obstacles, goal);
    search.load_at(Vec64::ZERO);
    let deepest = search.first_loaded;
    if let Goal::Within(fence) = goal {
        for side in fence.sides() {
            search.enqueue(Candidate::new(side, None));
        }
    }
    let found = search.run();
    Depenetration {
        is_cut_short: found.is_err(),
        exit: found.unwrap_or_else(|OutOfBudget| search.try_rings()),
        deepest,
    }
}

struct OutOfBudget;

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

/// A region that is not loaded yet, and how far a point is outside it.
struct NewRegion {
    gap: f64,
    key: PairKey,
    region: Region,
    error_bound: f64,
}

struct Search<'a, O> {
    mover: Placed<'a>,
    obstacles: &'a O,
    goal: Goal<'a>,
    /// Depths below this are not depths. So a slit that fits exactly survives
    /// cutting.
    error_bound: f64,
    /// Regions that face each other this closely make a slit. When a position
    /// is wanted, this follows the ulp at the point being examined.
    slit_width: f64,
    regions: Vec<Region>,
    /// For each region, the greater of its own error bound and the search's. A
    /// part that is met later may be far larger than those at the start.
    error_bounds: Vec<f64>,
    loaded: BTreeSet<PairKey>,
    first_loaded: Option<PairKey>,
    candidates: Vec<Candidate>,
    /// The bits of a distance, which sort as it does, and an index into
    /// `candidates`.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    /// No way out is shorter than this.
    reached: f64,
}

impl<'a, O: Obstacles> Search<'a, O> {
    fn new(mover: Placed<'a>, obstacles: &'a O, goal: Goal<'a>) -> Self {
        let mut error_bound = f64::MIN_POSITIVE;
        let _ = obstacles.near_parts(mover, Vec2::ZERO, 0.0, |_, a, b| {
            error_bound = error_bound.max(a.f64_error_bound(b));
            ControlFlow::Continue(())
        });
        Self {
            mover,
            obstacles,
            goal,
            error_bound,
            slit_width: TOUCHING * error_bound,
            regions: Vec::new(),
            error_bounds: Vec::new(),
            loaded: BTreeSet::new(),
            first_loaded: None,
            candidates: Vec::new(),
            queue: BinaryHeap::new(),
            reached: 0.0,
        }
    }

    fn limit(&self) -> f64 {
        match self.goal {
            Goal::Reachable { limit, .. } => limit,
            Goal::Within(fence) => fence.longest_move(),
            _ => f64::INFINITY,
        }
    }

    fn is_clear_at(&self, position: Vec2) -> bool {
        let is_outside_fence =
            matches!(self.goal, Goal::Within(fence) if !fence.holds(self.mover, position));
        !is_outside_fence && self.obstacles.is_clear_at(self.mover, position)
    }

    fn is_reachable(&self, offset: Vec64) -> bool {
        match self.goal {
            Goal::Reachable { is_reachable, .. } => is_reachable(offset),
            _ => true,
        }
    }

    fn run(&mut self) -> Result<Option<Exit>, OutOfBudget> {
        for _ in 0..MAX_STEPS {
            if self.regions.len() > MAX_REGIONS {
                break;
            }
            let Some(Reverse((distance, index))) = self.queue.pop() else {
                // Some way out always exists, though it may not be reachable.
                // For another goal, rounding has lost it, and the rings find
                // one.
                if matches!(self.goal, Goal::Reachable { .. } | Goal::Within(_)) {
                    return Ok(None);
                }
                break;
            };
            self.reached = f64::from_bits(distance);
            if self.reached > self.limit() {
                return Ok(None);
            }
            if let Some(exit) = self.examine(self.candidates[index]) {
                return Ok(Some(exit));
            }
        }
        Err(OutOfBudget)
    }

    /// Gives a candidate's nearest point if that is a way out. Otherwise it
    /// puts back what is left of the candidate.
    fn examine(&mut self, candidate: Candidate) -> Option<Exit> {
        let (offset, normal) = candidate.curve.nearest();
        let start = self.mover.pose.position();
        let rounded = (Vec64::from(start) + offset).round();
        let needs_position = !matches!(self.goal, Goal::Push);
        if needs_position {
            let rounding = ROUNDING_ULPS * self.mover.pose.with_position(rounded).ulp();
            self.slit_width = rounding.max(TOUCHING * self.error_bound);
        }

        if let Some(blocker) = self.region_at(offset).or_else(|| self.load_at(offset)) {
            let shrink = CUT_SHRINK * self.error_bounds[blocker];
            self.cut(candidate, blocker, -shrink);
            return None;
        }

        // The point is free in real numbers. A position, or a push into a slit,
        // also needs an f32 position beside it that the exact test finds clear.
        let slit_wall = self.slit_wall(candidate.region, offset, normal);
        if slit_wall.is_none() && !needs_position {
            return Some(self.exit(offset, normal, rounded));
        }
        let rounding = Rounding::new(start, offset, normal, self.error_bound);
        let position = rounding.first_clear(|position| self.is_clear_at(position));
        match (position, slit_wall) {
            (Some(position), _) if self.is_reachable(offset) => {
                return Some(self.exit(offset, normal, position));
            }
            // It is clear, but cannot be reached.
            (Some(_), _) => {
                let length = SKIP_OF_THICKNESS * f64::from(self.mover.geometry.thickness)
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

    /// A loaded region that a point is inside.
    fn region_at(&self, point: Vec64) -> Option<usize> {
        // Later regions were loaded nearer to this point, so they go first.
        let mut regions = self.regions.iter().zip(&self.error_bounds);
        regions.rposition(|(region, error_bound)| region.contains(point, -error_bound))
    }

    /// Another region that passes within a slit's width of a point, with a side
    /// that faces `normal`. At a corner, either of its sides may.
    fn slit_wall(&self, own: Option<usize>, point: Vec64, normal: Vec64) -> Option<usize> {
        let faces = |side: Vec64| side.dot(normal) < -SAME_SURFACE;
        for (index, region) in self.regions.iter().enumerate() {
            if Some(index) == own || !region.contains(point, self.slit_width) {
                continue;
            }
            let (_, nearest_side) = region.distance(point);
            let mut sides = region.planes_near(point, self.slit_width);
            if faces(nearest_side) || sides.any(|(side, _)| faces(side)) {
                return Some(index);
            }
        }
        None
    }

    fn exit(&self, offset: Vec64, normal: Vec64, position: Vec2) -> Exit {
        // The boundary's normal is the more precise, where the two agree.
        let is_along_normal = normal.cross(offset).abs() <= self.error_bound
            && normal.dot(offset) >= -self.error_bound;
        let normal = if is_along_normal {
            normal
        } else {
            offset.normalize_or(normal)
        };
        Exit {
            offset,
            normal,
            position,
        }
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
        let mut rest = Vec::new();
        self.regions[region].cut(candidate.curve, growth, |curve| rest.push(curve));
        for curve in rest {
            self.enqueue(Candidate {
                curve,
                last_cut,
                ..candidate
            });
        }
    }

    /// Puts back a candidate without the stretch around its nearest point.
    fn skip(&mut self, candidate: Candidate, length: f64) {
        for curve in candidate.curve.without_nearest(length) {
            self.enqueue(Candidate {
                curve,
                last_cut: None,
                last_skip: length,
                ..candidate
            });
        }
    }

    fn enqueue(&mut self, candidate: Candidate) {
        let (nearest, _) = candidate.curve.nearest();
        let entry = (nearest.length().to_bits(), self.candidates.len());
        self.queue.push(Reverse(entry));
        self.candidates.push(candidate);
    }

    /// Builds the new region that `point` is deepest in, and gives its index.
    /// If there is none, it builds those that pass within a slit's width.
    fn load_at(&mut self, point: Vec64) -> Option<usize> {
        let mut deepest: Option<NewRegion> = None;
        let mut close = Vec::new();
        let shift = point.round();
        let margin = self.slit_width as f32;
        let _ = self
            .obstacles
            .near_parts(self.mover, shift, margin, |key, a, b| {
                if self.loaded.contains(&key) {
                    return ControlFlow::Continue(());
                }
                let gap = Gap::after_move(a, b, point).width;
                let error_bound = self.error_bound.max(a.f64_error_bound(b));
                let build = || NewRegion {
                    gap,
                    key,
                    region: Region::difference(a, b),
                    error_bound,
                };
                if gap < -error_bound {
                    let is_deepest = match &deepest {
                        Some(best) => (gap, key) < (best.gap, best.key),
                        None => true,
                    };
                    if is_deepest {
                        deepest = Some(build());
                    }
                } else if gap < self.slit_width {
                    close.push(build());
                }
                ControlFlow::Continue(())
            });
        if let Some(deepest) = deepest {
            return Some(self.load(deepest));
        }
        // Parts are found in no fixed order, and the result must not depend on
        // it.
        close.sort_unstable_by(|a, b| a.gap.total_cmp(&b.gap).then(a.key.cmp(&b.key)));
        for near in close {
            self.load(near);
        }
        None
    }

    /// Adds a region, with its whole boundary as candidates.
    fn load(&mut self, new: NewRegion) -> usize {
        let index = self.regions.len();
        for curve in new.region.boundary(0.0) {
            if let Goal::Within(fence) = self.goal {
                for curve in fence.clip(curve, new.error_bound) {
                    self.enqueue(Candidate::new(curve, Some(index)));
                }
            } else {
                self.enqueue(Candidate::new(curve, Some(index)));
            }
        }
        self.regions.push(new.region);
        self.error_bounds.push(new.error_bound);
        self.loaded.insert(new.key);
        self.first_loaded.get_or_insert(new.key);
        index
    }

    /// Past the budget: tries ever wider rings of positions, and draws the
    /// first good one back in.
    fn try_rings(&self) -> Option<Exit> {
        let start = self.mover.pose.position64();
        let is_good =
            |offset: Vec64| self.is_clear_at((start + offset).round()) && self.is_reachable(offset);
        // Any smaller ring would be lost to rounding.
        let least = self.mover.seam_height().max(SMALLEST_F32.into());
        let mut radius = self.reached.max(least);
        while radius < self.limit().min(f32::MAX.into()) {
            let outer_radius = (RING_GROWTH * radius).min(self.limit());
            for index in 0..RING_POSITIONS {
                let direction =
                    Vec64::from_angle(TAU * f64::from(index) / f64::from(RING_POSITIONS));
                let mut good = direction * outer_radius;
                if !is_good(good) {
                    continue;
                }
                let mut bad = direction * radius;
                for _ in 0..BISECTIONS {
                    let middle = (good + bad) * 0.5;
                    if is_good(middle) {
                        good = middle;
                    } else {
                        bad = middle;
                    }
                }
                let position = (start + good).round();
                return Some(self.exit(Vec64::from(position) - start, Vec64::X, position));
            }
            radius *= RING_GROWTH;
        }
        None
    }
}
