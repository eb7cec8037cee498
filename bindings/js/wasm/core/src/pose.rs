//! Arithmetic on poses and handles.

use hairline::{BodyId, Pose, Vec2};
use hairline_wire::exports;

exports!(
    fn pose_from_degrees(position: Vec2, degrees: f32) {
        Pose::from_degrees(position, degrees)
    }

    /// Reading a pose normalises it.
    fn pose_from_cos_sin(pose: Pose) {
        pose
    }

    fn pose_angle(pose: Pose) {
        pose.angle()
    }

    fn pose_to_world(pose: Pose, point: Vec2) {
        pose.to_world(point)
    }

    fn pose_to_local(pose: Pose, point: Vec2) {
        pose.to_local(point)
    }

    fn pose_compose(pose: Pose, local: Pose) {
        pose.compose(local)
    }

    fn pose_inverse(pose: Pose) {
        pose.inverse()
    }

    fn body_id_to_bits(id: BodyId) {
        ((id.to_bits() >> 32) as u32, id.to_bits() as u32)
    }

    fn body_id_from_bits(high: u64, low: u64) {
        BodyId::from_bits(high << 32 | low)
    }
);
