//! Shapes: validation, decomposition into convex parts, and unions of parts.

mod build;
mod cells;
mod discs;
mod error;
mod form;
mod frontier;
mod grid;
mod handle;
mod measure;
mod mesh;
mod outline;
mod placed;
mod saved;
mod sweep;
mod transform;

pub use error::{Quantity, Ring, ShapeError};
pub use grid::{Tile, TileGrid};
pub use handle::{Part, Shape};
pub use outline::Outline;
pub use placed::Placed;

pub(crate) use form::Geometry;
#[cfg(feature = "serde")]
pub(crate) use saved::SIDES;
pub(crate) use saved::{SavedShape, side_number};
