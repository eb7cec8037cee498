//! The slots of the bodies that were inserted as fixed, in chunks that copies
//! of a world share until one of them changes.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use super::slot::Slot;
use crate::math::{CachedHash, Digest};

/// A change copies one chunk and the list of them all. At 100,000 bodies, those
/// two cost about the same.
const CHUNK: usize = 128;

#[derive(Clone, Debug, Default)]
pub(super) struct Level {
    chunks: Arc<Vec<Arc<Chunk>>>,
    /// The slots past this are vacant, and have never been used.
    len: usize,
}

#[derive(Clone, Debug)]
struct Chunk {
    slots: [Slot; CHUNK],
    hash: CachedHash,
}

impl Level {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn get(&self, number: usize) -> Option<&Slot> {
        let chunk = self.chunks.get(number / CHUNK)?;
        (number < self.len).then(|| &chunk.slots[number % CHUNK])
    }

    /// What is shared of the slot's chunk is copied first.
    pub fn get_mut(&mut self, number: usize) -> &mut Slot {
        debug_assert!(number < self.len);
        let chunk = Arc::make_mut(&mut Arc::make_mut(&mut self.chunks)[number / CHUNK]);
        chunk.hash.forget();
        &mut chunk.slots[number % CHUNK]
    }

    pub fn push(&mut self, slot: Slot) {
        if self.len.is_multiple_of(CHUNK) {
            Arc::make_mut(&mut self.chunks).push(Arc::new(Chunk {
                slots: core::array::from_fn(|_| Slot::vacant(0)),
                hash: CachedHash::default(),
            }));
        }
        self.len += 1;
        *self.get_mut(self.len - 1) = slot;
    }

    /// The ranges of slot numbers that the two do not share.
    pub fn unshared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Range<usize>> + 'a {
        let count = if Arc::ptr_eq(&self.chunks, &other.chunks) {
            0
        } else {
            self.chunks.len().max(other.chunks.len())
        };
        let address = |level: &Self, chunk: usize| level.chunks.get(chunk).map(Arc::as_ptr);
        (0..count)
            .filter(move |&chunk| address(self, chunk) != address(other, chunk))
            .map(|chunk| chunk * CHUNK..(chunk + 1) * CHUNK)
    }

    /// Adds each slot by `add`, which has to be the same on every call.
    pub fn add_to(&self, digest: &mut Digest, add: fn(&mut Digest, &Slot)) {
        for chunk in self.chunks.iter() {
            digest.add(
                chunk
                    .hash
                    .get_or(|digest| digest.add_all(&chunk.slots, add)),
            );
        }
        digest.add(self.len as u64);
    }
}
