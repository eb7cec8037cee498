//! Convex decomposition: cuts a concave polygon with holes into convex parts.
//!
//! 1. `ring` tidies each ring, so that the parts depend on the polygon alone.
//! 2. `triangulate` checks the rings and cuts them into triangles, in one
//!    sweep. `frontier` holds what the sweep has yet to cut.
//! 3. `merge` flips the triangles' edges to be rid of slivers, and joins them
//!    into convex parts.
//!
//! Every decision is an exact predicate, and no new point is made. So the parts
//! cover the polygon exactly, and share their corners to the bit.

mod frontier;
mod merge;
mod ring;
mod triangulate;

use alloc::vec::Vec;

use self::merge::Mesh;
use self::triangulate::triangulate;
use super::error::ShapeError;
use crate::convex::convex_hull;
use crate::math::Vec2;

pub(crate) use ring::without_redundant_points;
pub(super) use ring::{Ring, is_convex, is_in_line, tidy_ring};

/// The corners of each convex part. The rings are tidy, and the outer one is
/// first.
pub(super) fn convex_parts(rings: &[Ring]) -> Result<Vec<Vec<Vec2>>, ShapeError> {
    let triangulation = triangulate(rings)?;
    let mut mesh = Mesh::new(&triangulation.points, &triangulation.triangles);
    mesh.flip_towards_delaunay();

    let mut parts = mesh.merge_into_convex_rings();
    parts.extend(triangulation.spikes);
    if parts.is_empty() {
        return Err(ShapeError::NothingLeft);
    }
    // The hull drops the points at which a merged ring goes straight on.
    Ok(parts.into_iter().map(convex_hull).collect())
}
