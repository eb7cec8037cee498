//! The pairs of bodies that are near enough to meet while they are parted.

use alloc::vec::Vec;

use super::give_way::share_of_push;
use crate::index::Bvh;
use crate::world::{Body, BodyId, SortRoom, World, bounds_with_margin, sort_pairs};

/// Two bodies are a pair if their boxes meet when each is grown by this many of
/// its widths.
const MARGIN_WIDTHS: f64 = 0.125;

/// The budgets of one body's search for pairs: the leaves of eight boxes that
/// it looks at, and the pairs that it keeps. A body in a tight crowd has six
/// neighbours.
const MAX_LEAVES: usize = 32;
const MAX_PAIRS: u8 = 16;

/// Pairs of places in a list of bodies, in order.
pub(super) struct Neighbours {
    pub pairs: Vec<[u32; 2]>,
    /// Whether a budget has left some out.
    pub is_cut_short: bool,
}

impl Neighbours {
    /// The world's own tree depends on its past, so a search that is cut short
    /// there would not come out the same after a rollback. This builds another.
    pub fn among(world: &World, bodies: &[(BodyId, &Body)]) -> Self {
        let mut boxes = Vec::with_capacity(bodies.len());
        let mut ranks = Vec::with_capacity(bodies.len());
        for (number, (_, body)) in (0u32..).zip(bodies) {
            let margin = MARGIN_WIDTHS * body.placed().width();
            boxes.push((bounds_with_margin(body.placed(), margin as f32), number));
            ranks.push(rank(body, number));
        }

        let mut pairs = Vec::with_capacity(4 * bodies.len());
        let mut counts = alloc::vec![0; bodies.len()];
        let mut has_left_out = false;
        let search = Bvh::new(boxes).for_each_pair(MAX_LEAVES, |numbers| {
            let [a, b] = numbers.map(|number| number as usize);
            // The lower keeps a pair, since a large or resisting body may be in
            // very many.
            let keeper = usize::from(ranks[b] < ranks[a]);
            let count = &mut counts[numbers[keeper] as usize];
            if *count == MAX_PAIRS {
                has_left_out = true;
            } else if world.bodies.can_meet(bodies[a], bodies[b])
                && share_of_push(bodies[a].1, bodies[b].1).is_some()
            {
                *count += 1;
                pairs.push([numbers[keeper], numbers[1 - keeper]]);
            }
        });
        sort_pairs(&mut pairs, &mut SortRoom::default());
        Self {
            pairs,
            is_cut_short: has_left_out || search.is_break(),
        }
    }
}

/// Sorts by resistance, then by size, then by number. The bits of a float that
/// is not negative sort as it does, and leave the top one free.
fn rank(body: &Body, number: u32) -> u64 {
    let size = u32::from(body.is_resisting()) << 31 | body.shape.0.reach().to_bits();
    u64::from(size) << 32 | u64::from(number)
}

/// The bodies of these handles, which are all live.
pub(super) fn live_bodies<'w>(world: &'w World, ids: &[BodyId]) -> Vec<(BodyId, &'w Body)> {
    let mut bodies = Vec::with_capacity(ids.len());
    for &id in ids {
        bodies.extend(world.body(id).map(|body| (id, body)));
    }
    debug_assert_eq!(bodies.len(), ids.len());
    bodies
}
