//! Moving a heap of bodies as one.
//!
//! Shoves along the contacts' normals go to and fro in a heap, and each body is
//! reached along very many chains. If all go the same way, each has to move
//! only once: by as far as the body behind it does, less the gap between them.
//!
//! `plan` finds those distances from the back to the front, and the moves are
//! then made from the front to the back. Both ask a body's `neighbours`, so the
//! world is searched only once for each. `budget` bounds the work.

mod budget;
mod neighbours;
mod plan;

pub(super) use budget::HeapBudget;
pub(super) use plan::{Heap, Request};
