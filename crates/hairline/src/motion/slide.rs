//! Moves that treat every solid body as a wall.

use alloc::vec::Vec;

use super::deflect::Steering;
use super::moved::Moved;
use super::mover::{Mover, Shove, Yields, kept_remainder};
use super::nearby::{Nearby, shifts_within};
use super::options::{MoveOptions, Response};
use super::sensors::{Crossing, Path};
use super::solids::Solids;
use super::start::{begin, begin_clear};
use crate::index::Bvh;
use crate::math::{Vec2, Vec64};
use crate::query::Obstacles;
use crate::world::{Arrival, Body, BodyId, Filter, World, WorldError};

/// A tree of obstacles takes a look at every dynamic body. It pays if there are
/// no more of those than this for each move.
const SLOTS_PER_MOVE: usize = 4;

/// A move that has been worked out and not yet made.
pub(super) struct Plan {
    pub moved: Moved,
    pub arrival: Arrival,
}

/// A move to work out.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub id: BodyId,
    pub delta: Vec64,
    pub steering: Steering<'a>,
    /// The bodies that are in its way.
    pub filter: Filter<'a>,
    pub corner_correction: f64,
    pub yields: Option<Yields<'a>>,
    /// Whether the sensors on its way are wanted.
    pub lists_sensors: bool,
    /// See [`Solids::searching`].
    pub dynamic_tree: Option<&'a Bvh>,
}

impl<'a> Request<'a> {
    /// A move with a game's options, if they are in range.
    pub fn new(id: BodyId, delta: Vec2, options: MoveOptions<'a>) -> Result<Self, WorldError> {
        Ok(Self {
            id,
            delta: delta.into(),
            steering: options.response.steering(),
            filter: options.filter,
            corner_correction: WorldError::check_corner_correction(options.corner_correction)?,
            yields: None,
            lists_sensors: true,
            dynamic_tree: None,
        })
    }

    /// A slide among all the solid bodies.
    pub fn slide(id: BodyId, delta: Vec64) -> Self {
        Self {
            id,
            delta,
            steering: Steering::Slide,
            filter: Filter::ALL,
            corner_correction: 0.0,
            yields: None,
            lists_sensors: true,
            dynamic_tree: None,
        }
    }
}

impl World {
    /// Moves a body by `delta`, sliding along whatever solid body is in the
    /// way.
    ///
    /// ```
    /// use hairline::{Body, Shape, Vec2, World};
    ///
    /// let mut world = World::new();
    /// world.insert(Body::fixed(Shape::rect(320.0, 16.0)?).at([160.0, 200.0]))?;
    /// let player = Body::new(Shape::rect(16.0, 16.0)?).at([40.0, 100.0]);
    /// let player = world.insert(player)?;
    /// let moved = world.slide(player, [30.0, 500.0])?;
    /// assert_eq!(moved.position, Vec2::new(70.0, 184.0));
    /// assert_eq!(moved.clip([30.0, 500.0]), Vec2::new(30.0, 0.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// A body that starts clear ends clear, and passes through nothing however
    /// fast it goes. One that starts inside something first leaves it, or else
    /// stays and reports a [crush](Moved::crush). Walls stop a body of any
    /// kind, a sensor too. Nothing else is moved: for that, see
    /// [`push`](Self::push).
    pub fn slide(&mut self, id: BodyId, delta: impl Into<[f32; 2]>) -> Result<Moved, WorldError> {
        self.move_by(id, delta, Response::Slide)
    }

    /// Like [`slide`](Self::slide), with a choice of what happens at a wall.
    ///
    /// ```
    /// use hairline::{Body, Response, Shape, World};
    ///
    /// let mut world = World::new();
    /// world.insert(Body::fixed(Shape::rect(2.0, 50.0)?).at([12.0, 0.0]))?;
    /// let ball = world.insert(Body::new(Shape::circle(1.0)?))?;
    ///
    /// let moved = world.move_by(ball, [16.0, 0.0], Response::Bounce)?;
    /// assert_eq!(moved.position.x, 4.0); // 10 to the wall, and 6 back
    /// assert_eq!(moved.reflect([16.0, 0.0]).x, -16.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn move_by(
        &mut self,
        id: BodyId,
        delta: impl Into<[f32; 2]>,
        response: Response,
    ) -> Result<Moved, WorldError> {
        self.move_with(id, delta, MoveOptions::new().with_response(response))
    }

    /// Like [`slide`](Self::slide), with a choice of what stops the body, what
    /// happens then, and how far it may slip round a corner.
    ///
    /// ```
    /// use hairline::{Body, MoveOptions, Shape, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let jamb = Body::fixed(Shape::rect(16.0, 16.0)?);
    /// world.insert(jamb.clone().at([20.0, -16.0]))?;
    /// world.insert(jamb.at([20.0, 16.0]))?;
    /// let player = Body::new(Shape::rect(14.0, 14.0)?).at([0.0, 1.5]);
    /// let player = world.insert(player)?;
    ///
    /// let forgiving = MoveOptions::new().with_corner_correction(3.0);
    /// let moved = world.move_with(player, [40.0, 0.0], forgiving)?;
    /// assert_eq!(moved.position, Vec2::new(40.0, 1.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn move_with(
        &mut self,
        id: BodyId,
        delta: impl Into<[f32; 2]>,
        options: MoveOptions,
    ) -> Result<Moved, WorldError> {
        let delta = Vec2::of(delta);
        self.check_move(id, delta)?;
        self.make(Request::new(id, delta, options)?)
    }

    /// Does what [`move_with`](Self::move_with) would for each body in turn,
    /// and gives the results in the same order. If any handle or move is bad,
    /// no body is moved.
    ///
    /// For a horde, let only the walls stop these moves, and then call
    /// [`separate_with`](Self::separate_with).
    pub fn move_all(
        &mut self,
        moves: &[(BodyId, impl Copy + Into<[f32; 2]>)],
        options: MoveOptions,
    ) -> Result<Vec<Moved>, WorldError> {
        let corner_correction = WorldError::check_corner_correction(options.corner_correction)?;
        // A body may be listed more than once.
        let mut travel = 0.0;
        for &(id, delta) in moves {
            let delta = Vec2::of(delta);
            self.check_move_after(id, delta, travel)?;
            travel += Vec64::from(delta).taxicab() + corner_correction;
        }

        let dynamic_tree = self.tree_of_obstacles(moves, options.filter);
        let mut results = Vec::with_capacity(moves.len());
        for &(id, delta) in moves {
            let request = Request {
                dynamic_tree: dynamic_tree.as_ref(),
                ..Request::new(id, Vec2::of(delta), options)?
            };
            results.push(self.make(request)?);
        }
        Ok(results)
    }

    /// A [tree](Self::tree_of) of what may stop these moves, if that is worth
    /// building and none of them would outdate it.
    fn tree_of_obstacles<T>(&self, moves: &[(BodyId, T)], filter: Filter) -> Option<Bvh> {
        let [dynamic_slots, _] = self.bodies.slot_counts();
        if moves.len() < dynamic_slots / SLOTS_PER_MOVE {
            return None;
        }
        let filter = filter.solid();
        for &(id, _) in moves {
            if filter.may_admit(&self.bodies, id, self.body(id).ok()?) {
                return None;
            }
        }
        self.tree_of(filter)
    }

    /// What [`move_by`](Self::move_by) would give, without moving anything.
    pub fn preview_move(
        &self,
        id: BodyId,
        delta: impl Into<[f32; 2]>,
        response: Response,
    ) -> Result<Moved, WorldError> {
        self.preview_move_with(id, delta, MoveOptions::new().with_response(response))
    }

    /// What [`move_with`](Self::move_with) would give, without moving anything.
    pub fn preview_move_with(
        &self,
        id: BodyId,
        delta: impl Into<[f32; 2]>,
        options: MoveOptions,
    ) -> Result<Moved, WorldError> {
        let delta = Vec2::of(delta);
        let body = self.check_move(id, delta)?;
        let (plan, _) = self.plan(body, Request::new(id, delta, options)?);
        Ok(plan.moved)
    }

    /// Makes a move that has been checked.
    fn make(&mut self, request: Request) -> Result<Moved, WorldError> {
        let (plan, _) = self.plan(self.body(request.id)?, request);
        self.put(request.id, plan.moved.position, plan.arrival);
        self.log_move(request.id, &plan.moved);
        Ok(plan.moved)
    }

    /// The body, if it is live and not attached, and the move cannot take it
    /// out of the range of f32.
    #[inline]
    pub(super) fn check_move(&self, id: BodyId, delta: Vec2) -> Result<&Body, WorldError> {
        self.check_move_after(id, delta, 0.0)
    }

    /// The same if it may first `travel` this far.
    fn check_move_after(&self, id: BodyId, delta: Vec2, travel: f64) -> Result<&Body, WorldError> {
        let body = self.unattached_body(id)?;
        let farthest =
            body.pose.position64().taxicab() + 2.0 * (travel + Vec64::from(delta).taxicab());
        if farthest <= f32::MAX.into() {
            Ok(body)
        } else {
            Err(WorldError::NonFiniteMove { delta })
        }
    }

    /// Works out a move of `body`. The plan holds only if no shoves come with
    /// it.
    pub(super) fn plan(&self, body: &Body, request: Request) -> (Plan, Vec<Shove>) {
        let Request {
            id,
            delta,
            steering,
            filter,
            corner_correction,
            yields,
            lists_sensors,
            dynamic_tree,
        } = request;
        let mut nearby = Nearby::new();
        let solids = Solids::new(self, id, filter)
            .searching(dynamic_tree)
            .listed(body.placed(), shifts_within(delta.length()), &mut nearby);
        if solids.are_all_far()
            && let Some(plan) = self.plan_in_the_open(body, &request)
        {
            return (plan, Vec::new());
        }
        let mut mover = Mover::new(body.placed(), solids);
        // A move by nothing is there to make the body clear.
        let start = if delta == Vec64::ZERO {
            begin_clear(&mut mover, id)
        } else {
            begin(&mut mover, id)
        };
        if let Err(stuck) = start {
            let plan = Plan {
                moved: Moved::of_crush(self, &mover, &stuck),
                arrival: stuck.arrival,
            };
            return (
                plan,
                yields.map_or_else(Vec::new, |yields| stuck.shoves(yields)),
            );
        }
        mover.yields = yields;
        mover.corner_correction = corner_correction;

        let start = mover.shape.pose.position();
        let mut position = start;
        let mut remainder = mover.remainder.round();
        if delta != Vec64::ZERO {
            let wanted = delta + core::mem::take(&mut mover.remainder);
            let is_stopped = mover.go_shoving(wanted, steering).is_some();
            (position, remainder) = mover.finish();
            if is_stopped {
                remainder = Vec2::ZERO;
                // In a corner, rounding could shake a body between neighbouring
                // positions. So it has to gain.
                let gain = (Vec64::from(position) - start.into()).dot(delta);
                let may_lose =
                    matches!(steering, Steering::Bounce) || mover.corrected_by().is_some();
                if gain <= 0.0 && !may_lose {
                    position = start;
                }
            }
        }
        let moved = if lists_sensors {
            Moved::of(self, id, &mover, position)
        } else {
            Moved::without_sensors(self, id, &mover, position)
        };
        (
            Plan {
                moved,
                arrival: Arrival::Moved(remainder),
            },
            mover.shoves,
        )
    }

    /// What a [`Mover`] makes of a move with nothing near it, for a fraction of
    /// the cost. Most of a horde's moves are such. `None` if it is no plain
    /// one.
    #[inline]
    fn plan_in_the_open(&self, body: &Body, request: &Request) -> Option<Plan> {
        // The list of nearby parts has room for this too: it is under a seam.
        let remainder = self.bodies.slot(request.id.index)?.remainder();
        let wanted = request.delta + remainder.into();
        let start = body.pose.position64();
        let position = (start + wanted).round();
        if request.delta == Vec64::ZERO || !position.is_finite() {
            return None;
        }
        let mut crossing = Crossing::default();
        if request.lists_sensors {
            let waypoints = [Vec64::ZERO, wanted];
            crossing = Crossing::of_path(
                self,
                request.id,
                &Path::new(body.placed(), &waypoints, position),
            );
        }
        debug_assert!(
            Solids::new(self, request.id, request.filter).is_clear_at(body.placed(), position)
        );
        let rounded_off = wanted - (Vec64::from(position) - start);
        Some(Plan {
            moved: Moved {
                position,
                sensors: crossing.sensors,
                entered: crossing.entered,
                exited: crossing.exited,
                ..Moved::default()
            },
            arrival: Arrival::Moved(kept_remainder(
                body.pose.with_position(position),
                rounded_off,
            )),
        })
    }
}
