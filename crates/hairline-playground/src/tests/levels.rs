//! The bundled level, and files of the user's own.

use std::time::{Duration, UNIX_EPOCH};

use super::*;
use crate::demos::DroppedFile;

fn floor_at(y: i32) -> String {
    format!(
        r#"{{"bodies": [{{"shape": {{"rect": [99, 2]}}, "position": [0, {y}], "fixed": true}}]}}"#
    )
}

fn drop_files(user: &mut User, files: &[(&str, &str)]) {
    let dropped = |&(name, text): &(&str, &str)| DroppedFile {
        path: name.into(),
        bytes: text.into(),
    };
    user.playground
        .drop_files(files.iter().map(dropped).collect());
}

#[test]
fn running_right_crosses_the_hill_and_collects_its_coin() {
    let mut user = User::new(DemoName::Level, LAPTOP);
    user.wait(30);
    user.send(&[Event::KeyDown('d')]);
    user.wait(100);
    assert_eq!(user.status(), "Coins: 1. On the floor at (234, 233).");
    user.key('w');
    user.wait(5);
    assert!(user.status().contains("In the air"));
}

#[test]
fn a_tap_moves_the_character_and_a_pinch_does_not() {
    let mut user = User::new(DemoName::Level, PHONE);
    user.wait(30);
    user.pinch_open(user.stage().center());
    user.wait(30);
    assert_eq!(user.status(), "Coins: 0. On the floor at (48, 265).");
    // A tap deep in the ground puts it on top, and not under the level.
    user.key('0');
    user.tap([70.0, 316.0]);
    user.wait(1);
    assert_eq!(user.status(), "Coins: 0. On the floor at (70, 265).");
}

#[test]
fn a_character_that_a_lift_crushes_is_told_so() {
    let mut user = User::new(DemoName::Level, LAPTOP);
    user.wait(100);
    user.send(&[Event::Wheel(-3.0)]);
    user.tap([864.0, 265.0]);
    user.wait_for("You were crushed", 400);
    assert!(user.label("crushed!").x < 60.0);
}

#[test]
fn the_nearest_lift_and_ledge_are_named() {
    let user = User::new(DemoName::Level, LAPTOP);
    assert!(Rect::new(48.0, 212.0, 64.0, 12.0).contains(user.label("one-way ledge")));
    assert!(Rect::new(456.0, 246.0, 40.0, 12.0).contains(user.label("lift")));
}

#[test]
fn a_changed_file_is_reloaded_and_a_broken_one_leaves_the_level() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let save = |text: &str, age| {
        std::fs::write(&file, text).unwrap();
        let time = UNIX_EPOCH + Duration::from_secs(age);
        file.as_file().set_modified(time).unwrap();
    };
    save(&floor_at(8), 1);
    let source = Source::new(Some(file.path().into()), Loader::new());
    let playground = Playground::new(DemoName::Level, source, || 0.0, LAPTOP).unwrap();
    let mut user = User { playground };
    user.wait_for("On the floor at (0, 0)", 60);

    save("{", 2);
    user.wait(1);
    assert!(user.playground.summary().contains("bad JSON"));
    assert!(user.status().contains("On the floor at (0, 0)"));

    save(&floor_at(48), 3);
    user.wait_for("On the floor at (0, 40)", 60);
    assert!(!user.playground.summary().contains("bad JSON"));
}

const MAP: &str = r#"<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="../art/blöcke.tsx"/>
    <layer name="Walls" width="3" height="2"><data encoding="csv">0,0,0,1,1,1</data></layer>
</map>"#;
const TILESET: &str = r#"<tileset name="blocks" tilewidth="16" tileheight="16" tilecount="1" columns="1">
    <tile id="0"><objectgroup><object id="1" x="0" y="8" width="16" height="8"/></objectgroup></tile>
</tileset>"#;

#[test]
fn a_map_is_dropped_with_its_tileset_and_stays_the_level() {
    let mut user = User::new(DemoName::Push, LAPTOP);
    drop_files(
        &mut user,
        &[("blöcke.tsx", TILESET), ("a.json", "{"), ("Cave.TMX", MAP)],
    );
    // The tile's shape is its lower half.
    user.wait_for("On the floor at (24, 17)", 60);
    user.key('1');
    user.key('6');
    user.wait_for("On the floor at (24, 17)", 60);
}

#[test]
fn a_level_with_no_named_walls_offers_each_layer_and_can_be_closed() {
    let map = r#"<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="art" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
        <layer name="A" width="3" height="2"><data encoding="csv">1,1,1,0,0,0</data></layer>
        <layer name="B" width="3" height="2"><data encoding="csv">0,0,0,1,1,1</data></layer>
    </map>"#;
    for screen in SCREENS {
        let mut user = User::new(DemoName::Level, screen);
        drop_files(&mut user, &[("plain.tmx", map)]);
        assert!(user.playground.summary().contains("layer=A (choice 1 of"));
        super::screens::assert_legible(&user, screen);
        user.wait_for("On the floor at (24, -7)", 60);
        user.tap_button("Walls");
        user.wait_for("On the floor at (24, 9)", 60);
        user.tap_button("Close");
        user.wait_for("On the floor at (48, 265)", 60);
    }
}

#[test]
fn the_bundled_level_plays_the_same_when_it_is_dropped() {
    let mut user = User::new(DemoName::Level, LAPTOP);
    let bundled = user.picture().points;
    drop_files(
        &mut user,
        &[("level.tmx", include_str!("../../../../scenes/level.tmx"))],
    );
    assert_eq!(user.picture().points, bundled);
    assert!(!user.playground.summary().contains('['));
}

#[test]
fn a_bad_drop_names_its_cause_and_loses_nothing() {
    let mut user = User::new(DemoName::Level, PHONE);
    drop_files(&mut user, &[("mine.json", &floor_at(8))]);
    let wild_lift = include_str!("../../../../scenes/level.tmx").replace("-168", "NaN");
    let cases: [(&[(&str, &str)], &str); 5] = [
        (&[("lift.tmx", &wild_lift)], "the lift at (864, 267)"),
        (&[("photo.png", "")], "no level was dropped"),
        (&[("cut.json", "{\u{1b}")], "cut.json"),
        (&[("cave.tmx", MAP)], "drop it together with the level"),
        (
            &[("a/x.tmx", MAP), ("b/x.tmx", MAP)],
            "two files of that name",
        ),
    ];
    for (files, cause) in cases {
        drop_files(&mut user, files);
        let summary = user.playground.summary();
        assert!(
            summary.contains(cause) && !summary.contains('\u{1b}'),
            "{summary}"
        );
        user.key('6');
        user.wait_for("On the floor at (0, 0)", 60);
    }
}
