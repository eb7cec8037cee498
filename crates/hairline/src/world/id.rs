//! The handles that name bodies.

use core::fmt;

/// The most fixed bodies, and the most others.
pub(super) const MAX_BODIES: usize = 1 << 26;

/// Set in the index of a body that was inserted as fixed.
pub(super) const LEVEL: u32 = 1 << 31;

/// The index of the first slot in the other store.
pub(super) const DYNAMIC: u32 = 0;

/// Which store an index is in: 0 for the dynamic bodies, and 1 for the level.
#[inline(always)]
pub(super) fn store_number(index: u32) -> usize {
    usize::from(index >= LEVEL)
}

/// Which slot of its store an index names.
#[inline(always)]
pub(super) fn slot_number(index: u32) -> u32 {
    index & !LEVEL
}

/// Names a body in a [`World`](crate::World). Once the body is removed, it
/// names nothing again, unless the world is restored to an earlier snapshot.
///
/// Handles are ordered, and lists of bodies and pairs come in that order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BodyId {
    pub(crate) index: u32,
    pub(super) generation: u32,
}

impl BodyId {
    /// The form that snapshots keep.
    #[cfg(feature = "serde")]
    pub(super) fn to_pair(self) -> [u32; 2] {
        [self.index, self.generation]
    }

    #[cfg(feature = "serde")]
    pub(super) fn from_pair([index, generation]: [u32; 2]) -> Self {
        Self { index, generation }
    }

    /// The ends of the order.
    pub(super) const FIRST: Self = Self::from_bits(0);
    pub(super) const LAST: Self = Self::from_bits(u64::MAX);

    /// The handle as one number, to store or send.
    pub const fn to_bits(self) -> u64 {
        (self.index as u64) << 32 | self.generation as u64
    }

    /// The handle that gave this number.
    pub const fn from_bits(bits: u64) -> Self {
        Self {
            index: (bits >> 32) as u32,
            generation: bits as u32,
        }
    }
}

impl fmt::Display for BodyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.index >= LEVEL {
            "level body"
        } else {
            "body"
        };
        write!(f, "{kind} {}v{}", slot_number(self.index), self.generation)
    }
}

impl fmt::Debug for BodyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BodyId({self})")
    }
}
