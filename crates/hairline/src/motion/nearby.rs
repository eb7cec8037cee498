//! The few parts around a short move of a convex body, found once for all its legs and checks.

use alloc::borrow::Cow;
use core::ops::ControlFlow;

use arrayvec::ArrayVec;

use crate::convex::{Convex, PartId, Piece};
use crate::math::tolerance::{SEARCH_PADDING, SHIFT_ERROR};
use crate::math::{BoxMap, Pose, Rect, Vec2};
use crate::query::{PairKey, break_if};
use crate::shape::Placed;
use crate::world::{View, bounds_with_margin, quick_bounds};

const CAPACITY: usize = 12;

/// It is large, so it is filled where it stands.
pub(super) struct Nearby<'a> {
    position: Vec2,
    /// The mover's box at `position`, with room for rounding.
    own: Rect,
    /// Every part whose box meets this is listed.
    area: Rect,
    parts: ArrayVec<Part<'a>, CAPACITY>,
}

struct Part<'a> {
    key: PairKey,
    pose: Pose,
    bounds: Rect,
    /// The parts of a grid exist only while a search visits them.
    convex: Cow<'a, Convex>,
}

impl<'a> Nearby<'a> {
    /// A list that covers nothing.
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            position: Vec2::ZERO,
            own: Rect::EVERYTHING,
            area: Rect::NOTHING,
            parts: ArrayVec::new(),
        }
    }

    /// Lists the parts within `reach` of the mover, unless they are many.
    #[inline]
    pub fn fill(&mut self, view: &View<'a>, mover: Placed, reach: f32) {
        if mover.as_convex().is_none() {
            return;
        }
        let own = bounds_with_margin(mover, SHIFT_ERROR * reach);
        let area = own.grown(reach);
        let search = view.bodies.search(area, &view.filter, |id, body| {
            let shape = body.placed();
            let pose = body.pose();
            let mut add = |obstacle_part, bounds, convex| {
                let key = PairKey {
                    obstacle: id.index,
                    mover_part: PartId::default(),
                    obstacle_part,
                };
                break_if(
                    self.parts
                        .try_push(Part {
                            key,
                            pose,
                            bounds,
                            convex,
                        })
                        .is_err(),
                )
            };
            if let Some(piece) = shape.as_convex() {
                return add(piece.id, quick_bounds(shape), Cow::Borrowed(piece.convex));
            }
            let reaches = shape.geometry.reach() + area.min().length() + area.max().length();
            let [inward, outward] = [(Pose::IDENTITY, pose), (pose, Pose::IDENTITY)]
                .map(|(from, to)| BoxMap::new(from, to, Vec2::ZERO, reaches, 0.0));
            if !inward.margin().is_finite() {
                return ControlFlow::Break(());
            }
            shape.geometry.search(
                inward.apply(area),
                |_| true,
                |id, part| add(id, outward.apply(part.bounds()), Cow::Owned(part.clone())),
            )
        });
        if search.is_continue() {
            self.position = mover.pose.position();
            self.own = own;
            self.area = area;
        }
    }

    /// The pairs of parts that may be within `margin` between two shifts, if the list covers that.
    #[inline]
    pub fn around<'m>(
        &self,
        mover: Placed<'m>,
        shifts: [Vec2; 2],
        margin: f32,
    ) -> Option<impl Iterator<Item = (PairKey, Piece<'m>, Piece<'_>)>> {
        let moved = mover.pose.position() - self.position;
        let way = Rect::from_corners(shifts[0], shifts[1]);
        let area = Rect::between(
            self.own.min() + (way.min() + moved),
            self.own.max() + (way.max() + moved),
        )
        .grown(SEARCH_PADDING * margin);
        let own = mover.as_convex().filter(|_| self.area.holds(area))?;
        let listed = self
            .parts
            .iter()
            .filter(move |part| part.bounds.intersects(area));
        Some(listed.map(move |part| {
            (
                part.key,
                own,
                Piece {
                    convex: &part.convex,
                    pose: part.pose,
                    id: part.key.obstacle_part,
                },
            )
        }))
    }
}
