//! The convex parts of a tile grid, which are made as a search comes to them.

use alloc::vec::Vec;

use super::form::{CHUNK, TileGrid};
use super::tile::Tile;
use crate::convex::{Convex, PartId, hull};
use crate::math::{Rect, Vec2, Vec64, turn};

/// The cells from the first, up to and including the second.
type Range = [[u32; 2]; 2];

/// A range of up to this many cells is not worth halving.
const FEW_CELLS: u32 = 16;

impl TileGrid {
    /// A point of a cell. It is rounded once, so neighbours share their corners at any cell size.
    #[inline]
    pub(crate) fn point_of(&self, [x, y]: [u32; 2], offset: Vec2) -> Vec2 {
        let corner = Vec64::new(
            f64::from(x) * f64::from(self.cell_size.x),
            f64::from(y) * f64::from(self.cell_size.y),
        );
        (corner + offset.into()).round()
    }

    /// Holds whatever any cell could hold.
    pub(super) fn bounds(&self) -> Rect {
        self.box_of([[0; 2], self.size.map(|side| side - 1)])
    }

    /// At least the greatest distance of any point from the origin.
    #[inline]
    pub(super) fn reach(&self) -> f32 {
        let (low, high) = (self.footprint.min(), self.footprint.max());
        self.size[0] as f32 * self.cell_size.x
            + self.size[1] as f32 * self.cell_size.y
            + (high.x - low.x)
            + (high.y - low.y)
    }

    #[inline]
    fn box_of(&self, [first, last]: Range) -> Rect {
        Rect::between(
            self.point_of(first, self.footprint.min()),
            self.point_of(last, self.footprint.max()),
        )
    }

    /// The cells that could reach into `area`.
    #[inline]
    pub(crate) fn range_over(&self, area: Rect) -> Option<Range> {
        let axis = |of: fn(Vec2) -> f32, side: u32| {
            // The allowance is for the rounding of the cells' corners.
            let cell = |at: f32, reach: f32, allowance: f64| {
                let (at, size) = (
                    f64::from(at).clamp(-1e30, 1e30),
                    f64::from(of(self.cell_size)),
                );
                (at - f64::from(reach) + allowance * (at.abs() + f64::from(reach.abs()))) / size
            };
            let first = cell(of(area.min()), of(self.footprint.max()), -2e-7).max(0.0);
            let last =
                cell(of(area.max()), of(self.footprint.min()), 2e-7).min(f64::from(side - 1));
            let first = (first as u32).saturating_add(u32::from(f64::from(first as u32) < first));
            (last >= 0.0 && first <= last as u32).then_some((first, last as u32))
        };
        let (x, y) = (axis(|v| v.x, self.size[0])?, axis(|v| v.y, self.size[1])?);
        area.intersects(area).then_some([[x.0, y.0], [x.1, y.1]])
    }

    /// The pieces of a range that lie in chunks which have ever been written.
    pub(crate) fn written_ranges(&self, [first, last]: Range) -> impl Iterator<Item = Range> + '_ {
        let starts = move |axis: usize| {
            (first[axis] / CHUNK..=last[axis] / CHUNK).map(|chunk| chunk * CHUNK)
        };
        let chunks = starts(1).flat_map(move |y| starts(0).map(move |x| [x, y]));
        chunks
            .filter(|&start| self.chunk(start).is_some())
            .map(move |[x, y]| {
                [
                    [x.max(first[0]), y.max(first[1])],
                    [(x + CHUNK - 1).min(last[0]), (y + CHUNK - 1).min(last[1])],
                ]
            })
    }

    /// Visits the parts in `area` whose boxes `rank` no higher than `limit`, roughly lowest first.
    /// `visit` gives the new limit, and so does this.
    pub(super) fn visit(
        &self,
        area: Rect,
        rank: &mut dyn FnMut(Rect) -> f64,
        limit: f64,
        visit: &mut dyn FnMut(PartId, &Convex) -> f64,
    ) -> f64 {
        self.range_over(area)
            .map_or(limit, |range| self.visit_range(range, rank, limit, visit))
    }

    fn visit_range(
        &self,
        range: Range,
        rank: &mut dyn FnMut(Rect) -> f64,
        mut limit: f64,
        visit: &mut dyn FnMut(PartId, &Convex) -> f64,
    ) -> f64 {
        let [first, last] = range;
        let [across, down] = [last[0] - first[0] + 1, last[1] - first[1] + 1];
        if across * down <= FEW_CELLS {
            for cell in (first[1]..=last[1]).flat_map(|y| (first[0]..=last[0]).map(move |x| [x, y]))
            {
                let tile = self.get(cell);
                if tile != Tile::EMPTY && rank(self.box_of([cell; 2])) <= limit {
                    self.for_each_part_of(cell, tile, |id, part| {
                        if rank(part.bounds()) <= limit {
                            limit = visit(id, part);
                        }
                    });
                }
            }
            return limit;
        }
        let chunks = [0, 1].map(|axis| last[axis] / CHUNK - first[axis] / CHUNK);
        if chunks == [0, 0] && self.chunk(first).is_none() {
            return limit;
        }
        // Cut between chunks while there are several, so that an empty one is passed over whole.
        let axis = usize::from((chunks[1], down) > (chunks[0], across));
        let cut = match chunks[axis] {
            0 => (first[axis] + last[axis]) / 2 + 1,
            more => (first[axis] / CHUNK + more.div_ceil(2)) * CHUNK,
        };
        let mut halves = [range; 2];
        (halves[0][1][axis], halves[1][0][axis]) = (cut - 1, cut);
        let [low, high] = halves.map(|half| (rank(self.box_of(half)), half));
        for (rank_of_half, half) in if high.0 < low.0 {
            [high, low]
        } else {
            [low, high]
        } {
            if rank_of_half <= limit {
                limit = self.visit_range(half, rank, limit, visit);
            }
        }
        limit
    }

    #[inline]
    pub(crate) fn for_each_part_of(
        &self,
        cell: [u32; 2],
        tile: Tile,
        mut visit: impl FnMut(PartId, &Convex),
    ) {
        let Some(stamp) = usize::from(tile.0)
            .checked_sub(2)
            .map(|entry| &self.palette[entry])
        else {
            let square = Rect::between(
                self.point_of(cell, Vec2::ZERO),
                self.point_of(cell, self.cell_size),
            );
            return visit(PartId::of_cell(cell, 0), &Convex::upright(square));
        };
        for (index, part) in (0..).zip(&stamp.parts) {
            let square = Rect::between(
                self.point_of(cell, part.bounds().min()),
                self.point_of(cell, part.bounds().max()),
            );
            if part.is_box() && square.overlaps(square) {
                visit(
                    PartId::of_cell(cell, index),
                    &Convex::upright(square).with_solid_side(stamp.one_way),
                );
                continue;
            }
            let (mut few, mut many) = ([Vec2::ZERO; 8], Vec::new());
            let points = few.get_mut(..part.len()).unwrap_or_else(|| {
                many.resize(part.len(), Vec2::ZERO);
                &mut many
            });
            points
                .iter_mut()
                .zip(part.points())
                .for_each(|(slot, point)| *slot = self.point_of(cell, point));
            let is_corner = |i: usize| {
                turn(
                    points[i],
                    points[part.next(i)],
                    points[part.next(part.next(i))],
                )
                .is_gt()
            };
            // Rounding can flatten a corner.
            let moved = match part.len() == 1 || (0..part.len()).all(is_corner) {
                true => Convex::new(points, part.radius()),
                false => Convex::new(&hull(points.iter().copied()), part.radius()),
            };
            visit(
                PartId::of_cell(cell, index),
                &moved.with_solid_side(stamp.one_way),
            );
        }
    }
}
