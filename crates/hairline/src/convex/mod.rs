//! Convex parts, and everything that can be asked of two of them.
//!
//! Every shape is made of convex parts, and every part is the same kind of
//! thing: a *core* of points, grown by a radius. A circle's core is one point,
//! a capsule's is two, and a polygon has no radius.
//!
//! - `sat` tells whether two parts overlap and how deeply, by the separating
//!   axis test. Start at `sat/pair.rs`.
//! - `minkowski` measures distances in f64, on the Minkowski difference.
//! - `cast` finds where a moving part first meets another.
//! - `manifold` finds the contact points of two parts that meet.
//! - `containment` tells whether parts cover a part.
//! - `seam` finds a point or a segment that is shut in between parts.

mod cast;
mod containment;
mod convex_hull;
mod line;
mod manifold;
mod minkowski;
mod part;
mod penetration;
mod placed_part;
mod sat;
mod seam;

pub use part::PartId;

pub(crate) use cast::{
    CachedAxis, CircleDifference, ContactPatch, MovingPart, TimeOfImpact, time_of_impact,
};
pub(crate) use containment::Stretches;
pub(crate) use convex_hull::convex_hull;
pub(crate) use line::{Entry, Graze, Line, Sweep};
pub(crate) use minkowski::{Curve, Gap, Region};
pub(crate) use part::Convex;
pub(crate) use penetration::Penetration;
pub(crate) use placed_part::PlacedPart;
pub(crate) use sat::{BATCH, PolygonBatch};
pub(crate) use seam::SeamTest;
