//! Why a world refused a call.

use super::id::{BodyId, MAX_BODIES};
use crate::math::{Pose, Vec2};
use crate::shape::ShapeError;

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

    pub(super) fn check_weight(weight: f32) -> Result<f32, Self> {
        if weight > 0.0 && weight.is_finite() {
            Ok(weight)
        } else {
            Err(Self::BadWeight { weight })
        }
    }
}
