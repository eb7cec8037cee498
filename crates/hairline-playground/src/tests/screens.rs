//! The layout on laptops and phones.

use fastrand::Rng;

use super::*;
use crate::geometry::{bounds_of, inset};
use crate::labels::LabelPlacer;

/// Checks the bars as they are now.
#[track_caller]
pub fn assert_legible(user: &User, screen: Vec2) {
    let layout = user.playground.layout();
    let style = user.playground.style(&layout);
    let context = format!("{} on {screen}", user.playground.summary());
    let mut areas = Vec::new();
    for button in &layout.buttons {
        let size = button.area.size();
        assert!(size.y >= 44.0 && size.x >= 43.99, "{size}: {context}");
        assert!(style.width_of(&button.caption) + 4.0 < size.x, "{context}");
        areas.push(button.area);
    }
    for line in &layout.lines {
        assert!(!line.text.ends_with('…'), "{context}");
        areas.push(line.area);
    }
    let whole = Rect::from_corners(Vec2::ZERO, screen);
    for (index, area) in areas.iter().enumerate() {
        assert_eq!(whole.union(*area), whole, "{context}");
        assert!(
            !areas[..index].iter().any(|other| other.overlaps(*area)),
            "{context}"
        );
    }
}

#[test]
fn every_button_fits_a_finger_and_no_words_are_cut_or_overprinted() {
    for screen in SCREENS.into_iter().chain([Vec2::new(960.0, 480.0)]) {
        for scene in DemoName::ALL {
            let mut user = User::new(scene, screen);
            for _ in 0..10 {
                user.wait(20);
                assert_legible(&user, screen);
            }
            user.key(' ');
            user.pinch_open(user.stage().center());
            for control in user.playground.demo().controls() {
                user.key(control.key);
                assert_legible(&user, screen);
            }
            user.key(crate::layout::MENU_KEY);
            assert_legible(&user, screen);
        }
    }
}

#[test]
fn the_stage_has_over_half_of_any_screen_in_every_scene() {
    for screen in SCREENS {
        let stage = User::new(DemoName::Axes, screen).stage();
        assert!(
            stage.size().x * stage.size().y > 0.55 * screen.x * screen.y,
            "{screen}"
        );
        for scene in DemoName::ALL {
            assert_eq!(User::new(scene, screen).stage(), stage);
        }
    }
}

#[test]
fn every_scene_spreads_over_its_stage() {
    for screen in SCREENS {
        for scene in DemoName::ALL {
            let picture = User::new(scene, screen).picture();
            let drawn = bounds_of(&picture.points).unwrap();
            let shown = drawn.intersection(picture.visible).unwrap().size();
            let visible = picture.visible.size();
            assert!(
                shown.x > 0.65 * visible.x && shown.y > 0.65 * visible.y,
                "{scene:?} on {screen}"
            );
        }
    }
}

#[test]
fn the_character_is_large_enough_and_stays_in_view_at_any_zoom() {
    for screen in SCREENS {
        let mut user = User::new(DemoName::Level, screen);
        assert!(14.0 / user.picture().pixel >= 24.0);
        user.send(&[Event::KeyDown('d')]);
        for _ in 0..3 {
            user.pinch_open(user.stage().max() - Vec2::new(50.0, 50.0));
            for _ in 0..40 {
                user.key('w');
                user.wait(1);
                let head = user.on_screen(user.label("you"));
                assert!(inset(user.stage(), 10.0).contains(head), "{screen}");
            }
        }
    }
}

#[test]
fn labels_never_overlap_or_leave_the_stage() {
    let rng = &mut Rng::with_seed(1);
    let stage = Rect::new(0.0, 100.0, 320.0, 280.0);
    let mut placer = LabelPlacer::new(stage, &[]);
    let mut placed: Vec<Rect> = Vec::new();
    for _ in 0..200 {
        let center = Vec2::new(400.0 * rng.f32(), 500.0 * rng.f32());
        if let Some(area) = placer.place(center, Vec2::new(20.0 + 100.0 * rng.f32(), 17.0)) {
            assert_eq!(stage.union(area), stage);
            assert!(!placed.iter().any(|other| other.overlaps(area)));
            placed.push(area);
        }
    }
    assert!(placed.len() > 30);
}
