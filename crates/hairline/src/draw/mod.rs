//! Debug drawing for any renderer.

mod grid;
mod sketch;
mod stroke;

pub use sketch::Sketch;
pub use stroke::{Stroke, StrokeKind};
