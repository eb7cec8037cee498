use alloc::vec::Vec;

use crate::math::Vec2;
use crate::motion::moved::Moved;
use crate::world::{BodyHit, BodyId};

/// What came of a [`Walker`](crate::Walker)'s step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Walked {
    /// Where the body ended, all that it hit, and the sensors that it crossed.
    pub moved: Moved,
    /// The ground that it stands on.
    pub floor: Option<BodyHit>,
    /// A wall or steep slope that it ran into.
    pub wall: Option<BodyHit>,
    /// What it hit its head on.
    pub ceiling: Option<BodyHit>,
    /// How far its floor has moved under it since the last step. To keep a
    /// platform's speed in a jump, divide it by the frame's time and add it to
    /// the velocity.
    pub floor_motion: Vec2,
    /// Whether it was caught between solid bodies with no room to get out. It
    /// has not moved then.
    pub is_crushed: bool,
    /// The bodies that a [pushing](crate::Walker::pushing) walker moved, in the
    /// order of their handles.
    pub shoved: Vec<BodyId>,
    pub(super) up: Vec2,
}

impl Walked {
    /// Whether it stands on the ground.
    pub fn is_on_floor(&self) -> bool {
        self.floor.is_some()
    }

    /// A velocity without its fall if on the floor, its rise if at a ceiling,
    /// and its run if at a wall.
    pub fn clip(&self, velocity: impl Into<[f32; 2]>) -> Vec2 {
        self.clipping().clip(Vec2::of(velocity))
    }

    /// All that [`clip`](Self::clip) reads, for the bindings, which keep a
    /// result as plain data. It is no part of the API.
    #[doc(hidden)]
    pub fn clipping(&self) -> Clipping {
        Clipping {
            up: self.up,
            is_on_floor: self.is_on_floor(),
            is_at_ceiling: self.ceiling.is_some(),
            wall_normal: self.wall.map(|wall| wall.hit.normal),
        }
    }
}

/// What a step ran into, as far as it holds a velocity back. It is for the
/// bindings, and is no part of the API.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Clipping {
    pub up: Vec2,
    pub is_on_floor: bool,
    pub is_at_ceiling: bool,
    pub wall_normal: Option<Vec2>,
}

impl Clipping {
    /// See [`Walked::clip`].
    pub fn clip(self, velocity: Vec2) -> Vec2 {
        let mut run = self.up.perp() * velocity.dot(self.up.perp());
        let mut rise = velocity.dot(self.up);
        if (self.is_on_floor && rise < 0.0) || (self.is_at_ceiling && rise > 0.0) {
            rise = 0.0;
        }
        if self.wall_normal.is_some_and(|normal| normal.dot(run) < 0.0) {
            run = Vec2::ZERO;
        }
        (run + self.up * rise).canonical()
    }
}
