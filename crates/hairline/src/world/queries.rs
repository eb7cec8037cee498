//! What is at a place. Every list is in the order of the handles.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::bodies::Bodies;
use super::body::Body;
use super::bounds::quick_bounds;
use super::filter::Filter;
use super::id::BodyId;
use super::state::World;
use crate::math::tolerance::SEARCH_PADDING;
use crate::math::{Pose, Rect, Vec2, ulp};
use crate::shape::{Geometry, Placed};

/// The body nearest to a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nearest {
    /// Of equally near bodies, the one with the lowest handle.
    pub body: BodyId,
    /// Zero if it touches or overlaps the shape.
    pub distance: f32,
}

impl Bodies {
    /// Visits the bodies whose boxes meet `area`, in no fixed order.
    #[inline]
    pub fn search<'a>(
        &'a self,
        area: Rect,
        filter: &Filter,
        mut visit: impl FnMut(BodyId, &'a Body) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.stores().into_iter().try_for_each(|(store, base)| {
            store
                .boxes
                .tree
                .search(area, |number| match self.at(base + number) {
                    Some((id, body)) if filter.admits(self, id, body) => visit(id, body),
                    _ => ControlFlow::Continue(()),
                })
        })
    }
}

/// The shape's box, with room for a margin and for the rounding of boxes that are that far apart.
pub(crate) fn bounds_with_margin(shape: Placed, margin: f32) -> Rect {
    let bounds = quick_bounds(shape);
    bounds.grown(margin * SEARCH_PADDING + rounding(bounds))
}

fn rounding(rect: Rect) -> f32 {
    4.0 * ulp([rect.min(), rect.max()].iter().fold(0.0, |most, corner| {
        corner.x.abs().max(corner.y.abs()).max(most)
    })) as f32
}

impl World {
    /// The bodies that [contain](Placed::contains) a point, outlines included.
    pub fn at_point(&self, point: impl Into<[f32; 2]>, filter: Filter) -> Vec<BodyId> {
        self.intersecting(Geometry::point().at(Pose::from(point)), filter)
    }

    /// The bodies that share a point with a rectangle, such as the screen.
    pub fn in_rect(&self, rect: Rect, filter: Filter) -> Vec<BodyId> {
        self.select(rect, &filter, |body| {
            // The part of the rectangle that matters is finite, even if the whole is not.
            let Some(shared) = rect.intersection(bounds_with_margin(body, 0.0)) else {
                return false;
            };
            if shared == bounds_with_margin(body, 0.0) {
                return true;
            }
            let (min, max) = (shared.min(), shared.max());
            let corners = shared.corners().map(|corner| {
                Vec2::new(
                    corner.x.clamp(f32::MIN, f32::MAX),
                    corner.y.clamp(f32::MIN, f32::MAX),
                )
            });
            let points = match (min.x < max.x, min.y < max.y) {
                (true, true) => &corners[..],
                (false, false) => &corners[..1],
                _ => &[corners[0], corners[2]],
            };
            Geometry::temporary(points)
                .at(Pose::IDENTITY)
                .intersects(body)
        })
    }

    /// The bodies that [overlap](Placed::overlaps) a shape.
    pub fn overlapping(&self, shape: Placed, filter: Filter) -> Vec<BodyId> {
        self.select(quick_bounds(shape), &filter, |body| shape.overlaps(body))
    }

    /// The bodies that touch or overlap a shape.
    pub fn intersecting(&self, shape: Placed, filter: Filter) -> Vec<BodyId> {
        self.select(quick_bounds(shape), &filter, |body| shape.intersects(body))
    }

    /// The bodies that are [within](Placed::is_within) `margin` of a shape.
    pub fn within(&self, shape: Placed, margin: f32, filter: Filter) -> Vec<BodyId> {
        self.select(bounds_with_margin(shape, margin), &filter, |body| {
            shape.is_within(body, margin)
        })
    }

    /// The body nearest to a shape. For a point, use a circle of radius 0.
    pub fn nearest(&self, shape: Placed, filter: Filter) -> Option<Nearest> {
        if !shape.pose.is_finite() {
            return None;
        }
        let (area, mut best, mut limit) = (
            bounds_with_margin(shape, 0.0),
            None::<Nearest>,
            f64::INFINITY,
        );
        for (store, base) in self.bodies.stores() {
            store.boxes.tree.nearest(area, limit, &mut |number| {
                if let Some((id, body)) = self
                    .bodies
                    .at(base + number)
                    .filter(|(id, body)| filter.admits(&self.bodies, *id, body))
                {
                    // In f64, so that the choice does not hang on which bodies were tried.
                    let distance = shape.precise_distance(body.placed());
                    if best.is_none_or(|best| (distance, id) < (best.distance, best.body)) {
                        (best, limit) = (
                            Some(Nearest { body: id, distance }),
                            f64::from(distance) * 1.001,
                        );
                    }
                }
                limit
            });
        }
        best
    }

    fn select(&self, area: Rect, filter: &Filter, test: impl Fn(Placed) -> bool) -> Vec<BodyId> {
        let mut found = Vec::new();
        let _ = self.bodies.search(area, filter, |id, body| {
            found.extend(test(body.placed()).then_some(id));
            ControlFlow::Continue(())
        });
        found.sort_unstable();
        found
    }
}
