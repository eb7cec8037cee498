//! Saving and restoring a world.

#[cfg(feature = "bytes")]
mod bytes;
mod hash;
#[cfg(feature = "serde")]
mod load;
#[cfg(feature = "serde")]
mod saved;
#[cfg(feature = "serde")]
mod saved_encounters;
#[cfg(feature = "serde")]
mod versions;

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

#[cfg(feature = "bytes")]
pub(crate) use self::bytes::ByteFormat;
#[cfg(feature = "bytes")]
pub use self::bytes::DecodeError;
#[cfg(feature = "serde")]
use self::saved::Saved;
#[cfg(feature = "serde")]
pub(crate) use self::versions::next_field;
use super::bodies::Bodies;
use super::encounter_log::{EncounterLog, IndexedLog};
use super::id::BodyId;
use super::index_set::IndexSet;
use super::pairs::{EventRecord, PairRecord};
use super::state::World;

/// A world as it was at one moment, for rollback, replays and saved games.
///
/// ```
/// use hairline::{Body, Shape, World};
///
/// let mut world = World::new();
/// let ball = world.insert(Body::new(Shape::circle(1.0)?))?;
/// let snapshot = world.snapshot();
/// let hash = world.state_hash();
///
/// world.remove(ball)?;
/// world.restore(&snapshot);
/// assert!(world.contains(ball));
/// assert_eq!(world.state_hash(), hash);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A restored world goes on exactly as the original would: handles,
/// attachments, contacts, events, encounters and their order included. Shapes,
/// and the bodies that were inserted as fixed, are shared and not copied, so
/// the cost follows the other bodies. A change to a fixed body after a
/// snapshot copies the 128 that are stored with it.
///
/// [`to_bytes`](Self::to_bytes) saves it, and so does any `serde` format. Later
/// releases will still read either.
#[derive(Clone)]
pub struct Snapshot {
    bodies: Bodies,
    changed: IndexSet,
    departed: BTreeMap<BodyId, u64>,
    records: Vec<PairRecord>,
    events: Vec<EventRecord>,
    new_encounters: EncounterLog,
    encounters: Arc<IndexedLog>,
}

impl World {
    /// Saves everything.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            bodies: self.bodies.saved(),
            changed: self.changed.clone(),
            departed: self.departed.clone(),
            records: self.pairs.to_vec(),
            events: self.events.items.clone(),
            new_encounters: self.new_encounters.clone(),
            encounters: self.encounters.clone(),
        }
    }

    /// Goes back to a snapshot, which may come from another world.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.bodies.restore(&snapshot.bodies);
        for index in snapshot.changed.iter() {
            self.bodies.update_box(index);
        }
        self.changed = snapshot.changed.clone();
        self.departed = snapshot.departed.clone();
        let slots = self.bodies.slot_counts();
        self.pairs.restore(&snapshot.records, slots);
        let events = Arc::make_mut(&mut self.events);
        events.items.clone_from(&snapshot.events);
        events.link(slots);
        self.new_encounters.clone_from(&snapshot.new_encounters);
        self.encounters = snapshot.encounters.clone();
    }
}

#[cfg(feature = "bytes")]
impl Snapshot {
    const FORMAT: ByteFormat = ByteFormat {
        magic: *b"HLSN",
        version: saved::VERSION,
    };

    /// The snapshot as bytes, for a saved game or for a player who joins late.
    /// They are the same on every target.
    ///
    /// ```
    /// use hairline::{Body, Shape, Snapshot, World};
    ///
    /// let mut world = World::new();
    /// let ball = world.insert(Body::new(Shape::circle(1.0)?))?;
    /// let bytes = world.snapshot().to_bytes();
    ///
    /// let mut loaded = World::new();
    /// loaded.restore(&Snapshot::from_bytes(&bytes)?);
    /// assert!(loaded.contains(ball));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        Self::FORMAT.encode(self)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave, in this release or an
    /// earlier one.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, are not a snapshot, or come from a later
    /// version of the format, or if its grids have more than 2²⁸ cells in all.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        let versions::AnyVersion(saved) = Self::FORMAT.decode(bytes)?;
        load::load(saved).map_err(|cause| DecodeError::Invalid { cause })
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot")
            .field("bodies", &self.bodies.len)
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Snapshot {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved::new(self).serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Snapshot {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let versions::AnyVersion(saved) = serde::Deserialize::deserialize(deserializer)?;
        load::load(saved)
            .map_err(|cause| serde::de::Error::custom(alloc::format!("bad snapshot: {cause}")))
    }
}
