//! The boundary of a union of parts, without the seams between them.

use alloc::vec::Vec;
use core::mem;
use core::ops::ControlFlow;

use super::geometry::Geometry;
use crate::convex::{Convex, Curve, PartId, Region};
use crate::math::stable_sort;
use crate::math::tolerance::BOUNDARY_STAGGER;

/// In a grid, the stagger repeats after this many cells each way, and has this
/// many steps for each cell. That tells neighbours apart, and keeps the largest
/// stagger far below f32 precision.
const PERIOD: u32 = 16;
const PARTS_PER_CELL: usize = 64;

impl Geometry {
    /// The stretches of a part's boundary that no other part covers.
    pub fn exposed_boundary(&self, id: PartId, part: &Convex) -> Vec<Curve> {
        let mut others = Vec::new();
        let _ = self.search(part.bounds(), |other_id, other| {
            if other_id != id && !other.is_thin() {
                others.push((other_id, Region::of(other)));
            }
            ControlFlow::Continue(())
        });
        stable_sort(&mut others, |a, b| a.0.cmp(&b.0));

        let mut curves: Vec<Curve> = Region::of(part).boundary(self.stagger(id)).collect();
        for (other_id, other) in others {
            for curve in mem::take(&mut curves) {
                other.cut(curve, self.stagger(other_id), |rest| curves.push(rest));
            }
        }
        curves
    }

    /// A tiny growth that differs between any two parts that are near each
    /// other.
    fn stagger(&self, id: PartId) -> f64 {
        let of_cell = match id.cell() {
            Some([x, y]) => PARTS_PER_CELL * (x % PERIOD + y % PERIOD * PERIOD) as usize,
            None => 0,
        };
        let steps = id.index() + 1 + of_cell;
        BOUNDARY_STAGGER * f64::from(self.reach()) * steps as f64
    }
}
