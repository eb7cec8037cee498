//! Takes bounding boxes from one pose's coordinates to another's, in f32.

use fearless_simd::{Simd, f32x8};

use super::pose::Pose;
use super::rect::Rect;
use super::tolerance::BOX_TRANSFORM_ERROR;
use super::vec2::Vec2;

/// One pose as seen from another, and a margin by which boxes grow on the way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoxTransform {
    cos: f32,
    sin: f32,
    translation: Vec2,
    margin: f32,
}

impl BoxTransform {
    /// From the coordinates of `from`, as if it were moved by `shift`, to those
    /// of `to`. Boxes grow by `margin` and by the most that rounding can lose.
    ///
    /// `reaches` is the sum of the two shapes' reaches from their origins.
    #[inline]
    pub fn new(from: Pose, to: Pose, shift: Vec2, reaches: f32, margin: f32) -> Self {
        let rotation = to.unrotate(from.direction());
        // Positions are subtracted first, so the error follows the distance
        // between the two and not their distance from the world's origin.
        let origin = to.unrotate(from.position() - to.position());
        let distance = origin.x.abs() + origin.y.abs() + shift.x.abs() + shift.y.abs();
        let error = BOX_TRANSFORM_ERROR * (distance + reaches + margin);
        Self {
            cos: rotation.x,
            sin: rotation.y,
            translation: origin + to.unrotate(shift),
            margin: margin + error + f32::MIN_POSITIVE,
        }
    }

    /// The rotation of a pose alone, with no room for rounding.
    #[inline]
    pub fn rotation_of(pose: Pose) -> Self {
        Self {
            cos: pose.cos(),
            sin: pose.sin(),
            translation: Vec2::ZERO,
            margin: 0.0,
        }
    }

    #[inline]
    pub fn margin(&self) -> f32 {
        self.margin
    }

    /// A box around the image of `rect`, grown by the margin.
    #[inline]
    pub fn apply(&self, rect: Rect) -> Rect {
        let center = (rect.min() + rect.max()) * 0.5;
        let center = self.translation + center * self.cos + center.perp() * self.sin;
        let half = (rect.max() - rect.min()) * 0.5;
        let cos = self.cos.abs();
        let sin = self.sin.abs();
        let half = Vec2::new(
            cos * half.x + sin * half.y + self.margin,
            sin * half.x + cos * half.y + self.margin,
        );
        Rect::from_min_max(center - half, center + half)
    }

    /// The images of eight points, as their x and their y.
    #[inline(always)]
    pub fn apply_to_points<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>) -> [f32x8<S>; 2] {
        [
            x * self.cos - y * self.sin + self.translation.x,
            x * self.sin + y * self.cos + self.translation.y,
        ]
    }

    /// [`apply`](Self::apply) for eight boxes, given as their least x and y and
    /// their greatest x and y.
    #[inline(always)]
    pub fn apply_to_boxes<S: Simd>(&self, boxes: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
        let [min_x, min_y, max_x, max_y] = boxes;
        let [x, y] = self.apply_to_points((min_x + max_x) * 0.5, (min_y + max_y) * 0.5);
        let width = max_x - min_x;
        let height = max_y - min_y;
        let half_cos = 0.5 * self.cos.abs();
        let half_sin = 0.5 * self.sin.abs();
        let half_x = width * half_cos + height * half_sin + self.margin;
        let half_y = width * half_sin + height * half_cos + self.margin;
        [x - half_x, y - half_y, x + half_x, y + half_y]
    }
}
