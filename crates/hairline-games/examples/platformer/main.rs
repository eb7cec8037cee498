//! A platformer on a Tiled level: slopes, ledges, a lift, a crate, a crawlway and an enemy to stomp.

mod game;
#[cfg(test)]
mod tests;

use game::{COIN, ENEMY, GOAL, Game, Input, PLAYER, SPIKES};
use hairline_games::{Clock, Result, draw_overlay, draw_shape, held, left_right, look_at, run};
use macroquad::prelude::*;

const KEYS: &str = "Left/Right: run   Space: jump   Down: crouch or drop   R: restart   Esc: quit";
const VIEW: Vec2 = vec2(384.0, 240.0);

fn main() {
    run("Hairline platformer", play());
}

async fn play() -> Result {
    let (mut game, mut clock) = (Game::new()?, Clock::default());
    while !is_key_pressed(KeyCode::Escape) {
        if is_key_pressed(KeyCode::R) {
            game = Game::new()?;
        }
        let is_down = held(&[KeyCode::Down, KeyCode::S]);
        let input = Input {
            run: left_right(),
            jump: held(&[KeyCode::Space, KeyCode::Up, KeyCode::W]),
            crouch: is_down,
            drop: is_down,
        };
        for _ in 0..clock.ticks() {
            game.tick(input)?;
        }
        draw(&game)?;
        next_frame().await;
    }
    Ok(())
}

fn draw(game: &Game) -> Result {
    clear_background(Color::from_hex(0x1b2a45));
    look_at(
        game.position(game.player.id())?
            .clamp(VIEW / 2.0, game.size - VIEW / 2.0),
        VIEW,
    );
    for (id, body) in game.world.bodies() {
        let colour = match body.tag() {
            PLAYER => SKYBLUE,
            ENEMY => RED,
            COIN => GOLD,
            SPIKES => LIGHTGRAY,
            GOAL => WHITE,
            _ if id == game.crate_.id() => ORANGE,
            _ if id == game.lift => PURPLE,
            _ if body.solid_side().is_some() => BEIGE,
            _ => Color::from_hex(0x6abe6a),
        };
        draw_shape(body.placed(), colour, 1.0);
        if matches!(body.tag(), PLAYER | ENEMY) {
            let height = if body.tag() == PLAYER && game.is_crouched {
                2.0
            } else {
                -2.0
            };
            for side in [-2.0, 2.0] {
                let eye = body.pose().to_world([side, height]);
                draw_circle(eye.x, eye.y, 1.2, WHITE);
            }
        }
    }
    draw_overlay(
        &format!("Coins {}    Lives {}", game.coins, game.lives),
        KEYS,
        game.status,
    );
    Ok(())
}
