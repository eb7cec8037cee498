//! Scenes, Tiled, LDtk, atlases and PNG. A byte 0x01 starts the file that the
//! next reference leads to.
#![no_main]

use hairline::Facing;
use hairline_scene::{Atlas, Loader, Scene, Selector, Tracer};

const SHEET: &[u8] = include_bytes!("../../scenes/knight.png");

/// Looking for flaws takes time for each cell.
const MAX_CELLS: u64 = 10_000;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let tracer = Tracer::new();
    let _ = tracer.trace_png(bytes);
    let _ = tracer.trace_sheet(bytes, &Atlas::grid([8, 8]));
    if let Ok(atlas) = Atlas::from_json(bytes) {
        let _ = tracer.trace_sheet(SHEET, &atlas);
    }
    if let Ok(selector) = String::from_utf8_lossy(bytes).parse::<Selector>() {
        assert_eq!(selector.to_string().parse(), Ok(selector));
    }

    let with_every_role = Loader::new()
        .walkable(!Selector::TileShapes)
        .solid(Selector::TileShapes)
        .one_way_facing(Selector::tiles(1..=1), Facing::PlusX)
        .joined_sensor(Selector::tiles(2..=9))
        .joined_sensor(Selector::Value("2".into()))
        .movable(Selector::tiles(10..=10))
        .with_tile_numbers();
    for loader in [
        Loader::new(),
        Loader::new().project("project"),
        with_every_role,
    ] {
        let mut files = bytes.split(|&byte| byte == 1);
        if let Ok(mut scene) =
            loader.load_with("level", |_| Ok(files.next().unwrap_or_default().to_vec()))
            && cell_count(&scene) < MAX_CELLS
        {
            scene.warn_of_flaws(1.0);
            assert_round_trip(&scene);
        }
    }
});

fn assert_round_trip(scene: &Scene) {
    let json = scene.to_json();
    match Scene::from_json(&json) {
        Ok(again) => assert_eq!(again.to_json(), json),
        // A few words in a level can stand for more than a scene may spell out.
        Err(error) => assert!(error.to_string().contains("which is the limit"), "{error}"),
    }
}

fn cell_count(scene: &Scene) -> u64 {
    let grids = scene
        .entries
        .iter()
        .filter_map(|entry| entry.body.shape().as_grid());
    grids
        .map(|grid| u64::from(grid.size()[0]) * u64::from(grid.size()[1]))
        .sum()
}
