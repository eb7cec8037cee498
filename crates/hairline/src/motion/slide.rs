//! Moves that treat every solid body as a wall.

use super::moved::Moved;
use super::nearby::Nearby;
use super::route::{Route, Steering};
use super::solids::Solids;
use crate::math::{Pose, Vec2, Vec64};
use crate::query::Obstacles;
use crate::world::{BodyId, Filter, World, WorldError};

/// What a move does when it meets a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Response {
    /// Drops the part that goes into the wall, and goes on.
    #[default]
    Slide,
    /// Ends there.
    Stop,
    /// Goes on in the mirrored direction.
    Bounce,
}

/// A move that has been worked out and not yet made.
pub(super) struct Plan<'a> {
    pub route: Route<'a>,
    pub position: Vec2,
    pub remainder: Vec2,
}

impl World {
    /// Moves a body by `delta`, sliding along whatever solid body is in the way.
    ///
    /// A body that starts clear ends clear, and passes through nothing however fast it goes. One that
    /// starts inside something first leaves by the shortest way. Walls stop a body of any kind, a sensor
    /// too. Nothing else is moved: for that, see [`push`](Self::push).
    ///
    /// ```
    /// use hairline::{Body, Shape, Vec2, World};
    ///
    /// let mut world = World::new();
    /// world.insert(Body::fixed(Shape::rect(320.0, 16.0)?).at([160.0, 200.0]))?;
    /// let player = world.insert(Body::new(Shape::rect(16.0, 16.0)?).at([40.0, 100.0]))?;
    /// let moved = world.slide(player, [30.0, 500.0])?;
    /// assert_eq!(moved.position, Vec2::new(70.0, 184.0));
    /// assert_eq!(moved.clip([30.0, 500.0]), Vec2::new(30.0, 0.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn slide(&mut self, id: BodyId, delta: impl Into<[f32; 2]>) -> Result<Moved, WorldError> {
        self.move_by(id, delta, Response::Slide)
    }

    /// Like [`slide`](Self::slide), with a choice of what happens at a wall.
    pub fn move_by(
        &mut self,
        id: BodyId,
        delta: impl Into<[f32; 2]>,
        response: Response,
    ) -> Result<Moved, WorldError> {
        let (moved, remainder) = self.try_move(id, Vec2::of(delta), response)?;
        self.put(id, moved.position, remainder);
        Ok(moved)
    }

    /// What [`move_by`](Self::move_by) would give, without moving anything.
    pub fn preview_move(
        &self,
        id: BodyId,
        delta: impl Into<[f32; 2]>,
        response: Response,
    ) -> Result<Moved, WorldError> {
        self.try_move(id, Vec2::of(delta), response)
            .map(|(moved, _)| moved)
    }

    /// The nearest pose to `wanted`, at its angle, where the body would be clear of every solid body.
    /// Nothing is moved, and the way there is not looked at.
    pub fn nearest_clear_pose(
        &self,
        id: BodyId,
        wanted: impl Into<Pose>,
    ) -> Result<Pose, WorldError> {
        let mover = self
            .body(id)?
            .shape
            .at(WorldError::check_pose(wanted.into())?);
        Ok(Solids::new(self, id, Filter::ALL).free(mover))
    }

    /// Whether the body overlaps none of the solid bodies that it can meet. One-way bodies do not count.
    /// A move keeps this true; [`slide`](Self::slide) by nothing makes it so.
    pub fn is_clear(&self, id: BodyId) -> Result<bool, WorldError> {
        let body = self.body(id)?;
        Ok(Solids::new(self, id, Filter::ALL).admit(body.placed(), body.position()))
    }

    fn try_move(
        &self,
        id: BodyId,
        delta: Vec2,
        response: Response,
    ) -> Result<(Moved, Vec2), WorldError> {
        self.check_move(id, delta)?;
        let steering = match response {
            Response::Slide => Steering::SLIDE,
            Response::Stop => Steering::Stop,
            Response::Bounce => Steering::Bounce,
        };
        let mut nearby = Nearby::new();
        self.list_nearby(id, 1.01 * delta.length(), &mut nearby);
        let plan = self.plan(id, delta.into(), steering, Filter::ALL, Some(&nearby))?;
        Ok((
            Moved::of(self, id, &plan.route, plan.position),
            plan.remainder,
        ))
    }

    pub(super) fn check_move(&self, id: BodyId, delta: Vec2) -> Result<(), WorldError> {
        let farthest =
            self.body(id)?.pose.position64().taxicab() + 2.0 * Vec64::from(delta).taxicab();
        if farthest <= f32::MAX.into() {
            Ok(())
        } else {
            Err(WorldError::NonFiniteMove { delta })
        }
    }

    #[inline]
    pub(super) fn list_nearby<'a>(&'a self, id: BodyId, reach: f32, nearby: &mut Nearby<'a>) {
        if let Ok(body) = self.body(id) {
            nearby.fill(
                &Solids::new(self, id, Filter::ALL).view,
                body.placed(),
                reach,
            );
        }
    }

    /// A route that starts where the body is, or where it is freed to, and what rounding owes it.
    pub(super) fn start_route<'a>(
        &'a self,
        id: BodyId,
        filter: Filter<'a>,
        nearby: Option<&'a Nearby<'a>>,
    ) -> Result<(Route<'a>, Vec2), WorldError> {
        let (body, solids) = (
            self.body(id)?,
            Solids {
                nearby,
                ..Solids::new(self, id, filter)
            },
        );
        let start = solids.free(body.placed());
        let remainder = self
            .bodies
            .slot(id.index)
            .filter(|_| start == body.pose)
            .map_or(Vec2::ZERO, |slot| slot.remainder);
        Ok((Route::new(body.shape.at(start), solids), remainder))
    }

    pub(super) fn plan<'a>(
        &'a self,
        id: BodyId,
        delta: Vec64,
        steering: Steering,
        filter: Filter<'a>,
        nearby: Option<&'a Nearby<'a>>,
    ) -> Result<Plan<'a>, WorldError> {
        let (mut route, remainder) = self.start_route(id, filter, nearby)?;
        let start = route.mover.pose.position();
        if delta == Vec64::ZERO {
            return Ok(Plan {
                route,
                position: start,
                remainder,
            });
        }
        let is_stopped = route.go(delta + remainder.into(), steering).is_some();
        let (position, remainder) = route.finish();
        if !is_stopped {
            return Ok(Plan {
                route,
                position,
                remainder,
            });
        }
        // In a corner, rounding could shake a body between neighbouring positions. So it has to gain.
        let step = Vec64::from(position) - start.into();
        let is_idle = step.dot(delta) <= 0.0 && !matches!(steering, Steering::Bounce);
        Ok(Plan {
            route,
            position: if is_idle { start } else { position },
            remainder: Vec2::ZERO,
        })
    }

    pub(super) fn put(&mut self, id: BodyId, position: Vec2, remainder: Vec2) {
        if let Ok(body) = self.body(id) {
            self.place(id, &body.pose.with_position(position), remainder);
        }
    }
}
