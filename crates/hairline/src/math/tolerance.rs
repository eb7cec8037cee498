//! Every tolerance in the library, each with its purpose and derivation.
//!
//! The error bounds say when a quick estimate can be believed. Verdicts are
//! exact as long as those are true upper bounds: raising one only costs time,
//! and lowering one is not safe. The others say how much wider than needed a
//! search looks, and what a move takes for rounding rather than for level
//! design. No verdict depends on them.
//!
//! Apart from those that guard the ends of a float's range, all are relative,
//! so none ties the library to a unit.

use super::float::greater;
use super::vec64::Vec64;

const fn two_to_the_minus(exponent: u32) -> f64 {
    1.0 / (1u64 << exponent) as f64
}

// Error bounds of arithmetic.

/// How far the length of a pose's (cos, sin) may be from 1. That is 16
/// roundings, so a rotation from any engine is kept to the bit.
pub const ROTATION_LENGTH_ERROR: f64 = two_to_the_minus(20);

/// Bounds the error of a gap that the f32 kernels measure, per unit of S + D.
/// S is the two parts' reaches, and D the distance between their origins.
/// With u = 2⁻²⁴:
///
/// - A pose's (cos, sin) may be 16u from unit length, which the kernels
///   ignore: 16u(S + D).
/// - The stored normal (u), the relative rotation (3u), the turning of normal
///   or offset (3u), the dot products (2u) and the differences and sums (3u)
///   add 12u(S + D).
/// - A distance joins two such measures at right angles, 28u × √2 < 40u, and
///   its squares, root and radii add less than 6u.
pub const F32_ERROR: f32 = 48.0 * two_to_the_minus(24) as f32;

/// The direction between two cores is trusted when they are this many f32
/// error bounds apart, which makes it right to within 1/256 of a radian.
pub const STEADY_DIRECTION: f32 = 256.0;

/// Keeps the f32 kernels from trusting a length whose square underflows.
pub const MIN_F32_ERROR: f32 = 1e-18;

/// With an f32 error bound past this, the square of a distance could overflow.
pub const MAX_F32_ERROR: f32 = 1e12;

/// The least speed that the f32 sweep divides by. A gap is below 10¹⁸ whenever
/// the kernel runs, so the quotient stays finite.
pub const MIN_CLOSING_SPEED: f32 = 1e-20;

/// Bounds the error of a length measured in f64, per unit of the lengths
/// between two parts. The product is the pair's *error bound*. A coordinate
/// takes about five roundings of 2⁻⁵³ and a length about twenty, which leaves
/// a factor of 400 to spare.
pub const F64_ERROR: f64 = two_to_the_minus(40);

/// Added to the error of an inexact f64 product, to cover whatever underflow
/// lost. That is at most 10⁻³⁰⁸, and the rest keeps the bound itself normal.
pub const F64_UNDERFLOW: f64 = 1e-290;

// Bounding boxes. One that is too large only costs time.

/// Bounds the error of a box that is taken from one pose's coordinates to
/// another's, per unit of the lengths involved. That is twice
/// [`ROTATION_LENGTH_ERROR`] and some twenty roundings of 2⁻²⁴, with a factor
/// of 2 to spare.
pub const BOX_TRANSFORM_ERROR: f32 = two_to_the_minus(17) as f32;

/// Bounds the error of a body's box before its position is added, per unit of
/// its reach: [`ROTATION_LENGTH_ERROR`] and the roundings of a rotated point,
/// with a factor of 2 to spare.
pub const BODY_BOX_ERROR: f32 = two_to_the_minus(18) as f32;

/// A search box is grown by this many ulps of its coordinates. It covers one
/// rounding each of the two boxes, of the growing and of a move.
pub const SEARCH_BOX_ULPS: f32 = 4.0;

/// Widens a reach or a search box by far more than the few f32 roundings that
/// went into it.
pub const SEARCH_PADDING: f32 = 1.0 + two_to_the_minus(10) as f32;

/// Bounds the error of a box that is moved in f32, per unit of the move. That
/// takes three or four roundings of 2⁻²⁴, and leaves a factor of 32 to spare.
pub const SHIFT_ERROR: f32 = two_to_the_minus(17) as f32;

/// A margin or a coordinate past this counts as endless. A few such lengths can
/// still be added in f32, and no shape comes near it.
pub const ENDLESS: f64 = 1e30;

/// The widest margin by which a box can be grown and rotated without overflow.
pub const MAX_BOX_MARGIN: f32 = f32::MAX / 32.0;

/// Bounds the error of the distance at which a moving box meets a side, per
/// unit of that distance. It takes four roundings of 2⁻²⁴, and leaves a factor
/// of 4 to spare.
pub const BOX_CAST_ERROR: f32 = two_to_the_minus(20) as f32;

/// A box that is cast is grown by this. The reciprocal of a direction along an
/// axis is cut off at [`ENDLESS`], so a side that the box runs along counts as
/// met for 10¹⁰ units each way.
pub const BOX_CAST_GROWTH: f32 = 1e-20;

/// Bounds the error of a cell's corner, per unit of its coordinates. That is
/// one f32 rounding of 6 × 10⁻⁸, with a factor of 3 to spare.
pub const CELL_CORNER_ERROR: f64 = 2e-7;

/// The least f32 length whose square is far from underflow.
pub const MIN_SQUARABLE: f32 = 1e-15;

/// When the boundary of a union is traced, each of a shape's parts is grown by
/// its own multiple of this share of the shape's reach. That is far below f32
/// precision, and means that no two boundaries coincide and count twice.
pub const BOUNDARY_STAGGER: f64 = two_to_the_minus(47);

// Multiples of a pair's error bound.

/// The error that f64 really makes, with a factor of 6 to spare. It decides
/// whether a hit is ahead or behind, where the full bound would let a body in.
pub const TIGHT: f64 = 1.0 / 64.0;

/// A line that goes no deeper than this past a cached axis, or into a round
/// corner, only grazes. The full sweep allows one error bound, and the rest is
/// for the errors of the two.
pub const GRAZE_DEPTH: f64 = 0.5;

/// A bare point or segment stops this far short of another. If they touched,
/// nothing would tell which side it had come from.
pub const THIN_GAP: f64 = 4.0;

/// The same before a seam: more than [`THIN_GAP`], so that the seam is met
/// before either of the parts that form it.
pub const PINCH_GAP: f64 = 6.0;

/// Parts this near count as touching, and parts farther apart are surely
/// clear. It covers the two gaps above and the error of measuring them.
pub const TOUCHING: f64 = 16.0;

/// A line that misses a part by this much still grazes it. A neighbouring part
/// with a larger error bound may let the line in by as much, and the seam
/// between them has to stay shut. It allows for sizes of 4,096 to 1.
pub const NEAR_MISS: f64 = 4096.0;

/// Along a ray, how far from one of its ends a graze is left to the exact
/// test. A line that is e off a circle's tangent meets it √(2er) away, which is
/// 2²⁰ error bounds when e is one.
pub const GRAZE_SPREAD: f64 = (1 << 20) as f64;

/// In the search for a push, a point is in a region if it is more than one
/// error bound deep. A cut shrinks the region by less than that, so that it
/// surely takes the point.
pub const CUT_SHRINK: f64 = 0.5;

// Lengths that are only f32 rounding.

/// Surfaces within this share of their coordinates are level with each other.
/// That is four to eight ulps: each of two tiles has a rounded position and
/// rounded corners, and so has the body on them.
const SEAM: f64 = two_to_the_minus(21);

/// The height of a step that can only be rounding, for a shape at `position`
/// whose points are within `reach` of it.
#[inline]
pub fn seam_height(position: Vec64, reach: f32) -> f64 {
    SEAM * (greater(position.x.abs(), position.y.abs()) + f64::from(reach))
}

/// A hit this many seam heights from the ends of a side is not at a seam. Nor
/// is one on an arc that is this far behind the sides at its ends.
pub const FACE_MARGIN: f64 = 4.0;

/// An upper bound on √2, the diagonal of a unit square, with room for rounding.
pub const SQUARE_DIAGONAL: f32 = 1.5;

/// A ray looks this many seam heights of its origin to each side. For most hits
/// that covers the rounding of their position, and saves a second search.
pub const RAY_SEARCH_SEAMS: f64 = 8.0;

/// A body within this many seam heights of the ground stands on it. Rounding
/// lifts it by up to two ulps along each axis, and more than that on a slope.
pub const STANDING_SEAMS: f64 = 2.0;

/// The parts that may touch a mover are searched for within this many of the
/// mover's seam heights: one for its own, and one for a larger part's.
pub const SEARCH_SEAMS: f64 = 2.0;

/// A walker goes at least this many seam heights onto a step. With one or less,
/// it would slip off as over a seam.
pub const TOEHOLD_SEAMS: f64 = 2.0;

/// Two bearings from an eye, which run from 0 to 4, are the same if they differ
/// by no more than this. Each is a quotient of a few f64 numbers.
pub const BEARING_ERROR: f64 = 1e-12;

/// Separation adds this share of the smaller body's reach to a push, to finish
/// off shallow overlaps.
pub const SEPARATION_SLOP: f64 = 2e-3;

/// Rounding to a clear position moves a body by up to this many ulps along each
/// axis.
pub const ROUNDING_ULPS: f64 = 2.0;

/// What rounding leaves over is carried to the next move only if it is no more
/// than this many ulps, since anything more was lost to a wall.
pub const MAX_REMAINDER_ULPS: f64 = 2.0 * ROUNDING_ULPS;

/// A snapshot is refused if a remainder is longer than this many ulps. It is
/// loose, and only keeps out numbers that no move could have left.
#[cfg(feature = "serde")]
pub const MAX_SAVED_REMAINDER_ULPS: f64 = 16.0 * MAX_REMAINDER_ULPS;

/// The far wall of a slit that holds no f32 position is within one slit's
/// width. The cut that shuts the slit grows that wall by this many widths, so
/// that it surely takes the point.
pub const CUT_GROWTH: f64 = 1.5;

/// The search for a push leaves out what is nearer than it has got, less this
/// many widths of a slit. So it still sees both walls of one.
pub const COVER_MARGIN: f64 = 4.0;

/// After stepping over a seam, the same part may be met again only this many
/// step heights on. Any sooner, and it is a wall that leans by over 1 in 64.
pub const STEP_CLEARANCE: f64 = 64.0;

/// A wedge is too narrow for f32 within this many seam heights of its tip. That
/// is an ulp over an angle of a twentieth of a degree.
pub const WEDGE_SEAMS: f64 = 256.0;

/// A corner within this share of two parts' sizes of a supporting line is on
/// it. That is two f32 roundings, so faces that were meant to be parallel are.
pub const FLUSH: f64 = two_to_the_minus(23);

/// When one boundary is cut by another, a crossing this share of the region's
/// size past the end of a side is kept. One too many only costs time.
pub const CUT_OVERHANG: f64 = 1e-6;

// Angles, as sines or as distances between unit vectors.

/// Bounds the error of the sine between two edges, measured in f64. That takes
/// about ten roundings of 10⁻¹⁶.
pub const EDGE_DIRECTION_ERROR: f64 = 1e-14;

/// Normals this close were computed from the same edge. Each has a few f64
/// roundings of 10⁻¹⁶.
pub const SAME_NORMAL: f64 = 1e-12;

/// Directions this close are parallel. It lies between what f64 gets wrong
/// and the 6 × 10⁻⁸ by which two f32 directions can differ.
pub const PARALLEL: f64 = 1e-9;

/// Normals this close belong to one surface. The ends of an edge are each off
/// by an ulp, which tilts a tile 10,000 tiles from its origin by this much.
pub const SAME_SURFACE: f64 = 1e-3;

/// Normals this close are one contact that has moved a little, as round a
/// curve. It is about 3.6°, so a quarter turn holds 25 contacts that differ.
pub const SAME_CONTACT: f64 = 1.0 / 16.0;

/// A walker's move has no part along `up`, or across it, if that part is less
/// than this share of it. A game works the move out from `up` in f32, with up
/// to four roundings of 2⁻²⁴ in each coordinate.
pub const ALONG_F32_AXIS: f64 = two_to_the_minus(21);

/// How far a velocity may point into a reported normal and still run along it.
/// Both were rounded to f32, and the game has scaled the velocity since.
pub const ALONG_F32_NORMAL: f64 = 1e-5;

// Turning.

/// Turning parts meet once they are within this share of their reach. Each
/// angle on the way is rounded to f32, so no less than about 10⁻⁶ is
/// meaningful, and halving it costs √2 times the steps.
pub const TURNING: f64 = 4e-6;

/// A search for parts that a turn brings together looks farther by this share
/// of their reach. It covers twice [`TURNING`], within which they may count as
/// meeting, and as much again for the rounding of angles.
pub const TURNING_MARGIN: f32 = 4.0 * TURNING as f32;

// Curves as polygons.

/// A curve that is cut, that casts a shadow or that is drawn with no other
/// tolerance, is true to this share of its radius. That is 50 sides to a
/// circle.
pub const FLATTENING: f32 = 0.002;

/// Cutting leaves crumbs of boundary at the ends of seams. One shorter than
/// this share of its part's size, a few f32 roundings, is not drawn.
pub const DRAWN_CRUMB: f64 = 1e-6;

// Choices of behaviour.

/// A one-way body is solid where the normal of the contact has more than this
/// of its solid side in it. Sides within 6° of upright let everything through.
pub const ONE_WAY_FACING: f64 = 0.1;

/// A wedge squeezes a body out only if it opens by more than this sine, about
/// 3.6°. Otherwise the body would leave at over 16 times the pusher's speed.
pub const MIN_WEDGE: f64 = 1.0 / 16.0;

/// Taken off the cosine of a walker's steepest slope, so that a slope drawn at
/// exactly the limit is a floor however its corners were rounded.
pub const SLOPE_ALLOWANCE: f64 = 1e-4;

/// Multiplies a walker's step height, for the same reason.
pub const STEP_ALLOWANCE: f64 = 1.001;
