//! What an update remembers about a pair that met.

use alloc::sync::Arc;

use crate::convex::Penetration;
use crate::math::{Pose, Relation, Vec2};
use crate::query::Contact;
use crate::shape::Shape;
use crate::world::id::BodyId;
use crate::world::index_set::IndexSet;

/// A pair, with `a` the lower handle.
#[derive(Clone, Debug)]
pub(crate) struct PairRecord {
    pub a: BodyId,
    pub b: BodyId,
    pub contact: CachedContact,
}

/// How a pair met.
#[derive(Clone, Debug)]
pub(crate) enum CachedContact {
    Convex {
        penetration: Penetration,
        is_sensor: bool,
    },
    /// The push out of a union is dear, so it waits until someone asks.
    Unions {
        lazy: Arc<LazyContact>,
        relation: Relation,
        is_sensor: bool,
    },
    /// Taken out of a list that is not worth closing up.
    Removed,
}

/// Two shapes as they stood at an update, and their contact once it is asked
/// for.
#[derive(Debug)]
pub(crate) struct LazyContact {
    pub shapes: [(Shape, Pose); 2],
    #[cfg(feature = "std")]
    contact: std::sync::OnceLock<Option<Contact>>,
}

impl LazyContact {
    pub fn new(shapes: [(Shape, Pose); 2]) -> Arc<Self> {
        Arc::new(Self {
            shapes,
            #[cfg(feature = "std")]
            contact: std::sync::OnceLock::new(),
        })
    }

    #[inline(never)]
    fn contact(&self) -> Option<Contact> {
        let [(a, pose_a), (b, pose_b)] = &self.shapes;
        let find = || a.at(*pose_a).contact(b.at(*pose_b));
        #[cfg(feature = "std")]
        return *self.contact.get_or_init(find);
        #[cfg(not(feature = "std"))]
        return find();
    }
}

impl CachedContact {
    #[inline]
    pub fn relation(&self) -> Relation {
        match self {
            Self::Convex { penetration, .. } => Contact::new(*penetration).relation(),
            Self::Unions { relation, .. } => *relation,
            Self::Removed => Relation::Apart,
        }
    }

    #[inline]
    pub fn overlaps(&self) -> bool {
        self.relation() == Relation::Overlapping
    }

    #[inline]
    pub fn is_sensor(&self) -> bool {
        match *self {
            Self::Convex { is_sensor, .. } | Self::Unions { is_sensor, .. } => is_sensor,
            Self::Removed => false,
        }
    }

    /// The contact from the side of the lower handle, or of the higher one if
    /// `is_flipped`.
    #[inline]
    pub fn contact(&self, is_flipped: bool) -> Contact {
        let contact = match self {
            Self::Convex { penetration, .. } => Some(Contact::new(*penetration)),
            Self::Unions { lazy, .. } => lazy.contact(),
            Self::Removed => None,
        };
        // Only a snapshot that was tampered with holds a pair that is apart.
        let contact = contact.unwrap_or(Contact::new(Penetration {
            normal: Vec2::ZERO,
            depth: 0.0,
        }));
        let flipped = Contact {
            normal: (-contact.normal).canonical(),
            part_a: contact.part_b,
            part_b: contact.part_a,
            ..contact
        };
        if is_flipped { flipped } else { contact }
    }
}

/// Sorts as the pair of handles does, among bodies that exist together.
#[inline(always)]
pub(super) fn key_of(a: BodyId, b: BodyId) -> u64 {
    u64::from(a.index) << 32 | u64::from(b.index)
}

impl PairRecord {
    #[inline(always)]
    pub fn key(&self) -> u64 {
        key_of(self.a, self.b)
    }

    #[inline]
    pub fn involves(&self, id: BodyId) -> bool {
        self.a == id || self.b == id
    }

    /// Whether neither body has changed since the pair was tested.
    #[inline(always)]
    pub fn is_at_rest(&self, changed: &IndexSet) -> bool {
        !changed.contains(self.a.index) && !changed.contains(self.b.index)
    }

    #[inline(always)]
    pub fn is_removed(&self) -> bool {
        matches!(self.contact, CachedContact::Removed)
    }
}

impl AsRef<PairRecord> for PairRecord {
    #[inline(always)]
    fn as_ref(&self) -> &PairRecord {
        self
    }
}

/// What happened to a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EventKind {
    /// They overlap, and did not at the update before. Touching is not enough.
    Began,
    /// They no longer overlap, or one was removed, disabled or filtered out.
    Ended,
}

/// An event as it is stored.
#[derive(Clone, Debug)]
pub(crate) struct EventRecord {
    pub kind: EventKind,
    pub tags: [u64; 2],
    pub pair: PairRecord,
}

impl AsRef<PairRecord> for EventRecord {
    #[inline(always)]
    fn as_ref(&self) -> &PairRecord {
        &self.pair
    }
}
