//! Other people's levels and sprites, read in place. The counts are those of an
//! independent reader.

use std::collections::BTreeSet;

use hairline::{Body, BodyKind, Filter, Shape, Vec2, Walker};
use hairline_oracle::random::{self, Rng};
use hairline_scene::{Loader, Scene, Tracer};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data");

/// The file, its solid selectors, and the cells and objects that they choose.
const LEVELS: [(&str, &str, usize, usize); 27] = [
    ("tiled/quilly/map1.tmx", "", 0, 16),
    ("tiled/quilly/map2.tmx", "", 0, 28),
    ("tiled/thicket/Forest.tmx", "", 2124 + 99, 0),
    (
        "tiled/topdown-shooter/simple.tmx",
        "property=collidable",
        29 + 1 + 7,
        6,
    ),
    ("tiled/darkness-dungeon/map.json", "", 226 + 19, 0),
    ("tiled/flame-platformer/Level1.tmx", "layer=Platforms", 0, 3),
    ("tiled/flame-platformer/Level1.tmx", "class=Coin", 0, 5),
    (
        "tiled/sticker-knight/sandbox.tmx",
        "property=bodyType:static",
        0,
        18,
    ),
    (
        "tiled/sticker-knight/sandbox.tmx",
        "property=bodyType:dynamic",
        0,
        2,
    ),
    ("tiled/melonjs/map1.tmx", "", 0, 19),
    ("tiled/melonjs/map1.json", "layer=Collision", 0, 19),
    (
        "tiled/bevy-ecs-tiled/maps/orthogonal/group_layers.tmx",
        "",
        56,
        7,
    ),
    (
        "tiled/bevy-ecs-tiled/maps/orthogonal/infinite.tmx",
        "",
        237,
        2,
    ),
    (
        "tiled/excalibur/isometric/isometric.tmx",
        "tile-shapes",
        33,
        6,
    ),
    (
        "tiled/excalibur/formats/example-city-zstd.tmx",
        "",
        555 + 338,
        0,
    ),
    ("tiled/raytmx/example.tmx", "layer=Walls", 0, 19),
    (
        "tiled/raytmx/example.tmx",
        "tile-shapes layer=Doors",
        204,
        3,
    ),
    (
        "tiled/arcade/map_with_ladders.json",
        "layer=Platforms",
        50,
        0,
    ),
    (
        "tiled-fixtures/rs-tiled/tiled_object_capsule.tmx",
        "layer=Object_Layer_1",
        0,
        2,
    ),
    (
        "tiled-fixtures/rs-tiled/tiled_base64_gzip.tmx",
        "layer=Tile_Layer_1 layer=Object_group",
        161,
        4,
    ),
    (
        "ldtk/ldtk-samples/Typical_2D_platformer_example.ldtk",
        "",
        2056,
        0,
    ),
    (
        "ldtk/ldtk-samples/Typical_2D_platformer_example.ldtk",
        "value=2 class=Mob",
        42,
        7,
    ),
    ("ldtk/ldtk-samples/SeparateLevelFiles.ldtk", "", 51, 0),
    ("ldtk/gamebase/sampleWorld.ldtk", "", 1206, 0),
    ("ldtk/ninjafrog/world.ldtk", "", 1225 + 3500 + 25 + 123, 0),
    ("ldtk/ninjafrog/world.ldtk", "value=4 class=Block", 25, 51),
    ("tiled/quilly/map1.tmx", "layer=bgd2", 1344, 0),
];

fn load(file: &str, selectors: &str) -> Scene {
    let selectors = selectors
        .split_whitespace()
        .map(|selector| selector.replace('_', " ").parse().unwrap());
    selectors
        .fold(Loader::new(), Loader::solid)
        .load(format!("{DATA}/{file}"))
        .unwrap()
}

#[test]
#[ignore = "reads ../shared/data, which is not part of the repository"]
fn every_level_loads_with_its_counts_and_survives_conversion() {
    for (file, selectors, cells, objects) in LEVELS {
        let scene = load(file, selectors);
        let grids: Vec<_> = scene
            .entries
            .iter()
            .filter_map(|entry| entry.body.shape().as_grid())
            .collect();
        assert_eq!(
            (
                grids.iter().map(|grid| grid.cells().count()).sum(),
                scene.entries.len() - grids.len()
            ),
            (cells, objects),
            "{file} {selectors}"
        );
        let again = Scene::from_json(&scene.to_json()).unwrap();
        assert!(
            (&again.entries, &again.markers) == (&scene.entries, &scene.markers),
            "{file}"
        );
    }
    assert_eq!(
        load("tiled/melonjs/map1.tmx", "").entries,
        load("tiled/melonjs/map1.json", "").entries
    );
}

/// What each game takes as solid is in the data's own notes.
#[test]
#[ignore = "reads ../shared/data, which is not part of the repository"]
fn with_no_selector_only_the_levels_that_come_out_right_are_quiet() {
    let right = [
        "tiled/darkness-dungeon/map.json",
        "tiled/excalibur/formats/example-city-zstd.tmx",
        "tiled/quilly/map1.tmx",
        "tiled/quilly/map2.tmx",
        "tiled/topdown-shooter/simple.tmx",
        "ldtk/gamebase/sampleWorld.ldtk",
        "ldtk/ldtk-samples/SeparateLevelFiles.ldtk",
        "ldtk/ldtk-samples/Typical_2D_platformer_example.ldtk",
    ];
    for (file, ..) in LEVELS {
        let warnings = load(file, "").warnings;
        assert_eq!(
            warnings.is_empty(),
            right.contains(&file),
            "{file}: {warnings:?}"
        );
    }
}

#[test]
#[ignore = "reads ../shared/data, which is not part of the repository"]
fn the_tiled_crate_finds_the_same_cells() {
    for (file, layer) in [
        ("tiled/excalibur/formats/example-city-zstd.tmx", "Solid"),
        ("tiled/quilly/map1.tmx", "bgdHill"),
        ("tiled/thicket/Forest.tmx", "Detail"),
    ] {
        let (map, scene) = (
            tiled::Loader::new()
                .load_tmx_map(format!("{DATA}/{file}"))
                .unwrap(),
            load(file, &format!("layer={layer}")),
        );
        let theirs = map
            .layers()
            .find(|found| found.name == layer)
            .unwrap()
            .as_tile_layer()
            .unwrap();
        let cells = (0..map.height)
            .flat_map(|y| (0..map.width).map(move |x| [x, y]))
            .filter(|&[x, y]| theirs.get_tile(x as i32, y as i32).is_some());
        assert!(
            scene.entries[0]
                .body
                .shape()
                .as_grid()
                .unwrap()
                .cells()
                .map(|(cell, _)| cell)
                .eq(cells),
            "{file}"
        );
    }
}

#[test]
#[ignore = "reads ../shared/data, which is not part of the repository"]
fn a_bot_never_ends_inside_a_solid() {
    let mut readings = BTreeSet::new();
    for (file, selectors, ..) in LEVELS {
        readings.extend([(file, selectors), (file, "")]);
    }
    for (file, selectors) in readings {
        let (scene, rng) = (load(file, selectors), &mut Rng::with_seed(1));
        if scene.entries.is_empty() {
            continue;
        }
        let (mut world, _) = scene.to_world().unwrap();
        let parts = scene.entries.iter().flat_map(|entry| {
            entry
                .body
                .shape()
                .parts()
                .into_iter()
                .map(|part| entry.body.pose().to_world(part.points[0]))
        });
        let (places, shapes): (Vec<Vec2>, _) = (
            parts.collect(),
            [
                Shape::rect(10.0, 14.0),
                Shape::capsule([0.0, -3.0], [0.0, 3.0], 4.0),
            ]
            .map(Result::unwrap),
        );
        let bot = world.insert(Body::new(shapes[0].clone())).unwrap();
        let (mut walker, mut delta, mut blocked) = (
            Walker::new(bot, [0.0, -1.0]).with_step_height(3.0),
            Vec2::ZERO,
            0,
        );
        for step in 0..20_000 {
            let is_placed = step % 100 == 0;
            if is_placed {
                world
                    .set_shape(bot, shapes[rng.usize(..2)].clone())
                    .unwrap();
                world
                    .set_position(
                        bot,
                        places[rng.usize(..places.len())] + random::point(rng, 20.0).into(),
                    )
                    .unwrap();
            }
            delta = if step % 5 == 0 {
                random::point(rng, 12.0).into()
            } else {
                delta
            };
            let moved = if step % 400 < 200 {
                world.slide(bot, delta).unwrap()
            } else {
                walker.step(&mut world, delta).unwrap().moved
            };
            if moved.crush.is_some() {
                // Only a bot that is put in a crack, with its middle in the
                // open, may stay stuck.
                let at_middle = world.at_point(moved.position, Filter::ALL);
                assert!(is_placed && at_middle == [bot], "{file}, step {step}");
                let clear = world.nearest_clear_pose(bot, moved.position).unwrap();
                world.set_pose(bot, clear).unwrap();
            }
            let own = world.body(bot).unwrap().placed();
            assert!(
                world
                    .bodies()
                    .all(|(_, body)| body.kind() != BodyKind::Fixed || !own.overlaps(body.placed())),
                "{file}, step {step}"
            );
            assert!(
                (is_placed || moved.freed_by.is_none())
                    && world.overlapping(own, Filter::ALL) == [bot],
                "{file}, step {step}"
            );
            blocked += u32::from(!moved.hits.is_empty());
        }
        assert!(blocked > 200, "{file}: {blocked}");
    }
}

#[test]
#[ignore = "reads ../shared/data, which is not part of the repository"]
fn traced_sprites_cover_their_opaque_pixels() {
    for (name, opaque) in [
        ("hero", 12625),
        ("keyYellowStroked", 2325),
        ("skeleton", 14632),
        ("grassLarge", 3059),
        ("flare", 25191),
        ("blue", 4096),
    ] {
        let bytes = std::fs::read(format!("{DATA}/sprites/{name}.png")).unwrap();
        assert_eq!(
            Tracer::new()
                .with_tolerance(0.0)
                .trace_png(&bytes)
                .unwrap()
                .area(),
            opaque as f32
        );
        let mut reader = png::Decoder::new(std::io::Cursor::new(&bytes))
            .read_info()
            .unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut samples).unwrap();
        let alpha: Vec<u8> = samples
            .chunks(frame.color_type.samples())
            .map(|pixel| pixel.get(3).copied().unwrap_or(255))
            .collect();
        for tolerance in [1.0, 2.5] {
            crate::sprites::assert_covers(
                &Tracer::new()
                    .with_tolerance(tolerance)
                    .trace_png(&bytes)
                    .unwrap(),
                frame.width as usize,
                &alpha,
                tolerance,
            );
        }
    }
}
