//! Verdicts of compounds and tile grids against the oracle, seams included.

use hairline::{Relation, Shape, TileGrid, Vec2};
use hairline_oracle::{Figure, Point, member_relation, union_relation};

use crate::common::*;
use crate::unions::{Union, anywhere_together, lattice_probe, patchwork};

/// How many pairs were of each kind. One on a seam counts as nothing else.
#[derive(Debug, Default)]
struct Seen {
    apart: u64,
    touching: u64,
    overlapping: u64,
    on_a_seam: u64,
}

impl Seen {
    /// Fails unless the family reached every verdict, and seams.
    fn assert_all_kinds(&self) {
        let least = self.apart.min(self.touching).min(self.overlapping);
        assert!(least >= 50 && self.on_a_seam >= 10, "{self:?}");
    }
}

fn check(count: u64, make: impl Fn(&mut Rng) -> [Union; 2]) -> Seen {
    let mut seen = Seen::default();
    for seed in 0..cases(count) {
        let [a, b] = make(&mut Rng::with_seed(seed));
        let figures_a = a.figures_at(a.pose);
        let figures_b = b.figures_at(b.pose);
        let context = format!("seed {seed}\n{figures_a:?}\n{figures_b:?}");
        let expected = relation_of(union_relation(&figures_a, &figures_b));
        let placed_a = a.shape.at(a.pose);
        let placed_b = b.shape.at(b.pose);
        assert_verdicts(placed_a, placed_b, expected, &context);

        match expected {
            Relation::Apart => seen.apart += 1,
            Relation::Touching => seen.touching += 1,
            Relation::Overlapping => {
                let freed = a.figures_at(placed_a.pushed_out_of(placed_b));
                let after = relation_of(union_relation(&freed, &figures_b));
                assert_ne!(after, Relation::Overlapping, "{context}");
                if relation_of(member_relation(&figures_a, &figures_b)) == Relation::Touching {
                    seen.on_a_seam += 1;
                } else {
                    seen.overlapping += 1;
                }
            }
        }
    }
    println!("{seen:?}");
    seen
}

#[test]
fn verdicts_are_exact_for_compounds_that_share_seams() {
    let seen = check(1000, |rng| {
        let pair = [lattice_probe(rng, 1.0, 4), Union::compound(&patchwork(rng))];
        anywhere_together(rng, pair)
    });
    seen.assert_all_kinds();
}

#[test]
fn verdicts_are_exact_for_compounds_whose_round_members_meet_at_a_point() {
    // Each of these is 5 from the origin.
    let offsets: [Point; 3] = [[5.0, 0.0], [3.0, 4.0], [4.0, 3.0]];
    let seen = check(600, |rng| {
        let mut members = Vec::new();
        for _ in 0..rng.u32(2..=4) {
            let [x, y] = offsets[rng.usize(..offsets.len())];
            // A circle, a capsule that ends at the origin, or one that passes
            // it.
            let outer = match rng.u32(..3) {
                0 => vec![[x, y]],
                1 => vec![[x, y], [x - y, y + x]],
                _ => vec![[x + y, y - x], [x - y, y + x]],
            };
            members.push(Figure {
                radius: 5.0,
                rotation: random::quarter_turn(rng),
                ..Figure::new(outer)
            });
        }
        let probe = match rng.u32(..4) {
            0 => lattice_probe(rng, 1.0, 0),
            1 => lattice_probe(rng, 6.0, 1),
            _ => Union::compound(&[Figure::new(vec![[0.0, 0.0]])]),
        };
        [probe, Union::compound(&members)]
    });
    seen.assert_all_kinds();
}

#[test]
fn verdicts_are_exact_for_tile_grids_with_cells_of_any_size() {
    let seen = check(1000, |rng| {
        let cell = [16.0, 1.0, 0.1][rng.usize(..3)];
        let pair = [lattice_probe(rng, 0.5 * cell, 6), Union::grid(rng, cell)];
        anywhere_together(rng, pair)
    });
    seen.assert_all_kinds();
}

#[test]
fn verdicts_are_exact_for_rotated_compounds_and_grids_an_ulp_either_side_of_touching() {
    let any_union = |rng: &mut Rng| {
        let union = if rng.u32(..3) == 0 {
            Union::grid(rng, 0.7)
        } else {
            let round = random::convex(rng, 1.0).at(random::point(rng, 1.0));
            let spiky = random::concave(rng, 1.0).at(random::point(rng, 1.0));
            Union::compound(&[round, spiky])
        };
        union.at(random::point(rng, 2.0), random::rotation(rng))
    };
    let seen = check(100, |rng| {
        let mut a = any_union(rng);
        let b = any_union(rng);
        let position = beside(rng, a.shape.at(a.pose), b.shape.at(b.pose));
        a.pose = a.pose.with_position(Vec2::from(position));
        [a, b]
    });
    assert!(seen.apart >= 20 && seen.overlapping >= 20, "{seen:?}");
}

#[test]
fn a_segment_that_touches_the_end_of_a_polyline_has_a_contact() {
    let path = Shape::polyline(points("(0, 0) (4, 0) (4, 4)")).unwrap();
    let stick = Shape::segment([0.0, 0.0], [-1.0, 1.0]).unwrap();
    assert_verdicts(here(&stick), here(&path), Relation::Touching, "end to end");
}

#[test]
fn rounding_opens_no_crack_between_the_parts_of_a_tile() {
    // A corner of one part is halfway along the diagonal, which is an edge of
    // another. In many cells it is rounded to one side of that.
    let upper = polygon("(0, 0) (0.7, 0.35) (0, 0.35)");
    let lower = polygon("(0.35, 0.175) (0.7, 0) (0.7, 0.35)");
    let pair = Shape::compound([here(&upper), here(&lower)]).unwrap();
    let notched = polygon("(0, 0) (0.35, 0.175) (0.7, 0) (0.7, 0.35) (0, 0.35)");

    for shape in [pair, notched] {
        let mut grid = TileGrid::new([12, 12], [0.7; 2]).unwrap();
        let tile = grid.add_tile(shape).unwrap();
        let mut junctions = Vec::new();
        for row in 0..12 {
            for column in 0..12 {
                grid.set([column, row], tile).unwrap();
                let x = (f64::from(column) + 0.5) * f64::from(0.7f32);
                let y = (f64::from(row) + 0.25) * f64::from(0.7f32);
                junctions.push([x as f32, y as f32]);
            }
        }
        let grid = Shape::from(grid);
        for [first_x, first_y] in junctions {
            // Every f32 point close by, on the solid side of the junction.
            for x in floats_above(first_x).take(40) {
                for y in floats_above(first_y).take(40) {
                    assert!(here(&grid).contains([x, y]), "({x}, {y})");
                }
            }
        }
    }
}

fn floats_above(value: f32) -> impl Iterator<Item = f32> {
    std::iter::successors(Some(value.next_up()), |value| Some(value.next_up()))
}
