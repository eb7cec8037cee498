//! Where a world has room for a shape.

use super::filter::Filter;
use super::state::World;
use crate::math::{Pose, Rect};
use crate::query::{Fence, Goal, Obstacles, depenetrate};
use crate::shape::Placed;

/// What came of [`World::find_room_report`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoomReport {
    /// A pose that is clear and within the bounds, if one was found.
    pub pose: Option<Pose>,
    /// Whether the search ran out of its budget, so that there may be room that
    /// is nearer, or room where none was found.
    pub is_cut_short: bool,
}

impl World {
    /// The nearest pose, at the shape's own angle, at which it overlaps no body
    /// and lies wholly within `bounds`. The way there is not looked at.
    ///
    /// ```
    /// use hairline::{Body, Filter, Rect, Shape, World};
    ///
    /// let mut world = World::new();
    /// let chest = Shape::rect(16.0, 16.0)?;
    /// world.insert(Body::fixed(chest.clone()).at([8.0, 8.0]))?;
    ///
    /// let corridor = Rect::new(0.0, 0.0, 100.0, 16.0);
    /// let spot = world.find_room(chest.at([4.0, 8.0]), corridor, Filter::ALL);
    /// assert_eq!(spot, Some([24.0, 8.0].into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// It gives `None` if there is no room, or the pose is not finite. Where
    /// over a thousand parts lie between the shape and any room, it may give a
    /// pose that is not the nearest, or none.
    /// [`find_room_report`](Self::find_room_report) says when.
    pub fn find_room(&self, shape: Placed, bounds: Rect, filter: Filter) -> Option<Pose> {
        self.find_room_report(shape, bounds, filter).pose
    }

    /// [`find_room`](Self::find_room), and whether its search was complete.
    pub fn find_room_report(&self, shape: Placed, bounds: Rect, filter: Filter) -> RoomReport {
        let complete = |pose| RoomReport {
            pose,
            is_cut_short: false,
        };
        let Some(fence) = Fence::new(shape, bounds).filter(|_| shape.pose.is_finite()) else {
            return complete(None);
        };
        let view = self.view(filter);
        let start = shape.pose.position();
        if fence.holds(shape, start) && view.is_clear_at(shape, start) {
            return complete(Some(shape.pose));
        }
        let found = depenetrate(shape, &view, Goal::Within(&fence));
        RoomReport {
            pose: found
                .exit
                .map(|exit| shape.pose.with_position(exit.position)),
            is_cut_short: found.is_cut_short,
        }
    }
}
