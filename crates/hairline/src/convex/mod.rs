//! One convex part, made of points and a radius, and what can be asked of two of them.
//!
//! `pair` is the way in. It asks the vector `kernel` first, and turns to `minkowski` for a precise
//! measure and to `verdict` for the exact answer when the kernel is in doubt.

mod approach;
mod boxes;
mod course;
mod curve;
mod disc;
mod feature;
mod hull;
mod kernel;
mod line;
mod manifold;
mod minkowski;
mod pair;
mod part;
mod passage;
mod piece;
mod push;
mod region;
mod seam;
mod spin;
mod touch;
mod verdict;

pub use part::PartId;

pub(crate) use curve::Curve;
pub(crate) use hull::hull;
pub(crate) use line::{Course, Entry, Graze, Line};
pub(crate) use minkowski::Gap;
pub(crate) use pair::push_each;
pub(crate) use part::Convex;
pub(crate) use passage::Sighting;
pub(crate) use piece::Piece;
pub(crate) use push::{PackedPush, Push};
pub(crate) use region::Region;
pub(crate) use seam::Surroundings;
pub(crate) use spin::{Moving, first_touch};
