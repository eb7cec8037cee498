//! Rivals take turns, and each keeps its best round.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The frames of a run: ten seconds of a game.
pub const FRAMES: usize = 600;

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

impl Score {
    /// Any time beats it.
    pub const UNSET: Self = Self {
        nanoseconds: f64::INFINITY,
        count: 0,
    };
}

/// Runs each rival at least five times, and for about a second in all. A round handles `items` items.
pub fn race<const N: usize>(
    effort: Effort,
    items: usize,
    mut rivals: [&mut dyn FnMut() -> usize; N],
) -> [Score; N] {
    let mut scores = [Score::UNSET; N];
    let start = Instant::now();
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

/// The largest count that was tried whose worst frame takes at most a sixtieth of a second. `run` gives
/// the nanoseconds of so many frames with so many bodies, and has to do the same work each time.
pub fn largest_at_sixty_hertz(
    effort: Effort,
    guess: usize,
    run: impl Fn(usize, usize) -> Vec<f64>,
) -> usize {
    const BUDGET: f64 = 1e9 / 60.0;
    const MAX_ATTEMPTS: usize = 8;
    const CLOSE_ENOUGH: f64 = 1.05;
    if effort == Effort::Quick {
        run(effort.size(guess), 2);
        return effort.size(guess);
    }
    let mut count = guess;
    let mut largest = 0;
    for _ in 0..MAX_ATTEMPTS {
        // Each frame keeps its best time of three runs, which leaves out the machine's own pauses.
        let runs = [(); 3].map(|()| run(count, FRAMES));
        let best = |frame: usize| runs[0][frame].min(runs[1][frame]).min(runs[2][frame]);
        let worst = (0..FRAMES).map(best).fold(0.0, f64::max);
        if worst <= BUDGET {
            largest = largest.max(count);
        }
        // It aims a little low, and at a round number.
        count = (0.97 * count as f64 * BUDGET / worst) as usize / 100 * 100;
        if count as f64 <= CLOSE_ENOUGH * largest as f64 {
            break;
        }
    }
    largest
}

/// The seed of every workload: `HAIRLINE_SEED`, or 1.
pub fn seed() -> u64 {
    std::env::var("HAIRLINE_SEED")
        .ok()
        .and_then(|seed| seed.parse().ok())
        .unwrap_or(1)
}
