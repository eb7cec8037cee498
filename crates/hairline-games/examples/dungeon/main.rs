//! A top-down dungeon: 2,000 rats, a sword, a wand that aims itself, doors, bombs and a lantern.

mod game;
mod horde;
mod level;
#[cfg(test)]
mod tests;

use game::{BLAST_RADIUS, Game, Input, LIGHT_RANGE};
use hairline::{Sketch, StrokeKind};
use hairline_games::{Clock, Result, draw_overlay, draw_shape, held, left_right, look_at, run};
use horde::RAT_RADIUS;
use level::{CELL, CELLS, CRACKED, DOORS, STONE};
use macroquad::models::Vertex;
use macroquad::prelude::*;

const KEYS: &str = "Arrows: walk   Space: sword   X: bomb   R: restart   Esc: quit";
const NIGHT: Color = Color::new(0.03, 0.03, 0.08, 0.78);

fn main() {
    run("Hairline dungeon", play());
}

async fn play() -> Result {
    let mut game = Game::new(1)?;
    let mut clock = Clock::default();
    while !is_key_pressed(KeyCode::Escape) {
        if is_key_pressed(KeyCode::R) {
            game = Game::new(1)?;
        }
        let up_down = f32::from(held(&[KeyCode::Down, KeyCode::S]))
            - f32::from(held(&[KeyCode::Up, KeyCode::W]));
        let input = Input {
            walk: vec2(left_right(), up_down),
            swing: held(&[KeyCode::Space]),
            bomb: held(&[KeyCode::X]),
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
    let size = CELLS.as_vec2() * CELL;
    clear_background(NIGHT.with_alpha(1.0));
    look_at(size / 2.0, size);
    draw_floor();
    draw_rats(game)?;
    draw_darkness(game)?;
    draw_eyes(game)?;
    draw_walls(game);
    draw_hero(game)?;
    let score = format!(
        "Health {:.0}    Rats slain {}    Blow the vault open and take the relic",
        game.health.ceil(),
        game.kills
    );
    draw_overlay(&score, KEYS, game.status);
    Ok(())
}

fn draw_floor() {
    let flagstones = &mut fastrand::Rng::with_seed(0);
    for y in 0..CELLS.y {
        for x in 0..CELLS.x {
            let shade = 0.9 + 0.1 * flagstones.f32();
            let colour = Color::new(0.86 * shade, 0.68 * shade, 0.42 * shade, 1.0);
            draw_rectangle(x as f32 * CELL, y as f32 * CELL, CELL, CELL, colour);
        }
    }
}

fn draw_rats(game: &Game) -> Result {
    for rat in &game.horde.rats {
        let middle: Vec2 = game.world.body(rat.id)?.position().to();
        let tail = middle - rat.heading * 2.0 * RAT_RADIUS;
        draw_line(
            middle.x,
            middle.y,
            tail.x,
            tail.y,
            0.8,
            Color::from_hex(0xa8605a),
        );
        draw_poly(
            middle.x,
            middle.y,
            7,
            RAT_RADIUS,
            0.0,
            Color::from_hex(0x2e2228),
        );
    }
    Ok(())
}

/// They glow in the dark.
fn draw_eyes(game: &Game) -> Result {
    for rat in &game.horde.rats {
        let middle: Vec2 = game.world.body(rat.id)?.position().to();
        let eye = middle + rat.heading * 0.6 * RAT_RADIUS;
        draw_poly(eye.x, eye.y, 4, 0.9, 0.0, Color::from_hex(0xe04838));
    }
    Ok(())
}

/// Darkens the floor with the distance from the lantern, and wholly beyond the outline of its light.
fn draw_darkness(game: &Game) -> Result {
    let eye = game.position()?;
    let outline: Vec<Vec2> = game.light()?.into_iter().map(|point| point.to()).collect();
    let vertex = |point: Vec2, darkness: f32| {
        Vertex::new(
            point.x,
            point.y,
            0.0,
            0.0,
            0.0,
            NIGHT.with_alpha(NIGHT.a * darkness),
        )
    };
    let lit = |point: Vec2| vertex(point, point.distance(eye) / LIGHT_RANGE);
    let far = |direction: Vec2| vertex(eye + direction.normalize_or_zero() * 1e4, 1.0);
    for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let between = (a - eye).normalize_or_zero() + (b - eye).normalize_or_zero();
        draw_mesh(&Mesh {
            vertices: vec![
                lit(eye),
                lit(a),
                lit(b),
                vertex(a, 1.0),
                vertex(b, 1.0),
                far(b - eye),
                far(between),
                far(a - eye),
            ],
            indices: vec![0, 1, 2, 3, 4, 5, 3, 5, 6, 3, 6, 7],
            texture: None,
        });
    }
    Ok(())
}

fn draw_walls(game: &Game) {
    for layer in [DOORS, CRACKED, STONE] {
        for (_, body) in game
            .world
            .bodies()
            .filter(|(_, body)| body.layers() == layer)
        {
            match layer {
                DOORS => draw_shape(body.placed(), ORANGE, 1.5),
                CRACKED => draw_shape(body.placed(), Color::from_hex(0xc98f7a), 1.0),
                _ => Sketch::new().shape(body.placed(), |stroke| {
                    for edge in stroke
                        .points
                        .windows(2)
                        .filter(|_| stroke.kind == StrokeKind::Fill)
                    {
                        draw_triangle(
                            stroke.points[0].to(),
                            edge[0].to(),
                            edge[1].to(),
                            Color::from_hex(0x272b42),
                        );
                    }
                }),
            }
        }
    }
    for outline in &game.level.outlines {
        for ring in outline.holes.iter().chain([&outline.points]) {
            for (a, b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                draw_line(a.x, a.y, b.x, b.y, 1.5, Color::from_hex(0x6b7399));
            }
        }
    }
}

fn draw_hero(game: &Game) -> Result {
    let hero = game.position()?;
    if let Some(bomb) = &game.bomb {
        let Vec2 { x, y } = bomb.position;
        if bomb.fuse > 0.0 {
            draw_circle(x, y, 4.0, if bomb.fuse % 0.2 < 0.1 { RED } else { BLACK });
        } else {
            draw_circle(
                x,
                y,
                BLAST_RADIUS,
                YELLOW.with_alpha((1.0 + 4.0 * bomb.fuse).max(0.0)),
            );
        }
    }
    for bolt in &game.bolts {
        draw_line(
            hero.x,
            hero.y,
            bolt.x,
            bolt.y,
            1.5,
            Color::from_hex(0x9ff0ff),
        );
        draw_circle(bolt.x, bolt.y, 3.0, WHITE);
    }
    draw_shape(game.world.body(game.relic)?.placed(), GOLD, 1.5);
    draw_shape(game.world.body(game.hero)?.placed(), SKYBLUE, 1.5);
    for side in [-3.0, 3.0] {
        draw_circle(hero.x + side, hero.y - 1.5, 1.6, WHITE);
    }
    let steel = if game.is_swinging() { WHITE } else { LIGHTGRAY };
    draw_shape(game.world.body(game.sword)?.placed(), steel, 1.5);
    Ok(())
}
