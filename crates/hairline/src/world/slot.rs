//! A place for one body, with what its last move left behind.

use super::body::{Body, LINKS};
use super::id::BodyId;
use crate::math::{Pose, Vec2};

/// It fills one cache line.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(crate) struct Slot {
    pub body: Option<Body>,
    /// The [remainder](Self::remainder), or else the
    /// [direction of the crush](Self::crush_direction). No body has both, and
    /// sharing the field keeps the slot within its cache line.
    pub(super) leftover: Vec2,
    pub(super) is_crushed: bool,
    /// Whether the game has changed its position since a walker last moved it,
    /// or since the last but one of its own kinematic pushes.
    pub was_placed: bool,
    /// Whether a kinematic push has moved it since the game or a walker did.
    pub was_driven: bool,
    pub(super) generation: u32,
}

/// How a body comes to a pose.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Arrival {
    /// The game has put it there.
    Placed,
    /// By a move, with what rounding left over.
    Moved(Vec2),
    /// The same by a walker's step.
    Walked(Vec2),
    /// The same by its own kinematic push.
    OwnPush(Vec2),
    /// A kinematic body has shoved it there.
    Shoved,
    /// It is pressed in this direction, and cannot give way.
    Crushed(Vec2),
}

impl Slot {
    pub(super) fn vacant(generation: u32) -> Self {
        Self {
            body: None,
            leftover: Vec2::ZERO,
            is_crushed: false,
            was_placed: false,
            was_driven: false,
            generation,
        }
    }

    /// Whether it holds this body, which neither is attached nor has
    /// attachments.
    #[inline(always)]
    pub(super) fn holds_unlinked(&self, id: BodyId) -> bool {
        let is_lone = |body: &Body| body.flags & LINKS == 0;
        self.generation == id.generation && self.body.as_ref().is_some_and(is_lone)
    }

    #[inline(always)]
    pub(super) fn prefetch_shape(&self) {
        if let Some(body) = &self.body {
            body.shape.0.prefetch_points();
        }
    }

    /// What rounding the last move to f32 left over, to add to the next.
    #[inline]
    pub fn remainder(&self) -> Vec2 {
        if self.is_crushed {
            Vec2::ZERO
        } else {
            self.leftover
        }
    }

    /// The direction in which it is pressed, if its last move left it crushed.
    /// Once a press has passed its middle, nothing else tells which way is out.
    pub fn crush_direction(&self) -> Option<Vec2> {
        self.is_crushed.then_some(self.leftover)
    }

    /// Gives the body if its pose has changed. A game may well set every pose
    /// in every frame, and those at rest should still cost nothing.
    #[inline(always)]
    pub(super) fn move_to(&mut self, pose: &Pose, arrival: Arrival) -> Option<&Body> {
        let body = self.body.as_mut()?;
        let is_elsewhere = body.position() != pose.position();
        match arrival {
            Arrival::Placed => {
                self.was_placed |= is_elsewhere;
                self.was_driven &= !is_elsewhere;
            }
            // A platform may be placed and then pushed before its riders step.
            Arrival::OwnPush(_) => {
                self.was_placed &= !self.was_driven;
                self.was_driven = true;
            }
            Arrival::Shoved => self.was_driven |= is_elsewhere,
            Arrival::Walked(_) => {
                self.was_placed = false;
                self.was_driven = false;
            }
            Arrival::Moved(_) | Arrival::Crushed(_) => {}
        }
        match arrival {
            // A game that sets the same position again has not freed the body.
            Arrival::Placed if self.is_crushed && !is_elsewhere => {}
            Arrival::Placed | Arrival::Shoved => {
                self.leftover = Vec2::ZERO;
                self.is_crushed = false;
            }
            Arrival::Moved(remainder)
            | Arrival::Walked(remainder)
            | Arrival::OwnPush(remainder) => {
                self.leftover = remainder;
                self.is_crushed = false;
            }
            Arrival::Crushed(direction) => {
                self.leftover = direction;
                self.is_crushed = true;
            }
        }
        if body.pose == *pose {
            return None;
        }
        body.pose = *pose;
        Some(body)
    }
}
