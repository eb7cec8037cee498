//! What a shape has to keep out of: one other shape, or the solid bodies of a
//! world.

use alloc::collections::BTreeMap;
use core::ops::ControlFlow;

use super::mid_phase::{near_parts, parts_along};
use crate::convex::{Line, PartId, PlacedPart, SeamTest};
use crate::math::{Facing, Relation, Vec2, Vec64, break_if};
use crate::shape::Placed;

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
            limit = parts_along(mover, shape, line, limit, |a, b| {
                visit(PairKey::new(obstacle, &a, &b), a, b)
            });
            limit
        });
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
        self.near(mover, shift, margin, |obstacle, shape| {
            near_parts(mover, shape, shift, margin, |a, b| {
                visit(PairKey::new(obstacle, &a, &b), a, b)
            })
        })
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
