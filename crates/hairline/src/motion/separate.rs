//! Parts the bodies that overlap.
//!
//! Pairs are pushed apart one at a time, the deepest first, in rounds. Each push is a slide against the
//! bodies that cannot give way, so nothing ends in a wall. A heap would only creep towards the answer, so
//! later rounds overshoot.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::route::Steering;
use super::solids::Solids;
use crate::math::{Vec2, Vec64};
use crate::world::{Body, BodyId, BodyKind, Filter, World};

const MAX_ROUNDS: u32 = 2000;

/// Rounds that push by the depth and no more, which is enough for lone pairs and short rows.
const PLAIN_ROUNDS: u32 = 4;

/// It gives up when this many rounds have not lessened the total depth by a twentieth.
const PATIENCE: u32 = 40;

/// What came of [`World::separate`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Separated {
    /// The pairs that still overlap for want of room, in the order of their handles.
    pub stuck: Vec<[BodyId; 2]>,
}

/// Lets the others give way to a body, or not: walls, then resisting bodies, then the rest.
fn firmness(body: &Body) -> u8 {
    if body.kind() == BodyKind::Movable {
        u8::from(body.is_resisting())
    } else {
        2
    }
}

/// Orders bodies by where and what they are, so that the order of insertion only breaks exact ties.
fn rank(body: &Body) -> [f32; 5] {
    [
        body.position().x,
        body.position().y,
        body.pose.cos(),
        body.pose.sin(),
        body.shape.0.reach(),
    ]
}

fn compare<const N: usize>(a: &[f32; N], b: &[f32; N]) -> core::cmp::Ordering {
    a.partial_cmp(b).unwrap_or(core::cmp::Ordering::Equal)
}

impl World {
    /// Moves overlapping movable bodies apart, and out of the walls.
    ///
    /// Two movable bodies share the push, the heavier moving less; a [resisting](Body::resisting) one
    /// gives way only to walls. Nothing is pushed into or through a fixed or kinematic body. Out of several
    /// walls, a body takes the one shortest way out of them all. Sensors and one-way bodies take no part.
    pub fn separate(&mut self) -> Separated {
        let takes_part = |body: &Body| {
            firmness(body) < 2
                && body.is_enabled()
                && !body.is_sensor()
                && body.solid_side().is_none()
        };
        let mut restless: BTreeSet<BodyId> = self
            .bodies()
            .filter(|(_, body)| takes_part(body))
            .map(|(id, _)| id)
            .collect();
        for &id in &restless {
            let is_wall = |_, body: &Body| firmness(body) == 2;
            if let Ok(body) = self.body(id) {
                let free = Solids::new(self, id, Filter::ALL.when(&is_wall)).free(body.placed());
                if free != body.pose {
                    self.place(id, &free, Vec2::ZERO);
                }
            }
        }
        let (mut least, mut deadline) = (f64::INFINITY, PATIENCE);
        for round in 0.. {
            let is_rival = |_, body: &Body| takes_part(body);
            let pairs = self.overlaps_of(&restless, Filter::ALL.when(&is_rival));
            let total: f64 = pairs.iter().map(|(order, _)| f64::from(-order[0])).sum();
            if total < 0.95 * least {
                (least, deadline) = (total, round + PATIENCE);
            }
            if pairs.is_empty() || round >= deadline.min(MAX_ROUNDS) {
                let mut left: Vec<_> = pairs
                    .into_iter()
                    .map(|(_, [a, b])| [a.min(b), a.max(b)])
                    .collect();
                left.sort_unstable();
                return Separated { stuck: left };
            }
            restless = pairs.iter().flat_map(|(_, pair)| *pair).collect();
            pairs
                .into_iter()
                .for_each(|(_, pair)| self.part(pair, round.saturating_sub(PLAIN_ROUNDS)));
        }
        Separated { stuck: Vec::new() }
    }

    /// The overlapping pairs of these bodies, the deepest first. Each has minus its depth, and its bodies' ranks.
    fn overlaps_of(&self, ids: &BTreeSet<BodyId>, filter: Filter) -> Vec<([f32; 11], [BodyId; 2])> {
        let mut pairs = Vec::new();
        for (id, body) in ids.iter().filter_map(|&id| Some((id, self.body(id).ok()?))) {
            for other in self
                .overlapping(body.placed(), filter.met_by(id))
                .into_iter()
                .filter(|other| *other > id || !ids.contains(other))
            {
                let Ok(rival) = self.body(other) else {
                    continue;
                };
                let mut pair = [(id, body), (other, rival)];
                pair.sort_by(|a, b| compare(&rank(a.1), &rank(b.1)).then(a.0.cmp(&b.0)));
                let depth = pair[0]
                    .1
                    .placed()
                    .contact(pair[1].1.placed())
                    .map_or(0.0, |contact| contact.depth);
                let ranks = pair.map(|(_, body)| rank(body));
                pairs.push((
                    core::array::from_fn(|i| {
                        if i == 0 {
                            -depth
                        } else {
                            ranks[(i - 1) / 5][(i - 1) % 5]
                        }
                    }),
                    pair.map(|(id, _)| id),
                ));
            }
        }
        pairs.sort_unstable_by(|a, b| compare(&a.0, &b.0).then(a.1.cmp(&b.1)));
        pairs
    }

    /// `urgency` is the number of rounds past the plain ones.
    fn part(&mut self, [a, b]: [BodyId; 2], urgency: u32) {
        let (Ok(first), Ok(second)) = (self.body(a), self.body(b)) else {
            return;
        };
        let Some(contact) = first
            .placed()
            .contact(second.placed())
            .filter(|contact| contact.depth > 0.0)
        else {
            return;
        };
        let share = match firmness(first).cmp(&firmness(second)) {
            core::cmp::Ordering::Less => 1.0,
            core::cmp::Ordering::Greater => 0.0,
            _ if first.is_resisting() => return,
            _ => {
                f64::from(second.weight())
                    / (f64::from(first.weight()) + f64::from(second.weight()))
            }
        };
        let size = f64::from(first.shape.0.reach().min(second.shape.0.reach()));
        let overshoot = f64::from(urgency.min(32)) / 32.0;
        let push = f64::from(contact.depth) * (1.0 + 0.9 * overshoot) + 2e-3 * size * overshoot;
        let (way, gives) = (
            Vec64::from(contact.normal),
            [!first.is_resisting(), !second.is_resisting()],
        );
        self.nudge(a, way * (push * share));
        self.nudge(b, way * (push * (share - 1.0)));
        // Whatever a wall or rounding kept from one of them, the other makes up.
        let order = if share >= 0.5 {
            [(a, b, gives[0]), (b, a, gives[1])]
        } else {
            [(b, a, gives[1]), (a, b, gives[0])]
        };
        for (id, other, _) in order.into_iter().filter(|(.., gives)| *gives) {
            if let (Ok(body), Ok(other)) = (self.body(id), self.body(other)) {
                self.nudge(
                    id,
                    body.placed().pushed_out_of(other.placed()).position64()
                        - body.pose.position64(),
                );
            }
        }
    }

    fn nudge(&mut self, id: BodyId, delta: Vec64) {
        let is_wall = |_, body: &Body| firmness(body) == 2;
        if let Some(Ok(plan)) = (delta != Vec64::ZERO)
            .then(|| self.plan(id, delta, Steering::SLIDE, Filter::ALL.when(&is_wall), None))
        {
            self.put(id, plan.position, Vec2::ZERO);
        }
    }
}
