//! How a map lays out its cells, and where they fall on a tile grid.
//!
//! A tile grid has only rows of rectangles, but a tile's shape may reach past
//! its cell. So any other layout goes on a finer grid, with each of the
//! editor's cells in the grid's cell that holds its *corner*. That is the top
//! left corner of its box, or for an oblique cell its own.

use super::figure::Figure;

#[derive(Clone, Copy)]
pub(crate) enum Lattice {
    /// Rectangles of this size.
    Orthogonal([f64; 2]),
    /// Diamonds of this size, in rows that run down to the right.
    Isometric([f64; 2]),
    /// Hexagons or diamonds, with every other row or column shifted.
    Staggered(Stagger),
    /// Parallelograms, with these steps to the next column and to the next row.
    /// They are not parallel.
    Oblique([[i64; 2]; 2]),
}

#[derive(Clone, Copy)]
pub(crate) struct Stagger {
    /// 0 if columns are shifted, and 1 if rows are.
    pub axis: usize,
    /// Whether the even ones are shifted, or else the odd ones.
    pub is_even: bool,
    /// How far a cell's slanted sides reach along each axis.
    pub slant: [f64; 2],
    /// The length of its two straight sides, which run along `axis`. A
    /// diamond's is 0.
    pub side: f64,
}

/// Where one of the editor's cells is on the grid.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub cell: [i64; 2],
    /// From the corner of the grid's cell to that of the editor's.
    pub shift: [i64; 2],
}

impl Stagger {
    /// From a cell's corner to that of its neighbour down to the right.
    fn step(self) -> [f64; 2] {
        let mut step = self.slant;
        step[self.axis] += self.side;
        step
    }

    /// The size of a cell's box.
    pub fn size(self) -> [f64; 2] {
        [0, 1].map(|i| self.step()[i] + self.slant[i])
    }

    fn is_shifted(self, cell: [i64; 2]) -> bool {
        (cell[self.axis] % 2 == 0) == self.is_even
    }

    /// This is an octagon, two or four of whose corners fall on others.
    fn outline(self) -> Figure {
        let [width, height] = self.size();
        let [x, y] = self.slant;
        Figure::Polygon(
            [
                [0.0, y],
                [x, 0.0],
                [width - x, 0.0],
                [width, y],
                [width, height - y],
                [width - x, height],
                [x, height],
                [0.0, height - y],
            ]
            .into(),
        )
    }
}

impl Lattice {
    /// The size of the grid's cells.
    pub(super) fn cell_size(self) -> [f64; 2] {
        match self {
            Self::Orthogonal(size) => size,
            Self::Isometric(size) => size.map(|side| side / 2.0),
            Self::Staggered(stagger) => stagger.step(),
            Self::Oblique(steps) => [oblique_side(steps) as f64; 2],
        }
    }

    /// A function from the editor's cells to their places.
    pub(super) fn placer(self) -> impl Fn([i64; 2]) -> Place {
        let side = self.cell_size()[0] as i64;
        move |[x, y]| {
            let mut shift = [0; 2];
            let cell = match self {
                Self::Orthogonal(_) => [x, y],
                Self::Isometric(_) => [x - y - 1, x + y],
                Self::Staggered(stagger) => {
                    let mut cell = [x, y];
                    let across = 1 - stagger.axis;
                    cell[across] = 2 * cell[across] + i64::from(stagger.is_shifted(cell));
                    cell
                }
                Self::Oblique([column, row]) => {
                    let corner = [0, 1].map(|i| x * column[i] + y * row[i]);
                    shift = corner.map(|pixel| pixel.rem_euclid(side));
                    corner.map(|pixel| pixel.div_euclid(side))
                }
            };
            Place { cell, shift }
        }
    }

    /// A whole cell, measured from its corner.
    pub fn outline(self) -> Figure {
        match self {
            Self::Orthogonal(size) => Figure::Rect(size),
            Self::Isometric([width, height]) => {
                let [x, y] = [width / 2.0, height / 2.0];
                Figure::Polygon([[x, 0.0], [width, y], [x, height], [0.0, y]].into())
            }
            Self::Staggered(stagger) => stagger.outline(),
            Self::Oblique([column, row]) => {
                let far = [column[0] + row[0], column[1] + row[1]];
                let corners = [[0; 2], column, far, row];
                Figure::Polygon(
                    corners
                        .map(|corner| corner.map(|pixel| pixel as f64))
                        .into(),
                )
            }
        }
    }

    /// Where the bottom left corner of a tile's image goes, from its cell's
    /// corner.
    pub fn foot(self) -> [f64; 2] {
        match self {
            Self::Orthogonal([_, height]) | Self::Isometric([_, height]) => [0.0, height],
            Self::Staggered(stagger) => [0.0, stagger.size()[1]],
            Self::Oblique([_, row]) => row.map(|pixel| pixel as f64),
        }
    }

    /// The cells that share a side with one.
    pub(super) fn neighbours(self, cell: [i64; 2]) -> Vec<[i64; 2]> {
        let Self::Staggered(stagger) = self else {
            let [x, y] = cell;
            return vec![[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
        };
        // Each step is along the axis, and then across it.
        let lean = if stagger.is_shifted(cell) { 1 } else { -1 };
        let mut steps = vec![[-1, 0], [1, 0], [-1, lean], [1, lean]];
        if stagger.side > 0.0 {
            steps.extend([[0, -1], [0, 1]]);
        }
        let neighbour = |[along, across]: [i64; 2]| {
            let mut neighbour = cell;
            neighbour[stagger.axis] += along;
            neighbour[1 - stagger.axis] += across;
            neighbour
        };
        steps.into_iter().map(neighbour).collect()
    }
}

/// The side of a square that never holds two corners of an oblique lattice.
///
/// Two corners are at least a cell's lesser height apart, so the square's
/// diagonal must be no longer. A power of two tends to divide the steps, which
/// makes for few different shifts.
fn oblique_side(steps: [[i64; 2]; 2]) -> i64 {
    let [[ax, ay], [bx, by]] = steps.map(|step| step.map(|pixel| pixel as f64));
    let area = (ax * by - ay * bx).abs();
    let longer_squared = (ax * ax + ay * ay).max(bx * bx + by * by);
    let most = area / (2.0 * longer_squared).sqrt();
    // Corners are whole numbers, so no two share a pixel.
    1 << (most as i64).max(1).ilog2()
}
