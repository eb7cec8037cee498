//! The regions of forbidden moves, each built when it turns out to block.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::ops::Index;

use super::problem::Problem;
use crate::convex::{Convex, Gap, PlacedPart, Region};
use crate::math::tolerance::SAME_SURFACE;
use crate::math::{Pose, Vec2, Vec64, stable_sort};
use crate::query::obstacles::{MANY_PAIRS, Obstacles, PairKey};

/// A search of each obstacle goes on for this many pairs of parts after the
/// first that blocks. More would cost more than a deeper region saves.
const LOOK_AHEAD: usize = 128;

/// A point is tested against this many regions in the time of one pair of
/// parts.
const REGIONS_PER_WORK: usize = 16;

/// What each side of a new region costs, in the same unit.
const WORK_PER_SIDE: usize = 2;

pub(super) struct Loaded {
    pub region: Region,
    /// The greater of its own error bound and the search's. A part that is met
    /// later may be far larger than those at the start.
    pub error_bound: f64,
    /// The distance of its farthest point from the origin.
    reach: f64,
}

/// Two parts whose region is not built yet. Those of a grid exist only while a
/// search visits them, so these are copies.
struct Pair {
    /// The most that the point which they were found at is outside the region.
    gap: f64,
    key: PairKey,
    error_bound: f64,
    parts: [(Convex, Pose); 2],
}

pub(super) struct Regions<'a, O> {
    problem: Problem<'a, O>,
    /// Depths below this are not depths. So a slit that fits exactly survives
    /// cutting.
    pub error_bound: f64,
    loaded: Vec<Loaded>,
    keys: BTreeSet<PairKey>,
    /// The indices of those that may still block, in order.
    active: Vec<usize>,
    /// What it has cost so far, in tests of a pair of parts.
    pub work: usize,
}

impl<'a, O: Obstacles> Regions<'a, O> {
    pub fn new(problem: Problem<'a, O>) -> Self {
        let mut error_bound = f64::MIN_POSITIVE;
        problem.obstacles.near_parts_capped(
            problem.mover,
            Vec2::ZERO,
            0.0,
            MANY_PAIRS,
            |_, a, b| {
                error_bound = error_bound.max(a.f64_error_bound(b));
                true
            },
        );
        Self {
            problem,
            error_bound,
            loaded: Vec::new(),
            keys: BTreeSet::new(),
            active: Vec::new(),
            work: 0,
        }
    }

    pub fn get(&self, index: usize) -> Option<&Loaded> {
        self.loaded.get(index)
    }

    /// A region that a point is inside. No later point will be nearer to the
    /// origin than `covered`.
    pub fn blocker_of(&mut self, point: Vec64, slit_width: f64, covered: f64) -> Option<usize> {
        // Later regions were loaded nearer to this point, so they go first.
        for (count, &index) in self.active.iter().rev().enumerate() {
            let loaded = &self.loaded[index];
            if loaded.region.contains(point, -loaded.error_bound) {
                self.work += count / REGIONS_PER_WORK;
                return Some(index);
            }
        }
        self.work += self.active.len() / REGIONS_PER_WORK;
        self.active
            .retain(|&index| self.loaded[index].reach >= covered);
        self.load_at(point, slit_width)
    }

    /// Another region that passes within a slit's width of a point, with a side
    /// that faces `normal`. At a corner, either of its sides may.
    pub fn slit_wall(
        &self,
        own: Option<usize>,
        point: Vec64,
        normal: Vec64,
        slit_width: f64,
    ) -> Option<usize> {
        let faces = |side: Vec64| side.dot(normal) < -SAME_SURFACE;
        for &index in &self.active {
            let region = &self.loaded[index].region;
            if Some(index) == own || !region.contains(point, slit_width) {
                continue;
            }
            let (_, nearest_side) = region.distance(point);
            let mut sides = region.planes_near(point, slit_width);
            if faces(nearest_side) || sides.any(|(side, _)| faces(side)) {
                return Some(index);
            }
        }
        None
    }

    /// Builds a new region that `point` is deep in, and gives its index. If
    /// there is none, it builds those that pass within a slit's width.
    pub fn load_at(&mut self, point: Vec64, slit_width: f64) -> Option<usize> {
        let mut deepest: Option<Pair> = None;
        let mut close = Vec::new();
        let Problem {
            mover, obstacles, ..
        } = self.problem;
        let margin = slit_width as f32;
        // The closure says whether a pair surely blocks, after which the search
        // soon ends. Such a pair is ranked by its f32 bound, and others in f64.
        obstacles.near_parts_capped(mover, point.round(), margin, LOOK_AHEAD, |key, a, b| {
            self.work += 1;
            let widened = widened_block(b);
            let b = PlacedPart {
                convex: widened.as_ref().unwrap_or(b.convex),
                ..b
            };
            let [least_gap, most_gap] = a.gap_bounds(&b, point, margin);
            let error_bound = self.error_bound.max(a.f64_error_bound(b));
            let surely_blocks = most_gap < -error_bound;
            let gap_to_beat = deepest.as_ref().map_or(slit_width, |deepest| deepest.gap);
            if least_gap > gap_to_beat || (!surely_blocks && self.keys.contains(&key)) {
                return surely_blocks;
            }
            let gap = if surely_blocks {
                most_gap
            } else {
                Gap::after_move(a, b, point).width
            };
            let pair = || Pair {
                gap,
                key,
                error_bound,
                parts: [a, b].map(|part| (part.convex.clone(), part.pose)),
            };
            if gap < -error_bound {
                if deepest
                    .as_ref()
                    .is_none_or(|best| (gap, key) < (best.gap, best.key))
                {
                    deepest = Some(pair());
                }
            } else if gap < slit_width {
                close.push(pair());
            }
            surely_blocks
        });
        if let Some(deepest) = deepest {
            return Some(self.load(&deepest));
        }
        // Parts are found in no fixed order, and the result must not depend on
        // it.
        stable_sort(&mut close, |a, b| {
            a.gap.total_cmp(&b.gap).then(a.key.cmp(&b.key))
        });
        for near in &close {
            self.load(near);
        }
        None
    }

    fn load(&mut self, pair: &Pair) -> usize {
        let [a, b] = pair
            .parts
            .each_ref()
            .map(|(convex, pose)| PlacedPart::whole(convex, *pose));
        let region = Region::difference(a, b);
        let new = Loaded {
            reach: region.reach(),
            region,
            error_bound: pair.error_bound,
        };
        self.work += WORK_PER_SIDE * (a.convex.len() + b.convex.len());
        let index = self.loaded.len();
        self.keys.insert(pair.key);
        self.active.push(index);
        self.loaded.push(new);
        index
    }
}

impl<O> Index<usize> for Regions<'_, O> {
    type Output = Loaded;

    fn index(&self, index: usize) -> &Loaded {
        &self.loaded[index]
    }
}

/// A block of a grid with half of each of the full cells round it. That shuts
/// the seams between blocks, each of which would be a slit to a bare point.
#[inline]
fn widened_block(part: PlacedPart) -> Option<Convex> {
    if !part.id.is_block() {
        return None;
    }
    let bounds = part.convex.bounds();
    let cell_size = bounds.size() / part.id.block_side() as f32;
    Some(Convex::from_rect(
        bounds.grown(0.5 * cell_size.x.min(cell_size.y)),
    ))
}
