//! Moves that shove other bodies along.

use super::kinematic::drive;
use super::moved::Moved;
use super::options::MoveOptions;
use super::pushed::Pushed;
use super::shove::{Planned, Shover};
use super::slide::{Plan, Request};
use super::turn::TurnResponse;
use crate::math::Motion;
use crate::world::{BodyId, BodyKind, World, WorldError};

impl Planned for Plan {
    fn moved(&self) -> &Moved {
        &self.moved
    }
}

impl World {
    /// Moves a body like [`slide`](Self::slide), but shoves movable bodies
    /// along, in chains.
    ///
    /// ```
    /// use hairline::{Body, Shape, World};
    ///
    /// let mut world = World::new();
    /// let square = Shape::rect(16.0, 16.0)?;
    /// let player = world.insert(Body::new(square.clone()))?;
    /// let crate_ = world.insert(Body::new(square.clone()).at([20.0, 0.0]))?;
    /// world.insert(Body::fixed(square).at([50.0, 0.0]))?;
    /// assert_eq!(world.push(player, [100.0, 0.0])?.shoved, [crate_]);
    /// assert_eq!(world.body(crate_)?.position().x, 34.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// A chain stops at whatever is fixed, kinematic or
    /// [resisting](crate::Body::resisting). Nothing stops a kinematic or fixed
    /// pusher, which reports what it could not push aside as crushed. It falls
    /// short only by a rounding, or if it is
    /// [cut short](crate::Moved::is_cut_short). A sensor or a disabled body
    /// shoves nothing.
    ///
    /// `motion` is a vector, or a [`Motion`] with a turn, which is made after
    /// the move. A kinematic or fixed pusher's turn shoves too. A movable
    /// pusher's is a [`turn`](Self::turn) with [`TurnResponse::PushClear`].
    pub fn push(&mut self, id: BodyId, motion: impl Into<Motion>) -> Result<Pushed, WorldError> {
        self.push_with(id, motion, MoveOptions::new())
    }

    /// Like [`push`](Self::push), with the options of
    /// [`move_with`](Self::move_with). The pusher passes through the bodies
    /// that the filter leaves out, and does not shove them. The bodies that it
    /// does shove still meet them.
    ///
    /// Nothing stops a kinematic or fixed pusher, so only the filter matters to
    /// it.
    pub fn push_with(
        &mut self,
        id: BodyId,
        motion: impl Into<Motion>,
        options: MoveOptions,
    ) -> Result<Pushed, WorldError> {
        self.push_by(id, motion.into(), options)
    }

    fn push_by(
        &mut self,
        id: BodyId,
        motion: Motion,
        options: MoveOptions,
    ) -> Result<Pushed, WorldError> {
        let pusher = self.check_move(id, motion.delta)?.clone();
        let request = Request::new(id, motion.delta, options)?;
        if !motion.turn.is_finite() {
            return Err(WorldError::NonFiniteAngle);
        }
        if pusher.kind() != BodyKind::Movable {
            return Ok(drive(self, id, &pusher, motion, options.filter));
        }

        let mut shover = Shover::default();
        let plan = shover.make_room(self, id, |world, yields| {
            world.plan(
                &pusher,
                Request {
                    yields: Some(yields),
                    ..request
                },
            )
        });
        self.put(id, plan.moved.position, plan.arrival);
        let mut moved = plan.moved;
        moved.is_cut_short |= shover.is_cut_short;
        let shoved = shover.report(self, id);
        self.log_move(id, &moved);
        if motion.turn != 0.0 {
            let (turned, crossing) =
                self.make_turn(id, motion.turn, TurnResponse::PushClear, options.filter)?;
            moved.position = turned.pose.position();
            moved.is_cut_short |= turned.is_cut_short;
            moved.add_crossing(crossing);
        }
        Ok(Pushed {
            moved,
            shoved,
            ..Pushed::default()
        })
    }
}
