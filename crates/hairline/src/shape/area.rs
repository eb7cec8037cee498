//! Area and centroid, summed round the boundary by Green's theorem.

use alloc::vec;

use super::geometry::{Geometry, Shape, TileGrid};
use crate::convex::Region;
use crate::math::{Vec2, Vec64};

/// An area, and the point at its centre. That means nothing if the area is 0.
#[derive(Clone, Copy)]
struct Measure {
    area: f64,
    centroid: Vec64,
}

/// Sums points with weights, to find their mean.
#[derive(Default)]
struct WeightedSum {
    weight: f64,
    moment: Vec64,
}

impl WeightedSum {
    fn add(&mut self, point: Vec64, weight: f64) {
        self.weight += weight;
        self.moment = self.moment + point * weight;
    }

    fn mean(&self) -> Vec64 {
        self.moment * (1.0 / self.weight.max(f64::MIN_POSITIVE))
    }
}

impl Shape {
    /// The area. Where the members of a compound overlap, it counts once.
    pub fn area(&self) -> f32 {
        measure(&self.0).area as f32
    }

    /// The centre of the area. For bare segments it is the centre of their
    /// length, and for bare points their mean.
    pub fn centroid(&self) -> Vec2 {
        let measure = measure(&self.0);
        if measure.area > 0.0 {
            return measure.centroid.round();
        }
        let mut by_length = WeightedSum::default();
        let mut by_count = WeightedSum::default();
        self.0.for_each_part(|_, part| {
            let start = Vec64::from(part.point(0));
            let end = Vec64::from(part.point(part.len() - 1));
            let middle = (start + end) * 0.5;
            by_length.add(middle, (end - start).length());
            by_count.add(middle, 1.0);
        });
        if by_length.weight > 0.0 {
            by_length.mean().round()
        } else {
            by_count.mean().round()
        }
    }
}

fn measure(geometry: &Geometry) -> Measure {
    if let Some(grid) = geometry.as_grid()
        && grid.footprint.size() == grid.cell_size
    {
        return measure_cells(grid);
    }
    // The parts of one polygon never overlap, unless they are rounded.
    let may_overlap = match &*geometry.outlines {
        [only] => only.radius > 0.0 && only.part_count > 1,
        _ => true,
    };
    // Measuring from the middle keeps the sums small.
    let origin = Vec64::from(geometry.bounds().center());
    let mut area = 0.0;
    let mut moment = Vec64::ZERO;
    geometry.for_each_part(|id, part| {
        if part.is_thin() {
            return;
        }
        let boundary = if may_overlap {
            geometry.exposed_boundary(id, part)
        } else {
            Region::of(part).boundary(0.0).collect()
        };
        for curve in boundary {
            let (its_area, its_moment) = curve.area_and_moment(origin);
            area += its_area;
            moment = moment + its_moment;
        }
    });
    Measure {
        area: area.max(0.0),
        centroid: origin + moment * (1.0 / area),
    }
}

/// For a grid whose tiles stay within their cells. Those cannot overlap, so
/// each kind of tile is measured once.
fn measure_cells(grid: &TileGrid) -> Measure {
    let size = Vec64::from(grid.cell_size);
    let empty = Measure {
        area: 0.0,
        centroid: Vec64::ZERO,
    };
    let full = Measure {
        area: size.x * size.y,
        centroid: size * 0.5,
    };
    let mut by_tile = vec![empty, full];
    for (_, shape, _) in grid.palette() {
        by_tile.push(measure(&shape.0));
    }

    let mut sum = WeightedSum::default();
    for ([x, y], tile) in grid.cells() {
        let Measure { area, centroid } = by_tile[usize::from(tile.0)];
        if area > 0.0 {
            let corner = Vec64::new(f64::from(x) * size.x, f64::from(y) * size.y);
            sum.add(corner + centroid, area);
        }
    }
    Measure {
        area: sum.weight,
        centroid: sum.mean(),
    }
}
