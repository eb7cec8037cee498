use std::fs;

const LAYERS: [&str; 8] = ["math", "convex", "index", "shape", "query", "world", "motion", "draw"];

#[test]
fn a_layer_imports_only_from_those_above_it() {
    for (rank, layer) in LAYERS.iter().enumerate() {
        for file in fs::read_dir(format!("{}/src/{layer}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
            let (path, later) = (file.unwrap().path(), &LAYERS[rank + 1..]);
            let text = fs::read_to_string(&path).unwrap();
            assert!(later.iter().all(|later| !text.contains(&format!("crate::{later}::"))), "{path:?}");
        }
    }
}
