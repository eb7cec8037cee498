//! The scenes. They know nothing of windows, and use only the library's public API.

mod axes;
mod bodies;
mod crowd;
mod demo;
mod level;
mod push;
mod rectangles;

#[cfg(test)]
mod tests;

pub use demo::{Demo, Input, Outcome};
pub use level::Source;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Name {
    Axes,
    Push,
    Bodies,
    Crowd,
    Rectangles,
    Level,
}

impl Name {
    pub const ALL: [Self; 6] = [
        Self::Axes,
        Self::Push,
        Self::Bodies,
        Self::Crowd,
        Self::Rectangles,
        Self::Level,
    ];

    /// `clock` gives seconds.
    pub fn open(self, source: &Source, clock: fn() -> f64) -> Outcome<Box<dyn Demo>> {
        Ok(match self {
            Self::Axes => Box::new(axes::Axes::new()?),
            Self::Push => Box::new(push::Push::new()?),
            Self::Bodies => Box::new(bodies::Bodies::new()?),
            Self::Crowd => Box::new(crowd::Crowd::new(clock)?),
            Self::Rectangles => Box::new(rectangles::Rectangles::default()),
            Self::Level => Box::new(level::Level::new(source.clone())?),
        })
    }
}
