//! What has to be freed from what, and what counts as a way out.

use crate::math::{Vec2, Vec64};
use crate::query::fence::Fence;
use crate::query::obstacles::Obstacles;
use crate::shape::Placed;

/// What the way out is wanted for.
#[derive(Clone, Copy)]
pub(crate) enum Goal<'a> {
    /// The push in real numbers. It needs no f32 position, unless it ends in a
    /// slit.
    Push,
    /// An f32 position that the exact test finds clear.
    Position,
    /// Such a position within a fence. The mover may start outside that.
    Within(&'a Fence),
    /// Such a position, no farther than `limit`, that passes a test. The test
    /// also gets the offset that it was rounded from.
    Reachable {
        limit: f64,
        is_reachable: &'a dyn Fn(Vec64, Vec2) -> bool,
        /// Whether that test has spent a budget of its own, and will pass
        /// nothing more.
        is_spent: &'a dyn Fn() -> bool,
    },
}

/// A way out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    pub offset: Vec64,
    /// A unit vector along the offset, even if that is too short to have one.
    pub normal: Vec64,
    /// Checked to be clear, unless the goal was a push.
    pub position: Vec2,
}

impl Exit {
    /// An exit at a point of a boundary with this `normal`.
    pub(super) fn new(offset: Vec64, normal: Vec64, position: Vec2, error_bound: f64) -> Self {
        // The boundary's normal is the more precise, where the two agree.
        let is_along_normal =
            normal.cross(offset).abs() <= error_bound && normal.dot(offset) >= -error_bound;
        let normal = if is_along_normal {
            normal
        } else {
            offset.normalize_or(normal)
        };
        Self {
            offset,
            normal,
            position,
        }
    }
}

pub(super) struct Problem<'a, O> {
    pub mover: Placed<'a>,
    pub obstacles: &'a O,
    pub goal: Goal<'a>,
}

// Deriving these would ask the obstacles to be `Copy` too.
impl<O> Copy for Problem<'_, O> {}

impl<O> Clone for Problem<'_, O> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<O: Obstacles> Problem<'_, O> {
    /// The longest way out that is of any use.
    pub fn limit(self) -> f64 {
        match self.goal {
            Goal::Reachable { limit, .. } => limit,
            Goal::Within(fence) => fence.longest_move(),
            _ => f64::INFINITY,
        }
    }

    pub fn is_clear_at(self, position: Vec2) -> bool {
        let is_outside_fence =
            matches!(self.goal, Goal::Within(fence) if !fence.holds(self.mover, position));
        !is_outside_fence && self.obstacles.is_clear_at(self.mover, position)
    }

    pub fn is_hopeless(self) -> bool {
        matches!(self.goal, Goal::Reachable { is_spent, .. } if is_spent())
    }

    pub fn is_reachable(self, offset: Vec64, position: Vec2) -> bool {
        match self.goal {
            Goal::Reachable { is_reachable, .. } => is_reachable(offset, position),
            _ => true,
        }
    }
}
