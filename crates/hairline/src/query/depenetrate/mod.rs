//! Depenetration: the shortest push out of a union of parts.
//!
//! Pushing out of one part at a time is not enough, since each push may lead
//! into another part. So the search works in the plane of *moves*. Each pair of
//! parts forbids a convex region of moves, their Minkowski difference, and the
//! shortest push is the point nearest to the origin that is in no region.
//!
//! ```text
//!     +-----------+
//!     |     +-----b-----+       o   the move of nothing, inside two regions
//!     |     |  o  a     |       a   nearest on a boundary, but in the other
//!     |     |     |     |       b   the nearest point that is in neither
//!     +-----|-----+     |
//!           +-----------+
//! ```
//!
//! That point lies on the boundary of some region. The search keeps stretches
//! of boundary in a heap by distance, and takes the nearest. If its nearest
//! point is inside another region, that region is cut out of the stretch and
//! the rest is put back. Regions are only built when they turn out to block.
//!
//! A *slit* is a gap between two facing regions that is so narrow that no f32
//! position may lie in it. It counts as a way out only if one does.

mod problem;
mod regions;
mod rings;
mod search;

pub(crate) use problem::Goal;

use self::problem::{Exit, Problem};
use self::search::GaveUp;
use super::obstacles::Obstacles;
use crate::shape::Placed;

/// What came of the search.
pub(crate) struct Depenetration {
    /// `None` if no position is reachable, or none is within the range of f32.
    pub exit: Option<Exit>,
    /// Whether the search gave up, for its budget or because rounding lost the
    /// way, so that a nearer exit may exist.
    pub is_cut_short: bool,
}

/// The shortest move that takes an overlapping `mover` out of the obstacles.
pub(crate) fn depenetrate(mover: Placed, obstacles: &impl Obstacles, goal: Goal) -> Depenetration {
    let problem = Problem {
        mover,
        obstacles,
        goal,
    };
    let found = search::nearest_exit(problem);
    Depenetration {
        is_cut_short: found.is_err(),
        exit: found.unwrap_or_else(|GaveUp(reached)| rings::some_exit(problem, reached)),
    }
}
