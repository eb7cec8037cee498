//! What a shape has to keep out of: one other shape, or the solid bodies of a
//! world.

use alloc::collections::BTreeMap;
use core::ops::ControlFlow;

use super::blocks::{cell_by_cell, cells_along, deep_cells};
use super::mid_phase::{near_parts, parts_along};
use crate::convex::{CachedAxis, Gap, Line, PartId, PlacedPart, SeamTest};
use crate::math::{Facing, Relation, Vec2, Vec64, break_if};
use crate::shape::Placed;

/// More pairs of parts than two shapes of 30 parts each can have.
pub(crate) const MANY_PAIRS: usize = 2048;

/// Names a part of the mover and a part of an obstacle. Its order breaks ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PairKey {
    pub obstacle: u32,
    pub mover_part: PartId,
    pub obstacle_part: PartId,
}

impl PairKey {
    #[inline]
    pub fn new(obstacle: u32, mover_part: &PlacedPart, obstacle_part: &PlacedPart) -> Self {
        Self {
            obstacle,
            mover_part: mover_part.id,
            obstacle_part: obstacle_part.id,
        }
    }

    /// The same pair of parts that meet, fit for a result: in place of a block
    /// it names a cell.
    pub fn naming_cells(self, mover: Placed, obstacle: Placed) -> Self {
        let [mover_part, obstacle_part] =
            deep_cells([mover, obstacle], [self.mover_part, self.obstacle_part]);
        Self {
            mover_part,
            obstacle_part,
            ..self
        }
    }
}

/// Shapes that count as one union.
pub(crate) trait Obstacles {
    /// Visits, with a number for each, the shapes that may be within `margin`
    /// of `mover` after `shift`.
    fn near(
        &self,
        mover: Placed,
        shift: Vec2,
        margin: f32,
        visit: impl FnMut(u32, Placed) -> ControlFlow<()>,
    ) -> ControlFlow<()>;

    /// Visits the shapes that `mover` may meet along `line` within `limit`,
    /// roughly nearest first. `visit` gives the new limit, or
    /// [`STOP_SEARCH`](crate::math::STOP_SEARCH).
    fn along(&self, mover: Placed, line: Line, limit: f64, visit: impl FnMut(u32, Placed) -> f64);

    /// The shape, if they are just one.
    #[inline]
    fn as_shape(&self) -> Option<Placed<'_>> {
        None
    }

    /// The solid side of an obstacle's part, in its own coordinates, if it is
    /// one-way.
    #[inline]
    fn facing(&self, _key: PairKey, _part: &PlacedPart) -> Option<Facing> {
        None
    }

    /// Whether the mover is dropping through a one-way part.
    #[inline]
    fn is_dropped(&self, _key: PairKey, _part: &PlacedPart) -> bool {
        false
    }

    /// If a pair's obstacle part `b` is one-way, the direction that its solid
    /// side faces. Such a part is not in the way of anything that stands still.
    #[inline]
    fn one_way_side(&self, key: PairKey, _a: &PlacedPart, b: &PlacedPart) -> Option<Vec64> {
        Some(b.pose.rotate(self.facing(key, b)?.vector()).into())
    }

    /// Each row of a one-way grid is a platform, so its blocks are taken apart.
    #[inline]
    fn is_one_way_block(&self, key: PairKey, part: &PlacedPart) -> bool {
        part.id.is_block() && self.facing(key, part).is_some()
    }

    /// [`along`](Self::along), part by part.
    #[inline]
    fn parts_along(
        &self,
        mover: Placed,
        line: Line,
        mut limit: f64,
        mut visit: impl FnMut(PairKey, PlacedPart, PlacedPart) -> f64,
    ) {
        self.along(mover, line, limit, |obstacle, shape| {
            parts_along(mover, shape, line, limit, |a, b| {
                let key = PairKey::new(obstacle, &a, &b);
                if !self.is_one_way_block(key, &b) {
                    limit = visit(key, a, b);
                    return limit;
                }
                limit = cells_along(shape, [a, b], line, limit, &mut |cell| {
                    visit(PairKey::new(obstacle, &a, &cell), a, cell)
                });
                limit
            });
            limit
        });
    }

    /// The same, with the axis that is kept for each pair, if there is one.
    #[inline]
    fn parts_and_axes_along(
        &self,
        mover: Placed,
        line: Line,
        limit: f64,
        mut visit: impl FnMut(PairKey, &PlacedPart, &PlacedPart, Option<&CachedAxis>) -> f64,
    ) {
        self.parts_along(mover, line, limit, |key, a, b| visit(key, &a, &b, None));
    }

    /// [`near`](Self::near), part by part, without the one-way parts.
    fn near_parts(
        &self,
        mover: Placed,
        shift: Vec2,
        margin: f32,
        mut visit: impl FnMut(PairKey, PlacedPart, PlacedPart) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.all_near_parts(mover, shift, margin, |key, a, b| {
            match self.one_way_side(key, &a, &b) {
                None => visit(key, a, b),
                Some(_) => ControlFlow::Continue(()),
            }
        })
    }

    /// [`near`](Self::near), part by part.
    fn all_near_parts(
        &self,
        mover: Placed,
        shift: Vec2,
        margin: f32,
        mut visit: impl FnMut(PairKey, PlacedPart, PlacedPart) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // Dozens of searches go through here, and a web page would download a
        // copy of it for each.
        #[cfg(target_family = "wasm")]
        let mut visit: &mut dyn FnMut(_, PlacedPart, PlacedPart) -> _ = &mut visit;
        self.near(mover, shift, margin, |obstacle, shape| {
            self.near_parts_of((obstacle, shape), mover, shift, margin, &mut visit)
        })
    }

    /// The same for one obstacle. Unlike the obstacles, its parts come in the
    /// same order on every run.
    #[inline]
    fn near_parts_of(
        &self,
        (obstacle, shape): (u32, Placed),
        mover: Placed,
        shift: Vec2,
        margin: f32,
        mut visit: impl FnMut(PairKey, PlacedPart, PlacedPart) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        near_parts(mover, shape, shift, margin, |a, b| {
            let key = PairKey::new(obstacle, &a, &b);
            if !self.is_one_way_block(key, &b) {
                return visit(key, a, b);
            }
            cell_by_cell([mover, shape], [a, b], shift, margin, &mut |a, b| {
                visit(PairKey::new(obstacle, &a, &b), a, b)
            })
        })
    }

    /// Like [`near_parts`](Self::near_parts), at a bounded cost. Once `visit`
    /// has given true for an obstacle, only `look_ahead` more of its pairs are
    /// visited.
    fn near_parts_capped(
        &self,
        mover: Placed,
        shift: Vec2,
        margin: f32,
        look_ahead: usize,
        mut visit: impl FnMut(PairKey, PlacedPart, PlacedPart) -> bool,
    ) {
        let _ = self.near(mover, shift, margin, |obstacle, shape| {
            let mut pairs_left = None;
            let _ = self.near_parts_of((obstacle, shape), mover, shift, margin, |key, a, b| {
                let is_found = self.one_way_side(key, &a, &b).is_none() && visit(key, a, b);
                pairs_left = match pairs_left {
                    None if is_found => Some(look_ahead),
                    None => None,
                    Some(left) => Some(left - 1),
                };
                break_if(pairs_left == Some(0))
            });
            ControlFlow::Continue(())
        });
    }

    /// The exact relation of `mover` and the union.
    fn relation_to(&self, mover: Placed) -> Relation {
        let mut relation = Relation::Apart;
        let mut mover_is_on_edge = false;
        let mut obstacle_is_on_edge = false;
        let _ = self.near_parts(mover, Vec2::ZERO, 0.0, |_, a, b| {
            match a.relation(b) {
                Relation::Apart => return ControlFlow::Continue(()),
                met => relation = met,
            }
            mover_is_on_edge |= a.convex.is_thin() && !b.convex.is_thin();
            obstacle_is_on_edge |= b.convex.is_thin() && !a.convex.is_thin();
            break_if(relation == Relation::Overlapping)
        });
        if relation != Relation::Touching {
            return relation;
        }

        // A point or a segment on the seam between two parts only touches each
        // of them, and yet is inside their union. Either side may have one.
        if mover_is_on_edge && is_on_a_seam(mover, self) {
            return Relation::Overlapping;
        }
        if obstacle_is_on_edge {
            let search = self.near(mover, Vec2::ZERO, 0.0, |_, obstacle| {
                break_if(is_on_a_seam(obstacle, &mover))
            });
            if search.is_break() {
                return Relation::Overlapping;
            }
        }
        Relation::Touching
    }

    /// Of the pairs of parts that meet, the one that is deepest in each other.
    /// Of more than [`MANY_PAIRS`] with one obstacle, it may miss that.
    fn deepest_pair(&self, mover: Placed) -> Option<PairKey> {
        let mut deepest: Option<(f64, PairKey)> = None;
        self.near_parts_capped(mover, Vec2::ZERO, 0.0, MANY_PAIRS, |key, a, b| {
            let [least_gap, most_gap] = a.gap_bounds(&b, Vec64::ZERO, 0.0);
            let gap_to_beat = deepest.map_or(0.0, |(gap, _)| gap);
            if least_gap <= gap_to_beat && a.relation(b) != Relation::Apart {
                let rank = (Gap::between(a, b).width, key);
                if deepest.is_none_or(|best| rank < best) {
                    deepest = Some(rank);
                }
            }
            most_gap < 0.0
        });
        deepest.map(|(_, key)| key)
    }

    /// Whether `mover` would be clear of the union at `position`.
    fn is_clear_at(&self, mover: Placed, position: Vec2) -> bool {
        position.is_finite() && self.relation_to(mover.moved_to(position)) != Relation::Overlapping
    }
}

impl Obstacles for Placed<'_> {
    #[inline]
    fn near(
        &self,
        _: Placed,
        _: Vec2,
        _: f32,
        mut visit: impl FnMut(u32, Placed) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        visit(0, *self)
    }

    #[inline]
    fn along(&self, _: Placed, _: Line, _: f64, mut visit: impl FnMut(u32, Placed) -> f64) {
        visit(0, *self);
    }

    #[inline]
    fn as_shape(&self) -> Option<Placed<'_>> {
        Some(*self)
    }
}

/// Whether a bare point or segment of `shape` is inside the union, though it
/// only touches each part.
fn is_on_a_seam(shape: Placed, union: &(impl Obstacles + ?Sized)) -> bool {
    let mut tests = BTreeMap::new();
    let _ = union.near_parts(shape, Vec2::ZERO, 0.0, |_, thin, part| {
        let is_thin_on_solid = thin.convex.is_thin() && !part.convex.is_thin();
        if is_thin_on_solid && thin.relation(part) == Relation::Touching {
            let test = tests.entry(thin.id).or_insert_with(|| SeamTest::new(thin));
            test.add(part);
        }
        ControlFlow::Continue(())
    });
    tests.values().any(SeamTest::is_enclosed)
}
