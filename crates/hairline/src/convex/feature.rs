//! Picks the edge or the point of a part that faces a direction, eight at a time.

use fearless_simd::{f32x8, prelude::*};

use super::part::{Block, Convex};
use crate::math::Vec2;

/// The edge whose normal is nearest to `direction`, which is in the part's own frame.
#[inline(always)]
pub(super) fn facing_edge<S: Simd>(simd: S, convex: &Convex, direction: Vec2) -> usize {
    let mut best = facing_lane(simd, &convex.head, direction);
    for (number, block) in (1..).zip(&convex.tail) {
        let (lane, chord) = facing_lane(simd, block, direction);
        if chord < best.1 {
            best = (8 * number + lane, chord);
        }
    }
    best.0.min(convex.len() - 1)
}

/// The chord between two unit vectors tells small angles apart, where their dot product does not.
#[inline(always)]
fn facing_lane<S: Simd>(simd: S, block: &Block, direction: Vec2) -> (usize, f32) {
    let dx = f32x8::load_array_ref(simd, &block.nx) - direction.x;
    let dy = f32x8::load_array_ref(simd, &block.ny) - direction.y;
    let chords = dx * dx + dy * dy;
    let least = chords.reduce_min();
    (
        chords.simd_eq(least).to_bitmask().trailing_zeros() as usize % 8,
        least,
    )
}

/// The point of a small part that is lowest along `up`, unless another is within `f32_error` of that.
#[inline(always)]
pub(super) fn lowest_point<S: Simd>(
    simd: S,
    convex: &Convex,
    up: Vec2,
    f32_error: f32,
) -> Option<usize> {
    let (x, y) = (
        f32x8::load_array_ref(simd, &convex.head.x),
        f32x8::load_array_ref(simd, &convex.head.y),
    );
    let heights = x * up.x + y * up.y;
    let lowest = heights
        .simd_le(heights.reduce_min() + f32_error)
        .to_bitmask()
        & ((1 << convex.len()) - 1);
    (lowest & lowest.wrapping_sub(1) == 0).then_some(lowest.trailing_zeros() as usize % 8)
}
