//! A bounding volume hierarchy (BVH) of boxes and ids, with eight boxes to a
//! node. It knows nothing of shapes.
//!
//! A concave shape keeps its parts in a `Bvh`, and a world keeps its bodies in
//! a `DynamicBvh`. Either can be searched by area, by distance, along a line
//! (`box_cast`) or against another (`pair_search`).
//!
//! The order in which a search finds ids depends on the tree's history, so
//! callers sort what they find or break ties by id.

mod box_cast;
mod bulk_update;
mod bvh;
mod capacity;
mod draft;
mod dynamic_bvh;
mod gradual_rebuild;
mod node;
mod pair_search;
mod workers;

pub(crate) use box_cast::BoxCast;
pub(crate) use bulk_update::BoxSource;
pub(crate) use bvh::Bvh;
pub(crate) use capacity::trim_capacity;
pub(crate) use dynamic_bvh::DynamicBvh;
pub(crate) use pair_search::{ChangedPairs, NodePair, RotatedPairs};
pub(crate) use workers::Workers;
