//! Parts the bodies that overlap.
//!
//! Pairs are pushed apart one at a time, the deepest first, in rounds. Each
//! push is a slide against the bodies that cannot give way, so nothing ends in
//! a wall. A heap would only creep towards the answer, so later rounds
//! overshoot. A body that is still caught after that is taken to the nearest
//! free place.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::crush::Crush;
use super::mover::Mover;
use super::slide::Request;
use super::solids::Solids;
use super::start::overlaps;
use crate::math::{Vec2, Vec64, sqrt64};
use crate::query::{Goal, depenetrate};
use crate::world::{Arrival, Body, BodyId, BodyKind, Filter, World};

/// The budget of rounds.
const MAX_ROUNDS: u32 = 2000;

/// Rounds that push by the depth and no more, which is enough for lone pairs
/// and short rows.
const PLAIN_ROUNDS: u32 = 4;

/// Over this many rounds more, the overshoot grows to its full size.
const OVERSHOOT_ROUNDS: u32 = 32;

/// The full overshoot, as a share of a pair's depth. At 1 it would never
/// settle.
const DEPTH_OVERSHOOT: f64 = 0.9;

/// This share of the smaller body's reach is added, to finish off shallow
/// overlaps.
const SIZE_OVERSHOOT: f64 = 2e-3;

/// The rounds end when [`PATIENCE`] of them have not brought the total depth
/// below this share of what it was.
const PROGRESS: f64 = 0.95;
const PATIENCE: u32 = 40;

/// The budget of searches for a free place that find none.
const MAX_FAILED_SEARCHES: u32 = 16;

/// Fewer bodies than this at one point are parted well enough by their pushes.
const MIN_STACK: usize = 3;

/// A sunflower's radius over the root of its bodies' area. They would just fit
/// at 1/√π, which is 0.56, and the rounds make up the rest.
const SUNFLOWER_SPACING: f64 = 0.5;

/// Turning by this angle again and again spreads points most evenly: π(3 − √5).
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

/// What came of [`World::separate`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Separated {
    /// The pairs that still overlap for want of room, in the order of their
    /// handles.
    pub stuck: Vec<[BodyId; 2]>,
    /// For those pairs, in the same order, what is in the way. If it was cut
    /// short, some may have none.
    pub crushes: Vec<Crush>,
    /// Whether a budget of work ran out, so that there may be room for some of
    /// those pairs.
    pub is_cut_short: bool,
}

impl World {
    /// Moves overlapping movable bodies apart, and out of the walls.
    ///
    /// ```
    /// use hairline::{Body, Shape, World};
    ///
    /// let mut world = World::new();
    /// let ball = Body::new(Shape::circle(5.0)?);
    /// let left = world.insert(ball.clone().at([-3.0, 0.0]))?;
    /// let right = world.insert(ball.at([3.0, 0.0]))?;
    ///
    /// assert!(world.separate().stuck.is_empty());
    /// assert!(world.is_clear(left)? && world.is_clear(right)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// Two movable bodies share the push, the heavier moving less; a
    /// [resisting](Body::resisting) one gives way only to walls. Nothing is
    /// pushed into or through a fixed or kinematic body. Out of several walls,
    /// a body takes the one shortest way out of them all. Sensors and one-way
    /// bodies take no part.
    pub fn separate(&mut self) -> Separated {
        let taking_part = self.bodies().filter(|(_, body)| takes_part(body));
        let bodies: BTreeSet<BodyId> = taking_part.map(|(id, _)| id).collect();
        let mut crowd = Crowd {
            world: self,
            blockers: BTreeMap::new(),
            is_cut_short: false,
        };

        let mut in_walls = Vec::new();
        for &id in &bodies {
            in_walls.extend(crowd.slide(id, Vec64::ZERO));
        }
        let mut pairs = crowd.pairs_of(&bodies);
        if crowd.spread_stacks(&pairs) {
            pairs = crowd.pairs_of(&bodies);
        }
        pairs = crowd.push_apart(pairs);
        crowd.find_free_places(&pairs);
        pairs = crowd.pairs_of(&bodies_of(&pairs));

        let mut stuck: BTreeMap<[BodyId; 2], Option<Crush>> = BTreeMap::new();
        for Pair { ids: [a, b], .. } in pairs {
            stuck.insert(
                [a.min(b), a.max(b)],
                crowd.crush_of(a, b).or(crowd.crush_of(b, a)),
            );
        }
        for crush in in_walls
            .iter()
            .flat_map(|crush| crowd.crushes_in_walls(crush))
        {
            let Crush {
                body, pressed_by, ..
            } = crush;
            stuck.insert([body.min(pressed_by), body.max(pressed_by)], Some(crush));
        }
        Separated {
            crushes: stuck.values().copied().flatten().collect(),
            is_cut_short: (crowd.is_cut_short && !stuck.is_empty())
                || stuck.values().any(Option::is_none),
            stuck: stuck.into_keys().collect(),
        }
    }
}

fn takes_part(body: &Body) -> bool {
    body.kind() == BodyKind::Movable
        && body.is_enabled()
        && !body.is_sensor()
        && body.solid_side().is_none()
}

fn is_wall(_: BodyId, body: &Body) -> bool {
    body.kind() != BodyKind::Movable
}

/// Orders bodies by where and what they are, so that a mirror image or another
/// order of insertion changes only exact ties.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Rank {
    distances_from_axes: [f32; 2],
    position: [f32; 2],
    direction: [f32; 2],
    reach: f32,
}

fn rank(body: &Body) -> Rank {
    let position: [f32; 2] = body.position().into();
    Rank {
        distances_from_axes: position.map(f32::abs),
        position,
        direction: body.pose.direction().into(),
        reach: body.shape.0.reach(),
    }
}

fn compare<T: PartialOrd>(a: T, b: T) -> Ordering {
    a.partial_cmp(&b).unwrap_or(Ordering::Equal)
}

/// Two bodies that overlap, in the order of their ranks.
struct Pair {
    ids: [BodyId; 2],
    ranks: [Rank; 2],
    depth: f32,
}

fn bodies_of(pairs: &[Pair]) -> BTreeSet<BodyId> {
    pairs.iter().flat_map(|pair| pair.ids).collect()
}

struct Crowd<'a> {
    world: &'a mut World,
    /// For a body that has been held back, the cause, which may have reached it
    /// through others.
    blockers: BTreeMap<BodyId, BodyId>,
    is_cut_short: bool,
}

impl Crowd<'_> {
    /// The overlapping pairs that these bodies are in, the deepest first.
    fn pairs_of(&self, ids: &BTreeSet<BodyId>) -> Vec<Pair> {
        let is_rival = |_, body: &Body| takes_part(body);
        let mut pairs = Vec::new();
        for &id in ids {
            let Ok(body) = self.world.body(id) else {
                continue;
            };
            for other in self
                .world
                .overlapping(body.placed(), Filter::ALL.when(&is_rival).met_by(id))
            {
                let is_listed = other < id && ids.contains(&other);
                if !is_listed && let Ok(rival) = self.world.body(other) {
                    let mut pair = [(id, body), (other, rival)];
                    pair.sort_by(|a, b| compare((rank(a.1), a.0), (rank(b.1), b.0)));
                    let contact = pair[0].1.placed().contact(pair[1].1.placed());
                    pairs.push(Pair {
                        ids: pair.map(|(id, _)| id),
                        ranks: pair.map(|(_, body)| rank(body)),
                        depth: contact.map_or(0.0, |contact| contact.depth),
                    });
                }
            }
        }
        pairs.sort_unstable_by(|a, b| {
            compare((-a.depth, a.ranks, a.ids), (-b.depth, b.ranks, b.ids))
        });
        pairs
    }

    /// Lays out the bodies that share one point like the seeds of a sunflower.
    /// Their pushes would all be along one line. Returns whether there were
    /// any.
    fn spread_stacks(&mut self, pairs: &[Pair]) -> bool {
        let mut stacks: BTreeMap<[u32; 2], BTreeSet<BodyId>> = BTreeMap::new();
        for pair in pairs
            .iter()
            .filter(|pair| pair.ranks[0].position == pair.ranks[1].position)
        {
            for id in pair.ids {
                if let Ok(body) = self.world.body(id)
                    && !body.is_resisting()
                {
                    stacks
                        .entry(body.position().canonical().to_bits())
                        .or_default()
                        .insert(id);
                }
            }
        }
        stacks.retain(|_, stack| stack.len() >= MIN_STACK);
        for stack in stacks.values() {
            let mut bodies: Vec<_> = stack
                .iter()
                .filter_map(|&id| Some((self.world.body(id).ok()?, id)))
                .map(|(body, id)| (rank(body), id, body.placed().width()))
                .collect();
            bodies.sort_by(|a, b| compare(a, b));
            let mut area = 0.0;
            for (count, (_, id, width)) in (0u32..).zip(bodies) {
                let direction = Vec64::from_angle(GOLDEN_ANGLE * f64::from(count));
                self.slide(id, direction * (SUNFLOWER_SPACING * sqrt64(area)));
                area += width * width;
            }
        }
        !stacks.is_empty()
    }

    /// Runs the rounds, and gives the pairs that are left.
    fn push_apart(&mut self, mut pairs: Vec<Pair>) -> Vec<Pair> {
        let mut least_depth = f64::INFINITY;
        let mut deadline = PATIENCE;
        let mut is_at_rest = false;
        for round in 0..MAX_ROUNDS {
            let total_depth: f64 = pairs.iter().map(|pair| f64::from(pair.depth)).sum();
            if total_depth < PROGRESS * least_depth {
                least_depth = total_depth;
                deadline = round + PATIENCE;
            }
            if pairs.is_empty() || round >= deadline {
                break;
            }
            let late_rounds = round.saturating_sub(PLAIN_ROUNDS).min(OVERSHOOT_ROUNDS);
            for pair in &pairs {
                self.part(
                    pair.ids,
                    f64::from(late_rounds) / f64::from(OVERSHOOT_ROUNDS),
                );
            }
            let last_ranks: Vec<_> = pairs.iter().map(|pair| pair.ranks).collect();
            pairs = self.pairs_of(&bodies_of(&pairs));
            is_at_rest = pairs.iter().map(|pair| pair.ranks).eq(last_ranks);
        }
        // While bodies still move, more rounds might have found room.
        self.is_cut_short |= !pairs.is_empty() && !is_at_rest;
        pairs
    }

    /// Pushes one pair apart, with this share of the full overshoot.
    fn part(&mut self, [a, b]: [BodyId; 2], overshoot: f64) {
        let (Ok(first), Ok(second)) = (self.world.body(a), self.world.body(b)) else {
            return;
        };
        let contact = first.placed().contact(second.placed());
        let Some(contact) = contact.filter(|contact| contact.depth > 0.0) else {
            return;
        };
        let mut givers = [(a, b, first.is_resisting()), (b, a, second.is_resisting())];
        for (id, other, resists) in givers {
            let cause = if resists {
                Some(id)
            } else {
                self.blockers.get(&id).copied()
            };
            if let Some(cause) = cause {
                self.blockers.entry(other).or_insert(cause);
            }
        }

        // The share of the push that the first body takes.
        let share = match (first.is_resisting(), second.is_resisting()) {
            (true, true) => return,
            (true, false) => 0.0,
            (false, true) => 1.0,
            (false, false) => {
                f64::from(second.weight())
                    / (f64::from(first.weight()) + f64::from(second.weight()))
            }
        };
        let depth = f64::from(contact.depth);
        let size = f64::from(first.shape.0.reach().min(second.shape.0.reach()));
        let distance = depth + overshoot * (DEPTH_OVERSHOOT * depth + SIZE_OVERSHOOT * size);
        let normal = Vec64::from(contact.normal);
        self.nudge(a, normal * (distance * share));
        self.nudge(b, normal * (distance * (share - 1.0)));

        // Whatever a wall or rounding kept from one of them, the other makes
        // up.
        if share < 0.5 {
            givers.reverse();
        }
        for (id, other, resists) in givers {
            if !resists && let (Ok(body), Ok(other)) = (self.world.body(id), self.world.body(other))
            {
                let free = body.placed().pushed_out_of(other.placed());
                self.nudge(id, free.position64() - body.pose.position64());
            }
        }
    }

    fn nudge(&mut self, id: BodyId, delta: Vec64) {
        if delta != Vec64::ZERO {
            self.slide(id, delta);
        }
    }

    /// Slides a body among the walls alone. Gives the crush if it is stuck in
    /// one.
    fn slide(&mut self, id: BodyId, delta: Vec64) -> Option<Crush> {
        let body = self.world.body(id).ok()?;
        let request = Request {
            filter: Filter::ALL.when(&is_wall),
            ..Request::slide(id, delta)
        };
        let (plan, _) = self.world.plan(body, request);
        self.is_cut_short |= plan.moved.is_cut_short;
        let last_hit = plan.moved.hits.last().map(|hit| hit.body);
        if let Some(wall) = plan.moved.crush.map(|crush| crush.blocked_by).or(last_hit) {
            self.blockers.insert(id, wall);
        }
        if plan.moved.crush.is_some() {
            self.world.put(id, plan.moved.position, plan.arrival);
        } else if plan.moved.position != body.position() {
            self.world
                .put(id, plan.moved.position, Arrival::Moved(Vec2::ZERO));
        }
        plan.moved.crush
    }

    /// Takes one body of each pair to a free place.
    fn find_free_places(&mut self, pairs: &[Pair]) {
        let mut failed = BTreeSet::new();
        for pair in pairs {
            for id in pair.ids {
                let is_caught =
                    !failed.contains(&id) && !self.pairs_of(&BTreeSet::from([id])).is_empty();
                if !is_caught || self.world.body(id).is_ok_and(Body::is_resisting) {
                    continue;
                }
                if failed.len() == MAX_FAILED_SEARCHES as usize {
                    self.is_cut_short = true;
                    return;
                }
                match self.free_place(id) {
                    Some(position) => self.world.put(id, position, Arrival::Moved(Vec2::ZERO)),
                    None => _ = failed.insert(id),
                }
            }
        }
    }

    /// The nearest position that is clear of everything, with no wall on the
    /// way to it.
    fn free_place(&mut self, id: BodyId) -> Option<Vec2> {
        let shape = self.world.body(id).ok()?.placed();
        if self
            .world
            .bodies
            .slot(id.index)?
            .crush_direction()
            .is_some()
        {
            return None;
        }
        let walls = Solids::new(self.world, id, Filter::ALL.when(&is_wall));
        let is_reachable = |offset| Mover::new(shape, walls).can_slide_to(offset, 1);
        let everything = Solids::new(self.world, id, Filter::ALL).held_at(shape, Vec64::ZERO);
        let goal = Goal::Reachable {
            limit: f64::INFINITY,
            is_reachable: &is_reachable,
        };
        let found = depenetrate(shape, &everything, goal);
        self.is_cut_short |= found.is_cut_short;
        Some(found.exit?.position)
    }

    /// A body's `deepest` crush, and one for each other wall that it is in.
    fn crushes_in_walls(&self, deepest: &Crush) -> Vec<Crush> {
        let mut crushes = vec![*deepest];
        let Ok(body) = self.world.body(deepest.body) else {
            return crushes;
        };
        let walls = Solids::new(self.world, deepest.body, Filter::ALL.when(&is_wall));
        for overlap in overlaps(body.placed(), &walls) {
            let wall = walls.id(overlap.key.obstacle);
            if wall != deepest.pressed_by {
                crushes.push(Crush {
                    body: deepest.body,
                    pressed_by: wall,
                    blocked_by: deepest.pressed_by,
                });
            }
        }
        crushes
    }

    fn crush_of(&self, body: BodyId, pressed_by: BodyId) -> Option<Crush> {
        let blocked_by = *self.blockers.get(&body)?;
        Some(Crush {
            body,
            pressed_by,
            blocked_by,
        })
    }
}
