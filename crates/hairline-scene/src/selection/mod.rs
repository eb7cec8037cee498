//! How a caller points at things in a level.
//!
//! A reader describes each object and each kind of tile as a `candidate`, which
//! a `selector` matches or does not. `syntax` reads a selector from text.

mod candidate;
mod selector;
mod syntax;

pub use candidate::Candidate;
pub use selector::Selector;

pub(crate) use candidate::{Kind, TileLayer};
