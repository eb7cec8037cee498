//! Seeded compounds and tile grids, with the oracle's figures for them.

use hairline::{Placed, Pose, Shape, Tile, TileGrid};
use hairline_oracle::{Figure, Point};

use crate::common::*;

/// A shape, and the figures whose union it should be, in its own coordinates.
pub struct Union {
    pub shape: Shape,
    members: Vec<Figure>,
    pub pose: Pose,
}

impl Union {
    /// One figure, where it stands.
    pub fn of(figure: &Figure) -> Self {
        let Twin { shape, pose } = Twin::of(figure);
        Self {
            shape,
            members: vec![figure.clone()],
            pose,
        }
    }

    /// A compound of figures, each at its own pose.
    pub fn compound(figures: &[Figure]) -> Self {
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
    pub fn grid(rng: &mut Rng, cell: f32) -> Self {
        Self::grid_with(rng, cell, true)
    }

    /// The same with no round tile.
    pub fn sharp_grid(rng: &mut Rng, cell: f32) -> Self {
        Self::grid_with(rng, cell, false)
    }

    fn grid_with(rng: &mut Rng, cell: f32, has_ball: bool) -> Self {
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

        palette.retain(|(_, figure)| has_ball || figure.radius == 0.0);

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

    pub fn at(self, position: Point, [cos, sin]: Point) -> Self {
        let pose = Pose::from_cos_sin(position, cos, sin);
        Self { pose, ..self }
    }

    pub fn placed(&self) -> Placed<'_> {
        self.shape.at(self.pose)
    }

    /// The members as they would be at a pose.
    pub fn figures_at(&self, pose: Pose) -> Vec<Figure> {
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

/// A point, a segment or a small polygon with its corners on a lattice.
pub fn lattice_figure(rng: &mut Rng, step: f32, cells: i32) -> Figure {
    let count = [1, 1, 2, 2, 3, 4][rng.usize(..6)];
    let position = [0; 2].map(|_| rng.i32(-1..=cells) as f32 * step);
    Figure::new(random::on_grid(rng, count, 2, step)).at(position)
}

/// One such figure, or now and then two.
pub fn lattice_probe(rng: &mut Rng, step: f32, cells: i32) -> Union {
    let mut figures = vec![lattice_figure(rng, step, cells)];
    if rng.u32(..4) == 0 {
        figures.push(lattice_figure(rng, step, cells));
    }
    Union::compound(&figures)
}

/// Triangles that tile most of a square of side 4, and so share many seams.
pub fn patchwork(rng: &mut Rng) -> Vec<Figure> {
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
pub fn anywhere_together(rng: &mut Rng, pair: [Union; 2]) -> [Union; 2] {
    if rng.bool() {
        return pair;
    }
    let position = random::point(rng, 1e3);
    let rotation = random::rotation(rng);
    pair.map(|union| union.at(position, rotation))
}
