//! What transforms do to the plane.

use bevy_math::{Isometry2d, Mat2, Mat3, Quat, Vec2};
use bevy_transform::components::Transform;
use hairline::Pose;

/// A quaternion cannot hold a quarter turn: its cosine comes out as about 1e-7.
/// Up to a few such roundings count as zero, so that a wall which is turned by
/// 90° is upright, and a box that fits beside it still does.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// A map of the plane: `stretch`, then `rotation`, and then a move to `position`.
///
/// A body takes the last two as its pose, and has the first built into its
/// shape. So a mere turn of any ancestor must leave `stretch` the same to the
/// bit, which it would not if this were taken apart from a matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub position: Vec2,
    /// The cosine and the sine.
    pub rotation: Vec2,
    /// Scale, mirroring and shear.
    pub stretch: Mat2,
}

impl Placement {
    pub const IDENTITY: Self = Self {
        position: Vec2::ZERO,
        rotation: Vec2::X,
        stretch: Mat2::IDENTITY,
    };

    /// What a transform does, as seen along z.
    #[inline]
    pub fn of(transform: &Transform) -> Self {
        let [x, y, z, w] = transform.rotation.to_array();
        let mut stretch = Mat2::from_diagonal(transform.scale.truncate());
        let mut rotation = Vec2::X;
        if x.abs() + y.abs() <= ROUNDING {
            rotation = Vec2::new(w * w - z * z, 2.0 * z * w);
        } else if z.abs() + w.abs() <= ROUNDING {
            // Half a turn about an axis in the plane shows the back: a mirror image.
            rotation = Vec2::new(y * y - x * x, -2.0 * x * y);
            stretch.x_axis.x = -stretch.x_axis.x;
        } else {
            stretch = Mat2::from_mat3(Mat3::from_quat(transform.rotation)) * stretch;
        }
        Self {
            position: transform.translation.truncate(),
            rotation: snapped(rotation),
            stretch,
        }
    }

    /// The placement of a child that has a `local` one within this.
    pub fn then(&self, local: &Self) -> Self {
        let position = self.position + self.rotation.rotate(self.stretch * local.position);
        let scale = Vec2::new(self.stretch.x_axis.x, self.stretch.y_axis.y);
        let is_even = scale.x.abs() == scale.y.abs();
        let is_upright = local.rotation.y == 0.0;
        let is_on_its_side = local.rotation.x == 0.0;
        if !is_diagonal(self.stretch) || !(is_even || is_upright || is_on_its_side) {
            let turn = Mat2::from_cols(local.rotation, local.rotation.perp());
            return Self {
                position,
                rotation: self.rotation,
                stretch: self.stretch * turn * local.stretch,
            };
        }

        // The scale can change places with the child's turn, and so shears nothing.
        let mut turn = local.rotation;
        let mut scale = scale;
        if is_on_its_side && !is_even {
            scale = Vec2::new(scale.y, scale.x);
        } else if self.is_mirrored() {
            turn.y = -turn.y;
        }
        Self {
            position,
            rotation: snapped(self.rotation.rotate(turn)),
            stretch: Mat2::from_diagonal(scale) * local.stretch,
        }
    }

    /// The pose of a body whose own origin is at `shift` from the entity's.
    #[inline]
    pub fn pose(&self, shift: Vec2) -> Pose {
        let mut position = self.position;
        if shift != Vec2::ZERO {
            position += self.rotation.rotate(shift);
        }
        Pose::from_cos_sin(position, self.rotation.x, self.rotation.y)
    }

    /// The point within this placement that it takes to `point`.
    pub fn local_point(&self, point: Vec2) -> Vec2 {
        let turn_back = Vec2::new(self.rotation.x, -self.rotation.y);
        self.stretch.inverse() * turn_back.rotate(point - self.position)
    }

    pub fn is_mirrored(&self) -> bool {
        self.stretch.determinant() < 0.0
    }
}

/// Whether a stretch keeps to the axes, and so has no shear.
pub fn is_diagonal(stretch: Mat2) -> bool {
    stretch.x_axis.y == 0.0 && stretch.y_axis.x == 0.0
}

/// The pose that an isometry stands for.
pub fn pose_of(isometry: impl Into<Isometry2d>) -> Pose {
    let isometry = isometry.into();
    let rotation = snapped(Vec2::new(isometry.rotation.cos, isometry.rotation.sin));
    Pose::from_cos_sin(isometry.translation, rotation.x, rotation.y)
}

/// `Quat::from_rotation_z`, with the same bits on every machine.
pub fn about_z(radians: f32) -> Quat {
    let half = Pose::new(Vec2::ZERO, radians / 2.0);
    Quat::from_xyzw(0.0, 0.0, half.sin(), half.cos())
}

/// A rotation, which is made exact if it is a rounding away from an axis.
#[inline]
fn snapped(rotation: Vec2) -> Vec2 {
    let size = rotation.abs();
    if size.y < ROUNDING * size.x {
        Vec2::new(rotation.x.signum(), 0.0)
    } else if size.x < ROUNDING * size.y {
        Vec2::new(0.0, rotation.y.signum())
    } else {
        rotation
    }
}
