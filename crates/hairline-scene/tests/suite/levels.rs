//! Small levels of our own. The positions in the two `.tmx` files are those
//! that Tiled's own `tmxrasterizer` draws.

use std::io::Write;

use base64::Engine;
use hairline::{Facing, Vec2};
use hairline_scene::{Loader, Scene};

use crate::{assert_refused, load};

fn corners(scene: &Scene, entry: usize) -> Vec<[f32; 2]> {
    let body = &scene.entries[entry].body;
    let mut corners: Vec<[f32; 2]> = body
        .shape()
        .parts()
        .iter()
        .flat_map(|part| part.points.clone())
        .map(|point| body.pose().to_world(point).into())
        .collect();
    corners.sort_by(|a, b| a.partial_cmp(b).unwrap());
    corners
}

fn map(attributes: &str, inside: &str) -> String {
    format!(
        r#"<map tilewidth="16" tileheight="16" {attributes}><tileset firstgid="1" tilewidth="16" tileheight="16"/>{inside}</map>"#
    )
}

fn load_map(loader: Loader, inside: &str) -> Result<Scene, hairline_scene::Error> {
    load(loader, &[("a.tmx", map("", inside).as_bytes())])
}

#[test]
fn rotated_flipped_and_offset_things_are_where_tiled_draws_them() {
    let scene = load(
        Loader::new(),
        &[("a.tmx", include_bytes!("../files/placement.tmx"))],
    )
    .unwrap();
    let wedges = [
        [[2.0, 19.0], [2.0, 49.0], [14.0, 19.0]],
        [[50.0, 19.0], [62.0, 19.0], [62.0, 49.0]],
        [[82.0, 29.0], [82.0, 59.0], [94.0, 59.0]],
        [[122.0, 39.0], [122.0, 51.0], [152.0, 39.0]],
        [[192.0, 59.0], [222.0, 47.0], [222.0, 59.0]],
    ];
    assert_eq!(corners(&scene, 0), wedges.concat());
    assert_eq!(
        corners(&scene, 1),
        [[20.0, 80.0], [20.0, 120.0], [30.0, 80.0], [30.0, 120.0]]
    );
    assert!(
        (scene.entries[2].body.placed().bounds().center() - Vec2::new(60.49, 91.83)).length()
            < 0.05
    );
    assert_eq!(
        corners(&scene, 3),
        [[94.0, 99.0], [94.0, 129.0], [118.0, 99.0]]
    );
    assert_eq!(
        corners(&scene, 4),
        [[161.0, 122.0], [191.0, 110.0], [191.0, 122.0]]
    );
}

#[test]
fn isometric_things_are_where_tiled_draws_them() {
    let scene = load(
        Loader::new(),
        &[("a.tmx", include_bytes!("../files/isometric.tmx"))],
    )
    .unwrap();
    assert_eq!(corners(&scene, 0), [[0.0, 10.0], [0.0, 40.0], [12.0, 10.0]]);
    assert_eq!(
        corners(&scene, 1),
        [[80.0, 20.0], [100.0, 10.0], [120.0, 40.0], [140.0, 30.0]]
    );
    assert_eq!(
        corners(&scene, 2),
        [[105.0, 90.0], [110.0, 100.0], [115.0, 70.0], [120.0, 80.0]]
    );
    assert_eq!(
        corners(&scene, 3),
        [[50.0, 30.0], [50.0, 60.0], [62.0, 30.0]]
    );
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let raw: Vec<u8> = [1u32, 0, 0xf000_0001, 1]
        .iter()
        .flat_map(|gid| gid.to_le_bytes())
        .collect();
    let (mut zlib, mut gzip) = (
        flate2::write::ZlibEncoder::new(Vec::new(), Default::default()),
        flate2::write::GzEncoder::new(Vec::new(), Default::default()),
    );
    zlib.write_all(&raw).and(gzip.write_all(&raw)).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest);
    let packed = [
        ("", raw.clone()),
        ("zlib", zlib.finish().unwrap()),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd),
    ];
    let packed = packed.map(|(name, bytes)| {
        format!(
            r#"<data encoding="base64" compression="{name}">{}</data>"#,
            base64::prelude::BASE64_STANDARD.encode(bytes)
        )
    });
    let plain = [
        r#"<data encoding="csv">1,0,4026531841,1</data>"#,
        r#"<data><tile gid="1"/><tile/><tile gid="1"/><tile gid="1"/></data>"#,
    ];
    for data in packed.iter().map(String::as_str).chain(plain) {
        let scene = load_map(
            Loader::new(),
            &format!(r#"<layer name="Walls" width="2" height="2">{data}</layer>"#),
        )
        .unwrap();
        assert!(
            scene.entries[0]
                .body
                .shape()
                .as_grid()
                .unwrap()
                .cells()
                .map(|(cell, _)| cell)
                .eq([[0, 0], [0, 1], [1, 1]]),
            "{data}"
        );
    }
    assert_refused(
        load_map(
            Loader::new(),
            &format!(r#"<layer width="1" height="1">{}</layer>"#, packed[1]),
        ),
        "unpacks to more than the limit of 1 cells",
    );
    let chunk = r#"<layer name="walls"><data encoding="csv"><chunk x="-4" y="-2" width="2" height="1">0,1</chunk></data></layer>"#;
    assert_eq!(
        corners(&load_map(Loader::new(), chunk).unwrap(), 0)[0],
        [-48.0, -32.0]
    );
}

const OBJECTS: &str = r#"<objectgroup name="Collision" visible="0">
    <object id="1" width="9" height="9"/>
    <object id="2" class="platform" x="20" width="9" height="9"/>
    <object id="3" x="40" width="9" height="9"><properties><property name="Solid" type="bool" value="false"/></properties></object>
    <object id="4" x="60"><polygon points="0,0 8,8 8,0 0,8"/></object>
    <object id="5" name="Player start" x="4" y="4"><point/></object>
    <object id="6" x="9.25" width="9" height="9"/>
    <object id="7" x="29" y="0.5" width="9" height="8.5"/>
  </objectgroup><objectgroup name="Wallpaper"><object id="8" type="coin" x="80" width="4" height="4"><ellipse/></object></objectgroup>"#;

#[test]
fn conventions_and_selectors_choose_and_say_why() {
    let usual = load_map(Loader::new(), OBJECTS).unwrap();
    assert_eq!(
        usual.choices,
        [
            "solid: 5 objects of layer \"Collision\" (by its name)",
            "not solid: 1 object of layer \"Collision\" (Solid is false)"
        ]
    );
    assert_eq!(
        usual.warnings[0],
        "layer \"Collision\", object 4: the polygon crosses itself, and was repaired"
    );
    assert!(
        usual.entries[2].body.shape().area() == 32.0
            && usual.entries[1].body.solid_side().is_none()
    );

    let chosen = load_map(
        Loader::new()
            .one_way("class=PLATFORM".parse().unwrap())
            .sensor("class=coin".parse().unwrap()),
        OBJECTS,
    )
    .unwrap();
    assert!(
        chosen.entries[1].body.solid_side() == Some(Facing::MinusY)
            && chosen.entries[5].body.is_sensor()
    );
    let none = load_map(
        Loader::new().solid("layer=ground".parse().unwrap()),
        OBJECTS,
    )
    .unwrap();
    assert_eq!(
        none.warnings,
        [
            "layer=ground matches nothing; these selectors would match: layer=Collision, layer=Wallpaper, class=coin, class=platform"
        ]
    );
}

#[test]
fn spawns_in_walls_and_hairline_gaps_and_steps_are_found() {
    assert_eq!(
        load_map(Loader::new(), OBJECTS).unwrap().flaws(1.0),
        [
            "the spawn point \"Player start\" at (4, 4) is inside \"Collision #1\"",
            "a gap of 0.250 at (9.1, 0.0) between \"Collision #1\" and \"Collision #6\"",
            "a step of 0.500 at (29.0, 0.0) from \"Collision #2\" down to \"Collision #7\"",
        ]
    );
}

#[test]
fn a_template_brings_its_own_tileset_through_backslashes() {
    let level = map(
        "",
        r#"<objectgroup name="x"><object id="1" template="..\shared things\crâte.tx" x="32" y="32"/></objectgroup>"#,
    );
    let template = br#"<template><tileset firstgid="7" source="set.json"/><object name="crate" gid="7" width="32" height="32"/></template>"#;
    let tileset = br#"{"tilewidth": 16, "tileheight": 16, "tiles": [{"id": 0, "type": "wood", "objectgroup": {"objects": [{"x": 0, "y": 8, "width": 16, "height": 8}]}}]}"#;
    let scene = load(
        Loader::new(),
        &[
            ("maps/a.tmx", level.as_bytes()),
            ("shared things/crâte.tx", template),
            ("shared things/set.json", tileset),
        ],
    )
    .unwrap();
    assert_eq!(
        (
            &*scene.entries[0].label.name,
            &*scene.entries[0].label.class
        ),
        ("crate", "wood")
    );
    assert_eq!(
        corners(&scene, 0),
        [[32.0, 16.0], [32.0, 32.0], [64.0, 16.0], [64.0, 32.0]]
    );
}

#[test]
fn broken_levels_are_refused_by_name() {
    let with = |inside: &str, other: &[u8]| {
        load(
            Loader::new(),
            &[("a.tmx", map("", inside).as_bytes()), ("b", other)],
        )
    };
    assert_refused(
        with(r#"<tileset firstgid="2" source="gone.tsx"/>"#, b""),
        "gone.tsx: the tileset of a.tmx: cannot read the file",
    );
    assert_refused(
        with(
            r#"<tileset firstgid="2" source="b"/>"#,
            br#"<tileset source="./b"/>"#,
        ),
        "b:1:1: the tileset refers to itself",
    );
    assert_refused(
        with(
            r#"<objectgroup><object template="b"/></objectgroup>"#,
            br#"<template><object template="b"/></template>"#,
        ),
        "the template refers to itself",
    );
    assert_refused(
        with(
            r#"<layer width="99999" height="99999"><data encoding="csv">1</data></layer>"#,
            b"",
        ),
        "more than 67108864 cells",
    );
    assert_refused(
        with(
            r#"<layer name="a" width="2" height="1"><data encoding="csv">1</data></layer>"#,
            b"",
        ),
        "layer \"a\": there are 1 cells",
    );
    assert_refused(
        load(
            Loader::new(),
            &[("a.tmx", &map("", OBJECTS).as_bytes()[..150])],
        ),
        "cut off",
    );
    assert_refused(
        load(
            Loader::new(),
            &[("a.tmx", map(r#"orientation="round""#, "").as_bytes())],
        ),
        "\"round\" is not one of Tiled's",
    );
}

#[test]
fn ldtk_worlds_offsets_and_pivots_are_placed() {
    let level = |name: &str| {
        format!(
            r#"{{"identifier": "{name}", "worldX": -1, "worldY": -1, "pxWid": 16, "pxHei": 8, "layerInstances": [
          {{"__identifier": "Collisions", "__type": "IntGrid", "layerDefUid": 1, "__cWid": 2, "__cHei": 1, "__gridSize": 8, "__pxTotalOffsetX": 3, "intGridCsv": [2, 1],
            "autoLayerTiles": [{{"px": [0, -8], "t": 0, "a": 0.5}}, {{"px": [8, 0], "t": 1, "d": []}}], "gridTiles": []}},
          {{"__identifier": "Things", "entityInstances": [{{"__identifier": "Hero", "px": [8, 8], "__pivot": [0.5, 1], "width": 4, "height": 6}}]}}]}}"#
        )
    };
    let project = format!(
        r#"{{"jsonVersion": "1.5.3", "defs": {{"layers": [{{"uid": 1, "intGridValues": [{{"value": 2, "identifier": "ladder"}}, {{"value": 1, "identifier": null}}]}}]}},
          "worlds": [{{"identifier": "Up", "worldLayout": "LinearHorizontal", "levels": [{}, {}]}}, {{"identifier": "Down", "worldLayout": "LinearVertical", "levels": [{}]}}]}}"#,
        level("A"),
        level("B"),
        level("C")
    );
    let read = |loader| load(loader, &[("a.ldtk", project.as_bytes())]);
    let scene = read(Loader::new()).unwrap();
    assert_eq!(
        [0, 1, 2].map(|entry| corners(&scene, entry)[0]),
        [[11.0, 0.0], [91.0, 0.0], [11.0, 72.0]]
    );
    assert_eq!(scene.marker("hero").unwrap().position, Vec2::new(8.0, 5.0));
    assert_eq!(
        corners(
            &read(Loader::new().level("b").solid("value=2".parse().unwrap())).unwrap(),
            0
        )[0],
        [3.0, 0.0]
    );
    assert_refused(read(Loader::new().level("Dawn")), "did you mean \"Down\"?");
}

#[test]
fn what_ldtk_draws_does_not_count_against_the_limit_on_markup() {
    let art = vec![r#"{"px":[0,0],"src":[0,0],"f":0,"t":1,"d":[1,2],"a":1}"#; 300_000].join(",");
    let project = |key| {
        format!(
            r#"{{"jsonVersion":"1.5","defs":{{}},"levels":[{{"layerInstances":[{{"{key}":[{art}]}}]}}]}}"#
        )
    };
    assert!(
        load(
            Loader::new(),
            &[("a.ldtk", project("autoLayerTiles").as_bytes())]
        )
        .is_ok()
    );
    assert_refused(
        load(Loader::new(), &[("a.ldtk", project("other").as_bytes())]),
        "units of markup",
    );
}

#[test]
fn whole_numbers_may_be_written_with_a_point() {
    let read = |one: &str| {
        let map = r#"{"tilewidth":N,"tileheight":N,"tilesets":[{"firstgid":N,"tilewidth":N,"tileheight":N}],
            "layers":[{"type":"tilelayer","name":"walls","width":N,"height":N,"data":[N]}]}"#;
        load(
            Loader::new(),
            &[("a.json", map.replace('N', one).as_bytes())],
        )
    };
    assert_eq!(read("1.0").unwrap(), read("1").unwrap());
    assert_refused(read("1.5"), "not a whole number");
}

#[test]
fn selectors_make_movable_and_kinematic_bodies_and_set_tags_and_layers() {
    let map = b"<map tilewidth='8' tileheight='8'><objectgroup name='walls' class='stone'>
        <object id='1' type='crate' x='5' y='6'><polygon points='0,0 4,0 0,3'/></object>
        <object id='2' type='Lift' width='9' height='2'><properties><property name='speed' value='2.5'/></properties></object>
        <object id='3' width='1' height='1'/></objectgroup></map>";
    let class = |name: &str| hairline_scene::Selector::Class(name.to_owned());
    let loader = Loader::new()
        .movable(class("crate"))
        .kinematic(class("lift"));
    let loader = loader
        .with_tag(class("stone"), 2)
        .with_tag(class("lift"), 7)
        .with_layers(class("crate"), hairline::Layers::single(3));
    let scene = loader
        .with_tag(class("lfit"), 1)
        .level("a")
        .load_bytes(map)
        .unwrap();
    let seen = scene.entries.iter().map(|entry| &entry.body);
    let seen: Vec<_> = seen
        .map(|body| {
            (
                body.kind(),
                body.tag(),
                body.layers().bits(),
                body.shape().area(),
            )
        })
        .collect();
    use hairline::BodyKind::*;
    assert_eq!(
        seen,
        [
            (Movable, 2, 8, 6.0),
            (Kinematic, 7, 1, 18.0),
            (Fixed, 2, 1, 1.0)
        ]
    );
    assert_eq!(
        scene.warnings,
        [
            "class=lfit matches no body",
            "the level \"a\" was asked for, and this is no LDtk project or Tiled world"
        ]
    );

    let lift = &scene.entries[scene.index_of("lift").unwrap()].label;
    assert_eq!(lift.property("speed"), Ok(2.5));
    assert!(
        lift.property::<u32>("speed")
            .unwrap_err()
            .to_string()
            .contains("is \"2.5\"")
    );
    assert!(
        lift.property::<u32>("sped")
            .unwrap_err()
            .to_string()
            .contains("is missing")
    );
    let referring =
        b"<map tilewidth='8' tileheight='8'><tileset firstgid='1' source='a.tsx'/></map>";
    assert_refused(Loader::new().load_bytes(referring), "load_with");
}
