//! Where a moving part first meets another.
//!
//! `sweep` is the way in for a straight move or a ray, with `swept_sat` as its
//! fast path, and `contact_patch` finds where the two then touch. A `face`
//! answers quicker still for a pair that is asked about often. Parts that also
//! turn go to `time_of_impact`.

mod cached_axis;
mod contact_patch;
mod sweep;
mod swept_sat;
mod time_of_impact;

pub(crate) use cached_axis::CachedAxis;
pub(crate) use contact_patch::ContactPatch;
pub(crate) use time_of_impact::{MovingPart, TimeOfImpact, time_of_impact};
