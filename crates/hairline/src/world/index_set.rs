//! A set of body indices, as bits.

use alloc::vec::Vec;

use super::id::{slot_number, store_number};

/// It is listed and cleared in time that follows its contents, not the size of
/// the world.
#[derive(Clone, Debug, Default)]
pub(super) struct IndexSet {
    /// For each store, a bit for each slot.
    words: [Vec<u64>; 2],
    /// The first index of each word that is not zero.
    used: Vec<u32>,
}

#[inline(always)]
fn word_number(index: u32) -> usize {
    (slot_number(index) / u64::BITS) as usize
}

#[inline(always)]
fn bit(index: u32) -> u64 {
    1 << (index % u64::BITS)
}

impl IndexSet {
    /// The word that has the bit of an index.
    #[inline(always)]
    fn word(&self, index: u32) -> u64 {
        let words = &self.words[store_number(index)];
        words.get(word_number(index)).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn insert(&mut self, index: u32) {
        let words = &mut self.words[store_number(index)];
        let number = word_number(index);
        if number >= words.len() {
            words.resize(number + 1, 0);
        }
        if words[number] == 0 {
            self.used.push(index - index % u64::BITS);
        }
        words[number] |= bit(index);
    }

    #[inline(always)]
    pub fn contains(&self, index: u32) -> bool {
        self.word(index) & bit(index) != 0
    }

    pub fn is_empty(&self) -> bool {
        self.used.is_empty()
    }

    pub fn len(&self) -> usize {
        let mut len = 0;
        for &first in &self.used {
            len += self.word(first).count_ones() as usize;
        }
        len
    }

    /// In no particular order.
    pub fn iter(&self) -> impl Iterator<Item = u32> + '_ {
        self.used
            .iter()
            .flat_map(|&first| indices_in(self.word(first), first))
    }

    pub fn clear(&mut self) {
        for first in self.used.drain(..) {
            self.words[store_number(first)][word_number(first)] = 0;
        }
    }
}

/// The indices in a word whose lowest bit stands for `first`.
fn indices_in(mut word: u64, first: u32) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let index = first + word.trailing_zeros();
        word &= word - 1;
        Some(index)
    })
}
