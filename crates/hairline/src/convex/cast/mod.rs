//! Where a moving part first meets another.
//!
//! `sweep` is the way in for a straight move or a ray, with `swept_sat` as its
//! fast path, and `contact_patch` finds where the two then touch. For a pair
//! that is asked about often, a `cached_axis` and the `round_corner` at its end
//! answer quicker still. The difference of two `circles` is a round corner all
//! the way round. Parts that also turn go to `time_of_impact`.

mod cached_axis;
mod circles;
mod contact_patch;
#[cfg(test)]
mod random_parts;
mod round_corner;
mod sweep;
mod swept_sat;
mod time_of_impact;

pub(crate) use cached_axis::CachedAxis;
pub(crate) use circles::CircleDifference;
pub(crate) use contact_patch::ContactPatch;
pub(crate) use time_of_impact::{MovingPart, TimeOfImpact, time_of_impact};
