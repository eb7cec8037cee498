//! The choices that a game has over a move.

use super::deflect::Steering;
use crate::world::Filter;

/// What a move does when it meets a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Response {
    /// Drops the part that goes into the wall, and goes on.
    #[default]
    Slide,
    /// Ends there.
    Stop,
    /// Goes on in the mirrored direction.
    Bounce,
}

impl Response {
    pub(super) fn steering(self) -> Steering<'static> {
        match self {
            Self::Slide => Steering::Slide,
            Self::Stop => Steering::Stop,
            Self::Bounce => Steering::Bounce,
        }
    }
}

/// How to make a move: see [`World::move_with`](crate::World::move_with).
#[derive(Clone, Copy, Debug, Default)]
pub struct MoveOptions<'a> {
    pub(super) filter: Filter<'a>,
    pub(super) response: Response,
    pub(super) corner_correction: f32,
}

impl<'a> MoveOptions<'a> {
    /// The options of a plain [`slide`](crate::World::slide).
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets only the bodies that pass a filter stop the move. It comes on top
    /// of the moving body's own layers and mask, which take the place of any
    /// [`met_by`](Filter::met_by). Sensors are reported whatever it says.
    #[must_use]
    pub fn with_filter(self, filter: Filter<'a>) -> Self {
        Self { filter, ..self }
    }

    /// Sets what happens at a wall.
    #[must_use]
    pub fn with_response(self, response: Response) -> Self {
        Self { response, ..self }
    }

    /// Lets the body slip round a corner that it only just clips. It is moved
    /// sideways by the least distance that lets it go on, and by no more than
    /// `distance` in all. That finds a door which it fits exactly.
    ///
    /// At a flat wall, sideways is along the wall. The body is not moved
    /// against the way that it is already going along it, and a wall that it
    /// meets at more than 45° from head-on is slid along as usual. The body has
    /// to gain at least as much as it is moved aside.
    #[must_use]
    pub fn with_corner_correction(self, distance: f32) -> Self {
        Self {
            corner_correction: distance,
            ..self
        }
    }
}
