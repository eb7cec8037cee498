//! The frame loop: input, the camera, time and drawing.

use hairline::{Rect, Vec2};
use macroquad::miniquad::date::now;
use macroquad::prelude::{self as mq, KeyCode, MouseButton};

use crate::canvas::{GREY, INK, PAPER};
use crate::demos::{Demo, Input, Name, Outcome, Source};
use crate::painter::{Painter, colour};
use crate::panel::{Item, Panel};

const TICK: f64 = 1.0 / 60.0;

pub struct Window {
    source: Source,
    name: Name,
    demo: Box<dyn Demo>,
    painter: Painter,
    /// The user's zoom and pan, on top of what the scene asks to be shown.
    zoom: f32,
    pan: Vec2,
    is_paused: bool,
    /// The middle and the spread of the fingers or the mouse that are moving the view.
    hold: Option<(Vec2, f32)>,
    pointer: Vec2,
    owed: f64,
    drawing_seconds: f64,
}

fn char_of(key: KeyCode) -> Option<char> {
    match key {
        KeyCode::Left => Some('a'),
        KeyCode::Right => Some('d'),
        KeyCode::Up => Some('w'),
        KeyCode::Down => Some('s'),
        // The other codes in this range are ASCII.
        key => u8::try_from(key as u16)
            .ok()
            .map(|code| code.to_ascii_lowercase().into()),
    }
}

impl Window {
    pub fn new(source: Source, name: Name, demo: Box<dyn Demo>) -> Outcome<Self> {
        let (painter, pan, pointer) = (
            Painter::new().map_err(|error| error.to_string())?,
            Vec2::ZERO,
            Vec2::ZERO,
        );
        Ok(Self {
            source,
            name,
            demo,
            painter,
            zoom: 1.0,
            pan,
            is_paused: false,
            hold: None,
            pointer,
            owed: 0.0,
            drawing_seconds: 0.0,
        })
    }

    /// The state in words, for checks that drive the real window.
    pub fn summary(&self) -> String {
        format!(
            "{:?}{} zoom {:.1} pan {:.0}: {}",
            self.name,
            if self.is_paused { " paused" } else { "" },
            self.zoom,
            self.pan,
            self.demo.status()
        )
    }

    fn panels(&self) -> [Panel; 2] {
        let tabs = ('1'..)
            .zip(Name::ALL)
            .map(|(key, name)| Item::Button(key, format!("{name:?}"), name == self.name));
        let drawing = if self.name == Name::Crowd {
            format!(" Drawing takes {:.2} ms.", 1e3 * self.drawing_seconds)
        } else {
            String::new()
        };
        let common = [
            (' ', if self.is_paused { "Go on" } else { "Pause" }),
            ('.', "Step"),
            ('0', "Reset view"),
        ];
        let keys =
            self.demo.keys().iter().chain(&common).map(|&(key, label)| {
                Item::Button(key, label.to_owned(), key == ' ' && self.is_paused)
            });
        let hints = [
            self.demo.hint(),
            "Zoom with the wheel and pan with the right button, or use two fingers.",
        ]
        .map(|hint| Item::Text(hint.to_owned(), GREY));
        [
            Panel::new(
                &self.painter,
                tabs.chain([Item::Text(self.demo.status() + &drawing, INK)])
                    .collect(),
                false,
            ),
            Panel::new(&self.painter, keys.chain(hints).collect(), true),
        ]
    }

    fn aim_camera(&mut self, stage: Rect) {
        let frame = self.demo.frame();
        self.painter.scale = self.zoom
            * (stage.size().x / frame.size().x)
                .min(stage.size().y / frame.size().y)
                .max(1e-3);
        self.painter.origin = frame.center() - (stage.center() + self.pan) / self.painter.scale;
    }

    fn move_view(&mut self, mouse: Vec2, fingers: &[Vec2], stage: Rect) {
        let hold = match *fingers {
            [a, b] if stage.contains(a) && stage.contains(b) => {
                Some(((a + b) * 0.5, (a - b).length().max(1.0)))
            }
            _ => (mq::is_mouse_button_down(MouseButton::Right)
                || mq::is_mouse_button_down(MouseButton::Middle))
            .then_some((mouse, 1.0)),
        };
        let (mut about, mut factor) = (mouse, 1.15f32.powf(mq::mouse_wheel().1.clamp(-1.0, 1.0)));
        if let Some((before, now)) = std::mem::replace(&mut self.hold, hold).zip(hold) {
            (self.pan, about, factor) = (
                self.pan + (now.0 - before.0),
                now.0,
                factor * now.1 / before.1,
            );
        }
        let zoom = (self.zoom * factor).clamp(0.05, 200.0);
        self.pan =
            (self.pan + stage.center() - about) * (zoom / self.zoom) + about - stage.center();
        self.zoom = zoom;
    }

    /// One frame, in which `seconds` pass.
    pub fn frame(&mut self, seconds: f64) -> Outcome {
        let (panels, mouse) = (self.panels(), Vec2::from(mq::mouse_position()));
        let stage = Rect::from_corners([0.0, panels[0].area.max().y], panels[1].area.corners()[1]);
        let density = mq::screen_dpi_scale();
        let fingers: Vec<Vec2> = mq::touches()
            .iter()
            .map(|touch| Vec2::new(touch.position.x, touch.position.y) / density)
            .collect();
        let (is_down, went_down) = (
            mq::is_mouse_button_down(MouseButton::Left),
            mq::is_mouse_button_pressed(MouseButton::Left),
        );
        let button = |at: Vec2| panels.iter().find_map(|panel| panel.button_at(at));
        let mut pressed: Vec<char> = mq::get_keys_pressed()
            .into_iter()
            .filter_map(char_of)
            .collect();
        pressed.extend(button(mouse).filter(|_| went_down));
        let held = mq::get_keys_down()
            .into_iter()
            .filter_map(char_of)
            .chain(
                fingers
                    .iter()
                    .copied()
                    .chain(is_down.then_some(mouse))
                    .filter_map(button),
            )
            .collect();

        for &key in &pressed {
            match ('1'..).zip(Name::ALL).find(|(own, _)| *own == key) {
                Some((_, name)) => {
                    (self.name, self.demo, self.zoom, self.pan) =
                        (name, name.open(&self.source, now)?, 1.0, Vec2::ZERO)
                }
                None if key == '0' => (self.zoom, self.pan) = (1.0, Vec2::ZERO),
                None => self.is_paused = key == '.' || self.is_paused ^ (key == ' '),
            }
        }
        self.move_view(mouse, &fingers, stage);
        self.aim_camera(stage);
        let is_on_stage = stage.contains(mouse) && self.hold.is_none();
        self.pointer = if is_on_stage {
            self.painter.to_world(mouse)
        } else {
            self.pointer
        };
        let input = Input {
            pointer: self.pointer,
            is_down: is_on_stage && (is_down || went_down),
            went_down: is_on_stage && went_down,
            pressed,
            held,
        };
        self.demo.handle(&input)?;

        // A scene that cannot keep up slows down, and does not fall behind.
        self.owed = if self.is_paused {
            TICK * f64::from(input.pressed.contains(&'.'))
        } else {
            (self.owed + seconds).min(4.0 * TICK)
        };
        let start = now();
        while self.owed > 0.9 * TICK {
            self.demo.tick(&input)?;
            self.owed = if now() - start > 0.5 * TICK {
                0.0
            } else {
                self.owed - TICK
            };
        }

        let start = now();
        self.aim_camera(stage);
        mq::clear_background(colour(PAPER));
        self.demo.draw(&mut self.painter);
        self.painter.flush();
        self.drawing_seconds += 0.15 * (now() - start - self.drawing_seconds);
        self.panels()
            .iter()
            .for_each(|panel| panel.draw(&mut self.painter));
        Ok(())
    }
}
