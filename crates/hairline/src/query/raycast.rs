//! Ray casts.

use super::cast::{Hit, start_inside, surface_at};
use super::obstacles::{Obstacles, PairKey};
use super::one_way::{WithSolidHit, one_way_normal};
use super::rounding::Rounding;
use super::sweep::sweep;
use crate::convex::{Convex, Entry, Line, PlacedPart};
use crate::math::tolerance::{RAY_SEARCH_SEAMS, SEARCH_PADDING, TOUCHING, seam_height};
use crate::math::{Pose, Relation, SMALLEST_F32, Vec2, Vec64, break_if, greater, lesser};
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
    let ray = Ray::new(origin, delta)?;
    let first = ray.first_touch(obstacles)?;
    let RayHit { entry, key, .. } = first;

    // Most rays end on a side, with nothing else near.
    if entry.distance > 0.0 && !entry.is_corner {
        let position = ray.lifted(&first, entry.distance, entry.normal);
        if first.is_surely_alone(position) {
            debug_assert!(first.is_alone(obstacles, position));
            return Some(ray.report(entry.distance, key, entry.normal, position));
        }
    }
    examine_hit(&ray, obstacles, &first)
}

/// Whether [`raycast`] would find a hit.
pub(crate) fn is_ray_blocked(origin: Vec2, delta: Vec2, obstacles: &impl Obstacles) -> bool {
    Ray::new(origin, delta).is_some_and(|ray| ray.first_touch(obstacles).is_some())
}

struct Ray {
    origin: Vec2,
    delta: Vec2,
    line: Line,
    length: f64,
}

impl Ray {
    /// There is none if a number is not finite.
    #[inline]
    fn new(origin: Vec2, delta: Vec2) -> Option<Self> {
        let (line, length) = Line::of_move(Vec64::ZERO, delta.into());
        (origin.is_finite() && delta.is_finite()).then_some(Self {
            origin,
            delta,
            line,
            length,
        })
    }

    /// It searches with a small square in place of the point, to find the parts
    /// that lie just beside the hit as well.
    #[inline(always)]
    fn first_touch(&self, obstacles: &impl Obstacles) -> Option<RayHit> {
        let Self { line, length, .. } = *self;
        let pose = Pose::from(self.origin);
        let half_side = (RAY_SEARCH_SEAMS * seam_height(self.origin.into(), 0.0)) as f32;
        let square = Geometry::square(half_side.max(f32::MIN_POSITIVE));
        let point = Convex::point_at_origin();
        let point = PlacedPart::whole(&point, pose);

        let mut first: Option<RayHit> = None;
        let mut interval = ClearInterval::new(half_side.into());
        obstacles.parts_along(square.at(pose), line, length, |key, _, part| {
            let error_bound = point.f64_error_bound(part);
            if let Some(entry) = point.raycast(&part, self.delta, line, length)
                && self.is_stopped(obstacles, key, [&point, &part], entry.distance)
            {
                let hit = RayHit {
                    entry,
                    key,
                    error_bound,
                    clearance: 0.0,
                };
                let is_best = first
                    .is_none_or(|best| (entry.distance, key) < (best.entry.distance, best.key));
                let beaten = if is_best {
                    first.replace(hit)
                } else {
                    Some(hit)
                };
                if let Some(beaten) = beaten {
                    interval.end_before(&beaten, line);
                }
            } else {
                interval.start_after(&part, self, error_bound);
            }
            // A part just past the best hit may tie with it, and win by its key.
            first.map_or(length, |best| best.entry.distance) + error_bound
        });
        let mut first = first?;
        if interval.from < first.entry.distance && first.entry.distance < interval.to {
            first.clearance = interval.clearance;
        }
        Some(first)
    }

    /// Whether a part that the ray touches at `distance` stops it. A one-way
    /// part may not.
    #[inline]
    fn is_stopped(
        &self,
        obstacles: &impl Obstacles,
        key: PairKey,
        pair: [&PlacedPart; 2],
        distance: f64,
    ) -> bool {
        if obstacles.facing(key, pair[1]).is_none() {
            return true;
        }
        let point = Geometry::point();
        let start = point.at(Pose::from(self.origin));
        let normal = one_way_normal(obstacles, start, key, pair, self.line.at(distance));
        normal.is_some_and(|normal| normal.dot(self.line.direction) < 0.0)
    }

    /// The f32 position at a distance, just off a surface with this `normal`.
    #[inline]
    fn lifted(&self, hit: &RayHit, distance: f64, normal: Vec64) -> Vec2 {
        // Adding the origin rounds, which far out is more than the lift itself.
        let rounding = f64::EPSILON * Vec64::from(self.origin).taxicab();
        let offset = self.line.at(distance) + normal * (hit.lift() + rounding);
        Rounding::new(self.origin, offset, normal, 0.0).outward()
    }

    #[inline]
    fn report(&self, distance: f64, key: PairKey, normal: Vec64, position: Vec2) -> (u32, Hit) {
        let point = (Vec64::from(self.origin) + self.line.at(distance)).round();
        let time = if self.length > 0.0 {
            distance / self.length
        } else {
            0.0
        };
        (key.obstacle, Hit::new(key, time, normal, point, position))
    }
}

/// The distances along a ray between which it keeps `clearance` from each part
/// that was tested and is not the first hit.
struct ClearInterval {
    clearance: f64,
    from: f64,
    to: f64,
}

impl ClearInterval {
    #[inline]
    fn new(clearance: f64) -> Self {
        Self {
            clearance,
            from: f64::NEG_INFINITY,
            to: f64::INFINITY,
        }
    }

    /// Leaves out a part that the ray hits. All of it is behind the plane of
    /// that hit, and at `t` the ray is `(distance − t) × closing_speed` in front
    /// of the plane. With no such plane, the interval ends at the origin.
    #[inline]
    fn end_before(&mut self, hit: &RayHit, line: Line) {
        let closing_speed = -hit.entry.normal.dot(line.direction);
        let is_plain = hit.entry.distance > 0.0 && !hit.entry.is_corner && closing_speed > 0.0;
        let end = hit.entry.distance - (self.clearance + hit.error_bound) / closing_speed;
        self.to = lesser(self.to, if is_plain { end } else { 0.0 });
    }

    /// Leaves out a part that does not stop the ray. Most lie well to one side.
    /// Any other ends within its reach of its own position, measured along the
    /// ray, and the interval starts past that.
    #[inline]
    fn start_after(&mut self, part: &PlacedPart, ray: &Ray, error_bound: f64) {
        let between = part.pose.position64() - ray.origin.into();
        let across = ray.line.direction.perp();
        let to_part = across * across.dot(between).signum();
        let needed = self.clearance + error_bound;
        if to_part.dot(between + part.support_point(-to_part)) <= needed {
            let reach = f64::from(SEARCH_PADDING * part.convex.reach());
            self.from = greater(self.from, ray.line.direction.dot(between) + reach + needed);
        }
    }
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

impl RayHit {
    /// How far a position is put off the surface before it is rounded.
    #[inline]
    fn lift(&self) -> f64 {
        TOUCHING * self.error_bound
    }

    /// How far from `position` another part may matter. That covers the lift,
    /// the rounding, and as much again as the lift for the error of the hit.
    #[inline]
    fn margin(&self, position: Vec2) -> f64 {
        let margin = seam_height(position.into(), 0.0) + 2.0 * self.lift();
        greater(margin, SMALLEST_F32.into())
    }

    /// Whether the search has shown that [`is_alone`](Self::is_alone) holds.
    #[inline]
    fn is_surely_alone(&self, position: Vec2) -> bool {
        // The position is well within two margins of the hit.
        position.is_finite() && self.clearance > 3.0 * self.margin(position)
    }

    /// Whether no other part is near the lifted `position`.
    fn is_alone(&self, obstacles: &impl Obstacles, position: Vec2) -> bool {
        let obstacles = WithSolidHit {
            obstacles,
            hit: self.key,
        };
        let margin = self.margin(position) as f32;
        let point = Geometry::point();
        let lifted = point.at(Pose::from(position));
        let search = obstacles.near_parts(lifted, Vec2::ZERO, margin, |key, a, b| {
            break_if(key != self.key && a.relation_within(&b, margin) != Relation::Apart)
        });
        search.is_continue()
    }
}

/// Finishes a hit that is at the ray's origin, at a corner, or perhaps near
/// another part.
#[inline(never)]
fn examine_hit(ray: &Ray, obstacles: &impl Obstacles, hit: &RayHit) -> Option<(u32, Hit)> {
    let point = Geometry::point();
    let start = point.at(Pose::from(ray.origin));
    let RayHit { entry, mut key, .. } = *hit;
    if entry.distance == 0.0 && obstacles.relation_to(start) == Relation::Overlapping {
        let (obstacle, mut inside) = start_inside(start, obstacles)?;
        inside.point = ray.origin;
        return Some((obstacle, inside));
    }

    // At a part's corner, the real surface may belong to its neighbour.
    let mut normal = entry.normal;
    if entry.is_corner
        && let Some(plane) = surface_at(
            start,
            obstacles,
            ray.line.at(entry.distance),
            ray.line.direction,
        )
    {
        key = plane.key;
        normal = plane.normal;
    }
    let position = position_outside(ray, start, obstacles, hit, normal);
    Some(ray.report(entry.distance, key, normal, position))
}

/// An f32 position by a hit that touches nothing, and is on the ray's side of
/// every wall. `surface` is the normal that is reported.
fn position_outside(
    ray: &Ray,
    start: Placed,
    obstacles: &impl Obstacles,
    hit: &RayHit,
    surface: Vec64,
) -> Vec2 {
    // In front of a side of the one part that is near, it is surely clear.
    let position = ray.lifted(hit, hit.entry.distance, surface);
    if !hit.entry.is_corner && position.is_finite() && hit.is_alone(obstacles, position) {
        return position;
    }

    // At a corner or in a wedge, it backs up along the ray until there is room.
    let obstacles = WithSolidHit {
        obstacles,
        hit: hit.key,
    };
    let Ray { origin, line, .. } = *ray;
    let margin = hit.margin(position);
    let mut back_off = 0.0;
    while back_off <= hit.entry.distance {
        let distance = hit.entry.distance - back_off;
        let position = ray.lifted(hit, distance, surface);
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
