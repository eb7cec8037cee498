//! What every scene does.

use hairline::Vec2;

use crate::camera::Framing;
use crate::canvas::Canvas;
use crate::gesture::Gesture;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub trait Demo {
    /// Takes a gesture in world coordinates, also while paused.
    fn gesture(&mut self, _gesture: Gesture) -> Outcome {
        Ok(())
    }

    /// Takes a key or a button as it goes down, also while paused.
    fn press(&mut self, key: char) -> Outcome;

    /// Moves on by a sixtieth of a second.
    fn tick(&mut self, _keys: &Keys) -> Outcome {
        Ok(())
    }

    /// Fits itself to a stage of this size in pixels.
    fn resize(&mut self, stage: Vec2) -> Outcome;

    /// Is called in every frame, also while paused.
    fn reload_if_changed(&mut self) -> Outcome {
        Ok(())
    }

    fn draw(&self, canvas: &mut dyn Canvas);

    fn framing(&self) -> Framing;

    /// What is going on, in up to 80 letters, so that colour is never the only
    /// cue.
    fn status(&self) -> String;

    /// An error or a warning, which may be long.
    fn notice(&self) -> Option<&str> {
        None
    }

    /// Up to five, which is what fits across a small phone.
    fn controls(&self) -> Vec<Control>;
}

/// A key, and its button on the screen.
#[derive(Clone, Copy)]
pub struct Control {
    pub key: char,
    pub label: &'static str,
    /// For a phone.
    pub short_label: &'static str,
    pub is_on: bool,
}

impl Control {
    pub fn new(key: char, label: &'static str) -> Self {
        Self {
            key,
            label,
            short_label: label,
            is_on: false,
        }
    }

    pub fn or_short(self, short_label: &'static str) -> Self {
        Self {
            short_label,
            ..self
        }
    }

    pub fn lit_if(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }

    /// The two that [`Keys::turn`] reads.
    pub fn turns() -> [Self; 2] {
        [
            Self::new('q', "Turn left").or_short("Turn ↺"),
            Self::new('e', "Turn right").or_short("Turn ↻"),
        ]
    }
}

/// The keys and buttons that are held.
pub struct Keys(pub Vec<char>);

impl Keys {
    /// −1, 0 or 1.
    pub fn between(&self, negative: char, positive: char) -> f32 {
        f32::from(self.0.contains(&positive)) - f32::from(self.0.contains(&negative))
    }

    /// The radians to turn by in this tick.
    pub fn turn(&self) -> f32 {
        const RADIANS_PER_TICK: f32 = 0.03;
        RADIANS_PER_TICK * self.between('q', 'e')
    }
}

/// "1 body", or "2 bodies".
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
