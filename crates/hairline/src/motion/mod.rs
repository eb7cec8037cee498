//! Moves that respect walls: sliding, pushing, turning, separating and walking.
//!
//! Every move is worked out on a `mover`, which reads the world and never writes
//! to it. `solids` says what is in its way, `start` frees it if it begins in
//! overlap, and `deflect` says what a wall makes of its velocity. `shove` is the
//! one routine that moves other bodies, and `rotate` the one that follows a
//! turn. The other files are the public calls, as policies over those.

mod crush;
mod deflect;
mod kinematic;
mod moved;
mod mover;
mod nearby;
mod push;
mod rotate;
mod separate;
mod shove;
mod slide;
mod solids;
mod start;
mod turn;
mod walker;

pub use crush::Crush;
pub use moved::Moved;
pub use push::Pushed;
pub use separate::Separated;
pub use slide::Response;
pub use turn::{TurnResponse, Turned};
pub use walker::{Walked, Walker};
