use alloc::vec::Vec;

use super::id::LEVEL;

/// A set of body indices that is listed and cleared in time that follows its contents.
#[derive(Clone, Debug, Default)]
pub(super) struct IndexSet {
    words: [Vec<u64>; 2],
    /// The first index of each word that has been set.
    used: Vec<u32>,
}

#[inline(always)]
fn locate(index: u32) -> (usize, usize, u64) {
    (
        usize::from(index >= LEVEL),
        (index & !LEVEL) as usize / 64,
        1 << (index % 64),
    )
}

impl IndexSet {
    #[inline(always)]
    pub fn insert(&mut self, index: u32) {
        let (store, word, bit) = locate(index);
        if word >= self.words[store].len() {
            self.words[store].resize(word + 1, 0);
        }
        if self.words[store][word] == 0 {
            self.used.push(index & !63);
        }
        self.words[store][word] |= bit;
    }

    #[inline(always)]
    pub fn contains(&self, index: u32) -> bool {
        let (store, word, bit) = locate(index);
        self.words[store]
            .get(word)
            .is_some_and(|word| word & bit != 0)
    }

    pub fn is_empty(&self) -> bool {
        self.used.is_empty()
    }

    pub fn len(&self) -> usize {
        self.used
            .iter()
            .map(|&first| locate(first))
            .map(|(store, word, _)| self.words[store][word].count_ones() as usize)
            .sum()
    }

    /// In no particular order.
    pub fn iter(&self) -> impl Iterator<Item = u32> + '_ {
        self.used.iter().flat_map(|&first| {
            let (store, word, _) = locate(first);
            let rests = core::iter::successors(Some(self.words[store][word]), |rest| {
                Some(rest & (rest - 1)).filter(|&rest| rest != 0)
            });
            rests.map(move |rest| first + rest.trailing_zeros())
        })
    }

    pub fn clear(&mut self) {
        for (store, word, _) in self.used.drain(..).map(locate) {
            self.words[store][word] = 0;
        }
    }
}
