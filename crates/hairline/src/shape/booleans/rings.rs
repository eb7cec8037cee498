//! A shape as closed rings of points. It is wherever they wind round, so rings
//! may overlap. A hole runs the other way from the rest.

use alloc::vec::Vec;

use crate::math::{Rect, Vec2, Vec64, winding};
use crate::shape::geometry::{Geometry, Tile, TileGrid};

pub(super) type Ring = Vec<Vec64>;

/// The rings of all that has an area. Those outside `area` may be left out.
pub(super) fn rings_of(geometry: &Geometry, area: Rect) -> Vec<Ring> {
    if let Some(grid) = geometry.as_grid() {
        return rings_of_grid(grid, area, drop);
    }
    let mut rings = Vec::new();
    for outline in geometry.outlines() {
        if outline.is_closed && outline.radius == 0.0 {
            rings.push(wound(&outline.points, true));
            rings.extend(outline.holes.iter().map(|hole| wound(hole, false)));
        }
    }
    geometry.for_each_part(|_, part| {
        if part.radius() > 0.0 {
            rings.push(part.flattened().collect());
        }
    });
    rings
}

/// The same for a grid. `take_bare` gets the points of each part that has no
/// area.
pub(super) fn rings_of_grid(
    grid: &TileGrid,
    area: Rect,
    mut take_bare: impl FnMut(Vec<Vec2>),
) -> Vec<Ring> {
    let mut rings = Vec::new();
    let Some(in_area) = grid.range_over(area) else {
        return rings;
    };
    for range in grid.written_ranges(in_area) {
        for y in range.first[1]..=range.last[1] {
            for run in range.runs(0, |x| grid.get([x, y]) == Tile::FULL) {
                let low = grid.point_of([run.start, y], Vec2::ZERO);
                let high = grid.point_of([run.end, y + 1], Vec2::ZERO);
                rings.push(wound(&Rect::from_min_max(low, high).corners(), true));
            }
            for x in range.first[0]..=range.last[0] {
                let tile = grid.get([x, y]);
                if tile == Tile::EMPTY || tile == Tile::FULL {
                    continue;
                }
                grid.for_each_part_of([x, y], tile, |_, part| {
                    if part.is_thin() {
                        take_bare(part.points().collect());
                    } else {
                        rings.push(part.flattened().collect());
                    }
                });
            }
        }
    }
    rings
}

fn wound(points: &[Vec2], is_positive: bool) -> Ring {
    let mut ring: Ring = points.iter().map(|&point| point.into()).collect();
    if winding(points).is_gt() != is_positive {
        ring.reverse();
    }
    ring
}
