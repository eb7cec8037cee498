//! The rings round the opaque pixels, and simpler rings that stay near them.

use hairline::Shape;

use super::mask::Mask;
use crate::error::Result;
use crate::limits;

pub(super) type Ring = Vec<[f64; 2]>;

/// The corners of every boundary, with the opaque side on the same hand. Pixels that touch only
/// diagonally get rings that touch, and do not cross.
pub(super) fn rings(mask: &Mask) -> Result<Vec<Ring>> {
    let (mut rings, mut count) = (Vec::new(), 0);
    let mut is_done = vec![false; (mask.width * mask.height) as usize];
    for start in (0..mask.height).flat_map(|y| (0..mask.width).map(move |x| [x, y])) {
        if is_done[(start[1] * mask.width + start[0]) as usize]
            || !mask.get(start)
            || mask.get([start[0], start[1] - 1])
        {
            continue;
        }
        // Set off along the pixel's top edge.
        let (mut ring, [mut x, mut y], mut way) = (Vec::new(), start, [1, 0]);
        loop {
            if way == [1, 0] {
                is_done[(y * mask.width + x) as usize] = true;
            }
            (x, y) = (x + way[0], y + way[1]);
            let inward = [-way[1], way[0]];
            let ahead = |side: i32| {
                mask.get([
                    x + (way[0] + side * inward[0] - 1) / 2,
                    y + (way[1] + side * inward[1] - 1) / 2,
                ])
            };
            let next = if !ahead(1) {
                inward
            } else if ahead(-1) {
                inward.map(|value| -value)
            } else {
                way
            };
            ring.extend((next != way).then_some([f64::from(x), f64::from(y)]));
            way = next;
            if ([x, y], way) == (start, [1, 0]) {
                break;
            }
        }
        count += ring.len();
        limits::check(count, limits::POINTS, "corners round the opaque pixels")?;
        rings.push(ring);
    }
    Ok(rings)
}

/// A ring within `tolerance` of this one, with some area and no crossing of its own.
pub(super) fn simplified(ring: &Ring, tolerance: f64) -> Ring {
    let area = |ring: &Ring| {
        ring.iter()
            .zip(ring.iter().cycle().skip(1))
            .map(|(a, b)| a[0] * b[1] - a[1] * b[0])
            .sum::<f64>()
    };
    let is_sound = |simple: &Ring| {
        area(simple) * area(ring) > 0.0
            && Shape::polygon(
                simple
                    .iter()
                    .map(|point| point.map(|value| value as f32))
                    .collect::<Vec<_>>(),
            )
            .is_ok()
    };
    let tolerances = std::iter::successors(Some(tolerance), |tolerance| Some(tolerance * 0.6))
        .take_while(|&tolerance| tolerance >= 0.3);
    tolerances
        .map(|tolerance| douglas_peucker(ring, tolerance))
        .find(is_sound)
        .unwrap_or_else(|| ring.clone())
}

/// Keeps the point farthest from each chord, for as long as that is too far.
fn douglas_peucker(ring: &Ring, tolerance: f64) -> Ring {
    let (mut is_kept, mut chords) = (vec![false; ring.len() + 1], vec![(0, ring.len())]);
    while let Some((from, to)) = chords.pop() {
        is_kept[from] = true;
        let (a, b) = (ring[from], ring[to % ring.len()]);
        let distance = |&index: &usize| {
            let (edge, point) = (
                [b[0] - a[0], b[1] - a[1]],
                [ring[index][0] - a[0], ring[index][1] - a[1]],
            );
            let share = ((point[0] * edge[0] + point[1] * edge[1])
                / (edge[0] * edge[0] + edge[1] * edge[1]).max(1e-9))
            .clamp(0.0, 1.0);
            (point[0] - share * edge[0]).powi(2) + (point[1] - share * edge[1]).powi(2)
        };
        // Of equally far points the middle one is taken, or a staircase would be split a step at a time.
        let rank = |index: &usize| (distance(index), -(index.abs_diff((from + to) / 2) as f64));
        let farthest = (from + 1..to).reduce(|best, next| {
            if rank(&next) > rank(&best) {
                next
            } else {
                best
            }
        });
        if let Some(middle) = farthest.filter(|index| distance(index) > tolerance * tolerance) {
            chords.extend([(from, middle), (middle, to)]);
        }
    }
    ring.iter()
        .zip(is_kept)
        .filter(|(_, is_kept)| *is_kept)
        .map(|(point, _)| *point)
        .collect()
}
