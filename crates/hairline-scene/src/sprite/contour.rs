//! The rings round the opaque pixels, and simpler rings that stay near them.

use hairline::Shape;

use super::mask::Mask;
use crate::error::Result;
use crate::limits::CORNERS;

pub(super) type Ring = Vec<[f64; 2]>;

/// A tolerance below this leaves a ring of pixels as it is.
pub(super) const FINEST_TOLERANCE: f64 = 0.3;

/// The share of the tolerance that is tried next, when a simpler ring is not
/// sound.
const RETRY: f64 = 0.6;

const RIGHT: [i32; 2] = [1, 0];

/// The corners of every boundary, with the opaque side on the same hand. Pixels
/// that touch only diagonally get rings that touch, and do not cross.
pub(super) fn rings(mask: &Mask) -> Result<Vec<Ring>> {
    let mut rings = Vec::new();
    let mut corners = 0;
    // Every ring runs along the top edge of some pixel.
    let mut is_top_done = vec![false; (mask.width * mask.height) as usize];
    for y in 0..mask.height {
        for x in 0..mask.width {
            let has_top_edge = mask.get([x, y]) && !mask.get([x, y - 1]);
            if has_top_edge && !is_top_done[(y * mask.width + x) as usize] {
                let ring = follow(mask, [x, y], &mut is_top_done);
                CORNERS.spend(&mut corners, ring.len())?;
                rings.push(ring);
            }
        }
    }
    Ok(rings)
}

/// The ring that sets off along a pixel's top edge.
fn follow(mask: &Mask, start: [i32; 2], is_top_done: &mut [bool]) -> Ring {
    let mut ring = Vec::new();
    let mut at = start;
    let mut heading = RIGHT;
    loop {
        if heading == RIGHT {
            is_top_done[(at[1] * mask.width + at[0]) as usize] = true;
        }
        at = [at[0] + heading[0], at[1] + heading[1]];
        let next = next_heading(mask, at, heading);
        if next != heading {
            ring.push(at.map(f64::from));
        }
        heading = next;
        if at == start && heading == RIGHT {
            return ring;
        }
    }
}

/// The way on from a corner, by the two pixels that are ahead of it.
fn next_heading(mask: &Mask, at: [i32; 2], heading: [i32; 2]) -> [i32; 2] {
    let inward = [-heading[1], heading[0]];
    let outward = [heading[1], -heading[0]];
    // A pixel goes by its top left corner.
    let is_opaque_ahead =
        |side: [i32; 2]| mask.get([0, 1].map(|i| at[i] + (heading[i] + side[i] - 1) / 2));
    if !is_opaque_ahead(inward) {
        inward
    } else if is_opaque_ahead(outward) {
        outward
    } else {
        heading
    }
}

/// A ring within `tolerance` of this one, with some area and no crossing of its
/// own.
pub(super) fn simplified(ring: &Ring, mut tolerance: f64) -> Ring {
    while tolerance >= FINEST_TOLERANCE {
        let simple = douglas_peucker(ring, tolerance);
        let points = simple.iter().map(|point| point.map(|value| value as f32));
        let winds_alike = twice_area(&simple) * twice_area(ring) > 0.0;
        if winds_alike && Shape::polygon(points.collect::<Vec<_>>()).is_ok() {
            return simple;
        }
        tolerance *= RETRY;
    }
    ring.clone()
}

fn twice_area(ring: &Ring) -> f64 {
    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
    edges.map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum()
}

/// Keeps the point farthest from each chord, for as long as that is too far.
fn douglas_peucker(ring: &Ring, tolerance: f64) -> Ring {
    let mut kept = Vec::new();
    // The chord that is next along the ring is last.
    let mut chords = vec![[0, ring.len()]];
    while let Some([from, to]) = chords.pop() {
        match farthest_between(ring, from, to) {
            Some((index, squared)) if squared > tolerance * tolerance => {
                chords.extend([[index, to], [from, index]]);
            }
            _ => kept.push(ring[from]),
        }
    }
    kept
}

/// The point that is farthest from a chord, and the square of its distance. Of
/// equally far points the middle one is taken, or a staircase would be split a
/// step at a time.
fn farthest_between(ring: &Ring, from: usize, to: usize) -> Option<(usize, f64)> {
    let off_middle = |index: usize| index.abs_diff((from + to) / 2);
    let mut farthest = None;
    for index in from + 1..to {
        let squared = squared_distance(ring[index], ring[from], ring[to % ring.len()]);
        let is_farther = farthest.is_none_or(|(best, most)| {
            squared > most || (squared == most && off_middle(index) < off_middle(best))
        });
        if is_farther {
            farthest = Some((index, squared));
        }
    }
    farthest
}

/// From a point to the segment from `a` to `b`, which may be one point.
fn squared_distance(point: [f64; 2], a: [f64; 2], b: [f64; 2]) -> f64 {
    let dot = |u: [f64; 2], v: [f64; 2]| u[0] * v[0] + u[1] * v[1];
    let edge = [b[0] - a[0], b[1] - a[1]];
    let offset = [point[0] - a[0], point[1] - a[1]];
    let share = if a == b {
        0.0
    } else {
        (dot(offset, edge) / dot(edge, edge)).clamp(0.0, 1.0)
    };
    let rest = [offset[0] - share * edge[0], offset[1] - share * edge[1]];
    dot(rest, rest)
}
