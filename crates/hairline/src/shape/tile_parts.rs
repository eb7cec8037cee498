//! The convex parts of a tile grid, which are made as a search comes to them.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::ControlFlow;

use super::geometry::{Geometry, Tile, TileGrid, TilePart};
use super::tile_search::CellRange;
use crate::convex::{Convex, PartId, convex_hull};
use crate::index::Bvh;
use crate::math::{Rect, Vec2, Vec64, orientation};

/// A part with up to this many points is moved to its cell without allocating.
const FEW_POINTS: usize = 8;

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
    pub(super) fn bounds_of(&self, range: CellRange) -> Rect {
        Rect::from_min_max(
            self.point_of(range.first, self.footprint.min()),
            self.point_of(range.last, self.footprint.max()),
        )
    }

    /// A range of full cells as one part.
    #[inline]
    pub(super) fn full_part(&self, range: CellRange) -> Convex {
        Convex::from_rect(Rect::from_min_max(
            self.point_of(range.first, Vec2::ZERO),
            self.point_of(range.last, self.cell_size),
        ))
    }

    /// The part that a search has given this id.
    pub(super) fn part(&self, id: PartId) -> Convex {
        let cell = id.cell().unwrap_or_default();
        let Some(palette_index) = self.get(cell).palette_index() else {
            return self.full_part(CellRange::square(cell, id.block_side()));
        };
        let entry = &self.palette[palette_index];
        self.part_in(cell, &entry.parts[id.index()])
            .with_solid_side(entry.one_way)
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
            let square = self.full_part(CellRange::square(cell, 1));
            return visit(PartId::of_cell(cell, 0), &square);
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
