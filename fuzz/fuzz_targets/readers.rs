//! Scenes, Tiled, LDtk and PNG. A byte 0x01 starts the file that any reference leads to.
#![no_main]

use hairline_scene::{Loader, Scene, Tracer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Tracer::new().trace_png(bytes);
    let mut files = bytes.split(|&byte| byte == 1);
    if let Ok(scene) =
        Loader::new().load_with("level", |_| Ok(files.next().unwrap_or_default().to_vec()))
    {
        let cells = scene
            .entries
            .iter()
            .filter_map(|entry| entry.body.shape().as_grid())
            .map(|grid| u64::from(grid.size()[0]) * u64::from(grid.size()[1]));
        if cells.sum::<u64>() < 10_000 {
            let _ = (scene.flaws(1.0), Scene::from_json(&scene.to_json()));
        }
    }
});
