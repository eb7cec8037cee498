//! The world. `state` has the class and its lock, `data` the objects that
//! bodies carry, and each other file some of its methods.

mod bodies;
mod bulk;
mod data;
mod moves;
mod queries;
mod reports;
mod settings;
mod snapshot;
mod state;

pub use snapshot::Snapshot;
pub use state::World;
