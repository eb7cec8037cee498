//! Saving and restoring a world.

#[cfg(feature = "serde")]
mod load;
mod saved;

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use self::saved::Saved;
use super::bodies::Bodies;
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
/// A restored world goes on exactly as the original would: handles, contacts,
/// events and their order included. Shapes, and the bodies that were inserted
/// as fixed, are shared and not copied, so the cost follows the other bodies.
/// The first change to a fixed body after a snapshot copies the fixed ones.
///
/// With the `serde` feature it can be serialised, in a form that later releases
/// will still read.
#[derive(Clone)]
pub struct Snapshot {
    bodies: Bodies,
    changed: IndexSet,
    departed: BTreeMap<BodyId, u64>,
    records: Vec<PairRecord>,
    events: Vec<EventRecord>,
}

impl World {
    /// Saves everything.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            bodies: self.bodies.clone(),
            changed: self.changed.clone(),
            departed: self.departed.clone(),
            records: self.pairs.to_vec(),
            events: self.events.items.clone(),
        }
    }

    /// Goes back to a snapshot, which may come from another world.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.bodies = snapshot.bodies.clone();
        self.changed = snapshot.changed.clone();
        self.departed = snapshot.departed.clone();
        let slots = self.bodies.slot_counts();
        self.pairs.restore(&snapshot.records, slots);
        let events = Arc::make_mut(&mut self.events);
        events.items.clone_from(&snapshot.events);
        events.link(slots);
    }

    /// A hash of everything that decides how the world goes on, to compare
    /// between players. Within one version it is the same on every target. It
    /// reads every body and shape, so it costs more than a frame.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = PortableHasher(FNV_OFFSET_BASIS);
        Saved::new(&self.snapshot()).hash(&mut hasher);
        hasher.finish()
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
        let saved = Saved::deserialize(deserializer)?;
        load::load(saved)
            .map_err(|cause| serde::de::Error::custom(alloc::format!("bad snapshot: {cause}")))
    }
}

const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

/// FNV-1a, with lengths and discriminants widened so that 32-bit targets agree.
struct PortableHasher(u64);

impl Hasher for PortableHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
        }
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }
}
