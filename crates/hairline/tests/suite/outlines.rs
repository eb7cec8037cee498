//! Other people's outlines, read in place.

use serde_json::{Value, from_value};

use crate::decomposition::assert_tiles;

#[test]
#[ignore = "reads ../shared/data, which is not part of the repository"]
fn real_outlines_are_tiled() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data/polygons");
    let mut count = 0;
    for entry in std::fs::read_dir(folder).unwrap() {
        let file: Value =
            serde_json::from_slice(&std::fs::read(entry.unwrap().path()).unwrap()).unwrap();
        println!("{}", file["name"]);
        let outer: Vec<[f32; 2]> = from_value(file["outer"].clone()).unwrap();
        let holes: Vec<Vec<[f32; 2]>> = from_value(file["holes"].clone()).unwrap();
        assert_tiles(&outer, &holes, file["area"].as_f64().unwrap());
        count += 1;
    }
    assert_eq!(count, 25);
}
