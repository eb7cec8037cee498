//! Letting other threads run during a bulk call.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use pyo3::prelude::*;

/// A call on fewer items than this keeps the interpreter's lock. It is over in
/// well under a millisecond, and a busy thread would keep the lock for five.
const LEAST_BULK: usize = 100;

/// How often a fork looks whether the bulk calls have ended.
const FORK_POLL: Duration = Duration::from_micros(100);

/// The bulk calls that are running without the interpreter's lock.
static RUNNING: AtomicUsize = AtomicUsize::new(0);

/// The threads that are about to fork.
static FORKING: AtomicUsize = AtomicUsize::new(0);

/// Counts as one of [`RUNNING`] until it is dropped.
struct Running;

impl Drop for Running {
    fn drop(&mut self) {
        RUNNING.fetch_sub(1, SeqCst);
    }
}

/// Does work on `count` items, and lets other threads run if they are many.
pub fn in_bulk<T: Send>(py: Python, count: usize, work: impl Send + FnOnce() -> T) -> T {
    if count < LEAST_BULK || FORKING.load(SeqCst) > 0 {
        return work();
    }
    RUNNING.fetch_add(1, SeqCst);
    py.detach(|| {
        let _running = Running;
        work()
    })
}

/// Waits for bulk calls to end. A child has none of its parent's other threads,
/// so a world that one of them was changing would stay locked and half changed.
#[pyfunction]
pub fn before_fork() {
    FORKING.fetch_add(1, SeqCst);
    while RUNNING.load(SeqCst) > 0 {
        std::thread::sleep(FORK_POLL);
    }
}

/// Undoes `before_fork`, in the parent and in the child.
#[pyfunction]
pub fn after_fork() {
    FORKING.fetch_sub(1, SeqCst);
}
