//! Shapes: validation, convex decomposition, compounds and tile grids.
//!
//! `geometry` says what a shape is made of. `primitives`, `transform` and
//! `tile_grid` make shapes, and `part_search` finds their parts for a query.
//! `bounding_circles` and `inner_circles` settle many pairs without a part.
//! `booleans` cuts and joins them.

mod accessors;
mod area;
#[cfg(feature = "booleans")]
mod booleans;
mod boundary;
mod bounding_circles;
mod convex_decomposition;
mod error;
mod geometry;
mod hash;
mod inner_circles;
#[cfg(feature = "serde")]
mod load;
mod outline;
mod part_search;
mod placed;
mod primitives;
#[cfg(feature = "serde")]
mod saved;
mod tile_grid;
mod tile_parts;
mod tile_search;
mod transform;

pub use accessors::Part;
pub use error::{RingId, ShapeError, ShapeQuantity};
pub use geometry::{Shape, Tile, TileGrid};
pub use outline::Outline;
pub use placed::Placed;

pub(crate) use bounding_circles::{CirclePairs, CircleVerdicts};
pub(crate) use convex_decomposition::without_redundant_points;
pub(crate) use error::MAX_COORDINATE;
pub(crate) use geometry::Geometry;
pub(crate) use placed::Extent;
#[cfg(feature = "serde")]
pub(crate) use saved::SavedShape;
pub(crate) use tile_search::CellRange;
