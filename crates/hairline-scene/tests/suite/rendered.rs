//! Placement against Tiled's own. Each tile in `files/rendered` looks just like
//! its shape, and `NAME.png` is what `tmxrasterizer NAME NAME.png` of Tiled
//! 1.8.2 draws.

use hairline::Shape;
use hairline_scene::{Loader, Scene};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/files/rendered");

/// A turned image is drawn from its nearest pixels, so its edge can be off by
/// about one.
const SLACK: f32 = 1.0;

/// `corner` is where the picture's top left corner is in the level.
fn assert_drawn_alike(name: &str, corner: [f32; 2]) {
    let scene = Scene::load(format!("{FOLDER}/{name}")).unwrap();
    assert_eq!(scene.warnings, [""; 0], "{name}");
    let file = std::fs::read(format!("{FOLDER}/{name}.png")).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(file))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;

    let disc = Shape::circle(SLACK).unwrap();
    let mut differing = 0;
    let mut opaque = 0;
    for (place, pixel) in pixels.chunks(4).enumerate() {
        let at = [
            corner[0] + (place % width) as f32 + 0.5,
            corner[1] + (place / width) as f32 + 0.5,
        ];
        let is_opaque = pixel[3] >= 128;
        opaque += usize::from(is_opaque);
        if is_opaque != crate::is_solid(&scene, at) {
            differing += 1;
            let mut bodies = scene.entries.iter().map(|entry| entry.body.placed());
            if is_opaque {
                assert!(
                    bodies.any(|body| body.overlaps(disc.at(at))),
                    "{name}: nothing at {at:?}"
                );
            } else {
                assert!(
                    !bodies.any(|body| body.contains_shape(disc.at(at))),
                    "{name}: solid at {at:?}"
                );
            }
        }
    }
    // A shift of one pixel would stay within the slack, but shows along every
    // edge.
    assert!(
        differing * 100 < opaque,
        "{name}: {differing} of {opaque} pixels differ"
    );
}

#[test]
fn hexagonal_and_staggered_maps_are_where_tiled_draws_them() {
    for orientation in ["hexagonal", "staggered"] {
        for stagger in ["x-odd", "x-even", "y-odd", "y-even"] {
            assert_drawn_alike(&format!("{orientation}-{stagger}.tmx"), [0.0, 0.0]);
        }
    }
}

#[test]
fn an_infinite_hexagonal_map_is_where_tiled_draws_it() {
    // Its chunk starts at cell (-16, -16). Columns are 32 apart, and rows 20.
    assert_drawn_alike("infinite.tmx", [-512.0, -320.0]);
}

#[test]
fn a_worlds_listed_and_matched_maps_are_where_tiled_draws_them() {
    // The picture starts at the leftmost map's x, and the topmost map's y.
    assert_drawn_alike("land.world", [-180.0, -250.0]);
}

#[test]
fn one_map_of_a_world_keeps_its_place() {
    let world = format!("{FOLDER}/land.world");
    let alone = Scene::load(format!("{FOLDER}/room_1_-1.tmx")).unwrap();
    let placed = Loader::new().level("ROOM_1_-1").load(&world).unwrap();
    assert_eq!(placed.entries.len(), alone.entries.len());
    assert_eq!(
        placed.entries[0].body.shape(),
        alone.entries[0].body.shape()
    );
    assert_eq!(placed.entries[0].body.position(), [252.0, -225.0].into());
    assert_eq!(placed.entries[0].label.layer, "room_1_-1/collision");

    crate::assert_refused(
        Loader::new().level("isometrik").load(&world),
        "did you mean \"isometric\"?",
    );
    let unlisted = Loader::new().load_with(&world, |path| std::fs::read(path));
    crate::assert_refused(unlisted, "only `Loader::load` can list a folder");
}
