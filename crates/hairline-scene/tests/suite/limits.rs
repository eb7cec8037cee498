//! Small files that ask for much work. The command's tests have the large ones.

use hairline_scene::{Atlas, DiagnosticKind, Loader};
use serde_json::json;

use crate::{assert_refused, boxes, kinds, layer, load, map, read, select};

/// A polygon in which most edges cross most others.
fn star(point_count: usize) -> String {
    let mut points = Vec::new();
    for index in 0..point_count {
        let turns = (index * (point_count / 2)) as f64 / point_count as f64;
        let (y, x) = (turns * std::f64::consts::TAU).sin_cos();
        points.push(format!("{},{}", 1000.0 * x, 1000.0 * y));
    }
    format!(
        "<object id='1'><polygon points='{}'/></object>",
        points.join(" ")
    )
}

#[test]
fn a_polygon_with_very_many_crossings_is_refused_if_it_is_chosen() {
    let text = map(
        "",
        &format!("<objectgroup name='sky'>{}</objectgroup>", star(2001)),
    );
    assert_refused(
        crate::solid("layer=sky").load_bytes(text.as_bytes()),
        "pairs of edges",
    );
    let bounds = read(Loader::new(), &text).markers[0].bounds;
    assert_eq!(bounds.max().x, 1000.0);
}

#[test]
fn joined_cells_are_counted_by_their_points() {
    let round = "<tile id='1'><objectgroup><object width='900' height='800'><ellipse/></object></objectgroup></tile>";
    let load_filled_with = |digit: &str, side: usize| {
        let cells = vec![digit.repeat(side); side].join(" ");
        let loader = Loader::new().joined_sensor(select("layer=a"));
        loader.load_bytes(map(round, &layer("a", &cells)).as_bytes())
    };
    assert_eq!(load_filled_with("1", 200).unwrap().entries.len(), 1);
    assert_refused(load_filled_with("2", 200), "walkable or joined");
    assert_refused(load_filled_with("1", 513), "walkable or joined");
}

#[test]
fn a_tag_with_very_many_attributes_is_refused() {
    let attributes: String = (0..1000).map(|index| format!("a{index}='' ")).collect();
    let text = map("", &boxes("a", &[&attributes]));
    assert_refused(
        Loader::new().load_bytes(text.as_bytes()),
        "attributes in one tag",
    );
}

#[test]
fn a_world_with_very_many_patterns_is_refused() {
    let pattern = json!({"regexp": "(\\d)-(\\d)", "multiplierX": 1, "multiplierY": 1});
    let text = json!({"patterns": vec![pattern; 101]}).to_string();
    assert_refused(
        load(Loader::new(), &[("a.world", text.as_bytes())]),
        "100 patterns",
    );
}

#[test]
fn an_atlas_with_very_many_hit_boxes_is_refused() {
    let frame = json!({"frame": {"x": 0, "y": 0, "w": 1, "h": 1}});
    let slice = json!({"name": "hurt", "keys": []});
    let text = json!({"frames": vec![frame; 400], "meta": {"slices": vec![slice; 400]}});
    let error = Atlas::from_json(text.to_string()).unwrap_err();
    assert!(
        error.to_string().contains("frames and hit boxes"),
        "{error}"
    );
}

#[test]
fn warnings_past_the_first_thousand_are_said_to_be_left_out() {
    let mut objects = String::new();
    for id in 0..1100 {
        objects += &format!("<object id='{id}'><polygon points='0,0 8,8 8,0 0,8'/></object>");
    }
    let text = map(
        "",
        &format!("<objectgroup name='walls'>{objects}</objectgroup>"),
    );
    let kinds = kinds(&read(Loader::new(), &text));
    assert_eq!(
        kinds[999..],
        [DiagnosticKind::RepairedPolygon, DiagnosticKind::Truncated]
    );
}

#[test]
fn a_heap_is_searched_for_flaws_only_in_part() {
    let heap = "<object width='9' height='9'/>".repeat(2100);
    let text = map(
        "",
        &format!("<objectgroup name='walls'>{heap}</objectgroup>"),
    );
    let mut scene = read(Loader::new(), &text);
    scene.warn_of_flaws(1.0);
    assert_eq!(kinds(&scene), [DiagnosticKind::Truncated]);
}
