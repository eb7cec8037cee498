//! The Minkowski difference of two parts, in f64.
//!
//! The moves of `a` that leave it meeting `b` form a convex region: the cores'
//! difference b − a, grown by both radii. A question about two parts becomes
//! one about a point and this region:
//!
//! - `difference` lists the region's sides, without storing them.
//! - `distance` measures from a point to its boundary, which gives the gap
//!   between the parts, or their depth.
//! - `line_clip` follows a line through it, which gives a cast.
//! - `region` stores it, so that one boundary can be cut by another. The
//!   pieces are `curve`s.

mod curve;
mod difference;
mod distance;
mod line_clip;
mod region;

pub(crate) use curve::Curve;
pub(crate) use distance::Gap;
pub(crate) use region::Region;

pub(super) use curve::half_chord;
pub(super) use difference::for_each_side;
pub(super) use line_clip::LineClip;
