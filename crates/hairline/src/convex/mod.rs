//! One convex part, made of points and a radius, and what can be asked of two of them.
//!
//! `pair` is the way in. It asks the vector `kernel` first, and turns to `minkowski` for a precise
//! measure and to `verdict` for the exact answer when the kernel cannot decide.

mod boxes;
mod contact_patch;
mod curve;
mod disc;
mod feature;
mod hull;
mod kernel;
mod line;
mod line_clip;
mod manifold;
mod minkowski;
mod pair;
mod part;
mod piece;
mod push;
mod region;
mod seam;
mod sweep;
mod swept_sat;
mod time_of_impact;
mod verdict;

pub use part::PartId;

pub(crate) use contact_patch::ContactPatch;
pub(crate) use curve::Curve;
pub(crate) use hull::hull;
pub(crate) use line::{Entry, Graze, Line, Sweep};
pub(crate) use minkowski::Gap;
pub(crate) use pair::push_each;
pub(crate) use part::Convex;
pub(crate) use piece::Piece;
pub(crate) use push::{PackedPush, Push};
pub(crate) use region::Region;
pub(crate) use seam::Surroundings;
pub(crate) use time_of_impact::{Moving, TimeOfImpact, time_of_impact};
