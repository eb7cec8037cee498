//! Generated games, judged by the rules of movement and against their own twins.

use crate::common::cases;
use crate::games::generate::{Dice, game};
use crate::games::play::{Playing, Tally, play_or_panic};
use crate::games::scene::{Game, View};

fn game_of(seed: u64) -> Game {
    game(&mut Dice::new(&[], seed))
}

/// With `HAIRLINE_EFFORT=250`, this is 10,000 games.
#[test]
fn generated_games_break_no_rule() {
    let mut total = Tally::default();
    for seed in 0..cases(40) {
        total += play_or_panic(&game_of(seed));
    }
    for count in [total.shoves, total.crushes, total.escapes, total.rides, total.drops] {
        assert!(count >= 10, "the games are too idle: {total:?}");
    }
    assert!(total.cut_short <= total.calls / 1000, "{total:?}");
}
