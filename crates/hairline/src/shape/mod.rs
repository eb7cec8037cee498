//! Shapes: validation, decomposition into convex parts, and unions of parts.

mod build;
mod error;
mod form;
mod handle;
mod measure;
#[cfg(feature = "std")]
mod merge;
mod outline;
mod placed;
mod transform;
#[cfg(feature = "std")]
mod triangulate;

pub use error::{Quantity, Ring, ShapeError};
pub use handle::{Part, Shape};
pub use outline::Outline;
pub use placed::Placed;

pub(crate) use form::Geometry;
