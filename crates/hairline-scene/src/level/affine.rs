//! The flips, turns and stretches by which an editor places a figure.

use hairline::{Pose, Vec2};

/// Axes that differ by less than this share are as long as each other, or
/// square to each other. It is a few ulps of the f32 that a turn is made in.
const EVEN: f64 = 1e-6;

/// Takes (x, y) to x·`x_axis` + y·`y_axis` + `offset`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Affine {
    x_axis: [f64; 2],
    y_axis: [f64; 2],
    offset: [f64; 2],
}

impl Affine {
    pub const IDENTITY: Self = Self::scale([1.0, 1.0]);

    pub const fn from_axes(x_axis: [f64; 2], y_axis: [f64; 2]) -> Self {
        Self {
            x_axis,
            y_axis,
            offset: [0.0; 2],
        }
    }

    pub const fn scale([x, y]: [f64; 2]) -> Self {
        Self::from_axes([x, 0.0], [0.0, y])
    }

    /// Mirrors about the origin, along each axis for which that is asked.
    pub fn mirror(flips: [bool; 2]) -> Self {
        Self::scale(flips.map(|is_flipped| if is_flipped { -1.0 } else { 1.0 }))
    }

    /// Clockwise, with y down.
    pub fn turn(degrees: f64) -> Self {
        let pose = Pose::from_degrees(Vec2::ZERO, degrees as f32);
        let cos = f64::from(pose.cos());
        let sin = f64::from(pose.sin());
        Self::from_axes([cos, sin], [-sin, cos])
    }

    pub fn apply(self, [x, y]: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|i| x * self.x_axis[i] + y * self.y_axis[i] + self.offset[i])
    }

    pub fn then(self, next: Self) -> Self {
        let linear = Self::from_axes(next.x_axis, next.y_axis);
        Self {
            x_axis: linear.apply(self.x_axis),
            y_axis: linear.apply(self.y_axis),
            offset: next.apply(self.offset),
        }
    }

    pub fn moved(self, [x, y]: [f64; 2]) -> Self {
        Self {
            offset: [self.offset[0] + x, self.offset[1] + y],
            ..self
        }
    }

    /// The factor by which it scales, if it keeps circles round.
    pub fn even_scale(self) -> Option<f64> {
        let dot = |a: [f64; 2], b: [f64; 2]| a[0] * b[0] + a[1] * b[1];
        let along_x = dot(self.x_axis, self.x_axis).sqrt();
        let along_y = dot(self.y_axis, self.y_axis).sqrt();
        let is_square = dot(self.x_axis, self.y_axis).abs() <= EVEN * along_x * along_y;
        let is_even = (along_x - along_y).abs() <= EVEN * along_x;
        (is_square && is_even).then_some(along_x)
    }

    /// About the most that it lengthens anything.
    pub fn stretch(self) -> f64 {
        let taxicab = |[x, y]: [f64; 2]| x.abs() + y.abs();
        taxicab(self.x_axis).max(taxicab(self.y_axis))
    }
}
