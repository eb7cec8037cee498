//! Taps, drags and pinches, and the state that must not outlast them.

use fastrand::Rng;

use super::*;
use crate::gesture::Gesture;
use crate::recognizer::{Command, Recognizer};

fn gestures_of(events: &[Event]) -> Vec<Gesture> {
    let layout = User::new(DemoName::Axes, PHONE).playground.layout();
    let mut recognizer = Recognizer::default();
    let mut gestures = Vec::new();
    for &event in events {
        for command in recognizer.interpret(event, &layout) {
            if let Command::Gesture(gesture) = command {
                gestures.push(gesture);
            }
        }
    }
    gestures
}

const HERE: Vec2 = Vec2::new(100.0, 300.0);
const NEAR: Vec2 = Vec2::new(105.0, 302.0);
const FAR: Vec2 = Vec2::new(200.0, 400.0);
const OFF_THE_SCREEN: Vec2 = Vec2::new(-50.0, 900.0);

#[test]
fn a_finger_that_rolls_a_little_taps() {
    let events = [
        Event::Down(FINGER, HERE),
        Event::Move(FINGER, NEAR),
        Event::Up(FINGER),
    ];
    assert_eq!(gestures_of(&events), [Gesture::Tap(HERE)]);
}

#[test]
fn a_drag_is_no_tap_and_ends_wherever_it_is_released() {
    let events = [
        Event::Down(Pointer::Mouse, HERE),
        Event::Move(Pointer::Mouse, OFF_THE_SCREEN),
        Event::Up(Pointer::Mouse),
        Event::Move(Pointer::Mouse, FAR),
    ];
    let expected = [
        Gesture::DragFrom(HERE),
        Gesture::DragTo(OFF_THE_SCREEN),
        Gesture::DragEnd,
        Gesture::Hover(FAR),
    ];
    assert_eq!(gestures_of(&events), expected);
}

#[test]
fn neither_finger_of_a_pinch_reaches_the_scene() {
    let events = [
        Event::Down(FINGER, HERE),
        Event::Down(THUMB, FAR),
        Event::Up(THUMB),
        Event::Move(FINGER, FAR),
        Event::Up(FINGER),
    ];
    assert_eq!(gestures_of(&events), []);
}

#[test]
fn a_drag_is_cancelled_by_a_second_finger_or_a_loss_of_focus() {
    for end in [
        Event::Down(THUMB, HERE),
        Event::Cancel(FINGER),
        Event::FocusLost,
    ] {
        let events = [
            Event::Down(FINGER, HERE),
            Event::Move(FINGER, FAR),
            end,
            Event::Up(FINGER),
        ];
        let expected = [
            Gesture::DragFrom(HERE),
            Gesture::DragTo(FAR),
            Gesture::DragCancel,
        ];
        assert_eq!(gestures_of(&events), expected);
    }
}

#[test]
fn a_pinch_zooms_about_the_point_between_the_fingers() {
    let mut user = User::new(DemoName::Axes, PHONE);
    let point = Vec2::new(70.0, 90.0);
    let before = user.on_screen(point);
    user.pinch_open(before);
    assert!(user.playground.summary().contains("zoom 2.0"));
    assert!(user.on_screen(point).distance(before) < 0.01);
    user.tap_button("Reset view");
    assert_eq!(user.on_screen(point), before);
}

#[test]
fn two_fingers_pan_the_level_until_the_character_moves() {
    let mut user = User::new(DemoName::Level, PHONE);
    user.wait(30);
    user.send(&[Event::Down(FINGER, HERE), Event::Down(THUMB, FAR)]);
    for step in 1..=10 {
        let shift = Vec2::new(0.0, 10.0 * step as f32);
        user.send(&[
            Event::Move(FINGER, HERE + shift),
            Event::Move(THUMB, FAR + shift),
        ]);
        user.wait(1);
    }
    assert!(user.playground.summary().contains("zoom 1.0 pan (0, 100)"));
    user.send(&[Event::KeyDown('d')]);
    user.wait(120);
    assert!(user.playground.summary().contains("pan (0, 0)"));
}

#[test]
fn two_thumbs_on_the_buttons_run_and_jump_and_do_not_pinch() {
    let mut user = User::new(DemoName::Level, PHONE);
    user.wait(30);
    let right = Event::Down(FINGER, user.button("Right"));
    user.send(&[right, Event::Down(THUMB, user.button("Jump"))]);
    let rolled = user.button("Jump") + Vec2::new(20.0, 0.0);
    user.send(&[Event::Move(THUMB, rolled)]);
    user.wait(5);
    assert!(
        user.status().contains("In the air at (58,"),
        "{}",
        user.status()
    );
    assert!(user.playground.summary().contains("zoom 1.0"));
}

#[test]
fn a_key_is_let_go_when_the_window_loses_focus() {
    let mut user = User::new(DemoName::Level, LAPTOP);
    user.wait(30);
    user.send(&[Event::KeyDown('d')]);
    user.wait(5);
    user.send(&[Event::FocusLost]);
    user.wait(20);
    assert!(user.status().contains("On the floor at (58,"));
}

#[test]
fn a_pause_holds_the_scene_and_ends_with_it() {
    let mut user = User::new(DemoName::Level, LAPTOP);
    user.key(' ');
    let start = user.status();
    user.wait(30);
    assert_eq!(user.status(), start);
    for _ in 0..5 {
        user.tap_button("Step");
    }
    assert_ne!(user.status(), start);

    user.key('4');
    user.key(' ');
    user.key('6');
    user.wait_for("On the floor", 30);
}

#[test]
fn the_menu_of_a_phone_opens_every_scene() {
    let mut user = User::new(DemoName::Level, SMALL_PHONE);
    for scene in DemoName::ALL {
        user.tap_button("☰");
        user.tap_button(&format!("{scene:?}"));
        assert!(
            user.playground
                .summary()
                .starts_with(&format!("{scene:?} zoom"))
        );
    }
}

#[test]
fn no_scene_fails_under_random_input_on_any_screen() {
    let rng = &mut Rng::with_seed(1);
    for scene in DemoName::ALL {
        let mut user = User::new(scene, Vec2::ZERO);
        user.picture();
        user.playground.resize(PHONE).unwrap();
        for _ in 0..1500 {
            let pointer = [FINGER, FINGER, FINGER, THUMB, Pointer::Mouse][rng.usize(..5)];
            let stage = user.stage();
            let at =
                stage.min() + Vec2::new(rng.f32() * stage.size().x, rng.f32() * stage.size().y);
            match rng.u8(..100) {
                0..20 => user.send(&[Event::Down(pointer, at)]),
                20..45 => user.send(&[Event::Move(pointer, at * 1.2)]),
                45..85 => user.send(&[Event::Up(pointer)]),
                85..88 => user.send(&[Event::Wheel(20.0 * (rng.f32() - 0.5))]),
                88..99 => user.key(
                    rng.choice("abcdefgnqrsuwx0 .".chars().collect::<Vec<_>>())
                        .unwrap(),
                ),
                _ => {
                    let screen = Vec2::new(2000.0 * rng.f32().powi(3), 1000.0 * rng.f32().powi(3));
                    user.playground.resize(screen).unwrap();
                }
            }
            if rng.u8(..8) == 0 {
                user.wait(1);
                assert!(user.picture().points.iter().all(|point| point.is_finite()));
            }
        }
    }
}
