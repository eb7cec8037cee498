//! The separating axis test (SAT).
//!
//! Two convex polygons are apart exactly when the normal of one of their edges
//! separates them. If none does, the axis with the least overlap gives the
//! shortest push that parts them.
//!
//! `pair` is the way in, and chooses among the rest:
//!
//! - `kernel` is the test itself, in f32 on eight edges at once.
//! - `boxes` and `circle` are shortcuts for the commonest pairs.
//! - `exact` is the fallback. It repeats the test with exact signs when an f32
//!   gap is within its error bound of zero.
//!
//! `batch` runs the kernel on many pairs at once.

mod batch;
pub(super) mod boxes;
mod circle;
mod exact;
pub(super) mod kernel;
mod pair;

pub(crate) use batch::{BATCH, PolygonBatch};
pub(super) use pair::{are_small_polygons, exact_penetration};
