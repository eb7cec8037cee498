//! Many bodies: handles, layers, pairs, events and queries.
//!
//! `state` has the [`World`], and its other methods are by job: `edit` changes
//! bodies, `queries` asks about them, `update` finds the pairs, `contacts`
//! reads those, and `snapshot` saves it all. The work of an update is in
//! `pairs`.

mod bodies;
mod body;
mod bounds;
mod contacts;
mod edit;
mod error;
mod filter;
mod id;
mod index_set;
mod layers;
mod pairs;
mod queries;
mod slot;
mod snapshot;
mod state;
mod update;
mod view;

pub use body::{Body, BodyKind};
pub use contacts::{ContactPair, Event, Events, Pair};
pub use error::WorldError;
pub use filter::Filter;
pub use id::BodyId;
pub use layers::Layers;
pub use pairs::EventKind;
pub use queries::{BodyHit, Nearest};
pub use snapshot::Snapshot;
pub use state::World;

pub(crate) use bounds::{bounds_with_margin, quick_bounds};
pub(crate) use slot::Arrival;
pub(crate) use view::View;
