//! The calls that are most likely to drop a frame.
//!
//! Each is tried in several places, and the slowest counts. The unit is the time to sort 100,000
//! random `u64` in the same run, which makes figures from different machines comparable.

mod crowds;
mod outlines;
mod rollback;
mod terrain;

use std::hint::black_box;
use std::time::{Duration, Instant};

use hairline_oracle::random::Rng;

use crate::timing::{Effort, seed};

pub use crowds::crowds;
pub use outlines::outlines;
pub use rollback::rollback;
pub use terrain::terrain;

/// Each call keeps its best time of this many, which leaves out the machine's own pauses.
const REPEATS: usize = 3;

/// The two sizes of each workload, as multiples of that in the row's name.
fn scales(effort: Effort) -> [f32; 2] {
    match effort {
        Effort::Full => [1.0, 10.0],
        Effort::Quick => [0.125, 0.25],
    }
}

fn time<T>(call: impl FnOnce() -> T) -> Duration {
    let begun = Instant::now();
    black_box(call());
    begun.elapsed()
}

fn unit() -> Duration {
    let rng = &mut Rng::with_seed(seed());
    let mut numbers: Vec<u64> = (0..100_000).map(|_| rng.u64(..)).collect();
    time(|| numbers.sort_unstable())
}

/// Prints the slowest of some `places` in each of two `scenes`. `call` times one place of one scene.
fn row<S>(name: &str, scenes: &[S; 2], places: usize, call: impl Fn(&S, usize) -> Duration) {
    let mut best_unit = Duration::MAX;
    let [plain, large] = scenes.each_ref().map(|scene| {
        let mut best = vec![Duration::MAX; places];
        for _ in 0..REPEATS {
            best_unit = best_unit.min(unit());
            for (place, best) in best.iter_mut().enumerate() {
                *best = call(scene, place).min(*best);
            }
        }
        best.into_iter().max().expect("there is a place")
    });
    println!(
        "| {name} | {:.3} | {:.3} | {:.3} |",
        plain.as_secs_f64() * 1e3,
        plain.div_duration_f64(best_unit),
        large.div_duration_f64(best_unit),
    );
}

fn header() {
    println!("\n| Slowest call | Milliseconds | Sorts | At ten times the size |");
    println!("| --- | --: | --: | --: |");
}
