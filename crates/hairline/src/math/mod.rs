//! Vectors, poses, rectangles and exact signs.

mod box_map;
mod estimate;
mod exact;
mod facing;
mod float;
mod irect;
mod motion;
mod pose;
mod rect;
mod rect_batch;
mod relation;
mod sign;
mod simd;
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

pub(crate) use box_map::BoxMap;
pub(crate) use float::{round_down, round_up, sqrt, sqrt64, ulp};
pub(crate) use sign::{Arrow, Point, compare_distance, compare_line_distance, turn, winding};
pub(crate) use simd::{Backend, backend, prefetch, set_bits, with_simd};
pub(crate) use vec64::Vec64;

#[cfg(test)]
pub(crate) use simd::on_every_backend;
