//! Vectors, poses, rectangles, exact predicates and tolerances.
//!
//! `vec2`, `pose`, `motion` and the rectangles are the public values, and
//! `vec64` is the vector that the library works in. `exact` has the predicates
//! that are never wrong, `tolerance` every allowance for rounding, `simd`
//! the choice of vector instructions, `digest` the hash of a state, and `sort`
//! sorts that keep WebAssembly small.

mod box_transform;
mod digest;
mod exact;
mod facing;
mod float;
mod flow;
mod irect;
mod motion;
mod pose;
mod rect;
mod rect_batch;
mod relation;
mod simd;
mod sort;
pub(crate) mod tolerance;
mod vec2;
mod vec64;

pub use facing::Facing;
pub use irect::IRect;
pub use motion::Motion;
pub use pose::Pose;
pub use rect::Rect;
pub use rect_batch::RectBatch;
pub use relation::Relation;
pub use simd::VectorLevel;
pub use vec2::Vec2;

pub(crate) use box_transform::BoxTransform;
pub(crate) use digest::{CachedHash, Digest};
pub(crate) use exact::{
    ExactPoint, ExactVector, Intervals, Quadratic, Real, compare_distance, compare_line_distance,
    orientation, winding,
};
#[cfg(feature = "serde")]
pub(crate) use facing::SIDES;
pub(crate) use facing::side_number;
pub(crate) use float::{
    SMALLEST_F32, greater, lesser, round_down, round_up, sort_key, sqrt, sqrt64, ulp,
};
pub(crate) use flow::{STOP_SEARCH, break_if};
pub(crate) use simd::{
    ALL_LANES, Backend, LANES, backend, first_lane, greatest_of_each, low_bits, prefetch,
    prefetch_lines, set_bits, set_bits64, with_simd,
};
pub(crate) use sort::{sort_distinct, stable_sort};
pub(crate) use vec64::Vec64;

#[cfg(test)]
pub(crate) use simd::on_every_backend;
