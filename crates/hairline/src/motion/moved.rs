//! The report of a move.

use alloc::vec::Vec;
use core::mem::take;

use super::crush::Crush;
use super::escape::Stuck;
use super::mover::{Collision, Mover};
use super::sensors::{Crossing, Path};
use crate::math::tolerance::ALONG_F32_NORMAL;
use crate::math::{Vec2, Vec64};
use crate::query::Hit;
use crate::shape::Placed;
use crate::world::{Body, BodyHit, BodyId, World};

/// What came of a move. It does not borrow the world.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// Where the body ended.
    pub position: Vec2,
    /// The walls that changed its way, in order. A hit's time is the share of
    /// the move made by then, and its position is where the body was, not
    /// checked.
    pub hits: Vec<BodyHit>,
    /// The sensors that it overlapped at any moment of the move, in the order
    /// that it reached them.
    pub sensors: Vec<BodyId>,
    /// The sensors that it went into and had not started in, in the order of
    /// their handles.
    pub entered: Vec<BodyId>,
    /// The sensors that it was in at some moment and did not end in, in the
    /// order of their handles. One that it went right through was also
    /// `entered`.
    pub exited: Vec<BodyId>,
    /// How far [corner correction](crate::MoveOptions::with_corner_correction)
    /// moved it aside, if at all.
    pub corrected_by: Option<Vec2>,
    /// If it started inside something, the push that freed it before the move.
    pub freed_by: Option<Vec2>,
    /// If it started inside something and had no way out, what holds it. It has
    /// not moved then.
    pub crush: Option<Crush>,
    /// Whether a budget of work ran out, so that it ended sooner than it might
    /// have.
    pub is_cut_short: bool,
}

/// An f32 normal, at unit length to the precision of f64.
fn widened(normal: Vec2) -> Vec64 {
    Vec64::from(normal).normalize_or(Vec64::X)
}

impl Moved {
    /// A velocity without the part that goes into what was hit.
    pub fn clip(&self, velocity: impl Into<[f32; 2]>) -> Vec2 {
        Self::clip_by(self.normals(), Vec2::of(velocity))
    }

    /// A velocity after bouncing off each thing that was hit.
    pub fn reflect(&self, velocity: impl Into<[f32; 2]>) -> Vec2 {
        Self::reflect_by(self.normals(), Vec2::of(velocity))
    }

    /// [`clip`](Self::clip) for the bindings, which keep a result as plain
    /// data. It is no part of the API.
    #[doc(hidden)]
    pub fn clip_by(normals: impl Iterator<Item = Vec2> + Clone, velocity: Vec2) -> Vec2 {
        let normals = normals.map(widened);
        let velocity = Vec64::from(velocity);
        let along_walls = normals.clone().map(|normal| velocity.clipped(normal));
        let mut best = Vec64::ZERO;
        for way in [velocity].into_iter().chain(along_walls) {
            let least = -ALONG_F32_NORMAL * way.length();
            let is_free = normals.clone().all(|normal| way.dot(normal) >= least);
            if is_free && way.length() > best.length() {
                best = way;
            }
        }
        best.round()
    }

    /// [`reflect`](Self::reflect) for the bindings. It is no part of the API.
    #[doc(hidden)]
    pub fn reflect_by(normals: impl Iterator<Item = Vec2>, velocity: Vec2) -> Vec2 {
        let normals = normals.map(widened);
        normals.fold(velocity.into(), Vec64::reflected).round()
    }

    fn normals(&self) -> impl Iterator<Item = Vec2> + Clone {
        self.hits.iter().map(|hit| hit.hit.normal)
    }

    /// The report of a mover that was rounded to `position`.
    #[inline(always)]
    pub(super) fn of(world: &World, id: BodyId, mover: &Mover, position: Vec2) -> Self {
        let mut moved = Self::without_sensors(world, id, mover, position);
        // With no sensors, this spares making and moving three empty lists.
        if world.bodies.sensors > 0 {
            moved.list_sensors(world, id, mover);
        }
        moved
    }

    #[inline(never)]
    fn list_sensors(&mut self, world: &World, id: BodyId, mover: &Mover) {
        let path = Path {
            start: world.body(id).map_or(self.position, Body::position),
            shape: mover.shape,
            waypoints: &mover.path,
            end: self.position,
        };
        let crossing = Crossing::of_path(world, id, &path);
        self.sensors = crossing.sensors;
        self.entered = crossing.entered;
        self.exited = crossing.exited;
    }

    /// The same, with its lists of sensors left empty.
    #[inline(always)]
    pub(super) fn without_sensors(
        world: &World,
        id: BodyId,
        mover: &Mover,
        position: Vec2,
    ) -> Self {
        let start = world.body(id).map_or(position, Body::position);
        let push = mover.shape.pose.position() - start;
        Self {
            position,
            hits: hits(world, mover),
            corrected_by: mover.corrected_by(),
            freed_by: (push != Vec2::ZERO).then_some(push),
            is_cut_short: mover.is_cut_short,
            ..Self::default()
        }
    }

    /// The report of a body that goes straight from `start` to `end`.
    #[inline]
    pub(super) fn unhindered(world: &World, id: BodyId, start: Placed, end: Vec2) -> Self {
        let crossing = Crossing::of_line(world, id, start, end);
        Self {
            position: end,
            sensors: crossing.sensors,
            entered: crossing.entered,
            exited: crossing.exited,
            ..Self::default()
        }
    }

    /// Adds the sensors of a `later` stretch of the same move.
    pub(super) fn add_crossing(&mut self, later: Crossing) {
        let so_far = Crossing {
            sensors: take(&mut self.sensors),
            entered: take(&mut self.entered),
            exited: take(&mut self.exited),
        };
        let whole = so_far.then(later);
        self.sensors = whole.sensors;
        self.entered = whole.entered;
        self.exited = whole.exited;
    }

    /// The report of a body that is stuck where it is. `mover` has gone
    /// nowhere.
    pub(super) fn of_crush(world: &World, mover: &Mover, stuck: &Stuck) -> Self {
        let moved = Self::of(world, stuck.crush.body, mover, mover.shape.pose.position());
        Self {
            crush: Some(stuck.crush),
            is_cut_short: stuck.is_cut_short,
            ..moved
        }
    }
}

/// A collision as the caller sees it.
#[inline]
pub(super) fn body_hit(world: &World, mover: &Mover, collision: &Collision) -> Option<BodyHit> {
    let plane = &collision.plane;
    let position = (mover.shape.pose.position64() + collision.offset).round();
    let hit = Hit::new(
        plane.key,
        collision.time,
        plane.normal,
        plane.patch.point.round(),
        position,
    );
    world.name_hit(plane.key.obstacle, hit)
}

/// A wall that a body slides along is met again at each waypoint of its path,
/// and is listed only where the body came to it.
fn hits(world: &World, mover: &Mover) -> Vec<BodyHit> {
    let collisions = &mover.collisions;
    let mut hits = Vec::with_capacity(collisions.len());
    // The first collisions of this place, and of the one before it.
    let mut this_place = 0;
    let mut last_place = 0;
    for (index, new) in collisions.iter().enumerate() {
        if new.offset != collisions[this_place].offset {
            last_place = this_place;
            this_place = index;
        }
        let is_repeat = |old: &Collision| {
            old.plane.key.obstacle == new.plane.key.obstacle
                && old.plane.key.obstacle_part.cell() == new.plane.key.obstacle_part.cell()
                && old.plane.normal.round() == new.plane.normal.round()
                && (!new.is_bounce || old.waypoint == new.waypoint)
        };
        if !collisions[last_place..index].iter().any(is_repeat)
            && let Some(hit) = body_hit(world, mover, new)
        {
            hits.push(hit);
        }
    }
    hits
}
