//! Area and centroid, summed round the boundary by Green's theorem.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::form::{Geometry, Shape};
use crate::convex::{Convex, Curve, PartId, Region};
use crate::math::{Vec2, Vec64};

/// Where parts may overlap, part i is grown by i + 1 times this share of the shape's reach. That is far
/// below f32 precision, and means that no two boundaries coincide and count twice.
const STAGGER: f64 = 1.0 / (1u64 << 47) as f64;

impl Shape {
    /// The area. Where the members of a compound overlap, it counts once.
    pub fn area(&self) -> f32 {
        area_and_centroid(&self.0).0 as f32
    }

    /// The centre of the area. For bare segments it is the centre of their length, and for bare points
    /// their mean.
    pub fn centroid(&self) -> Vec2 {
        let (area, centroid) = area_and_centroid(&self.0);
        if area > 0.0 {
            return centroid.round();
        }
        let (mut by_length, mut by_count) = ((0.0, Vec64::ZERO), (0.0, Vec64::ZERO));
        self.0.for_each_part(|_, part| {
            let (a, b) = (
                Vec64::from(part.point(0)),
                Vec64::from(part.point(part.len() - 1)),
            );
            let (length, middle) = ((b - a).length(), (a + b) * 0.5);
            by_length = (by_length.0 + length, by_length.1 + middle * length);
            by_count = (by_count.0 + 1.0, by_count.1 + middle);
        });
        let (weight, moment) = if by_length.0 > 0.0 {
            by_length
        } else {
            by_count
        };
        (moment * (1.0 / weight.max(f64::MIN_POSITIVE))).round()
    }
}

fn area_and_centroid(geometry: &Geometry) -> (f64, Vec64) {
    if let Some(grid) = geometry
        .as_grid()
        .filter(|grid| grid.footprint.size() == grid.cell_size)
    {
        let (cell, origin) = (Vec64::from(grid.cell_size), |[x, y]: [u32; 2]| {
            Vec64::new(f64::from(x), f64::from(y))
        });
        let stamps = grid
            .palette()
            .map(|(_, shape, _)| area_and_centroid(&shape.0));
        let tiles: Vec<(f64, Vec64)> = [(0.0, Vec64::ZERO), (cell.x * cell.y, cell * 0.5)]
            .into_iter()
            .chain(stamps)
            .collect();
        let placed = grid
            .cells()
            .map(|(at, tile)| (origin(at), tiles[usize::from(tile.0)]))
            .filter(|(_, (area, _))| *area > 0.0);
        let (area, moment) = placed.fold((0.0, Vec64::ZERO), |sum, (at, (area, centroid))| {
            (
                sum.0 + area,
                sum.1 + (Vec64::new(at.x * cell.x, at.y * cell.y) + centroid) * area,
            )
        });
        return (area, moment * (1.0 / area));
    }
    let may_overlap = match &*geometry.outlines {
        [only] => only.radius > 0.0 && only.part_count > 1,
        _ => true,
    };
    let origin = Vec64::from(geometry.bounds().center());
    let (mut area, mut moment) = (0.0, Vec64::ZERO);
    geometry.for_each_part(|id, part| {
        let curves = match part.is_thin() {
            true => Vec::new(),
            false if may_overlap => geometry.exposed_boundary(id, part),
            false => Region::of(part).boundary(0.0).collect(),
        };
        for (swept, its_moment) in curves.iter().map(|curve| curve.sweep(origin)) {
            (area, moment) = (area + swept, moment + its_moment);
        }
    });
    (area.max(0.0), origin + moment * (1.0 / area))
}

impl Geometry {
    /// The stretches of a part's boundary that no other part covers.
    pub fn exposed_boundary(&self, id: PartId, part: &Convex) -> Vec<Curve> {
        let mut others = Vec::new();
        let _ = self.search(
            part.bounds(),
            |_| true,
            |other_id, other| {
                others.extend(
                    (other_id != id && !other.is_thin()).then(|| (other_id, Region::of(other))),
                );
                ControlFlow::Continue(())
            },
        );
        others.sort_unstable_by_key(|(id, _)| *id);
        let growth = |id: PartId| {
            STAGGER
                * f64::from(self.reach())
                * (id.index()
                    + 1
                    + id.cell()
                        .map_or(0, |[x, y]| 64 * (x % 16 + y % 16 * 16) as usize))
                    as f64
        };
        let mut curves: Vec<Curve> = Region::of(part).boundary(growth(id)).collect();
        for (other_id, other) in others {
            for curve in core::mem::take(&mut curves) {
                other.cut(curve, growth(other_id), |rest| curves.push(rest));
            }
        }
        curves
    }
}
