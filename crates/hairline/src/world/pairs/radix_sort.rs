//! Sorts pairs of body indices: by radix on the first, and then each body's few
//! partners by insertion. In a dense crowd, those go by radix too.

use alloc::vec::Vec;
use core::mem;

use crate::world::id::{LEVEL, slot_number};

/// Below this many pairs, the standard sort is quicker.
const MIN_PAIRS: usize = 128;

/// The counts for a digit of this many bits fit the second-level cache.
const MAX_DIGIT_BITS: u32 = 17;

/// With more pairs than this to a body, the second index is sorted by radix
/// too.
const MANY_PARTNERS: usize = 2;

/// A body with more partners than this has them sorted in one go.
const FEW_PARTNERS: usize = 12;

/// Room for sorting, which is kept from one update to the next.
#[derive(Debug, Default)]
pub(crate) struct SortRoom {
    spare: Vec<[u32; 2]>,
    /// First each digit's count, and then where its pairs start.
    starts: Vec<u32>,
}

pub(crate) fn sort_pairs(pairs: &mut Vec<[u32; 2]>, room: &mut SortRoom) {
    if pairs.len() < MIN_PAIRS {
        return pairs.sort_unstable();
    }
    // The two buffers change places, so they need the same room.
    let spare = &mut room.spare;
    spare.reserve_exact(pairs.capacity().saturating_sub(spare.len()));
    spare.resize(pairs.len(), [0; 2]);

    // With several partners to a body, insertion would mostly mispredict.
    let highest = pairs
        .iter()
        .fold(0, |highest, pair| slot_number(pair[1]).max(highest));
    if pairs.len() > MANY_PARTNERS * highest as usize {
        sort_by_index(pairs, room, 1);
        sort_by_index(pairs, room, 0);
    } else {
        sort_by_index(pairs, room, 0);
        sort_partners(pairs);
    }
}

/// A stable sort by the first index or the second.
fn sort_by_index(pairs: &mut Vec<[u32; 2]>, room: &mut SortRoom, side: usize) {
    // No pass is spent on the high bits that all the slot numbers share.
    let mut varying = 0;
    for pair in &*pairs {
        varying |= pair[side] ^ pairs[0][side];
    }
    let bits = u32::BITS - slot_number(varying).leading_zeros();
    // More than four counts to a pair would cost more than another pass.
    let passes = bits.div_ceil(MAX_DIGIT_BITS.min(pairs.len().ilog2() + 2));
    for pass in 0..passes {
        let digit_bits = bits.div_ceil(passes);
        sort_by_digit(pairs, room, side, pass * digit_bits, digit_bits);
    }
    if varying >= LEVEL {
        sort_by_digit(pairs, room, side, LEVEL.ilog2(), 1);
    }
}

/// A stable counting sort by some `bits` of one index, from `shift` up.
fn sort_by_digit(
    pairs: &mut Vec<[u32; 2]>,
    room: &mut SortRoom,
    side: usize,
    shift: u32,
    bits: u32,
) {
    let SortRoom { spare, starts } = room;
    let mask = (1 << bits) - 1;
    let digit = |pair: &[u32; 2]| (pair[side] >> shift) as usize & mask;

    starts.clear();
    starts.resize(mask + 1, 0);
    let starts = &mut starts[..=mask];
    for pair in &*pairs {
        starts[digit(pair)] += 1;
    }
    let mut total = 0;
    for start in &mut *starts {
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
        for (count, firsts, seconds, level_odds) in [
            (200, 1, 1 << 26, 2),
            (3000, 150, 1 << 26, 9),
            (3000, 500, 500, 9),
            (5000, 4000, 1 << 26, 50),
            (900, 1 << 26, 1 << 26, 2),
        ] {
            let mut index =
                |range| rng.u32(..range) + LEVEL * u32::from(rng.u32(..level_odds) == 0);
            let mut pairs: Vec<_> = (0..count)
                .map(|_| [index(firsts), index(seconds)])
                .collect();
            let mut expected = pairs.clone();
            expected.sort();
            sort_pairs(&mut pairs, &mut SortRoom::default());
            assert_eq!(pairs, expected);
        }
    }
}
