//! The choices that a game has over a separation.

use super::thorough::MAX_ROUNDS;
use crate::world::Filter;

/// How to part bodies: see
/// [`World::separate_with`](crate::World::separate_with).
#[derive(Clone, Copy, Debug, Default)]
pub struct SeparateOptions<'a> {
    pub(super) rounds: Option<u32>,
    pub(super) filter: Filter<'a>,
}

impl<'a> SeparateOptions<'a> {
    /// The options of a plain [`separate`](crate::World::separate).
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the cost bounded, for a horde. Each pair gives way at most this
    /// many times, up to 2,000, and what overlap is left waits for the next
    /// call. Bodies still never end in a wall. Concave bodies, and those that
    /// are stuck in a wall, cost far more than others.
    #[must_use]
    pub fn with_rounds(self, rounds: u32) -> Self {
        Self {
            rounds: Some(rounds.min(MAX_ROUNDS)),
            ..self
        }
    }

    /// Parts only the movable bodies that pass a filter, from each other. The
    /// other movable bodies are ignored. Fixed and kinematic bodies are walls
    /// whatever it says.
    #[must_use]
    pub fn with_filter(self, filter: Filter<'a>) -> Self {
        Self { filter, ..self }
    }
}
