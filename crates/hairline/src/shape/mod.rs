//! Shapes: validation, decomposition into convex parts, and unions of parts.

mod build;
mod cells;
mod discs;
mod error;
mod form;
mod frontier;
mod geometry;
mod grid;
mod handle;
mod measure;
mod mesh;
mod outline;
mod placed;
mod saved;
mod straight;
mod sweep;
mod tile;
mod transform;

pub use error::{RingId, ShapeError, ShapeQuantity};
pub use form::{Shape, TileGrid};
pub use handle::Part;
pub use outline::Outline;
pub use placed::Placed;
pub use tile::Tile;

pub(crate) use form::Geometry;
#[cfg(feature = "serde")]
pub(crate) use saved::SIDES;
pub(crate) use saved::{SavedShape, side_number};
