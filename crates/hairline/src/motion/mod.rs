//! Moves that respect walls: sliding, pushing, turning, separating and walking.
//!
//! Every move is worked out on a `mover`, which reads the world and never
//! writes to it. `solids` says what is in its way, sped up by `nearby`. `start`
//! frees it if it begins in overlap, and `deflect` says what a wall makes of
//! its velocity. `shove` is the one routine that moves bodies out of a pusher's
//! way, and `rotate` the one that follows a turn.
//!
//! The public calls are policies over those: `slide`, `push` (with
//! `kinematic`), `turn`, `separate` and `walker`.

mod clearance;
mod crush;
mod deflect;
mod kinematic;
mod moved;
mod mover;
mod nearby;
mod push;
mod pushed;
mod refusal;
mod rotate;
mod separate;
mod shove;
mod shoved;
mod slide;
mod solids;
mod start;
mod turn;
mod walker;

pub use crush::Crush;
pub use moved::Moved;
pub use pushed::Pushed;
pub use separate::Separated;
pub use slide::Response;
pub use turn::{TurnResponse, Turned};
pub use walker::{Walked, Walker};
