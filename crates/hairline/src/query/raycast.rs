//! Ray casts.

use core::mem::swap;

use super::cast::{Hit, line_of, start_inside, surface_at};
use super::obstacles::{Obstacles, PairKey};
use super::one_way::{WithSolidHit, one_way_normal};
use super::rounding::Rounding;
use super::sweep::sweep;
use crate::convex::{Entry, Line, PlacedPart};
use crate::math::tolerance::{RAY_SEARCH_SEAMS, SEARCH_PADDING, TOUCHING, seam_height};
use crate::math::{Pose, Relation, SMALLEST_F32, Vec2, Vec64, break_if};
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
    /// seam. From inside, or from the outline, it hits at time 0. So start a
    /// reflected ray from the hit's [`position`](Hit::position), and not from
    /// its point.
    pub fn raycast(self, origin: impl Into<[f32; 2]>, delta: impl Into<[f32; 2]>) -> Option<Hit> {
        raycast(Vec2::of(origin), Vec2::of(delta), &self).map(|(_, hit)| hit)
    }
}

/// The first hit among the obstacles, with the number of the one that is hit.
pub(crate) fn raycast(origin: Vec2, delta: Vec2, obstacles: &impl Obstacles) -> Option<(u32, Hit)> {
    let point = Geometry::point();
    let start = point.at(Pose::from(origin));
    let (line, length) = line_of(start, delta)?;
    let first = first_touch(start, delta, obstacles)?;
    let RayHit { entry, mut key, .. } = first;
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
    let position = position_outside(start, obstacles, line, first, normal);
    Some((key.obstacle, Hit::new(key, time, normal, point, position)))
}

/// Whether [`raycast`] would find a hit.
pub(crate) fn is_ray_blocked(origin: Vec2, delta: Vec2, obstacles: &impl Obstacles) -> bool {
    first_touch(Geometry::point().at(Pose::from(origin)), delta, obstacles).is_some()
}

/// It searches with a small square in place of the point, to find the parts
/// that lie just beside the hit as well.
#[inline]
fn first_touch(start: Placed, delta: Vec2, obstacles: &impl Obstacles) -> Option<RayHit> {
    let (line, length) = line_of(start, delta)?;
    let point = start.as_convex()?;
    let origin = start.pose.position64();
    let half_side = (RAY_SEARCH_SEAMS * seam_height(origin, 0.0)) as f32;
    let square = Geometry::square(half_side.max(f32::MIN_POSITIVE));

    let mut first: Option<RayHit> = None;
    // No part reaches farther along the ray than these distances.
    let mut end_of_first = f64::NEG_INFINITY;
    let mut end_of_others = f64::NEG_INFINITY;
    obstacles.parts_along(square.at(start.pose), line, length, |key, _, part| {
        let error_bound = point.f64_error_bound(part);
        let centre = line.direction.dot(part.pose.position64() - origin);
        let mut end = centre + f64::from(SEARCH_PADDING * part.convex.reach()) + error_bound;
        if let Some(entry) = point.raycast(&part, delta, line, length)
            && first.is_none_or(|best| (entry.distance, key) < (best.entry.distance, best.key))
            && is_in_way(obstacles, start, key, [&point, &part], line, entry.distance)
        {
            first = Some(RayHit {
                entry,
                key,
                error_bound,
                clearance: 0.0,
            });
            swap(&mut end, &mut end_of_first);
        }
        end_of_others = end_of_others.max(end);
        // A part just past the best hit may tie with it, and win by its key.
        first.map_or(length, |best| best.entry.distance) + error_bound
    });
    let first = first?;
    Some(RayHit {
        clearance: (first.entry.distance - end_of_others).min(half_side.into()),
        ..first
    })
}

#[derive(Clone, Copy)]
struct RayHit {
    entry: Entry,
    key: PairKey,
    error_bound: f64,
    /// No other part is this near to the hit. It is a lower bound that depends
    /// on the order of the search, so it may only save work.
    clearance: f64,
}

/// Whether a part that a ray touches at `distance` stops it. A one-way part may
/// not.
#[inline]
fn is_in_way(
    obstacles: &impl Obstacles,
    start: Placed,
    key: PairKey,
    pair: [&PlacedPart; 2],
    line: Line,
    distance: f64,
) -> bool {
    if obstacles.facing(key, pair[1]).is_none() {
        return true;
    }
    let normal = one_way_normal(obstacles, start, key, pair, line.at(distance));
    normal.is_some_and(|normal| normal.dot(line.direction) < 0.0)
}

/// An f32 position by a hit that touches nothing, and is on the ray's side of
/// every wall. `surface` is the normal that is reported.
fn position_outside(
    start: Placed,
    obstacles: &impl Obstacles,
    line: Line,
    hit: RayHit,
    surface: Vec64,
) -> Vec2 {
    let obstacles = WithSolidHit {
        obstacles,
        hit: hit.key,
    };
    let origin = start.pose.position();
    let gap = TOUCHING * hit.error_bound;
    let lifted = |distance: f64| {
        Rounding::new(origin, line.at(distance) + surface * gap, surface, 0.0).outward()
    };

    // In front of a side of the one part that is near, it is surely clear.
    let position = lifted(hit.entry.distance);
    // That covers the lift, the rounding, and as much again as the lift for the
    // error of the hit.
    let margin = (seam_height(position.into(), 0.0) + 2.0 * gap).max(SMALLEST_F32.into());
    let is_alone = || {
        let lifted = start.moved_to(position);
        let search = obstacles.near_parts(lifted, Vec2::ZERO, margin as f32, |key, a, b| {
            break_if(key != hit.key && a.relation_within(&b, margin as f32) != Relation::Apart)
        });
        search.is_continue()
    };
    // The position is well within two margins of the hit.
    let is_surely_alone = hit.clearance > 3.0 * margin;
    debug_assert!(!is_surely_alone || is_alone());
    if !hit.entry.is_corner && position.is_finite() && (is_surely_alone || is_alone()) {
        return position;
    }

    // At a corner or in a wedge, it backs up along the ray until there is room.
    let mut back_off = 0.0;
    while back_off <= hit.entry.distance {
        let distance = hit.entry.distance - back_off;
        let position = lifted(distance);
        let on_ray = line.at((distance - margin).max(0.0));
        let (way, length) = Line::of_move(on_ray, Vec64::from(position) - origin.into() - on_ray);
        if position.is_finite()
            && obstacles.relation_to(start.moved_to(position)) == Relation::Apart
            && (length == 0.0 || sweep(start, &obstacles, way, length).is_none())
        {
            return position;
        }
        back_off = margin.max(2.0 * back_off);
    }
    origin
}
