//! Some of a world's bodies, as one set of obstacles.

use core::ops::ControlFlow;

use super::bodies::Bodies;
use super::body::Body;
use super::bounds::bounds_with_margin;
use super::filter::Filter;
use super::id::{BodyId, DYNAMIC, LEVEL};
use crate::convex::{Line, PlacedPart};
use crate::index::{BoxCast, Bvh};
use crate::math::tolerance::SHIFT_ERROR;
use crate::math::{Facing, Rect, Vec2, prefetch};
use crate::query::{Obstacles, PairKey};
use crate::shape::Placed;

/// The bodies that pass a filter. Each obstacle's number is its body's index.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub bodies: &'a Bodies,
    pub filter: Filter<'a>,
    /// The indices of bodies that are left out although they pass the filter.
    pub left_out: &'a [u32],
    /// [A smaller BVH](super::World::tree_of), in place of the dynamic store's.
    pub dynamic_tree: Option<&'a Bvh>,
}

impl<'a> View<'a> {
    /// Each BVH, with what is added to its ids to make indices.
    #[inline]
    fn trees(&self) -> impl Iterator<Item = (&'a Bvh, u32)> {
        let dynamic = &self.bodies.dynamic_boxes;
        let main = self.dynamic_tree.unwrap_or(&dynamic.main.tree);
        let has_active = self.dynamic_tree.is_none() && dynamic.active.len() > 0;
        let trees = [
            Some((main, DYNAMIC)),
            Some((&self.bodies.level_boxes.tree, LEVEL)),
            has_active.then_some((&dynamic.active.tree, DYNAMIC)),
        ];
        trees.into_iter().flatten()
    }

    /// The body at an index, if it passes the filter.
    #[inline(always)]
    fn at(&self, index: u32) -> Option<(BodyId, &'a Body)> {
        let (id, body) = self.bodies.at(index)?;
        self.admits(id, body).then_some((id, body))
    }

    #[inline(always)]
    pub fn admits(&self, id: BodyId, body: &Body) -> bool {
        self.filter.admits(self.bodies, id, body) && !self.left_out.contains(&id.index)
    }

    /// Visits the bodies whose boxes meet `area`, in no fixed order.
    #[inline]
    pub fn search(
        &self,
        area: Rect,
        mut visit: impl FnMut(BodyId, &'a Body) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for (tree, base) in self.trees() {
            tree.search(area, |number| match self.at(base + number) {
                Some((id, body)) => visit(id, body),
                None => ControlFlow::Continue(()),
            })?;
        }
        ControlFlow::Continue(())
    }

    /// [`search`](Self::search) for a caller that asks [`admits`](Self::admits)
    /// later. It visits the bodies' indices.
    #[inline]
    pub fn search_unfiltered(
        &self,
        area: Rect,
        mut visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for (tree, base) in self.trees() {
            tree.search(area, |number| visit(base + number))?;
        }
        ControlFlow::Continue(())
    }

    /// Visits bodies, those with boxes nearer to `area` first. `visit` gives
    /// the distance past which the rest are skipped.
    pub fn nearest_first(&self, area: Rect, mut visit: impl FnMut(BodyId, &'a Body) -> f64) {
        let mut limit = f64::INFINITY;
        for (tree, base) in self.trees() {
            tree.nearest(area, limit, &mut |number| {
                if let Some((id, body)) = self.at(base + number) {
                    limit = visit(id, body);
                }
                limit
            });
        }
    }
}

/// A box that holds everything within `margin` of `mover` after `shift`.
#[inline]
fn shifted_bounds(mover: Placed, shift: Vec2, margin: f32) -> Rect {
    let error = SHIFT_ERROR * (shift.x.abs() + shift.y.abs());
    let bounds = bounds_with_margin(mover, margin + error);
    Rect::from_min_max(bounds.min() + shift, bounds.max() + shift)
}

impl Obstacles for View<'_> {
    #[inline]
    fn near(
        &self,
        mover: Placed,
        shift: Vec2,
        margin: f32,
        mut visit: impl FnMut(u32, Placed) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let area = shifted_bounds(mover, shift, margin);
        self.search(area, |id, body| visit(id.index, body.placed()))
    }

    #[inline]
    fn along(
        &self,
        mover: Placed,
        line: Line,
        mut limit: f64,
        mut visit: impl FnMut(u32, Placed) -> f64,
    ) {
        let start = shifted_bounds(mover, line.from.round(), 0.0);
        let cast = BoxCast::new(start, line.direction.round());
        for (tree, base) in self.trees() {
            let prefetch_slot = |number| {
                if let Some(slot) = self.bodies.slot(base + number) {
                    prefetch(slot);
                }
            };
            tree.along(&cast, limit, &prefetch_slot, |number| {
                if let Some((id, body)) = self.at(base + number) {
                    limit = visit(id.index, body.placed());
                }
                limit
            });
        }
    }

    #[inline]
    fn facing(&self, key: PairKey, part: &PlacedPart) -> Option<Facing> {
        if !self.filter.heeds_one_way {
            return None;
        }
        let (_, body) = self.bodies.at(key.obstacle)?;
        body.solid_side_of(part.convex)
    }
}

/// One body as if it were alone, with its one-way sides as a filter sees them.
pub(super) struct SingleBody<'a> {
    pub body: &'a Body,
    pub filter: Filter<'a>,
}

impl Obstacles for SingleBody<'_> {
    #[inline]
    fn near(
        &self,
        _: Placed,
        _: Vec2,
        _: f32,
        mut visit: impl FnMut(u32, Placed) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        visit(0, self.body.placed())
    }

    #[inline]
    fn along(&self, _: Placed, _: Line, _: f64, mut visit: impl FnMut(u32, Placed) -> f64) {
        visit(0, self.body.placed());
    }

    #[inline]
    fn facing(&self, _: PairKey, part: &PlacedPart) -> Option<Facing> {
        self.filter.solid_side(self.body, part.convex)
    }
}
