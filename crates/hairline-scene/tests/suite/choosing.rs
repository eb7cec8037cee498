//! What the conventions take as solid, and when they say that they are in
//! doubt.

use hairline_scene::DiagnosticKind::{
    self, MayBeSolid, MayBeWalkable, MayNotBeSolid, NothingSolid, SeveralSources,
};
use hairline_scene::Loader;

use crate::{boxes, kinds, layer, map, property, read, row, select, solid};

/// Tile 2 has a shape, 3 is a wall by its class, and 4 is solid by a property.
const TILES: &str = "<tile id='1'><objectgroup><object x='4' y='4' width='8' height='8'/></objectgroup></tile>\
    <tile id='2' type='Wall'/>\
    <tile id='3'><properties><property name='collides' value='true'/></properties></tile>";

#[track_caller]
fn assert_read(layers: &[String], expected_row: &str, expected_kinds: &[DiagnosticKind]) {
    let scene = read(Loader::new(), &map(TILES, &layers.concat()));
    assert_eq!(
        (&*row(&scene), &*kinds(&scene)),
        (expected_row, expected_kinds),
        "{:?}",
        scene.warnings
    );
}

#[test]
fn one_plain_source_is_taken_without_a_word() {
    let art = || layer("Ground", "111111");
    assert_read(&[art(), layer("Collision", "10")], "#.....", &[]);
    assert_read(&[art(), layer("Walls 2", "10")], "#.....", &[]);
    assert_read(&[art(), layer("Trees", "21")], "#.....", &[]);
    assert_read(&[art(), layer("Main", "31")], "#.....", &[]);
    assert_read(&[layer("Ground", "41")], "#.....", &[]);
    assert_read(
        &[art(), boxes("Things", &["type='solid'", "type='coin'"])],
        "#.....",
        &[],
    );
    assert_read(&[boxes("Collision", &["type='slope'", ""])], "##....", &[]);
}

#[test]
fn beside_a_collision_layer_tiles_named_like_walls_are_art() {
    let collision = || layer("collision", "1");
    assert_read(
        &[layer("walls", "01"), collision()],
        "#.....",
        &[MayBeSolid],
    );
    assert_read(
        &[collision(), layer("walls", "01")],
        "#.....",
        &[MayBeSolid],
    );
    assert_read(&[collision(), layer("main", "03")], "#.....", &[MayBeSolid]);
    assert_read(&[collision(), layer("Wall shadows", "01")], "#.....", &[]);
    // An empty layer says nothing.
    assert_read(
        &[layer("collision", "0"), layer("walls", "01")],
        ".#....",
        &[],
    );
}

#[test]
fn two_sources_are_both_taken_and_named() {
    let collision = || layer("collision", "1");
    assert_read(
        &[collision(), layer("decor", "02")],
        "##....",
        &[SeveralSources],
    );
    assert_read(
        &[collision(), layer("walls", "02")],
        "##....",
        &[SeveralSources],
    );
    assert_read(
        &[collision(), layer("main", "04")],
        "##....",
        &[SeveralSources],
    );
    assert_read(
        &[collision(), boxes("walls", &["", ""])],
        "##....",
        &[SeveralSources],
    );
}

#[test]
fn what_is_taken_and_sounds_special_is_a_guess() {
    assert_read(
        &[boxes("Collision", &["", "type='platform'"])],
        "##....",
        &[MayNotBeSolid],
    );
    assert_read(
        &[boxes("Collision", &["", "name='ladder 2'"])],
        "##....",
        &[MayNotBeSolid],
    );
    assert_read(&[layer("Enemy collision", "1")], "#.....", &[MayNotBeSolid]);
    assert_read(&[layer("Coins", "2")], "#.....", &[MayNotBeSolid]);
    assert_read(
        &[boxes("Things", &["type='WallTorch'"])],
        "#.....",
        &[MayNotBeSolid],
    );
    let trigger = format!(
        "<group name='Collision'>{}{}</group>",
        property("isTrigger", "true"),
        layer("a", "1")
    );
    assert_read(&[trigger], "#.....", &[MayNotBeSolid]);
}

#[test]
fn what_is_left_and_sounds_solid_is_a_guess() {
    assert_read(&[layer("Ground", "21")], "#.....", &[MayBeSolid]);
    assert_read(
        &[layer("Trees", "2"), layer("Platforms", "01")],
        "#.....",
        &[MayBeSolid],
    );
    assert_read(
        &[layer("Collision", "1"), boxes("Platforms", &["", ""])],
        "#.....",
        &[MayBeSolid],
    );
    let blocked = format!(
        "<group name='a'>{}{}</group>",
        property("walkable", "false"),
        layer("b", "01")
    );
    assert_read(&[layer("Collision", "1"), blocked], "#.....", &[MayBeSolid]);
}

#[test]
fn the_selectors_that_a_warning_names_settle_it() {
    let text = map(TILES, &(layer("collision", "1") + &layer("decor", "02")));
    let named = read(Loader::new(), &text).diagnostics.remove(0).suggestions;
    let both = read(
        named.iter().cloned().fold(Loader::new(), Loader::solid),
        &text,
    );
    assert_eq!((&*row(&both), kinds(&both)), ("##....", vec![]));
    assert_eq!(
        row(&read(Loader::new().solid(named[0].clone()), &text)),
        "#....."
    );

    let text = map("", &boxes("Collision", &["", "type='platform'"]));
    let guess = read(Loader::new(), &text).diagnostics.remove(0);
    assert_eq!(guess.subjects, [select("class=platform")]);
    assert_eq!(guess.suggestions, [select("layer=Collision")]);
    assert_eq!(
        kinds(&read(
            Loader::new().one_way(select("class=platform")),
            &text
        )),
        []
    );
    assert_eq!(
        row(&read(
            solid("layer=Collision and not class=platform"),
            &text
        )),
        "#....."
    );
}

#[test]
fn a_layer_that_is_named_as_walkable_is_not_passed_over() {
    let layers = [boxes("Obstacles", &[""]), boxes("Walkable", &["", ""])];
    assert_read(&layers, "#.....", &[MayBeWalkable]);
    let told = Loader::new().walkable(select("layer=Walkable"));
    assert_eq!(kinds(&read(told, &map("", &layers.concat()))), []);
}

#[test]
fn what_a_solid_selector_leaves_out_of_the_conventions_is_listed() {
    let text = map("", &(layer("Collision", "11") + &boxes("Doors", &[""])));
    assert_eq!(
        read(solid("layer=Doors"), &text).choices,
        [
            "not solid: 2 cells of layer \"Collision\" (no selector chose it)",
            "solid: 1 object of layer \"Doors\" (by layer=Doors)",
        ]
    );
}

#[test]
fn sensors_alone_are_no_walls() {
    let text = map("", &boxes("Things", &["type='coin'"]));
    assert_eq!(
        kinds(&read(Loader::new().sensor(select("class=coin")), &text)),
        [NothingSolid]
    );
}

#[test]
fn a_property_is_true_or_false_in_any_type() {
    let values = ["1", "True", "yes", "0", "FALSE", "no"];
    let mut tiles = String::new();
    for (id, value) in values.iter().enumerate() {
        tiles += &format!("<tile id='{id}'>{}</tile>", property("Solid", value));
    }
    for name in ["art", "collision"] {
        assert_eq!(
            row(&read(Loader::new(), &map(&tiles, &layer(name, "123456")))),
            "###..."
        );
    }
}

#[test]
fn spawn_points_go_by_whole_words() {
    let names = [
        "despawn",
        "restart",
        "Heron",
        "PlayerStart",
        "spawn_2",
        "respawn",
        "hero",
    ];
    let points = names
        .map(|name| format!("<object name='{name}'/>"))
        .concat();
    let scene = read(
        Loader::new(),
        &map("", &format!("<objectgroup>{points}</objectgroup>")),
    );
    assert!(
        scene
            .spawn_points()
            .map(|marker| &marker.label.name)
            .eq(&names[3..])
    );
}

#[test]
fn a_collision_layer_that_has_another_role_does_not_make_walls_art() {
    let text = map("", &(layer("Collision", "1") + &layer("Walls", "01")));
    let scene = read(Loader::new().sensor(select("layer=Collision")), &text);
    assert_eq!((&*row(&scene), kinds(&scene)), (".#....", vec![]));
}

#[test]
fn a_guess_is_reported_even_if_only_a_selector_took_anything() {
    let text = map("", &boxes("Things", &["type='ledge'", "type='ground'"]));
    let scene = read(Loader::new().one_way(select("class=ledge")), &text);
    assert_eq!(kinds(&scene), [MayBeSolid]);
    assert_eq!(scene.diagnostics[0].subjects, [select("class=ground")]);
}

#[test]
fn a_message_is_shortened_and_its_suggestions_are_not() {
    let classes: Vec<String> = (0..30)
        .map(|index| format!("type='solid {index}'"))
        .collect();
    let classes: Vec<&str> = classes.iter().map(String::as_str).collect();
    let text = map("", &(boxes("Things", &classes) + &boxes("Ground", &[""])));
    let scene = read(Loader::new(), &text);
    let guess = &scene.diagnostics[0];
    assert!(guess.message.contains("and 10 more"), "{guess}");

    let confirmed = guess
        .suggestions
        .iter()
        .cloned()
        .fold(Loader::new(), Loader::solid);
    assert_eq!(read(confirmed, &text).entries, scene.entries);
}
