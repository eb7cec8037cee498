//! The scenes. They know nothing of windows, and use only the library's public
//! API.

mod axes;
mod bodies;
mod controls;
mod crowd;
mod cut;
mod demo;
mod grip;
mod horde;
mod level;
mod push;
mod rectangles;
mod room;
mod shapes;
mod sight;
mod source;
mod stopwatch;

use hairline::Vec2;

use crate::outcome::Outcome;

pub use controls::{Control, ESCAPE_KEY, Keys, RESTART_KEY};
pub use demo::{Demo, Notice};
pub use source::{DroppedFile, Source};
pub use stopwatch::Clock;

/// What a scene is made from.
pub struct Setup {
    pub source: Source,
    pub clock: Clock,
    /// Its size in pixels.
    pub stage_size: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum DemoName {
    Axes,
    Push,
    Bodies,
    Crowd,
    Rectangles,
    Level,
    Cut,
    Sight,
    Horde,
}

impl DemoName {
    pub const ALL: [Self; 9] = [
        Self::Axes,
        Self::Push,
        Self::Bodies,
        Self::Crowd,
        Self::Rectangles,
        Self::Level,
        Self::Cut,
        Self::Sight,
        Self::Horde,
    ];

    /// The digit that chooses it.
    pub fn key(self) -> char {
        char::from(b'1' + self as u8)
    }

    pub fn with_key(key: char) -> Option<Self> {
        Self::ALL.into_iter().find(|scene| scene.key() == key)
    }

    /// What it shows and how to work it, in three lines of a small phone.
    pub fn about(self) -> &'static str {
        match self {
            Self::Axes => {
                "Two convex shapes are apart if their shadows have a gap on any one axis. \
                 Drag a shape, and step through the axes."
            }
            Self::Push => {
                "Point or drag to steer. Brown bodies yield, the block resists, the \
                 press crushes. Blue dashes are where you point."
            }
            Self::Bodies => {
                "Drag a body into another. Red is the overlap, and dashes show the \
                 shortest push out. Thin lines are convex parts."
            }
            Self::Crowd => {
                "A bounding-box tree finds every pair that meets, drawn in red. Add \
                 bodies, or race it against brute force."
            }
            Self::Rectangles => {
                "Touching is not overlapping, so nothing sticks in a wall. Drag a blue \
                 rectangle along the grey one, and into it."
            }
            Self::Level if cfg!(target_arch = "wasm32") => {
                "Run, jump and push crates. Click or tap to teleport. Drag Tiled or LDtk \
                 files here; they stay in your browser."
            }
            Self::Level => {
                "Run, jump and push crates. Click to teleport. To play your own level, \
                 name it on the command line."
            }
            Self::Cut => {
                "Drag a line through the shapes to cut them. Click or tap to blast a \
                 hole. Every piece is a new body."
            }
            Self::Sight => {
                "Point or drag to move the eye. Yellow is all that it can see, and the \
                 coins there light up."
            }
            Self::Horde => {
                "Point or drag, and the horde chases you. Its bodies give way to each \
                 other, and never enter a wall."
            }
        }
    }

    /// Whether anything in it moves by itself, so that it can be paused.
    pub fn is_animated(self) -> bool {
        !matches!(self, Self::Axes | Self::Rectangles)
    }

    pub fn open(self, setup: &Setup) -> Outcome<Box<dyn Demo>> {
        let stage_size = setup.stage_size;
        Ok(match self {
            Self::Axes => Box::new(axes::Axes::new(stage_size)?),
            Self::Push => Box::new(push::Push::new(stage_size)?),
            Self::Bodies => Box::new(bodies::Bodies::new(stage_size)?),
            Self::Crowd => Box::new(crowd::Crowd::new(stage_size, setup.clock)?),
            Self::Rectangles => Box::new(rectangles::Rectangles::new(stage_size)),
            Self::Level => Box::new(level::Level::new(stage_size, setup.source.clone())?),
            Self::Cut => Box::new(cut::Cut::new(stage_size)?),
            Self::Sight => Box::new(sight::Sight::new(stage_size)?),
            Self::Horde => Box::new(horde::Horde::new(stage_size, setup.clock)?),
        })
    }
}
