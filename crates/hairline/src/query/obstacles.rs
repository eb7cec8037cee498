//! What a shape has to keep out of: one other shape, or the solid bodies of a world.

use core::ops::ControlFlow;

use super::near::near_parts;
use crate::convex::{PartId, Piece, Surroundings};
use crate::math::{Relation, Vec2};
use crate::shape::Placed;

/// Names a part of the mover and a part of an obstacle. Its order breaks ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PairKey {
    pub obstacle: u32,
    pub mover_part: PartId,
    pub obstacle_part: PartId,
}

/// Shapes that count as one union.
pub(crate) trait Obstacles {
    /// Visits, with a number for each, the shapes that may be within `margin` of `mover` after `shift`.
    fn near(
        &self,
        mover: Placed,
        shift: Vec2,
        margin: f32,
        visit: impl FnMut(u32, Placed) -> ControlFlow<()>,
    ) -> ControlFlow<()>;

    /// The same, part by part.
    fn near_parts(
        &self,
        mover: Placed,
        shift: Vec2,
        margin: f32,
        mut visit: impl FnMut(PairKey, Piece, Piece) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.near(mover, shift, margin, |obstacle, shape| {
            near_parts(mover, shape, shift, margin, |a, b| {
                visit(PairKey { obstacle, mover_part: a.id, obstacle_part: b.id }, a, b)
            })
        })
    }

    /// The exact relation of `mover` and the union.
    fn relation_to(&self, mover: Placed) -> Relation {
        let (mut relation, mut mover_is_on_edge, mut obstacle_is_on_edge) = (Relation::Apart, false, false);
        let _ = self.near_parts(mover, Vec2::ZERO, 0.0, |_, a, b| {
            match a.relation(b) {
                Relation::Apart => return ControlFlow::Continue(()),
                met => relation = met,
            }
            mover_is_on_edge |= a.convex.is_thin() && !b.convex.is_thin();
            obstacle_is_on_edge |= b.convex.is_thin() && !a.convex.is_thin();
            if relation == Relation::Overlapping { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let is_on_seam = || {
            let holds_an_obstacle = |_, shape: Placed| break_if(is_on_a_seam(shape, &mover));
            (mover_is_on_edge && is_on_a_seam(mover, self))
                || (obstacle_is_on_edge && self.near(mover, Vec2::ZERO, 0.0, holds_an_obstacle).is_break())
        };
        if relation == Relation::Touching && is_on_seam() { Relation::Overlapping } else { relation }
    }

    /// Whether `mover` would be clear of the union at `position`.
    fn admit(&self, mover: Placed, position: Vec2) -> bool {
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
}

#[inline]
pub(crate) fn break_if(condition: bool) -> ControlFlow<()> {
    if condition { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Whether a bare point or segment of `shape` is inside the union, though it only touches each part.
fn is_on_a_seam(shape: Placed, union: &(impl Obstacles + ?Sized)) -> bool {
    let mut around = alloc::collections::BTreeMap::new();
    let _ = union.near_parts(shape, Vec2::ZERO, 0.0, |_, thin, part| {
        if thin.convex.is_thin() && !part.convex.is_thin() && thin.relation(part) == Relation::Touching {
            around.entry(thin.id).or_insert_with(|| Surroundings::of(thin)).add(part);
        }
        ControlFlow::Continue(())
    });
    around.values().any(Surroundings::are_closed)
}
