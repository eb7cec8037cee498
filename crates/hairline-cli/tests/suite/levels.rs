//! The flags that choose what collides, on the small levels in `tests/levels`.

use hairline::{BodyKind, Facing};
use hairline_scene::Scene;
use serde::Deserialize;
use serde_json::json;

use crate::{report, run};

const FOLDER: &str = "crates/hairline-cli/tests/levels";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    file: String,
    flags: Vec<String>,
    solid: Vec<[f32; 2]>,
    free: Vec<[f32; 2]>,
    /// Words that a warning has, and words that none has.
    warns: Option<String>,
    quiet: Option<String>,
    /// Words that the converted scene has.
    keeps: Vec<String>,
}

fn convert(args: &str) -> Scene {
    let (status, json, errors) = run(&format!("convert {args}"), "");
    assert_eq!(status, 0, "{args}: {errors}");
    Scene::from_json(&json).unwrap()
}

#[test]
fn each_small_level_is_solid_where_its_case_says() {
    let cases: Vec<Case> = serde_json::from_str(include_str!("../levels/cases.json")).unwrap();
    assert_eq!(cases.len(), 28);
    for case in cases {
        let flags = case
            .flags
            .join(" ")
            .replace("--project ", &format!("--project {FOLDER}/"));
        let args = format!("{FOLDER}/{} {flags}", case.file).trim().to_owned();
        let scene = convert(&args);
        let is_solid = |&point: &[f32; 2]| {
            let mut bodies = scene.entries.iter().map(|entry| &entry.body);
            bodies.any(|body| !body.is_sensor() && body.placed().contains(point))
        };
        assert!(case.solid.iter().all(is_solid), "{args}");
        assert!(!case.free.iter().any(is_solid), "{args}");
        assert!(
            case.keeps
                .iter()
                .all(|words| scene.to_json().contains(words)),
            "{args}"
        );

        let warnings: Vec<String> =
            serde_json::from_value(report(&format!("check --json {args}"), "")["warnings"].take())
                .unwrap();
        let says = |words: String| warnings.iter().any(|warning| warning.contains(&words));
        assert!(case.warns.is_none_or(says), "{args}: {warnings:?}");
        assert!(!case.quiet.is_some_and(says), "{args}: {warnings:?}");
    }
}

#[test]
fn flags_give_roles_sides_tags_and_layers() {
    let scene = convert(
        "scenes/level.tmx --one-way-facing left:class=ledge --movable class=crate --kinematic class=lift \
         --sensor class=coin --tag 7:class=coin --collision-layers 1,3:class=crate --joined-sensor tile=1",
    );
    let body = |name| &scene.entries[scene.index_of(name).unwrap()].body;
    assert_eq!(
        body("Walls (one-way, facing left)").solid_side(),
        Some(Facing::MinusX)
    );
    assert_eq!(
        (body("crate").kind(), body("crate").layers().bits()),
        (BodyKind::Movable, 0b1010)
    );
    assert_eq!(body("lift").kind(), BodyKind::Kinematic);
    assert_eq!((body("coin").is_sensor(), body("coin").tag()), (true, 7));
    assert!(
        scene
            .entries
            .iter()
            .any(|entry| entry.body.is_sensor() && entry.body.shape().as_grid().is_some())
    );

    assert!(
        convert("scenes/level.tmx --walkable class=lift")
            .index_of("outside")
            .is_some()
    );
    let numbered = convert("scenes/level.tmx --tile-numbers");
    let mut labels = numbered.entries[0].tiles.values();
    assert!(labels.any(|label| label.property("tile") == Ok(0)));
    let attic = convert(&format!("{FOLDER}/world-depth.ldtk --world-depth 1"));
    assert_eq!(attic.entries[0].label.layer, "Attic/Collisions");
    for bad in [
        "--one-way-facing top:class=a",
        "--tag class=a",
        "--collision-layers 32:class=a",
        "--solid tile=5-1",
    ] {
        assert_eq!(
            run(&format!("check scenes/level.tmx {bad}"), "").0,
            2,
            "{bad}"
        );
    }
}

#[test]
fn a_report_gives_the_kind_of_each_warning() {
    let found = report(&format!("check --json {FOLDER}/decor-shapes.tmj"), "");
    let diagnostic = &found["diagnostics"][0];
    assert_eq!(diagnostic["kind"], "several-sources");
    assert_eq!(
        diagnostic["suggestions"],
        json!(["layer=collision", "tile-shapes"])
    );
    assert_eq!(diagnostic["message"], found["warnings"][0]);
}

#[test]
fn a_sheet_gives_a_body_for_each_frame_and_a_sensor_for_each_hit_box() {
    let trace =
        |flags| Scene::from_json(&run(&format!("trace scenes/knight.png {flags}"), "").1).unwrap();
    let atlas = trace("--atlas scenes/knight.json");
    let (boxes, frames): (Vec<_>, Vec<_>) = atlas
        .entries
        .iter()
        .partition(|entry| entry.body.is_sensor());
    let names: Vec<&str> = boxes.iter().map(|entry| &*entry.label.name).collect();
    assert_eq!(names, ["body", "body", "blade", "body", "blade"]);
    assert_eq!(boxes[4].label.layer, "knight 2.aseprite");
    assert_eq!(boxes[4].body.pose(), frames[2].body.pose());

    let grid = trace("--frame-size 24x24");
    assert!(
        grid.entries
            .iter()
            .map(|entry| &entry.body)
            .eq(frames.iter().map(|entry| &entry.body))
    );
}
