//! A top-down shooter: concave ships, rocks that split, fast bullets and a laser.

mod bodies;
mod game;
#[cfg(test)]
mod tests;

use bodies::{ARENA, ENEMY, PICKUPS, PLAYER, ROCKS};
use game::{Game, Input};
use hairline_games::{
    Clock, Result, TICK, draw_overlay, draw_shape, held, left_right, look_at, run,
};
use macroquad::prelude::*;

const KEYS: &str =
    "Left/Right: turn   Up: thrust   Space: fire   X: laser   R: restart   Esc: quit";

fn main() {
    run("Hairline shooter", play());
}

async fn play() -> Result {
    let mut seed = 1;
    let (mut game, mut clock) = (Game::new(seed)?, Clock::default());
    while !is_key_pressed(KeyCode::Escape) {
        if is_key_pressed(KeyCode::R) {
            seed += 1;
            game = Game::new(seed)?;
        }
        let input = Input {
            turn: left_right(),
            thrust: held(&[KeyCode::Up, KeyCode::W]),
            fire: held(&[KeyCode::Space]),
            laser: held(&[KeyCode::X]),
        };
        for _ in 0..clock.ticks() {
            game.tick(input)?;
        }
        draw(&game);
        next_frame().await;
    }
    Ok(())
}

fn draw(game: &Game) {
    clear_background(Color::from_hex(0x0b1020));
    look_at(ARENA / 2.0, ARENA);
    let stars = &mut fastrand::Rng::with_seed(0);
    for _ in 0..120 {
        draw_circle(
            stars.f32() * ARENA.x,
            stars.f32() * ARENA.y,
            1.0,
            WHITE.with_alpha(stars.f32() * 0.6),
        );
    }
    for (_, body) in game.world.bodies() {
        let colour = match body.layers() {
            PLAYER if game.shield % 0.2 > 0.1 => WHITE,
            PLAYER => SKYBLUE,
            ENEMY => RED,
            ROCKS => BEIGE,
            PICKUPS => GREEN,
            _ => DARKBLUE,
        };
        draw_shape(body.placed(), colour, 2.0);
    }
    for bullet in &game.bullets {
        let (from, to) = (
            bullet.position,
            bullet.position + bullet.velocity * TICK / 2.0,
        );
        let colour = if bullet.targets.intersects(PLAYER) {
            RED
        } else {
            YELLOW
        };
        draw_line(from.x, from.y, to.x, to.y, 2.0, colour);
        draw_circle(to.x, to.y, 3.0, colour);
    }
    if let Some([from, to]) = game.beam {
        draw_line(from.x, from.y, to.x, to.y, 6.0, GREEN.with_alpha(0.4));
        draw_line(from.x, from.y, to.x, to.y, 1.5, WHITE);
        draw_circle(to.x, to.y, 5.0, GREEN);
    }
    let score = format!(
        "Score {}    Lives {}    Laser {:.1} s",
        game.score, game.lives, game.charge
    );
    draw_overlay(&score, KEYS, game.status);
}
