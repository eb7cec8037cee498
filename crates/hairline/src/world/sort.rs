//! Sorts pairs of body indices: by radix on the first, and then each body's few partners by insertion.

use alloc::vec::Vec;

use super::id::LEVEL;

const MAX_DIGIT_BITS: u32 = 11;

/// A body with more partners than this has them sorted in one go.
const FEW_PARTNERS: usize = 12;

/// Sorts `pairs`, using `spare` as room.
pub(super) fn sort_pairs(pairs: &mut Vec<[u32; 2]>, spare: &mut Vec<[u32; 2]>) {
    if pairs.len() < 128 {
        return pairs.sort_unstable();
    }
    spare.reserve_exact(pairs.capacity().saturating_sub(spare.len()));
    spare.resize(pairs.len(), [0; 2]);

    // No pass is spent on bits that all the pairs share.
    let varying = pairs
        .iter()
        .fold(0, |varying, pair| varying | (pair[0] ^ pairs[0][0]));
    let bits = u32::BITS - (varying & !LEVEL).leading_zeros();
    let passes = bits.div_ceil(MAX_DIGIT_BITS.min(pairs.len().ilog2()));
    for pass in 0..passes {
        sort_by_digit(
            pairs,
            spare,
            pass * bits.div_ceil(passes),
            bits.div_ceil(passes),
        );
    }
    if varying >= LEVEL {
        sort_by_digit(pairs, spare, LEVEL.ilog2(), 1);
    }
    sort_partners(pairs);
}

fn sort_by_digit(pairs: &mut Vec<[u32; 2]>, spare: &mut Vec<[u32; 2]>, shift: u32, bits: u32) {
    let digit =
        |pair: &[u32; 2]| (pair[0] >> shift & ((1 << bits) - 1)) as usize % (1 << MAX_DIGIT_BITS);
    let (mut starts, mut total) = ([0u32; 1 << MAX_DIGIT_BITS], 0);
    pairs.iter().for_each(|pair| starts[digit(pair)] += 1);
    for start in &mut starts[..1 << bits] {
        total += core::mem::replace(start, total);
    }
    let sorted = spare.as_mut_slice();
    for pair in &*pairs {
        let start = &mut starts[digit(pair)];
        sorted[*start as usize] = *pair;
        *start += 1;
    }
    core::mem::swap(pairs, spare);
}

/// Finishes pairs that are in the order of their first indices.
fn sort_partners(pairs: &mut [[u32; 2]]) {
    let key = |[a, b]: [u32; 2]| u64::from(a) << 32 | u64::from(b);
    let mut next = 1;
    while let Some(&pair) = pairs.get(next) {
        let mut place = next;
        next += 1;
        while place > 0 && key(pairs[place - 1]) > key(pair) {
            pairs.swap(place - 1, place);
            place -= 1;
            if next - place > FEW_PARTNERS {
                let start = pairs[..place]
                    .iter()
                    .rposition(|other| other[0] != pair[0])
                    .map_or(0, |i| i + 1);
                next += pairs[next..]
                    .iter()
                    .take_while(|other| other[0] == pair[0])
                    .count();
                pairs[start..next].sort_unstable_by_key(|pair| pair[1]);
                break;
            }
        }
    }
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
