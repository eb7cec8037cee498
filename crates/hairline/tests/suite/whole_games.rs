//! Generated games, judged by the rules of movement and against their own
//! twins.

use crate::common::cases;
use crate::games::generate::{Dice, game, plain_game};
use crate::games::play::{Playing, Tally, play_or_panic};
use crate::games::scene::{Game, TerrainForm, View};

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
    for count in [
        total.shoves,
        total.crushes,
        total.escapes,
        total.rides,
        total.drops,
        total.nudges,
        total.encounters,
    ] {
        assert!(count >= 10, "the games are too idle: {total:?}");
    }
    assert!(total.cut_short <= total.calls / 200, "{total:?}");
}

const TWIN_FRAMES: u32 = 120;

/// How a game and its twin compare, up to the first frame in which they differ
/// at all. Later frames say nothing, since a game soon magnifies any
/// difference.
struct Comparison {
    frames: u32,
    /// In multiples of what rounding accounts for.
    difference: f32,
}

fn compare(seed: u64, change: fn(&mut View)) -> Comparison {
    let game = game_of(seed);
    let mut twin = game.clone();
    change(&mut twin.view);
    let mut original = Playing::new(&game);
    let mut changed = Playing::new(&twin);
    let mut frames = 0;
    let mut farthest = 0.0f32;
    while frames < TWIN_FRAMES && farthest == 0.0 {
        original.play_frame().unwrap();
        changed.play_frame().unwrap();
        for (own, other) in original.positions().into_iter().zip(changed.positions()) {
            farthest = farthest.max((own - other).length());
        }
        frames += 1;
    }
    Comparison {
        frames,
        difference: farthest / original.slack(),
    }
}

/// Now and then an exact tie, or a corner that is cleared by a rounding, goes
/// the other way.
#[track_caller]
fn assert_twins_agree(change: fn(&mut View)) {
    let count = cases(12);
    let mut differing = Vec::new();
    let mut frames = 0;
    for seed in 0..count {
        let comparison = compare(seed, change);
        frames += u64::from(comparison.frames);
        if comparison.difference > 1.0 {
            differing.push(seed);
        }
    }
    assert!(differing.len() as u64 <= count / 20, "seeds {differing:?}");
    assert!(
        2 * frames >= count * u64::from(TWIN_FRAMES),
        "only {frames} frames were compared"
    );
}

#[test]
fn a_game_scaled_by_a_power_of_two_is_the_same_to_the_bit() {
    for seed in 0..cases(12) {
        assert_eq!(
            compare(seed, |view| view.scale *= 0.25).difference,
            0.0,
            "seed {seed}"
        );
    }
}

#[test]
fn a_mirrored_game_agrees() {
    assert_twins_agree(|view| view.signs[0] = -1.0);
}

#[test]
fn a_flipped_game_agrees() {
    assert_twins_agree(|view| view.signs[1] = -1.0);
}

#[test]
fn a_game_with_its_bodies_in_another_order_agrees() {
    assert_twins_agree(|view| view.inserts_backwards = true);
}

#[test]
fn a_game_with_its_floor_cut_another_way_agrees() {
    assert_twins_agree(|view| {
        view.terrain = match view.terrain {
            TerrainForm::Polygon | TerrainForm::Polyline => TerrainForm::Bodies,
            TerrainForm::Bodies => TerrainForm::Grid,
            TerrainForm::Grid => TerrainForm::Polygon,
        }
    });
}

/// In these games a pusher, or a link in its chain, starts inside a body that
/// it goes on to shove.
#[test]
fn a_pusher_that_is_freed_first_is_not_in_the_way_of_its_own_shoves() {
    for seed in [723, 958, 1271] {
        assert!(play_or_panic(&game_of(seed)).shoves > 0);
    }
}

/// In these games a pusher is moved aside to the very corner of a body that can
/// yield.
#[test]
fn a_corrected_pusher_shoves_the_side_that_it_then_meets() {
    for seed in [190, 370] {
        assert!(play_or_panic(&game_of(seed)).nudges > 0);
    }
}

/// In this game a hero stands up inside a line of segments, beside a wall.
#[test]
fn a_way_out_that_slides_along_a_wall_does_not_go_through_the_floor() {
    assert!(play_or_panic(&plain_game(&mut Dice::new(&[], 7860))).escapes > 0);
}

/// In this game, which the fuzzer found, one press carries a plank past the
/// other, which had blocked it.
#[test]
fn a_body_that_is_carried_past_its_blocker_is_not_crushed_against_it() {
    let choices = include_bytes!("../cases/plank-between-two-presses.bin");
    assert!(play_or_panic(&game(&mut Dice::new(choices, 0))).shoves > 0);
}

/// In this one, a bare point is corrected through a gap of 0.000002 between a
/// capsule and the corner that it rests on. The judge has to find that way too.
#[test]
fn a_point_is_corrected_through_a_gap_that_is_narrower_than_a_rounding() {
    let choices = include_bytes!("../cases/point-under-a-capsule.bin");
    assert!(play_or_panic(&game(&mut Dice::new(choices, 0))).nudges > 0);
}

/// A point that is inside a pusher's foot has a way out on the polyline under
/// that foot. From there it would have no side.
#[test]
fn a_way_out_does_not_leave_a_point_on_a_segment() {
    assert!(play_or_panic(&game(&mut Dice::new(&[], 5986))).shoves > 0);
}

/// A crate that cannot be pressed into the floor is then shoved over a pit, as
/// far as a wall. There it can be pressed down after all.
#[test]
fn a_refusal_lapses_when_its_body_has_been_shoved_part_of_the_way() {
    assert!(play_or_panic(&game(&mut Dice::new(&[], 8564))).shoves > 0);
}

/// A bare segment bounces back to a seam that it has stepped over, and steps
/// over it again.
#[test]
fn a_bounce_may_pass_one_seam_twice() {
    assert!(play_or_panic(&game_of(6948)).encounters > 0);
}
