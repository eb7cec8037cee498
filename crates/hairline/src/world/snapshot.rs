//! Saving and restoring a world.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use super::bodies::Bodies;
use super::id::BodyId;
use super::index_set::IndexSet;
use super::record::{Change, Record};
use super::saved::Saved;
use super::state::World;

/// A world as it was at one moment, for rollback, replays and saved games.
///
/// A restored world goes on exactly as the original would: handles, contacts, events and their order
/// included. Shapes, and the bodies that were inserted as fixed, are shared and not copied, so the cost
/// follows the other bodies. The first change to a fixed body after a snapshot copies the fixed ones.
///
/// With the `serde` feature it can be serialised, in a form that later releases will still read.
///
/// ```
/// use hairline::{Body, Shape, World};
///
/// let mut world = World::new();
/// let ball = world.insert(Body::new(Shape::circle(1.0)?))?;
/// let (snapshot, hash) = (world.snapshot(), world.state_hash());
/// world.remove(ball)?;
/// world.restore(&snapshot);
/// assert!(world.contains(ball) && world.state_hash() == hash);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Snapshot {
    bodies: Bodies,
    changed: IndexSet,
    departed: BTreeMap<BodyId, u64>,
    records: Vec<Record>,
    events: Vec<Change>,
}

impl World {
    /// Saves everything.
    pub fn snapshot(&self) -> Snapshot {
        let mut records = Vec::with_capacity(self.recent.items.len() + self.settled.items.len());
        records.extend(self.records().cloned());
        Snapshot {
            bodies: self.bodies.clone(),
            changed: self.changed.clone(),
            departed: self.departed.clone(),
            records,
            events: self.events.items.clone(),
        }
    }

    /// Goes back to a snapshot, which may come from another world.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        (self.bodies, self.changed, self.departed) = (
            snapshot.bodies.clone(),
            snapshot.changed.clone(),
            snapshot.departed.clone(),
        );
        self.recent.items.clone_from(&snapshot.records);
        self.settled.items.clear();
        (self.carried, self.gone) = (0, 0);
        let slots = self.slot_counts();
        self.recent.link(slots);
        let events = Arc::make_mut(&mut self.events);
        events.items.clone_from(&snapshot.events);
        events.link(slots);
    }

    /// A hash of everything that decides how the world goes on, to compare between players. Within one
    /// version it is the same on every target. It reads every body and shape, so it costs more than a frame.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = Portable(0xcbf2_9ce4_8422_2325);
        self.snapshot().saved().hash(&mut hasher);
        hasher.finish()
    }
}

impl Snapshot {
    fn saved(&self) -> Saved {
        Saved::new(
            &self.bodies,
            &self.changed,
            &self.departed,
            &self.records,
            &self.events,
        )
    }
}

impl core::fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Snapshot")
            .field("bodies", &self.bodies.len)
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Snapshot {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.saved().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Snapshot {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let loaded = super::load::load(Saved::deserialize(deserializer)?);
        let (bodies, changed, departed, records, events) = loaded
            .map_err(|cause| serde::de::Error::custom(alloc::format!("bad snapshot: {cause}")))?;
        Ok(Self {
            bodies,
            changed,
            departed,
            records,
            events,
        })
    }
}

/// FNV-1a, with lengths and discriminants widened so that 32-bit targets agree.
struct Portable(u64);

impl Hasher for Portable {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        });
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }
}
