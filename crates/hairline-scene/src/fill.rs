//! The area that rings wind round, when they may cross themselves and each
//! other.

use hairline::{Pose, Shape, ShapeError};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

/// Points land on this many steps to a pixel, or on fewer if they are far out.
const FINEST_SCALE: f64 = 256.0;

/// An f32 holds every whole number of steps up to this.
const MAX_STEPS: f64 = (1u32 << f32::MANTISSA_DIGITS) as f64;

/// The shape that the rings fill, unless it has no area.
///
/// Crossings are resolved on whole numbers that are exact in f32. Rounding them
/// afterwards could make the outline cross itself again.
pub(crate) fn filled(rings: &[Vec<[f64; 2]>]) -> Result<Option<Shape>, ShapeError> {
    let coordinates = rings.iter().flatten().flatten();
    let farthest = coordinates.map(|value| value.abs()).fold(0.0, f64::max);
    debug_assert!(farthest.is_finite());
    let mut scale = FINEST_SCALE;
    while farthest * scale > MAX_STEPS {
        scale /= 2.0;
    }

    let snap = |value: f64| (value * scale).round() as i32;
    let mut overlay = Overlay::<i32>::new(rings.iter().map(Vec::len).sum());
    for ring in rings {
        let points = ring.iter().map(|&[x, y]| IntPoint::new(snap(x), snap(y)));
        overlay.add_contour(&points.collect::<Vec<_>>(), ShapeType::Subject);
    }

    let unsnap = |ring: &Vec<IntPoint<i32>>| -> Vec<[f32; 2]> {
        let in_pixels = |steps: i32| (f64::from(steps) / scale) as f32;
        ring.iter()
            .map(|point| [point.x, point.y].map(in_pixels))
            .collect()
    };
    let mut islands = Vec::new();
    for island in overlay.overlay(OverlayRule::Subject, FillRule::NonZero) {
        if let Some((outer, holes)) = island.split_first() {
            islands.push(Shape::polygon_with_holes(
                unsnap(outer),
                holes.iter().map(unsnap),
            )?);
        }
    }
    if islands.is_empty() {
        return Ok(None);
    }
    Shape::compound(islands.iter().map(|island| island.at(Pose::IDENTITY))).map(Some)
}

/// How many pairs of a ring's edges could cross, going by their spans along x
/// or along y, whichever gives fewer.
pub(crate) fn edge_pairs(ring: &[[f64; 2]]) -> usize {
    overlapping_spans(ring, 0).min(overlapping_spans(ring, 1))
}

fn overlapping_spans(ring: &[[f64; 2]], axis: usize) -> usize {
    let mut spans = Vec::with_capacity(ring.len());
    for (from, to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        spans.push([from[axis].min(to[axis]), from[axis].max(to[axis])]);
    }
    spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let mut count = 0usize;
    for (index, &[_, end]) in spans.iter().enumerate() {
        let later = spans[index + 1..].partition_point(|&[start, _]| start <= end);
        count = count.saturating_add(later);
    }
    count
}
