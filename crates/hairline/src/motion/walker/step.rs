//! A walker's step, as its phases.

use alloc::vec::Vec;

use super::drop::Dropping;
use super::limits::Limits;
use super::settings::Walker;
use super::walk::Walk;
use super::walked::Walked;
use crate::math::tolerance::SEARCH_PADDING;
use crate::math::{Vec2, Vec64};
use crate::motion::moved::Moved;
use crate::motion::mover::{Mover, Shove, Yields};
use crate::motion::nearby::Nearby;
use crate::motion::shove::Shover;
use crate::motion::solids::Solids;
use crate::motion::start::{Stuck, begin, overlaps};
use crate::query::PairKey;
use crate::world::{Arrival, Body, Filter, World, WorldError};

/// Parts are listed within this many times a step's length, which covers the
/// snap after a run at the default slope. Past the list, the world is searched.
const LISTED_LENGTHS: f32 = 2.5;

/// A step that has been worked out and not yet made.
struct Plan {
    walked: Walked,
    arrival: Arrival,
    /// The walker as the step leaves it.
    walker: Walker,
}

/// A step to work out.
#[derive(Clone, Copy)]
struct Request<'a> {
    body: &'a Body,
    /// What it stands on. A walker that shoves its own floor must not be carried
    /// by that as well, so this is from before any shove.
    floor: Option<&'a Body>,
    limits: Limits,
    delta: Vec2,
    yields: Option<Yields<'a>>,
}

impl<'a> Request<'a> {
    fn new(body: &'a Body, floor: Option<&'a Body>, limits: Limits, delta: Vec2) -> Self {
        Self {
            body,
            floor,
            limits,
            delta,
            yields: None,
        }
    }
}

impl Walker {
    /// Moves the body by `delta`: its velocity, gravity included, times the frame's time.
    ///
    /// On the floor, the part across `up` is the distance along the ground, whatever the slope. Move
    /// platforms first, with [`World::push`].
    pub fn step(
        &mut self,
        world: &mut World,
        delta: impl Into<[f32; 2]>,
    ) -> Result<Walked, WorldError> {
        self.step_by(world, Vec2::of(delta))
    }

    fn step_by(&mut self, world: &mut World, delta: Vec2) -> Result<Walked, WorldError> {
        let body = world.check_move(self.body, delta)?;
        let limits = Limits::new(self.up, self.max_slope, self.step_height)?;
        let floor = self
            .support
            .and_then(|support| support.floor(world, self.body, body));
        let plan = if self.pushes {
            // The shoves change the world, so these cannot be borrowed from it.
            let body = body.clone();
            let floor = floor.cloned();
            self.plan_with_shoves(world, Request::new(&body, floor.as_ref(), limits, delta))
        } else {
            self.plan(world, Request::new(body, floor, limits, delta)).0
        };
        world.put(self.body, plan.walked.moved.position, plan.arrival);
        *self = plan.walker;
        Ok(plan.walked)
    }

    /// Works out a step. The plan holds only if no shoves come with it.
    fn plan(&self, world: &World, request: Request) -> (Plan, Vec<Shove>) {
        let Request {
            body,
            floor,
            limits,
            delta,
            yields,
        } = request;
        let [run, rise] = limits.run_and_rise(delta.into());
        let mut nearby = Nearby::new();
        let reach = LISTED_LENGTHS * (delta.x.abs() + delta.y.abs())
            + SEARCH_PADDING * limits.step_height as f32;
        let solids =
            Solids::new(world, self.body, Filter::ALL).listed(body.placed(), reach, &mut nearby);
        let mut walk = match begin(self.body, body.placed(), solids) {
            Ok(mover) => Walk::new(mover, limits),
            Err(stuck) => return self.plan_crushed(world, request, solids, stuck),
        };
        walk.mover.yields = yields;

        let is_carried = walk.ride_platform(world, self.body, self.support, floor);
        let dropped =
            walk.platforms_to_pass(world, self.body, &self.dropping, self.wants_to_drop, rise);
        walk.leave_ground(&dropped, rise);
        walk.run_along_ground(run, self.snaps);
        walk.rise_or_fall(rise);
        let is_moving = is_carried || (run != 0.0 && walk.wall.is_none());
        let (position, remainder) = walk.finish(is_moving);
        let walked =
            walk.classify_contacts(world, Moved::of(world, self.body, &walk.mover, position));

        let mut walker = Self {
            support: walk.support(position, remainder),
            wants_to_drop: self.wants_to_drop && rise == 0.0 && walked.is_on_floor(),
            dropping: Dropping::default(),
            ..*self
        };
        if !walked.is_on_floor() {
            walker.dropping = Dropping::after(dropped, body.placed().moved_to(position), limits.up);
        }
        (
            Plan {
                walked,
                arrival: Arrival::Walked(remainder),
                walker,
            },
            walk.mover.shoves,
        )
    }

    /// Shoves what is in the way of a step, and works the step out.
    fn plan_with_shoves(&self, world: &mut World, request: Request) -> Plan {
        let mut shover = Shover::default();
        let mut plan = shover.make_room(world, self.body, |world, yields| {
            // What it can stand on, it walks over.
            let yields = |obstacle, normal: Vec64| {
                !request.limits.is_floor(normal) && yields(obstacle, normal)
            };
            let request = Request {
                yields: Some(&yields),
                ..request
            };
            self.plan(world, request)
        });
        plan.walked.shoved = shover.moved().map(|(id, _)| id).collect();
        plan.walked.moved.is_cut_short |= shover.is_cut_short;
        plan
    }

    /// The step of a body that has no way out. It stays, on its floor if it has one.
    fn plan_crushed(
        &self,
        world: &World,
        request: Request,
        solids: Solids,
        stuck: Stuck,
    ) -> (Plan, Vec<Shove>) {
        let shape = request.body.placed();
        let overlaps = overlaps(shape, &solids);
        let is_entered = |key: PairKey| overlaps.iter().any(|overlap| overlap.key == key);
        let mut walk = Walk::new(
            Mover::new(shape, solids.passing(&is_entered)),
            request.limits,
        );
        let moved = Moved::of_crush(world, &walk.mover, &stuck);
        walk.land(0.0);

        let walker = Self {
            support: walk.support(moved.position, Vec2::ZERO),
            ..*self
        };
        let plan = Plan {
            walked: walk.classify_contacts(world, moved),
            arrival: stuck.arrival,
            walker,
        };
        (
            plan,
            request
                .yields
                .map_or_else(Vec::new, |yields| stuck.shoves(yields)),
        )
    }
}
