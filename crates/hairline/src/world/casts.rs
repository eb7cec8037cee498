//! Rays and shape casts through the world. They follow the rules of [`Placed::raycast`] and
//! [`Placed::cast`], and see one-way bodies as whole.

use alloc::vec::Vec;

use super::filter::Filter;
use super::id::BodyId;
use super::state::World;
use super::view::View;
use crate::math::{Pose, Vec2};
use crate::query::{Hit, Obstacles, cast, line_of, raycast};
use crate::shape::{Geometry, Placed};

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

impl World {
    /// The first body that a ray from `origin` to `origin + delta` touches. See [`Placed::raycast`].
    ///
    /// ```
    /// use hairline::{Body, Filter, Shape, World};
    ///
    /// let mut world = World::new();
    /// let wall = world.insert(Body::fixed(Shape::rect(20.0, 20.0)?))?;
    /// let seen = world.raycast([0.0, 20.0], [0.0, -100.0], Filter::ALL).unwrap();
    /// assert_eq!((seen.body, seen.hit.time), (wall, 0.1));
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
        let (origin, delta) = (Vec2::of(origin), Vec2::of(delta));
        self.hits(
            Geometry::point().at(Pose::from(origin)),
            delta,
            filter,
            usize::MAX,
            &|body| body.raycast(origin, delta),
        )
    }

    /// Whether the ray touches anything, which is all that a line of sight needs.
    pub fn raycast_any(
        &self,
        origin: impl Into<[f32; 2]>,
        delta: impl Into<[f32; 2]>,
        filter: Filter,
    ) -> bool {
        let (origin, delta) = (Vec2::of(origin), Vec2::of(delta));
        !self
            .hits(
                Geometry::point().at(Pose::from(origin)),
                delta,
                filter,
                1,
                &|body| body.raycast(origin, delta),
            )
            .is_empty()
    }

    /// The first body in the way of a shape that moves by `delta`. See [`Placed::cast`].
    ///
    /// The bodies count as one, so a point cannot slip between two that touch, and the hit's position is
    /// clear of them all.
    pub fn cast(
        &self,
        shape: Placed,
        delta: impl Into<[f32; 2]>,
        filter: Filter,
    ) -> Option<BodyHit> {
        self.first_in_way(shape, Vec2::of(delta), filter)
    }

    /// Every body that the shape would hit if that body were alone, in order of time and then of handles.
    pub fn cast_all(
        &self,
        shape: Placed,
        delta: impl Into<[f32; 2]>,
        filter: Filter,
    ) -> Vec<BodyHit> {
        let delta = Vec2::of(delta);
        self.hits(shape, delta, filter, usize::MAX, &|body| {
            shape.cast(delta, body)
        })
    }

    /// Whether [`cast`](Self::cast) would hit anything.
    pub fn cast_any(&self, shape: Placed, delta: impl Into<[f32; 2]>, filter: Filter) -> bool {
        let delta = Vec2::of(delta);
        // Only a shape with no width can be stopped by several bodies and by none alone.
        match shape.geometry.thickness > 0.0 {
            true => !self
                .hits(shape, delta, filter, 1, &|body| shape.cast(delta, body))
                .is_empty(),
            false => self.first_in_way(shape, delta, filter).is_some(),
        }
    }

    fn first_on_ray(&self, origin: Vec2, delta: Vec2, filter: Filter) -> Option<BodyHit> {
        raycast(
            origin,
            delta,
            &View {
                bodies: &self.bodies,
                filter,
            },
        )
        .and_then(|(index, hit)| self.name_hit(index, hit))
    }

    fn first_in_way(&self, shape: Placed, delta: Vec2, filter: Filter) -> Option<BodyHit> {
        cast(
            shape,
            delta,
            &View {
                bodies: &self.bodies,
                filter,
            },
        )
        .and_then(|(index, hit)| self.name_hit(index, hit))
    }

    pub(crate) fn name_hit(&self, index: u32, hit: Hit) -> Option<BodyHit> {
        self.bodies.at(index).map(|(id, body)| BodyHit {
            body: id,
            tag: body.tag,
            hit,
        })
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
        if let Some((line, length)) = line_of(shape, delta) {
            View {
                bodies: &self.bodies,
                filter,
            }
            .along(shape, line, length, |index, body| {
                hits.extend(test(body).and_then(|hit| self.name_hit(index, hit)));
                if hits.len() < most { length } else { -1.0 }
            });
        }
        hits.sort_unstable_by(|a, b| a.hit.time.total_cmp(&b.hit.time).then(a.body.cmp(&b.body)));
        hits
    }
}
