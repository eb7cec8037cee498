//! Pairs on which other libraries went wrong, with answers computed in exact
//! rationals.

use hairline::{Pose, Relation, Shape, Vec2};
use hairline_oracle::Figure;
use serde_json::Value;

use crate::common::*;
use crate::textbook;

fn figure(value: &Value) -> Figure {
    let (kind, body) = value.as_object().unwrap().iter().next().unwrap();
    let point = |value: &Value| serde_json::from_value::<[f32; 2]>(value.clone()).unwrap();
    let outer = match kind.as_str() {
        "circle" => vec![point(&body["center"])],
        "capsule" => vec![point(&body["a"]), point(&body["b"])],
        _ => body.as_array().unwrap().iter().map(point).collect(),
    };
    Figure {
        radius: body["radius"].as_f64().unwrap_or(0.0) as f32,
        ..Figure::new(outer)
    }
}

#[test]
fn known_hard_pairs_are_right_in_both_orders() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../cases/pairs.json")).unwrap();
    assert_eq!(cases.len(), 56);
    for case in cases {
        println!("{}", case["id"]);
        let first = figure(&case["a"]);
        let second = figure(&case["b"]);
        let depth = case["depth"].as_f64().unwrap_or(0.0);
        let distance = case["distance"].as_f64().unwrap_or(0.0);
        let tolerance = 1e-6 * (first.reach() + second.reach() + distance);
        let first = Twin::of(&first);
        let second = Twin::of(&second);
        for (a, b, sign) in [(&first, &second, 1.0), (&second, &first, -1.0)] {
            let shape = &a.shape;
            let a = a.placed();
            let b = b.placed();
            assert_eq!(a.relation(b).to_string(), case["relation"]);
            assert_near(a.distance(b), distance, tolerance);
            assert_eq!(
                a.contact(b)
                    .map_or(Relation::Apart, |contact| contact.relation()),
                a.relation(b)
            );
            assert!(!shape.at(a.pushed_out_of(b)).overlaps(b));
            let Some(contact) = a.contact(b) else {
                continue;
            };
            assert_near(contact.depth, depth, tolerance.min(1e-3 * depth));
            assert_near(contact.normal.length(), 1.0, 1e-6);
            if let Ok(push) = serde_json::from_value::<[f32; 2]>(case["push_a"].clone())
                && case.get("runner_up_depth").is_none()
            {
                assert_near_point(contact.push() * sign, push, tolerance as f32);
            }
        }
    }
}

#[test]
fn a_rotated_laser_hits_a_long_enemy_exactly_when_it_should() {
    let corners = |x: f32, y: f32| vec![[-x, -y], [x, -y], [x, y], [-x, y]];
    let laser = Shape::rect(100.0, 1.0).unwrap();
    let enemy = Shape::rect(20.0, 10.0).unwrap();
    let figure = |outer, pose: Pose| Figure {
        position: pose.position().into(),
        rotation: [pose.cos(), pose.sin()],
        ..Figure::new(outer)
    };
    let target = Pose::new([30.0, 25.0], 0.4);
    let mut hits = 0;
    for step in 0..3600 {
        let beam = Pose::from_degrees(Vec2::ZERO, step as f32 / 10.0);
        let expected = exact_relation(
            &figure(corners(50.0, 0.5), beam),
            &figure(corners(10.0, 5.0), target),
        );
        assert_eq!(
            laser.at(beam).relation(enemy.at(target)),
            expected,
            "at step {step}"
        );
        hits += u32::from(expected == Relation::Overlapping);
    }
    assert!((300..700).contains(&hits), "{hits}");
}

/// A polygon, and its points as the textbook example places them.
fn textbook_polygon(rng: &mut Rng, on_grid: bool) -> (Twin, Vec<[f32; 2]>) {
    let mut outer = if on_grid {
        random::on_grid(rng, 6, 4, 0.25)
    } else {
        Vec::new()
    };
    let mut position = [0.0; 2];
    let mut rotation = random::quarter_turn(rng);
    if outer.len() < 3 {
        outer = random::polygon(rng, 1.0);
        position = random::point(rng, 1.3);
        rotation = random::rotation(rng);
    }
    let mut placed = Vec::new();
    textbook::place(&outer, position, rotation, &mut placed);
    let figure = Figure {
        position,
        rotation,
        ..Figure::new(outer)
    };
    (Twin::of(&figure), placed)
}

#[test]
fn the_textbook_example_agrees_with_intersects() {
    let mut rng = Rng::with_seed(3);
    let mut hits = 0;
    for _ in 0..20_000 {
        // On a grid the example rounds nothing, so it has to agree on touching
        // too.
        let on_grid = rng.bool();
        let (a, placed_a) = textbook_polygon(&mut rng, on_grid);
        let (b, placed_b) = textbook_polygon(&mut rng, on_grid);
        assert_eq!(
            textbook::intersects(&placed_a, &placed_b),
            a.placed().intersects(b.placed())
        );
        hits += u32::from(textbook::intersects(&placed_a, &placed_b));
    }
    assert!((5_000..15_000).contains(&hits), "{hits}");
}
