//! What can be seen from a point: shapes go into a shadow map, and an outline
//! comes out.

use alloc::vec::Vec;
use core::cell::RefCell;
use core::f64::consts::{PI, TAU};

use super::mid_phase::box_transform;
use super::rounding::Rounding;
use super::shadow_map::ShadowMap;
use crate::convex::Convex;
use crate::math::tolerance::{F64_ERROR, ONE_WAY_FACING, SEARCH_PADDING};
use crate::math::{Facing, Pose, Rect, Vec2, Vec64, sqrt64, stable_sort};
use crate::shape::{Geometry, Placed, without_redundant_points};

/// The view from one eye, as far as it has been worked out.
pub(crate) struct Sight {
    eye: Pose,
    range: f64,
    /// A search reads it to skip what is hidden, while its visitor writes it.
    map: RefCell<ShadowMap>,
}

impl Sight {
    /// The field of view is in radians, around the eye's own +x.
    pub fn new(eye: Pose, range: f64, field_of_view: f64) -> Self {
        let mut map = ShadowMap::new(range);
        if field_of_view < TAU {
            let towards = |angle: f64| Vec64::from_angle(angle).rotate(eye.rotation64());
            let behind = towards(PI);
            map.blind(towards(0.5 * field_of_view), behind);
            map.blind(behind, towards(-0.5 * field_of_view));
        }
        Self {
            eye,
            range,
            map: RefCell::new(map),
        }
    }

    /// Lets a shape cast its shadows. `solid_side` tells which parts are
    /// one-way. Nearer shapes should come first, since what they hide is
    /// skipped.
    pub fn add(&mut self, shape: Placed, solid_side: impl Fn(&Convex) -> Option<Facing>) {
        let rotation = shape.pose.rotation64();
        let origin = shape.pose.position64() - self.eye.position64();
        let from_eye = |point: Vec64| point.rotate(rotation) + origin;

        let point = Geometry::point();
        let at_eye = point.at(self.eye.position().into());
        let local_eye = box_transform(at_eye, shape, Vec2::ZERO, 0.0).apply(Rect::default());
        let padding = f64::from(SEARCH_PADDING);
        let is_seen = |rect: Rect| {
            let distance = sqrt64(rect.squared_distance(local_eye)) / padding;
            let corners = rect.corners().map(|corner| from_eye(corner.into()));
            !self.map.borrow().hides(corners, distance)
        };

        let mut ring = Vec::new();
        let mut pending = Vec::new();
        let range = padding * self.range;
        shape
            .geometry
            .nearest_if(local_eye, range, is_seen, |id, part| {
                let side = solid_side(part).map(|side| Vec64::from(side.vector()).rotate(rotation));
                let mut cast_shadow = |part: &Convex| {
                    ring.clear();
                    ring.extend(part.flattened().map(from_eye));
                    add_part(&mut self.map.borrow_mut(), &ring, side);
                };
                if side.is_none() || !id.is_block() {
                    return cast_shadow(part);
                }
                // Each row of a one-way grid is a platform, so a block is taken
                // apart, the nearest quarter first.
                pending.push(id);
                while let Some(id) = pending.pop() {
                    let part = shape.geometry.part(id);
                    if part.bounds().squared_distance(local_eye) > range * range
                        || !is_seen(part.bounds())
                    {
                        continue;
                    } else if !id.is_block() {
                        cast_shadow(&part);
                        continue;
                    }
                    let mut quarters = id.quarters();
                    let distance =
                        |id| shape.geometry.part(id).bounds().squared_distance(local_eye);
                    stable_sort(&mut quarters, |&a, &b| distance(b).total_cmp(&distance(a)));
                    pending.extend(quarters);
                }
            });
    }

    /// Replaces the contents of `outline`.
    pub fn finish(self, outline: &mut Vec<Vec2>) {
        let eye = self.eye.position();
        outline.clear();
        for point in self.map.into_inner().outline() {
            let error_bound = F64_ERROR * point.taxicab();
            outline.push(Rounding::new(eye, point, Vec64::ZERO, error_bound).outward());
        }
        // As a path that comes back to its start, it keeps its first point.
        outline.extend(outline.first().copied());
        *outline = without_redundant_points(core::mem::take(outline));
        outline.pop();
        if outline.len() < 3 {
            outline.clear();
        }
    }
}

/// Adds the sides of a convex `ring` that face the eye. If the part is one-way,
/// only those towards its solid `side` count.
fn add_part(map: &mut ShadowMap, ring: &[Vec64], side: Option<Vec64>) {
    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
    let mut is_eye_outside = false;
    for (&start, &end) in edges.clone() {
        if start.cross(end) < 0.0 {
            is_eye_outside = true;
            let is_solid =
                |side: Vec64| (start - end).perp().normalize_or(side).dot(side) > ONE_WAY_FACING;
            if side.is_none_or(is_solid) {
                map.add_wall(end, start);
            }
        }
    }
    if is_eye_outside {
        return;
    }
    // From inside the part or from its outline, no way into it is seen. Of a
    // one-way part, that holds only on top.
    let is_on_top = |side: Vec64| ring.iter().all(|point| point.dot(side) <= 0.0);
    if side.is_none_or(is_on_top) {
        for (&start, &end) in edges {
            if start.cross(end) > 0.0 {
                map.blind(start, end);
            }
        }
    }
}
