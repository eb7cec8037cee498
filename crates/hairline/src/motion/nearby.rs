//! The few bodies around a short move, found once for all its legs and checks.

use crate::math::{Pose, Rect, Vec2};
use crate::shape::Placed;
use crate::world::{View, bounds_with_margin, quick_bounds};

const CAPACITY: usize = 8;

pub(super) struct Nearby<'a> {
    pose: Pose,
    /// The mover's box at `pose`, with room for rounding.
    own: Rect,
    /// Every body whose box meets this is listed.
    area: Rect,
    bodies: [Option<(u32, Placed<'a>, Rect)>; CAPACITY],
}

impl<'a> Nearby<'a> {
    /// The bodies within `reach` of the mover, unless they are many.
    #[inline]
    pub fn new(view: &View<'a>, mover: Placed, reach: f32) -> Option<Self> {
        let own = bounds_with_margin(mover, 1e-5 * reach);
        let (mut nearby, mut count) =
            (Self { pose: mover.pose, own, area: own.grown(reach), bodies: [None; CAPACITY] }, 0);
        let search = view.bodies.search(nearby.area, &view.filter, |id, body| {
            let Some(slot) = nearby.bodies.get_mut(count) else { return core::ops::ControlFlow::Break(()) };
            (*slot, count) = (Some((id.index, body.placed(), quick_bounds(body.placed()))), count + 1);
            core::ops::ControlFlow::Continue(())
        });
        search.is_continue().then_some(nearby)
    }

    /// The bodies that the mover may be within `margin` of between two shifts, if the list covers that.
    #[inline]
    pub fn around(
        &self,
        mover: Placed,
        shifts: [Vec2; 2],
        margin: f32,
    ) -> Option<impl Iterator<Item = (u32, Placed<'a>)>> {
        let (moved, way) =
            (mover.pose.position() - self.pose.position(), Rect::from_corners(shifts[0], shifts[1]));
        let area = Rect::between(self.own.min() + (way.min() + moved), self.own.max() + (way.max() + moved))
            .grown(1.001 * margin);
        let listed =
            self.bodies.iter().map_while(Option::as_ref).filter(move |(.., bounds)| bounds.intersects(area));
        self.area.holds(area).then(|| listed.map(|&(index, body, _)| (index, body)))
    }
}
