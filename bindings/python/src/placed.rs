//! Placing a shape, and questions about two of them.

use pyo3::inspect::PyStaticExpr;
use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, PyTypeInfo};

use crate::arguments::Items;
use crate::choices::Relation;
use crate::convert::ToPython;
use crate::errors::wrong_type;
use crate::helpers::call_helper;
use crate::pose::{MotionLike, Pose, PoseLike};
use crate::protocols::{Reduced, reduce_to_method};
use crate::rect::Rect;
use crate::results::pairs::{Axis, Contact, ContactPoint, Hit, Impact};
use crate::shape::Shape;
use crate::vector::{Point, Vec2};

/// A shape at a pose, as `Shape.at` gives it. Ask it about another one.
///
/// A shape at a pose that is not finite is apart from everything.
#[pyclass(module = "hairline2d", frozen, eq, skip_from_py_object)]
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

/// A placed shape as an argument, which borrows it.
#[derive(Clone, Copy)]
pub struct View<'a>(pub hairline::Placed<'a>);

fn borrow<'a>(object: Borrowed<'a, '_, PyAny>) -> PyResult<&'a Placed> {
    match object.cast_exact::<Placed>() {
        Ok(placed) => Ok(placed.get()),
        Err(_) => Err(wrong_type(
            &object,
            "a placed shape, as Shape.at or Body.placed gives",
        )),
    }
}

impl<'a> FromPyObject<'a, '_> for View<'a> {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = Placed::TYPE_HINT;

    #[inline]
    fn extract(object: Borrowed<'a, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(borrow(object)?.view()))
    }
}

impl FromPyObject<'_, '_> for Placed {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = Self::TYPE_HINT;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        borrow(object).cloned()
    }
}

#[pymethods]
impl Shape {
    /// Places the shape at a position and an angle in radians, or at a `Pose`.
    #[pyo3(signature = (pose, /, angle = None))]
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
    fn relation(&self, other: View) -> Relation {
        Relation(self.view().relation(other.0))
    }

    /// Whether one reaches the interior of the other. Touching does not count.
    fn overlaps(&self, other: View) -> bool {
        self.view().overlaps(other.0)
    }

    /// Whether the two share any point. Touching counts.
    fn intersects(&self, other: View) -> bool {
        self.view().intersects(other.0)
    }

    /// Whether the distance between the two is at most `margin`, exactly.
    fn is_within(&self, other: View, margin: f32) -> bool {
        self.view().is_within(other.0, margin)
    }

    /// Whether a point is inside the shape or on its outline.
    fn contains(&self, point: Point) -> bool {
        self.view().contains(point)
    }

    /// Whether every point of `other` is inside this shape or on its outline.
    fn contains_shape(&self, other: View) -> bool {
        self.view().contains_shape(other.0)
    }

    /// The shortest push out of `other`, or None if the two are apart.
    ///
    /// Shapes that only touch have a contact too, whose depth is 0.
    fn contact(&self, other: View) -> Option<Contact> {
        self.view().contact(other.0).to_python()
    }

    /// The nearest pose, at the same angle, that does not overlap `other`.
    fn pushed_out_of(&self, other: View) -> Pose {
        Pose(self.view().pushed_out_of(other.0))
    }

    /// The points at which the two touch or overlap, for sparks or decals.
    fn manifold(&self, other: View) -> Vec<ContactPoint> {
        (*self.view().manifold(other.0)).to_python()
    }

    /// The width of the gap. It is zero exactly when the two intersect.
    fn distance(&self, other: View) -> f32 {
        self.view().distance(other.0)
    }

    /// The point of each that is nearest to the other, or None if they overlap.
    fn closest_points(&self, other: View) -> Option<(Vec2, Vec2)> {
        self.view().closest_points(other.0).to_python()
    }

    /// The axis with the widest gap between the two shadows, if there is a gap.
    ///
    /// Concave shapes can be apart and have none, like a key in a lock.
    fn separating_axis(&self, other: View) -> Option<Axis> {
        self.view().separating_axis(other.0).to_python()
    }

    /// Every axis that the theorem tries, for teaching and debugging.
    fn axes(&self, other: View) -> Vec<Axis> {
        self.view().axes(other.0).to_python()
    }

    /// Where a ray from `origin` to `origin + delta` first touches this shape.
    fn raycast(&self, origin: Point, delta: Point) -> Option<Hit> {
        self.view().raycast(origin, delta).to_python()
    }

    /// Where this shape, moving by `delta`, would begin to overlap `target`.
    ///
    /// Grazing is free, and so is sliding along or away from a touch.
    fn cast(&self, delta: Point, target: View) -> Option<Hit> {
        self.view().cast(delta, target.0).to_python()
    }

    /// When the two first meet, as each makes its own motion over the same time.
    #[pyo3(signature = (motion, other, other_motion = MotionLike::default()))]
    fn time_of_impact(
        &self,
        motion: MotionLike,
        other: View,
        other_motion: MotionLike,
    ) -> Option<Impact> {
        let impact = self
            .view()
            .time_of_impact(motion.0, other.0, other_motion.0);
        impact.to_python()
    }

    /// What is left of this shape outside `other`.
    ///
    /// Every cut gives its pieces in this shape's own coordinates, so they go at
    /// its pose. Round outlines become polygons.
    fn subtract(&self, other: View) -> PyResult<Vec<Shape>> {
        self.view().subtract(other.0).to_python()
    }

    /// The pieces that this shape and `other` have in common.
    fn intersection(&self, other: View) -> PyResult<Vec<Shape>> {
        self.view().intersection(other.0).to_python()
    }

    /// This shape and `other` together: one piece, if they overlap.
    fn union(&self, other: View) -> PyResult<Vec<Shape>> {
        self.view().union(other.0).to_python()
    }

    /// The pieces on either side of the endless line through two points.
    fn split(&self, a: Point, b: Point) -> PyResult<Vec<Shape>> {
        self.view().split(a, b).to_python()
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        (self.shape.clone(), self.pose)
            .into_bound_py_any(py)?
            .hash()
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
