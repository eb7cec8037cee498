//! Rivals take turns, and each keeps its best round.

use std::hint::black_box;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    Quick,
    Full,
}

impl Effort {
    /// The size of a workload.
    pub fn size(self, full: usize) -> usize {
        if self == Self::Full {
            full
        } else {
            (full / 50).clamp(full.min(200), 2000)
        }
    }
}

/// The time of a rival's best round, per item, and the count that its last round gave.
#[derive(Clone, Copy)]
pub struct Score {
    pub nanoseconds: f64,
    pub count: usize,
}

/// Runs each rival at least five times, and for about a second in all. A round handles `items` items.
pub fn race<const N: usize>(
    effort: Effort,
    items: usize,
    mut rivals: [&mut dyn FnMut() -> usize; N],
) -> [Score; N] {
    let (mut scores, start) = (
        [Score {
            nanoseconds: f64::INFINITY,
            count: 0,
        }; N],
        Instant::now(),
    );
    for round in 1.. {
        for (score, rival) in scores.iter_mut().zip(&mut rivals) {
            let begun = Instant::now();
            score.count = black_box(rival());
            score.nanoseconds = score
                .nanoseconds
                .min(begun.elapsed().as_nanos() as f64 / items as f64);
        }
        if effort == Effort::Quick || (round >= 5 && start.elapsed() > Duration::from_secs(1)) {
            break;
        }
    }
    scores
}

/// The seed of every workload: `HAIRLINE_SEED`, or 1.
pub fn seed() -> u64 {
    std::env::var("HAIRLINE_SEED")
        .ok()
        .and_then(|seed| seed.parse().ok())
        .unwrap_or(1)
}
