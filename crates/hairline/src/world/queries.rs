//! Questions to a world: what is at a place, and what is in the way of a ray or
//! a moving shape.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::bounds::{bounds_with_margin, quick_bounds};
use super::filter::Filter;
use super::id::BodyId;
use super::state::World;
use super::view::View;
use crate::math::tolerance::SEARCH_PADDING;
use crate::math::{Pose, Rect, STOP_SEARCH, Vec2};
use crate::query::{Hit, Obstacles, cast, line_of, raycast};
use crate::shape::{Geometry, Placed};

/// The body nearest to a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nearest {
    /// Of equally near bodies, the one with the lowest handle.
    pub body: BodyId,
    /// Zero if it touches or overlaps the shape.
    pub distance: f32,
}

/// A body that was hit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyHit {
    /// The body.
    pub body: BodyId,
    /// Its [tag](crate::Body::with_tag).
    pub tag: u64,
    /// Where and when. Its normal is that of the body.
    pub hit: Hit,
}

/// What is at a place. Each list is in the order of the handles.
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
        self.intersecting(Geometry::point().at(Pose::from(point)), filter)
    }

    /// The bodies that share a point with a rectangle, such as the screen.
    pub fn in_rect(&self, rect: Rect, filter: Filter) -> Vec<BodyId> {
        self.select(rect, &filter, |body| intersects_rect(body, rect))
    }

    /// The bodies that [overlap](Placed::overlaps) a shape.
    pub fn overlapping(&self, shape: Placed, filter: Filter) -> Vec<BodyId> {
        self.select(quick_bounds(shape), &filter, |body| shape.overlaps(body))
    }

    /// The bodies that touch or overlap a shape.
    pub fn intersecting(&self, shape: Placed, filter: Filter) -> Vec<BodyId> {
        self.select(quick_bounds(shape), &filter, |body| shape.intersects(body))
    }

    /// The bodies that are [within](Placed::is_within) `margin` of a shape.
    pub fn within(&self, shape: Placed, margin: f32, filter: Filter) -> Vec<BodyId> {
        let area = bounds_with_margin(shape, margin);
        self.select(area, &filter, |body| shape.is_within(body, margin))
    }

    /// The body nearest to a shape. For a point, use a circle of radius 0.
    pub fn nearest(&self, shape: Placed, filter: Filter) -> Option<Nearest> {
        if !shape.pose.is_finite() {
            return None;
        }
        let area = bounds_with_margin(shape, 0.0);
        let mut best: Option<Nearest> = None;
        self.view(filter).nearest_first(area, |id, body| {
            // In f64, so that the choice does not hang on which bodies were
            // tried.
            let distance = shape.precise_distance(body.placed());
            let nearest = match best {
                Some(best) if (best.distance, best.body) <= (distance, id) => best,
                _ => Nearest { body: id, distance },
            };
            best = Some(nearest);
            // A body that is a little farther may round to the same distance.
            f64::from(nearest.distance) * f64::from(SEARCH_PADDING)
        });
        best
    }

    /// The bodies whose boxes meet `area` and whose shapes pass `test`.
    fn select(&self, area: Rect, filter: &Filter, test: impl Fn(Placed) -> bool) -> Vec<BodyId> {
        let mut found = Vec::new();
        let _ = self.view(*filter).search(area, |id, body| {
            if test(body.placed()) {
                found.push(id);
            }
            ControlFlow::Continue(())
        });
        found.sort_unstable();
        found
    }

    fn view<'a>(&'a self, filter: Filter<'a>) -> View<'a> {
        View {
            bodies: &self.bodies,
            filter,
        }
    }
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

/// Rays and shape casts. They follow the rules of [`Placed::raycast`] and
/// [`Placed::cast`], and see one-way bodies as whole.
impl World {
    /// The first body that a ray from `origin` to `origin + delta` touches. See
    /// [`Placed::raycast`].
    ///
    /// ```
    /// use hairline::{Body, Filter, Shape, World};
    ///
    /// let mut world = World::new();
    /// let wall = world.insert(Body::fixed(Shape::rect(20.0, 20.0)?))?;
    /// let seen = world.raycast([0.0, 20.0], [0.0, -100.0], Filter::ALL);
    /// let seen = seen.unwrap();
    /// assert_eq!(seen.body, wall);
    /// assert_eq!(seen.hit.time, 0.1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn raycast(
        &self,
        origin: impl Into<[f32; 2]>,
        delta: impl Into<[f32; 2]>,
        filter: Filter,
    ) -> Option<BodyHit> {
        self.first_on_ray(Vec2::of(origin), Vec2::of(delta), filter)
    }

    /// Every body that the ray touches, in order of time and then of handles.
    pub fn raycast_all(
        &self,
        origin: impl Into<[f32; 2]>,
        delta: impl Into<[f32; 2]>,
        filter: Filter,
    ) -> Vec<BodyHit> {
        self.ray_hits(Vec2::of(origin), Vec2::of(delta), filter, usize::MAX)
    }

    /// Whether the ray touches anything, which is all that a line of sight
    /// needs.
    pub fn raycast_any(
        &self,
        origin: impl Into<[f32; 2]>,
        delta: impl Into<[f32; 2]>,
        filter: Filter,
    ) -> bool {
        let hits = self.ray_hits(Vec2::of(origin), Vec2::of(delta), filter, 1);
        !hits.is_empty()
    }

    /// The first body in the way of a shape that moves by `delta`. See
    /// [`Placed::cast`].
    ///
    /// ```
    /// use hairline::{Body, Filter, Shape, World};
    ///
    /// let mut world = World::new();
    /// world.insert(Body::fixed(Shape::rect(2.0, 50.0)?).at([51.0, 0.0]))?;
    ///
    /// let shot = Shape::circle(2.0)?;
    /// let found = world.cast(shot.at([0.0, 0.0]), [99.0, 0.0], Filter::ALL);
    /// assert_eq!(found.unwrap().hit.position.x, 48.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// The bodies count as one, so a point cannot slip between two that touch,
    /// and the hit's position is clear of them all.
    pub fn cast(
        &self,
        shape: Placed,
        delta: impl Into<[f32; 2]>,
        filter: Filter,
    ) -> Option<BodyHit> {
        self.first_in_way(shape, Vec2::of(delta), filter)
    }

    /// Every body that the shape would hit if that body were alone, in order of
    /// time and then of handles.
    pub fn cast_all(
        &self,
        shape: Placed,
        delta: impl Into<[f32; 2]>,
        filter: Filter,
    ) -> Vec<BodyHit> {
        self.cast_hits(shape, Vec2::of(delta), filter, usize::MAX)
    }

    /// Whether [`cast`](Self::cast) would hit anything.
    pub fn cast_any(&self, shape: Placed, delta: impl Into<[f32; 2]>, filter: Filter) -> bool {
        let delta = Vec2::of(delta);
        // Only a shape with no width can be stopped by several bodies and by
        // none alone.
        if shape.geometry.thickness > 0.0 {
            !self.cast_hits(shape, delta, filter, 1).is_empty()
        } else {
            self.first_in_way(shape, delta, filter).is_some()
        }
    }

    // The public calls are generic, so their work is done in these, which are
    // compiled once.

    fn first_on_ray(&self, origin: Vec2, delta: Vec2, filter: Filter) -> Option<BodyHit> {
        let (index, hit) = raycast(origin, delta, &self.view(filter))?;
        self.name_hit(index, hit)
    }

    fn first_in_way(&self, shape: Placed, delta: Vec2, filter: Filter) -> Option<BodyHit> {
        let (index, hit) = cast(shape, delta, &self.view(filter))?;
        self.name_hit(index, hit)
    }

    fn ray_hits(&self, origin: Vec2, delta: Vec2, filter: Filter, most: usize) -> Vec<BodyHit> {
        let point = Geometry::point();
        let start = point.at(Pose::from(origin));
        self.hits(start, delta, filter, most, &|body| {
            body.raycast(origin, delta)
        })
    }

    fn cast_hits(&self, shape: Placed, delta: Vec2, filter: Filter, most: usize) -> Vec<BodyHit> {
        self.hits(shape, delta, filter, most, &|body| shape.cast(delta, body))
    }

    /// Tests each body near the way, until `most` are hit.
    fn hits(
        &self,
        shape: Placed,
        delta: Vec2,
        filter: Filter,
        most: usize,
        test: &dyn Fn(Placed) -> Option<Hit>,
    ) -> Vec<BodyHit> {
        let mut hits = Vec::new();
        let Some((line, length)) = line_of(shape, delta) else {
            return hits;
        };
        self.view(filter).along(shape, line, length, |index, body| {
            if let Some(hit) = test(body) {
                hits.extend(self.name_hit(index, hit));
            }
            if hits.len() < most {
                length
            } else {
                STOP_SEARCH
            }
        });
        hits.sort_unstable_by(|a, b| a.hit.time.total_cmp(&b.hit.time).then(a.body.cmp(&b.body)));
        hits
    }

    /// Adds the handle and the tag of the body at an index to its hit.
    pub(crate) fn name_hit(&self, index: u32, hit: Hit) -> Option<BodyHit> {
        let (id, body) = self.bodies.at(index)?;
        Some(BodyHit {
            body: id,
            tag: body.tag,
            hit,
        })
    }
}
