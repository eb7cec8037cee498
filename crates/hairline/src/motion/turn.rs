//! Turning a body next to walls.

use core::f64::consts::TAU;
use core::ops::ControlFlow;

use super::solids::Solids;
use crate::convex::{Moving, first_touch};
use crate::math::{Motion, Pose, Vec2};
use crate::query::Obstacles;
use crate::shape::Placed;
use crate::world::{BodyId, Filter, World, WorldError};

/// What a turn does when it meets a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TurnResponse {
    /// Ends there.
    Stop,
    /// Moves the body away from the wall and goes on. It ends only where there is no room.
    PushClear,
}

/// What came of a turn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turned {
    /// Where the body ended.
    pub pose: Pose,
    /// The body that cut the turn short, if one did.
    pub stopped_by: Option<BodyId>,
}

/// More than one full turn meets nothing new.
pub(super) fn without_full_turns(radians: f32) -> f64 {
    let turn = f64::from(radians);
    if turn.abs() > 2.0 * TAU {
        libm::fmod(turn, TAU) + TAU.copysign(turn)
    } else {
        turn
    }
}

/// Into how many steps to cut a turn, so that none sinks the shape in far enough to come out the other side.
pub(super) fn steps_of(shape: Placed, turn: f64) -> u32 {
    let (reach, thickness) = (
        f64::from(shape.geometry.reach()),
        f64::from(shape.geometry.thickness),
    );
    libm::ceil(turn.abs() * (4.0 * reach / thickness).clamp(8.0, 512.0)) as u32
        + u32::from(turn != 0.0 && reach == 0.0)
}

impl World {
    /// Turns a body about its own origin by `radians`, without passing through any solid body.
    /// One-way platforms do not stop a turn.
    pub fn turn(
        &mut self,
        id: BodyId,
        radians: f32,
        response: TurnResponse,
    ) -> Result<Turned, WorldError> {
        let (body, solids) = (self.body(id)?, Solids::new(self, id, Filter::ALL));
        if !radians.is_finite() {
            return Err(WorldError::NonFiniteAngle);
        }
        let (start, turn) = (solids.free(body.placed()), without_full_turns(radians));
        let step = 1.0 / f64::from(steps_of(body.placed(), turn));
        let pose_at =
            |share: f64, position: Vec2| start.turned(turn * share).with_position(position);
        let (mut pose, mut done, mut blocker) = (start, 0.0, None);
        while done < 1.0 && turn != 0.0 {
            // Against a wall it will be pushed at every step, so looking far ahead would be wasted.
            let goal = if response == TurnResponse::Stop {
                1.0
            } else {
                (done + 4.0 * step).min(1.0)
            };
            let touch = first_wall(body.shape.at(pose), (turn * (goal - done)) as f32, &solids);
            let reached = touch.map_or(goal, |(time, _)| done + time * (goal - done));
            // Rounding the angle can put it into the wall, so go back until it does not.
            let mut earlier = (0..=24).map(|back| {
                reached - (reached - done) * f64::from((1 << back) - 1) / f64::from((1 << 24) - 1)
            });
            if let Some(share) = earlier.find(|&share| {
                solids.admit(
                    body.shape.at(pose_at(share, pose.position())),
                    pose.position(),
                )
            }) {
                (pose, done) = (pose_at(share, pose.position()), share);
            }
            blocker = touch.map(|(_, index)| index);
            if response == TurnResponse::Stop || done >= 1.0 {
                break;
            } else if done == goal {
                continue;
            }
            let (next, swing) = (
                (done + step).min(1.0),
                turn.abs() * step * f64::from(body.shape.0.reach()),
            );
            let freed = solids.free(body.shape.at(pose_at(next, pose.position())));
            if (freed.position64() - pose.position64()).length() > 2.0 * swing + 4.0 * pose.grain()
            {
                break;
            }
            (pose, done, blocker) = (freed, next, None);
        }
        let stopped_by = blocker
            .and_then(|index| self.bodies.at(index))
            .map(|(id, _)| id);
        let remainder = self
            .bodies
            .slot(id.index)
            .filter(|_| pose.position() == body.position())
            .map_or(Vec2::ZERO, |slot| slot.remainder);
        self.place(id, &pose, remainder);
        Ok(Turned { pose, stopped_by })
    }
}

/// The share of a turn at which it first meets a wall, and that body's index.
fn first_wall(mover: Placed, turn: f32, solids: &Solids) -> Option<(f64, u32)> {
    let (motion, mut first) = (Motion::new(Vec2::ZERO, turn), None);
    let _ = solids.near_parts(
        mover,
        Vec2::ZERO,
        mover.geometry.reach() * turn.abs().min(2.0),
        |key, a, b| {
            let touch = first_touch(
                Moving { piece: a, motion },
                Moving {
                    piece: b,
                    motion: Motion::NONE,
                },
                1.0,
            );
            first = [first, touch.map(|(time, _)| (time, key.obstacle))]
                .into_iter()
                .flatten()
                .reduce(|a, b| if b < a { b } else { a });
            ControlFlow::Continue(())
        },
    );
    first
}
