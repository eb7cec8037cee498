//! The objects that C has handles to.
//!
//! A handle has a pointer's type, but is no address. From the lowest bit up it
//! holds its object's kind, the number of its slot in that kind's table, and the
//! slot's generation. Slots never move or go, so any value can be checked: a
//! freed or made-up handle is an error, and not a crash. That takes no lock.

use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::ptr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::failure::{Failure, HlStatus, Outcome};

const KIND_BITS: u32 = 4;
const NUMBER_BITS: u32 = if usize::BITS >= 64 { 28 } else { 18 };
const NUMBER_MASK: usize = (1 << NUMBER_BITS) - 1;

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

struct Slot<T> {
    /// Zero while it is vacant.
    handle: AtomicUsize,
    object: UnsafeCell<Option<T>>,
}

// SAFETY: the caller keeps a change of an object apart from every other use of it.
unsafe impl<T: Send + Sync> Sync for Slot<T> {}

/// The handles that are given out next.
struct Vacancies {
    /// For slots that have been freed.
    recycled: Vec<usize>,
    /// The highest number that has been used.
    last_number: usize,
}

/// Objects of type `T`, whose handles C sees as pointers to `H`.
pub struct Table<H, T> {
    kind: Kind,
    /// Slots count from 1, and chunk k has those from 2^k up.
    chunks: [OnceLock<Box<[Slot<T>]>>; NUMBER_BITS as usize],
    vacancies: Mutex<Vacancies>,
    handle_type: PhantomData<H>,
}

/// The chunk of a handle's slot, and its place there.
#[inline(always)]
fn locate(handle: usize) -> Option<(usize, usize)> {
    let number = handle >> KIND_BITS & NUMBER_MASK;
    let chunk = number.checked_ilog2()? as usize;
    Some((chunk, number - (1 << chunk)))
}

impl<H, T> Table<H, T> {
    pub const fn new(kind: Kind) -> Self {
        Self {
            kind,
            chunks: [const { OnceLock::new() }; NUMBER_BITS as usize],
            vacancies: Mutex::new(Vacancies {
                recycled: Vec::new(),
                last_number: 0,
            }),
            handle_type: PhantomData,
        }
    }

    fn vacancies(&self) -> MutexGuard<'_, Vacancies> {
        self.vacancies
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn next_handle(&self) -> usize {
        let mut vacancies = self.vacancies();
        if let Some(handle) = vacancies.recycled.pop() {
            return handle;
        }
        assert!(vacancies.last_number < NUMBER_MASK, "no handle is left");
        vacancies.last_number += 1;
        GENERATION | vacancies.last_number << KIND_BITS | self.kind as usize
    }

    pub fn insert(&self, object: T) -> *mut H {
        let handle = self.next_handle();
        let (chunk, place) = locate(handle).expect("numbers start at 1");
        let vacant = |_| Slot {
            handle: AtomicUsize::new(0),
            object: UnsafeCell::new(None),
        };
        let slots = self.chunks[chunk].get_or_init(|| (0..1usize << chunk).map(vacant).collect());
        // SAFETY: no handle names this slot until the store below.
        unsafe { *slots[place].object.get() = Some(object) };
        slots[place].handle.store(handle, Ordering::Release);
        LIVE_COUNT.fetch_add(1, Ordering::Relaxed);
        ptr::without_provenance_mut(handle)
    }

    #[inline(always)]
    fn live_slot(&self, handle: *const H) -> Option<&Slot<T>> {
        let (chunk, place) = locate(handle.addr())?;
        let slot = self.chunks[chunk].get()?.get(place)?;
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
        slot.handle.store(0, Ordering::Relaxed);
        *slot.object.get() = None;
        LIVE_COUNT.fetch_sub(1, Ordering::Relaxed);
        // A slot that has used up its generations is retired, so that no handle
        // comes back to life.
        if let Some(next) = handle.addr().checked_add(GENERATION) {
            self.vacancies().recycled.push(next);
        }
        Ok(())
    }

    #[cold]
    fn refusal(&self, handle: *const H) -> Failure {
        let kind = self.kind;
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

    #[test]
    fn a_slot_is_retired_after_its_last_generation() {
        let table: Table<(), char> = Table::new(Kind::Shape);
        let first = table.insert('a');
        unsafe { table.free(first) }.unwrap();
        table.vacancies().recycled[0] |= !(GENERATION - 1);

        let last = table.insert('b');
        assert_eq!(locate(last.addr()), locate(first.addr()));
        unsafe { table.free(last) }.unwrap();
        let next = table.insert('c');
        assert_ne!(locate(next.addr()), locate(first.addr()));
        let found = [first, last, next].map(|handle| unsafe { table.get(handle) }.ok());
        assert_eq!(found, [None, None, Some(&'c')]);
    }
}
