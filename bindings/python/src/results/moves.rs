//! What moves give.

use pyo3::prelude::*;

use super::world::BodyHit;
use crate::ids::BodyId;
use crate::pose::Pose;
use crate::record::record;
use crate::vector::{Point, Vec2};

record! {
    /// A body that overlaps another and has no room to get out.
    Crush in "hairline2d" from crush: hairline::Crush {
        /// The body that is caught.
        body: BodyId,
        /// The body that it overlaps, or a kinematic one that passed through it.
        pressed_by: BodyId,
        /// What is in the way and does not yield.
        blocked_by: BodyId,
    }
}

record! {
    /// What came of a move.
    Moved in "hairline2d" from moved: hairline::Moved {
        /// Where the body ended.
        position: Vec2,
        /// The walls that changed its way, in order.
        hits: Vec<BodyHit>,
        /// The sensors that it overlapped at any moment, as it reached them.
        sensors: Vec<BodyId>,
        /// The sensors that it went into and had not started in.
        entered: Vec<BodyId>,
        /// The sensors that it was in at some moment and did not end in.
        exited: Vec<BodyId>,
        /// How far corner correction moved it aside, if at all.
        corrected_by: Option<Vec2>,
        /// If it started inside something, the push that freed it first.
        freed_by: Option<Vec2>,
        /// If it started inside something and had no way out, what holds it.
        crush: Option<Crush>,
        /// Whether a budget of work ran out, so that it ended early.
        is_cut_short: bool,
    }
}

impl Moved {
    fn normals(&self) -> impl Iterator<Item = hairline::Vec2> + Clone {
        self.hits.iter().map(|hit| hit.hit.normal.0)
    }
}

#[pymethods]
impl Moved {
    /// A velocity without the part that goes into what was hit.
    fn clip(&self, velocity: Point) -> Vec2 {
        Vec2(hairline::Moved::clip_by(self.normals(), velocity.0))
    }

    /// A velocity after bouncing off each thing that was hit.
    fn reflect(&self, velocity: Point) -> Vec2 {
        Vec2(hairline::Moved::reflect_by(self.normals(), velocity.0))
    }
}

record! {
    /// What came of a push.
    Pushed in "hairline2d" from pushed: hairline::Pushed {
        /// The pusher's own move. Its hits are the bodies that held it back.
        moved: Moved,
        /// The bodies that were moved.
        shoved: Vec<BodyId>,
        /// The bodies that a kinematic pusher left nowhere to go.
        crushed: Vec<BodyId>,
        /// For each crushed body, in the same order, what blocked its way.
        crush_causes: Vec<Crush>,
    }
}

record! {
    /// What came of a turn.
    Turned in "hairline2d" from turned: hairline::Turned {
        /// Where the body ended.
        pose: Pose,
        /// The body that stopped the turn, if one did.
        stopped_by: Option<BodyId>,
        /// If it started inside something and had no way out, what holds it.
        crush: Option<Crush>,
        /// Whether a budget of work ran out, so that it ended early.
        is_cut_short: bool,
    }
}

record! {
    /// What came of `World.separate`.
    Separated in "hairline2d" from separated: hairline::Separated {
        /// The pairs that still overlap for want of room. With a limit on the
        /// rounds, only those of a body and a wall.
        stuck: Vec<(BodyId, BodyId)>,
        /// What is in the way of the stuck pairs.
        crush_causes: Vec<Crush>,
        /// Whether the rounds or another budget of work ran out.
        is_cut_short: bool,
    }
}

record! {
    /// What came of a walker's step.
    Walked in "hairline2d" from walked: hairline::Walked {
        /// Where the body ended, all that it hit, and the sensors that it crossed.
        moved: Moved,
        /// Whether it stands on the ground.
        is_on_floor: bool = walked.is_on_floor(),
        /// The ground that it stands on.
        floor: Option<BodyHit>,
        /// A wall or steep slope that it ran into.
        wall: Option<BodyHit>,
        /// What it hit its head on.
        ceiling: Option<BodyHit>,
        /// How far its floor has moved under it since the last step.
        floor_motion: Vec2,
        /// Whether it was caught with no room to get out. It has not moved then.
        is_crushed: bool,
        /// The bodies that a pushing walker moved.
        shoved: Vec<BodyId>,
        _up: Vec2 = Vec2(walked.clipping().up),
    }
}

#[pymethods]
impl Walked {
    /// A velocity without its fall if on the floor, its rise if at a ceiling,
    /// and its run if at a wall.
    fn clip(&self, velocity: Point) -> Vec2 {
        let clipping = hairline::Clipping {
            up: self._up.0,
            is_on_floor: self.is_on_floor,
            is_at_ceiling: self.ceiling.is_some(),
            wall_normal: self.wall.as_ref().map(|wall| wall.hit.normal.0),
        };
        Vec2(clipping.clip(velocity.0))
    }
}
