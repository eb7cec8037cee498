//! Laying out bodies that are heaped on one point. Pair by pair, their pushes
//! would nearly cancel.

use alloc::vec::Vec;

use super::give_way::Immovables;
use crate::math::{Digest, Vec64, sort_distinct, sqrt64};
use crate::motion::deflect::Steering;
use crate::shape::Placed;
use crate::world::{BodyId, World};

/// A heap is at least this many bodies in a square whose side is at most this
/// many of their widths. That is 24 times as dense as they can lie.
const MIN_HEAP: usize = 6;
const HEAP_WIDTHS: f64 = 0.5;

/// A sunflower's radius over the root of the sum of its bodies' squared widths.
/// Its nearest two seeds are 1.546 such units apart, so equal circles are clear
/// of each other.
const SPACING: f64 = 0.65;

/// Turning by this angle again and again spreads points most evenly: π(3 − √5).
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

/// The direction of a sunflower's seed with this number.
pub(super) fn seed_direction(number: u32) -> Vec64 {
    Vec64::from_angle(GOLDEN_ANGLE * f64::from(number))
}

/// Places for bodies, from a point outwards, like the seeds of a sunflower.
#[derive(Default)]
pub(super) struct Sunflower {
    count: u32,
    area: f64,
}

impl Sunflower {
    /// The place of the next body, measured from the point.
    pub fn next_place(&mut self, width: f64) -> Vec64 {
        let radius = SPACING * sqrt64(self.area + 0.5 * width * width);
        let place = seed_direction(self.count) * radius;
        self.count += 1;
        self.area += width * width;
        place
    }
}

/// Lays out the bodies that are on nearly one point, in the order of `ids`.
pub(super) fn spread_coincident(world: &mut World, walls: &Immovables, ids: &[BodyId]) {
    let mut keys = Vec::with_capacity(ids.len());
    for (place, &id) in ids.iter().enumerate() {
        if let Ok(body) = world.body(id)
            && !body.is_resisting()
            // Bodies that pass through each other may lie as they like.
            && body.layers().intersects(body.mask())
            && let Some(cell) = heap_cell(body.placed())
        {
            keys.push(((cell, body.layers().bits(), body.mask().bits()), place));
        }
    }

    // Most cells hold one body, and counting by their hashes spares the sort.
    let buckets = 2 * keys.len().next_power_of_two();
    let bucket_of = |cell: [i64; 3]| hash_of(cell) as usize & (buckets - 1);
    let mut counts = alloc::vec![0usize; buckets];
    for &((cell, ..), _) in &keys {
        counts[bucket_of(cell)] += 1;
    }
    keys.retain(|&((cell, ..), _)| counts[bucket_of(cell)] >= MIN_HEAP);
    sort_distinct(&mut keys, Ord::cmp);

    for in_cell in keys.chunk_by(|a, b| a.0 == b.0) {
        let cell: Vec<BodyId> = in_cell.iter().map(|&(_, place)| ids[place]).collect();
        let mut heap = cell.clone();
        heap.retain(|&id| overlaps_any(world, id, &cell[..cell.len().min(MIN_HEAP)]));
        if heap.len() >= MIN_HEAP {
            spread(world, walls, &heap);
        }
    }
}

/// Bodies with one middle need not overlap: they may be rings, or ignore each
/// other.
fn overlaps_any(world: &World, id: BodyId, others: &[BodyId]) -> bool {
    others
        .iter()
        .any(|&other| match (world.body(id), world.body(other)) {
            (Ok(own), Ok(rival)) => {
                other != id
                    && world.bodies.can_meet((id, own), (other, rival))
                    && own.placed().overlaps(rival.placed())
            }
            _ => false,
        })
}

fn spread(world: &mut World, walls: &Immovables, heap: &[BodyId]) {
    let mut sunflower = Sunflower::default();
    for &id in heap {
        let width = world.body(id).map_or(0.0, |body| body.placed().width());
        // Sliding would leave half the heap in one row along a wall.
        walls.move_among(world, id, sunflower.next_place(width), Steering::Bounce);
    }
}

fn hash_of(cell: [i64; 3]) -> u64 {
    Digest::of(|digest| cell.iter().for_each(|&number| digest.add(number as u64)))
}

/// The square that the middle of a shape's box is in, on a grid that suits its
/// size: the power of two of its side, and its column and row.
fn heap_cell(shape: Placed) -> Option<[i64; 3]> {
    let most = HEAP_WIDTHS * shape.width();
    if most <= 0.0 {
        return None;
    }
    let exponent = libm::ilogb(most);
    let middle = Vec64::from(shape.geometry.bounds().center()).rotate(shape.pose.rotation64());
    let position = (shape.pose.position64() + middle) * libm::scalbn(1.0, -exponent);
    // The middles of squares are round numbers, where games put their heaps.
    Some([
        exponent.into(),
        libm::round(position.x) as i64,
        libm::round(position.y) as i64,
    ])
}
