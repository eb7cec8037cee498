//! What an update remembers about a pair that met.

use alloc::sync::Arc;

use super::id::BodyId;
use crate::convex::Push;
use crate::math::{Pose, Relation, Vec2};
use crate::query::Contact;
use crate::shape::Shape;

/// A pair, with `a` the lower handle.
#[derive(Clone, Debug)]
pub(super) struct Record {
    pub a: BodyId,
    pub b: BodyId,
    pub meeting: Meeting,
}

#[derive(Clone, Debug)]
pub(super) enum Meeting {
    Convex {
        push: Push,
        is_sensor: bool,
    },
    /// The push out of a union is dear, so it waits until someone asks.
    Unions {
        later: Arc<Later>,
        relation: Relation,
        is_sensor: bool,
    },
    /// Taken out of a list that is not worth closing up.
    Gone,
}

/// Two shapes as they stood at an update.
#[derive(Debug)]
pub(super) struct Later {
    pub shapes: [(Shape, Pose); 2],
    #[cfg(feature = "std")]
    contact: std::sync::OnceLock<Option<Contact>>,
}

impl Later {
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

impl Meeting {
    #[inline]
    pub fn relation(&self) -> Relation {
        match self {
            Self::Convex { push, .. } => Contact::of(*push).relation(),
            Self::Unions { relation, .. } => *relation,
            Self::Gone => Relation::Apart,
        }
    }

    #[inline]
    pub fn overlaps(&self) -> bool {
        self.relation() == Relation::Overlapping
    }

    #[inline]
    pub fn is_sensor(&self) -> bool {
        matches!(
            self,
            Self::Convex {
                is_sensor: true,
                ..
            } | Self::Unions {
                is_sensor: true,
                ..
            }
        )
    }

    /// The contact from the side of the lower handle, or of the higher one if `is_flipped`.
    #[inline]
    pub fn contact(&self, is_flipped: bool) -> Contact {
        let contact = match self {
            Self::Convex { push, .. } => Some(Contact::of(*push)),
            Self::Unions { later, .. } => later.contact(),
            Self::Gone => None,
        };
        let contact = contact.unwrap_or(Contact::of(Push {
            normal: Vec2::ZERO,
            depth: 0.0,
        }));
        let flipped = Contact {
            normal: (-contact.normal).tidy(),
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

impl Record {
    #[inline(always)]
    pub fn key(&self) -> u64 {
        key_of(self.a, self.b)
    }
}

impl AsRef<Record> for Record {
    #[inline(always)]
    fn as_ref(&self) -> &Record {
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
pub(super) struct Change {
    pub kind: EventKind,
    pub tags: [u64; 2],
    pub record: Record,
}

impl AsRef<Record> for Change {
    #[inline(always)]
    fn as_ref(&self) -> &Record {
        &self.record
    }
}
