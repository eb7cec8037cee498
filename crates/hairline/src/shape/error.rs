//! Why a shape could not be made, and the limits on shapes.

use core::fmt;

use crate::math::Vec2;

/// The largest size, and the farthest that a point may be from its shape's
/// origin along an axis.
pub(crate) const MAX_COORDINATE: f32 = 1e12;

/// The most points in one outline and its holes.
pub(super) const MAX_POINTS: usize = 100_000;

/// The most points in all the outlines of a compound.
pub(super) const MAX_COMPOUND_POINTS: usize = 4_000_000;

/// Why a shape was refused. Indices count from 0, in the order given.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what the fields are")]
pub enum ShapeError {
    #[error("{ring} has no points")]
    NoPoints { ring: RingId },
    #[error("point {index} of {ring} is {point}, which is not finite")]
    NonFinitePoint {
        ring: RingId,
        index: usize,
        point: Vec2,
    },
    #[error("point {index} of {ring} is {point}, past the limit of ±{MAX_COORDINATE:e}")]
    PointTooFar {
        ring: RingId,
        index: usize,
        point: Vec2,
    },
    #[error("the shape has {count} points, and the limit is {limit}")]
    TooManyPoints { count: usize, limit: usize },
    #[error("the {quantity} is {value}, which is not finite")]
    NonFinite { quantity: ShapeQuantity, value: f32 },
    #[error("the {quantity} is {value}, which is negative")]
    Negative { quantity: ShapeQuantity, value: f32 },
    #[error("the {quantity} is {value:e}, past the limit of {MAX_COORDINATE:e}")]
    TooLarge { quantity: ShapeQuantity, value: f32 },
    #[error("{ring} crosses itself at {at}")]
    SelfCrossing { ring: RingId, at: Vec2 },
    #[error("{ring} crosses {other} at {at}")]
    RingsCross {
        ring: RingId,
        other: RingId,
        at: Vec2,
    },
    #[error("{ring} is outside the outline, or inside another hole, at {at}")]
    MisplacedHole { ring: RingId, at: Vec2 },
    #[error("the holes leave nothing of the outline")]
    NothingLeft,
    #[error("a regular polygon needs at least 3 sides, not {sides}")]
    TooFewSides { sides: usize },
    #[error("a tolerance of {tolerance} would take more than {MAX_POINTS} points")]
    ToleranceTooFine { tolerance: f32 },
    #[error("a round shape cannot be scaled unevenly, by {factors}; use an ellipse or a polygon")]
    UnevenScale { factors: Vec2 },
    #[error("a compound needs at least one member")]
    NoMembers,
    #[error("the pose of member {member} is not finite")]
    NonFinitePose { member: usize },
    #[error("a grid cannot be {} × {} cells; each side has to be from 1 to 65535", size[0], size[1])]
    BadGridSize { size: [u32; 2] },
    #[error("the cell size is {cell_size}, which has no area")]
    EmptyCell { cell_size: Vec2 },
    #[error("cell {cell:?} is off a grid of {} × {}", size[0], size[1])]
    OffGrid { cell: [u32; 2], size: [u32; 2] },
    #[error("the tile is not in this grid's palette")]
    ForeignTile,
    #[error("a grid's palette holds at most 65534 shapes")]
    PaletteFull,
    #[error("a tile grid cannot be rounded, scaled, or made part of another shape")]
    GridNotAllowed,
    #[error("a shape that is cut, or that cuts, is at a pose that is not finite")]
    NonFiniteCutPose,
    #[error("a bare point, segment or polyline has no area to cut or join; round it first")]
    NoArea,
    #[error("{a} and {b} are not two different, finite points, so they give no line")]
    NoLine { a: Vec2, b: Vec2 },
}

/// Which list of points an error is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RingId {
    /// The outer one, or the only one.
    Outline,
    /// The hole with this index.
    Hole(usize),
}

impl fmt::Display for RingId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Outline => f.write_str("the outline"),
            Self::Hole(index) => write!(f, "hole {index}"),
        }
    }
}

/// Which number an error is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are those of the arguments")]
pub enum ShapeQuantity {
    Width,
    Height,
    Radius,
    Scale,
    Tolerance,
}

impl ShapeQuantity {
    /// Lets through a size that is finite, not negative and within the limit.
    pub(super) fn check(self, value: f32) -> Result<f32, ShapeError> {
        if !value.is_finite() {
            Err(ShapeError::NonFinite {
                quantity: self,
                value,
            })
        } else if value < 0.0 {
            Err(ShapeError::Negative {
                quantity: self,
                value,
            })
        } else if value > MAX_COORDINATE {
            Err(ShapeError::TooLarge {
                quantity: self,
                value,
            })
        } else {
            // Adding zero turns −0 into 0.
            Ok(value + 0.0)
        }
    }
}

impl fmt::Display for ShapeQuantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Width => "width",
            Self::Height => "height",
            Self::Radius => "radius",
            Self::Scale => "scale",
            Self::Tolerance => "tolerance",
        })
    }
}

pub(super) fn check_point_count(count: usize, limit: usize) -> Result<(), ShapeError> {
    if count > limit {
        return Err(ShapeError::TooManyPoints { count, limit });
    }
    Ok(())
}
