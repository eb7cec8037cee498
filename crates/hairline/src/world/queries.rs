//! What is at a place of a world, and what is near it.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::ControlFlow;

use super::bounds::{bounds_with_margin, quick_bounds};
use super::filter::Filter;
use super::id::{BodyId, DYNAMIC};
use super::state::World;
use super::view::View;
use crate::index::Bvh;
use crate::math::tolerance::SEARCH_PADDING;
use crate::math::{Pose, Rect, Vec2, sort_distinct};
use crate::shape::{Geometry, Placed};

/// A body near a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nearest {
    /// Of equally near bodies, the one with the lowest handle counts as nearer.
    pub body: BodyId,
    /// Zero if it touches or overlaps the shape.
    pub distance: f32,
}

/// What is at a place. Each list is in the order of the handles.
///
/// Each call that ends in `_into` replaces the contents of a list of yours, and
/// so allocates nothing once that is long enough.
impl World {
    /// The bodies that [contain](Placed::contains) a point, outlines included.
    ///
    /// ```
    /// use hairline::{Body, Filter, Shape, World};
    ///
    /// let mut world = World::new();
    /// let button = world.insert(Body::fixed(Shape::rect(80.0, 20.0)?))?;
    /// assert_eq!(world.at_point([30.0, 5.0], Filter::ALL), [button]);
    /// assert_eq!(world.at_point([30.0, 15.0], Filter::ALL), []);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn at_point(&self, point: impl Into<[f32; 2]>, filter: Filter) -> Vec<BodyId> {
        collected(|found| self.at_point_into(point, filter, found))
    }

    /// [`at_point`](Self::at_point), into `found`.
    pub fn at_point_into(
        &self,
        point: impl Into<[f32; 2]>,
        filter: Filter,
        found: &mut Vec<BodyId>,
    ) {
        self.intersecting_into(Geometry::point().at(Pose::from(point)), filter, found);
    }

    /// The bodies that share a point with a rectangle, such as the screen.
    pub fn in_rect(&self, rect: Rect, filter: Filter) -> Vec<BodyId> {
        collected(|found| self.in_rect_into(rect, filter, found))
    }

    /// [`in_rect`](Self::in_rect), into `found`.
    pub fn in_rect_into(&self, rect: Rect, filter: Filter, found: &mut Vec<BodyId>) {
        self.select(rect, filter, found, |body| intersects_rect(body, rect));
    }

    /// The bodies that [overlap](Placed::overlaps) a shape.
    pub fn overlapping(&self, shape: Placed, filter: Filter) -> Vec<BodyId> {
        collected(|found| self.overlapping_into(shape, filter, found))
    }

    /// [`overlapping`](Self::overlapping), into `found`.
    pub fn overlapping_into(&self, shape: Placed, filter: Filter, found: &mut Vec<BodyId>) {
        self.select(quick_bounds(shape), filter, found, |body| {
            shape.overlaps(body)
        });
    }

    /// The bodies that touch or overlap a shape.
    pub fn intersecting(&self, shape: Placed, filter: Filter) -> Vec<BodyId> {
        collected(|found| self.intersecting_into(shape, filter, found))
    }

    /// [`intersecting`](Self::intersecting), into `found`.
    pub fn intersecting_into(&self, shape: Placed, filter: Filter, found: &mut Vec<BodyId>) {
        self.select(quick_bounds(shape), filter, found, |body| {
            shape.intersects(body)
        });
    }

    /// The bodies that are [within](Placed::is_within) `margin` of a shape.
    pub fn within(&self, shape: Placed, margin: f32, filter: Filter) -> Vec<BodyId> {
        collected(|found| self.within_into(shape, margin, filter, found))
    }

    /// [`within`](Self::within), into `found`.
    pub fn within_into(&self, shape: Placed, margin: f32, filter: Filter, found: &mut Vec<BodyId>) {
        let area = bounds_with_margin(shape, margin);
        self.select(area, filter, found, |body| shape.is_within(body, margin));
    }

    /// The body nearest to a shape. For a point, use a circle of radius 0.
    pub fn nearest(&self, shape: Placed, filter: Filter) -> Option<Nearest> {
        let mut best: Option<Nearest> = None;
        self.nearest_first(shape, filter, |near| match best {
            Some(best) if best.order(&near).is_le() => best.distance,
            _ => {
                best = Some(near);
                near.distance
            }
        });
        best
    }

    /// The `count` bodies nearest to a shape, the nearest first, or all of them
    /// if there are fewer.
    ///
    /// ```
    /// use hairline::{Body, Filter, Shape, World};
    ///
    /// let mut world = World::new();
    /// let ball = Shape::circle(1.0)?;
    /// for x in [30.0, -10.0, 20.0] {
    ///     world.insert(Body::new(ball.clone()).at([x, 0.0]))?;
    /// }
    /// let targets = world.nearest_k(ball.at([0.0, 0.0]), 2, Filter::ALL);
    /// assert_eq!([targets[0].distance, targets[1].distance], [8.0, 18.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn nearest_k(&self, shape: Placed, count: usize, filter: Filter) -> Vec<Nearest> {
        collected(|found| self.nearest_k_into(shape, count, filter, found))
    }

    /// [`nearest_k`](Self::nearest_k), into `found`.
    pub fn nearest_k_into(
        &self,
        shape: Placed,
        count: usize,
        filter: Filter,
        found: &mut Vec<Nearest>,
    ) {
        found.clear();
        if count == 0 {
            return;
        }
        let mut limit = f32::INFINITY;
        self.nearest_first(shape, filter, |near| {
            if near.distance <= limit {
                found.push(near);
                // Cutting the list back only when it has doubled keeps the work
                // linear.
                if found.len() == count || found.len() / 2 == count {
                    let (_, last_kept, _) = found.select_nth_unstable_by(count - 1, Nearest::order);
                    limit = last_kept.distance;
                    found.truncate(count);
                }
            }
            limit
        });
        sort_distinct(found, Nearest::order);
        found.truncate(count);
    }

    /// Visits bodies, roughly the nearest first. `visit` gives the distance
    /// past which the rest are skipped.
    fn nearest_first(&self, shape: Placed, filter: Filter, mut visit: impl FnMut(Nearest) -> f32) {
        if !shape.pose.is_finite() {
            return;
        }
        let area = bounds_with_margin(shape, 0.0);
        self.view(filter).nearest_first(area, |id, body| {
            // In f64, so that the choice does not hang on which bodies were
            // tried.
            let distance = shape.precise_distance(body.placed());
            let limit = visit(Nearest { body: id, distance });
            // A body that is a little farther may round to the same distance.
            f64::from(limit) * f64::from(SEARCH_PADDING)
        });
    }

    /// Lists the bodies whose boxes meet `area` and whose shapes pass `test`.
    fn select(
        &self,
        area: Rect,
        filter: Filter,
        found: &mut Vec<BodyId>,
        test: impl Fn(Placed) -> bool,
    ) {
        found.clear();
        let _ = self.view(filter).search(area, |id, body| {
            if test(body.placed()) {
                found.push(id);
            }
            ControlFlow::Continue(())
        });
        found.sort_unstable();
    }

    pub(crate) fn view<'a>(&'a self, filter: Filter<'a>) -> View<'a> {
        View {
            bodies: &self.bodies,
            filter,
            left_out: &[],
            dynamic_tree: None,
        }
    }

    /// A BVH of only those dynamic bodies that may pass a filter. It spares
    /// many searches a look at the crowd around them, and holds while those
    /// bodies stay where they are. `None` if one is attached, and so moves with
    /// another.
    pub(crate) fn tree_of(&self, filter: Filter) -> Option<Bvh> {
        let mut boxes = Vec::new();
        for (id, body) in self.bodies.in_store(DYNAMIC) {
            if body.is_enabled() && filter.may_admit(&self.bodies, id, body) {
                if body.is_attached() {
                    return None;
                }
                boxes.push((quick_bounds(body.placed()), id.index));
            }
        }
        Some(Bvh::new(boxes))
    }
}

impl Nearest {
    fn order(&self, other: &Self) -> Ordering {
        self.distance
            .total_cmp(&other.distance)
            .then(self.body.cmp(&other.body))
    }
}

/// The list that a query fills.
pub(super) fn collected<T>(fill: impl FnOnce(&mut Vec<T>)) -> Vec<T> {
    let mut list = Vec::new();
    fill(&mut list);
    list
}

/// Whether a shape shares a point with a rectangle, which may be endless.
fn intersects_rect(shape: Placed, rect: Rect) -> bool {
    // Only the piece of the rectangle that is within the shape's box matters.
    let bounds = bounds_with_margin(shape, 0.0);
    let Some(shared) = rect.intersection(bounds) else {
        return false;
    };
    if shared == bounds {
        return true;
    }
    let finite = |value: f32| value.clamp(f32::MIN, f32::MAX);
    let corners = shared
        .corners()
        .map(|corner| Vec2::new(finite(corner.x), finite(corner.y)));
    let has_width = shared.min().x < shared.max().x;
    let has_height = shared.min().y < shared.max().y;
    let points = match (has_width, has_height) {
        (true, true) => &corners[..],
        (false, false) => &corners[..1],
        _ => &[corners[0], corners[2]],
    };
    Geometry::temporary(points)
        .at(Pose::IDENTITY)
        .intersects(shape)
}
