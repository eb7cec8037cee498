//! A radix sort for pairs of body indices.

use alloc::vec::Vec;

use super::bodies::LEVEL;

const MAX_DIGIT_BITS: u32 = 11;

/// Sorts `pairs`, using `spare` as room. `slots` is the number in each store.
pub(super) fn sort_pairs(pairs: &mut Vec<[u32; 2]>, spare: &mut Vec<[u32; 2]>, slots: [usize; 2]) {
    if pairs.len() < 128 {
        return pairs.sort_unstable();
    }
    // Close the gap between the two stores' indices, so that no pass is spent on it.
    let gap = LEVEL - slots[0] as u32;
    let dense = |index: u32| u64::from(index - gap * (index / LEVEL));
    let half = (slots[0] + slots[1]).ilog2() + 1;
    let highest = pairs.iter().fold(0, |highest, pair| pair[0].max(highest));
    let bits = half + (dense(highest) | 1).ilog2() + 1;
    let passes = bits.div_ceil(MAX_DIGIT_BITS.min(pairs.len().ilog2()));
    let digit_bits = bits.div_ceil(passes);

    spare.reserve(pairs.capacity().saturating_sub(spare.len()));
    spare.resize(pairs.len(), [0; 2]);
    let mut starts = [0u32; 1 << MAX_DIGIT_BITS];
    for shift in (0..passes).map(|pass| pass * digit_bits) {
        let digit = |&[a, b]: &[u32; 2]| {
            ((dense(a) << half | dense(b)) >> shift & ((1 << digit_bits) - 1)) as usize
                % (1 << MAX_DIGIT_BITS)
        };
        starts[..1 << digit_bits].fill(0);
        pairs.iter().for_each(|pair| starts[digit(pair)] += 1);
        let mut total = 0;
        for start in &mut starts[..1 << digit_bits] {
            total += core::mem::replace(start, total);
        }
        for pair in &*pairs {
            let start = &mut starts[digit(pair)];
            spare[*start as usize] = *pair;
            *start += 1;
        }
        core::mem::swap(pairs, spare);
    }
}
