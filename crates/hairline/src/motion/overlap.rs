//! What a body overlaps, pair of parts by pair of parts.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::ControlFlow;

use super::solids::Solids;
use crate::convex::{Gap, PlacedPart};
use crate::math::{Relation, Vec2, Vec64, stable_sort};
use crate::query::{Obstacles, PairKey};
use crate::shape::Placed;

/// A pair of parts that overlap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Overlap {
    pub key: PairKey,
    /// The shortest way out of this part alone.
    pub normal: Vec64,
    pub depth: f64,
}

impl Overlap {
    pub fn new(key: PairKey, a: PlacedPart, b: PlacedPart) -> Self {
        let gap = Gap::between(a, b);
        Self {
            key,
            normal: gap.normal,
            depth: (-gap.width).max(a.f64_error_bound(b)),
        }
    }

    pub fn deepest_first(&self, other: &Self) -> Ordering {
        other
            .depth
            .total_cmp(&self.depth)
            .then(self.key.cmp(&other.key))
    }
}

/// The pairs of parts that overlap, the deepest first.
pub(super) fn overlaps(shape: Placed, solids: &Solids) -> Vec<Overlap> {
    contacts(shape, solids, Relation::Overlapping)
}

pub(super) fn contacts(shape: Placed, solids: &Solids, relation: Relation) -> Vec<Overlap> {
    let mut found = Vec::new();
    let _ = solids.near_parts(shape, Vec2::ZERO, 0.0, |key, a, b| {
        if a.relation(b) == relation {
            found.push(Overlap::new(key, a, b));
        }
        ControlFlow::Continue(())
    });
    stable_sort(&mut found, Overlap::deepest_first);
    found
}

/// How many movable bodies a shape is in.
pub(super) struct MovableOverlaps {
    /// By no more than a rounding.
    pub shallow: usize,
    pub deep: usize,
}

impl MovableOverlaps {
    #[cold]
    pub fn of(shape: Placed, solids: &Solids) -> Self {
        let mut shallow = BTreeSet::new();
        let mut deep = BTreeSet::new();
        for Overlap { key, depth, .. } in overlaps(shape, solids) {
            if !solids.is_movable(key.obstacle) {
                continue;
            } else if depth <= shape.seam_height() {
                shallow.insert(key.obstacle);
            } else {
                deep.insert(key.obstacle);
            }
        }
        Self {
            shallow: shallow.len(),
            deep: deep.len(),
        }
    }
}
