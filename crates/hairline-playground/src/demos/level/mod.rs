//! Run and jump through the bundled level, or one of your own.

mod game;
mod source;

use std::collections::BTreeMap;
use std::time::SystemTime;

use hairline::{Body, BodyKind, Filter, Rect, Vec2};
use hairline_scene::printable;

use super::demo::{Control, Demo, Keys, Outcome};
use crate::camera::Framing;
use crate::canvas::{AMBER, BLUE, BROWN, Canvas, Colour, GREEN, GREY, PURPLE, RED, STRONG_TINT};
use crate::geometry::centered;
use crate::gesture::Gesture;
use game::{Game, HERO_SIZE, Mishap};
pub use source::{DroppedFile, Source};

/// Pixels to a unit. At the least, the character is 25 pixels high.
const LEAST_SCALE: f32 = 1.8;
const GREATEST_SCALE: f32 = 4.0;

/// How long a mishap stays in the status, and a warning on the stage.
const NEWS_TICKS: u32 = 180;
const WARNING_TICKS: u32 = 600;

pub struct Level {
    source: Source,
    modified: Option<SystemTime>,
    game: Game,
    stage: Vec2,
    /// How far to the right of the character a drag points.
    steering: Option<f32>,
    /// The level's first warning.
    warning: Option<String>,
    /// Why the file could not be read again.
    error: Option<String>,
}

impl Level {
    pub fn new(stage: Vec2, source: Source) -> Outcome<Self> {
        let modified = source.modified();
        let scene = source.load()?;
        Ok(Self {
            source,
            modified,
            game: Game::new(&scene)?,
            stage,
            steering: None,
            warning: scene.warnings.first().map(|warning| printable(warning)),
            error: None,
        })
    }

    fn recent_mishap(&self) -> Option<Mishap> {
        let (mishap, tick) = self.game.last_mishap?;
        (self.game.ticks - tick < NEWS_TICKS).then_some(mishap)
    }

    /// The colour and the label of a body that is not the character.
    fn look_of(body: &Body) -> (Colour, Option<&'static str>) {
        match body.kind() {
            _ if body.is_sensor() => (AMBER, None),
            BodyKind::Kinematic => (PURPLE, Some("lift")),
            BodyKind::Movable => (BROWN, Some("crate")),
            _ if body.solid_side().is_some() => (GREEN, Some("one-way ledge")),
            _ => (GREY, None),
        }
    }

    /// Labels the nearest thing of each kind. It goes by parts, since one body
    /// can hold all the ledges of a map.
    fn draw_labels(&self, canvas: &mut dyn Canvas, visible: &[&Body]) {
        let hero = self.game.position();
        let mut nearest: BTreeMap<&str, (Rect, Colour)> = BTreeMap::new();
        for &body in visible {
            let (colour, Some(label)) = Self::look_of(body) else {
                continue;
            };
            for part in canvas.visible_parts(body.placed()) {
                let (best, _) = nearest.entry(label).or_insert((part, colour));
                if part.center().distance(hero) < best.center().distance(hero) {
                    *best = part;
                }
            }
        }
        for (label, (part, colour)) in nearest {
            canvas.label_below(part, label, colour);
        }
    }
}

impl Demo for Level {
    fn gesture(&mut self, gesture: Gesture) -> Outcome {
        match gesture {
            Gesture::Tap(at) => self.game.teleport(at)?,
            Gesture::DragTo(at) => self.steering = Some(at.x - self.game.position().x),
            Gesture::DragEnd | Gesture::DragCancel => self.steering = None,
            Gesture::DragFrom(_) | Gesture::Hover(_) => {}
        }
        Ok(())
    }

    fn press(&mut self, key: char) -> Outcome {
        match key {
            'w' => self.game.jump(),
            's' => self.game.drop_through(),
            _ => {}
        }
        Ok(())
    }

    fn tick(&mut self, keys: &Keys) -> Outcome {
        let run = match self.steering {
            Some(offset) => (offset / HERO_SIZE.x).clamp(-1.0, 1.0),
            None => keys.between('a', 'd'),
        };
        self.game.tick(run)
    }

    fn resize(&mut self, stage: Vec2) -> Outcome {
        self.stage = stage;
        Ok(())
    }

    fn reload_if_changed(&mut self) -> Outcome {
        let modified = self.source.modified();
        if modified == self.modified {
            return Ok(());
        }
        self.modified = modified;
        let position = self.game.position();
        // A file that is half saved, or wrong, leaves the level as it was.
        match Self::new(self.stage, self.source.clone()) {
            Ok(fresh) => {
                *self = fresh;
                self.game.teleport(position)?;
            }
            Err(error) => self.error = Some(printable(&error.to_string())),
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut dyn Canvas) {
        for lift in &self.game.lifts {
            canvas.dashes(&[lift.start, lift.start + lift.travel], PURPLE);
        }
        let world = &self.game.world;
        let hero = self.game.hero();
        let mut visible = Vec::new();
        for id in world.in_rect(canvas.visible(), Filter::ALL.except(&[hero])) {
            visible.extend(world.body(id));
        }
        for &body in &visible {
            let (colour, _) = Self::look_of(body);
            canvas.shape(body.placed(), colour);
        }
        if let Ok(body) = world.body(hero) {
            canvas.tinted_shape(body.placed(), BLUE, STRONG_TINT);
            match self.recent_mishap() {
                Some(Mishap::Crushed) => {
                    canvas.label_above(body.placed().bounds(), "crushed!", RED)
                }
                Some(Mishap::Fell) => canvas.label_above(body.placed().bounds(), "fell!", RED),
                None => canvas.label_above(body.placed().bounds(), "you", BLUE),
            }
        }
        self.draw_labels(canvas, &visible);
    }

    fn framing(&self) -> Framing {
        // The level covers the stage, unless that would make it huge.
        let size = self.game.bounds.size();
        let cover = (self.stage.x / size.x).max(self.stage.y / size.y);
        let target = self.game.position();
        Framing::Follow {
            target,
            scale: cover.clamp(LEAST_SCALE, GREATEST_SCALE),
            // It can jump out of the level, or fall.
            bounds: self.game.bounds.union(centered(target, HERO_SIZE * 6.0)),
        }
    }

    fn status(&self) -> String {
        let coins = format!("Coins: {}.", self.game.coins);
        let position = self.game.position();
        match self.recent_mishap() {
            Some(Mishap::Crushed) => format!("{coins} You were crushed, and start again."),
            Some(Mishap::Fell) => format!("{coins} You fell out of the level, and start again."),
            None if self.game.is_on_floor() => format!("{coins} On the floor at {position:.0}."),
            None => format!("{coins} In the air at {position:.0}."),
        }
    }

    fn notice(&self) -> Option<&str> {
        let warning = self
            .warning
            .as_deref()
            .filter(|_| self.game.ticks < WARNING_TICKS);
        self.error.as_deref().or(warning)
    }

    fn controls(&self) -> Vec<Control> {
        vec![
            Control::new('a', "or ←  Left").or_short("Left"),
            Control::new('d', "or →  Right").or_short("Right"),
            Control::new('w', "or ↑  Jump").or_short("Jump"),
            Control::new('s', "or ↓  Drop through").or_short("Drop"),
        ]
    }
}
