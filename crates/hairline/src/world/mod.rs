//! Many bodies: handles, layers, pairs, events and queries.

mod bodies;
mod body;
mod bounds;
mod casts;
mod edit;
mod error;
mod events;
mod filter;
mod id;
mod index_set;
mod layers;
#[cfg(feature = "serde")]
mod load;
mod narrow;
mod pair_list;
mod pairs;
mod poses;
mod queries;
mod record;
mod resting;
mod saved;
mod scratch;
mod snapshot;
mod sort;
mod state;
mod update;
mod view;

pub use body::{Body, BodyKind};
pub use casts::BodyHit;
pub use error::WorldError;
pub use events::{Event, Events};
pub use filter::Filter;
pub use id::BodyId;
pub use layers::Layers;
pub use pairs::{ContactPair, Pair};
pub use queries::Nearest;
pub use record::EventKind;
pub use snapshot::Snapshot;
pub use state::World;

pub(crate) use bodies::Arrival;
pub(crate) use bounds::quick_bounds;
pub(crate) use queries::bounds_with_margin;
pub(crate) use view::View;
