//! Where a moved part touches another.

use crate::convex::minkowski::for_each_side;
use crate::convex::placed_part::PlacedPart;
use crate::convex::sat::boxes;
use crate::math::tolerance::{FLUSH, SAME_SURFACE};
use crate::math::{Vec2, Vec64, greater, lesser};

/// The stretch over which two parts touch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactPatch {
    /// Its middle, on the part that is touched, in world coordinates.
    pub point: Vec64,
    /// It is zero where a corner or a curve touches.
    pub length: f64,
    /// If a sharp corner is touched, the normals of the two edges that form it.
    pub corner: Option<[Vec2; 2]>,
}

/// The edge or corner of a part that faces a direction.
pub(super) struct Feature {
    /// How far along the contact's normal it is.
    pub height: f64,
    /// The range that it covers along the contact's tangent.
    pub span: [f64; 2],
    /// The index of its farthest point.
    tip: usize,
}

/// The middle and the length of what two ranges share. If they share nothing,
/// the middle is the nearer end of `theirs`.
#[inline]
fn shared_range(own: [f64; 2], theirs: [f64; 2]) -> (f64, f64) {
    let low = greater(own[0], theirs[0]);
    let high = lesser(own[1], theirs[1]);
    let middle = lesser(greater(0.5 * (low + high), theirs[0]), theirs[1]);
    (middle, greater(high - low, 0.0))
}

impl PlacedPart<'_> {
    /// Where this part touches `other` when moved by `offset`. `normal` points
    /// out of `other`.
    #[inline(always)]
    pub fn contact_patch(&self, other: &Self, offset: Vec64, normal: Vec64) -> ContactPatch {
        let between = self.pose.position64() - other.pose.position64() + offset;
        if boxes::are_axis_aligned(self, other) && normal.x * normal.y == 0.0 {
            return self.patch_of_boxes(other, between, normal);
        }
        self.patch_of_any_parts(other, between, normal)
    }

    /// `between` leads from the position of `other` to this part's.
    #[inline(never)]
    fn patch_of_any_parts(&self, other: &Self, between: Vec64, normal: Vec64) -> ContactPatch {
        let tangent = normal.perp();
        let flush = FLUSH * self.scale(*other);
        let own = self.feature_facing(-normal, normal, flush);
        let theirs = other.feature_facing(normal, normal, flush);
        let aside = tangent.dot(between);
        let own_span = [own.span[0] + aside, own.span[1] + aside];
        let (middle, length) = shared_range(own_span, theirs.span);
        let height = theirs.height + f64::from(other.convex.radius());
        ContactPatch {
            point: other.pose.position64() + (tangent * middle + normal * height),
            length,
            corner: other.sharp_corner(theirs.tip, normal),
        }
    }

    #[inline(always)]
    fn patch_of_boxes(&self, other: &Self, between: Vec64, normal: Vec64) -> ContactPatch {
        let own = boxes::rotated_box(*self);
        let own_low = between + own.min().into();
        let own_high = between + own.max().into();
        let theirs = boxes::rotated_box(*other);
        let low = Vec64::from(theirs.min());
        let high = Vec64::from(theirs.max());
        let face = if normal.x + normal.y > 0.0 { high } else { low };
        let (point, length) = if normal.x == 0.0 {
            let (x, length) = shared_range([own_low.x, own_high.x], [low.x, high.x]);
            (Vec64::new(x, face.y), length)
        } else {
            let (y, length) = shared_range([own_low.y, own_high.y], [low.y, high.y]);
            (Vec64::new(face.x, y), length)
        };
        ContactPatch {
            point: other.pose.position64() + point,
            length,
            corner: None,
        }
    }

    /// The core's farthest point along `facing`, with each neighbour that is
    /// within `flush` of as far.
    pub(super) fn feature_facing(&self, facing: Vec64, normal: Vec64, flush: f64) -> Feature {
        let index = self.support_index(facing);
        let tip = self.rotated_point(index);
        let mut span = [normal.perp().dot(tip); 2];
        for neighbour in [self.convex.next(index), self.convex.previous(index)] {
            let point = self.rotated_point(neighbour);
            if facing.dot(tip - point) <= flush {
                let along = normal.perp().dot(point);
                span = [lesser(span[0], along), greater(span[1], along)];
            }
        }
        Feature {
            height: normal.dot(tip),
            span,
            tip: index,
        }
    }

    /// The normals of the two edges at a corner that faces `normal`, unless
    /// that corner is round or one of the edges itself faces `normal`.
    fn sharp_corner(&self, index: usize, normal: Vec64) -> Option<[Vec2; 2]> {
        if self.convex.radius() > 0.0 || self.convex.len() == 1 {
            return None;
        }
        let tip = self.rotated_point(index);
        let incoming = tip - self.rotated_point(self.convex.previous(index));
        let outgoing = self.rotated_point(self.convex.next(index)) - tip;
        let before = -incoming.normalize_or(Vec64::X).perp();
        let after = -outgoing.normalize_or(Vec64::X).perp();
        let is_face = before.is_near(normal, SAME_SURFACE) || after.is_near(normal, SAME_SURFACE);
        (!is_face).then_some([before.round(), after.round()])
    }

    /// Visits the normal of each flat side along which this part touches
    /// `other` when moved by `offset`. Where corner meets corner there are two.
    pub fn for_each_touching_side(
        &self,
        other: &Self,
        offset: Vec64,
        mut visit: impl FnMut(Vec64),
    ) {
        let error_bound = self.f64_error_bound(*other);
        for_each_side(*self, *other, |side, _| {
            if (side.nearest(offset) - offset).length() <= error_bound {
                visit(side.normal());
            }
        });
    }
}
