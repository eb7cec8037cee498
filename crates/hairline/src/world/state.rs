//! The world itself, and its bodies' coming and going.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use super::bodies::Bodies;
use super::body::Body;
use super::encounter_log::{EncounterLog, IndexedLog};
use super::error::WorldError;
use super::id::BodyId;
use super::index_set::IndexSet;
use super::pairs::{BroadPhase, EventRecord, NarrowPhase, PairCache, PairList};

/// Many bodies, and what is near what.
///
/// ```
/// use hairline::{Body, Shape, World};
///
/// let mut world = World::new();
/// let floor = Body::fixed(Shape::rect(320.0, 16.0)?).at([160.0, 200.0]);
/// let floor = world.insert(floor)?;
/// let ball = world.insert(Body::new(Shape::circle(8.0)?).at([40.0, 187.0]))?;
///
/// world.update();
/// for pair in world.contacts_of(ball) {
///     assert_eq!(pair.b, floor);
///     assert_eq!(pair.contact.depth, 3.0);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Queries and moves see every change at once. The lists of
/// [contacts](Self::contacts) and [events](Self::events) are those of the last
/// [`update`](Self::update).
#[derive(Clone, Default)]
pub struct World {
    pub(crate) bodies: Bodies,
    /// The indices of the bodies that were inserted, changed or removed since
    /// the last update.
    pub(super) changed: IndexSet,
    /// The tags of the bodies removed since then that were in a pair.
    pub(super) departed: BTreeMap<BodyId, u64>,
    /// The pairs that met at the last update.
    pub(super) pairs: PairCache,
    /// The last update's events, shared with the iterators over them.
    pub(super) events: Arc<PairList<EventRecord>>,
    /// What moves have run into since the last update.
    pub(super) new_encounters: EncounterLog,
    /// The same for the frame that it ended, shared like the events.
    pub(super) encounters: Arc<IndexedLog>,
    pub(super) scratch: Scratch,
}

/// Buffers that are kept from one update to the next, so that a warm update
/// allocates nothing.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    pub broad_phase: BroadPhase,
    pub narrow_phase: NarrowPhase,
    /// The bodies that had changed at the last update at which any had.
    pub changed_before: IndexSet,
}

/// A copy of a world starts with buffers of its own.
impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl World {
    /// An empty world. It has nothing to tune.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a body.
    ///
    /// # Errors
    ///
    /// If its pose is not finite, or its weight is not above zero.
    pub fn insert(&mut self, body: Body) -> Result<BodyId, WorldError> {
        WorldError::check_pose(body.pose)?;
        WorldError::check_weight(body.weight)?;
        let id = self.bodies.insert(body)?;
        self.changed.insert(id.index);
        Ok(id)
    }

    /// Takes a body out and gives it back. Its contacts go at once, and the
    /// next update sends an ended event for each overlap that it was in. The
    /// bodies that are [attached](Self::attach) to it are removed too.
    pub fn remove(&mut self, id: BodyId) -> Result<Body, WorldError> {
        if self.body(id)?.is_owner() {
            let attached: Vec<BodyId> = self.bodies.attachments.below(id).collect();
            // Owners go last.
            for &attached in attached.iter().rev() {
                self.remove_alone(attached)?;
            }
        }
        self.remove_alone(id)
    }

    /// [Removes](Self::remove) every body. Unlike with a new world, the old
    /// handles stay stale, and the next update sends the ended events.
    pub fn clear(&mut self) {
        let ids: Vec<BodyId> = self.bodies().map(|(id, _)| id).collect();
        // The slot that is freed last is used first, so new handles will
        // ascend.
        for &id in ids.iter().rev() {
            // An error means that it has gone with its owner.
            let _ = self.remove(id);
        }
    }

    fn remove_alone(&mut self, id: BodyId) -> Result<Body, WorldError> {
        let was_paired = self.pairs.of(id).next().is_some();
        let body = self.bodies.remove(id)?;
        self.changed.insert(id.index);
        if was_paired {
            self.departed.insert(id, body.tag);
        }
        Ok(body)
    }

    /// A body's shape, pose and settings.
    #[inline]
    pub fn body(&self, id: BodyId) -> Result<&Body, WorldError> {
        self.bodies.get(id)
    }

    /// Whether the handle names a body.
    pub fn contains(&self, id: BodyId) -> bool {
        self.bodies.get(id).is_ok()
    }

    /// Every body, in the order of the handles.
    pub fn bodies(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        self.bodies.iter()
    }

    /// The number of bodies.
    pub fn len(&self) -> usize {
        self.bodies.len
    }

    /// Whether there are no bodies.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("bodies", &self.len())
            .finish_non_exhaustive()
    }
}
