use std::f32::consts::{FRAC_PI_2, PI};

use hairline::{Pose, Vec2};

use crate::common::*;

#[test]
fn quarter_turns_are_exact_however_they_are_written() {
    for turns in -40..=40i32 {
        let count = turns as f32;
        let expected =
            [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]][turns.rem_euclid(4) as usize];
        let angles = [
            count * FRAC_PI_2,
            count * PI / 2.0,
            (count * 90.0).to_radians(),
            (f64::from(turns) * 90.0).to_radians() as f32,
        ];
        for pose in angles
            .map(|angle| Pose::new([0.0; 2], angle))
            .into_iter()
            .chain([Pose::from_degrees([0.0; 2], count * 90.0)])
        {
            assert_eq!([pose.cos(), pose.sin()], expected);
        }
    }
    assert_eq!(Pose::new([0.0; 2], 1e-20).sin(), 1e-20);
}

#[test]
fn cos_and_sin_are_kept_near_unit_length_and_normalised_otherwise() {
    let stored = |cos, sin| {
        let pose = Pose::from_cos_sin([0.0; 2], cos, sin);
        [pose.cos(), pose.sin()]
    };
    assert_eq!(
        stored(1.0 + 2f32.powi(-20), 0.0),
        [1.0 + 2f32.powi(-20), 0.0]
    );
    assert_eq!(stored(1.0 + 2f32.powi(-19), 0.0), [1.0, 0.0]);
    assert_eq!(
        stored(3.0 * 2f32.powi(100), -4.0 * 2f32.powi(100)),
        [0.6, -0.8]
    );
}

#[test]
fn points_go_to_the_world_and_back() {
    let pose = Pose::from_degrees([10.0, 20.0], 30.0);
    assert_near_point(pose.to_world([2.0, 0.0]), [10.0 + 3f32.sqrt(), 21.0], 1e-6);
    assert_near_point(pose.to_local(pose.to_world((2.0, 5.0))), [2.0, 5.0], 2e-6);
    assert_near(
        pose.with_position(Vec2::ZERO).angle(),
        30f64.to_radians(),
        1e-7,
    );
}
