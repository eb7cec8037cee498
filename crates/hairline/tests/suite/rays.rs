use hairline::{Body, Filter, Relation, Shape, Vec2, World};
use hairline_oracle::{Figure, first_touch};

use crate::common::*;

/// The distance in units of `way`, and the normal.
type Expected = Option<(f64, Option<[f32; 2]>)>;

#[test]
fn rays_that_broke_other_libraries_are_right() {
    let segment = |text| Shape::polyline(points(text)).unwrap();
    let post = boxed([-0.875, -11.5], [0.875, 11.5]);
    let pill = Shape::capsule([0.0, 0.0], [0.0, 4.0], 1.0).unwrap();
    let rays: [(_, _, f32, Shape, Expected); 15] = [
        ([-3.869416, 13.069341], [1.0, 0.0], 4.0, post.clone(), None),
        ([-3.869416, 13.069341], [0.0, -1.0], 4.0, post, None),
        (
            [0.0, 0.0],
            [0.0, -1.0],
            1000.0,
            segment("(1, 2) (1, -2)"),
            None,
        ),
        (
            [-1.0, 0.0],
            [1.0, 0.0],
            1000.0,
            segment("(0, -10) (0, 10)"),
            Some((1.0, Some([-1.0, 0.0]))),
        ),
        (
            [0.0, 0.0],
            [1.0, 0.0],
            1000.0,
            segment("(10, 10) (10, 10)"),
            None,
        ),
        (
            [0.0, 0.5],
            [0.7, 0.7],
            1000.0,
            segment("(0.5, 0) (0.5, 0.5)"),
            None,
        ),
        (
            [-4.0, 2.0],
            [1.0, 0.0],
            2.0,
            boxed([-2.0, -1.0], [3.0, 4.0]),
            Some((2.0, Some([-1.0, 0.0]))),
        ),
        (
            [100.0, 100.0],
            [100.0, 100.0],
            1.0,
            boxed([80.0; 2], [120.0; 2]),
            Some((0.0, None)),
        ),
        ([0.0, 0.0], [4.0, 0.0], 1.0, circle(1.0), Some((0.0, None))),
        (
            [0.0, 0.0],
            [1.0, 1.0],
            10.0,
            boxed([2.0; 2], [4.0; 2]),
            Some((2.0, Some([0.0, -1.0]))),
        ),
        (
            [50.0, 50.0],
            [1.0, 0.0],
            100.0,
            polygon("(0, 0) (100, 0) (100, 100) (0, 100) (0, 50)"),
            Some((0.0, None)),
        ),
        (
            [-5.0, 2.0],
            [1.0, 0.0],
            10.0,
            pill.clone(),
            Some((4.0, Some([-1.0, 0.0]))),
        ),
        (
            [0.0, 10.0],
            [0.0, -1.0],
            10.0,
            pill.clone(),
            Some((5.0, Some([0.0, 1.0]))),
        ),
        (
            [-5.0, 4.5],
            [1.0, 0.0],
            10.0,
            pill,
            Some((4.1339746, Some([-0.8660254, 0.5]))),
        ),
        (
            [0.0, 20.0],
            [0.0, -1.0],
            100.0,
            boxed([-10.0; 2], [10.0; 2]),
            Some((10.0, Some([0.0, 1.0]))),
        ),
    ];
    for (origin, way, most, shape, expected) in rays {
        let delta = Vec2::from(way) * most;
        let world = world_of([shape.clone()]);
        let hit = here(&shape).raycast(origin, delta);
        assert_eq!(
            world
                .raycast(origin, delta, Filter::ALL)
                .map(|found| found.hit),
            hit
        );
        assert_eq!(hit.is_some(), expected.is_some(), "{shape:?}");
        if let Some((hit, (distance, normal))) = hit.zip(expected) {
            assert_near(hit.time * most, distance, 1e-5);
            assert_eq!(hit.started_inside, distance == 0.0);
            normal.inspect(|&normal| assert_near_point(hit.normal, normal, 1e-6));
        }
    }
}

#[test]
fn a_ray_at_a_seam_hits_the_floor_and_not_the_side_of_a_tile() {
    let tiles = [
        boxed([0.0, -2.0], [2.0, 0.0]),
        boxed([2.0, -2.0], [4.0, 0.0]),
    ];
    for delta in [[0.0, -4.0], [8.0, -2.0], [-8.0, -2.0]] {
        let origin = Vec2::new(2.0, 0.0) - Vec2::from(delta) * 0.25;
        for hit in [
            here(&union(&tiles)).raycast(origin, delta),
            world_of(tiles.clone())
                .raycast(origin, delta, Filter::ALL)
                .map(|found| found.hit),
        ] {
            assert_eq!(
                hit.map(|hit| (hit.time, hit.normal)),
                Some((0.25, Vec2::new(0.0, 1.0)))
            );
        }
    }
}

#[test]
fn a_ray_hits_exactly_when_its_segment_touches() {
    let mut grazes = 0;
    for seed in 0..cases(10_000) {
        let rng = &mut Rng::with_seed(seed);
        let count = rng.u32(1..6);
        let step = [1.0, 0.1][rng.usize(..2)];
        let target = Figure {
            radius: step * (rng.u32(..4) / 3) as f32,
            ..Figure::new(random::on_grid(rng, count, 4, step))
        };
        let [origin, delta] =
            [-1..6, -5..6].map(|range| [0; 2].map(|_| rng.i32(range.clone()) as f32 * step));
        let mut ends = vec![[0.0; 2], delta];
        ends.dedup();
        let expected = exact_relation(&Figure::new(ends).at(origin), &target);
        let hit = Twin::of(&target).placed().raycast(origin, delta);
        assert_eq!(hit.is_some(), expected != Relation::Apart, "seed {seed}");
        if let Some(hit) = hit {
            assert!(
                (0.0..=1.0).contains(&hit.time) && (hit.normal.length() - 1.0).abs() < 1e-6,
                "seed {seed}"
            );
            assert!(
                circle(0.0)
                    .at(hit.point)
                    .is_within(Twin::of(&target).placed(), 1e-5),
                "seed {seed}"
            );
            let earlier = Vec2::from(origin) + Vec2::from(delta) * (hit.time - 1e-3);
            // On tenths, `earlier` can itself round onto an edge that the ray
            // runs along.
            assert!(
                hit.time < 1e-3 || step < 1.0 || !Twin::of(&target).placed().contains(earlier),
                "seed {seed}"
            );
        }
        grazes += u32::from(expected == Relation::Touching);
    }
    assert!(grazes > 500);
}

#[test]
fn rays_through_a_world_agree_with_the_oracle() {
    let rng = &mut Rng::with_seed(1);
    let mut world = World::new();
    let bodies: Vec<_> = (0..60)
        .map(|i| {
            let figure = if i % 6 == 0 {
                random::concave(rng, 1.5)
            } else {
                random::convex(rng, 1.0)
            }
            .at(random::point(rng, 12.0));
            let Twin { shape, pose } = Twin::of(&figure);
            (
                world
                    .insert(
                        if i % 2 == 0 {
                            Body::fixed(shape)
                        } else {
                            Body::new(shape)
                        }
                        .at(pose),
                    )
                    .unwrap(),
                figure,
            )
        })
        .collect();
    for _ in 0..cases(60) {
        let origin = random::point(rng, 12.0);
        let delta = random::point(rng, 25.0);
        let start = Figure::new(vec![[0.0; 2]]).at(origin);
        let time = |figure| {
            if exact_relation(&start, figure) == Relation::Apart {
                first_touch(&start, delta, figure)
            } else {
                Some(0.0)
            }
        };
        let mut expected: Vec<_> = bodies
            .iter()
            .filter_map(|(id, figure)| Some((time(figure)?, *id)))
            .collect();
        expected.sort_by(|a, b| a.partial_cmp(b).unwrap());
        let all = world.raycast_all(origin, delta, Filter::ALL);
        assert!(
            all.iter()
                .map(|found| found.body)
                .eq(expected.iter().map(|found| found.1))
        );
        all.iter()
            .zip(&expected)
            .for_each(|(found, (time, _))| assert_near(found.hit.time, *time, 1e-6));
        assert_eq!(
            world
                .raycast(origin, delta, Filter::ALL)
                .map(|found| found.hit.time),
            all.first().map(|found| found.hit.time)
        );
        assert_eq!(
            world.raycast_any(origin, delta, Filter::ALL),
            !all.is_empty()
        );
    }
}

#[test]
fn a_hit_on_a_small_shape_far_from_the_origin_has_a_position_clear_of_it() {
    for (size, place) in [(1.0, 4e6), (1.0 / 64.0, 65_536.0), (1.0 / 4096.0, -1024.0)] {
        let slab = Shape::rect(13.0 * size, 3.0 * size).unwrap();
        let slab = slab.at([place, place]);
        let origin = Vec2::new(place - 3.0 * size, place + 2.0 * size);
        for step in -40..=40 {
            let delta = Vec2::new(step as f32, -100.0) * size;
            let hit = slab.raycast(origin, delta).unwrap();
            assert_eq!(hit.point.y, place + 1.5 * size);
            assert_eq!(hit.position.y, hit.point.y.next_up(), "at {place}");
        }
    }
}
