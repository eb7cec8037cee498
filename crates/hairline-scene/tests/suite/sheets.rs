//! The frames of sprite sheets.

use hairline::Rect;
use hairline_scene::{Atlas, Error, Frame, Tracer};
use serde_json::{Value, json};

/// A PNG in which each `#` is opaque.
fn png(rows: &[&str]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, rows[0].len() as u32, rows.len() as u32);
    encoder.set_color(png::ColorType::GrayscaleAlpha);
    let pixels = rows.concat().into_bytes().into_iter();
    let samples: Vec<u8> = pixels
        .flat_map(|pixel| [0, if pixel == b'#' { 255 } else { 0 }])
        .collect();
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&samples)
        .unwrap();
    bytes
}

fn trace(rows: &[&str], atlas: &Atlas) -> Result<Vec<Frame>, Error> {
    Tracer::new()
        .with_tolerance(0.0)
        .trace_sheet(&png(rows), atlas)
}

fn atlas(json: Value) -> Atlas {
    Atlas::from_json(json.to_string().as_bytes()).unwrap()
}

/// A frame's rows, with a space between them.
fn picture(frame: &Frame) -> String {
    let sign = |x: u32, y: u32| match &frame.shape {
        Some(shape)
            if shape
                .at([0.0, 0.0])
                .contains([x as f32 + 0.5, y as f32 + 0.5]) =>
        {
            '#'
        }
        _ => '.',
    };
    let row = |y| {
        (0..frame.size.x as u32)
            .map(|x| sign(x, y))
            .collect::<String>()
    };
    (0..frame.size.y as u32)
        .map(row)
        .collect::<Vec<_>>()
        .join(" ")
}

fn pictures(frames: &[Frame]) -> Vec<String> {
    frames.iter().map(picture).collect()
}

#[test]
fn a_grid_gives_its_frames_row_by_row() {
    let frames = trace(&["####", "#..#", "..#.", "...."], &Atlas::grid([2, 2])).unwrap();
    assert_eq!(pictures(&frames), ["## #.", "## .#", ".. ..", "#. .."]);
    assert!(frames[2].shape.is_none() && frames[2].name == "2");

    // The margin and the spacing repeat the frames' edges, as an extruded
    // sheet's do.
    let extruded = ["#######", "##.#.##", "#######"];
    assert_eq!(
        pictures(&trace(&extruded, &Atlas::spaced_grid([2, 1], 1, 1)).unwrap()),
        ["#.", ".#"]
    );
}

#[test]
fn a_packed_frame_is_turned_back_and_untrimmed() {
    // This is "###" over "#..", turned clockwise.
    let sheet = [".##", "..#", "..#"];
    let frame = json!({
        "filename": "hook", "frame": {"x": 1, "y": 0, "w": 3, "h": 2}, "rotated": true,
        "spriteSourceSize": {"x": 1, "y": 1, "w": 3, "h": 2}, "sourceSize": {"w": 5, "h": 3},
    });
    for json in [
        json!({"frames": {"hook": frame}}),
        json!({"frames": [frame]}),
        json!({"textures": [{"frames": [frame]}]}),
    ] {
        let frames = trace(&sheet, &atlas(json)).unwrap();
        assert_eq!(
            (&*frames[0].name, &*picture(&frames[0])),
            ("hook", "..... .###. .#...")
        );
    }
}

#[test]
fn a_hash_keeps_its_order_unless_its_frames_are_numbered() {
    let frame = r#"{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}"#;
    for ([first, second], expected) in [
        (["run 0", "idle 0"], ["run 0", "idle 0"]),
        (["a2 9.ase", "a2 10.ase"], ["a2 9.ase", "a2 10.ase"]),
        (["a2 10.ase", "a2 9.ase"], ["a2 9.ase", "a2 10.ase"]),
    ] {
        let text = format!(r#"{{"frames": {{"{first}": {frame}, "{second}": {frame}}}}}"#);
        let frames = trace(&["#"], &Atlas::from_json(text.as_bytes()).unwrap()).unwrap();
        assert_eq!([&*frames[0].name, &*frames[1].name], expected);
    }
}

#[test]
fn a_slices_key_holds_until_the_next() {
    let frames = vec![json!({"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}); 5];
    let keys = json!([
        {"frame": 1, "bounds": {"x": -2, "y": 3, "w": 4, "h": 5}, "pivot": {"x": 1, "y": 1}},
        {"frame": 3, "bounds": {"x": 0, "y": 0, "w": 0, "h": 0}},
        {"frame": 4, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1}},
    ]);
    let json = json!({"frames": frames, "meta": {"slices": [{"name": "fist", "data": "3", "keys": keys}]}});
    let frames = trace(&["#"], &atlas(json)).unwrap();
    assert!(
        frames
            .iter()
            .map(|frame| frame.hit_boxes.len())
            .eq([0, 1, 1, 0, 1])
    );
    let fist = &frames[2].hit_boxes[0];
    assert_eq!((&*fist.name, &*fist.data), ("fist", "3"));
    assert_eq!(
        (fist.bounds, fist.pivot),
        (Rect::new(-2.0, 3.0, 4.0, 5.0), Some([-1.0, 4.0].into()))
    );
}

#[test]
fn an_atlas_that_does_not_fit_its_image_is_refused() {
    let frames = json!({"a": {"frame": {"x": 2, "y": 0, "w": 2, "h": 1}}});
    for (atlas, words) in [
        (Atlas::grid([2, 1]), "leave opaque pixels over"),
        (Atlas::grid([4, 1]), "no frame of 4 by 1 fits"),
        (Atlas::grid([0, 1]), "no frame of 0 by 1 fits"),
        (
            atlas(json!({"frames": frames})),
            "frame \"a\": it reaches past the edge",
        ),
        (
            atlas(json!({"frames": frames, "meta": {"size": {"w": 6, "h": 2}}})),
            "for one of 6 by 2",
        ),
    ] {
        let message = trace(&["###"], &atlas).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

/// The x of each frame's one hit box, whose key in frame n of the sprite has x
/// = n.
fn keys_of(names: &[&str]) -> Vec<f32> {
    let frame = |name| json!({"filename": name, "frame": {"x": 0, "y": 0, "w": 1, "h": 1}});
    let key = |n| json!({"frame": n, "bounds": {"x": n, "y": 0, "w": 1, "h": 1}});
    let meta = json!({
        "slices": [{"keys": (0..9).map(key).collect::<Vec<_>>()}],
        "frameTags": [{"name": "hit 2", "from": 5, "to": 6}, {"name": "hit 1", "from": 7, "to": 8}],
    });
    let json = json!({"frames": names.iter().map(frame).collect::<Vec<_>>(), "meta": meta});
    let frames = trace(&["#"], &atlas(json)).unwrap();
    frames
        .iter()
        .map(|frame| frame.hit_boxes[0].bounds.min().x)
        .collect()
}

#[test]
fn slices_follow_the_frames_of_the_sprite_and_not_those_of_the_sheet() {
    assert_eq!(keys_of(&["k 0.ase", "k 2.ase", "k 3.ase"]), [0.0, 2.0, 3.0]);
    assert_eq!(
        keys_of(&["k (body) 0.ase", "k (body) 1.ase", "k (arm) 0.ase"]),
        [0.0, 1.0, 0.0]
    );
    assert_eq!(
        keys_of(&["k #hit 2 0.ase", "k #hit 2 1.ase", "k #hit 1 0.ase"]),
        [5.0, 6.0, 7.0]
    );
    assert_eq!(keys_of(&["idle", "run"]), [0.0, 1.0]);
}

#[test]
fn inner_padding_is_no_part_of_a_frame() {
    let frame = json!({
        "frame": {"x": 0, "y": 0, "w": 4, "h": 3},
        "spriteSourceSize": {"x": 0, "y": 0, "w": 2, "h": 1}, "sourceSize": {"w": 2, "h": 1},
    });
    let frames = trace(
        &["....", "..#.", "...."],
        &atlas(json!({"frames": [frame]})),
    )
    .unwrap();
    assert_eq!(pictures(&frames), [".#"]);
}

#[test]
fn frames_that_are_packed_as_polygons_are_refused() {
    let json =
        br#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "vertices": [[0, 0]]}]}"#;
    assert!(
        Atlas::from_json(json)
            .unwrap_err()
            .to_string()
            .contains("packed as polygons")
    );
}
