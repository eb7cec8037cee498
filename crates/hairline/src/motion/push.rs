//! Moves that shove other bodies along.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::moved::Moved;
use super::route::Steering;
use super::turn::TurnResponse;
use crate::math::{Motion, Vec64};
use crate::world::{Body, BodyId, BodyKind, Filter, World, WorldError};

/// A longer chain resists.
const MAX_CHAIN: usize = 256;

/// How often one body can be shoved in one push, which keeps the work in step with the bodies.
const MAX_SHOVES: u8 = 16;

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
}

/// The state of one push.
#[derive(Default)]
pub(super) struct Shoving {
    /// A kinematic pusher. It is in nobody's way, and resisting does not help against it.
    pub driver: Option<BodyId>,
    /// Whether the pusher is a sensor or disabled, and so moves nobody.
    is_ghost: bool,
    chain: Vec<BodyId>,
    /// How often each body has been shoved, and whether it has moved.
    tally: BTreeMap<BodyId, (u8, bool)>,
}

impl World {
    /// Moves a body like [`slide`](Self::slide), but shoves movable bodies along, in chains.
    ///
    /// A chain stops at whatever is fixed, kinematic or [resisting](Body::resisting). A kinematic or fixed
    /// pusher always makes its whole move, and reports what it could not push aside as crushed. A sensor or a
    /// disabled body shoves nothing.
    ///
    /// `motion` is a vector, or a [`Motion`] with a turn, which is made after the move.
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
        self.check_move(id, motion.delta)?;
        if !motion.turn.is_finite() {
            return Err(WorldError::NonFiniteAngle);
        } else if self.body(id)?.kind() != BodyKind::Movable {
            return self.drive(id, motion);
        }
        let pusher = self.body(id)?;
        let mut shoving = Shoving {
            is_ghost: pusher.is_sensor() || !pusher.is_enabled(),
            ..Shoving::default()
        };
        let mut moved = shoving.advance(self, id, motion.delta.into())?;
        if motion.turn != 0.0 {
            moved.position = self
                .turn(id, motion.turn, TurnResponse::PushClear)?
                .pose
                .position();
        }
        Ok(Pushed {
            moved,
            shoved: shoving.shoved(),
            crushed: Vec::new(),
        })
    }
}

impl Shoving {
    pub fn shoved(&self) -> Vec<BodyId> {
        self.tally
            .iter()
            .filter(|(_, (_, has_moved))| *has_moved)
            .map(|(&id, _)| id)
            .collect()
    }

    fn yields(&self, id: BodyId, body: &Body) -> bool {
        let is_movable =
            body.kind() == BodyKind::Movable && (self.driver.is_some() || !body.is_resisting());
        is_movable
            && !self.is_ghost
            && self.chain.len() < MAX_CHAIN
            && !self.chain.contains(&id)
            && self.tally.get(&id).is_none_or(|tally| tally.0 < MAX_SHOVES)
    }

    /// Shoves a body, and gives how far it got.
    pub fn shove(
        &mut self,
        world: &mut World,
        id: BodyId,
        delta: Vec64,
    ) -> Result<Vec64, WorldError> {
        let start = world.body(id)?.pose.position64();
        let step = Vec64::from(self.advance(world, id, delta)?.position) - start;
        let tally = self.tally.entry(id).or_default();
        *tally = (tally.0.saturating_add(1), tally.1 || step != Vec64::ZERO);
        Ok(step)
    }

    /// Plans the move, shoves the first body in the way, and plans again, until nothing more gives.
    fn advance(
        &mut self,
        world: &mut World,
        id: BodyId,
        delta: Vec64,
    ) -> Result<Moved, WorldError> {
        self.chain.push(id);
        let (driver, mut spent) = (self.driver, Vec::new());
        loop {
            let plan = world.plan(
                id,
                delta,
                Steering::SLIDE,
                Filter::ALL.except(driver.as_slice()),
                None,
            )?;
            let (mut route, position, remainder) = (plan.route, plan.position, plan.remainder);
            let rounding = 4.0 * route.grain();
            let bumped = route
                .bumps
                .iter()
                .filter_map(|bump| Some((bump, world.bodies.at(bump.obstacle)?)));
            let mut targets = bumped.filter(|(bump, (other, body))| {
                bump.lost > 0.0 && !spent.contains(other) && self.yields(*other, body)
            });
            let Some((&bump, (other, _))) = targets.next() else {
                // A body that gave way in full, but for rounding, held nothing back.
                let gave_way = |index| {
                    world.bodies.at(index).is_some_and(|(other, _)| {
                        self.tally.get(&other).is_some_and(|tally| tally.1)
                    })
                };
                route
                    .bumps
                    .retain(|bump| bump.lost > rounding || !gave_way(bump.obstacle));
                let moved = Moved::of(world, id, &route, position);
                world.put(id, position, remainder);
                self.chain.pop();
                return Ok(moved);
            };
            // On a slope a body gives way by less than it is shoved, so one that moves is tried again.
            let gained = -self
                .shove(world, other, bump.normal * -bump.lost)?
                .dot(bump.normal);
            if gained <= 0.01 * bump.lost || gained >= bump.lost - rounding {
                spent.push(other);
            }
        }
    }
}
