//! Looking for bodies.

use pyo3::prelude::*;

use super::state::World;
use crate::arguments::Count;
use crate::convert::ToPython;
use crate::filter::Filter;
use crate::ids::{BodyId, Id};
use crate::placed::Placed;
use crate::pose::{MotionLike, Pose, PoseLike};
use crate::rect::RectLike;
use crate::results::world::{BodyHit, Nearest, RoomReport};
use crate::vector::{Point, Vec2};

#[pymethods]
impl World {
    /// The bodies that contain a point, outlines included.
    #[pyo3(signature = (point, filter = None))]
    fn at_point(&self, py: Python, point: Point, filter: Option<&Filter>) -> Vec<BodyId> {
        let filter = Filter::view(filter);
        self.read(py).at_point(point, filter).to_python()
    }

    /// The bodies that share a point with a rectangle, such as the screen.
    #[pyo3(signature = (rect, filter = None))]
    fn in_rect(&self, py: Python, rect: RectLike, filter: Option<&Filter>) -> Vec<BodyId> {
        let filter = Filter::view(filter);
        self.read(py).in_rect(rect.0, filter).to_python()
    }

    /// The bodies that overlap a shape. Touching does not count.
    #[pyo3(signature = (shape, filter = None))]
    fn overlapping(&self, py: Python, shape: &Placed, filter: Option<&Filter>) -> Vec<BodyId> {
        let filter = Filter::view(filter);
        self.read(py).overlapping(shape.view(), filter).to_python()
    }

    /// The bodies that touch or overlap a shape.
    #[pyo3(signature = (shape, filter = None))]
    fn intersecting(&self, py: Python, shape: &Placed, filter: Option<&Filter>) -> Vec<BodyId> {
        let filter = Filter::view(filter);
        self.read(py).intersecting(shape.view(), filter).to_python()
    }

    /// The bodies that are within `margin` of a shape.
    #[pyo3(signature = (shape, margin, filter = None))]
    fn within(
        &self,
        py: Python,
        shape: &Placed,
        margin: f32,
        filter: Option<&Filter>,
    ) -> Vec<BodyId> {
        let filter = Filter::view(filter);
        self.read(py)
            .within(shape.view(), margin, filter)
            .to_python()
    }

    /// The body nearest to a shape. For a point, use a circle of radius 0.
    #[pyo3(signature = (shape, filter = None))]
    fn nearest(&self, py: Python, shape: &Placed, filter: Option<&Filter>) -> Option<Nearest> {
        let filter = Filter::view(filter);
        self.read(py).nearest(shape.view(), filter).to_python()
    }

    /// The `count` bodies nearest to a shape, the nearest first.
    #[pyo3(signature = (shape, count, filter = None))]
    fn nearest_k(
        &self,
        py: Python,
        shape: &Placed,
        count: Count,
        filter: Option<&Filter>,
    ) -> Vec<Nearest> {
        let filter = Filter::view(filter);
        self.read(py)
            .nearest_k(shape.view(), count.0 as usize, filter)
            .to_python()
    }

    /// The first body that a ray from `origin` to `origin + delta` touches.
    #[pyo3(signature = (origin, delta, filter = None))]
    fn raycast(
        &self,
        py: Python,
        origin: Point,
        delta: Point,
        filter: Option<&Filter>,
    ) -> Option<BodyHit> {
        let filter = Filter::view(filter);
        self.read(py).raycast(origin, delta, filter).to_python()
    }

    /// Every body that the ray touches, in order of time.
    #[pyo3(signature = (origin, delta, filter = None))]
    fn raycast_all(
        &self,
        py: Python,
        origin: Point,
        delta: Point,
        filter: Option<&Filter>,
    ) -> Vec<BodyHit> {
        let filter = Filter::view(filter);
        self.read(py).raycast_all(origin, delta, filter).to_python()
    }

    /// Whether the ray touches anything, which is all that a line of sight needs.
    #[pyo3(signature = (origin, delta, filter = None))]
    fn raycast_any(
        &self,
        py: Python,
        origin: Point,
        delta: Point,
        filter: Option<&Filter>,
    ) -> bool {
        let filter = Filter::view(filter);
        self.read(py).raycast_any(origin, delta, filter)
    }

    /// The first body in the way of a shape that moves by `delta`.
    #[pyo3(signature = (shape, delta, filter = None))]
    fn cast(
        &self,
        py: Python,
        shape: &Placed,
        delta: Point,
        filter: Option<&Filter>,
    ) -> Option<BodyHit> {
        let filter = Filter::view(filter);
        self.read(py).cast(shape.view(), delta, filter).to_python()
    }

    /// Every body that the shape would hit if that body were alone, in order.
    #[pyo3(signature = (shape, delta, filter = None))]
    fn cast_all(
        &self,
        py: Python,
        shape: &Placed,
        delta: Point,
        filter: Option<&Filter>,
    ) -> Vec<BodyHit> {
        let filter = Filter::view(filter);
        self.read(py)
            .cast_all(shape.view(), delta, filter)
            .to_python()
    }

    /// Whether `cast` would hit anything.
    #[pyo3(signature = (shape, delta, filter = None))]
    fn cast_any(&self, py: Python, shape: &Placed, delta: Point, filter: Option<&Filter>) -> bool {
        let filter = Filter::view(filter);
        self.read(py).cast_any(shape.view(), delta, filter)
    }

    /// Like `cast_all` for a shape that may turn, so that a swing misses nothing.
    #[pyo3(signature = (shape, motion, filter = None))]
    fn sweep_all(
        &self,
        py: Python,
        shape: &Placed,
        motion: MotionLike,
        filter: Option<&Filter>,
    ) -> Vec<BodyHit> {
        let filter = Filter::view(filter);
        self.read(py)
            .sweep_all(shape.view(), motion.0, filter)
            .to_python()
    }

    /// The nearest pose at which the shape overlaps no body and is within `bounds`.
    #[pyo3(signature = (shape, bounds, filter = None))]
    fn find_room(
        &self,
        py: Python,
        shape: &Placed,
        bounds: RectLike,
        filter: Option<&Filter>,
    ) -> Option<Pose> {
        let filter = Filter::view(filter);
        self.read(py)
            .find_room(shape.view(), bounds.0, filter)
            .to_python()
    }

    /// `find_room`, and whether its search was complete.
    #[pyo3(signature = (shape, bounds, filter = None))]
    fn find_room_report(
        &self,
        py: Python,
        shape: &Placed,
        bounds: RectLike,
        filter: Option<&Filter>,
    ) -> RoomReport {
        let filter = Filter::view(filter);
        self.read(py)
            .find_room_report(shape.view(), bounds.0, filter)
            .to_python()
    }

    /// The outline of all that can be seen from `eye`, as for a light.
    ///
    /// It is empty from inside a body, so filter out the one that looks.
    #[pyo3(signature = (eye, range, filter = None))]
    fn visibility(&self, py: Python, eye: Point, range: f32, filter: Option<&Filter>) -> Vec<Vec2> {
        let filter = Filter::view(filter);
        self.read(py).visibility(eye, range, filter).to_python()
    }

    /// Like `visibility`, for an eye that looks along its own +x.
    ///
    /// `field_of_view` is the cone's whole angle, in radians.
    #[pyo3(signature = (eye, range, field_of_view, filter = None))]
    fn visibility_cone(
        &self,
        py: Python,
        eye: PoseLike,
        range: f32,
        field_of_view: f32,
        filter: Option<&Filter>,
    ) -> Vec<Vec2> {
        let filter = Filter::view(filter);
        self.read(py)
            .visibility_cone(eye, range, field_of_view, filter)
            .to_python()
    }

    /// Whether a body overlaps none of the solid bodies that it can meet.
    fn is_clear(&self, py: Python, body: Id) -> PyResult<bool> {
        self.read(py).is_clear(body.0).to_python()
    }

    /// Whether a body would be clear with this shape and pose, as to stand up.
    fn fits(&self, py: Python, body: Id, shape: &Placed) -> PyResult<bool> {
        self.read(py).fits(body.0, shape.view()).to_python()
    }

    /// The nearest pose to `wanted` at which a body would be clear.
    fn nearest_clear_pose(&self, py: Python, body: Id, wanted: PoseLike) -> PyResult<Pose> {
        self.read(py).nearest_clear_pose(body.0, wanted).to_python()
    }
}
