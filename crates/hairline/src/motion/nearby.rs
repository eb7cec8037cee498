//! The few parts around a short move of a convex body, found once for all its
//! legs and checks.

use core::ops::ControlFlow;

use arrayvec::ArrayVec;

use crate::convex::{Convex, PartId, PlacedPart};
use crate::math::tolerance::{FACE_MARGIN, SEARCH_PADDING, SHIFT_ERROR};
use crate::math::{BoxTransform, Pose, Rect, Vec2, break_if};
use crate::query::PairKey;
use crate::shape::Placed;
use crate::world::{View, bounds_with_margin, quick_bounds};

const CAPACITY: usize = 12;

/// The shifts of a move that goes up to `distance`, in any direction.
#[inline]
pub(super) fn shifts_within(distance: f64) -> Rect {
    Rect::from_min_max(Vec2::ZERO, Vec2::ZERO).grown(distance as f32)
}

/// It is large, so it is filled where it stands.
pub(super) struct Nearby<'a> {
    position: Vec2,
    /// The mover's box at `position`, with room for rounding.
    own: Rect,
    /// Every part whose box meets this is listed.
    area: Rect,
    parts: ArrayVec<Part<'a>, CAPACITY>,
    /// The parts of a grid exist only while a search visits them, so these are
    /// copies.
    copies: ArrayVec<Convex, CAPACITY>,
}

struct Part<'a> {
    key: PairKey,
    pose: Pose,
    bounds: Rect,
    source: Source<'a>,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Body(&'a Convex),
    /// An index into [`Nearby::copies`].
    Copy(usize),
}

impl<'a> Nearby<'a> {
    /// A list that covers nothing.
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            position: Vec2::ZERO,
            own: Rect::EVERYTHING,
            area: Rect::EMPTY,
            parts: ArrayVec::new(),
            copies: ArrayVec::new(),
        }
    }

    /// Lists the parts that the mover can meet with these `shifts`, unless they
    /// are many.
    pub fn fill(&mut self, view: &View<'a>, mover: Placed, shifts: Rect) {
        if mover.as_convex().is_none() {
            return;
        }
        let size = shifts.size();
        let span = size.x + size.y;
        let own = bounds_with_margin(mover, SHIFT_ERROR * span);
        let room = (SEARCH_PADDING - 1.0) * span + (FACE_MARGIN * mover.seam_height()) as f32;
        let area =
            Rect::from_min_max(own.min() + shifts.min(), own.max() + shifts.max()).grown(room);
        let search = view.search(area, |id, body| {
            let shape = body.placed();
            let pose = body.pose();
            let part_of = |obstacle_part, bounds, source| Part {
                key: PairKey {
                    obstacle: id.index,
                    mover_part: PartId::default(),
                    obstacle_part,
                },
                pose,
                bounds,
                source,
            };
            if let Some(whole) = shape.as_convex() {
                let part = part_of(whole.id, quick_bounds(shape), Source::Body(whole.convex));
                return break_if(self.parts.try_push(part).is_err());
            }
            let reaches = shape.geometry.reach() + area.min().length() + area.max().length();
            let [inward, outward] = [(Pose::IDENTITY, pose), (pose, Pose::IDENTITY)]
                .map(|(from, to)| BoxTransform::new(from, to, Vec2::ZERO, reaches, 0.0));
            if !inward.margin().is_finite() {
                return ControlFlow::Break(());
            }
            shape.geometry.search(inward.apply(area), |id, part| {
                if self.parts.is_full() {
                    return ControlFlow::Break(());
                }
                let source = Source::Copy(self.copies.len());
                self.parts
                    .push(part_of(id, outward.apply(part.bounds()), source));
                self.copies.push(part.clone());
                ControlFlow::Continue(())
            })
        });
        if search.is_continue() {
            self.position = mover.pose.position();
            self.own = own;
            self.area = area;
        }
    }

    /// The pairs of parts that may be within `margin` between two shifts, if
    /// the list covers that.
    #[inline]
    pub fn around<'m>(
        &self,
        mover: Placed<'m>,
        shifts: [Vec2; 2],
        margin: f32,
    ) -> Option<impl Iterator<Item = (PairKey, PlacedPart<'m>, PlacedPart<'_>)>> {
        let moved = mover.pose.position() - self.position;
        let way = Rect::from_corners(shifts[0], shifts[1]);
        let area = Rect::from_min_max(
            self.own.min() + (way.min() + moved),
            self.own.max() + (way.max() + moved),
        )
        .grown(SEARCH_PADDING * margin);
        let own = mover
            .as_convex()
            .filter(|_| self.area.contains_rect(area))?;
        let listed = self
            .parts
            .iter()
            .filter(move |part| part.bounds.intersects(area));
        Some(listed.map(move |part| {
            (
                part.key,
                own,
                PlacedPart {
                    convex: match part.source {
                        Source::Body(convex) => convex,
                        Source::Copy(index) => &self.copies[index],
                    },
                    pose: part.pose,
                    id: part.key.obstacle_part,
                },
            )
        }))
    }
}
