//! The phase in which a walker goes along with the ground that it stands on.
//!
//! The walker's feet keep their place in the platform's frame. A platform that
//! rose has shoved the walker some of the way already, and that counts.

use super::ground::rounding_drop;
use super::walk::{Ground, Walk};
use crate::math::tolerance::STANDING_SEAMS;
use crate::math::{Pose, Vec2, Vec64};
use crate::motion::deflect::Steering;
use crate::shape::Placed;
use crate::world::{Body, BodyId, Filter, World};

/// Where the last step ended on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Support {
    pub floor: BodyId,
    pub floor_pose: Pose,
    pub normal: Vec2,
    /// The point of contact, in the world.
    pub point: Vec2,
    pub is_corner: bool,
    /// The walker's position.
    pub position: Vec2,
    /// Its feet, measured from there, before that was rounded. The first
    /// release did not save them.
    pub feet: Option<Vec2>,
}

/// The middle of the bottom of a shape's box, measured from its position. It
/// stays where it is when the body crouches.
#[inline]
pub(super) fn feet_of(shape: Placed, up: Vec64) -> Vec64 {
    let across = shape.rough_extent(up.perp());
    let sole = shape.rough_extent(up).low;
    up * sole + up.perp() * (0.5 * (across.low + across.high))
}

impl Support {
    /// The floor, if it is still one of the walker's `solids` and nothing has
    /// taken the walker off it.
    #[inline]
    pub fn floor<'w>(&self, world: &'w World, walker: &Body, solids: Filter) -> Option<&'w Body> {
        let floor = world.body(self.floor).ok()?;
        let is_solid = floor.is_enabled() && solids.admits(&world.bodies, self.floor, floor);
        let is_on = |pose: Pose| {
            let seam = walker
                .placed()
                .seam_height()
                .max(floor.shape.at(pose).seam_height());
            walker
                .placed()
                .is_within(floor.shape.at(pose), (STANDING_SEAMS * seam) as f32)
        };
        let is_unmoved = walker.position() == self.position;
        (is_solid && (is_unmoved || is_on(self.floor_pose) || is_on(floor.pose))).then_some(floor)
    }

    /// The rotation that the `floor` has made since the walker last stood on it.
    fn turn_of(&self, floor: &Body) -> Vec64 {
        let turn = floor
            .pose
            .rotation64()
            .unrotate(self.floor_pose.rotation64());
        turn.normalize_or(Vec64::X)
    }

    /// Its normal, as the `floor` now stands.
    fn normal_on(&self, floor: &Body, up: Vec64) -> Vec64 {
        let normal = Vec64::from(self.normal).normalize_or(up);
        normal.rotate(self.turn_of(floor))
    }
}

impl Walk<'_> {
    /// Returns whether the ground has moved under it. `floor` is the body of
    /// its `support`, as that stood when the step began, if it is still on it.
    #[inline]
    pub fn ride_platform(
        &mut self,
        world: &World,
        id: BodyId,
        support: Option<Support>,
        floor: Option<&Body>,
    ) -> bool {
        let Some(support) = support else {
            return false;
        };
        let moved_floor = floor.filter(|floor| floor.pose != support.floor_pose);
        let mut drop = 0.0;
        if let Some(floor) = moved_floor {
            self.carry(world, id, &support, floor);
            let normal = support.normal_on(floor, self.limits.up);
            drop = rounding_drop(&self.limits, &self.mover, normal);
        } else if floor.is_some() && self.mover.shape.pose.position() == support.position {
            self.last_ground = Some(Ground {
                normal: Vec64::from(support.normal).normalize_or(self.limits.up),
                point: support.point.into(),
                is_corner: support.is_corner,
                offset: Vec64::ZERO,
            });
            return false;
        }
        self.land(drop);
        // What it brushed against on the ride was not in the way of its step.
        self.mover.collisions.clear();
        self.landing = None;
        moved_floor.is_some()
    }

    /// Makes what is left of the ride since the last step.
    fn carry(&mut self, world: &World, id: BodyId, support: &Support, floor: &Body) {
        let (Some(own_slot), Some(floor_slot)) = (
            world.bodies.slot(id.index),
            world.bodies.slot(support.floor.index),
        ) else {
            return;
        };
        let shape = self.mover.shape;
        let feet = feet_of(shape, self.limits.up);
        let old_feet = Vec64::from(support.position) + support.feet.map_or(feet, Vec64::from);
        let before = support.floor_pose;
        let turn = support.turn_of(floor);
        let arm = old_feet - before.position64();
        let travel = (floor.pose.position64() - before.position64()) + (arm.rotate(turn) - arm);

        let size = floor.shape.0.bounds().size();
        if floor_slot.was_placed && travel.length() > f64::from(size.x.max(size.y)) {
            return;
        }

        self.floor_motion = travel;

        // Turning tilts the ground under the body, and the shoves with it.
        let tilt =
            (turn - Vec64::X).length() * (f64::from(shape.geometry.reach()) + travel.length());
        let ride = Ride {
            travel,
            displacement: shape.pose.position64() + feet - old_feet,
            slack: self.mover.seam_height() + tilt,
        };
        // If the game has slid the walker along the ground, that comes on top
        // of the ride. A shove, a way out or a placing may have been part of
        // it.
        let was_freed = world.body(id).is_ok_and(|body| body.pose != shape.pose);
        let may_have_gone_along = own_slot.was_driven || own_slot.was_placed || was_freed;
        let normal = support.normal_on(floor, self.limits.up);
        let rest =
            ride.rest_along(normal, true) + ride.rest_along(normal.perp(), may_have_gone_along);

        // The remainder is part of where its feet were.
        self.mover.remainder = Vec64::ZERO;
        self.mover.go(rest, Steering::Slide);
        if tilt > 0.0 {
            // Straight down, it would creep along a swinging plank.
            let checkpoint = self.mover.checkpoint();
            let onto_plank = normal * -(STANDING_SEAMS * ride.slack);
            let is_stopped = self.mover.go(onto_plank, Steering::Straight).is_some();
            if !is_stopped {
                self.mover.rewind(checkpoint);
            }
        }
    }
}

/// What has happened to a walker's feet since its last step.
struct Ride {
    /// How far the place under them has gone.
    travel: Vec64,
    /// How far they have gone themselves.
    displacement: Vec64,
    /// What rounding and tilting can account for.
    slack: f64,
}

impl Ride {
    /// What is left of the ride along a unit `axis`.
    ///
    /// If their displacement `counts`, it does so up to the travel. A lift that
    /// rose by 2 and shoved the feet by 2 leaves nothing, and one that sank by
    /// 2 leaves it all. Any more was some other move, which is not undone.
    fn rest_along(&self, axis: Vec64, counts: bool) -> Vec64 {
        let whole = axis.dot(self.travel);
        let countable = if counts { whole } else { 0.0 };
        let least = countable.min(0.0) - self.slack;
        let most = countable.max(0.0) + self.slack;
        let made = axis.dot(self.displacement).max(least).min(most);
        axis * (whole - made)
    }
}
