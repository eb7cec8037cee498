//! A walker's step, as its phases.

use alloc::vec::Vec;

use super::drop::NONE_DROPPED;
use super::limits::Limits;
use super::settings::Walker;
use super::walk::Walk;
use super::walked::Walked;
use crate::math::{Rect, Vec2, Vec64};
use crate::motion::escape::Stuck;
use crate::motion::moved::Moved;
use crate::motion::mover::{Mover, Shove, Yields};
use crate::motion::nearby::Nearby;
use crate::motion::overlap::overlaps;
use crate::motion::shove::{Planned, Shover};
use crate::motion::solids::Solids;
use crate::motion::start::begin;
use crate::query::PairKey;
use crate::world::{Arrival, Body, Filter, World, WorldError};

/// What is left to do about a step that has been worked out.
struct Pending {
    /// How the body comes to its end.
    arrival: Arrival,
    /// If there are any, the step does not hold, and is to be worked out again
    /// after them.
    shoves: Vec<Shove>,
}

/// A step to work out.
#[derive(Clone, Copy)]
struct Request<'a> {
    body: &'a Body,
    /// What it stands on. A walker that shoves its own floor must not be
    /// carried by that as well, so this is from before any shove.
    floor: Option<&'a Body>,
    limits: Limits,
    delta: Vec2,
    filter: Filter<'a>,
    yields: Option<Yields<'a>>,
}

/// The box that a step's path stays in, unless it is carried or climbs several
/// stairs.
#[inline]
fn likely_shifts(limits: &Limits, run: f64, rise: f64) -> Rect {
    let across = Rect::from_corners(Vec2::ZERO, (limits.forward() * run).round());
    let descent = run.abs() * limits.max_slope.gradient;
    let height = (limits.up * (descent + limits.snap_distance(run) + rise.abs())).round();
    let height = Vec2::new(height.x.abs(), height.y.abs());
    Rect::from_min_max(across.min() - height, across.max() + height)
}

impl Planned for Walked {
    fn moved(&self) -> &Moved {
        &self.moved
    }
}

impl Walker {
    /// Moves the body by `delta`: its velocity, gravity included, times the
    /// frame's time.
    ///
    /// On the floor, the part across `up` is the distance along the ground,
    /// whatever the slope. Move platforms first, with [`World::push`].
    pub fn step(
        &mut self,
        world: &mut World,
        delta: impl Into<[f32; 2]>,
    ) -> Result<Walked, WorldError> {
        self.step_filtered(world, delta, Filter::ALL)
    }

    /// Like [`step`](Self::step), but only the bodies that pass a
    /// [filter](crate::MoveOptions::with_filter) are solid to it. That lets it
    /// dash past enemies.
    pub fn step_filtered(
        &mut self,
        world: &mut World,
        delta: impl Into<[f32; 2]>,
        filter: Filter,
    ) -> Result<Walked, WorldError> {
        self.step_by(world, Vec2::of(delta), filter.solid().met_by(self.body))
    }

    fn step_by(
        &mut self,
        world: &mut World,
        delta: Vec2,
        filter: Filter,
    ) -> Result<Walked, WorldError> {
        let body = world.check_move(self.body, delta)?;
        let limits = Limits::new(
            self.up,
            self.max_slope,
            self.step_height,
            self.corner_correction,
        )?;
        let floor = self
            .support
            .and_then(|support| support.floor(world, body, filter));
        let mut pending = Pending {
            arrival: Arrival::Walked(Vec2::ZERO),
            shoves: Vec::new(),
        };
        let walked = if self.pushes {
            // The shoves change the world, so these cannot be borrowed from it.
            let body = body.clone();
            let floor = floor.cloned();
            let request = Request {
                body: &body,
                floor: floor.as_ref(),
                limits,
                delta,
                filter,
                yields: None,
            };
            self.plan_with_shoves(world, request, &mut pending)
        } else {
            let request = Request {
                body,
                floor,
                limits,
                delta,
                filter,
                yields: None,
            };
            self.plan(world, &request, &mut pending)
        };
        world.put(self.body, walked.moved.position, pending.arrival);
        world.log_move(self.body, &walked.moved);
        Ok(walked)
    }

    /// Works out a step, and leaves the walker as it is after that.
    fn plan(&mut self, world: &World, request: &Request, pending: &mut Pending) -> Walked {
        let Request {
            body,
            floor,
            limits,
            delta,
            filter,
            yields,
        } = *request;
        let [run, rise] = limits.run_and_rise(delta.into());
        let mut nearby = Nearby::new();
        let solids = Solids::new(world, self.body, filter);
        let solids = solids.listed(
            body.placed(),
            likely_shifts(&limits, run, rise),
            &mut nearby,
        );
        let mut walk = Walk::new(Mover::new(body.placed(), solids), limits);
        if let Err(stuck) = begin(&mut walk.mover, self.body) {
            return self.plan_crushed(world, request, walk.mover.solids, stuck, pending);
        }
        walk.mover.yields = yields;

        let is_carried = walk.ride_platform(world, self.body, self.support, floor);
        let dropped =
            walk.platforms_to_pass(world, self.body, &self.dropping, self.wants_to_drop, rise);
        walk.leave_ground(&dropped, rise);
        walk.run_along_ground(run, self.snaps);
        walk.rise_or_fall(rise);
        let is_moving = is_carried || (run != 0.0 && walk.wall.is_none());
        let (position, remainder) = walk.finish(is_moving);

        self.support = walk.support(position, remainder);
        self.wants_to_drop &= rise == 0.0 && self.is_on_floor();
        let still_dropped = if self.is_on_floor() {
            &NONE_DROPPED
        } else {
            &dropped
        };
        self.dropping
            .remember(still_dropped, body.placed().moved_to(position), limits.up);
        pending.arrival = Arrival::Walked(remainder);
        pending.shoves = core::mem::take(&mut walk.mover.shoves);
        walk.classify_contacts(world, Moved::of(world, self.body, &walk.mover, position))
    }

    /// Shoves what is in the way of a step, and works the step out.
    fn plan_with_shoves(
        &mut self,
        world: &mut World,
        request: Request,
        pending: &mut Pending,
    ) -> Walked {
        let before = *self;
        let mut shover = Shover::default();
        let mut walked = shover.make_room(world, self.body, |world, yields| {
            // What it can stand on, it walks over.
            let yields = |obstacle, normal: Vec64| {
                !request.limits.is_floor(normal) && yields(obstacle, normal)
            };
            let request = Request {
                yields: Some(&yields),
                ..request
            };
            *self = before;
            let walked = self.plan(world, &request, pending);
            (walked, core::mem::take(&mut pending.shoves))
        });
        walked.shoved = shover.report(world, self.body);
        walked.moved.is_cut_short |= shover.is_cut_short;
        walked
    }

    /// The step of a body that has no way out. It stays, on its floor if it has
    /// one.
    #[cold]
    fn plan_crushed(
        &mut self,
        world: &World,
        request: &Request,
        solids: Solids,
        stuck: Stuck,
        pending: &mut Pending,
    ) -> Walked {
        let shape = request.body.placed();
        let overlaps = overlaps(shape, &solids);
        let is_entered = |key: PairKey| overlaps.iter().any(|overlap| overlap.key == key);
        let mut walk = Walk::new(
            Mover::new(shape, solids.passing(&is_entered)),
            request.limits,
        );
        let moved = Moved::of_crush(world, &walk.mover, &stuck);
        walk.land(0.0);

        self.support = walk.support(moved.position, Vec2::ZERO);
        pending.arrival = stuck.arrival;
        if let Some(yields) = request.yields {
            pending.shoves = stuck.shoves(yields);
        }
        walk.classify_contacts(world, moved)
    }
}
