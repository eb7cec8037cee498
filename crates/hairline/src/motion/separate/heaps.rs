//! Laying out bodies that are heaped on one point. Pair by pair, their pushes
//! would nearly cancel.

use alloc::vec::Vec;

use super::give_way::move_among_walls;
use crate::math::{Vec64, sqrt64};
use crate::motion::deflect::Steering;
use crate::shape::Placed;
use crate::world::{BodyId, World};

/// A heap is at least this many bodies in a square whose side is at most this
/// many of their widths. That is 24 times as dense as they can lie.
const MIN_HEAP: usize = 6;
const HEAP_WIDTHS: f64 = 0.5;

/// A sunflower's radius over the root of its bodies' area. They would just fit
/// at 1/√π, which is 0.56, and the rounds make up the rest.
const SPACING: f64 = 0.5;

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
        let place = seed_direction(self.count) * (SPACING * sqrt64(self.area));
        self.count += 1;
        self.area += width * width;
        place
    }
}

/// Lays out the bodies that are on nearly one point.
pub(super) fn spread_near_heaps(world: &mut World, ids: &[BodyId]) {
    let mut cells = Vec::with_capacity(ids.len());
    for &id in ids {
        if let Ok(body) = world.body(id)
            && !body.is_resisting()
            // Bodies that pass through each other may lie as they like.
            && body.layers().intersects(body.mask())
        {
            cells.extend(
                heap_cell(body.placed())
                    .map(|cell| ((cell, body.layers().bits(), body.mask().bits()), id)),
            );
        }
    }
    cells.sort_unstable();
    for cell in cells
        .chunk_by(|a, b| a.0 == b.0)
        .filter(|cell| cell.len() >= MIN_HEAP)
    {
        let mut sunflower = Sunflower::default();
        for &(_, id) in cell {
            let place =
                sunflower.next_place(world.body(id).map_or(0.0, |body| body.placed().width()));
            // Sliding would leave half the heap in one row along a wall.
            move_among_walls(world, id, place, Steering::Bounce);
        }
    }
}

/// The square that a shape's position is in, on a grid that suits its size: the
/// power of two of its side, and its column and row.
fn heap_cell(shape: Placed) -> Option<[i64; 3]> {
    let most = HEAP_WIDTHS * shape.width();
    if most <= 0.0 {
        return None;
    }
    let exponent = libm::ilogb(most);
    let position = shape.pose.position64() * libm::scalbn(1.0, -exponent);
    // The middles of squares are round numbers, where games put their heaps.
    Some([
        exponent.into(),
        libm::round(position.x) as i64,
        libm::round(position.y) as i64,
    ])
}
