//! The only routine that moves one body out of another's way.
//!
//! A pusher plans its move. If bodies that yield are in its way, each is shoved
//! and it plans again. A shoved body is a pusher in its turn, so a chain is
//! worked out to its far end and moves from there. Each body is rounded away
//! from its pusher, which leaves the next one room.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::deflect::Steering;
use super::mover::{Shove, Yields};
use super::nearby::Nearby;
use super::solids::Solids;
use super::start::begin_shoved;
use crate::math::tolerance::{MIN_WEDGE, SAME_SURFACE, SEARCH_PADDING};
use crate::math::{Vec2, Vec64};
use crate::query::round_forward;
use crate::world::{Arrival, Body, BodyId, BodyKind, Filter, World};

/// The budget: how often one body is shoved. It keeps the work in step with the
/// number of bodies.
pub(super) const MAX_SHOVES: u32 = 64;

/// A movable pusher squeezes a body along a wall at up to this many times its
/// own speed, which takes a crate up 60° with no loss.
const MAX_SPEEDUP: f64 = 2.0;

/// What came of a shove.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Outcome {
    GaveWay,
    /// It went as far as it could. This body, which does not yield, ended the chain.
    BlockedBy(BodyId),
    /// It did not give way, and nothing was found to be the cause.
    CutShort,
}

/// The state of one push, however many bodies it reaches.
#[derive(Default)]
pub(super) struct Shover {
    /// A kinematic pusher. It is in nobody's way, and resisting does not help against it.
    driver: Option<BodyId>,
    records: BTreeMap<BodyId, Record>,
    /// How often any body has been moved. While this stays the same, so do the answers to shoves.
    pub moves: u32,
    /// How many shoves have given way in full. One may have removed the cause
    /// of an earlier refusal, which is then put to the test again.
    given: u32,
    pub is_cut_short: bool,
}

#[derive(Default)]
struct Record {
    shoves: u32,
    /// Where it was before it was first moved.
    start: Option<Vec2>,
    /// Whether it is waiting for a body farther along the chain.
    is_in_chain: bool,
    /// Whether it has been asked for more than [`MAX_SHOVES`].
    is_spent: bool,
    blocked: Option<Blocked>,
}

impl Record {
    /// The answer of a body that may not be shoved any more.
    fn last_outcome(&self) -> Outcome {
        match self.blocked {
            Some(blocked) => Outcome::BlockedBy(blocked.blocker),
            None => Outcome::CutShort,
        }
    }
}

/// A direction in which a body could not move from where it is.
#[derive(Clone, Copy)]
struct Blocked {
    direction: Vec64,
    blocker: BodyId,
    /// The count of [moves](Shover::moves) by then.
    moves: u32,
}

/// A shove to which a body has given all that it can.
#[derive(Clone, Copy)]
struct Refusal {
    body: BodyId,
    direction: Vec64,
    outcome: Outcome,
    /// The count of [shoves that gave way](Shover::given) by then.
    given: u32,
}

impl Refusal {
    /// Whether it answers for a contact with this normal. A crate that cannot be
    /// pressed into the floor may still be shoved along it.
    fn covers(&self, body: BodyId, normal: Vec64) -> bool {
        self.body == body && self.direction.is_near(-normal, MIN_WEDGE)
    }
}

/// A body in the chain, with the shove that it is under.
struct Link {
    shove: Shove,
    /// Whether it has failed along the contact's normal, and now tries to go
    /// along with its pusher.
    is_carried: bool,
    refusals: Vec<Refusal>,
    /// The shoves that it has asked for, the next one last.
    pending: Vec<Shove>,
}

/// The plan of a shoved body.
enum Plan {
    NeedsRoom(Vec<Shove>),
    Ready { position: Vec2, outcome: Outcome },
}

impl Shover {
    pub fn driven_by(driver: BodyId) -> Self {
        Self {
            driver: Some(driver),
            ..Self::default()
        }
    }

    /// The bodies that have moved, in order, each with where it started.
    pub fn moved(&self) -> impl Iterator<Item = (BodyId, Vec2)> + '_ {
        self.records
            .iter()
            .filter_map(|(&id, record)| Some((id, record.start?)))
    }

    /// Calls `plan` until it asks for no more shoves, and gives its last result.
    /// A sensor or a disabled body is told that nothing yields.
    pub fn make_room<T>(
        &mut self,
        world: &mut World,
        pusher: BodyId,
        mut plan: impl FnMut(&World, Yields) -> (T, Vec<Shove>),
    ) -> T {
        let has_force = world.body(pusher).is_ok_and(has_force);
        let mut refusals = Vec::new();
        loop {
            let (result, shoves) = plan(world, &|obstacle, normal| {
                has_force && self.yields(world, obstacle, normal, &refusals)
            });
            if shoves.is_empty() {
                return result;
            }
            self.records.entry(pusher).or_default().is_in_chain = true;
            for shove in shoves {
                let outcome = self.shove(world, shove);
                self.is_cut_short |= outcome == Outcome::CutShort;
                self.note(&mut refusals, shove, outcome);
            }
        }
    }

    /// Shoves a body, and all that is in its way in turn.
    pub fn shove(&mut self, world: &mut World, shove: Shove) -> Outcome {
        // A chain can be far longer than the call stack is deep.
        let mut chain = match self.link(shove) {
            Ok(link) => vec![link],
            Err(outcome) => return outcome,
        };
        let mut outcome = Outcome::GaveWay;
        while let Some(link) = chain.last_mut() {
            if let Some(next) = link.pending.pop() {
                match self.link(next) {
                    Ok(next) => chain.push(next),
                    Err(outcome) => self.note(&mut link.refusals, next, outcome),
                }
            } else if let Some(finished) = self.work_on(world, link) {
                let shove = link.shove;
                outcome = finished;
                chain.pop();
                if let Some(pusher) = chain.last_mut() {
                    self.note(&mut pusher.refusals, shove, outcome);
                }
            }
        }
        outcome
    }

    fn yields(&self, world: &World, obstacle: u32, normal: Vec64, refusals: &[Refusal]) -> bool {
        let Some((id, body)) = world.bodies.at(obstacle) else {
            return false;
        };
        let is_taken = |record: &Record| record.is_in_chain || record.is_spent;
        self.can_move(body)
            && !self.records.get(&id).is_some_and(is_taken)
            && !refusals
                .iter()
                .any(|refusal| refusal.given == self.given && refusal.covers(id, normal))
    }

    fn note(&mut self, refusals: &mut Vec<Refusal>, shove: Shove, outcome: Outcome) {
        if outcome == Outcome::GaveWay {
            self.given += 1;
        } else {
            refusals.push(Refusal {
                body: shove.body,
                direction: shove.direction,
                outcome,
                given: self.given,
            });
        }
    }

    fn can_move(&self, body: &Body) -> bool {
        body.kind() == BodyKind::Movable && (self.driver.is_some() || !body.is_resisting())
    }

    /// Adds a body to the chain, unless the outcome is known already.
    fn link(&mut self, shove: Shove) -> Result<Link, Outcome> {
        let record = self.records.entry(shove.body).or_default();
        // In a heap against a wall, a body is reached along very many chains.
        if let Some(blocked) = record.blocked
            && blocked.moves == self.moves
            && blocked.direction.is_near(shove.direction, SAME_SURFACE)
        {
            return Err(Outcome::BlockedBy(blocked.blocker));
        } else if record.shoves == MAX_SHOVES {
            record.is_spent = true;
            self.is_cut_short = true;
            return Err(record.last_outcome());
        }
        record.shoves += 1;
        record.is_in_chain = true;
        Ok(Link {
            shove,
            is_carried: false,
            refusals: Vec::new(),
            pending: Vec::new(),
        })
    }

    /// Plans a link's move, and makes it if it needs no room. Gives the outcome
    /// once the link is done.
    fn work_on(&mut self, world: &mut World, link: &mut Link) -> Option<Outcome> {
        let id = link.shove.body;
        let (position, outcome) = match self.plan(world, link) {
            Plan::NeedsRoom(mut shoves) => {
                shoves.reverse();
                link.pending = shoves;
                return None;
            }
            Plan::Ready { position, outcome } => (position, outcome),
        };
        let gained = self.commit(world, id, position).dot(link.shove.direction);

        // A plate that tilts down on a ball cannot press it into the floor, but
        // may well sweep it along.
        let Shove {
            direction,
            distance,
            heading,
            ..
        } = link.shove;
        let is_oblique = heading.dot(direction) > 0.0
            && !heading
                .normalize_or(direction)
                .is_near(direction, SAME_SURFACE);
        if outcome != Outcome::GaveWay && is_oblique && !link.is_carried && gained < distance {
            link.shove.distance -= gained.max(0.0);
            link.is_carried = true;
            link.refusals.clear();
            return None;
        }

        let record = self.records.entry(id).or_default();
        record.is_in_chain = false;
        if let Outcome::BlockedBy(blocker) = outcome {
            record.blocked = Some(Blocked {
                direction,
                blocker,
                moves: self.moves,
            });
        }
        Some(outcome)
    }

    fn plan(&self, world: &World, link: &Link) -> Plan {
        let Shove {
            body: id,
            direction,
            mut distance,
            heading,
        } = link.shove;
        let Ok(body) = world.body(id) else {
            return Plan::Ready {
                position: Vec2::ZERO,
                outcome: Outcome::CutShort,
            };
        };
        let mut nearby = Nearby::new();
        let solids = Solids::new(world, id, Filter::ALL.except(self.driver.as_slice()));
        let solids = solids.listed(body.placed(), SEARCH_PADDING * distance as f32, &mut nearby);
        let yields = |obstacle, normal| self.yields(world, obstacle, normal, &link.refusals);
        let mut mover = match begin_shoved(id, body.placed(), solids) {
            Ok(mover) => mover,
            Err(stuck) => {
                let shoves = stuck.shoves(&yields);
                if !shoves.is_empty() {
                    return Plan::NeedsRoom(shoves);
                }
                let blockers = [stuck.crush.pressed_by, stuck.crush.blocked_by];
                return Plan::Ready {
                    position: body.position(),
                    outcome: self.cause(world, blockers, &link.refusals),
                };
            }
        };
        mover.yields = Some(&yields);
        mover.owed = Vec64::ZERO;

        // Leaving an overlap counts towards the shove.
        let start = mover.shape.pose;
        distance -= direction.dot(start.position64() - body.pose.position64());
        if distance <= 0.0 {
            return Plan::Ready {
                position: start.position(),
                outcome: Outcome::GaveWay,
            };
        }
        // On a slope, rounding can undo a shove of an ulp, so repeats grow.
        let repeats = self.records.get(&id).map_or(0, |record| record.shoves - 1);
        if distance < mover.rounding() {
            distance += f64::from(repeats) * start.ulp();
        }

        if link.is_carried {
            let (along, length) = (heading * (distance / heading.dot(direction))).polar();
            mover.push(round_forward(start, along, length), Steering::Straight);
        } else {
            let max_speedup = if self.driver.is_some() {
                1.0 / MIN_WEDGE
            } else {
                MAX_SPEEDUP
            };
            mover.push(
                round_forward(start, direction, distance),
                Steering::Squeeze { max_speedup },
            );
        }
        if !mover.shoves.is_empty() {
            return Plan::NeedsRoom(mover.shoves);
        }

        let mut outcome = Outcome::GaveWay;
        if mover.offset().dot(direction) < distance && !mover.collisions.is_empty() {
            // What held it back may be behind it by now, and it can be shoved again.
            let mut probe = mover.fork();
            probe.yields = mover.yields;
            probe.push(direction * mover.rounding(), Steering::Straight);
            if !probe.collisions.is_empty() {
                let collisions = probe.collisions.iter().chain(mover.collisions_here());
                let blockers = collisions.map(|collision| solids.id(collision.plane.key.obstacle));
                outcome = self.cause(world, blockers, &link.refusals);
            }
        }
        Plan::Ready {
            position: mover.finish().0,
            outcome,
        }
    }

    /// The first of these bodies that cannot yield, or that leads to one which cannot.
    fn cause(
        &self,
        world: &World,
        blockers: impl IntoIterator<Item = BodyId>,
        refusals: &[Refusal],
    ) -> Outcome {
        for id in blockers {
            if world.body(id).is_ok_and(|body| !self.can_move(body)) {
                return Outcome::BlockedBy(id);
            }
            if let Some(record) = self.records.get(&id).filter(|record| record.is_spent)
                && record.blocked.is_some()
            {
                return record.last_outcome();
            }
            for refusal in refusals.iter().rev() {
                if refusal.body == id && refusal.outcome != Outcome::CutShort {
                    return refusal.outcome;
                }
            }
        }
        Outcome::CutShort
    }

    /// Moves a body, and gives its displacement.
    fn commit(&mut self, world: &mut World, id: BodyId, position: Vec2) -> Vec64 {
        let Ok(pose) = world.body(id).map(Body::pose) else {
            return Vec64::ZERO;
        };
        if position != pose.position() {
            let record = self.records.entry(id).or_default();
            record.start.get_or_insert(pose.position());
            record.blocked = None;
            self.moves += 1;
            let arrival = if self.driver.is_some() {
                Arrival::Driven
            } else {
                Arrival::Moved(Vec2::ZERO)
            };
            world.arrive(id, &pose.with_position(position), arrival);
        }
        Vec64::from(position) - pose.position64()
    }
}

/// Whether a body can shove at all.
pub(super) fn has_force(body: &Body) -> bool {
    body.is_enabled() && !body.is_sensor()
}
