use hairline::{BodyId, Filter, Shape};
use hairline_games::{Result, Status, TICK};
use macroquad::math::Vec2;

use crate::bodies::{PICKUPS, ROCKS};
use crate::game::{BULLET_SPEED, Game, Input, TURN_SPEED};

/// Fetches the first battery, then turns to the nearest foe and fires.
fn pilot(game: &Game) -> Result<Input> {
    if game.score == 0 {
        return Ok(Input {
            thrust: true,
            ..Input::default()
        });
    }
    let ship = game.world.body(game.player)?;
    let nearest = game.world.nearest(
        ship.placed(),
        Filter::ALL.when(&|id, _| game.foes.contains_key(&id)),
    );
    let target = if game.world.contains(game.enemy) {
        game.enemy
    } else {
        nearest.ok_or("no foe")?.body
    };
    let to_target: Vec2 = (game.world.body(target)?.position() - ship.position()).to();
    let error = game.muzzle(game.player)?.1.angle_between(to_target);
    let on_target = error.abs() < 0.1;
    let turn = (error / (TURN_SPEED * TICK)).clamp(-1.0, 1.0);
    Ok(Input {
        turn,
        thrust: false,
        fire: on_target,
        laser: on_target,
    })
}

/// Ticks, and checks what must hold after every tick.
fn checked_tick(game: &mut Game, input: Input) -> Result {
    let old_foes: Vec<BodyId> = game.foes.keys().copied().collect();
    let in_flight: Vec<_> = game
        .bullets
        .iter()
        .map(|b| [b.position, b.position + b.velocity * TICK])
        .collect();
    game.tick(input)?;

    for (id, _) in game.world.bodies().filter(|(_, body)| !body.is_sensor()) {
        assert!(game.world.is_clear(id)?, "{id} is inside something");
    }
    // Pieces that broke off in this tick were not there when the shots passed.
    let was_there = |id, _: &_| old_foes.contains(&id);
    let rocks = Filter::ALL.on(ROCKS).when(&was_there);
    for [from, to] in in_flight {
        if game.bullets.iter().any(|bullet| bullet.position == to) {
            let path = Shape::segment(from, to)?;
            assert_eq!(
                game.world.overlapping(path.at(Vec2::ZERO), rocks),
                [],
                "a bullet passed a rock"
            );
        }
    }
    if let Some([from, to]) = game.beam
        && from != to
    {
        let beam = Shape::segment(from, from.lerp(to, 0.99))?;
        assert_eq!(
            game.world.overlapping(beam.at(Vec2::ZERO), rocks),
            [],
            "the laser passed a rock"
        );
    }
    Ok(())
}

#[test]
fn a_pilot_clears_the_arena() -> Result {
    let mut game = Game::new(1)?;
    let (mut lased, mut fired) = (false, false);
    for _ in 0..60 * 60 {
        if game.status != Status::Playing {
            break;
        }
        let input = pilot(&game)?;
        checked_tick(&mut game, input)?;
        lased |= game.beam.is_some();
        fired |= game
            .bullets
            .iter()
            .any(|bullet| bullet.velocity.length() > BULLET_SPEED * 0.99);
    }
    assert_eq!(game.status, Status::Won);
    assert!(lased && fired);
    // The enemy's battery may still be lying there.
    let batteries = 2 - game
        .world
        .bodies()
        .filter(|(_, body)| body.layers() == PICKUPS)
        .count() as u32;
    assert!(batteries > 0);
    // Each of the four rocks is split, and so is at least one piece of it.
    assert!(
        game.score >= 4 * 5 * 10 + 100 + batteries * 50,
        "{}",
        game.score
    );
    Ok(())
}

#[test]
fn a_rock_splits_into_pieces_with_its_own_area() -> Result {
    let mut game = Game::new(1)?;
    let areas_of_rocks = |game: &Game| -> Vec<f32> {
        let rocks = game
            .world
            .bodies()
            .filter(|(_, body)| body.layers() == ROCKS);
        rocks.map(|(_, body)| body.shape().area()).collect()
    };
    let before: f32 = areas_of_rocks(&game).iter().sum();
    for _ in 0..60 * 60 {
        if areas_of_rocks(&game).len() != 4 {
            break;
        }
        let input = pilot(&game)?;
        checked_tick(&mut game, input)?;
    }
    let after = areas_of_rocks(&game);
    assert!(
        after.len() > 4 && (after.iter().sum::<f32>() - before).abs() < 1.0,
        "{after:?}"
    );
    Ok(())
}

#[test]
fn a_pilot_who_never_fires_loses() -> Result {
    let mut game = Game::new(1)?;
    for _ in 0..60 * 30 {
        if game.status == Status::Playing {
            checked_tick(
                &mut game,
                Input {
                    thrust: true,
                    ..Input::default()
                },
            )?;
        }
    }
    assert_eq!((game.status, game.lives), (Status::Lost, 0));
    Ok(())
}
