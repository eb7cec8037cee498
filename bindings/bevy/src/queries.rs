//! Looking for entities.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Isometry2d, Rect, Vec2};
use hairline::{Filter, Motion, Placed};

use crate::bodies::{Bodies, CollisionWorld};
use crate::collider::Collider;
use crate::filter::SpatialQueryFilter;
use crate::placement::pose_of;
use crate::results::{Contact, Hit, Nearest};
use crate::stretch::stretched;
use crate::sync::Fresh;

/// A system parameter for rays, casts, and what is at a place.
///
/// It sees every change that earlier systems have made, in any schedule, and its
/// own system can have any access to transforms. What that system itself writes
/// is seen by the next. Points are in world coordinates.
///
/// A shape is asked about `at` a position or an isometry. One that is no shape, or
/// any number that is not finite, finds nothing.
#[derive(SystemParam)]
pub struct SpatialQuery<'w, 's> {
    world: Res<'w, CollisionWorld>,
    _fresh: Fresh<'w, 's>,
}

impl SpatialQuery<'_, '_> {
    fn ask<T>(
        &self,
        filter: &SpatialQueryFilter,
        question: impl FnOnce(&Bodies, Filter) -> T,
    ) -> T {
        let bodies = self.world.read();
        question(&bodies, filter.resolve(&bodies).view())
    }

    fn ask_about<T: Default>(
        &self,
        shape: &Collider,
        at: impl Into<Isometry2d>,
        filter: &SpatialQueryFilter,
        question: impl FnOnce(&Bodies, Placed, Filter) -> T,
    ) -> T {
        let Ok(shape) = shape.shape() else {
            return T::default();
        };
        self.ask(filter, |bodies, filter| {
            question(bodies, shape.at(pose_of(at)), filter)
        })
    }

    /// The first collider that a ray from `origin` to `origin + delta` touches.
    #[doc(alias = "cast_ray")]
    pub fn raycast(&self, origin: Vec2, delta: Vec2, filter: &SpatialQueryFilter) -> Option<Hit> {
        self.ask(filter, |bodies, filter| {
            Some(Hit::of(
                bodies,
                &bodies.world.raycast(origin, delta, filter)?,
            ))
        })
    }

    /// Every collider that the ray touches, in order of time.
    #[doc(alias = "ray_hits")]
    pub fn raycast_all(&self, origin: Vec2, delta: Vec2, filter: &SpatialQueryFilter) -> Vec<Hit> {
        self.ask(filter, |bodies, filter| {
            Hit::list(bodies, &bodies.world.raycast_all(origin, delta, filter))
        })
    }

    /// Whether the ray touches anything, which is all that a line of sight needs.
    pub fn raycast_any(&self, origin: Vec2, delta: Vec2, filter: &SpatialQueryFilter) -> bool {
        self.ask(filter, |bodies, filter| {
            bodies.world.raycast_any(origin, delta, filter)
        })
    }

    /// The first collider in the way of a shape that moves by `delta`.
    #[doc(alias = "cast_shape")]
    pub fn cast(
        &self,
        shape: &Collider,
        at: impl Into<Isometry2d>,
        delta: Vec2,
        filter: &SpatialQueryFilter,
    ) -> Option<Hit> {
        self.ask_about(shape, at, filter, |bodies, shape, filter| {
            Some(Hit::of(bodies, &bodies.world.cast(shape, delta, filter)?))
        })
    }

    /// Every collider that the shape would hit if that one were alone, in order.
    #[doc(alias = "shape_hits")]
    pub fn cast_all(
        &self,
        shape: &Collider,
        at: impl Into<Isometry2d>,
        delta: Vec2,
        filter: &SpatialQueryFilter,
    ) -> Vec<Hit> {
        self.ask_about(shape, at, filter, |bodies, shape, filter| {
            Hit::list(bodies, &bodies.world.cast_all(shape, delta, filter))
        })
    }

    /// Like [`cast_all`](Self::cast_all) for a shape that also turns by `radians`,
    /// so that a swing misses nothing.
    pub fn sweep_all(
        &self,
        shape: &Collider,
        at: impl Into<Isometry2d>,
        delta: Vec2,
        radians: f32,
        filter: &SpatialQueryFilter,
    ) -> Vec<Hit> {
        let motion = Motion::new(delta, radians);
        self.ask_about(shape, at, filter, |bodies, shape, filter| {
            Hit::list(bodies, &bodies.world.sweep_all(shape, motion, filter))
        })
    }

    /// The entities that contain a point, outlines included.
    #[doc(alias = "point_intersections")]
    pub fn at_point(&self, point: Vec2, filter: &SpatialQueryFilter) -> Vec<Entity> {
        self.ask(filter, |bodies, filter| {
            bodies.entities_of(&bodies.world.at_point(point, filter))
        })
    }

    /// The entities that share a point with a rectangle.
    pub fn in_rect(&self, rect: Rect, filter: &SpatialQueryFilter) -> Vec<Entity> {
        let rect = hairline::Rect::from_corners(rect.min, rect.max);
        self.ask(filter, |bodies, filter| {
            bodies.entities_of(&bodies.world.in_rect(rect, filter))
        })
    }

    /// The entities that overlap a shape. Touching does not count.
    #[doc(alias = "shape_intersections")]
    pub fn overlapping(
        &self,
        shape: &Collider,
        at: impl Into<Isometry2d>,
        filter: &SpatialQueryFilter,
    ) -> Vec<Entity> {
        self.ask_about(shape, at, filter, |bodies, shape, filter| {
            bodies.entities_of(&bodies.world.overlapping(shape, filter))
        })
    }

    /// The entities that are within `margin` of a shape. With 0, those that touch
    /// or overlap it.
    pub fn within(
        &self,
        shape: &Collider,
        at: impl Into<Isometry2d>,
        margin: f32,
        filter: &SpatialQueryFilter,
    ) -> Vec<Entity> {
        self.ask_about(shape, at, filter, |bodies, shape, filter| {
            bodies.entities_of(&bodies.world.within(shape, margin, filter))
        })
    }

    /// The `count` colliders that are nearest to a shape, the nearest first.
    pub fn nearest_k(
        &self,
        shape: &Collider,
        at: impl Into<Isometry2d>,
        count: usize,
        filter: &SpatialQueryFilter,
    ) -> Vec<Nearest> {
        self.ask_about(shape, at, filter, |bodies, shape, filter| {
            let mut nearest = Vec::new();
            for found in bodies.world.nearest_k(shape, count, filter) {
                nearest.push(Nearest {
                    entity: bodies.entity_of(found.body),
                    distance: found.distance,
                });
            }
            nearest
        })
    }

    /// The nearest position at which a shape overlaps nothing and lies within
    /// `bounds`, as for a spawn.
    pub fn find_room(
        &self,
        shape: &Collider,
        at: impl Into<Isometry2d>,
        bounds: Rect,
        filter: &SpatialQueryFilter,
    ) -> Option<Vec2> {
        let bounds = hairline::Rect::from_corners(bounds.min, bounds.max);
        self.ask_about(shape, at, filter, |bodies, shape, filter| {
            Some(
                bodies
                    .world
                    .find_room(shape, bounds, filter)?
                    .position()
                    .to(),
            )
        })
    }

    /// The outline of all that can be seen from `eye` within `range`, anticlockwise.
    /// It is empty from inside a collider, so filter out the one that looks.
    pub fn visibility(&self, eye: Vec2, range: f32, filter: &SpatialQueryFilter) -> Vec<Vec2> {
        self.ask(filter, |bodies, filter| {
            points(bodies.world.visibility(eye, range, filter))
        })
    }

    /// Like [`visibility`](Self::visibility), for an eye that looks along its own +x.
    /// `field_of_view` is the cone's whole angle, in radians.
    pub fn visibility_cone(
        &self,
        eye: impl Into<Isometry2d>,
        range: f32,
        field_of_view: f32,
        filter: &SpatialQueryFilter,
    ) -> Vec<Vec2> {
        self.ask(filter, |bodies, filter| {
            points(
                bodies
                    .world
                    .visibility_cone(pose_of(eye), range, field_of_view, filter),
            )
        })
    }

    /// Whether an entity would be clear of all that stops its moves if it had
    /// another collider, as to stand up. Its transform applies to that one too.
    pub fn fits(&self, entity: Entity, collider: &Collider) -> bool {
        fits(&self.world.read(), entity, collider).unwrap_or(false)
    }

    /// The shortest push of `entity` out of `other`, if the two touch or overlap.
    /// Their layers do not matter.
    pub fn contact(&self, entity: Entity, other: Entity) -> Option<Contact> {
        let bodies = self.world.read();
        let a = bodies.world.body(bodies.id_of(entity)?).ok()?;
        let b = bodies.world.body(bodies.id_of(other)?).ok()?;
        Some(Contact::new(other, a.placed().contact(b.placed())?))
    }

    /// What an entity touched or overlapped when collisions were last detected.
    pub fn contacts_of(&self, entity: Entity) -> Vec<Contact> {
        let bodies = self.world.read();
        let mut contacts = Vec::new();
        if let Some(id) = bodies.id_of(entity) {
            for pair in bodies.world.contacts_of(id) {
                contacts.push(Contact::new(bodies.entity_of(pair.b), pair.contact));
            }
        }
        contacts
    }
}

fn points(outline: Vec<hairline::Vec2>) -> Vec<Vec2> {
    outline.into_iter().map(hairline::Vec2::to).collect()
}

/// It gives nothing if the entity has no body, or the collider no shape.
fn fits(bodies: &Bodies, entity: Entity, collider: &Collider) -> Option<bool> {
    let link = bodies.records.link(entity)?;
    let new = stretched(collider.shape().ok()?, link.synced.stretch).ok()?;
    let pose = bodies.world.body(link.id).ok()?.pose();
    let pose = pose.with_position(pose.to_world(new.shift - link.shift));
    bodies.world.fits(link.id, new.shape.at(pose)).ok()
}
