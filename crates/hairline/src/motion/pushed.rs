//! The result of a push.

use alloc::vec::Vec;

use super::crush::Crush;
use super::moved::Moved;
use crate::world::BodyId;

/// What came of a push.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pushed {
    /// The pusher's own move. Its hits are the bodies that held it back.
    pub moved: Moved,
    /// The bodies that were moved, in the order of their handles. In a heap,
    /// one may have been shoved back to where it began.
    pub shoved: Vec<BodyId>,
    /// The bodies that a kinematic pusher left nowhere to go. They stay clear
    /// of the walls, and so may overlap the pusher.
    pub crushed: Vec<BodyId>,
    /// For each [`crushed`](Self::crushed) body, in the same order, what
    /// blocked its way.
    pub crush_causes: Vec<Crush>,
}
