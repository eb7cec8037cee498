//! Parts a crowd as far as a few rounds allow.

use super::coincident::spread_coincident;
use super::give_way::Immovables;
use super::neighbours::{Neighbours, live_bodies};
use super::relaxation::Relaxation;
use super::separated::{Separated, StuckPairs};
use crate::world::{BodyId, World};

/// Parts these bodies, which are in the order of their handles.
pub(super) fn separate(world: &mut World, ids: &[BodyId], rounds: u32) -> Separated {
    let walls = Immovables::of(world);
    spread_coincident(world, &walls, ids);
    let mut relaxation = Relaxation::new(world, &walls, ids);
    let bodies = live_bodies(world, ids);
    let pairs = Neighbours::among(world, &bodies).pairs;
    relaxation.add_pairs(&bodies, &pairs);
    relaxation.run(world, rounds, 1.0);

    let mut stuck = StuckPairs::new();
    for crush in relaxation.commit(world, &walls) {
        walls.add_crushes(world, crush, &mut stuck);
    }
    Separated::new(stuck, may_have_overlaps(world, ids, &pairs))
}

/// Whether any two of these bodies may overlap that more rounds could part.
fn may_have_overlaps(world: &World, ids: &[BodyId], old_pairs: &[[u32; 2]]) -> bool {
    let overlaps = |pair: &[u32; 2]| match pair.map(|member| world.body(ids[member as usize])) {
        [Ok(first), Ok(second)] => first.placed().overlaps(second.placed()),
        _ => false,
    };
    // In a crowd that is under pressure, one of the first pairs settles it.
    if old_pairs.iter().any(overlaps) {
        return true;
    }
    let neighbours = Neighbours::among(world, &live_bodies(world, ids));
    neighbours.is_cut_short || neighbours.pairs.iter().any(overlaps)
}
