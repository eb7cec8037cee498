//! Outlines from a sprite's alpha.

mod contour;
mod mask;
mod tracer;

pub use tracer::Tracer;
