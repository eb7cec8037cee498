//! What every scene does.

use hairline::Vec2;

use super::controls::{Control, Keys};
use super::source::Source;
use crate::camera::Framing;
use crate::canvas::Canvas;
use crate::gesture::Gesture;
use crate::outcome::Outcome;

pub trait Demo {
    /// Takes a gesture in world coordinates, also while paused.
    fn gesture(&mut self, _gesture: Gesture) -> Outcome {
        Ok(())
    }

    /// Takes a key or a button as it goes down, also while paused.
    fn press(&mut self, _key: char) -> Outcome {
        Ok(())
    }

    /// The level that a key asks for in place of this one.
    fn source_for(&self, _key: char) -> Option<Source> {
        None
    }

    /// Takes the keys that are held for a sixtieth of a second, also while
    /// paused.
    fn hold(&mut self, _keys: &Keys) {}

    /// Moves on by a sixtieth of a second.
    fn tick(&mut self, _keys: &Keys) -> Outcome {
        Ok(())
    }

    /// Whether [`fit`](Self::fit) gains more than it would lose.
    fn should_fit(&self, _stage_size: Vec2) -> bool {
        true
    }

    /// Fits itself to a stage of this size in pixels. A scene that has walls or
    /// bodies to lay out starts again.
    fn fit(&mut self, stage_size: Vec2) -> Outcome;

    /// Is called in every frame, also while paused.
    fn reload_if_changed(&mut self) -> Outcome {
        Ok(())
    }

    fn draw(&self, canvas: &mut dyn Canvas);

    fn framing(&self) -> Framing;

    /// What is going on, in up to 80 letters, so that colour is never the only
    /// cue.
    fn status(&self) -> String;

    fn notice(&self) -> Option<Notice<'_>> {
        None
    }

    /// Up to six, which is what fits across a small phone.
    fn controls(&self) -> Vec<Control>;
}

/// A message that may be too long for the status.
#[derive(Clone, Copy)]
pub enum Notice<'a> {
    Hint(&'a str),
    Error(&'a str),
}

impl<'a> Notice<'a> {
    pub fn text(self) -> &'a str {
        match self {
            Self::Hint(text) | Self::Error(text) => text,
        }
    }
}

/// "1 body", or "2 bodies".
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
