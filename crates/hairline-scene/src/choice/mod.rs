//! Decides what in a level collides, and how.
//!
//! The `chooser` gives each candidate a `role`, by the caller's selectors or
//! else by the `conventions`. The `summary` then says what was chosen, and
//! `guesses` warns where that is in doubt.

mod chooser;
mod conventions;
mod guesses;
mod role;
mod rule;
mod settings;
mod suggestions;
mod summary;

pub(crate) use chooser::{Chooser, Decision};
pub(crate) use role::Role;
pub(crate) use settings::{Matches, Setting, Settings};
pub(crate) use summary::Unit;
