//! What each scene shows, but for the level.

use std::sync::atomic::{AtomicU32, Ordering};

use super::*;

#[test]
fn dragging_on_the_grid_goes_from_apart_to_touching_to_overlapping() {
    let mut user = User::new(DemoName::Axes, PHONE);
    user.tap_button("Grid");
    assert!(user.status().starts_with("Apart"));
    user.label("axis 7: gap 40.0");
    user.drag([-60.0, 20.0], [-23.0, 24.0]);
    assert!(user.status().starts_with("Touching"));
    user.drag([-20.0, 20.0], [0.0, 20.0]);
    assert!(
        user.status()
            .contains("no axis has a gap. The shortest push, 20.0,")
    );
}

#[test]
fn the_axes_are_shown_one_at_a_time_and_in_turn() {
    let mut user = User::new(DemoName::Axes, LAPTOP);
    // A quadrilateral and a triangle with no parallel edges.
    for number in 1..=7 {
        user.tap_button("Next axis");
        let mut labels = user.picture().labels;
        labels.retain(|(text, _)| text.starts_with("axis "));
        assert_eq!(labels.len(), 1);
        assert!(labels[0].0.starts_with(&format!("axis {number}:")));
    }
}

#[test]
fn a_row_is_shoved_up_to_the_block_which_moves_only_once_it_yields() {
    for screen in SCREENS {
        let mut user = User::new(DemoName::Push, screen);
        let block = user.label("resists");
        user.wait_for("You shove 3 bodies", 100);
        user.wait_for("What you push is blocked", 300);
        assert_eq!(user.label("resists"), block);
        user.label("nearest free place");
        user.tap_button("Block resists");
        user.wait_for("You shove 4 bodies", 5);
    }
}

#[test]
fn the_press_crushes_a_crate_and_says_so() {
    for screen in SCREENS {
        let mut user = User::new(DemoName::Push, screen);
        user.wait_for("The press crushed a body against the wall.", 430);
        user.label("crushed!");
    }
}

#[test]
fn a_drag_or_a_tap_steers_and_leaves_the_block_as_it_is() {
    let mut user = User::new(DemoName::Push, LAPTOP);
    user.drag([0.0, 0.0], [-400.0, 20.0]);
    user.wait(30);
    assert!(user.label("you").distance([-400.0, 20.0]) < 0.01);
    user.tap([-300.0, 10.0]);
    user.wait(30);
    assert_eq!(
        user.status(),
        "Your way is free. The block is set to resist."
    );
    assert!(user.label("you").distance([-300.0, 10.0]) < 0.01);
}

#[test]
fn a_hit_is_named_and_has_one_push() {
    for screen in SCREENS {
        let user = User::new(DemoName::Bodies, screen);
        assert!(user.status().starts_with("Hit: ship is"));
        let labels = user.picture().labels;
        assert_eq!(
            labels
                .iter()
                .filter(|(text, _)| text.starts_with("push "))
                .count(),
            1
        );
    }
}

fn draw_polygon(user: &mut User, corners: &[[f32; 2]]) {
    user.tap_button("Draw");
    for &corner in corners {
        user.tap(corner);
    }
    user.tap_button("Done");
}

#[test]
fn an_outline_with_no_area_or_a_crossing_is_refused() {
    let mut user = User::new(DemoName::Bodies, PHONE);
    let cases: [(&[[f32; 2]], &str); 4] = [
        (&[[0.0, 0.0]], "three corners"),
        (&[[0.0, 0.0], [20.0, 20.0]], "three corners"),
        (&[[0.0, 0.0], [10.0, 10.0], [20.0, 20.0]], "not in line"),
        (
            &[[0.0, 0.0], [20.0, 20.0], [20.0, 0.0], [0.0, 20.0]],
            "crosses itself at (10, 10)",
        ),
    ];
    for (corners, cause) in cases {
        draw_polygon(&mut user, corners);
        assert!(user.status().contains(cause), "{}", user.status());
        user.tap_button("Cancel");
    }
}

#[test]
fn a_drawn_polygon_can_be_dragged_outlasts_a_turn_of_the_phone_and_can_be_removed() {
    let mut user = User::new(DemoName::Bodies, PHONE);
    user.wait(1);
    draw_polygon(&mut user, &[[20.0, 0.0], [50.0, 0.0], [20.0, 30.0]]);
    let before = user.label("polygon 1");
    user.drag([30.0, 10.0], [60.0, 10.0]);
    assert!(
        user.label("polygon 1")
            .distance(before + Vec2::new(30.0, 0.0))
            < 0.01
    );
    user.playground.resize(PHONE_ON_ITS_SIDE).unwrap();
    assert!(user.picture().visible.contains(user.label("polygon 1")));
    user.tap_button("Remove");
    assert!(
        !user
            .picture()
            .labels
            .iter()
            .any(|(text, _)| text == "polygon 1")
    );
}

#[test]
fn brute_force_finds_the_same_pairs_and_is_capped() {
    let mut user = User::new(DemoName::Crowd, LAPTOP);
    user.tap_button("Brute force");
    // The scene asserts that the two lists are equal.
    user.wait(3);
    assert!(user.status().contains("ms, brute force"));
    user.tap_button("More");
    assert!(user.status().contains("Brute force stops at 1000"));
}

#[test]
fn a_method_that_is_chosen_while_paused_is_given_its_own_time() {
    static NOW: AtomicU32 = AtomicU32::new(0);
    static MILLISECONDS_PER_READING: AtomicU32 = AtomicU32::new(7);
    let clock = || {
        let step = MILLISECONDS_PER_READING.load(Ordering::Relaxed);
        1e-3 * f64::from(NOW.fetch_add(step, Ordering::Relaxed) + step)
    };
    let source = Source::new(None, Loader::new());
    let playground = Playground::new(DemoName::Crowd, source, clock, LAPTOP).unwrap();
    let mut user = User { playground };
    user.key(' ');
    MILLISECONDS_PER_READING.store(3, Ordering::Relaxed);
    user.key('b');
    // The tree has run twice, in 7 ms and in 3.
    assert!(
        user.status()
            .ends_with("The tree takes 5.00 ms, brute force 3.00 ms.")
    );
    user.key('b');
    assert!(user.status().contains("The tree takes 4.33 ms, drawing"));
}

#[test]
fn the_two_rectangle_tests_differ_only_at_a_touch() {
    let mut user = User::new(DemoName::Rectangles, PHONE);
    let verdicts = |user: &User| {
        let labels = user.picture().labels;
        format!("{}, {}", labels[0].0, labels[2].0)
    };
    assert_eq!(verdicts(&user), "intersects: true, overlaps: false");
    user.tap_button("Left");
    assert_eq!(verdicts(&user), "intersects: true, overlaps: true");
    let lower_panel = user.label("a touch does not");
    user.drag(
        lower_panel + Vec2::new(0.0, 3.0),
        lower_panel + Vec2::new(0.0, 9.0),
    );
    user.tap_button("Left");
    assert_eq!(user.status(), "The rectangles are touching.");
    for screen in SCREENS {
        let mut user = User::new(DemoName::Rectangles, screen);
        for _ in 0..3 {
            user.tap_button("Right");
            user.tap_button("Down");
        }
        assert_eq!(verdicts(&user), "intersects: false, overlaps: false");
    }
}

#[test]
fn a_cut_divides_what_it_crosses_and_a_cancelled_one_does_not() {
    let mut user = User::new(DemoName::Cut, LAPTOP);
    assert!(user.status().starts_with("Pieces: 5."));
    let over_ball = user.on_screen([340.0, -150.0]);
    let under_ball = user.on_screen([340.0, 150.0]);
    let stroke = [
        Event::Down(FINGER, over_ball),
        Event::Move(FINGER, under_ball),
    ];
    user.send(&stroke);
    user.send(&[Event::Cancel(FINGER)]);
    assert!(user.status().starts_with("Pieces: 5."));
    user.send(&stroke);
    user.send(&[Event::Up(FINGER)]);
    assert_eq!(user.status(), "Pieces: 6. The cut went through 1 body.");
    user.tap([340.0, 0.0]);
    assert_eq!(user.status(), "Pieces: 6. The blast went through 2 bodies.");
}

#[test]
fn cuts_outlast_a_resize_and_an_untouched_scene_is_laid_out_afresh() {
    let mut user = User::new(DemoName::Cut, LAPTOP);
    user.wait(1);
    user.drag([340.0, -150.0], [340.0, 150.0]);
    user.playground.resize(PHONE).unwrap();
    assert!(user.status().starts_with("Pieces: 6."));
    user.tap_button("Reset");
    assert!(user.status().starts_with("Pieces: 5."));

    user.key('2');
    user.wait(60);
    let you = user.label("you");
    user.playground
        .resize(PHONE - Vec2::new(0.0, 57.0))
        .unwrap();
    assert_eq!(user.label("you"), you);
    user.playground.resize(LAPTOP).unwrap();
    assert!(user.label("you").x < -400.0);
}

#[test]
fn a_held_key_turns_a_body_even_while_paused() {
    for scene in [DemoName::Axes, DemoName::Bodies, DemoName::Sight] {
        let mut user = User::new(scene, LAPTOP);
        user.key(' ');
        user.send(&[Event::KeyDown('e')]);
        let before = user.picture().points;
        user.wait(10);
        assert_ne!(user.picture().points, before);
    }
}

#[test]
fn obstacles_and_the_cone_hide_coins_even_from_an_eye_put_in_an_obstacle() {
    let seen = |user: &User| -> u32 { user.status().split(' ').nth(3).unwrap().parse().unwrap() };
    let mut user = User::new(DemoName::Sight, LAPTOP);
    let all_round = seen(&user);
    assert!((1..8).contains(&all_round));
    user.tap_button("Cone");
    assert!((1..all_round).contains(&seen(&user)));
    user.tap_button("Cone");
    user.tap([-52.0, -80.0]);
    assert!(seen(&user) > 0);
}

#[test]
fn the_horde_gathers_at_the_pointer() {
    let mut user = User::new(DemoName::Horde, LAPTOP);
    user.tap_button("Fewer");
    let goal = Vec2::new(420.0, -120.0);
    user.send(&[Event::Move(Pointer::Mouse, user.on_screen(goal))]);
    user.wait(500);
    let points = user.picture().points;
    let near = points.iter().filter(|point| point.distance(goal) < 250.0);
    assert!(near.count() > 200);
    assert!(!user.status().contains(" 0 biting"));
}
