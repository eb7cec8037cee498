//! Lists
//!
//! A call that gives a list ends in a buffer of yours, its `capacity` in items, and a `count`. If
//! the list is longer, the buffer gets the first items and the status is HL_INCOMPLETE. The buffer
//! may be NULL if its capacity is 0.

use crate::failure::{Failure, Outcome, guard};
use crate::pointers::{check_array, clear, write_array};
use crate::status::HlStatus;

/// How much of a list was written, and how long it is.
#[repr(C)]
#[derive(Debug)]
pub struct HlCount {
    /// The items that are now in the buffer. It is never more than the capacity.
    pub written: usize,
    /// The capacity that the whole list needs.
    pub total: usize,
}

/// Where a list is to go.
pub(crate) struct Buffer<T> {
    items: *mut T,
    capacity: usize,
    count: *mut HlCount,
}

impl<T> Buffer<T> {
    pub fn new(items: *mut T, capacity: usize, count: *mut HlCount) -> Self {
        Self {
            items,
            capacity,
            count,
        }
    }

    /// Does a call whose result is a list, and writes as much as fits.
    pub unsafe fn fill<L>(self, work: impl FnOnce() -> Outcome<L>) -> HlStatus
    where
        L: IntoIterator<Item: Into<T>>,
    {
        self.guard(|| {
            let mut list = work()?.into_iter();
            let written = write_array(self.items, list.by_ref().take(self.capacity));
            let total = written + list.count();
            Ok(HlCount { written, total })
        })
    }

    /// The same for a list that is of no use in part. It is converted only if it fits.
    pub unsafe fn fill_whole<U>(
        self,
        work: impl FnOnce() -> Outcome<Vec<U>>,
        convert: impl FnOnce(Vec<U>) -> Outcome<Vec<T>>,
    ) -> HlStatus {
        self.guard(|| {
            let list = work()?;
            let total = list.len();
            let mut written = 0;
            if total <= self.capacity {
                written = write_array(self.items, convert(list)?);
            }
            Ok(HlCount { written, total })
        })
    }

    unsafe fn guard(&self, write: impl FnOnce() -> Outcome<HlCount>) -> HlStatus {
        clear(self.count);
        guard(|| {
            check_array("the buffer", self.items, self.capacity)?;
            check_array("the count", self.count, 1)?;
            let HlCount { written, total } = write()?;
            self.count.write(HlCount { written, total });
            if written == total {
                return Ok(());
            }
            let message =
                format_args!("the buffer has room for {} of {total} items", self.capacity);
            Err(Failure::new(HlStatus::HlIncomplete, message))
        })
    }
}
