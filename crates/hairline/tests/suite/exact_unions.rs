//! Verdicts of compounds and tile grids against the oracle, seams included.

use hairline::{Pose, Relation, Shape, Tile, TileGrid, Vec2};
use hairline_oracle::{Figure, Point, member_relation, union_relation};

use crate::common::*;

/// A shape, and the figures whose union it should be, in its own coordinates.
struct Union {
    shape: Shape,
    members: Vec<Figure>,
    pose: Pose,
}

impl Union {
    /// A compound of figures, each at its own pose.
    fn compound(figures: &[Figure]) -> Self {
        let twins: Vec<Twin> = figures.iter().map(Twin::of).collect();
        let mut members = Vec::new();
        for figure in figures {
            let [cos, sin] = figure.rotation.map(f64::from);
            let [left, top] = figure.position.map(f64::from);
            members.push(rounded_once(figure, |x, y| {
                [cos * x - sin * y + left, sin * x + cos * y + top]
            }));
        }
        Self {
            shape: Shape::compound(twins.iter().map(Twin::placed)).unwrap(),
            members,
            pose: Pose::IDENTITY,
        }
    }

    /// A grid of 3 × 3 cells that are empty, full, sloped, notched or round.
    fn grid(rng: &mut Rng, cell: f32) -> Self {
        let half = 0.5 * cell;
        // A notch that reaches the diagonal makes a T-junction. Where cells are
        // rounded, a part may then reach an ulp past the rounded outline.
        let notch = if cell.fract() == 0.0 {
            half
        } else {
            0.5 * half
        };
        let mut grid = TileGrid::new([3, 3], [cell; 2]).unwrap();
        let full = Figure::new(vec![[0.0, 0.0], [cell, 0.0], [cell, cell], [0.0, cell]]);
        let mut palette = vec![(Tile::FULL, full); 4];
        let ball = Figure {
            radius: half,
            ..Figure::new(vec![[half, half]])
        };
        for figure in [
            Figure::new(vec![[0.0, cell], [cell, 0.0], [cell, cell]]),
            Figure::new(vec![[0.0, 0.0], [cell, 0.0], [cell, half], [0.0, half]]),
            Figure::new(vec![
                [0.0, 0.0],
                [half, notch],
                [cell, 0.0],
                [cell, cell],
                [0.0, cell],
            ]),
            ball,
        ] {
            palette.push((grid.add_tile(Twin::of(&figure).shape).unwrap(), figure));
        }

        let mut members = Vec::new();
        for row in 0..3 {
            for column in 0..3 {
                let Some((tile, figure)) = palette.get(rng.usize(..palette.len() + 3)) else {
                    continue;
                };
                grid.set([column, row], *tile).unwrap();
                let left = f64::from(column) * f64::from(cell);
                let top = f64::from(row) * f64::from(cell);
                members.push(rounded_once(figure, |x, y| [left + x, top + y]));
            }
        }
        Self {
            shape: grid.into(),
            members,
            pose: Pose::IDENTITY,
        }
    }

    fn at(self, position: Point, [cos, sin]: Point) -> Self {
        let pose = Pose::from_cos_sin(position, cos, sin);
        Self { pose, ..self }
    }

    /// The members as they would be at a pose.
    fn figures_at(&self, pose: Pose) -> Vec<Figure> {
        let place = |member: &Figure| Figure {
            position: pose.position().into(),
            rotation: [pose.cos(), pose.sin()],
            ..member.clone()
        };
        self.members.iter().map(place).collect()
    }
}

/// A figure whose points are moved in f64 and rounded to f32 once, as the docs
/// of compounds and grids say.
fn rounded_once(figure: &Figure, map: impl Fn(f64, f64) -> [f64; 2]) -> Figure {
    let map_ring = |ring: &Vec<Point>| -> Vec<Point> {
        let map_point = |&[x, y]: &Point| map(x.into(), y.into()).map(|value| value as f32);
        ring.iter().map(map_point).collect()
    };
    Figure {
        holes: figure.holes.iter().map(map_ring).collect(),
        radius: figure.radius,
        ..Figure::new(map_ring(&figure.outer))
    }
}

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

/// A point, a segment or a small polygon with its corners on a lattice.
fn lattice_figure(rng: &mut Rng, step: f32, cells: i32) -> Figure {
    let count = [1, 1, 2, 2, 3, 4][rng.usize(..6)];
    let position = [0; 2].map(|_| rng.i32(-1..=cells) as f32 * step);
    Figure::new(random::on_grid(rng, count, 2, step)).at(position)
}

/// One such figure, or now and then two.
fn lattice_probe(rng: &mut Rng, step: f32, cells: i32) -> Union {
    let mut figures = vec![lattice_figure(rng, step, cells)];
    if rng.u32(..4) == 0 {
        figures.push(lattice_figure(rng, step, cells));
    }
    Union::compound(&figures)
}

/// Triangles that tile most of a square of side 4, and so share many seams.
fn patchwork(rng: &mut Rng) -> Vec<Figure> {
    let mut figures = vec![lattice_figure(rng, 1.0, 3)];
    for centre in [[1.0, 1.0], [3.0, 1.0], [1.0, 3.0], [3.0, 3.0]] {
        let [cos, sin] = random::quarter_turn(rng);
        for rotation in [[cos, sin], [-cos, -sin]] {
            if rng.u32(..5) > 0 {
                let half = Figure::new(vec![[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0]]);
                figures.push(Figure {
                    rotation,
                    ..half.at(centre)
                });
            }
        }
    }
    figures
}

/// Both at one position and angle, which keeps every exact touch.
fn anywhere_together(rng: &mut Rng, pair: [Union; 2]) -> [Union; 2] {
    if rng.bool() {
        return pair;
    }
    let position = random::point(rng, 1e3);
    let rotation = random::rotation(rng);
    pair.map(|union| union.at(position, rotation))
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
