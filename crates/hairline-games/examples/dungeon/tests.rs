use hairline::{Filter, Shape};
use hairline_games::{Result, Status};
use macroquad::math::{Vec2, vec2};

use crate::game::{Game, Input};
use crate::horde::{RAT_COUNT, RAT_RADIUS};
use crate::level::{CELL, CRACKED, RATS, STONE, places_of};

/// Ticks, and now and then checks that no rat is in stone or deep in another.
fn checked_tick(game: &mut Game, input: Input, tick: u32) -> Result {
    game.tick(input)?;
    if tick % 20 != 19 {
        return Ok(());
    }
    for rat in &game.horde.rats {
        let shape = game.world.body(rat.id)?.placed();
        assert_eq!(
            game.world
                .overlapping(shape, Filter::ALL.on(STONE | CRACKED)),
            []
        );
    }
    let is_rat = |id| game.world.body(id).is_ok_and(|body| body.layers() == RATS);
    let of_rats = game
        .world
        .contacts()
        .filter(|pair| is_rat(pair.a) && is_rat(pair.b));
    let deep = of_rats
        .filter(|pair| pair.contact.depth > RAT_RADIUS)
        .count();
    assert!(
        deep <= RAT_COUNT / 100,
        "{deep} pairs of rats are half in each other"
    );
    Ok(())
}

/// Holds an input until `done`.
fn hold(game: &mut Game, input: Input, done: impl Fn(&Game, Vec2) -> bool) -> Result {
    for tick in 0..1800 {
        checked_tick(game, input, tick)?;
        if done(game, game.position()? / CELL) {
            return Ok(());
        }
    }
    Err(format!(
        "stuck in cell {}, with {} health",
        game.position()? / CELL,
        game.health
    )
    .into())
}

fn fight(x: f32, y: f32) -> Input {
    Input {
        walk: vec2(x, y),
        swing: true,
        bomb: false,
    }
}

#[test]
fn a_run_through_the_doors_and_the_vault_wall_wins() -> Result {
    let game = &mut Game::new(1)?;
    // Neither door is aimed for well enough to get through without correction.
    hold(game, fight(0.0, 1.0), |_, cell| cell.y > 5.7)?;
    hold(game, fight(1.0, 0.0), |_, cell| cell.x > 16.0)?;
    hold(game, fight(1.0, 1.0), |_, cell| cell.y > 7.5)?;
    hold(game, fight(1.0, 0.0), |_, cell| cell.x > 39.2)?;
    hold(game, fight(0.0, 1.0), |_, cell| cell.y > 22.5)?;
    assert!(game.kills > 100, "only {} rats were slain", game.kills);

    let relic = places_of('*')[0];
    let is_relic_lit = |game: &Game| -> Result<bool> {
        Ok(Shape::polygon(game.light()?)?
            .at(Vec2::ZERO)
            .contains(relic))
    };
    hold(game, fight(1.0, 0.0), |_, cell| cell.x > 43.4)?;
    assert!(!is_relic_lit(game)?);
    for _ in 0..2 {
        for tick in 0..20 {
            checked_tick(game, fight(0.0, 1.0), tick)?;
        }
        if game.status == Status::Playing {
            game.tick(Input {
                bomb: true,
                ..fight(0.0, 0.0)
            })?;
            hold(game, fight(0.0, 0.0), |game, _| {
                game.bomb.as_ref().is_some_and(|bomb| bomb.fuse <= 0.0)
            })?;
        }
    }
    assert!(is_relic_lit(game)?);
    hold(game, fight(0.0, 1.0), |game, _| game.status == Status::Won)
}

#[test]
fn a_shut_door_keeps_the_rats_out_and_a_hero_who_never_swings_loses() -> Result {
    let game = &mut Game::new(2)?;
    for tick in 0..300 {
        checked_tick(game, Input::default(), tick)?;
    }
    assert_eq!((game.health, game.kills), (100.0, 0));

    let walk = Input {
        walk: Vec2::X,
        ..Input::default()
    };
    hold(game, walk, |_, cell| cell.x > 16.5)?;
    hold(game, Input::default(), |game, _| {
        game.status == Status::Lost
    })?;
    assert!(game.kills > 0, "the wand fires by itself");
    Ok(())
}
