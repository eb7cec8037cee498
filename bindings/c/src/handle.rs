//! The objects that C has handles to.
//!
//! A handle has a pointer's type, but is no address. From the lowest bit up it
//! holds its object's kind, the number of its slot in that kind's table, and the
//! slot's generation. Slots never move or go, so any value can be checked: a
//! freed or made-up handle is an error, and not a crash. That takes no lock.

use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::ptr;
use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::failure::{Failure, Outcome};
use crate::status::HlStatus;

const KIND_BITS: u32 = 4;
const NUMBER_BITS: u32 = if usize::BITS >= 64 { 26 } else { 18 };
const NUMBER_MASK: usize = (1 << NUMBER_BITS) - 1;

/// Slots are made this many at a time.
const CHUNK: usize = 256;
const CHUNKS: usize = (NUMBER_MASK + 1) / CHUNK;

/// What a slot's handle grows by each time that it is used again.
const GENERATION: usize = 1 << (KIND_BITS + NUMBER_BITS);

/// The objects of all kinds that have not been freed.
static LIVE_COUNT: AtomicUsize = AtomicUsize::new(0);

pub fn live_count() -> usize {
    LIVE_COUNT.load(Ordering::Relaxed)
}

/// Each table has its own, so that none takes another's handle.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Shape = 1,
    TileGrid,
    World,
    Walker,
    Snapshot,
    Loader,
    Scene,
}

/// A type that C only has pointers to.
pub trait Opaque {
    const KIND: Kind;
}

struct Slot<T> {
    /// While it is vacant, its [`vacant_mark`].
    handle: AtomicUsize,
    object: UnsafeCell<Option<T>>,
}

// SAFETY: the caller keeps a change of an object apart from every other use of it.
unsafe impl<T: Send + Sync> Sync for Slot<T> {}

/// The handles that are given out next.
#[derive(Default)]
struct Vacancies {
    /// For slots that have been freed.
    recycled: Vec<usize>,
    /// How many slots have ever been used.
    used: usize,
}

/// Objects of type `T`, whose handles C sees as pointers to `H`.
///
/// A new one is all zeros, so its long list of chunks takes no room in the
/// library's file, and none in memory until it is used.
pub struct Table<H, T> {
    chunks: [AtomicPtr<[Slot<T>; CHUNK]>; CHUNKS],
    vacancies: Mutex<Option<Box<Vacancies>>>,
    handle_type: PhantomData<H>,
}

/// What the slot of a handle holds while it is vacant. That has another slot's
/// number, so no value that leads here can match it, not even null.
fn vacant_mark(handle: usize) -> usize {
    !handle
}

/// It is made on the heap, since a thread of C's may have little stack.
fn new_chunk<T>(first_number: usize) -> *mut [Slot<T>; CHUNK] {
    let vacant = |place| Slot {
        handle: AtomicUsize::new(vacant_mark((first_number + place) << KIND_BITS)),
        object: UnsafeCell::new(None),
    };
    let slots: Box<[Slot<T>]> = (0..CHUNK).map(vacant).collect();
    Box::into_raw(slots).cast()
}

impl<H: Opaque, T> Table<H, T> {
    pub const fn new() -> Self {
        Self {
            chunks: [const { AtomicPtr::new(ptr::null_mut()) }; CHUNKS],
            vacancies: Mutex::new(None),
            handle_type: PhantomData,
        }
    }

    fn with_vacancies<R>(&self, work: impl FnOnce(&mut Vacancies) -> R) -> R {
        let mut vacancies = self
            .vacancies
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        work(vacancies.get_or_insert_default())
    }

    fn next_handle(&self, vacancies: &mut Vacancies) -> Outcome<usize> {
        if let Some(handle) = vacancies.recycled.pop() {
            return Ok(handle);
        }
        let number = vacancies.used;
        if number > NUMBER_MASK {
            let message = format_args!("all {number} handles for an Hl{:?} are in use", H::KIND);
            return Err(Failure::new(HlStatus::HlErrorTooManyObjects, message));
        }
        if number.is_multiple_of(CHUNK) {
            self.chunks[number / CHUNK].store(new_chunk(number), Ordering::Release);
        }
        vacancies.used += 1;
        Ok(GENERATION | number << KIND_BITS | H::KIND as usize)
    }

    pub fn insert(&self, object: T) -> Outcome<*mut H> {
        let handle = self.with_vacancies(|vacancies| self.next_handle(vacancies))?;
        let slot = self.slot(handle).expect("its chunk has been made");
        // SAFETY: no handle names this slot until the store below.
        unsafe { *slot.object.get() = Some(object) };
        slot.handle.store(handle, Ordering::Release);
        LIVE_COUNT.fetch_add(1, Ordering::Relaxed);
        Ok(ptr::without_provenance_mut(handle))
    }

    /// The slot that has a handle's number, if its chunk has been made.
    #[inline(always)]
    fn slot(&self, handle: usize) -> Option<&Slot<T>> {
        let number = handle >> KIND_BITS & NUMBER_MASK;
        let chunk = self.chunks[number / CHUNK].load(Ordering::Acquire);
        // SAFETY: a chunk is whole before it is stored, and is never freed.
        let chunk = unsafe { chunk.as_ref() }?;
        Some(&chunk[number % CHUNK])
    }

    #[inline(always)]
    fn live_slot(&self, handle: *const H) -> Option<&Slot<T>> {
        let slot = self.slot(handle.addr())?;
        (slot.handle.load(Ordering::Acquire) == handle.addr()).then_some(slot)
    }

    #[inline(always)]
    pub unsafe fn get(&self, handle: *const H) -> Outcome<&T> {
        let slot = self.live_slot(handle);
        let object = slot.and_then(|slot| (*slot.object.get()).as_ref());
        object.ok_or_else(|| self.refusal(handle))
    }

    /// No other reference to the object may be in use.
    #[inline(always)]
    #[allow(clippy::mut_from_ref, reason = "each slot is a cell")]
    pub unsafe fn get_mut(&self, handle: *mut H) -> Outcome<&mut T> {
        let slot = self.live_slot(handle);
        let object = slot.and_then(|slot| (*slot.object.get()).as_mut());
        object.ok_or_else(|| self.refusal(handle))
    }

    /// A null handle is let be, as by C's `free`.
    pub unsafe fn free(&self, handle: *mut H) -> Outcome<()> {
        if handle.is_null() {
            return Ok(());
        }
        let slot = self.live_slot(handle).ok_or_else(|| self.refusal(handle))?;
        slot.handle
            .store(vacant_mark(handle.addr()), Ordering::Relaxed);
        *slot.object.get() = None;
        LIVE_COUNT.fetch_sub(1, Ordering::Relaxed);
        // A slot that has used up its generations is retired, so that no handle
        // comes back to life.
        if let Some(next) = handle.addr().checked_add(GENERATION) {
            self.with_vacancies(|vacancies| vacancies.recycled.push(next));
        }
        Ok(())
    }

    #[cold]
    fn refusal(&self, handle: *const H) -> Failure {
        let kind = H::KIND;
        if handle.is_null() {
            return Failure::argument(format_args!("the Hl{kind:?} is NULL"));
        }
        Failure::new(
            HlStatus::HlErrorStaleHandle,
            format_args!("{handle:p} is no Hl{kind:?}; it may have been freed"),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Letter;

    impl Opaque for Letter {
        const KIND: Kind = Kind::Shape;
    }

    #[test]
    fn a_slot_is_retired_after_its_last_generation() {
        static TABLE: Table<Letter, char> = Table::new();
        let table = &TABLE;
        let first = table.insert('a').unwrap();
        unsafe { table.free(first) }.unwrap();
        table.with_vacancies(|vacancies| vacancies.recycled[0] |= !(GENERATION - 1));

        let last = table.insert('b').unwrap();
        assert_eq!(last.addr() % GENERATION, first.addr() % GENERATION);
        unsafe { table.free(last) }.unwrap();
        let next = table.insert('c').unwrap();
        assert_ne!(next.addr() % GENERATION, first.addr() % GENERATION);
        let found = [first, last, next].map(|handle| unsafe { table.get(handle) }.ok());
        assert_eq!(found, [None, None, Some(&'c')]);

        table.with_vacancies(|vacancies| vacancies.used = NUMBER_MASK + 1);
        assert!(table.insert('d').is_err());
    }
}
