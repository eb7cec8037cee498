//! A few large discs inside a concave shape. If one of them meets another shape's, the shapes overlap,
//! and none of their parts has to be read.

use alloc::vec::Vec;

use fearless_simd::{f32x8, prelude::*};

use super::outline::{Decomposed, Outline};
use crate::math::{BoxMap, Vec2, Vec64, sqrt64, with_simd};

/// The middles of this many of the largest parts are tried as centres.
const CANDIDATES: usize = 32;

/// One to a lane. A spare lane has a radius of minus infinity.
#[derive(Clone, Debug)]
pub(crate) struct Discs {
    x: [f32; 8],
    y: [f32; 8],
    radius: [f32; 8],
}

impl Discs {
    pub(super) fn inside(sources: &[Decomposed]) -> Self {
        let cores = sources
            .iter()
            .flat_map(|source| source.cores.iter().map(|core| (core, &source.outline)));
        let mut cores: Vec<_> = cores
            .map(|(core, outline)| (bulk(core, outline), core, outline))
            .collect();
        cores.sort_by(|a, b| b.0.total_cmp(&a.0));
        let largest_disc = |&(_, core, outline): &(f64, &Vec<Vec2>, &Outline)| {
            let sum = core
                .iter()
                .fold(Vec64::ZERO, |sum, &point| sum + point.into());
            let centre = (sum * (1.0 / core.len() as f64)).round();
            let room = if core.len() > 2 {
                distance_to(outline, centre.into())
            } else {
                0.0
            };
            (centre, room as f32 + outline.radius)
        };
        let mut candidates: Vec<_> = cores.iter().take(CANDIDATES).map(largest_disc).collect();

        // Each disc is the candidate that reaches farthest out of those chosen so far.
        let mut discs = Self {
            x: [0.0; 8],
            y: [0.0; 8],
            radius: [f32::NEG_INFINITY; 8],
        };
        for lane in 0..candidates.len().min(8) {
            let gain = |&(centre, radius): &(Vec2, f32)| {
                let beyond = |i: usize| {
                    (centre - Vec2::new(discs.x[i], discs.y[i])).length() - discs.radius[i]
                };
                radius + (0..lane).map(beyond).fold(radius, f32::min)
            };
            let best = (0..candidates.len()).fold(0, |best, i| {
                if gain(&candidates[i]) > gain(&candidates[best]) {
                    i
                } else {
                    best
                }
            });
            let (centre, radius) = candidates.swap_remove(best);
            (discs.x[lane], discs.y[lane], discs.radius[lane]) = (centre.x, centre.y, radius);
        }
        discs
    }

    /// Whether one of these, taken to the other shape's coordinates, surely overlaps one of its discs.
    #[inline(never)]
    pub fn overlap(&self, map: &BoxMap, other: &Self) -> bool {
        with_simd!(simd => {
            let lanes = |values: &[f32; 8]| f32x8::load_array_ref(simd, values);
            let [x, y] = map.points(lanes(&self.x), lanes(&self.y));
            let radius = lanes(&self.radius) - map.margin();
            (0..8).fold(0, |found, i| {
                let (dx, dy, reach) = (x - other.x[i], y - other.y[i], radius + other.radius[i]);
                // A square that is small enough to underflow proves nothing.
                found | ((dx * dx + dy * dy).simd_lt(reach * reach) & reach.simd_gt(1e-15)).to_bitmask()
            }) != 0
        })
    }
}

/// Roughly the area of a part.
fn bulk(core: &[Vec2], outline: &Outline) -> f64 {
    let arm = |point: Vec2| Vec64::from(point) - core[0].into();
    let twice_area: f64 = core
        .windows(2)
        .map(|ends| arm(ends[0]).cross(arm(ends[1])))
        .sum();
    0.5 * twice_area + 3.0 * f64::from(outline.radius) * f64::from(outline.radius)
}

fn distance_to(outline: &Outline, point: Vec64) -> f64 {
    let mut least = f64::INFINITY;
    for ring in outline.holes.iter().chain([&outline.points]) {
        for (&start, &end) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let (edge, arm) = (Vec64::from(end) - start.into(), point - start.into());
            let away = arm
                - edge * (arm.dot(edge) / edge.dot(edge).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            least = least.min(away.dot(away));
        }
    }
    sqrt64(least)
}
