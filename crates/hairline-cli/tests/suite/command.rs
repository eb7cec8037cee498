//! The subcommands, their output and their errors.

use std::process::Command;

use hairline_scene::Scene;
use serde_json::{Value, json};

use crate::{ROOT, command, report, run};

const SCENE: &str = r#"{"bodies": [
    {"name": "floor", "shape": {"rect": [100, 10]}, "fixed": true},
    {"name": "wall", "shape": {"rect": [10, 10]}, "position": [55, 0], "fixed": true},
    {"name": "b\u001b[2Jall", "shape": {"circle": 5}, "position": [0, -8]},
    {"shape": {"rect": [2, 2]}, "position": [20, -6.5]}]}"#;

#[test]
fn check_reports_pairs_and_its_flags_widen_the_report() {
    assert_eq!(
        report("check - --json", SCENE)["pairs"],
        json!([{"a": 0, "b": 2, "relation": "overlapping", "depth": 2.0, "push": [0.0, 2.0]}])
    );
    assert_eq!(
        report("check - --json", SCENE)["bodies"][0],
        json!({"name": "floor", "area": 1000.0, "bounds": [-50.0, -5.0, 50.0, 5.0]})
    );
    let wide = report("check - --json --all --gaps 0.5", SCENE);
    assert_eq!(
        [&wide["pairs"][0]["relation"], &wide["pairs"][2]["distance"]],
        [&json!("touching"), &json!(0.5)]
    );
    let (status, table, _) = run("check - --strict", SCENE);
    assert!(
        status == 1 && table.contains("floor  b\\u{1b}[2Jall  overlapping      2  (0, 2)"),
        "{table}"
    );
    assert_eq!(
        (
            run("check -", SCENE).0,
            run("check scenes/level.tmx --strict", "").0
        ),
        (0, 0)
    );
}

#[test]
fn a_random_scene_gives_the_pairs_of_testing_every_body_against_every_other() {
    let text = run("random --bodies 300 --seed 7", "").1;
    assert!(
        text == run("random --bodies 300 --seed 7", "").1
            && text != run("random --bodies 300 --seed 8", "").1
    );
    let bodies: Vec<_> = Scene::from_json(&text)
        .unwrap()
        .entries
        .into_iter()
        .map(|entry| entry.body)
        .collect();
    let all = (0..300).flat_map(|a| (a + 1..300).map(move |b| [a, b]));
    let expected: Vec<Value> = all
        .filter(|&[a, b]| bodies[a].placed().intersects(bodies[b].placed()))
        .map(|pair| json!(pair))
        .collect();
    let found: Vec<Value> = report("check - --json", &text)["pairs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|pair| json!([pair["a"], pair["b"]]))
        .collect();
    assert!(expected.len() > 50 && found == expected);
}

#[test]
fn a_converted_level_has_the_same_bodies_and_a_picture_parses() {
    let converted = run("convert scenes/level.tmx --sensor class=coin", "").1;
    assert_eq!(
        report("check - --json", &converted)["bodies"],
        report("check scenes/level.tmx --sensor class=coin --json", "")["bodies"]
    );
    let picture = run("check scenes/demo.json --svg -", "").1;
    assert_eq!(
        roxmltree::Document::parse(&picture)
            .unwrap()
            .descendants()
            .filter(|node| node.has_tag_name("title"))
            .count(),
        11
    );
}

#[test]
fn bad_input_exits_with_two_and_leaves_the_output_whole() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.json");
    std::fs::write(&out, "precious").unwrap();
    let (status, _, error) = run(
        &format!("convert - -o {}", out.display()),
        "{\"bodies\": [{\"shape\": {\"cirlce\": 1}}]}",
    );
    assert_eq!(
        (status, &*error),
        (
            2,
            "error: -:1:24: body 0: unknown key \"cirlce\"; did you mean \"circle\"?\n"
        )
    );
    assert_eq!(
        [
            run("check gone.json", "").0,
            run("trace Cargo.toml", "").0,
            run("check - --solid walls", "").0
        ],
        [2; 3]
    );
    #[cfg(unix)]
    {
        let script = format!(
            "trap '' XFSZ; ulimit -f 1; '{}' random --bodies 500 -o '{}'",
            env!("CARGO_BIN_EXE_hairline"),
            out.display()
        );
        assert_eq!(
            Command::new("sh")
                .args(["-c", &script])
                .output()
                .unwrap()
                .status
                .code(),
            Some(2)
        );
    }
    assert_eq!(
        (
            std::fs::read_to_string(&out).unwrap(),
            std::fs::read_dir(&folder).unwrap().count()
        ),
        ("precious".to_owned(), 1)
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_past_a_limit_is_refused_within_a_gibibyte() {
    let (folder, too_long) = (
        tempfile::tempdir().unwrap(),
        [("limit of 256 MiB", String::new())],
    );
    for (words, text) in hairline_oracle::oversized_files().chain(too_long) {
        let path = folder.path().join("file");
        std::fs::write(&path, &text).unwrap();
        if text.is_empty() {
            std::fs::File::create(&path)
                .unwrap()
                .set_len(257 << 20)
                .unwrap();
        }
        let script = r#"ulimit -v 1048576; exec "$0" check "$1""#;
        let output = Command::new("sh")
            .args(["-c", script, env!("CARGO_BIN_EXE_hairline")])
            .arg(path)
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && said.contains(words),
            "{words}: {said}"
        );
    }
}

#[test]
fn the_largest_random_scene_is_within_the_limits() {
    assert_eq!(
        Scene::from_json(&run("random --bodies 100000", "").1)
            .unwrap()
            .entries
            .len(),
        100_000
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = command("random --bodies 5000").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
#[ignore = "reads ../shared/data, which is not part of the repository"]
fn check_runs_on_real_outlines_and_traces_a_sprite() {
    let files = std::fs::read_dir(format!("{ROOT}/../shared/data/polygons")).unwrap();
    let outlines: Vec<Value> = files
        .map(|entry| {
            serde_json::from_slice(&std::fs::read(entry.unwrap().path()).unwrap()).unwrap()
        })
        .collect();
    let bodies: Vec<Value> = outlines
        .iter()
        .map(
            |file| json!({"name": file["name"], "shape": {"polygon": file["outer"], "holes": file["holes"]}}),
        )
        .collect();
    let found = report("check - --json", &json!({"bodies": bodies}).to_string());
    for (body, file) in found["bodies"].as_array().unwrap().iter().zip(&outlines) {
        assert!(
            (body["area"].as_f64().unwrap() / file["area"].as_f64().unwrap() - 1.0).abs() < 1e-5,
            "{body}"
        );
    }
    assert!(outlines.len() == 25 && found["pairs"].as_array().unwrap().len() > 20);
    let traced = run("trace ../shared/data/sprites/hero.png --tolerance 0", "").1;
    assert_eq!(
        report("check - --json", &traced)["bodies"][0]["area"],
        12625.0
    );
}
