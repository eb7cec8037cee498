use hairline_games::{Result, Status};
use macroquad::math::Vec2;

use crate::game::{Game, Input};

const WAIT: Input = Input {
    run: 0.0,
    jump: false,
    crouch: false,
    drop: false,
};
const RIGHT: Input = Input { run: 1.0, ..WAIT };

/// The middle of the player's soles.
fn feet(game: &Game) -> Vec2 {
    game.position(game.player.id()).unwrap() + Vec2::new(0.0, 7.0)
}

fn x_of(game: &Game, id: hairline::BodyId) -> f32 {
    game.position(id).unwrap().x
}

/// Holds an input for a tick or more until `done`, and checks that the player is never inside a wall.
fn hold(game: &mut Game, input: Input, done: impl Fn(&Game) -> bool) -> Result {
    for _ in 0..600 {
        game.tick(input)?;
        assert!(
            game.world.is_clear(game.player.id())?,
            "in a wall at {}",
            feet(game)
        );
        if done(game) {
            return Ok(());
        }
    }
    Err(format!("stuck at {} with {} lives", feet(game), game.lives).into())
}

fn run_to(game: &mut Game, x: f32) -> Result {
    hold(game, RIGHT, |game| feet(game).x >= x)
}

fn land(game: &mut Game, input: Input) -> Result {
    hold(game, input, |game| game.player.walker.is_on_floor())
}

fn jump(game: &mut Game, input: Input) -> Result {
    game.tick(Input {
        jump: true,
        ..input
    })?;
    land(game, input)
}

#[test]
fn a_run_through_the_level_wins() -> Result {
    let game = &mut Game::new()?;
    land(game, WAIT)?;
    hold(game, RIGHT, |game| {
        assert!(
            game.player.walker.is_on_floor(),
            "the player left the hill at {}",
            feet(game)
        );
        feet(game).x >= 190.0
    })?;
    jump(game, RIGHT)?;

    let enemy = game.enemy.id();
    run_to(game, 262.0)?;
    hold(game, WAIT, |game| x_of(game, enemy) > 355.0)?;
    hold(game, WAIT, |game| x_of(game, enemy) < 345.0)?;
    jump(game, RIGHT)?;
    assert!(
        !game.world.contains(enemy),
        "the stomp missed, at {}",
        feet(game)
    );

    // The crate's position is its corner. It is 20 px wide, and the cliff starts at 464.
    hold(game, RIGHT, |game| x_of(game, game.crate_.id()) == 444.0)?;
    jump(game, RIGHT)?;
    assert_eq!(feet(game).y, 172.0, "on the crate");
    jump(game, RIGHT)?;
    assert_eq!(feet(game).y, 128.0, "on the cliff");

    run_to(game, 520.0)?;
    hold(game, WAIT, |game| x_of(game, game.lift) < 531.0)?;
    run_to(game, 548.0)?;
    let seat = feet(game).x - x_of(game, game.lift);
    hold(game, WAIT, |game| x_of(game, game.lift) > 617.0)?;
    assert!(
        (feet(game).x - x_of(game, game.lift) - seat).abs() < 0.01,
        "the lift carries the player"
    );

    run_to(game, 675.0)?;
    land(game, WAIT)?;
    run_to(game, 712.0)?;
    jump(game, WAIT)?;
    assert_eq!(feet(game).y, 128.0, "up through the ledge");
    land(game, Input { drop: true, ..WAIT })?;
    assert_eq!(feet(game).y, 160.0, "down through the ledge");
    jump(game, WAIT)?;
    jump(game, RIGHT)?;
    jump(game, RIGHT)?;

    // The crawlway is from 806 to 828.
    hold(game, RIGHT, |game| feet(game).x == 801.0)?;
    hold(
        game,
        Input {
            crouch: true,
            ..RIGHT
        },
        |game| feet(game).x > 810.0,
    )?;
    hold(game, RIGHT, |game| !game.is_crouched)?;
    assert!(
        (833.0..836.0).contains(&feet(game).x),
        "up at {}",
        feet(game)
    );
    hold(game, RIGHT, |game| game.status == Status::Won)?;
    assert_eq!(game.lives, 3);
    assert!(game.coins >= 7, "only {} coins", game.coins);
    Ok(())
}

#[test]
fn a_jump_slips_round_a_block_that_it_only_clips() -> Result {
    // The block starts at 48, and the player is 10 px wide.
    for (start, end) in [(46.0, 43.0), (48.0, 48.0)] {
        let game = &mut Game::new()?;
        game.world.set_position(game.player.id(), [start, 185.0])?;
        land(game, WAIT)?;
        jump(game, WAIT)?;
        assert_eq!(feet(game).x, end);
    }
    Ok(())
}

#[test]
fn running_into_the_spikes_three_times_loses() -> Result {
    let game = &mut Game::new()?;
    for lives in [2, 1, 0] {
        hold(game, RIGHT, |game| game.lives == lives)?;
    }
    assert_eq!(game.status, Status::Lost);
    Ok(())
}

#[test]
fn the_enemy_hurts_from_the_side() -> Result {
    let game = &mut Game::new()?;
    run_to(game, 190.0)?;
    jump(game, RIGHT)?;
    run_to(game, 290.0)?;
    assert_eq!(game.lives, 3);
    hold(game, WAIT, |game| game.lives == 2)?;
    assert!(game.world.contains(game.enemy.id()));
    Ok(())
}
