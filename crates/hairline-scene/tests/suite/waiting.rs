//! Loading from files that have not all arrived.

use std::io::ErrorKind;
use std::path::Path;

use hairline_scene::Loader;
use serde_json::json;

use crate::boxes;

/// The files that are asked for, when each but the first fails in this way.
fn asked_for(first: &str, failure: ErrorKind) -> Vec<String> {
    let mut asked = Vec::new();
    let result = Loader::new().load_with("first", |path: &Path| {
        if path == "first" {
            return Ok(first.into());
        }
        asked.push(path.display().to_string());
        Err(failure.into())
    });
    let error = result.unwrap_err();
    assert_eq!(error.file(), Some(Path::new("a")));
    asked
}

#[test]
fn a_loader_that_is_waiting_asks_for_every_map_and_level() {
    let names = ["a", "b", "c"];
    let maps = names.map(|name| json!({"fileName": name, "x": 0, "y": 0}));
    let levels = names.map(|name| json!({"identifier": name, "externalRelPath": name}));
    let definitions = json!({"layers": [], "tilesets": []});
    for first in [
        json!({"type": "world", "maps": maps}),
        json!({"jsonVersion": "1.5.3", "defs": definitions, "levels": levels}),
    ] {
        let first = first.to_string();
        assert_eq!(asked_for(&first, ErrorKind::WouldBlock), names);
        assert_eq!(asked_for(&first, ErrorKind::NotFound), ["a"]);
    }
}

#[test]
fn a_level_does_without_a_missing_tileset_but_waits_for_a_late_one() {
    let walls = boxes("Walls", &[""]);
    let map = format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="art.tsx"/>{walls}</map>"#
    );
    let load = |failure: ErrorKind| {
        Loader::new().load_with("map", |path: &Path| match path == "map" {
            true => Ok(map.clone().into_bytes()),
            false => Err(failure.into()),
        })
    };
    assert_eq!(load(ErrorKind::NotFound).unwrap().entries.len(), 1);
    let error = load(ErrorKind::WouldBlock).unwrap_err();
    assert_eq!(error.file(), Some(Path::new("art.tsx")));
}
