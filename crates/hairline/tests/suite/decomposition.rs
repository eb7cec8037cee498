//! Concave outlines come apart into convex parts that tile them exactly.

use hairline::{Relation, Shape, ShapeError};
use hairline_oracle::Figure;

use crate::common::*;

fn ring_area(ring: &[[f32; 2]]) -> f64 {
    let next = ring.iter().cycle().skip(1);
    let [x0, y0] = ring[0].map(f64::from);
    let from_first = |point: &[f32; 2]| [f64::from(point[0]) - x0, f64::from(point[1]) - y0];
    ring.iter()
        .map(from_first)
        .zip(next.map(from_first))
        .map(|(a, b)| a[0] * b[1] - a[1] * b[0])
        .sum::<f64>()
        / 2.0
}

/// The parts are convex, apart, made of the outline's own points, inside it,
/// and add up to its area.
pub fn assert_tiles(outer: &[[f32; 2]], holes: &[Vec<[f32; 2]>], area: f64) {
    let shape = Shape::polygon_with_holes(outer, holes).unwrap();
    let parts: Vec<Vec<[f32; 2]>> = shape
        .parts()
        .iter()
        .map(|part| part.points.iter().map(|p| p.to()).collect())
        .collect();
    let expected =
        ring_area(outer).abs() - holes.iter().map(|hole| ring_area(hole).abs()).sum::<f64>();
    assert_near(expected, area, 1e-5 * area);
    assert_near(
        parts.iter().map(|part| ring_area(part)).sum::<f64>(),
        expected,
        1e-11 * area,
    );
    assert_near(shape.area(), expected, 1e-6 * area);

    let rings: Vec<&[[f32; 2]]> = holes.iter().map(Vec::as_slice).chain([outer]).collect();
    let bounds: Vec<_> = parts
        .iter()
        .map(|part| Shape::convex_hull(part).unwrap().bounds())
        .collect();
    for (i, part) in parts.iter().enumerate() {
        let corner = |j: usize| [0, 1, 2].map(|k| part[(j + k) % part.len()]);
        assert!(
            part.len() >= 3 && (0..part.len()).all(|j| ring_area(&corner(j)) > 0.0),
            "{part:?} is not convex"
        );
        assert!(
            part.iter()
                .all(|point| rings.iter().any(|ring| ring.contains(point)))
        );
        let figure = Figure::new(part.clone());
        let near = |other: &[[f32; 2]]| {
            bounds[i].intersects(hairline::Rect::from_corners(other[0], other[1]))
        };
        for j in (0..i).filter(|&j| bounds[i].overlaps(bounds[j])) {
            assert_ne!(
                exact_relation(&figure, &Figure::new(parts[j].clone())),
                Relation::Overlapping
            );
        }
        // No edge of the outline runs through the part, so it is wholly inside
        // or wholly outside.
        let edges = rings
            .iter()
            .flat_map(|ring| (0..ring.len()).map(|j| vec![ring[j], ring[(j + 1) % ring.len()]]));
        for edge in edges.filter(|edge| edge[0] != edge[1] && near(edge)) {
            assert_ne!(
                exact_relation(&figure, &Figure::new(edge)),
                Relation::Overlapping
            );
        }
        let middle = [0, 1]
            .map(|k| part.iter().map(|point| f64::from(point[k])).sum::<f64>() / part.len() as f64);
        assert!(
            rings
                .iter()
                .map(|ring| crossings(ring, middle))
                .sum::<usize>()
                % 2
                == 1,
            "{part:?} is outside"
        );
    }

    let mut ring = outer.to_vec();
    for _ in 0..2 {
        ring.reverse();
        for _ in 0..outer.len().min(40) {
            ring.rotate_left(outer.len().div_ceil(40));
            assert_eq!(
                Shape::polygon_with_holes(&ring, holes).unwrap().parts(),
                shape.parts()
            );
        }
    }
}

fn crossings(ring: &[[f32; 2]], [x, y]: [f64; 2]) -> usize {
    let edges = ring
        .iter()
        .zip(ring.iter().cycle().skip(1))
        .map(|(a, b)| (a.map(f64::from), b.map(f64::from)));
    edges
        .filter(|(a, b)| {
            (a[1] > y) != (b[1] > y) && x < a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])
        })
        .count()
}

const NOTCHED: &str = "(-13.25, -7.51) (-13.25, 7.51) (0.77, 7.51) (-3, 0.41) (0.77, -7.51)";
const BELL: &str =
    "(50, 0) (67.6, 37.2) (88.6, 42) (100, 69.4) (97, 90) (75.2, 92) (25.4, 92) (3, 90) (0, 69.4)
    (11.4, 42) (32.4, 37.2)";
const CAVE: &str =
    "(1306, 604) (1628, 610) (1638, 548) (1582, 492) (1628, 468) (1634, 402) (1592, 388) (1564, 444)
    (1520, 442) (1490, 402) (1460, 402) (1448, 468) (1378, 514) (1310, 544)";
const TERRAIN: &str =
    "(0, -79.44508) (10, -99.083496) (20, -128.29965) (30, -185.0903) (40, -134.0195) (50, -139.52272)
    (60, -215.58025) (70, -6.122609) (80, -236.0772) (90, -226.2426) (100, -238.80415) (110, -140.12907)
    (120, -52.898052) (130, -116.16112) (140, -182.81279) (150, -57.05994) (160, -93.0145) (170, -234.66429)
    (180, -36.429688) (190, -163.8953) (200, 0) (0, 0)";
const WAVE: &str = "(0, 805) (60, 773.25073) (120, 688.083) (180, 576.53705) (240, 474.02786) (300, 413.1014)
    (360, 413.1014) (420, 474.02786) (480, 576.53705) (540, 688.083) (600, 773.25073) (660, 805) (660, 805)
    (720, 773.25073) (780, 688.083) (840, 576.53705) (900, 474.02786) (960, 413.1014) (1020, 413.1014)
    (1080, 474.02786) (1140, 576.53705) (1200, 688.083) (1260, 773.25073) (1320, 805) (1320, 805) (1380, 773.25073)
    (1440, 688.083) (1500, 576.53705) (1560, 474.02786) (1620, 413.1014) (1680, 413.1014) (1740, 474.02786)
    (1800, 576.53705) (1860, 688.083) (1920, 773.25073) (1980, 805) (1980, 1080) (0, 1080)";
const NEAR_STRAIGHT: &str = "(-1.7008221, -1.4322171) (0.5, -0.5) (0.10499287, 0.97400856) (-0.65800285, 0.9266081) (-0.9945548, 0.16533786)";

#[test]
fn outlines_that_broke_other_libraries_are_tiled() {
    for (outline, area) in [
        (TERRAIN, 27256.2976551),
        (
            "(1100, 300) (300, 1100) (300, 3100) (1300, 3700) (3100, 3800) (3700, 3200) (3700, 2300) (1800, 300) (1200, 300)",
            9010000.0,
        ),
        (
            "(0, 0) (300, 280) (200, 300) (150, 350) (0, 400) (400, 400) (400, 0)",
            100500.0,
        ),
        (
            "(0, 0) (12, 0) (12, 4) (11, 4) (11, 5) (5, 5) (5, 4) (0, 4) (0, 0)",
            54.0,
        ),
        ("(-3, 15) (8, -5) (28, 0) (36, 1) (23, 28) (23, 28)", 738.5),
        (WAVE, 940499.978027),
        (NOTCHED, 182.267705412),
        (BELL, 5494.11987255),
        (CAVE, 46506.0),
        (NEAR_STRAIGHT, 2.68130323069),
    ] {
        assert_tiles(&points(outline), &[], area);
    }
}

#[test]
fn random_outlines_with_holes_are_tiled() {
    for seed in 0..cases(100) {
        let Figure { outer, holes, .. } = random::concave(&mut Rng::with_seed(seed), 10.0);
        assert_tiles(
            &outer,
            &holes,
            ring_area(&outer) - holes.iter().map(|hole| ring_area(hole)).sum::<f64>(),
        );
    }
}

#[test]
fn a_notch_is_empty_and_its_far_edge_is_solid() {
    let shape = Shape::polygon(points(NOTCHED)).unwrap();
    let ball = Shape::circle(1.0).unwrap();
    for (a, b, sign) in [
        (ball.at([-13.75, 0.0]), here(&shape), 1.0),
        (here(&shape), ball.at([-13.75, 0.0]), -1.0),
    ] {
        assert_near_point(a.contact(b).unwrap().push() * sign, [-0.5, 0.0], 1e-6);
    }
    assert_near(ball.at([0.0, 0.41]).distance(here(&shape)), 1.649637, 1e-5);
    assert_near(here(&shape).distance(ball.at([0.0, 0.41])), 1.649637, 1e-5);
}

#[test]
fn scaling_a_concave_polygon_changes_what_it_meets() {
    let small = Shape::polygon(
        points(BELL)
            .iter()
            .map(|[x, y]| [x / 2.0, y / 2.0])
            .collect::<Vec<_>>(),
    )
    .unwrap();
    let large = small.scaled([2.0, 2.0]).unwrap();
    let ball = Shape::circle(4.0).unwrap();
    assert_eq!(
        ball.at([50.0, 60.0]).relation(here(&small)),
        Relation::Apart
    );
    assert!(here(&large).contact(ball.at([50.0, 60.0])).unwrap().depth > 8.0);
    assert_near(large.area(), 5494.11987255, 1e-3);
}

#[test]
fn a_box_in_a_hollow_meets_only_the_hull() {
    let cave = Shape::polygon(points(CAVE)).unwrap();
    let crate_ = boxed([1294.0, 272.0], [1384.0, 476.0]);
    assert_near(here(&cave).distance(here(&crate_)), 28.4617409, 1e-4);
    assert_near(here(&crate_).distance(here(&cave)), 28.4617409, 1e-4);
    assert!(here(&Shape::convex_hull(points(CAVE)).unwrap()).overlaps(here(&crate_)));
}

#[test]
fn bow_ties_and_stars_are_refused_and_their_hulls_work() {
    let bow_tie = points("(100, 750) (200, 750) (100, 150) (200, 150)");
    let skewed = points(
        "(958.4658, 115.41688) (1565.7858, 690.99713) (536.2902, 560.87286) (1143.6102, 1136.4531)",
    );
    for outline in [
        &bow_tie,
        &skewed,
        &points("(0, 0) (10, 0) (7, -1) (4, 5) (6, 5) (3, -1) (0, 0)"),
    ] {
        assert!(matches!(
            Shape::polygon(outline),
            Err(ShapeError::SelfCrossing { .. })
        ));
    }
    let triangle = Shape::polygon(points("(77, 695) (91, 695) (84, 681)")).unwrap();
    let dot = Shape::circle(0.0).unwrap();
    assert_near(
        here(&Shape::convex_hull(bow_tie).unwrap()).distance(here(&triangle)),
        9.0,
        1e-3,
    );
    assert_near(
        here(&Shape::convex_hull(skewed).unwrap()).distance(dot.at([1529.4583, 1132.4634])),
        277.3112,
        1e-2,
    );
    assert_eq!(
        Shape::convex_hull(points(NEAR_STRAIGHT)).unwrap().parts()[0]
            .points
            .len(),
        5
    );
}

#[test]
fn outlines_may_touch_themselves_and_their_holes() {
    let square = points("(0, 0) (6, 0) (6, 6) (0, 6)");
    assert_tiles(
        &square,
        &[
            points("(3, 0) (4, 3) (2, 3)"),
            points("(4, 3) (5, 5) (3, 5)"),
        ],
        31.0,
    );
    assert_tiles(&square, &[points("(2, 0) (4, 0) (4, 2) (2, 2)")], 32.0);
    let area = |outline: &str| Shape::polygon(points(outline)).unwrap().area();
    assert_eq!(
        area("(0, 0) (2, 0) (2, 2) (4, 2) (4, 4) (2, 4) (2, 2) (0, 2)"),
        8.0
    );
    assert_eq!(
        area("(0, 0) (6, 0) (6, 6) (0, 6) (0, 2) (2, 2) (2, 4) (4, 4) (4, 2) (0, 2)"),
        32.0
    );
}

#[test]
fn a_spike_of_no_width_stays_as_a_segment() {
    let shape = Shape::polygon(points("(0, 0) (9, 0) (4, 0) (4, 4) (0, 4)")).unwrap();
    assert_eq!(shape.area(), 16.0);
    assert!(here(&shape).contains([8.0, 0.0]) && !here(&shape).contains([8.0, 0.1]));
}

#[test]
fn any_points_on_a_small_grid_give_a_right_shape_or_an_error() {
    let mut accepted = 0;
    for seed in 0..cases(20_000) {
        let rng = &mut Rng::with_seed(seed);
        let ring = |rng: &mut Rng| {
            (0..rng.u32(1..8))
                .map(|_| [0; 2].map(|_| rng.i32(0..4) as f32))
                .collect::<Vec<_>>()
        };
        let outer = ring(rng);
        let holes = (0..seed % 3).map(|_| ring(rng)).collect::<Vec<_>>();
        if let Ok(shape) = Shape::polygon_with_holes(&outer, &holes) {
            let expected = ring_area(&outer).abs()
                - holes.iter().map(|hole| ring_area(hole).abs()).sum::<f64>();
            assert!(
                (f64::from(shape.area()) - expected).abs() < 1e-5,
                "{outer:?} {holes:?}"
            );
            // No edge runs through these points, so each is plainly in or out.
            for [x, y] in
                (0..36).map(|i| [(i % 6) as f32 * 0.5 + 0.131, (i / 6) as f32 * 0.5 + 0.277])
            {
                let count: usize = holes
                    .iter()
                    .chain([&outer])
                    .map(|ring| crossings(ring, [x.into(), y.into()]))
                    .sum();
                assert_eq!(
                    here(&shape).contains([x, y]),
                    count % 2 == 1,
                    "{outer:?} {holes:?}"
                );
            }
            accepted += 1;
        }
    }
    assert!(accepted > 4000, "{accepted}");
}
