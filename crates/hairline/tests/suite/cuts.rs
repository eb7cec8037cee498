//! Cutting, joining and splitting, judged by areas and by sampled points.

use std::collections::BTreeSet;

use hairline::{Placed, Pose, Shape, ShapeError, Tile, TileGrid, Vec2};

use crate::common::*;
use crate::unions::Union;

/// Covers the 0.2% by which a radius of about 1 is flattened.
const MARGIN: f32 = 0.005;

fn area_of(pieces: &[Shape]) -> f64 {
    pieces.iter().map(|piece| f64::from(piece.area())).sum()
}

/// A convex shape, a concave one or a grid, with some area.
fn any_operand(rng: &mut Rng) -> Union {
    let union = match rng.u32(..4) {
        0 => Union::grid(rng, 0.7),
        1 => Union::of(&random::concave(rng, 1.5)),
        _ => Union::of(&random::convex(rng, 1.5)),
    };
    if union.shape.area() == 0.0 {
        return any_operand(rng);
    }
    union.at(random::point(rng, 0.7), random::rotation(rng))
}

/// Whether a point is well inside or well outside a shape, if it is either.
fn side_of(shape: Placed, point: Vec2) -> Option<bool> {
    let dot = circle(MARGIN);
    let is_inside = shape.contains_shape(dot.at(point));
    (is_inside || !shape.overlaps(dot.at(point))).then_some(is_inside)
}

fn holders(pieces: &[Shape], pose: Pose, point: Vec2) -> usize {
    pieces
        .iter()
        .filter(|piece| piece.at(pose).contains(point))
        .count()
}

#[test]
fn a_sampled_point_is_in_one_piece_if_the_operands_say_so() {
    let mut in_both = 0;
    for seed in 0..cases(200) {
        let rng = &mut Rng::with_seed(seed);
        let [first, second] = [any_operand(rng), any_operand(rng)];
        let [a, b] = [first.placed(), second.placed()];
        let results = [a.subtract(b), a.intersection(b), a.union(b)].map(Result::unwrap);
        for _ in 0..40 {
            let point = Vec2::from(random::point(rng, 1.5));
            if let (Some(in_a), Some(in_b)) = (side_of(a, point), side_of(b, point)) {
                let counts = results
                    .each_ref()
                    .map(|pieces| holders(pieces, first.pose, point));
                assert_eq!(
                    counts,
                    [in_a && !in_b, in_a && in_b, in_a || in_b].map(usize::from),
                    "seed {seed}"
                );
                in_both += u32::from(in_a && in_b);
            }
        }

        let [rest, shared, joined] = results.map(|pieces| area_of(&pieces));
        let [of_a, of_b] = [&first, &second].map(|union| f64::from(union.shape.area()));
        // Flattening a circle takes up to 0.27% of its area.
        assert_near(rest + shared, of_a, 0.003 * of_a);
        assert_near(joined + shared, of_a + of_b, 0.003 * (of_a + of_b));
    }
    assert!(in_both > 200, "{in_both}");
}

#[test]
fn a_split_keeps_the_area_and_leaves_each_piece_on_one_side() {
    let mut cut_through = 0;
    for seed in 0..cases(200) {
        let rng = &mut Rng::with_seed(seed);
        let rock = any_operand(rng);
        let from = Vec2::from(random::point(rng, 1.0));
        let direction = Vec2::from(random::rotation(rng));
        let pieces = rock.placed().split(from, from + direction * 0.5).unwrap();
        let area = f64::from(rock.shape.area());
        assert_near(area_of(&pieces), area, 0.003 * area);

        let mut are_beyond = Vec::new();
        for piece in &pieces {
            let height = |point| direction.cross(rock.pose.to_world(point) - from);
            let side = height(piece.centroid()).signum();
            assert!(
                piece.outlines()[0]
                    .points
                    .iter()
                    .all(|&point| side * height(point) > -1e-4),
                "seed {seed}"
            );
            are_beyond.push(side < 0.0);
        }
        assert!(are_beyond.is_sorted(), "seed {seed}");
        cut_through += u32::from(are_beyond.first() != are_beyond.last());
    }
    assert!(cut_through > 50);
}

fn corners_of(pieces: &[Shape]) -> impl Iterator<Item = Vec2> {
    let outlines = pieces.iter().flat_map(Shape::outlines);
    outlines.flat_map(|outline| {
        outline
            .holes
            .iter()
            .chain([&outline.points])
            .flatten()
            .copied()
    })
}

#[test]
fn five_thousand_craters_in_a_row_move_nothing_that_they_do_not_reach() {
    let rng = &mut Rng::with_seed(5);
    let hills = points("(0, 0) (301.3, -77.7) (1000, 13.1) (1000, 333.3) (611.1, 401.9) (0, 300)");
    let mut pieces = here(&Shape::polygon(hills).unwrap())
        .subtract(circle(1.0).at([-9.0, 0.0]))
        .unwrap();
    let bedrock: Vec<Vec2> = corners_of(&pieces)
        .filter(|corner| corner.y >= 300.0)
        .collect();
    let original = pieces[0].clone();
    let mut craters = Vec::new();
    for _ in 0..5000 {
        let radius = between(rng, 2.0, 9.0);
        let center = Vec2::new(between(rng, 400.0, 600.0), between(rng, -70.0, 200.0));
        let blast = circle(radius);
        let mut next = Vec::new();
        for piece in pieces {
            if here(&piece).overlaps(blast.at(center)) {
                next.extend(here(&piece).subtract(blast.at(center)).unwrap());
            } else {
                next.push(piece);
            }
        }
        pieces = next;
        craters.push((center, radius));
    }

    let corners: BTreeSet<[u32; 2]> = corners_of(&pieces)
        .map(|corner| [corner.x.to_bits(), corner.y.to_bits()])
        .collect();
    assert_eq!(bedrock.len(), 3);
    assert!(
        bedrock
            .iter()
            .all(|corner| corners.contains(&[corner.x.to_bits(), corner.y.to_bits()]))
    );
    // How far a point is outside the nearest crater, had that been flattened by
    // its worst or not at all.
    let clearance = |point: Vec2, shrink: f32| {
        craters
            .iter()
            .map(|&(center, radius)| point.distance(center) - shrink * radius)
            .fold(f32::MAX, f32::min)
    };
    let rim = Shape::polyline(
        [
            &original.outlines()[0].points[..],
            &original.outlines()[0].points[..1],
        ]
        .concat(),
    )
    .unwrap();
    for corner in corners_of(&pieces) {
        let is_on_rim = here(&rim).is_within(circle(0.0).at(corner), 1e-3);
        assert!(
            clearance(corner, 0.998) > -1e-3 && (is_on_rim || clearance(corner, 1.0) < 1e-3),
            "{corner}"
        );
    }
    for _ in 0..2000 {
        let point = Vec2::new(between(rng, 380.0, 620.0), between(rng, -80.0, 220.0));
        if clearance(point, 1.0) > 1e-3 || clearance(point, 0.998) < -1e-3 {
            let is_left = here(&original).contains(point) && clearance(point, 1.0) > 0.0;
            assert_eq!(
                holders(&pieces, Pose::IDENTITY, point),
                usize::from(is_left),
                "{point}"
            );
        }
    }
}

#[test]
fn the_outlines_of_a_grid_have_its_area_and_no_seams() {
    for seed in 0..cases(50) {
        let rng = &mut Rng::with_seed(seed);
        let mut grid = TileGrid::new([12, 9], [16.0, 8.0]).unwrap();
        let mut full = BTreeSet::new();
        for _ in 0..rng.u32(1..200) {
            let cell = [rng.i32(0..12), rng.i32(0..9)];
            grid.set(cell.map(|index| index as u32), Tile::FULL)
                .unwrap();
            full.insert(cell);
        }
        let mut perimeter = 0.0;
        for &[x, y] in &full {
            for (neighbour, side) in [
                ([x - 1, y], 8.0),
                ([x + 1, y], 8.0),
                ([x, y - 1], 16.0),
                ([x, y + 1], 16.0),
            ] {
                perimeter += if full.contains(&neighbour) { 0.0 } else { side };
            }
        }

        let mut length = 0.0;
        let mut area = 0.0;
        for outline in grid.trace_outlines() {
            for ring in outline.holes.iter().chain([&outline.points]) {
                for (a, &b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                    length += a.distance(b);
                    area += 0.5 * a.cross(b);
                }
            }
        }
        assert_eq!(
            [length, area],
            [perimeter, 128.0 * full.len() as f32],
            "seed {seed}"
        );
    }
}

#[test]
fn bad_operands_are_refused_by_name() {
    let square = boxed([0.0, 0.0], [4.0, 4.0]);
    let stick = Shape::segment([-1.0, 1.0], [5.0, 1.0]).unwrap();
    let nowhere = square.at([f32::NAN, 0.0]);
    assert_eq!(
        here(&square).subtract(nowhere).unwrap_err(),
        ShapeError::NonFiniteCutPose
    );
    assert_eq!(
        nowhere.union(here(&square)).unwrap_err(),
        ShapeError::NonFiniteCutPose
    );
    assert_eq!(
        here(&stick).intersection(here(&square)).unwrap_err(),
        ShapeError::NoArea
    );
    assert_eq!(
        here(&square).union(here(&stick)).unwrap_err(),
        ShapeError::NoArea
    );
    assert!(matches!(
        here(&square).split([1.0; 2], [1.0; 2]),
        Err(ShapeError::NoLine { .. })
    ));
    // These are no errors.
    assert_eq!(
        area_of(&here(&square).subtract(here(&stick)).unwrap()),
        16.0
    );
    assert!(here(&square).subtract(here(&square)).unwrap().is_empty());
}
