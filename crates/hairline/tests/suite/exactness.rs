//! Verdicts against the oracle, on the inputs where rounding does the most
//! harm.

use hairline::{Pose, Relation, Shape, Vec2};
use hairline_oracle::{Figure, convex_depth, distance};

use crate::common::*;

/// Checks every verdict on the pairs, and that the family gave at least `least`
/// of each kind in 1,000.
fn check(name: &str, count: u64, least: [u64; 3], make: impl Fn(&mut Rng) -> (Figure, Figure)) {
    let count = cases(count);
    let mut seen = [0; 3];
    for seed in 0..count {
        let (a, b) = make(&mut Rng::with_seed(seed));
        let context = format!("seed {seed}\n{a:?}\n{b:?}");
        let expected = exact_relation(&a, &b);
        seen[expected as usize] += 1;

        let twin_a = Twin::of(&a);
        let twin_b = Twin::of(&b);
        assert_verdicts(twin_a.placed(), twin_b.placed(), expected, &context);
        if expected == Relation::Overlapping {
            let freed = twin_a.placed().pushed_out_of(twin_b.placed());
            let after = exact_relation(&a.at(freed.position().into()), &b);
            assert_ne!(after, Relation::Overlapping, "{context}");
        }
        // The oracle's measures are slow.
        if seed % 4 == 0 {
            check_measures(&a, &b, &context);
        }
    }
    println!("{name}: {count} cases; apart, touching, overlapping: {seen:?}");
    for (of_kind, least) in seen.into_iter().zip(least) {
        assert!(of_kind * 1000 >= least * count, "{seen:?}");
    }
}

/// Checks the distance, and the depth of a convex pair.
fn check_measures(a: &Figure, b: &Figure, context: &str) {
    let twin_a = Twin::of(a);
    let twin_b = Twin::of(b);
    let gap = distance(a, b);
    let tolerance = 1e-5 * (a.reach() + b.reach() + gap) + f64::from(f32::from_bits(1));
    let measured = f64::from(twin_a.placed().distance(twin_b.placed()));
    assert!((measured - gap).abs() <= tolerance, "{context}");

    let are_convex = twin_a.shape.is_convex() && twin_b.shape.is_convex();
    if are_convex && let Some(contact) = twin_a.placed().contact(twin_b.placed()) {
        let error = f64::from(contact.depth) - convex_depth(a, b);
        assert!(error.abs() <= tolerance, "{context}");
    }
}

fn grid_figure(rng: &mut Rng, step: f32, center: f32) -> Figure {
    let count = rng.u32(1..=5);
    let [x, y] = [0; 2].map(|_| rng.i32(1..=4) as f32 * step);
    let outer = if count == 5 {
        vec![[0.0, 0.0], [x, 0.0], [x, y], [0.0, y]]
    } else {
        random::on_grid(rng, count, 4, step)
    };
    let rotation = if rng.bool() {
        random::quarter_turn(rng)
    } else {
        [1.0, 0.0]
    };
    Figure {
        position: [0; 2].map(|_| center + rng.i32(-2..=2) as f32 * step),
        rotation,
        ..Figure::new(outer)
    }
}

/// Moves `a` to the edge of `b`, then a few ulps off it either way.
fn at_the_edge(rng: &mut Rng, mut a: Figure, mut b: Figure, center: [f32; 2]) -> (Figure, Figure) {
    let near = |rng: &mut Rng, figure: &Figure| {
        Vec2::from(center) + random::point(rng, 0.3 * figure.reach() as f32).into()
    };
    a.position = near(rng, &b).into();
    b.position = near(rng, &a).into();
    a.position = beside(rng, Twin::of(&a).placed(), Twin::of(&b).placed());
    (a, b)
}

#[test]
fn verdicts_are_exact_for_grid_snapped_shapes() {
    check("grid", 6000, [100, 100, 100], |rng| {
        let step = [16.0, 1.0, 0.25][rng.usize(..3)];
        (grid_figure(rng, step, 0.0), grid_figure(rng, step, 0.0))
    });
}

#[test]
fn verdicts_are_exact_for_grids_of_tenths_where_sums_round() {
    check("tenths", 3000, [100, 20, 100], |rng| {
        let step = [0.1, 0.3][rng.usize(..2)];
        let center = [0.0, 0.7][rng.usize(..2)];
        let [a, b] = [0; 2].map(|_| grid_figure(rng, step, center));
        (a, b)
    });
}

#[test]
fn verdicts_are_exact_for_round_shapes_on_a_grid() {
    check("round grid", 3000, [100, 30, 100], |rng| {
        let mut figure = || Figure {
            radius: rng.u32(..3) as f32,
            ..grid_figure(rng, 1.0, 1e6)
        };
        (figure(), figure())
    });
}

#[test]
fn verdicts_are_exact_for_grid_shapes_that_share_any_rotation() {
    check("turned grid", 2000, [30, 100, 100], |rng| {
        let rotation = random::rotation(rng);
        let position = random::point(rng, 1e3);
        let mut figure = || Figure {
            rotation,
            position,
            ..grid_figure(rng, 1.0, 0.0)
        };
        (figure(), figure())
    });
}

#[test]
fn verdicts_are_exact_for_rotated_shapes_of_every_kind() {
    check("rotated", 2000, [200, 0, 200], |rng| {
        let mut figure = || random::convex(rng, 1.0).at(random::point(rng, 0.8));
        (figure(), figure())
    });
}

#[test]
fn verdicts_are_exact_an_ulp_either_side_of_touching_at_every_size() {
    check("ulp", 3000, [200, 0, 200], |rng| {
        let common = between(rng, -3.0, 5.0);
        let [a, b] = [0; 2].map(|_| {
            let size = 10f32.powf(if rng.bool() {
                common
            } else {
                between(rng, -3.0, 5.0)
            });
            random::convex(rng, size)
        });
        at_the_edge(rng, a, b, [0.0; 2])
    });
}

#[test]
fn verdicts_are_exact_a_million_from_the_origin() {
    check("far", 2000, [200, 0, 100], |rng| {
        let size = 10f32.powf(between(rng, -1.0, 3.0));
        let a = random::convex(rng, size);
        let b = random::convex(rng, size);
        at_the_edge(rng, a, b, [1e6, -1e6])
    });
}

#[test]
fn verdicts_are_exact_for_slivers() {
    check("slivers", 2000, [200, 0, 100], |rng| {
        let rotation = random::rotation(rng);
        let [a, b] = [0; 2].map(|_| {
            let count = rng.u32(3..=6);
            let thickness = 10f32.powf(between(rng, -6.0, -1.0));
            let rotation = if rng.bool() {
                rotation
            } else {
                random::rotation(rng)
            };
            Figure {
                rotation,
                ..Figure::new(random::on_ellipse(rng, count, [100.0, thickness]))
            }
        });
        at_the_edge(rng, a, b, [0.0; 2])
    });
}

#[test]
fn verdicts_are_exact_for_rotations_as_far_from_unit_length_as_a_pose_keeps() {
    check("stretched", 1000, [200, 0, 200], |rng| {
        let [a, b] = [0; 2].map(|_| {
            let figure = random::convex(rng, 1.0);
            let stretch = [1.0 - 8e-7, 1.0 + 8e-7][rng.usize(..2)];
            Figure {
                rotation: figure.rotation.map(|value| value * stretch),
                ..figure
            }
        });
        at_the_edge(rng, a, b, [0.0; 2])
    });
}

#[test]
fn verdicts_are_exact_for_subnormal_and_huge_numbers_in_one_pair() {
    check("extreme", 500, [100, 4, 100], |rng| {
        let [a, b] = [0; 2].map(|_| {
            let step = [f32::from_bits(1), 2f32.powi(-100), 1.0, 2f32.powi(36)][rng.usize(..4)];
            let rotation = if rng.bool() {
                [1.0, f32::from_bits(3)]
            } else {
                random::rotation(rng)
            };
            let position = [0; 2].map(|_| f32::from_bits(rng.u32(..4) / 3));
            Figure {
                rotation,
                position,
                radius: step * (rng.u32(..3) / 2) as f32,
                ..grid_figure(rng, step, 0.0)
            }
        });
        (a, b)
    });
}

#[test]
fn verdicts_are_exact_for_concave_shapes_near_touching() {
    check("concave", 600, [200, 0, 200], |rng| {
        let mut a = if rng.bool() {
            random::concave(rng, 1.0)
        } else {
            random::convex(rng, 0.4)
        };
        a.radius += [0.0, 0.0, 0.1][rng.usize(..3)];
        let b = random::concave(rng, 2.0);
        let center = [0.0, 1e4][rng.usize(..2)];
        at_the_edge(rng, a, b, [center; 2])
    });
}

#[test]
fn verdicts_are_exact_for_points_and_segments_on_inner_seams() {
    check("seams", 2000, [20, 100, 200], |rng| {
        // A skyline, so that seams, edges and corners all fall on the grid.
        let mut outer = vec![[8.0, 0.0], [0.0, 0.0]];
        for x in [0.0, 2.0, 4.0, 6.0] {
            let left = 2.0 * rng.i32(1..=3) as f32;
            let right = 2.0 * rng.i32(1..=3) as f32;
            outer.extend([[x, left], [x + 2.0, if rng.bool() { left } else { right }]]);
        }
        outer.dedup();
        let rotation = if rng.bool() {
            [1.0, 0.0]
        } else {
            random::rotation(rng)
        };
        let position = random::point(rng, 50.0);
        let wall = Figure {
            rotation,
            position,
            ..Figure::new(outer)
        };
        let parts = Twin::of(&wall).shape.parts();
        let part = &parts[rng.usize(..parts.len())].points;
        let edge = rng.usize(..part.len());
        let from = part[edge];
        let to = part[(edge + 1) % part.len()];
        let count = rng.usize(1..=2);
        let mut thin: Vec<[f32; 2]> = (0..count)
            .map(|_| (from + (to - from) * (rng.i32(-1..=5) as f32 / 4.0)).into())
            .collect();
        thin.dedup();
        (
            Figure {
                outer: thin,
                ..wall.clone()
            },
            wall,
        )
    });
}

#[test]
fn verdicts_are_exact_for_polygons_of_hundreds_of_points() {
    check("large", 24, [100, 0, 100], |rng| {
        let [a, b] = [0; 2].map(|_| {
            let count = rng.u32(90..=130);
            Figure {
                rotation: random::rotation(rng),
                ..Figure::new(random::on_ellipse(rng, count, [1.0, 0.6]))
            }
        });
        if rng.bool() {
            at_the_edge(rng, a, b, [0.0; 2])
        } else {
            (a.at(random::point(rng, 1.6)), b)
        }
    });
}

/// A compound of circles on a grid, or a star, with a pose that is about `far`
/// sizes from the origin.
fn balls_or_star(rng: &mut Rng, size: f32, far: f32) -> (Shape, Pose) {
    let snapped = |rng: &mut Rng| random::point(rng, 6.0).map(|value| size * value.round());
    let mut members = Vec::new();
    if rng.bool() {
        for _ in 0..rng.u32(2..90) {
            let centre = snapped(rng);
            let radius = size * rng.u32(1..3) as f32;
            members.push(Shape::capsule(centre, centre, radius).unwrap());
        }
    } else {
        members.push(Shape::polygon(random::star(rng, 120, 3.0 * size, 6.0 * size)).unwrap());
    }
    let position = snapped(rng).map(|value| value + far * size);
    let angle = [0.0, rng.f32()][rng.usize(..2)];
    (
        Shape::compound(members.iter().map(here)).unwrap(),
        Pose::new(position, angle),
    )
}

fn parts_as_shapes(shape: &Shape) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for part in shape.parts() {
        let core = Shape::convex_hull(part.points).unwrap();
        shapes.push(core.rounded(part.radius).unwrap());
    }
    shapes
}

/// The discs inside a union of circles are those circles, so at the very edge
/// they have no room to spare.
#[test]
fn two_unions_relate_as_their_nearest_parts_do() {
    let mut seen = [0; 3];
    for seed in 0..cases(400) {
        let rng = &mut Rng::with_seed(seed);
        let size = [1e-3, 1.0, 1e4][rng.usize(..3)];
        let far = [0.0, 3000.0][rng.usize(..2)];
        let (a, start) = balls_or_star(rng, size, far);
        let (b, pose_b) = balls_or_star(rng, size, far);
        let parts_a = parts_as_shapes(&a);
        let parts_b = parts_as_shapes(&b);
        let delta = (pose_b.position() - start.position()).normalize_or_zero() * (40.0 * size);
        let outside = start.with_position(start.position() - delta);
        let edge = a
            .at(outside)
            .cast(delta, b.at(pose_b))
            .map_or(start.position(), |hit| hit.position);
        for position in [
            start.position(),
            edge,
            Vec2::new(edge.x.next_up(), edge.y),
            Vec2::new(edge.x.next_down(), edge.y),
        ] {
            let pose_a = start.with_position(position);
            let pairs = parts_a.iter().flat_map(|a| {
                parts_b
                    .iter()
                    .map(move |b| a.at(pose_a).relation(b.at(pose_b)))
            });
            let expected = pairs.max().unwrap();
            assert_eq!(a.at(pose_a).relation(b.at(pose_b)), expected, "seed {seed}");
            seen[expected as usize] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
}

/// An edge can be far shorter than f64 can tell beside the shape's size: sin(τ)
/// is not quite sin(0).
#[test]
fn an_edge_of_almost_no_length_spoils_no_measure() {
    let speck = |size: f32| {
        [
            Shape::rect(4.0, size),
            Shape::polygon([
                [3.0, 0.0],
                [0.0, 2.0],
                [-3.0, 1.0],
                [0.0, -2.0],
                [3.0, -size],
            ]),
        ]
    };
    let specked: Vec<Shape> = [1e-42, 2.4e-16, 1e-15]
        .into_iter()
        .flat_map(speck)
        .map(Result::unwrap)
        .collect();
    for seed in 0..cases(2000) {
        let rng = &mut Rng::with_seed(seed);
        let other = Shape::convex_hull(random::polygon(rng, 4.0)).unwrap();
        let mut shapes = [&specked[rng.usize(..specked.len())], &other];
        rng.shuffle(&mut shapes);
        let [a, b] =
            shapes.map(|shape| shape.at(Pose::new(random::point(rng, 4.0), 7.0 * rng.f32())));
        // Depth and distance come from the f32 kernel, and these from the walk
        // round both outlines.
        let (got, expected) = match a.closest_points(b) {
            Some([from, to]) => ((to - from).length(), a.distance(b)),
            None => (
                (a.pushed_out_of(b).position() - a.pose().position()).length(),
                a.contact(b).unwrap().depth,
            ),
        };
        assert!(
            (got - expected).abs() < 1e-4,
            "seed {seed}: {got} against {expected}"
        );
    }
}
