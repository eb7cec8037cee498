//! Sorts pairs of body indices: by radix on the first, and then each body's few
//! partners by insertion.

use alloc::vec::Vec;
use core::mem;

use crate::world::id::{LEVEL, slot_number};

/// Below this many pairs, the standard sort is quicker.
const MIN_PAIRS: usize = 128;

/// The counts for a digit of this many bits fit the first-level cache.
const MAX_DIGIT_BITS: u32 = 11;
const MAX_DIGITS: usize = 1 << MAX_DIGIT_BITS;

/// A body with more partners than this has them sorted in one go.
const FEW_PARTNERS: usize = 12;

/// Sorts `pairs`, using `spare` as room.
pub(super) fn sort_pairs(pairs: &mut Vec<[u32; 2]>, spare: &mut Vec<[u32; 2]>) {
    if pairs.len() < MIN_PAIRS {
        return pairs.sort_unstable();
    }
    // The two buffers change places, so they need the same room.
    spare.reserve_exact(pairs.capacity().saturating_sub(spare.len()));
    spare.resize(pairs.len(), [0; 2]);

    // No pass is spent on the high bits that all the slot numbers share.
    let mut varying = 0;
    for pair in &*pairs {
        varying |= pair[0] ^ pairs[0][0];
    }
    let bits = u32::BITS - slot_number(varying).leading_zeros();
    let passes = bits.div_ceil(MAX_DIGIT_BITS.min(pairs.len().ilog2()));
    for pass in 0..passes {
        let digit_bits = bits.div_ceil(passes);
        sort_by_digit(pairs, spare, pass * digit_bits, digit_bits);
    }
    if varying >= LEVEL {
        sort_by_digit(pairs, spare, LEVEL.ilog2(), 1);
    }
    sort_partners(pairs);
}

/// A stable counting sort by some `bits` of the first index, from `shift` up.
fn sort_by_digit(pairs: &mut Vec<[u32; 2]>, spare: &mut Vec<[u32; 2]>, shift: u32, bits: u32) {
    debug_assert!(bits <= MAX_DIGIT_BITS);
    let mask = (1 << bits) - 1;
    // The remainder changes nothing, and spares a bounds check.
    let digit = |pair: &[u32; 2]| (pair[0] >> shift & mask) as usize % MAX_DIGITS;

    // First each digit's count, and then where its pairs start.
    let mut starts = [0u32; MAX_DIGITS];
    for pair in &*pairs {
        starts[digit(pair)] += 1;
    }
    let mut total = 0;
    for start in &mut starts[..1 << bits] {
        let count = *start;
        *start = total;
        total += count;
    }

    let sorted = spare.as_mut_slice();
    for pair in &*pairs {
        let start = &mut starts[digit(pair)];
        sorted[*start as usize] = *pair;
        *start += 1;
    }
    mem::swap(pairs, spare);
}

/// Finishes pairs that are in the order of their first indices, by insertion.
fn sort_partners(pairs: &mut [[u32; 2]]) {
    let key = |[a, b]: [u32; 2]| u64::from(a) << 32 | u64::from(b);
    let mut next = 1;
    while let Some(&pair) = pairs.get(next) {
        let mut place = next;
        next += 1;
        while place > 0 && key(pairs[place - 1]) > key(pair) {
            pairs.swap(place - 1, place);
            place -= 1;
            // Insertion would take quadratic time for a body such as a floor.
            if next - place > FEW_PARTNERS {
                next = sort_partners_around(pairs, place);
                break;
            }
        }
    }
}

/// Sorts all the pairs with the same first index as the one at `place`, and
/// gives the place after them.
fn sort_partners_around(pairs: &mut [[u32; 2]], place: usize) -> usize {
    let body = pairs[place][0];
    let start = pairs.partition_point(|pair| pair[0] < body);
    let end = pairs.partition_point(|pair| pair[0] <= body);
    pairs[start..end].sort_unstable_by_key(|pair| pair[1]);
    end
}

#[cfg(test)]
mod tests {
    use hairline_oracle::random::Rng;

    use super::*;

    #[test]
    fn it_agrees_with_the_standard_sort() {
        let rng = &mut Rng::with_seed(1);
        for (count, firsts, level_odds) in [
            (200, 1, 2),
            (3000, 150, 9),
            (5000, 4000, 50),
            (900, 1 << 26, 2),
        ] {
            let mut index =
                |range| rng.u32(..range) + LEVEL * u32::from(rng.u32(..level_odds) == 0);
            let mut pairs: Vec<_> = (0..count)
                .map(|_| [index(firsts), index(1 << 26)])
                .collect();
            let mut expected = pairs.clone();
            expected.sort();
            sort_pairs(&mut pairs, &mut Vec::new());
            assert_eq!(pairs, expected);
        }
    }
}
