//! Why a world refused a call.

use super::attachments::MAX_DEPTH;
use super::id::{BodyId, MAX_BODIES};
use crate::math::{Pose, Vec2};
use crate::shape::{MAX_COORDINATE, ShapeError};

/// Why a world refused a call. The world is left as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what the fields are")]
pub enum WorldError {
    #[error("{body} is not in this world; it may have been removed")]
    StaleBody { body: BodyId },
    #[error("the position {position} is not finite")]
    NonFinitePosition { position: Vec2 },
    #[error("the angle is not finite")]
    NonFiniteAngle,
    #[error("the weight is {weight}, and has to be finite and above zero")]
    BadWeight { weight: f32 },
    #[error("the world is at its limit of {MAX_BODIES} bodies")]
    TooManyBodies,
    #[error("the move {delta} is not finite, or would take the body past the range of f32")]
    NonFiniteMove { delta: Vec2 },
    #[error("the walker's up is {up}, which has no direction")]
    BadUp { up: Vec2 },
    #[error(
        "the walker's steepest slope is {radians}, and has to be from 0 to under a quarter turn, in radians"
    )]
    BadSlope { radians: f32 },
    #[error("the walker's step height is {height}, and has to be from 0 to 1e12")]
    BadStepHeight { height: f32 },
    #[error("{body} is not a tile grid")]
    NotAGrid { body: BodyId },
    #[error("the corner correction is {distance}, and has to be from 0 to 1e12")]
    BadCornerCorrection { distance: f32 },
    #[error(
        "{body} is attached, and moves only with its owner; attach it at another offset, or detach it"
    )]
    Attached { body: BodyId },
    #[error("{body} cannot be attached to {owner}, which is the same body or hangs from it")]
    AttachmentLoop { body: BodyId, owner: BodyId },
    #[error("attaching {body} would make a chain of more than {MAX_DEPTH} owners")]
    AttachmentTooDeep { body: BodyId },
    #[error("the offset {offset} is past the limit of ±{MAX_COORDINATE:e}")]
    OffsetTooFar { offset: Vec2 },
    #[error(transparent)]
    Shape(#[from] ShapeError),
}

impl WorldError {
    #[inline]
    pub(crate) fn check_pose(pose: Pose) -> Result<Pose, Self> {
        if pose.is_finite() {
            Ok(pose)
        } else if pose.cos().is_nan() {
            Err(Self::NonFiniteAngle)
        } else {
            Err(Self::NonFinitePosition {
                position: pose.position(),
            })
        }
    }

    /// Within the limit, an offset cannot take a finite pose out of the range
    /// of f32.
    pub(super) fn check_offset(pose: Pose) -> Result<Pose, Self> {
        let offset = Self::check_pose(pose)?.position();
        if offset.x.abs().max(offset.y.abs()) <= MAX_COORDINATE {
            Ok(pose)
        } else {
            Err(Self::OffsetTooFar { offset })
        }
    }

    pub(crate) fn check_corner_correction(distance: f32) -> Result<f64, Self> {
        if (0.0..=MAX_COORDINATE).contains(&distance) {
            Ok(distance.into())
        } else {
            Err(Self::BadCornerCorrection { distance })
        }
    }

    pub(super) fn check_weight(weight: f32) -> Result<f32, Self> {
        if weight > 0.0 && weight.is_finite() {
            Ok(weight)
        } else {
            Err(Self::BadWeight { weight })
        }
    }
}
