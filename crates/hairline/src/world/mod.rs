//! Many bodies: handles, layers, pairs, events and queries.
//!
//! `state` has the [`World`], and its other methods are by job. `edit` changes
//! bodies, and `attach` joins them. `queries`, `room`, `casts` and `visibility`
//! ask about them. `update` finds the pairs, `contacts` reads those, and
//! `encounters` reads what moves ran into. `snapshot` saves it all, and shares
//! the chunks of the `level`. The work of an update is in `pairs`.

mod attach;
mod attachments;
mod bodies;
mod body;
mod body_map;
mod bounds;
mod casts;
mod contacts;
mod dynamic_boxes;
mod edit;
mod encounter_log;
mod encounters;
mod error;
mod filter;
mod id;
mod index_set;
mod layers;
mod level;
mod pairs;
mod queries;
mod room;
mod slot;
mod snapshot;
mod state;
mod update;
mod view;
mod visibility;

pub use body::{Body, BodyKind};
pub use casts::BodyHit;
pub use contacts::{ContactPair, Event, Events, Pair};
pub use encounter_log::{Encounter, EncounterKind};
pub use encounters::Encounters;
pub use error::WorldError;
pub use filter::Filter;
pub use id::BodyId;
pub use layers::Layers;
pub use pairs::EventKind;
pub use queries::Nearest;
pub use room::RoomReport;
#[cfg(feature = "bytes")]
pub use snapshot::DecodeError;
pub use snapshot::Snapshot;
pub use state::World;

pub(crate) use body_map::BodyMap;
pub(crate) use bounds::{bounds_with_margin, quick_bounds};
pub(crate) use pairs::{SortRoom, sort_pairs};
pub(crate) use slot::Arrival;
#[cfg(feature = "bytes")]
pub(crate) use snapshot::ByteFormat;
#[cfg(feature = "serde")]
pub(crate) use snapshot::next_field;
pub(crate) use view::View;
