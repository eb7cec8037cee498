//! Some of a world's bodies, as one set of obstacles.

use core::ops::ControlFlow;

use super::bodies::Bodies;
use super::filter::Filter;
use super::queries::bounds_with_margin;
use crate::convex::Line;
use crate::index::Beam;
use crate::math::tolerance::SHIFT_ERROR;
use crate::math::{Rect, Vec2, prefetch};
use crate::query::Obstacles;
use crate::shape::Placed;

/// The bodies that pass a filter. Each obstacle's number is its body's index.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub bodies: &'a Bodies,
    pub filter: Filter<'a>,
}

#[inline]
fn shifted_bounds(mover: Placed, shift: Vec2, margin: f32) -> Rect {
    let bounds = bounds_with_margin(
        mover,
        margin + SHIFT_ERROR * (shift.x.abs() + shift.y.abs()),
    );
    Rect::between(bounds.min() + shift, bounds.max() + shift)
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
        self.bodies.search(
            shifted_bounds(mover, shift, margin),
            &self.filter,
            |id, body| visit(id.index, body.placed()),
        )
    }

    #[inline]
    fn along(
        &self,
        mover: Placed,
        line: Line,
        mut limit: f64,
        mut visit: impl FnMut(u32, Placed) -> f64,
    ) {
        let beam = Beam::new(
            shifted_bounds(mover, line.from.round(), 0.0),
            line.direction.round(),
        );
        for (store, base) in self.bodies.stores() {
            let expect = |number| _ = store.slots.get(number as usize).map(prefetch);
            store.boxes.tree.along(&beam, limit, &expect, |number| {
                if let Some((id, body)) = self
                    .bodies
                    .at(base + number)
                    .filter(|(id, body)| self.filter.admits(self.bodies, *id, body))
                {
                    limit = visit(id.index, body.placed());
                }
                limit
            });
        }
    }
}
