//! The library's results, in terms of entities.

use bevy_ecs::prelude::*;
use bevy_math::{Rot2, UVec2, Vec2};

use crate::bodies::Bodies;
use crate::stretch::mirrored_cell;

/// Where a ray or a moving shape meets a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The entity that was hit.
    pub entity: Entity,
    /// The share of the move that was made, from 0 to 1.
    pub time: f32,
    /// The collider's outward unit normal. After a start inside, it points the
    /// shortest way out.
    pub normal: Vec2,
    /// A point of the collider that is touched.
    pub point: Vec2,
    /// Where the moving shape can stand. For a ray it is just outside `point`.
    pub position: Vec2,
    /// Whether the two overlapped before any move. The time is 0 then.
    pub started_inside: bool,
    /// The cell that was hit, if the collider is a tile grid.
    pub cell: Option<UVec2>,
    /// The member that was hit, if the collider is a compound. Otherwise it is 0.
    pub member: usize,
}

impl Hit {
    pub(crate) fn on_entity(bodies: &Bodies, entity: Entity, hit: &hairline::Hit) -> Self {
        Self {
            entity,
            time: hit.time,
            normal: hit.normal.to(),
            point: hit.point.to(),
            position: hit.position.to(),
            started_inside: hit.started_inside,
            cell: hit
                .part
                .cell()
                .and_then(|cell| own_cell(bodies, entity, cell)),
            member: hit.part.member(),
        }
    }

    pub(crate) fn of(bodies: &Bodies, found: &hairline::BodyHit) -> Self {
        Self::on_entity(bodies, Entity::from_bits(found.tag), &found.hit)
    }

    pub(crate) fn list(bodies: &Bodies, found: &[hairline::BodyHit]) -> Vec<Self> {
        found.iter().map(|found| Self::of(bodies, found)).collect()
    }
}

/// The cell of an entity's collider that a cell of its body stands for.
fn own_cell(bodies: &Bodies, entity: Entity, cell: [u32; 2]) -> Option<UVec2> {
    let link = bodies.records.link(entity)?;
    let size = bodies.world.body(link.id).ok()?.shape().as_grid()?.size();
    // An encounter may be from before the grid was replaced.
    let is_on_grid = cell[0] < size[0] && cell[1] < size[1];
    is_on_grid.then(|| mirrored_cell(cell, size, link.synced.stretch).into())
}

/// How one collider meets another, and the shortest push out of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The other entity.
    pub entity: Entity,
    /// The unit direction that leads out of it.
    pub normal: Vec2,
    /// How far there is to go. It is zero exactly when the two only touch.
    pub depth: f32,
}

impl Contact {
    pub(crate) fn new(entity: Entity, contact: hairline::Contact) -> Self {
        Self {
            entity,
            normal: contact.normal.to(),
            depth: contact.depth,
        }
    }
}

/// A collider near a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nearest {
    /// Its entity.
    pub entity: Entity,
    /// Zero if it touches or overlaps the shape.
    pub distance: f32,
}

/// An entity that overlaps another and has no room to get out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crush {
    /// The one that is caught.
    pub entity: Entity,
    /// The one that it overlaps, or a kinematic one that passed through it.
    pub pressed_by: Entity,
    /// What is in the way and does not yield.
    pub blocked_by: Entity,
}

impl Crush {
    fn of(bodies: &Bodies, crush: &hairline::Crush) -> Self {
        Self {
            entity: bodies.entity_of(crush.body),
            pressed_by: bodies.entity_of(crush.pressed_by),
            blocked_by: bodies.entity_of(crush.blocked_by),
        }
    }

    fn list(bodies: &Bodies, crushes: &[hairline::Crush]) -> Vec<Self> {
        crushes
            .iter()
            .map(|crush| Self::of(bodies, crush))
            .collect()
    }
}

/// What came of a move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// Where the entity ended, in world coordinates.
    pub position: Vec2,
    /// The walls that changed its way, in order.
    pub hits: Vec<Hit>,
    /// The sensors that it overlapped at any moment, as it reached them.
    pub sensors: Vec<Entity>,
    /// The sensors that it went into and had not started in.
    pub entered: Vec<Entity>,
    /// The sensors that it was in at some moment and did not end in.
    pub exited: Vec<Entity>,
    /// How far corner correction moved it aside, if at all.
    pub corrected_by: Option<Vec2>,
    /// If it started inside something, the push that freed it first.
    pub freed_by: Option<Vec2>,
    /// If it started inside something and had no way out, what holds it.
    pub crush: Option<Crush>,
    /// Whether a budget of work ran out, so that it ended early.
    pub is_cut_short: bool,
}

impl Moved {
    pub(crate) fn of(bodies: &Bodies, entity: Entity, moved: &hairline::Moved) -> Self {
        Self {
            position: bodies.origin_at(entity, moved.position),
            hits: Hit::list(bodies, &moved.hits),
            sensors: bodies.entities_of(&moved.sensors),
            entered: bodies.entities_of(&moved.entered),
            exited: bodies.entities_of(&moved.exited),
            corrected_by: moved.corrected_by.map(hairline::Vec2::to),
            freed_by: moved.freed_by.map(hairline::Vec2::to),
            crush: moved.crush.map(|crush| Crush::of(bodies, &crush)),
            is_cut_short: moved.is_cut_short,
        }
    }

    /// A velocity without the part that goes into what was hit.
    pub fn clip(&self, velocity: Vec2) -> Vec2 {
        hairline::Moved::clip_by(self.normals(), velocity.to_array().into()).to()
    }

    /// A velocity after bouncing off each thing that was hit.
    pub fn reflect(&self, velocity: Vec2) -> Vec2 {
        hairline::Moved::reflect_by(self.normals(), velocity.to_array().into()).to()
    }

    fn normals(&self) -> impl Iterator<Item = hairline::Vec2> + Clone {
        self.hits.iter().map(|hit| hit.normal.to_array().into())
    }
}

/// What came of a push.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pushed {
    /// The pusher's own move. Its hits are what held it back.
    pub moved: Moved,
    /// The entities that were moved.
    pub shoved: Vec<Entity>,
    /// Each entity that a kinematic pusher left nowhere to go, with what blocked it.
    pub crush_causes: Vec<Crush>,
}

impl Pushed {
    pub(crate) fn of(bodies: &Bodies, entity: Entity, pushed: &hairline::Pushed) -> Self {
        Self {
            moved: Moved::of(bodies, entity, &pushed.moved),
            shoved: bodies.entities_of(&pushed.shoved),
            crush_causes: Crush::list(bodies, &pushed.crush_causes),
        }
    }
}

/// What came of a turn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turned {
    /// Where the entity ended, in world coordinates.
    pub position: Vec2,
    /// How it is turned now.
    pub rotation: Rot2,
    /// The entity that stopped the turn, if one did.
    pub stopped_by: Option<Entity>,
    /// If it started inside something and had no way out, what holds it.
    pub crush: Option<Crush>,
    /// Whether a budget of work ran out, so that it ended early.
    pub is_cut_short: bool,
}

impl Turned {
    pub(crate) fn of(bodies: &Bodies, entity: Entity, turned: &hairline::Turned) -> Self {
        Self {
            position: bodies.origin_at(entity, turned.pose.position()),
            rotation: Rot2::from_sin_cos(turned.pose.sin(), turned.pose.cos()),
            stopped_by: turned.stopped_by.map(|id| bodies.entity_of(id)),
            crush: turned.crush.map(|crush| Crush::of(bodies, &crush)),
            is_cut_short: turned.is_cut_short,
        }
    }
}

/// What came of a separation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Separated {
    /// The pairs that still overlap for want of room. With a limit on the rounds,
    /// only those of an entity and a wall.
    pub stuck: Vec<[Entity; 2]>,
    /// Whether the rounds or another budget of work ran out.
    pub is_cut_short: bool,
}

/// What came of a walker's step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Walked {
    /// Where it ended, all that it hit, and the sensors that it crossed.
    pub moved: Moved,
    /// The ground that it stands on.
    pub floor: Option<Hit>,
    /// A wall or steep slope that it ran into.
    pub wall: Option<Hit>,
    /// What it hit its head on.
    pub ceiling: Option<Hit>,
    /// How far its floor has moved under it since the step before.
    pub floor_motion: Vec2,
    /// Whether it was caught with no room to get out. It has not moved then.
    pub is_crushed: bool,
    /// The entities that a pushing walker moved.
    pub shoved: Vec<Entity>,
}

impl Walked {
    pub(crate) fn of(bodies: &Bodies, entity: Entity, walked: &hairline::Walked) -> Self {
        Self {
            moved: Moved::of(bodies, entity, &walked.moved),
            floor: walked.floor.map(|found| Hit::of(bodies, &found)),
            wall: walked.wall.map(|found| Hit::of(bodies, &found)),
            ceiling: walked.ceiling.map(|found| Hit::of(bodies, &found)),
            floor_motion: walked.floor_motion.to(),
            is_crushed: walked.is_crushed,
            shoved: bodies.entities_of(&walked.shoved),
        }
    }
}
