//! LDtk's tiles, values and depths.

use hairline::Rect;
use hairline_scene::{DiagnosticKind, Loader, Selector};
use serde_json::{Value, json};

use crate::{assert_refused, is_solid, kinds, read, row, select, solid};

/// Layer 2 pivots its tiles about their bottom middle, and tileset 11 has tiles
/// of twice a cell's size.
fn project(levels: Value) -> String {
    let values = json!([
        {"value": 1, "identifier": "dirt"}, {"value": 2, "identifier": "ladder"},
        {"value": 3, "identifier": null}, {"value": 4, "identifier": "oak", "groupUid": 1},
        {"value": 5, "identifier": "water"},
    ]);
    let data = json!([
        {"tileId": 2, "data": "[[0, 0], [16, 16], [0, 16]]"},
        {"tileId": 3, "data": r#"{"grip": 0.5, "polygon": [{"x": 0, "y": 0}, {"x": 1, "y": 1}, {"x": 0, "y": 1}]}"#},
        {"tileId": 4, "data": "bouncy\n"},
    ]);
    let tags = json!([{"enumValueId": "Stone", "tileIds": [1]}, {"enumValueId": "Wet", "tileIds": [1, 4]}]);
    let definitions = json!({
        "layers": [
            {"uid": 1, "intGridValues": values, "intGridValuesGroups": [{"uid": 1, "identifier": "Obstacles"}]},
            {"uid": 2, "tilePivotX": 0.5, "tilePivotY": 1},
        ],
        "tilesets": [
            {"uid": 10, "identifier": "Art", "tileGridSize": 16, "enumTags": tags, "customData": data},
            {"uid": 11, "identifier": "Large", "tileGridSize": 32},
        ],
    });
    json!({"jsonVersion": "1.5.3", "defs": definitions, "levels": levels}).to_string()
}

fn one_level(layers: &[Value]) -> String {
    project(json!([{"identifier": "Cave", "layerInstances": layers}]))
}

/// Each tile is its x, its number and its flips.
fn layer(name: &str, kind: &str, values: [u32; 6], tiles: &[[i32; 3]]) -> Value {
    let tiles = tiles
        .iter()
        .map(|[x, number, flips]| json!({"px": [x, 0], "t": number, "f": flips}));
    let key = if kind == "Tiles" {
        "gridTiles"
    } else {
        "autoLayerTiles"
    };
    json!({
        "__identifier": name, "__type": kind, "__cWid": 6, "__cHei": 1, "__gridSize": 16, "layerDefUid": 1,
        "__tilesetDefUid": 10, "intGridCsv": values, key: tiles.collect::<Vec<_>>(),
    })
}

fn tiles(name: &str, tiles: &[[i32; 3]]) -> Value {
    layer(name, "Tiles", [0; 6], tiles)
}

#[test]
fn a_tiles_numbers_may_be_written_with_a_point() {
    let mut layer = tiles("Collision", &[]);
    layer["gridTiles"] = json!([{"px": [16.0, 0.0], "t": 1.0, "f": 0.0}]);
    let scene = read(Loader::new(), &one_level(&[layer]));
    assert_eq!(row(&scene), ".#....");
}

#[test]
fn the_name_of_a_level_or_an_int_grid_does_not_choose_its_art() {
    let text = one_level(&[
        layer("Terrain", "IntGrid", [1, 0, 0, 0, 0, 0], &[[16, 1, 0]]),
        layer("Walls", "AutoLayer", [0; 6], &[[32, 0, 0]]),
        tiles("Props", &[[48, 0, 0]]),
    ]);
    for (selector, expected) in [
        ("layer=Terrain", "#....."),
        ("layer=Cave and not value=ladder", "#....."),
        ("layer=Terrain and class=wet", ".#...."),
        ("layer=walls", "..#..."),
        ("layer=Cave/Props", "...#.."),
        ("tileset=art and tile=0", "..##.."),
    ] {
        assert_eq!(row(&read(solid(selector), &text)), expected, "{selector}");
    }
    assert_eq!(
        kinds(&read(Loader::new(), &text)),
        [DiagnosticKind::NothingSolid]
    );
}

#[test]
fn tiles_named_like_walls_are_art_beside_an_int_grid_with_walls() {
    let walls = || tiles("Walls", &[[16, 0, 0]]);
    assert_eq!(row(&read(Loader::new(), &one_level(&[walls()]))), ".#....");
    let values = layer("Map", "IntGrid", [4, 0, 0, 0, 0, 0], &[]);
    assert_eq!(
        row(&read(Loader::new(), &one_level(&[walls(), values]))),
        "#....."
    );
}

#[test]
fn a_value_that_may_be_special_is_a_guess() {
    let read_values = |loader, values| {
        read(
            loader,
            &one_level(&[layer("Collisions", "IntGrid", values, &[])]),
        )
    };
    assert_eq!(kinds(&read_values(Loader::new(), [1, 2, 0, 0, 0, 0])), []);
    for (doubtful, expected, kind) in [
        (3, "#.#...", DiagnosticKind::MayNotBeSolid),
        (5, "#.....", DiagnosticKind::MayBeSolid),
    ] {
        let values = [1, 2, doubtful, 0, 0, 0];
        let mut scene = read_values(Loader::new(), values);
        assert_eq!((&*row(&scene), kinds(&scene)), (expected, vec![kind]));
        let confirming = scene.diagnostics[0].suggestions.pop().unwrap();
        assert_eq!(
            read_values(Loader::new().solid(confirming), values).entries,
            scene.entries
        );
    }
}

#[test]
fn custom_data_gives_shapes_and_properties() {
    let scene = read(
        Loader::new(),
        &one_level(&[tiles(
            "Main",
            &[[0, 2, 0], [16, 3, 1], [32, 2, 2], [48, 4, 0]],
        )]),
    );
    assert_eq!(scene.entries[0].body.shape().area(), 3.0 * 128.0);
    assert!(
        [[2.0, 8.0], [30.0, 8.0], [40.0, 2.0]]
            .iter()
            .all(|&point| is_solid(&scene, point))
    );
    assert!(
        ![[14.0, 8.0], [18.0, 8.0], [40.0, 14.0]]
            .iter()
            .any(|&point| is_solid(&scene, point))
    );

    let text = one_level(&[tiles("Main", &[[0, 3, 0], [16, 4, 0]])]);
    assert_eq!(row(&read(solid("property=grip:0.5"), &text)), "#.....");
    assert_eq!(
        row(&read(solid("property=customData:bouncy"), &text)),
        ".#...."
    );
}

#[test]
fn tiles_may_be_stacked_nudged_and_larger_than_their_cell() {
    let text = one_level(&[tiles(
        "Main",
        &[[0, 1, 0], [32, 0, 0], [0, 0, 0], [-3, 4, 0]],
    )]);
    let scene = read(solid("class=stone").sensor(select("tile=4")), &text);
    assert_eq!(row(&scene), "#.....");
    assert_eq!(
        scene.entries[1].body.placed().bounds(),
        Rect::new(-3.0, 0.0, 16.0, 16.0)
    );

    let mut large = tiles("Main", &[[16, 0, 0]]);
    large["layerDefUid"] = json!(2);
    large["__tilesetDefUid"] = json!(11);
    let scene = read(
        Loader::new().sensor(select("layer=Main")),
        &one_level(&[large]),
    );
    assert_eq!(
        scene.entries[0].body.placed().bounds(),
        Rect::new(8.0, -16.0, 32.0, 32.0)
    );
}

#[test]
fn a_depth_is_moved_only_if_it_lies_over_another() {
    let level = |depth: i32, x: i32| {
        let layers = [layer("Walls", "IntGrid", [1; 6], &[])];
        json!({"identifier": "A", "worldDepth": depth, "worldX": x, "pxWid": 96, "pxHei": 16, "layerInstances": layers})
    };
    let text = project(json!([level(-1, 48), level(0, 0), level(2, 500)]));
    let positions = |scene: &hairline_scene::Scene| -> Vec<[f32; 2]> {
        scene
            .entries
            .iter()
            .map(|entry| entry.body.position().into())
            .collect()
    };
    let all = read(Loader::new(), &text);
    assert_eq!(positions(&all), [[48.0, 80.0], [0.0, 0.0], [500.0, 0.0]]);
    assert_eq!(kinds(&all), [DiagnosticKind::MovedLevels]);
    assert_eq!(
        positions(&read(Loader::new().world_depth(-1), &text)),
        [[48.0, 0.0]]
    );
    assert_refused(
        Loader::new().world_depth(1).load_bytes(text.as_bytes()),
        "at depth 1",
    );
}

#[test]
fn a_depth_may_fill_the_gap_between_levels_of_another() {
    let level = |depth: i32, x: i32| json!({"identifier": "A", "worldDepth": depth, "worldX": x, "pxWid": 96, "pxHei": 16, "layerInstances": []});
    let scene = read(
        Loader::new(),
        &project(json!([level(0, 0), level(0, 192), level(1, 96)])),
    );
    assert_eq!(scene.levels[2].bounds, Rect::new(96.0, 0.0, 96.0, 16.0));
}

#[test]
fn each_listed_level_can_be_read_by_its_name() {
    let level = json!({"identifier": "Hall", "pxWid": 96, "pxHei": 16, "layerInstances": []});
    let worlds = ["Up", "Down"].map(|name| json!({"identifier": name, "levels": [level]}));
    let text = json!({"jsonVersion": "1.5.3", "defs": {}, "worlds": worlds}).to_string();
    let levels = read(Loader::new(), &text).levels;
    assert!(
        levels
            .iter()
            .map(|level| &level.name)
            .eq(["Up/Hall", "Down/Hall"])
    );
    for level in &levels {
        let alone = read(Loader::new().level(&level.name), &text).levels;
        assert!(alone.iter().map(|alone| &alone.name).eq([&level.name]));
    }
    let at_no_depth = Loader::new().level("Up/Hall").world_depth(3);
    assert_refused(at_no_depth.load_bytes(text.as_bytes()), "at depth 3");
}

#[test]
fn an_int_grid_ends_at_the_edge_of_its_level() {
    let layers = [layer("Walls", "IntGrid", [1; 6], &[])];
    let text =
        project(json!([{"identifier": "A", "pxWid": 84, "pxHei": 10, "layerInstances": layers}]));
    let scene = read(Loader::new(), &text);
    assert_eq!(scene.entries[0].body.shape().area(), 84.0 * 10.0);
    assert!(is_solid(&scene, [83.0, 9.0]) && !is_solid(&scene, [85.0, 9.0]));
}

#[test]
fn a_large_tile_flips_about_its_cell() {
    let mut layer = tiles("Props", &[[32, 0, 1]]);
    layer["__tilesetDefUid"] = json!(11);
    assert_eq!(
        row(&read(solid("layer=Props"), &one_level(&[layer]))),
        ".##..."
    );
}

#[test]
fn a_closure_is_not_asked_about_the_art_of_an_int_grid() {
    let text = one_level(&[layer(
        "Terrain",
        "IntGrid",
        [1, 2, 0, 0, 0, 0],
        &[[16, 0, 0]],
    )]);
    let all_but_ladders = Selector::from_fn(|thing| {
        thing.is_in_layer("terrain") && thing.int_grid_value() != Some(2)
    });
    assert_eq!(
        row(&read(Loader::new().solid(all_but_ladders), &text)),
        "#....."
    );
}

#[test]
fn an_old_entity_has_the_tags_and_the_size_of_its_definition() {
    let entities = json!([{"identifier": "Crate", "tags": ["solid"], "width": 32, "height": 16}]);
    let layers = json!([{"__identifier": "Things", "entityInstances": [{"__identifier": "Crate", "px": [16, 0]}]}]);
    let old = json!({"jsonVersion": "0.7.2", "defs": {"entities": entities}, "levels": [{"layerInstances": layers}]});
    assert_eq!(row(&read(Loader::new(), &old.to_string())), ".##...");

    let older =
        r#"{"jsonVersion": "0.7.2", "defs": {"layers": [{"uid": 1, "intGridValues": [{}]}]}}"#;
    assert_refused(
        Loader::new().load_bytes(older.as_bytes()),
        "before LDtk 0.8",
    );
}
