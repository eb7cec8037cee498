//! A platformer's way of moving. `step` runs the phases, one to a file, over
//! one mover: `ride`, `drop`, `run` (with `climb` and `snap`), `fall` and
//! `report`. `limits` and `ground` say what can be stood on, and `walk` is the
//! state that they share.

mod climb;
mod drop;
mod fall;
mod ground;
mod limits;
mod report;
mod ride;
mod run;
#[cfg(feature = "serde")]
mod saved;
mod settings;
mod snap;
mod step;
mod walk;
mod walked;

pub use settings::Walker;
pub use walked::{Clipping, Walked};
