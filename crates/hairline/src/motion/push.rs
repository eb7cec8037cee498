//! Moves that shove other bodies along.

use alloc::vec::Vec;

use super::crush::Crush;
use super::kinematic::drive;
use super::moved::Moved;
use super::shove::Shover;
use super::slide::Request;
use super::turn::TurnResponse;
use crate::math::Motion;
use crate::world::{BodyId, BodyKind, World, WorldError};

/// What came of a push.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pushed {
    /// The pusher's own move. Its hits are the bodies that held it back.
    pub moved: Moved,
    /// The bodies that were moved, in the order of their handles.
    pub shoved: Vec<BodyId>,
    /// The bodies that a kinematic pusher left nowhere to go. They stay clear of the walls, and so may
    /// overlap the pusher.
    pub crushed: Vec<BodyId>,
    /// For each of those, in the same order, what blocked its way.
    pub crushes: Vec<Crush>,
}

impl World {
    /// Moves a body like [`slide`](Self::slide), but shoves movable bodies along, in chains.
    ///
    /// A chain stops at whatever is fixed, kinematic or [resisting](crate::Body::resisting). Nothing stops a
    /// kinematic or fixed pusher, which reports what it could not push aside as crushed. It falls short only by
    /// a rounding, or if it is [cut short](Moved::is_cut_short). A sensor or a disabled body shoves nothing.
    ///
    /// `motion` is a vector, or a [`Motion`] with a turn, which is made after the move. A kinematic or fixed
    /// pusher's turn shoves too. A movable pusher's is a [`turn`](Self::turn) with [`TurnResponse::PushClear`].
    ///
    /// ```
    /// use hairline::{Body, Shape, World};
    ///
    /// let (mut world, square) = (World::new(), Shape::rect(16.0, 16.0)?);
    /// let player = world.insert(Body::new(square.clone()))?;
    /// let crate_ = world.insert(Body::new(square.clone()).at([20.0, 0.0]))?;
    /// world.insert(Body::fixed(square).at([50.0, 0.0]))?;
    /// assert_eq!(world.push(player, [100.0, 0.0])?.shoved, [crate_]);
    /// assert_eq!(world.body(crate_)?.position().x, 34.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn push(&mut self, id: BodyId, motion: impl Into<Motion>) -> Result<Pushed, WorldError> {
        self.push_by(id, motion.into())
    }

    fn push_by(&mut self, id: BodyId, motion: Motion) -> Result<Pushed, WorldError> {
        let pusher = self.check_move(id, motion.delta)?.clone();
        if !motion.turn.is_finite() {
            return Err(WorldError::NonFiniteAngle);
        }
        if pusher.kind() != BodyKind::Movable {
            let driven = drive(self, id, &pusher, motion);
            return Ok(Pushed {
                moved: driven.moved,
                shoved: driven.shoved,
                crushed: driven.crushes.iter().map(|crush| crush.body).collect(),
                crushes: driven.crushes,
            });
        }

        let mut shover = Shover::default();
        let plan = shover.make_room(self, id, |world, yields| {
            let request = Request::slide(id, motion.delta.into());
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
        if motion.turn != 0.0 {
            let turned = self.turn(id, motion.turn, TurnResponse::PushClear)?;
            moved.position = turned.pose.position();
            moved.is_cut_short |= turned.is_cut_short;
        }
        let shoved = shover.moved().map(|(id, _)| id).collect();
        Ok(Pushed {
            moved,
            shoved,
            ..Pushed::default()
        })
    }
}
