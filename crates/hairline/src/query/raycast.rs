//! Ray casts.

use super::cast::{Hit, line_of, start_inside, surface_at};
use super::obstacles::{Obstacles, PairKey};
use crate::convex::Entry;
use crate::math::{Pose, Relation, Vec2, Vec64};
use crate::shape::{Geometry, Placed};

impl Placed<'_> {
    /// Where a ray from `origin` to `origin + delta` first touches this shape.
    ///
    /// ```
    /// use hairline::Shape;
    ///
    /// let ball = Shape::circle(5.0)?;
    /// let hit = ball.at([30.0, 0.0]).raycast([0.0, 0.0], [100.0, 0.0]).unwrap();
    /// assert_eq!(hit.time, 0.25);
    /// assert_eq!(hit.point.x, 25.0);
    /// # Ok::<(), hairline::ShapeError>(())
    /// ```
    ///
    /// Whether it hits is exact, so it cannot slip through a corner or along a
    /// seam. From inside, or from the outline, it hits at time 0.
    pub fn raycast(self, origin: impl Into<[f32; 2]>, delta: impl Into<[f32; 2]>) -> Option<Hit> {
        raycast(Vec2::of(origin), Vec2::of(delta), &self).map(|(_, hit)| hit)
    }
}

/// The first hit among the obstacles, with the number of the one that is hit.
pub(crate) fn raycast(origin: Vec2, delta: Vec2, obstacles: &impl Obstacles) -> Option<(u32, Hit)> {
    let point = Geometry::point();
    let start = point.at(Pose::from(origin));
    let (line, length) = line_of(start, delta)?;
    let mut first: Option<(Entry, PairKey)> = None;
    obstacles.parts_along(start, line, length, |key, point, part| {
        if let Some(entry) = point.raycast(&part, delta, line, length) {
            let is_first = match first {
                Some((best, best_key)) => (entry.distance, key) < (best.distance, best_key),
                None => true,
            };
            if is_first {
                first = Some((entry, key));
            }
        }
        // A part just past the best hit may tie with it, and win by its key.
        let nearest = first.map_or(length, |(entry, _)| entry.distance);
        nearest + point.f64_error_bound(part)
    });
    let (entry, mut key) = first?;
    if entry.distance == 0.0 && obstacles.relation_to(start) == Relation::Overlapping {
        let (obstacle, mut hit) = start_inside(start, obstacles)?;
        hit.point = origin;
        return Some((obstacle, hit));
    }

    // At a part's corner, the real surface may belong to its neighbour.
    let offset = line.at(entry.distance);
    let mut normal = entry.normal;
    if entry.is_corner
        && let Some(plane) = surface_at(start, obstacles, offset, line.direction)
    {
        key = plane.key;
        normal = plane.normal;
    }
    let point = (Vec64::from(origin) + offset).round();
    let time = if length > 0.0 {
        entry.distance / length
    } else {
        0.0
    };
    Some((key.obstacle, Hit::new(key, time, normal, point, point)))
}
