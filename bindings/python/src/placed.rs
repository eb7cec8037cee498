//! Placing a shape, and questions about two of them.

use pyo3::prelude::*;

use crate::arguments::Items;
use crate::choices::Relation;
use crate::convert::ToPython;
use crate::pose::{MotionLike, Pose, PoseLike};
use crate::protocols::{Reduced, call_helper, reduce_to_method};
use crate::rect::Rect;
use crate::results::pairs::{Axis, Contact, ContactPoint, Hit, Impact};
use crate::shape::Shape;
use crate::vector::{Point, Vec2};

/// A shape at a pose, as `Shape.at` gives it. Ask it about another one.
///
/// A shape at a pose that is not finite is apart from everything.
#[pyclass(module = "hairline2d", frozen, eq, from_py_object)]
#[derive(Clone, PartialEq)]
pub struct Placed {
    /// The shape.
    #[pyo3(get)]
    pub shape: Shape,
    /// Where it is.
    #[pyo3(get)]
    pub pose: Pose,
}

impl Placed {
    /// The library's view of the same.
    #[inline]
    pub fn view(&self) -> hairline::Placed<'_> {
        self.shape.0.at(self.pose.0)
    }
}

#[pymethods]
impl Shape {
    /// Places the shape at a position and an angle in radians, or at a `Pose`.
    #[pyo3(signature = (pose, angle = None))]
    fn at(&self, pose: PoseLike, angle: Option<f32>) -> PyResult<Placed> {
        Ok(Placed {
            shape: self.clone(),
            pose: Pose(pose.with_angle(angle)?),
        })
    }

    /// Several placed shapes as one. They may overlap, touch or lie apart.
    ///
    /// Results name the member that was met, by `PartId.member`.
    #[staticmethod]
    fn compound(members: Items<Placed>) -> PyResult<Self> {
        hairline::Shape::compound(members.0.iter().map(Placed::view)).to_python()
    }
}

#[pymethods]
impl Placed {
    /// The smallest box around the placed shape.
    #[getter]
    fn bounds(&self) -> Rect {
        Rect(self.view().bounds())
    }

    /// Apart, touching or overlapping. The verdict is exact.
    fn relation(&self, other: &Self) -> Relation {
        Relation(self.view().relation(other.view()))
    }

    /// Whether one reaches the interior of the other. Touching does not count.
    fn overlaps(&self, other: &Self) -> bool {
        self.view().overlaps(other.view())
    }

    /// Whether the two share any point. Touching counts.
    fn intersects(&self, other: &Self) -> bool {
        self.view().intersects(other.view())
    }

    /// Whether the distance between the two is at most `margin`, exactly.
    fn is_within(&self, other: &Self, margin: f32) -> bool {
        self.view().is_within(other.view(), margin)
    }

    /// Whether a point is inside the shape or on its outline.
    fn contains(&self, point: Point) -> bool {
        self.view().contains(point)
    }

    /// Whether every point of `other` is inside this shape or on its outline.
    fn contains_shape(&self, other: &Self) -> bool {
        self.view().contains_shape(other.view())
    }

    /// The shortest push out of `other`, or None if the two are apart.
    ///
    /// Shapes that only touch have a contact too, whose depth is 0.
    fn contact(&self, other: &Self) -> Option<Contact> {
        self.view().contact(other.view()).to_python()
    }

    /// The nearest pose, at the same angle, that does not overlap `other`.
    fn pushed_out_of(&self, other: &Self) -> Pose {
        Pose(self.view().pushed_out_of(other.view()))
    }

    /// The points at which the two touch or overlap, for sparks or decals.
    fn manifold(&self, other: &Self) -> Vec<ContactPoint> {
        (*self.view().manifold(other.view())).to_python()
    }

    /// The width of the gap. It is zero exactly when the two intersect.
    fn distance(&self, other: &Self) -> f32 {
        self.view().distance(other.view())
    }

    /// The point of each that is nearest to the other, or None if they overlap.
    fn closest_points(&self, other: &Self) -> Option<(Vec2, Vec2)> {
        self.view().closest_points(other.view()).to_python()
    }

    /// The axis with the widest gap between the two shadows, if there is a gap.
    ///
    /// Concave shapes can be apart and have none, like a key in a lock.
    fn separating_axis(&self, other: &Self) -> Option<Axis> {
        self.view().separating_axis(other.view()).to_python()
    }

    /// Every axis that the theorem tries, for teaching and debugging.
    fn axes(&self, other: &Self) -> Vec<Axis> {
        self.view().axes(other.view()).to_python()
    }

    /// Where a ray from `origin` to `origin + delta` first touches this shape.
    fn raycast(&self, origin: Point, delta: Point) -> Option<Hit> {
        self.view().raycast(origin, delta).to_python()
    }

    /// Where this shape, moving by `delta`, would begin to overlap `target`.
    ///
    /// Grazing is free, and so is sliding along or away from a touch.
    fn cast(&self, delta: Point, target: &Self) -> Option<Hit> {
        self.view().cast(delta, target.view()).to_python()
    }

    /// When the two first meet, as each makes its own motion over the same time.
    #[pyo3(signature = (motion, other, other_motion = MotionLike::default()))]
    fn time_of_impact(
        &self,
        motion: MotionLike,
        other: &Self,
        other_motion: MotionLike,
    ) -> Option<Impact> {
        let impact = self
            .view()
            .time_of_impact(motion.0, other.view(), other_motion.0);
        impact.to_python()
    }

    /// What is left of this shape outside `other`.
    ///
    /// Every cut gives its pieces in this shape's own coordinates, so they go at
    /// its pose. Round outlines become polygons.
    fn subtract(&self, other: &Self) -> PyResult<Vec<Shape>> {
        self.view().subtract(other.view()).to_python()
    }

    /// The pieces that this shape and `other` have in common.
    fn intersection(&self, other: &Self) -> PyResult<Vec<Shape>> {
        self.view().intersection(other.view()).to_python()
    }

    /// This shape and `other` together: one piece, if they overlap.
    fn union(&self, other: &Self) -> PyResult<Vec<Shape>> {
        self.view().union(other.view()).to_python()
    }

    /// The pieces on either side of the endless line through two points.
    fn split(&self, a: Point, b: Point) -> PyResult<Vec<Shape>> {
        self.view().split(a, b).to_python()
    }

    fn __repr__(&self) -> String {
        format!("{}.at({})", self.shape.__repr__(), self.pose.__repr__())
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<Option<String>> {
        call_helper(py, "_svg", "of_placed", (self.clone(),))?.extract()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce_to_method::<Shape>(py, "at", (self.shape.clone(), self.pose))
    }
}
