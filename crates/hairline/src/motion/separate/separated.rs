//! The result of a separation.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::motion::crush::Crush;
use crate::world::BodyId;

/// What came of [`World::separate`](crate::World::separate).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Separated {
    /// The pairs that still overlap for want of room, in the order of their
    /// handles. With a limit on the
    /// [rounds](crate::SeparateOptions::with_rounds), only those of a body and
    /// a wall.
    pub stuck: Vec<[BodyId; 2]>,
    /// What is in the way of the [`stuck`](Self::stuck) pairs. Each names its
    /// own pair, since some may have none if the call was cut short.
    pub crush_causes: Vec<Crush>,
    /// Whether the rounds or another budget of work ran out, so that bodies may
    /// overlap which there is room to part.
    pub is_cut_short: bool,
}

/// Pairs that still overlap, the lower handle first, each with its cause if one
/// is known.
pub(super) type StuckPairs = BTreeMap<[BodyId; 2], Option<Crush>>;

impl Separated {
    pub(super) fn new(stuck: StuckPairs, is_cut_short: bool) -> Self {
        Self {
            crush_causes: stuck.values().copied().flatten().collect(),
            is_cut_short: is_cut_short || stuck.values().any(Option::is_none),
            stuck: stuck.into_keys().collect(),
        }
    }
}
