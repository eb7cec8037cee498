//! A few large circles inside a concave shape. If one of them overlaps one of
//! another shape's, the shapes overlap, and none of their parts has to be read.

use alloc::vec::Vec;

use fearless_simd::{f32x8, prelude::*};

use super::outline::{Decomposed, Outline};
use crate::math::tolerance::MIN_SQUARABLE;
use crate::math::{BoxTransform, LANES, Vec2, Vec64, sqrt64, stable_sort, with_simd};

/// Areas only rank the parts, so this is near enough.
const ROUGH_PI: f64 = 3.0;

/// The middles of this many of the largest parts are tried as centres.
const CANDIDATES: usize = 32;

#[derive(Clone, Copy)]
struct Circle {
    centre: Vec2,
    radius: f32,
}

/// One to a lane. A spare lane has a radius of minus infinity.
#[derive(Clone, Debug)]
pub(crate) struct InnerCircles {
    x: [f32; LANES],
    y: [f32; LANES],
    radius: [f32; LANES],
}

impl InnerCircles {
    pub(super) fn new(outlines: &[Decomposed]) -> Self {
        let mut circles = Self {
            x: [0.0; LANES],
            y: [0.0; LANES],
            radius: [f32::NEG_INFINITY; LANES],
        };
        // Each is the candidate that adds most to those chosen so far.
        let mut candidates = candidates(outlines);
        for lane in 0..candidates.len().min(LANES) {
            let mut best = 0;
            for index in 1..candidates.len() {
                if circles.gain(candidates[index], lane) > circles.gain(candidates[best], lane) {
                    best = index;
                }
            }
            let circle = candidates.swap_remove(best);
            circles.x[lane] = circle.centre.x;
            circles.y[lane] = circle.centre.y;
            circles.radius[lane] = circle.radius;
        }
        circles
    }

    /// How far a circle reaches out of the first `chosen`, up to its diameter.
    fn gain(&self, circle: Circle, chosen: usize) -> f32 {
        let mut clearance = circle.radius;
        for lane in 0..chosen {
            let centre = Vec2::new(self.x[lane], self.y[lane]);
            clearance = clearance.min((circle.centre - centre).length() - self.radius[lane]);
        }
        circle.radius + clearance
    }

    /// Whether one of these, taken to the other shape's coordinates, surely
    /// overlaps one of its circles.
    #[inline(never)]
    pub fn overlap(&self, into_other: &BoxTransform, other: &Self) -> bool {
        with_simd!(simd => self.overlap_on(simd, into_other, other))
    }

    #[inline(always)]
    fn overlap_on<S: Simd>(&self, simd: S, into_other: &BoxTransform, other: &Self) -> bool {
        let x = f32x8::load_array_ref(simd, &self.x);
        let y = f32x8::load_array_ref(simd, &self.y);
        let [x, y] = into_other.apply_to_points(x, y);
        // The margin covers all rounding, so shrinking by it leaves no doubt.
        let radius = f32x8::load_array_ref(simd, &self.radius) - into_other.margin();

        let mut found = 0;
        for lane in 0..LANES {
            let dx = x - other.x[lane];
            let dy = y - other.y[lane];
            let radii = radius + other.radius[lane];
            let overlaps = (dx * dx + dy * dy).simd_lt(radii * radii);
            // A square that is small enough to underflow proves nothing.
            found |= (overlaps & radii.simd_gt(MIN_SQUARABLE)).to_bitmask();
        }
        found != 0
    }
}

/// The largest circle about the middle of each of the largest parts.
fn candidates(outlines: &[Decomposed]) -> Vec<Circle> {
    let mut parts = Vec::new();
    for Decomposed { outline, cores } in outlines {
        for core in cores {
            parts.push((rough_area(core, outline.radius), core, outline));
        }
    }
    stable_sort(&mut parts, |a, b| b.0.total_cmp(&a.0));
    parts.truncate(CANDIDATES);

    let mut circles = Vec::with_capacity(parts.len());
    for (_, core, outline) in parts {
        let centre = Vec64::mean(core.iter().copied()).round();
        // The middle of a point or a segment is on the outline.
        let room = if core.len() > 2 {
            distance_to(outline, centre.into())
        } else {
            0.0
        };
        let radius = room as f32 + outline.radius;
        circles.push(Circle { centre, radius });
    }
    circles
}

/// The area of the core, and about that of a circle of the radius.
fn rough_area(core: &[Vec2], radius: f32) -> f64 {
    let origin = Vec64::from(core[0]);
    let mut twice_area = 0.0;
    for edge in core.windows(2) {
        twice_area += (Vec64::from(edge[0]) - origin).cross(Vec64::from(edge[1]) - origin);
    }
    0.5 * twice_area + ROUGH_PI * f64::from(radius) * f64::from(radius)
}

/// The distance from a point to the nearest edge of a closed outline.
fn distance_to(outline: &Outline, point: Vec64) -> f64 {
    let mut least_squared = f64::INFINITY;
    for ring in outline.rings() {
        for (&start, &end) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let edge = Vec64::from(end) - start.into();
            let away = (point - start.into()).away_from_segment(edge);
            least_squared = least_squared.min(away.dot(away));
        }
    }
    sqrt64(least_squared)
}
