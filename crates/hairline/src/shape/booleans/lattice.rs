//! The whole numbers that a cut is made on.
//!
//! The step is a power of two, and a result has at most 24 bits of steps. So
//! its points are exact in f32, and are on the lattice of any later cut of it,
//! whose step is the same or finer. Only a union, which can reach farther, may
//! take a coarser one.

use alloc::vec::Vec;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use super::rings::Ring;
use crate::math::{SMALLEST_F32, Vec2, Vec64};

/// Rings are cut off this many steps from the origin. That is twice as far as
/// any result reaches, and well within the 2³⁰ that `i_overlay` allows.
const LIMIT: f64 = (2u32 << f32::MANTISSA_DIGITS) as f64;

/// The directions of the four sides of that limit.
const SIDES: [Vec64; 4] = [
    Vec64::new(1.0, 0.0),
    Vec64::new(0.0, 1.0),
    Vec64::new(-1.0, 0.0),
    Vec64::new(0.0, -1.0),
];

pub(super) struct Polygon {
    pub outer: Vec<Vec2>,
    pub holes: Vec<Vec<Vec2>>,
}

#[derive(Clone, Copy)]
pub(super) struct Lattice {
    step: f64,
}

impl Lattice {
    /// The finest lattice for a result that is within these rings' box.
    pub fn around<'a>(rings: impl IntoIterator<Item = &'a Ring>) -> Self {
        let mut farthest = f64::from(SMALLEST_F32);
        for point in rings.into_iter().flatten() {
            farthest = farthest.max(point.x.abs()).max(point.y.abs());
        }
        let exponent = libm::ilogb(farthest) + 1 - f32::MANTISSA_DIGITS as i32;
        Self {
            step: libm::scalbn(1.0, exponent).max(SMALLEST_F32.into()),
        }
    }

    /// All of the lattice that is not past a line, along its `normal`.
    pub fn half_plane(self, on_line: Vec64, normal: Vec64) -> Ring {
        let square = SIDES.map(|side| (side + side.perp()) * (LIMIT * self.step));
        clipped(&square, normal, normal.dot(on_line))
    }

    pub fn overlay(self, subject: &[Ring], clip: &[Ring], rule: OverlayRule) -> Vec<Polygon> {
        let point_count = subject.iter().chain(clip).map(Vec::len).sum();
        let mut overlay = Overlay::<i32>::new(point_count);
        for (rings, role) in [(subject, ShapeType::Subject), (clip, ShapeType::Clip)] {
            for ring in rings {
                overlay.add_contour(&self.snap(ring), role);
            }
        }
        let mut polygons = Vec::new();
        for contours in overlay.overlay(rule, FillRule::NonZero) {
            let mut rings = contours.iter().map(|contour| self.unsnap(contour));
            if let Some(outer) = rings.next() {
                polygons.push(Polygon {
                    outer,
                    holes: rings.collect(),
                });
            }
        }
        polygons
    }

    fn snap(self, ring: &[Vec64]) -> Vec<IntPoint<i32>> {
        let mut ring: Ring = ring
            .iter()
            .map(|&point| point * (1.0 / self.step))
            .collect();
        for side in SIDES {
            if ring.iter().any(|point| point.dot(side) > LIMIT) {
                ring = clipped(&ring, side, LIMIT);
            }
        }
        // Clipping a very long edge can leave a point outside by a rounding.
        let whole = |value: f64| libm::round(value.clamp(-LIMIT, LIMIT)) as i32;
        ring.iter()
            .map(|point| IntPoint::new(whole(point.x), whole(point.y)))
            .collect()
    }

    fn unsnap(self, contour: &[IntPoint<i32>]) -> Vec<Vec2> {
        let points = contour
            .iter()
            .map(|point| Vec64::new(point.x.into(), point.y.into()));
        points.map(|point| (point * self.step).round()).collect()
    }
}

/// What is left of a ring where `normal`·p is at most `offset`, by the method
/// of Sutherland and Hodgman.
fn clipped(ring: &[Vec64], normal: Vec64, offset: f64) -> Ring {
    let mut kept = Vec::with_capacity(ring.len() + 1);
    for (&start, &end) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        let start_height = normal.dot(start) - offset;
        let end_height = normal.dot(end) - offset;
        if start_height <= 0.0 {
            kept.push(start);
        }
        if (start_height <= 0.0) != (end_height <= 0.0) {
            kept.push(start + (end - start) * (start_height / (start_height - end_height)));
        }
    }
    kept
}
