//! Moves that respect walls: sliding, pushing, turning, parting and walking.

mod choice;
mod footing;
mod kinematic;
mod moved;
mod nearby;
mod push;
mod route;
mod separate;
mod slide;
mod solids;
mod stance;
mod turn;
mod walked;
mod walker;

pub use moved::Moved;
pub use push::Pushed;
pub use separate::Separated;
pub use slide::Response;
pub use turn::{TurnResponse, Turned};
pub use walked::Walked;
pub use walker::Walker;
