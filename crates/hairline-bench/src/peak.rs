//! How near the pair kernel comes to the rate at which the CPU can do arithmetic.

use std::hint::black_box;

use fearless_simd::{Level, dispatch, f32x8, prelude::*};

use crate::pairs::{Pairs, polygon};
use crate::table::{Ratio, Rival, line};
use crate::timing::{Effort, race};

/// The operations on eight lanes in one verdict. For each of the two parts: 6 to turn its normals, 4 for
/// the other's origin, 3 for each of 8 points, 7 minima and a sum. Then one maximum.
const OPERATIONS: usize = 2 * (6 + 4 + 3 * 8 + 7 + 1) + 1;

const CHAINS: usize = 12;

/// About `count` operations in the kernel's mix, with none waiting for another or for memory.
#[inline(always)]
fn arithmetic<S: Simd>(simd: S, count: usize) -> usize {
    let (mut chains, one) = (
        black_box([f32x8::splat(simd, 1.0); CHAINS]),
        black_box(f32x8::splat(simd, 1.0)),
    );
    for _ in 0..count / CHAINS {
        for (place, chain) in chains.iter_mut().enumerate() {
            *chain = match place {
                ..6 => *chain * one,
                6..10 => *chain + one,
                _ => chain.min(one),
            };
        }
    }
    black_box(chains).len()
}

pub fn kernel(effort: Effort) {
    let pairs = Pairs::scattered(effort, [polygon; 2]);
    let mut peak =
        || dispatch!(Level::new(), simd => arithmetic(simd, OPERATIONS * pairs.pairs.len()));
    let [ours, peak] = race(
        effort,
        pairs.pairs.len(),
        [&mut pairs.ours(|a, b| a.overlaps(b)), &mut peak],
    );
    line(
        "`overlaps`, pairs",
        ours,
        &[Rival::unlike(
            "its arithmetic alone, at the CPU's peak rate",
            peak,
        )],
        Ratio::Cost,
    );
}
