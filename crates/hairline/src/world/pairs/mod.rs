//! From the bodies that changed to the pairs that meet and their events.
//!
//! 1. `broad_phase` finds the *candidates*: the pairs of bodies whose boxes
//!    meet, and of which one has changed.
//! 2. `narrow_phase` sorts those, and tests their shapes.
//! 3. `event_diff` compares the pairs that met with those of the last update.
//! 4. `pair_cache` keeps them for the next.
//!
//! Every list of pairs is sorted by the bodies' indices. That makes the
//! comparison one pass, and the order the same on any number of threads.

mod broad_phase;
mod event_diff;
mod narrow_phase;
mod pair_cache;
mod pair_list;
mod radix_sort;
mod record;

pub use record::EventKind;

pub(crate) use radix_sort::{SortRoom, sort_pairs};

pub(super) use broad_phase::BroadPhase;
pub(super) use event_diff::Changes;
pub(super) use narrow_phase::NarrowPhase;
pub(super) use pair_cache::PairCache;
pub(super) use pair_list::PairList;
#[cfg(feature = "serde")]
pub(super) use record::LazyContact;
pub(super) use record::{CachedContact, EventRecord, PairRecord};
