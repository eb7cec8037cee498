//! The convex parts of a tile grid, which are made as a search comes to them.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::iter;
use core::ops::{ControlFlow, Range};

use super::geometry::{CHUNK, Geometry, Tile, TileGrid, TilePart};
use crate::convex::{Convex, PartId, convex_hull};
use crate::index::Bvh;
use crate::math::tolerance::{CELL_CORNER_ERROR, ENDLESS};
use crate::math::{Rect, Vec2, Vec64, orientation};

/// A range of up to this many cells is not worth halving.
const FEW_CELLS: u32 = 16;

/// A part with up to this many points is moved to its cell without allocating.
const FEW_POINTS: usize = 8;

/// A rectangle of cells, with both `first` and `last` in it.
#[derive(Clone, Copy)]
pub(crate) struct CellRange {
    pub first: [u32; 2],
    pub last: [u32; 2],
}

impl CellRange {
    #[inline]
    fn single(cell: [u32; 2]) -> Self {
        Self {
            first: cell,
            last: cell,
        }
    }

    #[inline]
    fn cells_along(self, axis: usize) -> u32 {
        self.last[axis] - self.first[axis] + 1
    }

    /// Each run of its columns or rows, by `axis`, that pass a test.
    pub fn runs(self, axis: usize, test: impl Fn(u32) -> bool) -> impl Iterator<Item = Range<u32>> {
        let mut next = self.first[axis];
        let last = self.last[axis];
        iter::from_fn(move || {
            let start = (next..=last).find(|&number| test(number))?;
            next = (start..=last)
                .find(|&number| !test(number))
                .unwrap_or(last + 1);
            Some(start..next)
        })
    }

    /// How many borders between chunks it crosses along an axis.
    #[inline]
    fn borders_along(self, axis: usize) -> u32 {
        self.last[axis] / CHUNK - self.first[axis] / CHUNK
    }

    /// Cuts it across its longer side. The cut is between chunks while there
    /// are several, so that an empty one is passed over whole.
    #[inline]
    fn halves(self) -> [Self; 2] {
        let length = |axis| (self.borders_along(axis), self.cells_along(axis));
        let axis = usize::from(length(1) > length(0));
        let cut = match self.borders_along(axis) {
            0 => (self.first[axis] + self.last[axis]) / 2 + 1,
            borders => (self.first[axis] / CHUNK + borders.div_ceil(2)) * CHUNK,
        };
        let mut low = self;
        let mut high = self;
        low.last[axis] = cut - 1;
        high.first[axis] = cut;
        [low, high]
    }
}

impl TilePart {
    /// The parts of a tile's shape, each with its T-junctions.
    pub(super) fn all_of(tile: &Geometry) -> Vec<Self> {
        let mut parts = Vec::new();
        let mut corners = Vec::new();
        tile.for_each_part(|_, convex| {
            corners.extend(convex.points());
            parts.push(Self {
                convex: convex.clone(),
                junctions: Vec::new(),
            });
        });
        if parts.len() > 1 {
            let boxes = corners.iter().map(|&corner| Rect::around([corner]));
            let bvh = Bvh::new(boxes.zip(0..).collect());
            for part in &mut parts {
                part.find_junctions(&corners, &bvh);
            }
        }
        parts
    }

    /// Lists those of `corners`, which `bvh` holds, that lie within an edge.
    fn find_junctions(&mut self, corners: &[Vec2], bvh: &Bvh) {
        let convex = &self.convex;
        if convex.len() < 3 || convex.radius() > 0.0 {
            return;
        }
        for edge in 0..convex.len() {
            let start = convex.point(edge);
            let end = convex.point(convex.next(edge));
            // Rounding keeps a point on an edge that runs along an axis.
            if start.x == end.x || start.y == end.y {
                continue;
            }
            let side_of = |point: Vec2| orientation(start, end, point);
            let meets_line = |rect: Rect| {
                let sides = rect.corners().map(side_of);
                sides != [Ordering::Less; 4] && sides != [Ordering::Greater; 4]
            };
            let _ = bvh.search_if(Rect::from_corners(start, end), meets_line, |index| {
                let corner = corners[index as usize];
                if corner != start && corner != end && side_of(corner).is_eq() {
                    self.junctions.push((edge, corner));
                }
                ControlFlow::Continue(())
            });
        }
    }
}

impl TileGrid {
    /// A point of a cell. It is rounded once, so neighbours share their corners
    /// at any cell size.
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
        self.bounds_of(CellRange {
            first: [0, 0],
            last: [self.size[0] - 1, self.size[1] - 1],
        })
    }

    /// At least the greatest distance of any point from the origin.
    #[inline]
    pub(super) fn reach(&self) -> f32 {
        let width = self.size[0] as f32 * self.cell_size.x;
        let height = self.size[1] as f32 * self.cell_size.y;
        let footprint = self.footprint.size();
        width + height + footprint.x + footprint.y
    }

    #[inline]
    fn bounds_of(&self, range: CellRange) -> Rect {
        Rect::from_min_max(
            self.point_of(range.first, self.footprint.min()),
            self.point_of(range.last, self.footprint.max()),
        )
    }

    /// The cells that could reach into `area`.
    #[inline]
    pub(crate) fn range_over(&self, area: Rect) -> Option<CellRange> {
        let [first_x, last_x] = self.range_along(0, area)?;
        let [first_y, last_y] = self.range_along(1, area)?;
        // An area with a NaN in it meets nothing, itself included.
        area.intersects(area).then_some(CellRange {
            first: [first_x, first_y],
            last: [last_x, last_y],
        })
    }

    /// The first and the last of those cells along one axis.
    #[inline(always)]
    fn range_along(&self, axis: usize, area: Rect) -> Option<[u32; 2]> {
        let along = |vector: Vec2| f64::from([vector.x, vector.y][axis]);
        // The cell, with its fraction, whose footprint has its `side` at
        // `position`. The error of the cells' corners is added or taken away.
        let cell = |position: Vec2, side: Vec2, error: f64| {
            let position = along(position).clamp(-ENDLESS, ENDLESS);
            let side = along(side);
            (position - side + error * (position.abs() + side.abs())) / along(self.cell_size)
        };
        let low = cell(area.min(), self.footprint.max(), -CELL_CORNER_ERROR).max(0.0);
        let high = cell(area.max(), self.footprint.min(), CELL_CORNER_ERROR);
        let high = high.min(f64::from(self.size[axis] - 1));

        // A cast rounds down, and `ceil` would be a call on some targets.
        let has_fraction = f64::from(low as u32) < low;
        let first = (low as u32).saturating_add(u32::from(has_fraction));
        let last = high as u32;
        (high >= 0.0 && first <= last).then_some([first, last])
    }

    /// The pieces of a range that lie in chunks which have ever been written.
    pub(crate) fn written_ranges(&self, range: CellRange) -> Vec<CellRange> {
        let CellRange { first, last } = range;
        let mut ranges = Vec::new();
        for row in first[1] / CHUNK..=last[1] / CHUNK {
            for column in first[0] / CHUNK..=last[0] / CHUNK {
                let x = column * CHUNK;
                let y = row * CHUNK;
                if self.chunk([x, y]).is_some() {
                    ranges.push(CellRange {
                        first: [first[0].max(x), first[1].max(y)],
                        last: [last[0].min(x + CHUNK - 1), last[1].min(y + CHUNK - 1)],
                    });
                }
            }
        }
        ranges
    }

    /// Visits the parts in `area` whose boxes are at a `distance` within
    /// `limit`, roughly nearest first. `visit` gives the new limit, and so does
    /// this.
    pub(super) fn nearest_first(
        &self,
        area: Rect,
        distance: &mut dyn FnMut(Rect) -> f64,
        limit: f64,
        visit: &mut dyn FnMut(PartId, &Convex) -> f64,
    ) -> f64 {
        match self.range_over(area) {
            Some(range) => self.visit_range(range, distance, limit, visit),
            None => limit,
        }
    }

    /// Halving a range again and again treats the grid as a tree that needs no
    /// storing.
    fn visit_range(
        &self,
        range: CellRange,
        distance: &mut dyn FnMut(Rect) -> f64,
        mut limit: f64,
        visit: &mut dyn FnMut(PartId, &Convex) -> f64,
    ) -> f64 {
        if range.cells_along(0) * range.cells_along(1) <= FEW_CELLS {
            return self.visit_cells(range, distance, limit, visit);
        }
        let is_in_one_chunk = range.borders_along(0) == 0 && range.borders_along(1) == 0;
        if is_in_one_chunk && self.chunk(range.first).is_none() {
            return limit;
        }

        let mut halves = range
            .halves()
            .map(|half| (distance(self.bounds_of(half)), half));
        if halves[1].0 < halves[0].0 {
            halves.swap(0, 1);
        }
        for (distance_to_half, half) in halves {
            if distance_to_half <= limit {
                limit = self.visit_range(half, distance, limit, visit);
            }
        }
        limit
    }

    #[inline]
    fn visit_cells(
        &self,
        range: CellRange,
        distance: &mut dyn FnMut(Rect) -> f64,
        mut limit: f64,
        visit: &mut dyn FnMut(PartId, &Convex) -> f64,
    ) -> f64 {
        for y in range.first[1]..=range.last[1] {
            for x in range.first[0]..=range.last[0] {
                let cell = [x, y];
                let tile = self.get(cell);
                if tile != Tile::EMPTY && distance(self.bounds_of(CellRange::single(cell))) <= limit
                {
                    self.for_each_part_of(cell, tile, |id, part| {
                        if distance(part.bounds()) <= limit {
                            limit = visit(id, part);
                        }
                    });
                }
            }
        }
        limit
    }

    /// Visits the parts of a cell that holds `tile`, in the grid's coordinates.
    #[inline]
    pub(crate) fn for_each_part_of(
        &self,
        cell: [u32; 2],
        tile: Tile,
        mut visit: impl FnMut(PartId, &Convex),
    ) {
        debug_assert!(tile != Tile::EMPTY);
        let Some(palette_index) = tile.palette_index() else {
            let square = self.rect_in(cell, Rect::from_min_max(Vec2::ZERO, self.cell_size));
            return visit(PartId::of_cell(cell, 0), &Convex::from_rect(square));
        };
        let entry = &self.palette[palette_index];
        for (index, part) in (0..).zip(&entry.parts) {
            let moved = self.part_in(cell, part).with_solid_side(entry.one_way);
            visit(PartId::of_cell(cell, index), &moved);
        }
    }

    #[inline]
    fn rect_in(&self, cell: [u32; 2], rect: Rect) -> Rect {
        Rect::from_min_max(
            self.point_of(cell, rect.min()),
            self.point_of(cell, rect.max()),
        )
    }

    /// A part of a tile, moved to a cell. Rounding can flatten a box or a
    /// corner, or take a junction off its edge and so open a crack.
    #[inline]
    fn part_in(&self, cell: [u32; 2], tile_part: &TilePart) -> Convex {
        let part = &tile_part.convex;
        let bounds = self.rect_in(cell, part.bounds());
        let has_area = bounds.overlaps(bounds);
        if part.is_box() && has_area {
            return Convex::from_rect(bounds);
        }

        let mut few = [Vec2::ZERO; FEW_POINTS];
        let mut many = Vec::new();
        let points = if part.len() <= FEW_POINTS {
            &mut few[..part.len()]
        } else {
            many.resize(part.len(), Vec2::ZERO);
            &mut many[..]
        };
        for (moved, point) in points.iter_mut().zip(part.points()) {
            *moved = self.point_of(cell, point);
        }
        let turns_after = |index: usize| {
            let next = part.next(index);
            orientation(points[index], points[next], points[part.next(next)]).is_gt()
        };
        let is_convex = part.len() == 1 || (0..part.len()).all(turns_after);
        let has_crack = tile_part.junctions.iter().any(|&(edge, junction)| {
            let junction = self.point_of(cell, junction);
            orientation(points[edge], points[part.next(edge)], junction).is_lt()
        });
        if is_convex && !has_crack {
            return Convex::new(points, part.radius());
        }
        let mut points = points.to_vec();
        for &(_, junction) in &tile_part.junctions {
            points.push(self.point_of(cell, junction));
        }
        Convex::new(&convex_hull(points), part.radius())
    }
}
