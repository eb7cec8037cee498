//! Keeping bodies and entities in step.
//!
//! `changes` finds what has changed, and `tree` walks down from there. At each
//! collider `edit` changes the body, and `ignored` its ignored pairs. `save` goes
//! the other way, from bodies that have moved to their transforms. `fresh` has a
//! sync run before each system that needs one.

mod changes;
mod edit;
mod fresh;
mod ignored;
mod save;
mod tree;

pub use changes::{add_observers, sync_colliders};
pub use fresh::{Fresh, keep_fresh};
pub use save::{SaveMoves, save_moves};
