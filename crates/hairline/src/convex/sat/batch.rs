//! The separating axis test on many pairs of small polygons.
//!
//! A single test is one long chain of steps that each wait for the last, and
//! ends in a branch that cannot be predicted. Here each step is a short loop
//! over all the pairs, so the CPU has several in hand at once:
//!
//! 1. the relative poses, eight pairs at a time;
//! 2. the kernel, which gives the gap across each edge;
//! 3. the widest gap and its verdict, eight pairs at a time;
//! 4. the normal, only for the pairs that overlap.
//!
//! The arithmetic is that of `pair`, so the answers have the same bits. A set
//! of pairs is a mask, with a bit for each.

use core::mem;

use fearless_simd::{f32x8, prelude::*};

use super::kernel::{PairScores, PoseLanes};
use super::{exact, pair};
use crate::convex::part::Convex;
use crate::convex::penetration::{Penetration, Separation};
use crate::convex::placed_part::PlacedPart;
use crate::math::tolerance::F32_ERROR;
use crate::math::{
    LANES, Pose, Relation, Vec2, first_lane, greatest_of_each, low_bits, set_bits64, with_simd,
};

/// The most pairs in a batch. Their parts and poses fit the first-level cache,
/// and each has a bit in one `u64`.
pub(crate) const BATCH: usize = u64::BITS as usize;

/// Pairs that wait for the kernel.
pub(crate) struct PolygonBatch<'a> {
    parts: [[&'a Convex; 2]; BATCH],
    /// Where each pair's answer goes.
    places: [u32; BATCH],
    /// Of the first parts, and of the second.
    poses: [PoseColumns; 2],
    /// The first parts as seen from the second, and the other way round.
    relative_poses: [PoseColumns; 2],
    /// Each pair's error bound. The share of its distance is added in the first
    /// step.
    error_bounds: [f32; BATCH],
    /// The gaps across the edges of each first part, and of each second.
    edge_gaps: [[[f32; LANES]; 2]; BATCH],
    widest_gaps: [f32; BATCH],
    len: usize,
}

/// What f32 can tell. The pairs in neither set are surely apart.
struct Verdicts {
    overlapping: u64,
    undecided: u64,
}

impl<'a> PolygonBatch<'a> {
    /// `filler` holds the places that are not in use, and is never tested.
    #[inline(always)]
    pub fn new(filler: &'a Convex) -> Self {
        Self {
            parts: [[filler; 2]; BATCH],
            places: [0; BATCH],
            poses: [PoseColumns::ZERO; 2],
            relative_poses: [PoseColumns::ZERO; 2],
            error_bounds: [0.0; BATCH],
            edge_gaps: [[[0.0; LANES]; 2]; BATCH],
            widest_gaps: [0.0; BATCH],
            len: 0,
        }
    }

    /// Whether a pair is one for the kernel. Any other has a test of its own.
    #[inline(always)]
    pub fn suits(a: &PlacedPart, b: &PlacedPart) -> bool {
        pair::are_small_polygons(a, b)
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len == BATCH
    }

    /// Adds a pair whose answer is to go to `place`.
    #[inline(always)]
    pub fn push(&mut self, place: usize, a: &PlacedPart<'a>, b: &PlacedPart<'a>) {
        debug_assert!(Self::suits(a, b) && !self.is_full());
        // The remainder changes nothing, and spares the bounds checks.
        let index = self.len % BATCH;
        self.parts[index] = [a.convex, b.convex];
        self.places[index] = place as u32;
        self.poses[0].set(index, a.pose);
        self.poses[1].set(index, b.pose);
        self.error_bounds[index] = a.convex.f32_error + b.convex.f32_error;
        self.len += 1;
        a.convex.prefetch();
        b.convex.prefetch();
    }

    /// Sets the verdicts of the pairs that overlap, and empties the batch.
    #[inline(never)]
    pub fn mark_overlaps(&mut self, verdicts: &mut [bool]) {
        let found = self.test();
        for index in set_bits64(found.overlapping) {
            verdicts[self.places[index] as usize] = true;
        }
        for index in set_bits64(found.undecided) {
            let [a, b] = self.pair(index);
            verdicts[self.places[index] as usize] =
                exact::relation(a, b, 0.0) == Relation::Overlapping;
        }
    }

    /// Gives the place and penetration of each pair that meets, in no order,
    /// and empties the batch.
    #[inline(always)]
    pub fn for_each_penetration(&mut self, mut visit: impl FnMut(usize, Penetration)) {
        let found = self.test();
        with_simd!(simd => {
            for index in set_bits64(found.overlapping) {
                visit(self.places[index] as usize, self.penetration(simd, index));
            }
            for index in set_bits64(found.undecided) {
                let [a, b] = self.pair(index);
                if let Some(penetration) = pair::exact_penetration(&a, &b).unpack() {
                    visit(self.places[index] as usize, penetration);
                }
            }
        });
    }

    /// The first three steps. They leave the batch empty, but for its results.
    #[inline(never)]
    fn test(&mut self) -> Verdicts {
        let len = mem::take(&mut self.len).min(BATCH);
        with_simd!(simd => {
            for first in (0..len).step_by(LANES) {
                self.relate_poses(simd, first);
            }
            for index in 0..len {
                self.find_edge_gaps(simd, index);
            }
            let mut overlapping = 0;
            let mut apart = 0;
            for first in (0..len).step_by(LANES) {
                let gaps = self.find_widest_gaps(simd, first);
                let error_bounds = f32x8::from_slice(simd, &self.error_bounds[first..][..LANES]);
                overlapping |= gaps.simd_lt(-error_bounds).to_bitmask() << first;
                apart |= gaps.simd_gt(error_bounds).to_bitmask() << first;
            }
            Verdicts {
                overlapping: overlapping & low_bits(len),
                undecided: !(overlapping | apart) & low_bits(len),
            }
        })
    }

    /// For eight pairs. It also completes their
    /// [error bounds](PlacedPart::f32_error_bound).
    #[inline(always)]
    fn relate_poses<S: Simd>(&mut self, simd: S, first: usize) {
        let a = self.poses[0].load(simd, first);
        let b = self.poses[1].load(simd, first);
        let [a_in_b, b_in_a] = PoseLanes::both_ways(a, b);
        self.relative_poses[0].store(first, a_in_b);
        self.relative_poses[1].store(first, b_in_a);

        let distances = (a.x - b.x).abs() + (a.y - b.y).abs();
        let error_bounds = &mut self.error_bounds[first..][..LANES];
        (f32x8::from_slice(simd, error_bounds) + distances * F32_ERROR).store_slice(error_bounds);
    }

    #[inline(always)]
    fn find_edge_gaps<S: Simd>(&mut self, simd: S, index: usize) {
        let a_in_b = self.relative_poses[0].splat(simd, index);
        let b_in_a = self.relative_poses[1].splat(simd, index);
        let scores =
            PairScores::<S, LANES, LANES>::edge_gaps(simd, self.parts[index], [a_in_b, b_in_a]);
        self.edge_gaps[index] = [*scores.of_a.score, *scores.of_b.score];
    }

    /// For eight pairs, one to a lane.
    #[inline(always)]
    fn find_widest_gaps<S: Simd>(&mut self, simd: S, first: usize) -> f32x8<S> {
        let mut rows = [f32x8::splat(simd, 0.0); LANES];
        for (row, [of_a, of_b]) in rows.iter_mut().zip(&self.edge_gaps[first..][..LANES]) {
            *row = f32x8::load_array_ref(simd, of_a).max(f32x8::load_array_ref(simd, of_b));
        }
        let widest = greatest_of_each(rows);
        widest.store_slice(&mut self.widest_gaps[first..][..LANES]);
        widest
    }

    /// For a pair that surely overlaps. Ties go as in [`PairScores::best`].
    #[inline(always)]
    fn penetration<S: Simd>(&self, simd: S, index: usize) -> Penetration {
        let gap = self.widest_gaps[index];
        let [of_a, of_b] = &self.edge_gaps[index];
        let winners_of_a = f32x8::load_array_ref(simd, of_a).simd_eq(gap).to_bitmask();
        let winners_of_b = f32x8::load_array_ref(simd, of_b).simd_eq(gap).to_bitmask();
        let lane = first_lane(winners_of_b | winners_of_a << LANES);
        let owner = usize::from(winners_of_b != 0);

        // The normal has to point towards the first part.
        let sign = [-1.0, 1.0][owner];
        let cos = sign * self.poses[owner].cos[index];
        let sin = sign * self.poses[owner].sin[index];
        let edges = &self.parts[index][owner].first_block;
        let x = edges.normal_x[lane];
        let y = edges.normal_y[lane];
        let normal = Vec2::new(x * cos - y * sin, x * sin + y * cos);
        Penetration::from_separation(Separation { gap, normal })
    }

    fn pair(&self, index: usize) -> [PlacedPart<'a>; 2] {
        [0, 1].map(|side| PlacedPart::whole(self.parts[index][side], self.poses[side].get(index)))
    }
}

/// A pose for each pair of a batch.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct PoseColumns {
    cos: [f32; BATCH],
    sin: [f32; BATCH],
    x: [f32; BATCH],
    y: [f32; BATCH],
}

impl PoseColumns {
    const ZERO: Self = Self {
        cos: [0.0; BATCH],
        sin: [0.0; BATCH],
        x: [0.0; BATCH],
        y: [0.0; BATCH],
    };

    #[inline(always)]
    fn set(&mut self, index: usize, pose: Pose) {
        self.cos[index] = pose.cos();
        self.sin[index] = pose.sin();
        self.x[index] = pose.position().x;
        self.y[index] = pose.position().y;
    }

    fn get(&self, index: usize) -> Pose {
        let position = [self.x[index], self.y[index]];
        Pose::from_cos_sin(position, self.cos[index], self.sin[index])
    }

    /// One pose, in all lanes.
    #[inline(always)]
    fn splat<S: Simd>(&self, simd: S, index: usize) -> PoseLanes<S> {
        PoseLanes {
            cos: f32x8::splat(simd, self.cos[index]),
            sin: f32x8::splat(simd, self.sin[index]),
            x: f32x8::splat(simd, self.x[index]),
            y: f32x8::splat(simd, self.y[index]),
        }
    }

    /// Eight poses, from the `first` on.
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, first: usize) -> PoseLanes<S> {
        PoseLanes {
            cos: f32x8::from_slice(simd, &self.cos[first..first + LANES]),
            sin: f32x8::from_slice(simd, &self.sin[first..first + LANES]),
            x: f32x8::from_slice(simd, &self.x[first..first + LANES]),
            y: f32x8::from_slice(simd, &self.y[first..first + LANES]),
        }
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, first: usize, poses: PoseLanes<S>) {
        poses.cos.store_slice(&mut self.cos[first..first + LANES]);
        poses.sin.store_slice(&mut self.sin[first..first + LANES]);
        poses.x.store_slice(&mut self.x[first..first + LANES]);
        poses.y.store_slice(&mut self.y[first..first + LANES]);
    }
}
