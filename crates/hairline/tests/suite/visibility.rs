//! Visibility outlines against rays.

use std::f32::consts::TAU;

use hairline::{Body, Facing, Filter, Pose, Shape, Tile, TileGrid, Vec2, World};

use crate::common::*;
use crate::scenery::cluttered_world;

/// Whether a point is inside a ring, by counting crossings.
fn is_inside(ring: &[Vec2], point: Vec2) -> bool {
    let mut is_inside = false;
    for (a, b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        if (a.y > point.y) != (b.y > point.y) {
            let share = f64::from(point.y - a.y) / f64::from(b.y - a.y);
            is_inside ^= f64::from(a.x) + share * f64::from(b.x - a.x) > f64::from(point.x);
        }
    }
    is_inside
}

fn area(ring: &[Vec2]) -> f32 {
    0.5 * ring
        .iter()
        .zip(ring.iter().cycle().skip(1))
        .map(|(a, &b)| a.cross(b))
        .sum::<f32>()
}

#[test]
fn a_point_is_in_the_outline_if_a_ray_reaches_it() {
    // Covers the 0.2% by which round bodies and the range are flattened.
    const MARGIN: f32 = 0.03;
    let mut judged = [0; 2];
    for seed in 0..cases(120) {
        let rng = &mut Rng::with_seed(seed);
        let world = cluttered_world(rng, 16);
        let eye = Pose::new(random::point(rng, 8.0), between(rng, -4.0, 4.0));
        let range = between(rng, 3.0, 14.0);
        let field = if rng.bool() {
            TAU
        } else {
            between(rng, 0.3, 6.0)
        };
        let outline = world.visibility_cone(eye, range, field, Filter::ALL);
        assert_eq!(
            outline.is_empty(),
            !world.at_point(eye.position(), Filter::ALL).is_empty(),
            "seed {seed}"
        );

        for _ in 0..150 {
            let local = Vec2::from(random::point(rng, range));
            let point = eye.to_world(local);
            let off_axis = local.y.atan2(local.x).abs() - 0.5 * field;
            let past_limits = (local.length() - range).max(if field < TAU {
                off_axis * local.length()
            } else {
                -1.0
            });
            let ray = point - eye.position();
            let aside = ray.perp() * (MARGIN / ray.length());
            let is_blocked = |aside: Vec2| {
                world.raycast_any(
                    eye.position() + aside,
                    ray * (1.0 - MARGIN / ray.length()),
                    Filter::ALL,
                )
            };
            let is_hidden =
                past_limits > MARGIN || [Vec2::ZERO, aside, -aside].into_iter().all(is_blocked);
            let is_seen = past_limits < -MARGIN
                && !world.cast_any(circle(MARGIN).at(eye.position()), ray, Filter::ALL);
            if is_hidden || is_seen {
                assert_eq!(
                    is_inside(&outline, point),
                    is_seen,
                    "seed {seed}, at {point}"
                );
                judged[usize::from(is_seen)] += 1;
            }
        }
    }
    assert!(judged.iter().all(|&count| count > 2000), "{judged:?}");
}

fn room() -> World {
    let mut grid = TileGrid::new([10, 10], [16.0; 2]).unwrap();
    for along in 0..10 {
        for cell in [[along, 0], [along, 9], [0, along], [9, along]] {
            grid.set(cell, Tile::FULL).unwrap();
        }
    }
    world_of([grid.into()])
}

#[test]
fn no_light_leaks_through_the_seams_of_a_room() {
    let world = room();
    // In line with seams, on a wall, and in a corner.
    for eye in [
        [80.0, 80.0],
        [32.0, 48.0],
        [33.3, 71.7],
        [16.0, 64.0],
        [16.0, 16.0],
    ] {
        let outline = world.visibility(eye, 1000.0, Filter::ALL);
        assert_near(area(&outline), 128.0 * 128.0, 0.1);
        let is_in_room = |point: &Vec2| {
            [point.x, point.y]
                .iter()
                .all(|value| (15.999..=144.001).contains(value))
        };
        assert!(outline.iter().all(is_in_room), "{outline:?}");
    }
}

#[test]
fn a_one_way_ledge_shades_only_from_its_solid_side_if_that_is_heeded() {
    let mut world = World::new();
    world
        .insert(Body::fixed(Shape::rect(20.0, 2.0).unwrap()).one_way(Facing::PlusY))
        .unwrap();
    let sees_across = |y: f32, filter| {
        is_inside(
            &world.visibility([0.0, y], 50.0, filter),
            Vec2::new(0.0, -y),
        )
    };
    assert!(!sees_across(10.0, Filter::ALL.heeding_one_way()));
    assert!(sees_across(-10.0, Filter::ALL.heeding_one_way()));
    assert!(!sees_across(-10.0, Filter::ALL));
}

#[test]
fn a_cone_starts_at_the_eye_and_bad_numbers_see_nothing() {
    let world = World::new();
    let cone = world.visibility_cone(Pose::new([5.0, 5.0], 1.0), 10.0, 0.5, Filter::ALL);
    assert_eq!(cone[0], Vec2::new(5.0, 5.0));
    assert_near(area(&cone), 25.0, 0.1);
    for (x, range, field) in [
        (f32::NAN, 1.0, 1.0),
        (0.0, 0.0, 1.0),
        (0.0, f32::NAN, 1.0),
        (0.0, 1.0, -1.0),
    ] {
        assert_eq!(
            world.visibility_cone([x, 0.0], range, field, Filter::ALL),
            []
        );
    }
}
