//! What is wrong is logged once with its entity, and the app goes on.

use std::sync::{Mutex, Once};

use bevy::prelude::*;
use bevy_hairline::prelude::*;

use crate::stage::*;

static LINES: Mutex<Vec<String>> = Mutex::new(Vec::new());

struct Listener;

impl log::Log for Listener {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with("bevy_hairline")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            LINES.lock().unwrap().push(record.args().to_string());
        }
    }

    fn flush(&self) {}
}

/// What the plugin logs as errors while a test runs. Only these tests have faults.
fn logged(test: impl FnOnce()) -> Vec<String> {
    static TURN: Mutex<()> = Mutex::new(());
    static SET_UP: Once = Once::new();
    SET_UP.call_once(|| {
        log::set_logger(&Listener).unwrap();
        log::set_max_level(log::LevelFilter::Error);
    });
    let _turn = TURN.lock();
    LINES.lock().unwrap().clear();
    test();
    LINES.lock().unwrap().clone()
}

#[track_caller]
fn check_once(lines: &[String], entity: Entity, words: &str) {
    assert_eq!(lines.len(), 1, "{lines:?}");
    assert!(
        lines[0].starts_with(&format!("Entity {entity} ")) && lines[0].contains(words),
        "{lines:?}"
    );
}

/// Checks that a bundle takes a collider out of the game until it is mended.
#[track_caller]
fn check_spoils(bad: impl Bundle + Clone, words: &str) {
    let mut app = app();
    let witness = app.spawn(square());
    let entity = app.spawn(square());
    let lines = logged(|| {
        for _ in 0..3 {
            app.update();
            assert_eq!(app.colliding(witness), [entity]);
            app.edit(entity).insert(bad.clone());
            for _ in 0..3 {
                app.transform(entity).translation.y += 1.0;
                app.update();
                assert_eq!(app.colliding(witness), []);
            }
            app.edit(entity)
                .insert((square(), at(0.0, 0.0), Weight(1.0)));
        }
    });
    check_once(&lines, entity, words);
}

#[test]
fn a_bad_transform_or_shape_is_logged_once_and_can_be_mended() {
    let bow_tie = [
        vec2(0.0, 0.0),
        vec2(2.0, 2.0),
        vec2(2.0, 0.0),
        vec2(0.0, 2.0),
    ];
    check_spoils(at(f32::NAN, 0.0), "Transform");
    check_spoils(at(f32::INFINITY, 0.0), "Transform");
    check_spoils(Transform::from_rotation(Quat::NAN), "Transform");
    check_spoils(
        Transform::from_rotation(Quat::from_array([0.0; 4])),
        "Transform",
    );
    check_spoils(Transform::from_scale(Vec3::NAN), "Transform");
    check_spoils(Transform::from_scale(Vec3::splat(1e30)), "shape");
    check_spoils(Collider::circle(-1.0), "radius");
    check_spoils(Collider::polygon(bow_tie), "cross");
    check_spoils(
        Collider::from(RegularPolygon {
            circumcircle: Circle::new(1.0),
            sides: u32::MAX,
        }),
        "shape",
    );
    check_spoils(Collider::from(Arc2d::new(1.0, f32::NAN)), "finite");
    check_spoils(Weight(0.0), "weight");

    let grid = Collider::from(TileGrid::new([1, 1], [8.0, 8.0]).unwrap());
    let tilted = Quat::from_euler(EulerRot::XYZ, 1.0, 0.0, 1.0);
    check_spoils((grid, Transform::from_rotation(tilted)), "sheared");
}

#[test]
fn a_scale_of_zero_is_a_point_and_no_fault() {
    let mut app = app();
    let entity = app.spawn((square(), Transform::from_scale(Vec3::ZERO)));
    assert_eq!(logged(|| app.update()), [""; 0]);
    assert_eq!(
        [app.at_point(0.0, 0.0), app.at_point(1.0, 0.0)],
        [vec![entity], vec![]]
    );
}

#[test]
fn a_move_that_cannot_be_made_is_logged_once_and_gives_nothing() {
    let mut app = app();
    let player = app.spawn(square());
    let sword = app.spawn((square(), ChildOf(player)));
    let stranger = app.spawn(());
    for (entity, delta, words) in [
        (player, Vec2::NAN, "not finite"),
        (sword, Vec2::X, "attached"),
        (stranger, Vec2::X, "no Collider"),
    ] {
        let lines = logged(|| {
            for _ in 0..3 {
                assert_eq!(app.act(move |mut mover| mover.slide(entity, delta)), None);
            }
        });
        check_once(&lines, entity, words);
    }
    assert_eq!(app.position(player), Vec2::ZERO);
}

#[test]
fn a_walker_with_a_bad_setting_stays_where_it_is() {
    let mut app = app();
    let mut walker = Walker::default().with_max_slope(50.0);
    walker.velocity = Vec2::X;
    let hero = app.spawn((square(), walker));
    check_once(
        &logged(|| (0..3).for_each(|_| app.update())),
        hero,
        "radians",
    );
    assert_eq!(app.position(hero), Vec2::ZERO);
}

#[test]
fn a_loop_of_parents_is_logged_and_does_not_hang() {
    // Bevy's own propagation is left out, since it need not survive this.
    let mut app = App::new();
    app.add_plugins(HairlinePlugin::default());
    let collider = app.spawn(square());
    let other = app.spawn(ChildOf(collider));
    app.edit(collider).insert(ChildOf(other));
    check_once(
        &logged(|| assert_eq!(app.at_point(0.0, 0.0), [])),
        collider,
        "ancestors",
    );
}
