//! The only routine that moves bodies out of a pusher's way.
//!
//! A pusher plans its move. If bodies that yield are in its way, each is shoved
//! and it plans again. A shoved body is a pusher in its turn, so a chain is
//! worked out to its far end and moves from there. Each body is rounded away
//! from its pusher, which leaves the next one room. If the chains branch again
//! and again, the bodies are a `heap`, and are first moved along as one.
//!
//! The planning ends because each shove counts against its body's
//! [`MAX_SHOVES`] or against the [`HeapBudget`], or else adds to the pusher's
//! [`Refusals`], which have a budget too.

use alloc::boxed::Box;
use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;

use super::heap::{self, Heap, HeapBudget};
use super::moved::Moved;
use super::mover::{Shove, Yields};
use super::refusal::{Outcome, Refusals};
use super::shoved::{self, MAX_SPEEDUP, Plan, Planning, Request};
use crate::math::tolerance::{SAME_SURFACE, STANDING_SEAMS};
use crate::math::{Vec2, Vec64};
use crate::world::{Arrival, Body, BodyId, BodyKind, BodyMap, Filter, World};

/// The budget: how often one body is shoved. It keeps the work in step with the
/// number of bodies.
const MAX_SHOVES: u32 = 64;

/// The state of one push, however many bodies it reaches.
#[derive(Default)]
pub(super) struct Shover {
    /// A kinematic pusher. It is in nobody's way, and resisting does not help
    /// against it.
    driver: Option<BodyId>,
    /// The pushers in the chain whose plans start by leaving an overlap. Where
    /// the world still has them, they are in nobody's way either.
    freed: BTreeSet<BodyId>,
    records: BodyMap<Record>,
    /// The shoves of a driver's round, each with where its body was when the
    /// round began.
    round: Vec<(Shove, Vec64)>,
    /// How often any body has been moved. While this stays the same, so do the
    /// answers to shoves.
    pub moves: u32,
    /// How many shoves have given way in full or by more than a rounding, which
    /// is what makes [`Refusals`] lapse.
    successes: u32,
    budget: HeapBudget,
    /// The moves that ran into anything, to be logged if the push stands.
    pub reports: Vec<(BodyId, Moved)>,
    pub is_cut_short: bool,
}

#[derive(Default)]
struct Record {
    shoves: u32,
    /// Where it was before it was first moved.
    start: Option<Vec2>,
    /// Whether it is waiting for a body farther along the chain.
    is_in_chain: bool,
    /// Whether it has been asked for more than a budget allows.
    is_spent: bool,
    /// Boxed to keep a record small, since most bodies of a heap have none.
    blocked: Option<Box<Blocked>>,
    /// What held it back when it was last moved along with a heap.
    heap_blocker: Option<BodyId>,
}

/// A body's last answer. Other pushers get the same without another plan, as
/// long as no body has moved. In a heap against a wall, a body is reached along
/// very many chains.
struct Blocked {
    direction: Vec64,
    blocker: BodyId,
    /// The count of [moves](Shover::moves) by then.
    moves: u32,
}

/// A body in the chain, with the shove that it is under.
struct Link {
    shove: Shove,
    /// What stopped it along the contact's normal, if it now tries to go along
    /// with its pusher.
    first_outcome: Option<Outcome>,
    refusals: Refusals,
    /// The shoves that it has asked for, the next one last.
    pending: Vec<Shove>,
    /// The first body that it has shoved.
    first_target: Option<BodyId>,
    /// Whether it has shoved another too, which makes it a *fork*.
    has_forked: bool,
    /// The number of forks before it in the chain.
    forks: u32,
}

impl Link {
    /// Notes that it shoves a body, and gives the number of forks before that.
    fn note_target(&mut self, target: BodyId) -> u32 {
        match self.first_target {
            None => self.first_target = Some(target),
            Some(first) if first != target => self.has_forked = true,
            Some(_) => {}
        }
        self.forks + u32::from(self.has_forked)
    }
}

/// A pusher's move, as it has been worked out.
pub(super) trait Planned {
    fn moved(&self) -> &Moved;
}

impl Shover {
    pub fn driven_by(driver: BodyId) -> Self {
        Self {
            driver: Some(driver),
            budget: HeapBudget::DRIVEN,
            ..Self::default()
        }
    }

    /// The bodies that have moved, in order, each with where it started.
    pub fn moved(&self) -> impl Iterator<Item = (BodyId, Vec2)> + '_ {
        self.records
            .iter()
            .filter_map(|(id, record)| Some((id, record.start?)))
    }

    /// Logs what the shoves of a `pusher` came to, and gives the bodies that
    /// have moved.
    pub fn report(&self, world: &mut World, pusher: BodyId) -> Vec<BodyId> {
        let shoved: Vec<_> = self.moved().map(|(id, _)| id).collect();
        world.log_shoves(pusher, &shoved, &self.reports);
        shoved
    }

    /// Calls `plan` until it asks for no more shoves, and gives its last
    /// result. A sensor or a disabled body is told that nothing yields.
    pub fn make_room<T: Planned>(
        &mut self,
        world: &mut World,
        pusher: BodyId,
        mut plan: impl FnMut(&World, Yields) -> (T, Vec<Shove>),
    ) -> T {
        let has_force = world.body(pusher).is_ok_and(has_force);
        let mut refusals = Refusals::default();
        loop {
            let (result, shoves) = plan(world, &|obstacle, normal| {
                has_force && self.yields(world, obstacle, normal, &refusals)
            });
            if shoves.is_empty() {
                return result;
            }
            self.note_freeing(world, pusher, result.moved().freed_by.unwrap_or_default());
            self.records.get_or_default(pusher).is_in_chain = true;
            for shove in shoves {
                let outcome = self.shove(world, shove);
                self.is_cut_short |= outcome == Outcome::CutShort;
                self.note(&mut refusals, shove, outcome);
            }
        }
    }

    /// Notes the shoves that a driver is about to make. If one meets a heap,
    /// the heap goes along for all of them at once. Moved for each in turn, it
    /// would spend the budget many times over.
    pub fn begin_round(&mut self, world: &World, shoves: &[Shove]) {
        self.round.clear();
        for &shove in shoves {
            if let Ok(body) = world.body(shove.body) {
                self.round.push((shove, body.pose.position64()));
            }
        }
    }

    /// Shoves a body, and all that is in its way in turn.
    pub fn shove(&mut self, world: &mut World, shove: Shove) -> Outcome {
        if !self.budget.has_met_a_heap() {
            let outcome = self.shove_chain(world, shove, HeapBudget::has_met_a_heap);
            if !self.budget.has_met_a_heap() || outcome != Outcome::CutShort {
                return outcome;
            }
        }
        let mut rest = shove;
        if self.heap_blocker_of(shove.body).is_none() {
            rest.distance -= self.move_heap(world, shove).max(0.0);
        }
        if rest.distance <= 0.0 {
            return Outcome::GaveWay;
        }
        let outcome = if self.budget.sweeps_left == 0 {
            Outcome::CutShort
        } else {
            self.shove_chain(world, rest, |_| false)
        };
        self.is_cut_short |= outcome == Outcome::CutShort;
        // A heap that can neither go along nor scatter is crushed. Otherwise a
        // press would stall on it for good.
        match self.heap_blocker_of(shove.body) {
            Some(blocker) if outcome == Outcome::CutShort => Outcome::BlockedBy(blocker),
            _ => outcome,
        }
    }

    fn heap_blocker_of(&self, id: BodyId) -> Option<BodyId> {
        self.records.get(id)?.heap_blocker
    }

    /// Moves a body and all that is ahead of it along with their pusher, as far
    /// as they can go. Gives what that gains in the direction of the shove.
    fn move_heap(&mut self, world: &mut World, shove: Shove) -> f64 {
        // Along a heading that only glances, the heap would have to go very
        // far.
        let heading = shove.heading.normalize_or(shove.direction);
        let is_head_on = heading.dot(shove.direction) >= 1.0 / MAX_SPEEDUP;
        let direction = if is_head_on { heading } else { shove.direction };
        let is_obstacle = |other, body: &Body| self.is_obstacle(world, other, body);
        // A body that has had all its shoves can still go along.
        let is_waiting = |id| {
            self.records
                .get(id)
                .is_some_and(|record| record.is_in_chain)
        };
        let yields = |id, body: &Body| self.can_move(body) && !is_waiting(id);
        let request = heap::Request {
            shoved: &self.heap_starts(world, shove, direction),
            direction,
            filter: Filter::ALL.when(&is_obstacle),
            yields: &yields,
            max_sweeps: self.budget.sweeps_left,
        };
        let mut heap = Heap::plan(world, &request);
        self.budget.sweeps_left -= heap.sweeps();

        let mut gained = 0.0;
        for (id, distance) in heap.moves() {
            let is_obstacle = |other, body: &Body| self.is_obstacle(world, other, body);
            let filter = Filter::ALL.when(&is_obstacle);
            let Some((moved, blockers)) = heap.plan_move(world, (id, distance), filter) else {
                continue;
            };
            let cause = blockers
                .iter()
                .find_map(|&blocker| match world.body(blocker) {
                    Ok(body) if !self.can_move(body) => Some(blocker),
                    _ => self.heap_blocker_of(blocker),
                });
            self.records.get_or_default(id).heap_blocker = cause;
            let displacement = self.commit(world, id, moved);
            if id == shove.body {
                gained = displacement.dot(shove.direction);
            }
        }
        gained
    }

    /// The bodies that a heap's move starts from, each with how far it has to go
    /// in a `direction`. They are the body of the `shove`, and those of the
    /// round's other shoves that the direction helps.
    fn heap_starts(&self, world: &World, shove: Shove, direction: Vec64) -> Vec<(BodyId, f64)> {
        let mut shoved = vec![(shove.body, shove.distance / direction.dot(shove.direction))];
        for &(other, start) in &self.round {
            let Ok(body) = world.body(other.body) else {
                continue;
            };
            let gained = (body.pose.position64() - start).dot(other.direction);
            let alignment = direction.dot(other.direction);
            let is_blocked = self.heap_blocker_of(other.body).is_some();
            if other.body != shove.body && !is_blocked && alignment >= 1.0 / MAX_SPEEDUP {
                shoved.push((other.body, (other.distance - gained) / alignment));
            }
        }
        shoved
    }

    /// Shoves body after body along the contacts' normals. It is cut short,
    /// with the rest unmoved, as soon as the budget `must_stop` it.
    fn shove_chain(
        &mut self,
        world: &mut World,
        shove: Shove,
        must_stop: fn(&HeapBudget) -> bool,
    ) -> Outcome {
        // A chain can be far longer than the call stack is deep.
        let mut chain = match self.link(world, shove, 0) {
            Ok(link) => vec![link],
            Err(outcome) => return outcome,
        };
        let mut outcome = Outcome::GaveWay;
        while let Some(link) = chain.last_mut() {
            if must_stop(&self.budget) {
                for link in chain {
                    self.records.get_or_default(link.shove.body).is_in_chain = false;
                    self.freed.remove(&link.shove.body);
                }
                return Outcome::CutShort;
            } else if let Some(next) = link.pending.pop() {
                let forks = link.note_target(next.body);
                match self.link(world, next, forks) {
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

    fn yields(&self, world: &World, obstacle: u32, normal: Vec64, refusals: &Refusals) -> bool {
        let Some((id, body)) = world.bodies.at(obstacle) else {
            return false;
        };
        let is_taken = |record: &Record| record.is_in_chain || record.is_spent;
        self.can_move(body)
            && !self.records.get(id).is_some_and(is_taken)
            && !refusals.has_refused(id, normal, self.successes)
    }

    /// Whether a body is in the way of those that are shoved. A driver is not,
    /// and nor is what hangs from any pusher.
    fn is_obstacle(&self, world: &World, id: BodyId, body: &Body) -> bool {
        if !body.is_attached() {
            return Some(id) != self.driver && !self.freed.contains(&id);
        }
        let owner = world.bodies.root_owner(id);
        let is_pushing = self
            .records
            .get(owner)
            .is_some_and(|record| record.is_in_chain);
        !is_pushing && Some(owner) != self.driver
    }

    /// Notes how far a pusher's latest plan takes it before its move.
    fn note_freeing(&mut self, world: &World, pusher: BodyId, freed_by: Vec2) {
        if f64::from(freed_by.length()) > rounding_of(world, pusher) {
            self.freed.insert(pusher);
        } else {
            self.freed.remove(&pusher);
        }
    }

    fn note(&mut self, refusals: &mut Refusals, shove: Shove, outcome: Outcome) {
        if outcome == Outcome::GaveWay {
            self.successes += 1;
        } else {
            refusals.add(shove, outcome, self.successes);
        }
    }

    fn can_move(&self, body: &Body) -> bool {
        body.acting_kind() == BodyKind::Movable && (self.driver.is_some() || !body.is_resisting())
    }

    /// Adds a body to the chain, unless the outcome is known already.
    fn link(&mut self, world: &World, shove: Shove, forks: u32) -> Result<Link, Outcome> {
        let record = self.records.get_or_default(shove.body);
        if let Some(blocked) = &record.blocked
            && blocked.moves == self.moves
            && blocked.direction.is_near(shove.direction, SAME_SURFACE)
        {
            return Err(Outcome::BlockedBy(blocked.blocker));
        } else if self.budget.is_spent() {
            // What blocked it before may have nothing to do with this shove.
            record.blocked = None;
            record.is_spent = true;
            self.is_cut_short = true;
            return Err(Outcome::CutShort);
        } else if record.shoves == MAX_SHOVES {
            record.is_spent = true;
            self.is_cut_short = true;
            let blocker = record.blocked.as_ref().map(|blocked| blocked.blocker);
            return Err(blocker.map_or(Outcome::CutShort, Outcome::BlockedBy));
        }
        self.budget
            .count_shove(forks, shove.distance <= rounding_of(world, shove.body));
        record.shoves += 1;
        record.is_in_chain = true;
        Ok(Link {
            shove,
            first_outcome: None,
            refusals: Refusals::default(),
            pending: Vec::new(),
            first_target: None,
            has_forked: false,
            forks,
        })
    }

    /// Plans a link's move, and makes it if it needs no room. Gives the outcome
    /// once the link is done.
    fn work_on(&mut self, world: &mut World, link: &mut Link) -> Option<Outcome> {
        let id = link.shove.body;
        let Ok(body) = world.body(id) else {
            return Some(Outcome::CutShort);
        };
        let is_obstacle = |other, body: &Body| self.is_obstacle(world, other, body);
        let request = Request {
            shove: link.shove,
            is_carried: link.first_outcome.is_some(),
            repeats: self.records.get(id).map_or(0, |record| record.shoves - 1),
            is_driven: self.driver.is_some(),
            filter: Filter::ALL.when(&is_obstacle),
            yields: &|obstacle, normal| self.yields(world, obstacle, normal, &link.refusals),
        };
        let Planning {
            plan,
            is_in_several,
        } = shoved::plan(world, body, &request);
        if is_in_several {
            self.budget.count_search();
        }
        let (moved, outcome) = match plan {
            Plan::NeedsRoom {
                mut shoves,
                freed_by,
            } => {
                self.note_freeing(world, id, freed_by);
                shoves.reverse();
                link.pending = shoves;
                return None;
            }
            Plan::Ready { moved, blockers } => {
                self.freed.remove(&id);
                (moved, self.outcome(world, &blockers, &link.refusals))
            }
        };
        let displacement = self.commit(world, id, moved);
        let gained = displacement.dot(link.shove.direction);

        // A plate that tilts down on a ball cannot press it into the floor, but
        // may well sweep it along.
        let Shove {
            direction,
            distance,
            ..
        } = link.shove;
        if outcome != Outcome::GaveWay
            && is_oblique(&link.shove)
            && link.first_outcome.is_none()
            && gained < distance
        {
            link.shove.distance -= gained.max(0.0);
            link.first_outcome = Some(outcome);
            link.refusals = Refusals::default();
            return None;
        }

        // A second try that gains nothing has learnt nothing either.
        let outcome = match link.first_outcome {
            Some(first) if gained <= 0.0 => first,
            _ => outcome,
        };
        let record = self.records.get_or_default(id);
        record.is_in_chain = false;
        // Being carried may have taken it past what blocked it.
        let was_carried = link.first_outcome.is_some() && displacement != Vec64::ZERO;
        if let Outcome::BlockedBy(blocker) = outcome
            && !was_carried
        {
            record.blocked = Some(Box::new(Blocked {
                direction,
                blocker,
                moves: self.moves,
            }));
        }
        Some(outcome)
    }

    /// What it comes to that these bodies hold one back. The cause is the first
    /// of them that cannot yield, or that leads to one which cannot.
    fn outcome(&self, world: &World, blockers: &[BodyId], refusals: &Refusals) -> Outcome {
        if blockers.is_empty() {
            return Outcome::GaveWay;
        }
        for &id in blockers {
            if world.body(id).is_ok_and(|body| !self.can_move(body)) {
                return Outcome::BlockedBy(id);
            }
            if let Some(Record {
                is_spent: true,
                blocked: Some(blocked),
                ..
            }) = self.records.get(id)
            {
                return Outcome::BlockedBy(blocked.blocker);
            }
            if let Some(blocker) = refusals.blocker_of(id) {
                return Outcome::BlockedBy(blocker);
            }
        }
        Outcome::CutShort
    }

    /// Moves a body, and gives its displacement.
    fn commit(&mut self, world: &mut World, id: BodyId, moved: Moved) -> Vec64 {
        self.is_cut_short |= moved.is_cut_short;
        let position = moved.position;
        if !(moved.hits.is_empty() && moved.entered.is_empty() && moved.exited.is_empty()) {
            self.reports.push((id, moved));
        }
        let Ok(pose) = world.body(id).map(Body::pose) else {
            return Vec64::ZERO;
        };
        let rounding = rounding_of(world, id);
        if position != pose.position() {
            let record = self.records.get_or_default(id);
            record.start.get_or_insert(pose.position());
            record.blocked = None;
            self.moves += 1;
            let arrival = if self.driver.is_some() {
                Arrival::Shoved
            } else {
                Arrival::Moved(Vec2::ZERO)
            };
            world.arrive(id, &pose.with_position(position), arrival);
        }
        let displacement = Vec64::from(position) - pose.position64();
        if displacement.length() > rounding {
            self.successes += 1;
        }
        displacement
    }
}

/// The longest move of a body that can only be rounding.
fn rounding_of(world: &World, id: BodyId) -> f64 {
    world
        .body(id)
        .map_or(0.0, |body| STANDING_SEAMS * body.placed().seam_height())
}

/// Whether going along with the pusher is another way to make room.
fn is_oblique(shove: &Shove) -> bool {
    let heading = shove.heading.normalize_or(shove.direction);
    shove.heading.dot(shove.direction) > 0.0 && !heading.is_near(shove.direction, SAME_SURFACE)
}

/// Whether a body can shove at all.
pub(super) fn has_force(body: &Body) -> bool {
    body.is_enabled() && !body.is_sensor()
}
