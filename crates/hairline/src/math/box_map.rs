//! Takes boxes from one pose's coordinates to another's, in f32.

use fearless_simd::{Simd, f32x8};

use super::pose::Pose;
use super::rect::Rect;
use super::vec2::Vec2;

/// One pose as seen from another, and a margin by which boxes grow on the way. Positions are subtracted
/// first, so the error follows the distance between the two and not their distance from the origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoxMap {
    cos: f32,
    sin: f32,
    origin: Vec2,
    margin: f32,
}

impl BoxMap {
    /// Covers the error of a mapped box, per unit of the lengths involved. That is twice a pose's 2⁻²⁰
    /// from unit length, and some twenty roundings of 2⁻²⁴.
    pub const SLACK: f32 = 1.0 / (1 << 17) as f32;

    /// From `from`, as if it were moved by `shift`, to `to`. What is mapped and what it is compared with
    /// reach no farther from their origins than `reaches` together.
    #[inline]
    pub fn new(from: Pose, to: Pose, shift: Vec2, reaches: f32, margin: f32) -> Self {
        let rotation = to.unrotate(from.direction());
        let origin = to.unrotate(from.position() - to.position());
        let lengths =
            origin.x.abs() + origin.y.abs() + shift.x.abs() + shift.y.abs() + reaches + margin;
        Self {
            cos: rotation.x,
            sin: rotation.y,
            origin: origin + to.unrotate(shift),
            margin: margin + Self::SLACK * lengths + f32::MIN_POSITIVE,
        }
    }

    /// The rotation of a pose alone, with no room for rounding.
    #[inline]
    pub fn turning(pose: Pose) -> Self {
        Self {
            cos: pose.cos(),
            sin: pose.sin(),
            origin: Vec2::ZERO,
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
        let (center, half) = (
            (rect.min() + rect.max()) * 0.5,
            (rect.max() - rect.min()) * 0.5,
        );
        let (cos, sin) = (self.cos.abs(), self.sin.abs());
        let center = self.origin + center * self.cos + center.perp() * self.sin;
        let half = Vec2::new(
            cos * half.x + sin * half.y + self.margin,
            sin * half.x + cos * half.y + self.margin,
        );
        Rect::between(center - half, center + half)
    }

    #[inline(always)]
    pub fn points<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>) -> [f32x8<S>; 2] {
        [
            x * self.cos - y * self.sin + self.origin.x,
            x * self.sin + y * self.cos + self.origin.y,
        ]
    }

    /// [`apply`](Self::apply) for eight boxes, given as their low x and y and their high x and y.
    #[inline(always)]
    pub fn boxes<S: Simd>(&self, [x0, y0, x1, y1]: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
        let [x, y] = self.points((x0 + x1) * 0.5, (y0 + y1) * 0.5);
        let (cos, sin, width, height) =
            (0.5 * self.cos.abs(), 0.5 * self.sin.abs(), x1 - x0, y1 - y0);
        let (across, down) = (
            width * cos + height * sin + self.margin,
            width * sin + height * cos + self.margin,
        );
        [x - across, y - down, x + across, y + down]
    }
}
