//! The few parts around a short move of a convex body, found once for all its
//! legs and checks.

use core::ops::ControlFlow;

use arrayvec::ArrayVec;

use crate::convex::{CachedAxis, Convex, PlacedPart};
use crate::math::tolerance::{FACE_MARGIN, SEARCH_PADDING, SHIFT_ERROR};
use crate::math::{BoxTransform, Pose, Rect, Vec2};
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
    /// They are large and many parts have none, so they are kept apart.
    axes: ArrayVec<CachedAxis, CAPACITY>,
}

struct Part<'a> {
    key: PairKey,
    pose: Pose,
    bounds: Rect,
    source: Source<'a>,
    /// An index into [`Nearby::axes`].
    axis: Option<u8>,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Body(&'a Convex),
    /// An index into [`Nearby::copies`].
    Copy(usize),
}

/// The mover, and one part of the list.
pub(super) struct ListedPair<'a> {
    pub key: &'a PairKey,
    pub own: PlacedPart<'a>,
    pub other: PlacedPart<'a>,
    pub axis: Option<&'a CachedAxis>,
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
            axes: ArrayVec::new(),
        }
    }

    /// Lists the parts that the mover can meet with these `shifts`, unless they
    /// are many.
    pub fn fill(&mut self, view: &View<'a>, mover: Placed, shifts: Rect) {
        debug_assert!(self.parts.is_empty());
        let Some(own_part) = mover.as_convex() else {
            return;
        };
        let size = shifts.size();
        let span = size.x + size.y;
        let own = bounds_with_margin(mover, SHIFT_ERROR * span);
        let room = (SEARCH_PADDING - 1.0) * span + (FACE_MARGIN * mover.seam_height()) as f32;
        let area =
            Rect::from_min_max(own.min() + shifts.min(), own.max() + shifts.max()).grown(room);
        let search = view.search(area, |id, body| {
            let shape = body.placed();
            let Some(whole) = shape.as_convex() else {
                return self.copy_parts(&own_part, id.index, shape, area);
            };
            if self.parts.is_full() {
                return ControlFlow::Break(());
            }
            let source = Source::Body(whole.convex);
            self.list([&own_part, &whole], id.index, quick_bounds(shape), source);
            ControlFlow::Continue(())
        });
        if search.is_continue() {
            self.position = mover.pose.position();
            self.own = own;
            self.area = area;
        } else {
            // Which of them are listed depends on the order of the search.
            self.parts.clear();
            self.copies.clear();
            self.axes.clear();
        }
    }

    /// Lists the parts of a shape that meet `area`. It breaks if they are too
    /// many.
    #[inline(never)]
    fn copy_parts(
        &mut self,
        own_part: &PlacedPart,
        obstacle: u32,
        shape: Placed,
        area: Rect,
    ) -> ControlFlow<()> {
        let taxicab = |corner: Vec2| corner.x.abs() + corner.y.abs();
        let reaches = shape.geometry.reach() + taxicab(area.min()) + taxicab(area.max());
        let inward = BoxTransform::new(Pose::IDENTITY, shape.pose, Vec2::ZERO, reaches, 0.0);
        let outward = BoxTransform::new(shape.pose, Pose::IDENTITY, Vec2::ZERO, reaches, 0.0);
        if !inward.margin().is_finite() {
            return ControlFlow::Break(());
        }
        shape.geometry.search(inward.apply(area), |id, convex| {
            // Whether a block counts whole depends on its body.
            if self.parts.is_full() || id.is_block() {
                return ControlFlow::Break(());
            }
            let part = shape.place(id, convex);
            let bounds = outward.apply(convex.bounds());
            let source = Source::Copy(self.copies.len());
            self.list([own_part, &part], obstacle, bounds, source);
            self.copies.push(convex.clone());
            ControlFlow::Continue(())
        })
    }

    /// Adds a part, for which there has to be room.
    #[inline(always)]
    fn list(
        &mut self,
        [own_part, part]: [&PlacedPart; 2],
        obstacle: u32,
        bounds: Rect,
        source: Source<'a>,
    ) {
        let mut axis = None;
        if let Some(found) = CachedAxis::between(own_part, part) {
            axis = Some(self.axes.len() as u8);
            self.axes.push(found);
        }
        self.parts.push(Part {
            key: PairKey::new(obstacle, own_part, part),
            pose: part.pose,
            bounds,
            source,
            axis,
        });
    }

    /// Whether it covers its shifts, and has found nothing there.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty() && self.area != Rect::EMPTY
    }

    /// Every listed pair.
    pub fn keys(&self) -> impl Iterator<Item = PairKey> {
        self.parts.iter().map(|part| part.key)
    }

    /// The pairs of parts that may be within `margin` between two shifts, if
    /// the list covers that.
    #[inline]
    pub fn around<'m>(
        &'m self,
        mover: Placed<'m>,
        shifts: [Vec2; 2],
        margin: f32,
    ) -> Option<impl Iterator<Item = ListedPair<'m>>> {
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
        Some(listed.map(move |part| ListedPair {
            key: &part.key,
            own,
            other: PlacedPart {
                convex: match part.source {
                    Source::Body(convex) => convex,
                    Source::Copy(index) => &self.copies[index],
                },
                pose: part.pose,
                id: part.key.obstacle_part,
            },
            axis: part.axis.map(|index| &self.axes[usize::from(index)]),
        }))
    }
}
