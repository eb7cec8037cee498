//! What can be seen from a point of a world.

use alloc::vec::Vec;
use core::f32::consts::TAU;
use core::ops::ControlFlow;

use super::bounds::{bounds_with_margin, quick_bounds};
use super::filter::Filter;
use super::queries::collected;
use super::state::World;
use crate::math::{Pose, Rect, Vec2, stable_sort};
use crate::query::Sight;
use crate::shape::{Geometry, MAX_COORDINATE};

impl World {
    /// The outline of all that can be seen from `eye` within `range`, as for a
    /// light that casts shadows.
    ///
    /// ```
    /// use hairline::{Body, Filter, Shape, World};
    ///
    /// let mut world = World::new();
    /// world.insert(Body::fixed(Shape::rect(20.0, 20.0)?).at([50.0, 0.0]))?;
    ///
    /// let outline = world.visibility([0.0, 0.0], 300.0, Filter::ALL.solid());
    /// assert!(outline.contains(&[40.0, 10.0].into())); // a corner of the box
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// The points go round the eye from +x towards +y, so a fan of triangles
    /// from the eye fills them. Round bodies and the circle of the range become
    /// polygons that are at most 0.2% of their radius inside them.
    ///
    /// The outline is empty from inside a body, so leave the one that looks out
    /// of the filter. It is also empty if the eye is not finite, or the range
    /// is not above zero. A range past 10¹² counts as that.
    pub fn visibility(&self, eye: impl Into<[f32; 2]>, range: f32, filter: Filter) -> Vec<Vec2> {
        self.visibility_cone(Vec2::of(eye), range, TAU, filter)
    }

    /// Like [`visibility`](Self::visibility), for an eye that looks along its
    /// own +x, such as a guard or a torch. `field_of_view` is the cone's whole
    /// angle in radians. If that is less than a full turn, the eye is the
    /// outline's first point.
    pub fn visibility_cone(
        &self,
        eye: impl Into<Pose>,
        range: f32,
        field_of_view: f32,
        filter: Filter,
    ) -> Vec<Vec2> {
        collected(|outline| self.visibility_cone_into(eye, range, field_of_view, filter, outline))
    }

    /// [`visibility`](Self::visibility), replacing the contents of `outline`.
    pub fn visibility_into(
        &self,
        eye: impl Into<[f32; 2]>,
        range: f32,
        filter: Filter,
        outline: &mut Vec<Vec2>,
    ) {
        self.trace_sight(Pose::from(eye), range, TAU, filter, outline);
    }

    /// [`visibility_cone`](Self::visibility_cone), replacing the contents of
    /// `outline`.
    pub fn visibility_cone_into(
        &self,
        eye: impl Into<Pose>,
        range: f32,
        field_of_view: f32,
        filter: Filter,
        outline: &mut Vec<Vec2>,
    ) {
        self.trace_sight(eye.into(), range, field_of_view, filter, outline);
    }

    fn trace_sight(
        &self,
        eye: Pose,
        range: f32,
        field_of_view: f32,
        filter: Filter,
        outline: &mut Vec<Vec2>,
    ) {
        if !(eye.is_finite() && range > 0.0 && field_of_view > 0.0) {
            return outline.clear();
        }
        let range = range.min(MAX_COORDINATE);
        let at_eye = Rect::around([eye.position()]);
        let area = bounds_with_margin(Geometry::point().at(eye), range);
        let mut bodies = Vec::new();
        let _ = self.view(filter).search(area, |id, body| {
            bodies.push((
                quick_bounds(body.placed()).squared_distance(at_eye),
                id,
                body,
            ));
            ControlFlow::Continue(())
        });
        // The order changes the last bits, so it must not be that of the BVH.
        stable_sort(&mut bodies, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));

        let mut sight = Sight::new(eye, range.into(), field_of_view.into());
        for (_, _, body) in bodies {
            sight.add(body.placed(), |part| filter.solid_side(body, part));
        }
        sight.finish(outline);
    }
}
