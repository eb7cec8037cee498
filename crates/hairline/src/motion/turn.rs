//! Turning a body next to walls.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::crush::Crush;
use super::deflect::Steering;
use super::mover::Mover;
use super::rotate::{Turn, TurnHit, turn_hits, without_full_turns};
use super::sensors::{Crossing, Swing};
use super::solids::Solids;
use super::start::begin;
use crate::math::tolerance::TURNING;
use crate::math::{Motion, Pose, Relation, Vec2, Vec64, break_if};
use crate::query::{Hit, Obstacles, last_clear_time};
use crate::shape::Placed;
use crate::world::{Arrival, BodyId, EncounterKind, Filter, World, WorldError};

/// Against a wall, a body turns in steps of at most this many radians. Its
/// corners then stray from their chords by 1/8,192 of its reach.
const MAX_STEP: f64 = 1.0 / 32.0;

/// A step that finds no room is halved, down to this.
const MIN_STEP: f64 = MAX_STEP / 64.0;

/// The budget of steps: this many, and five times as many more as the turn
/// would take in the open.
const BASE_STEPS: usize = 48;
const STEPS_PER_RADIAN: f64 = 5.0 / MAX_STEP;

/// The moves away from walls that one step may take.
const MAX_BACK_OFFS: usize = 8;

/// Those moves add up to at most this many times the distance that the step
/// swings a point. Any more, and a wedge would shoot the body out.
const MAX_LEVERAGE: f64 = 4.0;

/// What a turn does when it meets a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TurnResponse {
    /// Ends there.
    Stop,
    /// Moves the body away from the wall and goes on. It ends only where there
    /// is no room.
    PushClear,
}

/// What came of a turn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turned {
    /// Where the body ended.
    pub pose: Pose,
    /// The body that stopped the turn, if one did.
    pub stopped_by: Option<BodyId>,
    /// If it started inside something and had no way out, what holds it. It has
    /// not turned then.
    pub crush: Option<Crush>,
    /// Whether a budget of work ran out, so that it ended sooner than it might
    /// have.
    pub is_cut_short: bool,
}

impl World {
    /// Turns a body about its own origin by `radians`, without passing through
    /// any solid body. It shoves nothing. Of more than two full turns, the
    /// whole ones but the first are left out.
    ///
    /// ```
    /// use hairline::{Body, Shape, TurnResponse, World};
    ///
    /// let mut world = World::new();
    /// let plank = world.insert(Body::new(Shape::rect(40.0, 2.0)?))?;
    /// let wall = Body::fixed(Shape::rect(100.0, 2.0)?).at([0.0, 12.0]);
    /// let wall = world.insert(wall)?;
    ///
    /// let turned = world.turn(plank, 1.5, TurnResponse::Stop)?;
    /// assert_eq!(turned.stopped_by, Some(wall));
    /// assert!(turned.pose.angle() < 0.6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn turn(
        &mut self,
        id: BodyId,
        radians: f32,
        response: TurnResponse,
    ) -> Result<Turned, WorldError> {
        self.turn_filtered(id, radians, response, Filter::ALL)
    }

    /// Like [`turn`](Self::turn), but only the bodies that pass a
    /// [filter](crate::MoveOptions::with_filter) are in the way.
    pub fn turn_filtered(
        &mut self,
        id: BodyId,
        radians: f32,
        response: TurnResponse,
        filter: Filter,
    ) -> Result<Turned, WorldError> {
        Ok(self.make_turn(id, radians, response, filter)?.0)
    }

    /// Makes a turn and logs it. It gives the sensors on the way too.
    pub(super) fn make_turn(
        &mut self,
        id: BodyId,
        radians: f32,
        response: TurnResponse,
        filter: Filter,
    ) -> Result<(Turned, Crossing), WorldError> {
        let body = self.unattached_body(id)?;
        if !radians.is_finite() {
            return Err(WorldError::NonFiniteAngle);
        }
        let solids = Solids::new(self, id, filter);
        let mut mover = Mover::new(body.placed(), solids);
        if let Err(stuck) = begin(&mut mover, id) {
            let pose = body.pose;
            let crossing = Crossing::of_turn(self, id, body.placed(), &[], pose);
            self.arrive(id, &pose, stuck.arrival);
            let turned = Turned {
                pose,
                stopped_by: Some(stuck.crush.pressed_by),
                crush: Some(stuck.crush),
                is_cut_short: stuck.is_cut_short,
            };
            return Ok((turned, crossing));
        }
        let mut turner = Turner {
            shape: mover.shape,
            solids: mover.solids,
            start: mover.shape.pose,
            radians: without_full_turns(radians),
            done: 0.0,
            swings: Vec::new(),
            is_cut_short: false,
        };
        let mut blocker = turner.turn_until_blocked(1.0);
        if blocker.is_some() && response == TurnResponse::PushClear {
            blocker = turner.turn_along_walls();
        }

        let turned = Turned {
            pose: turner.shape.pose,
            stopped_by: blocker.map(|hit| solids.id(hit.key.obstacle)),
            crush: None,
            is_cut_short: turner.is_cut_short || blocker.is_some_and(|hit| hit.is_cut_short),
        };
        let has_moved = turned.pose.position() != body.position();
        let remainder = if has_moved {
            Vec2::ZERO
        } else {
            mover.remainder.round()
        };
        let crossing = Crossing::of_turn(self, id, body.placed(), &turner.swings, turned.pose);
        let hit = blocker.map(|hit| {
            Hit::new(
                hit.key,
                turner.done,
                hit.normal,
                hit.point.round(),
                turned.pose.position(),
            )
        });

        self.arrive(id, &turned.pose, Arrival::Moved(remainder));
        if let Some(wall) = turned.stopped_by {
            self.log(EncounterKind::Hit, [id, wall], hit);
        }
        self.log_sensors(id, &crossing.entered, &crossing.exited);
        Ok((turned, crossing))
    }
}

/// A body in the middle of a turn. It is always clear.
struct Turner<'a> {
    shape: Placed<'a>,
    solids: Solids<'a>,
    /// Every angle is measured from this pose's, so that rounding does not add
    /// up.
    start: Pose,
    radians: f64,
    /// The share of the turn that has been made.
    done: f64,
    /// How it got there, if there are any sensors to meet.
    swings: Vec<Swing>,
    is_cut_short: bool,
}

impl<'a> Turner<'a> {
    fn shape_at(&self, share: f64, position: Vec2) -> Placed<'a> {
        let pose = self
            .start
            .turned(self.radians * share)
            .with_position(position);
        Placed { pose, ..self.shape }
    }

    /// What turning on to the share `goal` would hit, were the body at
    /// `position`.
    fn hits(&self, goal: f64, position: Vec2) -> Vec<TurnHit> {
        let from = self.shape.pose.with_position(position);
        let radians = self.radians * (goal - self.done);
        turn_hits(
            self.shape_at(goal, position),
            &self.solids,
            Turn::OfShape { from, radians },
        )
    }

    /// Turns on the spot towards the share `goal`, and gives what stops it.
    fn turn_until_blocked(&mut self, goal: f64) -> Option<TurnHit> {
        if self.radians == 0.0 {
            return None;
        }
        let position = self.shape.pose.position();
        let hits = self.hits(goal, position);
        let share_at = |time: f64| {
            if time == 1.0 {
                goal
            } else {
                self.done + time * (goal - self.done)
            }
        };
        let time = last_clear_time(hits.first().map_or(1.0, |hit| hit.time), |time| {
            self.is_clear(self.shape_at(share_at(time), position), &hits)
        });
        if time > 0.0 {
            self.advance_to(share_at(time), position);
        }
        hits.first().copied()
    }

    fn advance_to(&mut self, share: f64, position: Vec2) {
        if self.solids.view.bodies.sensors > 0 {
            let from = self.shape.pose;
            let radians = self.radians * (share - self.done);
            self.swings.push(Swing {
                from,
                motion: Motion::new(position - from.position(), radians as f32),
            });
        }
        self.shape = self.shape_at(share, position);
        self.done = share;
    }

    /// Whether `shape` is clear of what is solid, and of the one-way parts
    /// among `hits`.
    fn is_clear(&self, shape: Placed, hits: &[TurnHit]) -> bool {
        let is_sunk = |hit: &TurnHit| {
            let search = self
                .solids
                .all_near_parts(shape, Vec2::ZERO, 0.0, |key, a, b| {
                    if key != hit.key {
                        return ControlFlow::Continue(());
                    }
                    break_if(a.relation(b) == Relation::Overlapping)
                });
            search.is_break()
        };
        self.solids.relation_to(shape) != Relation::Overlapping
            && !hits.iter().any(|hit| hit.is_one_way && is_sunk(hit))
    }

    /// Makes the rest of the turn in steps, and gives what leaves no room for
    /// it.
    fn turn_along_walls(&mut self) -> Option<TurnHit> {
        let mut step = MAX_STEP;
        for _ in 0..BASE_STEPS + (STEPS_PER_RADIAN * self.radians.abs()) as usize {
            if self.done == 1.0 {
                return None;
            }
            let goal = (self.done + step / self.radians.abs()).min(1.0);
            if self.make_step(goal) {
                step = (2.0 * step).min(MAX_STEP);
            } else if step > MIN_STEP {
                step *= 0.5;
            } else if let Some(hit) = self.turn_until_blocked(goal) {
                return Some(hit);
            }
        }
        self.is_cut_short = self.done < 1.0;
        None
    }

    /// Backs away from the walls, turns to the share `goal`, and comes back
    /// against them. It does nothing if there is no room.
    fn make_step(&mut self, goal: f64) -> bool {
        let angle = self.radians.abs() * (goal - self.done);
        let reach = f64::from(self.shape.geometry.reach());
        // A corner can dip into a wall between the ends of a step.
        let clearance = reach * (angle * angle / 8.0 + TURNING);

        let start = self.shape.pose.position();
        let mut mover = Mover::new(self.shape, self.solids);
        let mut position = start;
        for _ in 0..=MAX_BACK_OFFS {
            let Some(hit) = self.hits(goal, position).first().copied() else {
                return self.finish_step(goal, position);
            };
            let distance = hit.depth.max(0.0) + clearance + mover.shape.pose.ulp();
            mover.go(hit.normal * distance, Steering::Slide);
            if mover.offset().length()
                > MAX_LEVERAGE * (angle * reach + clearance + mover.seam_height())
            {
                break;
            }
            position = mover.finish().0;
        }
        false
    }

    fn finish_step(&mut self, goal: f64, position: Vec2) -> bool {
        let turned = self.shape_at(goal, position);
        if !self.is_clear(turned, &[]) {
            return false;
        }
        let mut mover = Mover::new(turned, self.solids);
        mover.go(
            self.shape.pose.position64() - Vec64::from(position),
            Steering::Slide,
        );
        self.advance_to(goal, mover.finish().0);
        true
    }
}
