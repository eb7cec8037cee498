//! Parts the bodies that overlap, until none do.
//!
//! Heaps are laid out and dense crowds are loosened first. The pairs that are
//! left are pushed apart one at a time, the deepest first, in rounds. Each push
//! is a slide against the bodies that cannot give way, so nothing ends in a
//! wall. A cluster would only creep towards the answer, so later rounds
//! overshoot. A body that is still caught after that is taken to the nearest
//! free place.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::coincident::{Sunflower, spread_coincident};
use super::crowds::loosen;
use super::give_way::{Immovables, share_of_push};
use super::separated::{Separated, StuckPairs};
use crate::math::tolerance::SEPARATION_SLOP;
use crate::math::{Vec2, Vec64, stable_sort};
use crate::motion::crush::Crush;
use crate::motion::deflect::Steering;
use crate::motion::mover::Mover;
use crate::motion::solids::Solids;
use crate::query::{Goal, depenetrate};
use crate::world::{Arrival, Body, BodyId, Filter, World};

/// The budget of rounds.
pub(super) const MAX_ROUNDS: u32 = 2000;

/// Rounds that push by the depth and no more, which is enough for lone pairs
/// and short rows.
const PLAIN_ROUNDS: u32 = 4;

/// Over this many rounds more, the overshoot grows to its full size.
const OVERSHOOT_ROUNDS: u32 = 32;

/// The full overshoot, as a share of a pair's depth. At 1 it would never
/// settle.
const DEPTH_OVERSHOOT: f64 = 0.9;

/// The rounds end when [`PATIENCE`] of them have not brought the total depth
/// below this share of what it was.
const PROGRESS: f64 = 0.95;
const PATIENCE: u32 = 40;

/// The budget of searches for a free place that find none.
const MAX_FAILED_SEARCHES: u32 = 16;

/// Fewer bodies than this at one point are parted well enough by their pushes.
const MIN_HEAP: usize = 3;

/// Parts these bodies, which are in the order of their handles.
pub(super) fn separate(world: &mut World, members: &[BodyId]) -> Separated {
    let bodies: BTreeSet<BodyId> = members.iter().copied().collect();
    let walls = &Immovables::of(world);
    let mut separator = Separator {
        world,
        walls,
        members,
        blockers: BTreeMap::new(),
        is_cut_short: false,
    };

    let mut in_walls = Vec::new();
    for &id in members {
        in_walls.extend(separator.slide(id, Vec64::ZERO));
    }
    let ranked = in_order_of_rank(separator.world, members);
    spread_coincident(separator.world, walls, &ranked);
    let jammed = loosen(separator.world, walls, &ranked);

    let mut pairs = separator.pairs_of(&bodies);
    if separator.spread_heaps(&pairs) {
        pairs = separator.pairs_of(&bodies);
    }
    let is_jammed = |pair: &mut Pair| pair.ids.iter().any(|id| jammed.contains(id));
    let jammed_pairs = pairs.extract_if(.., is_jammed).collect();
    pairs = separator.push_apart(pairs, MAX_ROUNDS);
    // Where there is no room, rounds only find out what is in the way.
    pairs.extend(separator.push_apart(jammed_pairs, PLAIN_ROUNDS));
    separator.find_free_places(&pairs);
    pairs = separator.pairs_of(&bodies_of(&pairs));

    let mut stuck = StuckPairs::new();
    for Pair { ids: [a, b], .. } in pairs {
        stuck.insert(
            [a.min(b), a.max(b)],
            separator.crush_of(a, b).or(separator.crush_of(b, a)),
        );
    }
    for crush in in_walls {
        walls.add_crushes(separator.world, crush, &mut stuck);
    }
    let is_cut_short = separator.is_cut_short && !stuck.is_empty();
    Separated::new(stuck, is_cut_short)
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

fn in_order_of_rank(world: &World, ids: &[BodyId]) -> Vec<BodyId> {
    let mut ranked = Vec::with_capacity(ids.len());
    for &id in ids {
        ranked.extend(world.body(id).map(|body| (rank(body), id)));
    }
    stable_sort(&mut ranked, |a, b| compare(a, b));
    ranked.into_iter().map(|(_, id)| id).collect()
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

struct Separator<'a> {
    world: &'a mut World,
    walls: &'a Immovables,
    /// The bodies that take part, in order.
    members: &'a [BodyId],
    /// For a body that has been held back, the cause, which may have reached it
    /// through others.
    blockers: BTreeMap<BodyId, BodyId>,
    is_cut_short: bool,
}

impl Separator<'_> {
    /// The overlapping pairs that these bodies are in, the deepest first.
    fn pairs_of(&self, ids: &BTreeSet<BodyId>) -> Vec<Pair> {
        let is_rival = |id, _: &Body| self.members.binary_search(&id).is_ok();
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
                    stable_sort(&mut pair, |a, b| {
                        compare((rank(a.1), a.0), (rank(b.1), b.0))
                    });
                    let contact = pair[0].1.placed().contact(pair[1].1.placed());
                    pairs.push(Pair {
                        ids: pair.map(|(id, _)| id),
                        ranks: pair.map(|(_, body)| rank(body)),
                        depth: contact.map_or(0.0, |contact| contact.depth),
                    });
                }
            }
        }
        stable_sort(&mut pairs, |a, b| {
            compare((-a.depth, a.ranks, a.ids), (-b.depth, b.ranks, b.ids))
        });
        pairs
    }

    /// Lays out the bodies that share one point like the seeds of a sunflower.
    /// Their pushes would all be along one line. Returns whether there were
    /// any.
    fn spread_heaps(&mut self, pairs: &[Pair]) -> bool {
        let mut heaps: BTreeMap<[u32; 2], BTreeSet<BodyId>> = BTreeMap::new();
        for pair in pairs
            .iter()
            .filter(|pair| pair.ranks[0].position == pair.ranks[1].position)
        {
            for id in pair.ids {
                if let Ok(body) = self.world.body(id)
                    && !body.is_resisting()
                {
                    heaps
                        .entry(body.position().canonical().to_bits())
                        .or_default()
                        .insert(id);
                }
            }
        }
        heaps.retain(|_, heap| heap.len() >= MIN_HEAP);
        for heap in heaps.values() {
            let mut bodies: Vec<_> = heap
                .iter()
                .filter_map(|&id| Some((self.world.body(id).ok()?, id)))
                .map(|(body, id)| (rank(body), id, body.placed().width()))
                .collect();
            stable_sort(&mut bodies, |a, b| compare(a, b));
            let mut sunflower = Sunflower::default();
            for (_, id, width) in bodies {
                self.slide(id, sunflower.next_place(width));
            }
        }
        !heaps.is_empty()
    }

    /// Runs the rounds, and gives the pairs that are left.
    fn push_apart(&mut self, mut pairs: Vec<Pair>, max_rounds: u32) -> Vec<Pair> {
        let mut least_depth = f64::INFINITY;
        let mut deadline = PATIENCE;
        let mut is_at_rest = false;
        for round in 0..max_rounds {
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

        let Some(share) = share_of_push(first, second) else {
            return;
        };
        let depth = f64::from(contact.depth);
        let size = f64::from(first.shape.0.reach().min(second.shape.0.reach()));
        let distance = depth + overshoot * (DEPTH_OVERSHOOT * depth + SEPARATION_SLOP * size);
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
        let moved = self
            .walls
            .move_among(self.world, id, delta, Steering::Slide);
        self.is_cut_short |= moved.is_cut_short;
        let last_hit = moved.hits.last().map(|hit| hit.body);
        if let Some(wall) = moved.crush.map(|crush| crush.blocked_by).or(last_hit) {
            self.blockers.insert(id, wall);
        }
        moved.crush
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
        let walls = self.walls.solid_to(self.world, id);
        let is_reachable =
            |offset, position| Mover::new(shape, walls).can_slide_to(offset, position, 1);
        let members = self.members;
        let bodies = &self.world.bodies;
        let counts = |other, body: &Body| {
            let is_wall = bodies.is_wall(other, body) || body.solid_side().is_some();
            is_wall || members.binary_search(&other).is_ok()
        };
        let everything =
            Solids::new(self.world, id, Filter::ALL.when(&counts)).held_at(shape, Vec64::ZERO);
        let goal = Goal::Reachable {
            limit: f64::INFINITY,
            is_reachable: &is_reachable,
            is_spent: &|| false,
        };
        let found = depenetrate(shape, &everything, goal);
        self.is_cut_short |= found.is_cut_short;
        Some(found.exit?.position)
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
