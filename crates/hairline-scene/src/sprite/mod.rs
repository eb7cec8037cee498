//! Outlines from a sprite's alpha.

mod atlas;
mod contour;
mod mask;
mod slices;
mod tracer;

pub use atlas::{Atlas, Frame};
pub use slices::HitBox;
pub use tracer::Tracer;
