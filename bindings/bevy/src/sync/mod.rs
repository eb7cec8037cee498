//! Keeping bodies and entities in step.
//!
//! `changes` finds what has changed, with `ticks`, and `tree` walks down from there.
//! At each collider `edit` changes the body, and `ignored` its ignored pairs. Then
//! `platforms` push. `save` goes the other way, from bodies that have moved to their
//! transforms. `fresh` has a sync run before each system that needs one.

mod changes;
mod edit;
mod fresh;
mod ignored;
mod platforms;
mod save;
mod ticks;
mod tree;

pub use changes::{add_observers, sync};
pub use fresh::{Fresh, keep_fresh};
pub use save::{SaveMoves, save_moves};
