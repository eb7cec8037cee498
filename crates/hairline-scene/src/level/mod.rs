//! What the readers of Tiled and LDtk share: choosing what collides, and making bodies of it.

mod builder;
mod choice;
mod figure;
mod files;
mod flaws;
mod grid;
mod selector;
mod settings;

pub use selector::Selector;

pub(crate) use builder::{Builder, Source};
pub(crate) use choice::Role;
pub(crate) use figure::{Affine, Figure, filled};
pub(crate) use files::Files;
pub(crate) use grid::{CellLayer, Patch};
pub(crate) use selector::Traits;
pub(crate) use settings::{Setting, Settings};
