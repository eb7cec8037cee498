//! Points, poses and rectangles
//!
//! The units are yours: pixels or metres, with y up or y down. Angles are in radians, and a
//! positive one turns +x towards +y.

use hairline::{Motion, Pose, Rect, Vec2};

/// A point or a direction.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct HlVec2 {
    pub x: f32,
    pub y: f32,
}

/// A position and a rotation. If `cos` and `sin` are both 0, it is not turned.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct HlPose {
    pub position: HlVec2,
    pub cos: f32,
    pub sin: f32,
}

/// An upright rectangle, by two opposite corners.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct HlRect {
    pub min: HlVec2,
    pub max: HlVec2,
}

/// A move, and a turn about the shape's own origin.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct HlMotion {
    pub delta: HlVec2,
    pub turn: f32,
}

/// A pose with its angle in radians. Multiples of a quarter turn are made exact.
#[unsafe(no_mangle)]
pub extern "C" fn hl_pose(x: f32, y: f32, angle: f32) -> HlPose {
    Pose::new([x, y], angle).into()
}

/// A pose with its angle in degrees. Multiples of 90 are exact.
#[unsafe(no_mangle)]
pub extern "C" fn hl_pose_from_degrees(x: f32, y: f32, degrees: f32) -> HlPose {
    Pose::from_degrees([x, y], degrees).into()
}

/// The angle in radians, from -pi to pi.
#[unsafe(no_mangle)]
pub extern "C" fn hl_pose_angle(pose: HlPose) -> f32 {
    Pose::from(pose).angle()
}

/// Takes a point from a shape's own coordinates to the world's.
#[unsafe(no_mangle)]
pub extern "C" fn hl_pose_to_world(pose: HlPose, point: HlVec2) -> HlVec2 {
    Pose::from(pose).to_world(point).into()
}

/// Takes a point from the world's coordinates to a shape's own.
#[unsafe(no_mangle)]
pub extern "C" fn hl_pose_to_local(pose: HlPose, point: HlVec2) -> HlVec2 {
    Pose::from(pose).to_local(point).into()
}

/// Takes a pose from a shape's own coordinates to the world's.
#[unsafe(no_mangle)]
pub extern "C" fn hl_pose_compose(pose: HlPose, local: HlPose) -> HlPose {
    Pose::from(pose).compose(local).into()
}

/// The pose that undoes this one.
#[unsafe(no_mangle)]
pub extern "C" fn hl_pose_inverse(pose: HlPose) -> HlPose {
    Pose::from(pose).inverse().into()
}

impl From<Vec2> for HlVec2 {
    #[inline]
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x, y }
    }
}

impl From<HlVec2> for Vec2 {
    fn from(point: HlVec2) -> Self {
        Self::new(point.x, point.y)
    }
}

impl From<HlVec2> for [f32; 2] {
    #[inline]
    fn from(point: HlVec2) -> Self {
        [point.x, point.y]
    }
}

impl From<Pose> for HlPose {
    fn from(pose: Pose) -> Self {
        Self {
            position: pose.position().into(),
            cos: pose.cos(),
            sin: pose.sin(),
        }
    }
}

impl From<HlPose> for Pose {
    #[inline(always)]
    fn from(pose: HlPose) -> Self {
        // C gives zero to the fields that an initialiser leaves out. The shift
        // drops the signs. This is quicker than comparing two floats.
        let is_unset = (pose.cos.to_bits() | pose.sin.to_bits()) << 1 == 0;
        if is_unset {
            return unturned(pose.position);
        }
        Self::from_cos_sin(pose.position, pose.cos, pose.sin)
    }
}

#[cold]
fn unturned(position: HlVec2) -> Pose {
    Pose::IDENTITY.with_position(position)
}

impl From<Rect> for HlRect {
    fn from(rect: Rect) -> Self {
        Self {
            min: rect.min().into(),
            max: rect.max().into(),
        }
    }
}

impl From<HlRect> for Rect {
    fn from(rect: HlRect) -> Self {
        Self::from_corners(rect.min, rect.max)
    }
}

impl From<HlMotion> for Motion {
    fn from(motion: HlMotion) -> Self {
        Self::new(motion.delta, motion.turn)
    }
}
