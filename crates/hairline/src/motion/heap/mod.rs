//! Moving a heap of bodies as one.
//!
//! Shoves along the contacts' normals go to and fro in a heap, and each body is
//! reached along very many chains. If all go the same way, each has to move
//! only once: by as far as the body behind it does, less the gap between them.
//!
//! `plan` finds those distances from the back to the front, and `moves` then
//! goes from the front to the back. Both ask a body's `neighbours`, so as a rule
//! the world is searched once for each. It is searched again for a body that
//! has many neighbours or is hindered, and for all that move after one has
//! strayed. `budget` bounds the work.

mod budget;
mod moves;
mod neighbours;
mod plan;

pub(super) use budget::HeapBudget;
pub(super) use plan::{Heap, Request};
