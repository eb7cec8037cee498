//! What can be wrong with an entity.

use std::fmt;

use hairline::{ShapeError, WorldError};

/// Why an entity has no body, or did not move.
#[derive(Debug)]
pub enum Fault {
    Shape(ShapeError),
    Transform,
    ShearedGrid,
    Loop,
    /// The world refused its body.
    Body(WorldError),
    /// The world refused a move of it.
    Move(WorldError),
    NoCollider,
}

impl Fault {
    /// A bit for its kind. An entity's fault of each kind is logged once.
    pub fn bit(&self) -> u8 {
        let number = match self {
            Self::Shape(_) => 0,
            Self::Transform => 1,
            Self::ShearedGrid => 2,
            Self::Loop => 3,
            Self::Body(_) => 4,
            Self::Move(_) => 5,
            Self::NoCollider => 6,
        };
        1 << number
    }
}

impl From<ShapeError> for Fault {
    fn from(error: ShapeError) -> Self {
        Self::Shape(error)
    }
}

impl From<WorldError> for Fault {
    fn from(error: WorldError) -> Self {
        Self::Body(error)
    }
}

/// It reads on from the name of the entity.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Shape(error) => write!(f, "does not collide, for its shape: {error}"),
            Self::Transform => f.write_str(
                "does not collide: its Transform, or an ancestor's, is not finite or has a rotation of zero length",
            ),
            Self::ShearedGrid => f.write_str(
                "does not collide: a tile grid cannot be sheared, as by a turn under an uneven scale",
            ),
            Self::Loop => f.write_str("does not collide: its ancestors form a loop"),
            Self::Body(error) => write!(f, "does not collide: {error}"),
            Self::Move(WorldError::Attached { .. }) => f.write_str(
                "was not moved: it is attached to an ancestor that has a Collider, so move that or change its own Transform",
            ),
            Self::Move(error) => write!(f, "was not moved: {error}"),
            Self::NoCollider => f.write_str("was not moved: it has no Collider that works, or got it since the last sync"),
        }
    }
}
