//! Every call on shapes and worlds with any numbers, or else a whole game that
//! is judged by the rules of movement. The first byte says which.
#![no_main]

// The tests also replay games in other views, which is not done here.
#[allow(dead_code)]
#[path = "../../crates/hairline/tests/suite/games/mod.rs"]
mod games;
#[allow(dead_code)]
#[path = "../../crates/hairline/tests/suite/workout.rs"]
mod workout;

use games::generate::{Dice, game};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match bytes {
        [first, choices @ ..] if first % 2 == 1 => {
            _ = games::play::play_or_panic(&game(&mut Dice::new(choices, 0)))
        }
        _ => workout::workout(&workout::numbers_of(bytes)),
    }
});
