//! Looking for bodies.

use pyo3::prelude::*;

use super::state::World;
use crate::arguments::Count;
use crate::convert::ToPython;
use crate::filter::Filter;
use crate::ids::{BodyId, Id};
use crate::placed::View;
use crate::pose::{MotionLike, Pose, PoseLike};
use crate::rect::RectLike;
use crate::results::world::{BodyHit, Nearest, RoomReport};
use crate::vector::{Point, Vec2};

#[pymethods]
impl World {
    /// The bodies that contain a point, outlines included.
    #[pyo3(signature = (point, filter = None))]
    fn at_point(&self, point: Point, filter: Option<&Filter>) -> Vec<BodyId> {
        let filter = Filter::view(filter);
        self.read().at_point(point, filter).to_python()
    }

    /// The bodies that share a point with a rectangle, such as the screen.
    #[pyo3(signature = (rect, filter = None))]
    fn in_rect(&self, rect: RectLike, filter: Option<&Filter>) -> Vec<BodyId> {
        let filter = Filter::view(filter);
        self.read().in_rect(rect.0, filter).to_python()
    }

    /// The bodies that overlap a shape. Touching does not count.
    #[pyo3(signature = (shape, filter = None))]
    fn overlapping(&self, shape: View, filter: Option<&Filter>) -> Vec<BodyId> {
        let filter = Filter::view(filter);
        self.read().overlapping(shape.0, filter).to_python()
    }

    /// The bodies that touch or overlap a shape.
    #[pyo3(signature = (shape, filter = None))]
    fn intersecting(&self, shape: View, filter: Option<&Filter>) -> Vec<BodyId> {
        let filter = Filter::view(filter);
        self.read().intersecting(shape.0, filter).to_python()
    }

    /// The bodies that are within `margin` of a shape.
    #[pyo3(signature = (shape, margin, filter = None))]
    fn within(&self, shape: View, margin: f32, filter: Option<&Filter>) -> Vec<BodyId> {
        let filter = Filter::view(filter);
        self.read().within(shape.0, margin, filter).to_python()
    }

    /// The body nearest to a shape. For a point, use a circle of radius 0.
    #[pyo3(signature = (shape, filter = None))]
    fn nearest(&self, shape: View, filter: Option<&Filter>) -> Option<Nearest> {
        let filter = Filter::view(filter);
        self.read().nearest(shape.0, filter).to_python()
    }

    /// The `count` bodies nearest to a shape, the nearest first.
    #[pyo3(signature = (shape, count, filter = None))]
    fn nearest_k(&self, shape: View, count: Count, filter: Option<&Filter>) -> Vec<Nearest> {
        let filter = Filter::view(filter);
        self.read()
            .nearest_k(shape.0, count.0 as usize, filter)
            .to_python()
    }

    /// The first body that a ray from `origin` to `origin + delta` touches.
    #[pyo3(signature = (origin, delta, filter = None))]
    fn raycast(&self, origin: Point, delta: Point, filter: Option<&Filter>) -> Option<BodyHit> {
        let filter = Filter::view(filter);
        self.read().raycast(origin, delta, filter).to_python()
    }

    /// Every body that the ray touches, in order of time.
    #[pyo3(signature = (origin, delta, filter = None))]
    fn raycast_all(&self, origin: Point, delta: Point, filter: Option<&Filter>) -> Vec<BodyHit> {
        let filter = Filter::view(filter);
        self.read().raycast_all(origin, delta, filter).to_python()
    }

    /// Whether the ray touches anything, which is all that a line of sight needs.
    #[pyo3(signature = (origin, delta, filter = None))]
    fn raycast_any(&self, origin: Point, delta: Point, filter: Option<&Filter>) -> bool {
        let filter = Filter::view(filter);
        self.read().raycast_any(origin, delta, filter)
    }

    /// The first body in the way of a shape that moves by `delta`.
    #[pyo3(signature = (shape, delta, filter = None))]
    fn cast(&self, shape: View, delta: Point, filter: Option<&Filter>) -> Option<BodyHit> {
        let filter = Filter::view(filter);
        self.read().cast(shape.0, delta, filter).to_python()
    }

    /// Every body that the shape would hit if that body were alone, in order.
    #[pyo3(signature = (shape, delta, filter = None))]
    fn cast_all(&self, shape: View, delta: Point, filter: Option<&Filter>) -> Vec<BodyHit> {
        let filter = Filter::view(filter);
        self.read().cast_all(shape.0, delta, filter).to_python()
    }

    /// Whether `cast` would hit anything.
    #[pyo3(signature = (shape, delta, filter = None))]
    fn cast_any(&self, shape: View, delta: Point, filter: Option<&Filter>) -> bool {
        let filter = Filter::view(filter);
        self.read().cast_any(shape.0, delta, filter)
    }

    /// Like `cast_all` for a shape that may turn, so that a swing misses nothing.
    #[pyo3(signature = (shape, motion, filter = None))]
    fn sweep_all(&self, shape: View, motion: MotionLike, filter: Option<&Filter>) -> Vec<BodyHit> {
        let filter = Filter::view(filter);
        self.read().sweep_all(shape.0, motion.0, filter).to_python()
    }

    /// The nearest pose at which the shape overlaps no body and is within `bounds`.
    #[pyo3(signature = (shape, bounds, filter = None))]
    fn find_room(&self, shape: View, bounds: RectLike, filter: Option<&Filter>) -> Option<Pose> {
        let filter = Filter::view(filter);
        self.read().find_room(shape.0, bounds.0, filter).to_python()
    }

    /// `find_room`, and whether its search was complete.
    #[pyo3(signature = (shape, bounds, filter = None))]
    fn find_room_report(
        &self,
        shape: View,
        bounds: RectLike,
        filter: Option<&Filter>,
    ) -> RoomReport {
        let filter = Filter::view(filter);
        self.read()
            .find_room_report(shape.0, bounds.0, filter)
            .to_python()
    }

    /// The outline of all that can be seen from `eye`, as for a light.
    ///
    /// It is empty from inside a body, so filter out the one that looks.
    #[pyo3(signature = (eye, range, filter = None))]
    fn visibility(&self, eye: Point, range: f32, filter: Option<&Filter>) -> Vec<Vec2> {
        let filter = Filter::view(filter);
        self.read().visibility(eye, range, filter).to_python()
    }

    /// Like `visibility`, for an eye that looks along its own +x.
    ///
    /// `field_of_view` is the cone's whole angle, in radians.
    #[pyo3(signature = (eye, range, field_of_view, filter = None))]
    fn visibility_cone(
        &self,
        eye: PoseLike,
        range: f32,
        field_of_view: f32,
        filter: Option<&Filter>,
    ) -> Vec<Vec2> {
        let filter = Filter::view(filter);
        self.read()
            .visibility_cone(eye, range, field_of_view, filter)
            .to_python()
    }

    /// Whether a body overlaps none of the solid bodies that it can meet.
    fn is_clear(&self, body: Id) -> PyResult<bool> {
        self.read().is_clear(body.0).to_python()
    }

    /// Whether a body would be clear with this shape and pose, as to stand up.
    fn fits(&self, body: Id, shape: View) -> PyResult<bool> {
        self.read().fits(body.0, shape.0).to_python()
    }

    /// The nearest pose to `wanted` at which a body would be clear.
    fn nearest_clear_pose(&self, body: Id, wanted: PoseLike) -> PyResult<Pose> {
        self.read().nearest_clear_pose(body.0, wanted).to_python()
    }
}
