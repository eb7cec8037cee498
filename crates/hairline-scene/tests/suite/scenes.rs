use hairline::{BodyKind, Facing, Rect, Vec2};
use hairline_scene::{Loader, Scene};

use crate::{assert_refused, load};

const FIXTURE: &str = include_str!("../files/scene-v1.json");

#[test]
fn version_one_opens_whole() {
    let (scene, pi) = (Scene::from_json(FIXTURE).unwrap(), std::f32::consts::PI);
    let areas = [
        5120.0,
        12.0,
        4.0 * pi,
        0.0,
        18.0 + pi,
        96.0 + 16.0 * pi,
        0.0,
        68.0,
        16.0,
        2.0,
        8.0 * pi,
        12.0,
        416.0,
    ];
    assert_eq!(scene.entries.len(), areas.len());
    scene.entries.iter().zip(areas).for_each(|(entry, area)| {
        assert!((entry.body.shape().area() - area).abs() < 0.02, "{entry:?}")
    });
    let [wall, door, coin, dot] = [0, 1, 2, 3].map(|index| &scene.entries[index].body);
    assert_eq!(
        (wall.kind(), wall.placed().bounds()),
        (BodyKind::Fixed, Rect::new(152.0, 40.0, 16.0, 320.0))
    );
    assert_eq!(
        (
            door.kind(),
            door.solid_side(),
            &*scene.entries[1].label.properties["key"]
        ),
        (BodyKind::Kinematic, Some(Facing::MinusY), "red")
    );
    assert_eq!(
        (
            coin.is_sensor(),
            coin.is_enabled(),
            coin.layers().bits(),
            coin.mask().bits(),
            coin.tag()
        ),
        (true, false, 0x8000_0002, 0, u64::MAX)
    );
    assert_eq!(
        (dot.is_resisting(), dot.weight(), dot.pose().sin()),
        (true, 2.5, 0.8)
    );
    assert_eq!(
        (scene.marker("Spawn").unwrap().position, &scene.ignored[..]),
        (Vec2::new(5.0, 6.0), &[[0, 4]][..])
    );
    assert_eq!(Scene::from_json(&scene.to_json()).unwrap(), scene);
}

#[test]
fn a_file_as_people_save_it_is_the_same_scene() {
    let (text, clean) = (
        FIXTURE.replace('\n', "\r\n"),
        Scene::from_json(FIXTURE).unwrap(),
    );
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(unit)
            .collect::<Vec<u8>>()
    };
    for bytes in [
        format!("\u{feff}{text}").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(load(Loader::new(), &[("é a.json", &bytes)]).unwrap(), clean);
    }
    let unmarked = &utf16(u16::to_le_bytes)[2..];
    assert_refused(
        load(Loader::new(), &[("a.json", unmarked)]),
        "byte-order mark",
    );
}

#[test]
fn numbers_and_cells_may_be_typed_by_hand() {
    let scene = |numbers: &str, cells: &str| {
        Scene::from_json(&format!(
            r#"{{"bodies": [{{"position": [{numbers}], "properties": {{"data": [1, 2]}},
                "shape": {{"grid": {{"size": [2, 1], "cell_size": [1, 1], "cells": [{cells}]}}}}}}]}}"#
        ))
    };
    let clean = scene("0.5, 1", "1, 0").unwrap();
    assert_eq!(clean.entries[0].label.properties["data"], "[1, 2]");
    assert_eq!(scene(".5, +1.,", "/* ] */ 1.0, // é\n 0,").unwrap(), clean);
    assert_refused(scene("0, 0", "1 0"), "line 2");
    assert_refused(scene("0, 0", "1, -1"), "in range, found -1");
    assert_refused(scene("0, 0", "1, 0, 0"), "more than the 2 cells");
}

#[test]
fn errors_name_the_file_the_place_and_the_cause() {
    for (text, expected) in [
        ("", "a.json: the file is empty"),
        (
            "{\"bodies\": [\n {\"shape\": {\"circle\": 1}, \"postion\": [0, 0]}]}",
            "a.json:2:27: body 0: unknown key \"postion\"; did you mean \"position\"?",
        ),
        (
            r#"{"bodies": [{"name": "x", "shape": {"polygon": [[0,0],[2,2],[2,0],[0,2]]}}]}"#,
            "a.json:1:48: body 0 (\"x\"): the outline crosses itself at (1, 1)",
        ),
        (
            r#"{"bodies": [{"shape": {"circle": 1e99}}]}"#,
            "expected a number that fits an f32, found 1e99",
        ),
        (r#"{"bodies": [{"shape": {"rect": [1 -2]}}]}"#, "bad JSON"),
        (
            r#"{"bodies": [{"shape": {"circle": 1, "rect": [1, 1]}}]}"#,
            "cannot be both",
        ),
        (
            r#"{"bodies": [{"shape": {"circle": 1}, "weight": 0}]}"#,
            "the weight is 0",
        ),
        (r#"{"bodies": [{}]}"#, "the key \"shape\" is missing"),
        (r#"{"bodies": [], "bodies": []}"#, "given twice"),
        (r#"{"version": 2, "future": 1}"#, "the scene's version is 2"),
        (r#"{"version": "1"}"#, "found \"1\""),
        (&"[".repeat(100_000), "more than 100 levels of nesting"),
        (&"<a>".repeat(100_000), "more than 100 levels of nesting"),
    ] {
        assert_refused(
            load(Loader::new(), &[("a.json", text.as_bytes())]),
            expected,
        );
    }
    assert_refused(
        load(Loader::new(), &[("a.json", b"{\"caf\xe9\": 1}")]),
        "a.json:1:6: this is not UTF-8",
    );
}

#[test]
fn names_stay_text_in_a_picture() {
    let scene = Scene::from_json(
        r#"{"bodies": [{"name": "</text><script>&\u001b", "shape": {"circle": 1}}]}"#,
    )
    .unwrap();
    let svg = scene.to_svg().unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(
        document
            .descendants()
            .all(|node| !node.has_tag_name("script"))
    );
    assert!(
        document
            .descendants()
            .any(|node| node.text() == Some("</text><script>&\\u{1b}"))
    );
}
