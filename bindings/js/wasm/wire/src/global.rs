//! State that lasts from one call to the next.

use core::cell::RefCell;

/// A static that can be changed. Without `std` there is no `thread_local!`.
#[derive(Debug)]
pub struct Global<T>(RefCell<T>);

// SAFETY: a module is built without atomics, and so has only one thread. On
// other targets this code is checked, and never run.
unsafe impl<T> Sync for Global<T> {}

impl<T> Global<T> {
    /// One that starts with this value.
    pub const fn new(value: T) -> Self {
        Self(RefCell::new(value))
    }

    /// Lends the value.
    #[inline(always)]
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        work(&mut self.0.borrow_mut())
    }
}
