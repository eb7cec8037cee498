//! What one pusher has learnt of the bodies that will not give way to it.
//!
//! A refusal makes a body a wall in the pusher's next plan, for that direction
//! alone. It lapses when any shove anywhere gives way, in full or by more than
//! a rounding, since that may have removed its cause.

use alloc::vec::Vec;

use super::mover::Shove;
use crate::math::Vec64;
use crate::math::tolerance::SAME_CONTACT;
use crate::world::BodyId;

/// The budget: after this many refusals, a body stays a wall to the pusher.
const MAX_REFUSALS: usize = 64;

/// What came of a shove.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Outcome {
    GaveWay,
    /// It went as far as it could. This body, which does not yield, ended the
    /// chain.
    BlockedBy(BodyId),
    /// It did not give way, and nothing was found to be the cause.
    CutShort,
}

#[derive(Default)]
pub(super) struct Refusals(Vec<Refusal>);

/// A shove to which a body has given all that it can.
struct Refusal {
    shove: Shove,
    outcome: Outcome,
    /// How many shoves had given way by then.
    successes: u32,
}

impl Refusals {
    pub fn add(&mut self, shove: Shove, outcome: Outcome, successes: u32) {
        debug_assert!(outcome != Outcome::GaveWay);
        self.0.push(Refusal {
            shove,
            outcome,
            successes,
        });
    }

    fn of(&self, body: BodyId) -> impl DoubleEndedIterator<Item = &Refusal> {
        self.0
            .iter()
            .filter(move |refusal| refusal.shove.body == body)
    }

    /// Whether `body` is a wall where it is met with this normal, after so many
    /// `successes`. A crate that cannot be pressed into the floor may still be
    /// shoved along it.
    pub fn has_refused(&self, body: BodyId, normal: Vec64, successes: u32) -> bool {
        let applies = |refusal: &Refusal| {
            refusal.successes == successes && refusal.shove.direction.is_near(-normal, SAME_CONTACT)
        };
        self.of(body).any(applies) || self.of(body).count() >= MAX_REFUSALS
    }

    /// What last blocked `body`.
    pub fn blocker_of(&self, body: BodyId) -> Option<BodyId> {
        self.of(body)
            .rev()
            .find_map(|refusal| match refusal.outcome {
                Outcome::BlockedBy(blocker) => Some(blocker),
                _ => None,
            })
    }
}
