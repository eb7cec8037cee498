//! Run and jump through the bundled level, or one of your own.

mod game;

use std::collections::BTreeMap;
use std::time::SystemTime;

use hairline::{Body, BodyKind, Filter, Rect, Vec2};
use hairline_scene::printable;

use super::controls::{Control, Keys};
use super::demo::{Demo, Notice};
use super::source::Source;
use crate::camera::Framing;
use crate::canvas::{AMBER, BLUE, BROWN, Canvas, Colour, GREEN, GREY, PURPLE, RED, STRONG_TINT};
use crate::geometry::centered;
use crate::gesture::Gesture;
use crate::outcome::Outcome;
use game::{Death, Game};

/// Pixels to a unit. At the least, the character is 25 pixels high.
const LEAST_SCALE: f32 = 1.8;
const GREATEST_SCALE: f32 = 4.0;

/// This much round the character is shown even if it jumps or falls out of the
/// level.
const SURROUNDINGS: Vec2 = Vec2::new(60.0, 84.0);

/// How long a death stays in the status, and a hint on the stage.
const MESSAGE_TICKS: u32 = 180;
const HINT_TICKS: u32 = 600;

const COIN: &str = "coin";

pub struct Level {
    source: Source,
    modified: Option<SystemTime>,
    game: Game,
    stage_size: Vec2,
    has_guessed_walls: bool,
    hint: Option<String>,
    /// Why the file could not be read again.
    error: Option<String>,
}

impl Level {
    pub fn new(stage_size: Vec2, source: Source) -> Outcome<Self> {
        let modified = source.modified();
        let loaded = source.load()?;
        Ok(Self {
            source,
            modified,
            game: Game::new(&loaded.scene)?,
            stage_size,
            has_guessed_walls: loaded.has_guessed_walls,
            hint: loaded.hint.as_deref().map(printable),
            error: None,
        })
    }

    fn recent_death(&self) -> Option<Death> {
        let (death, tick) = self.game.last_death?;
        (self.game.ticks - tick < MESSAGE_TICKS).then_some(death)
    }

    /// The colour and the label of a body that is not the character.
    fn look_of(body: &Body) -> (Colour, Option<&'static str>) {
        match body.kind() {
            _ if body.is_sensor() => (AMBER, Some(COIN)),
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
            // A coin hovers just over whatever is stood on to reach it.
            if label == COIN {
                canvas.label_above(part, label, colour);
            } else {
                canvas.label_below(part, label, colour);
            }
        }
    }
}

impl Demo for Level {
    fn gesture(&mut self, gesture: Gesture) -> Outcome {
        match gesture {
            Gesture::Tap(at) => self.game.teleport(at),
            _ => Ok(()),
        }
    }

    fn source_for(&self, key: char) -> Option<Source> {
        match key {
            'l' if self.has_guessed_walls => Some(self.source.with_next_walls()),
            'c' => self.source.without_dropped(),
            _ => None,
        }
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
        self.game.tick(keys.between('a', 'd'))
    }

    fn fit(&mut self, stage_size: Vec2) -> Outcome {
        self.stage_size = stage_size;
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
        match Self::new(self.stage_size, self.source.clone()) {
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
            match self.recent_death() {
                Some(Death::Crushed) => canvas.label_above(body.placed().bounds(), "crushed!", RED),
                Some(Death::Fell) => canvas.label_above(body.placed().bounds(), "fell!", RED),
                None => canvas.label_above(body.placed().bounds(), "you", BLUE),
            }
        }
        self.draw_labels(canvas, &visible);
    }

    fn framing(&self) -> Framing {
        // The level covers the stage, unless that would make it huge.
        let size = self.game.bounds.size();
        let cover = (self.stage_size.x / size.x).max(self.stage_size.y / size.y);
        let target = self.game.position();
        Framing::Follow {
            target,
            scale: cover.clamp(LEAST_SCALE, GREATEST_SCALE),
            bounds: self.game.bounds.union(centered(target, SURROUNDINGS)),
        }
    }

    fn status(&self) -> String {
        let coins = format!("Coins: {}.", self.game.coins);
        let position = self.game.position();
        match self.recent_death() {
            Some(Death::Crushed) => format!("{coins} You were crushed, and start again."),
            Some(Death::Fell) => format!("{coins} You fell out of the level, and start again."),
            None if self.game.is_on_floor() => format!("{coins} On the floor at {position:.0}."),
            None => format!("{coins} In the air at {position:.0}."),
        }
    }

    fn notice(&self) -> Option<Notice<'_>> {
        match (&self.error, &self.hint) {
            (Some(error), _) => Some(Notice::Error(error)),
            (None, Some(hint)) if self.game.ticks < HINT_TICKS => Some(Notice::Hint(hint)),
            _ => None,
        }
    }

    fn controls(&self) -> Vec<Control> {
        let mut controls = vec![
            Control::new('a', "Left"),
            Control::new('d', "Right"),
            Control::new('w', "Jump").for_right_thumb(),
            Control::new('s', "Down").for_right_thumb(),
        ];
        if self.has_guessed_walls {
            controls.push(Control::new('l', "Walls"));
        }
        if self.source.without_dropped().is_some() {
            controls.push(Control::new('c', "Close file").or_short("Close"));
        }
        controls
    }
}
