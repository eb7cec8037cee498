//! Loosens the dense crowds among some bodies, so that `thorough` is left with
//! few pairs to part exactly.
//!
//! Bodies get new neighbours on the way, so the work is done in stages. Each
//! enlarges what is squeezed, and then runs some rounds of pushes that
//! overshoot, which is successive over-relaxation.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::mem;

use super::dilation::dilate;
use super::give_way::Immovables;
use super::neighbours::{Neighbours, live_bodies};
use super::relaxation::Relaxation;
use super::union_find::UnionFind;
use crate::world::{BodyId, World};

/// Neighbours are a crowd if they are joined, directly or through others, to so
/// many overlapping pairs. Fewer are parted exactly in little time. A crowd
/// stays one down to its last overlap, since it is left with little room.
const MIN_OVERLAPS: u32 = 32;

const ROUNDS_PER_STAGE: u32 = 6;

/// The budget of stages.
const MAX_STAGES: u32 = 1000;

/// A push is this many times a pair's depth. At 2 a crowd would never
/// come to rest.
const GAIN: f64 = 1.8;

/// It gives up when [`PATIENCE`] stages have not brought the total depth below
/// this share of what it was.
const PROGRESS: f64 = 0.95;
const PATIENCE: u32 = 12;

/// Gives the members of the crowds that have too little room.
pub(super) fn loosen(world: &mut World, walls: &Immovables, ids: &[BodyId]) -> BTreeSet<BodyId> {
    let mut were_in_crowd = alloc::vec![false; ids.len()];
    let mut least_depth = f64::INFINITY;
    let mut last_progress = 0;
    let mut stage = 0;
    loop {
        let (members, neighbours) = crowds_among(world, ids, &mut were_in_crowd);
        if members.is_empty() || stage == MAX_STAGES || stage > last_progress + PATIENCE {
            return BTreeSet::from_iter(members);
        }
        let mut relaxation = Relaxation::new(world, walls, &members);
        relaxation.add_pairs(&live_bodies(world, &members), &neighbours.pairs);
        let overlaps = relaxation.overlaps(world);
        let total_depth: f64 = overlaps.iter().map(|(_, depth)| depth).sum();
        if total_depth < PROGRESS * least_depth {
            least_depth = total_depth;
            last_progress = stage;
        }
        // Overlaps that are shallow or few are gone before anything overshoots.
        if stage == 0 {
            relaxation.run(world, ROUNDS_PER_STAGE, 1.0);
        } else {
            // Between walls it only presses bodies into them, and progress
            // stops. A crowd too dense to list its pairs shows none either.
            if stage == last_progress || neighbours.is_cut_short {
                dilate(&mut relaxation, world, &overlaps);
            }
            relaxation.run(world, ROUNDS_PER_STAGE, GAIN);
        }
        relaxation.commit(world, walls);
        stage += 1;
    }
}

/// The bodies that are in a crowd, and the neighbours in that list. It marks
/// them in `were_in_crowd`, which runs beside `ids`.
fn crowds_among(
    world: &World,
    ids: &[BodyId],
    were_in_crowd: &mut [bool],
) -> (Vec<BodyId>, Neighbours) {
    let bodies = live_bodies(world, ids);
    let mut neighbours = Neighbours::among(world, &bodies);
    let mut groups = UnionFind::new(ids.len());
    for &pair in &neighbours.pairs {
        groups.join(pair);
    }
    let mut overlaps = alloc::vec![0; ids.len()];
    for &pair in &neighbours.pairs {
        let count = &mut overlaps[groups.root(pair[0]) as usize];
        let [a, b] = pair.map(|place| place as usize);
        if *count < MIN_OVERLAPS && bodies[a].1.placed().overlaps(bodies[b].1.placed()) {
            *count = if were_in_crowd[a] || were_in_crowd[b] {
                MIN_OVERLAPS
            } else {
                *count + 1
            };
        }
    }

    let mut members = Vec::new();
    let mut new_places = alloc::vec![None; ids.len()];
    for (place, &id) in ids.iter().enumerate() {
        if overlaps[groups.root(place as u32) as usize] == MIN_OVERLAPS {
            were_in_crowd[place] = true;
            new_places[place] = Some(members.len() as u32);
            members.push(id);
        }
    }
    for pair in mem::take(&mut neighbours.pairs) {
        if let [Some(a), Some(b)] = pair.map(|place| new_places[place as usize]) {
            neighbours.pairs.push([a, b]);
        }
    }
    (members, neighbours)
}
