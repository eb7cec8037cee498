//! Whole generated games, with the rules of movement checked after every call.
//! The fuzzer plays them too.
//!
//! `generate` makes a `scene`, `play` runs it, and `rules`, `leg_rules` and
//! `walker_rules` judge each call by the geometry in `census`, which shares no
//! code with the library's. `armour` gives some actors attachments.

mod armour;
mod census;
pub mod generate;
mod leg_rules;
pub mod play;
mod rules;
pub mod scene;
mod walker_rules;
