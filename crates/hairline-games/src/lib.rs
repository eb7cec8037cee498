//! What the example games share: a fixed-step clock, and drawing.
//!
//! ```sh
//! cargo run --release --example shooter
//! cargo run --release --example platformer
//! cargo run --release --example dungeon
//! ```

use hairline::{Placed, Sketch, StrokeKind};
use macroquad::prelude::*;

/// The length of a tick, in seconds.
pub const TICK: f32 = 1.0 / 60.0;

/// The result of anything in a game that can fail.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    /// It goes on.
    Playing,
    /// The player has won.
    Won,
    /// The player has no lives left.
    Lost,
}

/// Turns frames of any length into ticks of one length.
#[derive(Debug, Default)]
pub struct Clock {
    unspent: f32,
}

impl Clock {
    /// The number of ticks to run in this frame.
    pub fn ticks(&mut self) -> u32 {
        // After a stall, it is kinder to drop the lost time than to race through it.
        self.unspent += get_frame_time().min(0.1);
        let ticks = (self.unspent / TICK).floor();
        self.unspent -= ticks * TICK;
        ticks as u32
    }
}

/// Opens a window and runs a game in it, until the game ends or fails.
pub fn run(title: &str, game: impl Future<Output = Result> + 'static) {
    let conf = Conf {
        window_title: title.into(),
        window_width: 960,
        window_height: 600,
        ..Conf::default()
    };
    macroquad::Window::from_config(conf, async {
        if let Err(error) = game.await {
            eprintln!("error: {error}");
            std::process::exit(1);
        }
    });
}

/// Whether any of these keys is held.
pub fn held(keys: &[KeyCode]) -> bool {
    keys.iter().copied().any(is_key_down)
}

/// -1, 0 or 1, from the left and right arrows, or A and D.
pub fn left_right() -> f32 {
    f32::from(held(&[KeyCode::Right, KeyCode::D])) - f32::from(held(&[KeyCode::Left, KeyCode::A]))
}

/// Shows at least `size` of the world around `centre`, with y down.
pub fn look_at(centre: Vec2, size: Vec2) {
    let screen = vec2(screen_width(), screen_height());
    let scale = (screen / size).min_element();
    set_camera(&Camera2D {
        target: centre,
        zoom: 2.0 * scale / screen,
        ..Camera2D::default()
    });
}

/// Draws a shape with a dark fill and a bright outline.
pub fn draw_shape(shape: Placed<'_>, colour: Color, line_width: f32) {
    let fill = Color::new(colour.r * 0.4, colour.g * 0.4, colour.b * 0.4, colour.a);
    Sketch::new().shape(shape, |stroke| {
        for edge in stroke.points.windows(2) {
            let (a, b) = (edge[0], edge[1]);
            match stroke.kind {
                StrokeKind::Fill => draw_triangle(stroke.points[0].to(), a.to(), b.to(), fill),
                _ => draw_line(a.x, a.y, b.x, b.y, line_width, colour),
            }
        }
    });
}

/// Draws the score at the top, the keys at the bottom, and a banner once the game is over.
pub fn draw_overlay(score: &str, keys: &str, status: Status) {
    set_default_camera();
    draw_band(score, 14.0, 26);
    draw_band(keys, screen_height() - 12.0, 22);
    match status {
        Status::Playing => {}
        Status::Won => draw_band("You win! Press R to play again", screen_height() / 2.0, 56),
        Status::Lost => draw_band("Game over. Press R to try again", screen_height() / 2.0, 56),
    }
}

fn draw_band(text: &str, y: f32, font_size: u16) {
    let height = f32::from(font_size);
    let x = (screen_width() - measure_text(text, None, font_size, 1.0).width) / 2.0;
    draw_rectangle(
        0.0,
        y - height * 0.55,
        screen_width(),
        height * 1.1,
        BLACK.with_alpha(0.7),
    );
    draw_text(text, x, y + height * 0.25, height, WHITE);
}
