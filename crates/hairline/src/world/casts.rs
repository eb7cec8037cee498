//! What is in the way of a ray or a moving shape.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::body::Body;
use super::filter::Filter;
use super::id::BodyId;
use super::queries::collected;
use super::state::World;
use super::view::SingleBody;
use crate::math::tolerance::SEARCH_PADDING;
use crate::math::{Motion, Pose, STOP_SEARCH, Vec2, break_if, sort_distinct};
use crate::query::{
    Hit, Obstacles, cast, is_ray_blocked, is_way_blocked, line_of, raycast, sweep_turning,
};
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

/// Rays and shape casts. They follow the rules of [`Placed::raycast`] and
/// [`Placed::cast`], and see one-way bodies as whole unless the filter is
/// [`heeding_one_way`](Filter::heeding_one_way).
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
    /// Each hit's position is clear of that body alone.
    pub fn raycast_all(
        &self,
        origin: impl Into<[f32; 2]>,
        delta: impl Into<[f32; 2]>,
        filter: Filter,
    ) -> Vec<BodyHit> {
        collected(|hits| self.raycast_all_into(origin, delta, filter, hits))
    }

    /// [`raycast_all`](Self::raycast_all), replacing the contents of `hits`.
    pub fn raycast_all_into(
        &self,
        origin: impl Into<[f32; 2]>,
        delta: impl Into<[f32; 2]>,
        filter: Filter,
        hits: &mut Vec<BodyHit>,
    ) {
        self.ray_hits(Vec2::of(origin), Vec2::of(delta), filter, hits);
    }

    /// Whether the ray touches anything, which is all that a line of sight
    /// needs.
    pub fn raycast_any(
        &self,
        origin: impl Into<[f32; 2]>,
        delta: impl Into<[f32; 2]>,
        filter: Filter,
    ) -> bool {
        self.is_ray_blocked(Vec2::of(origin), Vec2::of(delta), filter)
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
        self.sweep_all(shape, Vec2::of(delta), filter)
    }

    /// [`cast_all`](Self::cast_all), replacing the contents of `hits`.
    pub fn cast_all_into(
        &self,
        shape: Placed,
        delta: impl Into<[f32; 2]>,
        filter: Filter,
        hits: &mut Vec<BodyHit>,
    ) {
        self.sweep_all_into(shape, Vec2::of(delta), filter, hits);
    }

    /// Whether [`cast`](Self::cast) would hit anything.
    pub fn cast_any(&self, shape: Placed, delta: impl Into<[f32; 2]>, filter: Filter) -> bool {
        self.is_way_blocked(shape, Vec2::of(delta), filter)
    }

    /// Like [`cast_all`](Self::cast_all) for a shape that may turn about its
    /// own origin as it goes, so that a swing misses nothing however fast it
    /// is.
    ///
    /// ```
    /// use hairline::{Body, Filter, Motion, Shape, World};
    ///
    /// let mut world = World::new();
    /// let bat = world.insert(Body::new(Shape::circle(2.0)?).at([30.0, 8.0]))?;
    ///
    /// let blade = Shape::rect_from_corners([0.0, -1.0], [40.0, 1.0])?;
    /// let swing = Motion::new([0.0, 0.0], 0.5);
    /// let struck = world.sweep_all(blade.at([0.0, 0.0]), swing, Filter::ALL);
    /// assert_eq!(struck[0].body, bat);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// With a turn it follows the rules of [`Placed::time_of_impact`], and the
    /// shape has turned by `motion.turn * hit.time` at a hit. A body that the
    /// shape runs along until that call's budget is spent counts as hit.
    pub fn sweep_all(
        &self,
        shape: Placed,
        motion: impl Into<Motion>,
        filter: Filter,
    ) -> Vec<BodyHit> {
        collected(|hits| self.sweep_all_into(shape, motion, filter, hits))
    }

    /// [`sweep_all`](Self::sweep_all), replacing the contents of `hits`.
    pub fn sweep_all_into(
        &self,
        shape: Placed,
        motion: impl Into<Motion>,
        filter: Filter,
        hits: &mut Vec<BodyHit>,
    ) {
        self.sweep_hits(shape, motion.into(), filter, hits);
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

    fn is_ray_blocked(&self, origin: Vec2, delta: Vec2, filter: Filter) -> bool {
        // One-way bodies that join can let through what each alone would stop.
        if filter.heeds_one_way {
            return is_ray_blocked(origin, delta, &self.view(filter));
        }
        let point = Geometry::point();
        let search = self.near_way(
            point.at(Pose::from(origin)),
            delta,
            filter,
            &mut |_, body| break_if(is_ray_blocked(origin, delta, &body.placed())),
        );
        search.is_break()
    }

    fn is_way_blocked(&self, shape: Placed, delta: Vec2, filter: Filter) -> bool {
        // A shape with no width can be stopped by several bodies and by none
        // alone.
        if filter.heeds_one_way || shape.geometry.thickness <= 0.0 {
            return is_way_blocked(shape, delta, &self.view(filter));
        }
        let search = self.near_way(shape, delta, filter, &mut |_, body| {
            break_if(is_way_blocked(shape, delta, &body.placed()))
        });
        search.is_break()
    }

    fn ray_hits(&self, origin: Vec2, delta: Vec2, filter: Filter, hits: &mut Vec<BodyHit>) {
        hits.clear();
        let point = Geometry::point();
        let _ = self.near_way(
            point.at(Pose::from(origin)),
            delta,
            filter,
            &mut |id, body| {
                if let Some((_, hit)) = raycast(origin, delta, &SingleBody { body, filter }) {
                    hits.extend(self.name_hit(id.index, hit));
                }
                ControlFlow::Continue(())
            },
        );
        sort_by_time(hits);
    }

    fn sweep_hits(&self, shape: Placed, motion: Motion, filter: Filter, hits: &mut Vec<BodyHit>) {
        hits.clear();
        if !(motion.is_finite() && shape.pose.is_finite()) {
            return;
        }
        let mut test = |id: BodyId, body: &Body| {
            let hit = if motion.turn == 0.0 && !filter.heeds_one_way {
                shape.cast(motion.delta, body.placed())
            } else {
                sweep_turning(shape, motion, &SingleBody { body, filter })
            };
            hits.extend(hit.and_then(|hit| self.name_hit(id.index, hit)));
            ControlFlow::Continue(())
        };
        let _ = if motion.turn == 0.0 {
            self.near_way(shape, motion.delta, filter, &mut test)
        } else {
            // However it turns, the shape stays within its reach of its origin.
            let reach = SEARCH_PADDING * shape.geometry.reach();
            let square = Geometry::square(reach + f32::MIN_POSITIVE);
            self.near_way(
                square.at(shape.pose.position().into()),
                motion.delta,
                filter,
                &mut test,
            )
        };
        sort_by_time(hits);
    }

    /// Visits each body that a shape may meet as it moves by `delta`.
    fn near_way(
        &self,
        shape: Placed,
        delta: Vec2,
        filter: Filter,
        visit: &mut dyn FnMut(BodyId, &Body) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut flow = ControlFlow::Continue(());
        let Some((line, length)) = line_of(shape, delta) else {
            return flow;
        };
        self.view(filter).along(shape, line, length, |index, _| {
            if flow.is_continue()
                && let Some((id, body)) = self.bodies.at(index)
            {
                flow = visit(id, body);
            }
            if flow.is_continue() {
                length
            } else {
                STOP_SEARCH
            }
        });
        flow
    }

    /// Adds the handle and the tag of the body at an index to its hit.
    #[inline]
    pub(crate) fn name_hit(&self, index: u32, hit: Hit) -> Option<BodyHit> {
        let (id, body) = self.bodies.at(index)?;
        Some(BodyHit {
            body: id,
            tag: body.tag,
            hit,
        })
    }
}

fn sort_by_time(hits: &mut [BodyHit]) {
    sort_distinct(hits, |a, b| {
        a.hit.time.total_cmp(&b.hit.time).then(a.body.cmp(&b.body))
    });
}
