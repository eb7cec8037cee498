//! Moves that respect walls: sliding, pushing, turning, separating and walking.
//!
//! Every move is worked out on a `mover`, which reads the world and never
//! writes to it. `solids` says what is in its way, sped up by `nearby`. `start`
//! has it `escape` if it begins in `overlap`, `deflect` says what a wall makes
//! of its velocity, and `corner` finds a way round one that it only clips.
//! `seam_steps` keeps it from stepping over one seam again and again.
//! `shove` is the one routine that moves bodies out of a pusher's way, with
//! `heap` for many at once, and `rotate` the one that follows a turn.
//! Afterwards `sensors` finds what the path crossed, and `log` tells the world.
//!
//! The public calls are policies over those: `slide`, `push` (with
//! `kinematic`), `turn`, `separate` and `walker`.

mod clearance;
mod corner;
mod crush;
mod deflect;
mod escape;
mod heap;
mod kinematic;
mod log;
mod moved;
mod mover;
mod nearby;
mod options;
mod overlap;
mod push;
mod pushed;
mod refusal;
mod rotate;
mod seam_steps;
mod sensors;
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
pub use options::{MoveOptions, Response};
pub use pushed::Pushed;
pub use separate::{SeparateOptions, Separated};
pub use turn::{TurnResponse, Turned};
pub use walker::{Clipping, Walked, Walker};
