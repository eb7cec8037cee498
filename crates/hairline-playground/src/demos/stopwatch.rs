//! Timing work that is done in every frame.

use std::cell::Cell;

/// Gives seconds.
pub type Clock = fn() -> f64;

/// The reading is the mean of about this many runs. A browser's clock is too
/// coarse for one.
const RUNS_AVERAGED: u32 = 30;

/// It runs by shared reference, so that drawing can be timed too.
pub struct Stopwatch {
    clock: Clock,
    mean_seconds: Cell<f64>,
    runs: Cell<u32>,
}

impl Stopwatch {
    pub fn new(clock: Clock) -> Self {
        Self {
            clock,
            mean_seconds: Cell::new(0.0),
            runs: Cell::new(0),
        }
    }

    pub fn time<T>(&self, work: impl FnOnce() -> T) -> T {
        let start = (self.clock)();
        let result = work();
        let seconds = (self.clock)() - start;

        let runs = (self.runs.get() + 1).min(RUNS_AVERAGED);
        let mean = self.mean_seconds.get();
        self.mean_seconds
            .set(mean + (seconds - mean) / f64::from(runs));
        self.runs.set(runs);
        result
    }

    /// Forgets the runs so far, when the work has changed.
    pub fn reset(&self) {
        self.mean_seconds.set(0.0);
        self.runs.set(0);
    }

    pub fn milliseconds(&self) -> f64 {
        1e3 * self.mean_seconds.get()
    }
}
