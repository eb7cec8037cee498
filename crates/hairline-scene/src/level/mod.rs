//! What the readers of Tiled and LDtk share: choosing what collides, and making bodies of it.

mod builder;
mod choice;
mod figure;
mod files;
mod flaws;
mod selector;

pub use selector::Selector;

pub(crate) use builder::{Builder, CellLayer, Patch, Source};
pub(crate) use choice::Role;
pub(crate) use figure::{Affine, Figure, filled};
pub(crate) use files::Files;
pub(crate) use selector::Traits;
