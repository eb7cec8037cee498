use alloc::vec::Vec;

use crate::math::{Vec2, turn};

/// The corners of the convex hull of finite points, by Andrew's monotone chain with exact turns.
///
/// They start at the least (x, y) and run from +x towards +y, so a part does not depend on how its
/// points were listed. Points in line give the two ends, and equal points give one.
pub(crate) fn hull(points: impl IntoIterator<Item = Vec2>) -> Vec<Vec2> {
    let mut sorted: Vec<Vec2> = points.into_iter().map(Vec2::tidy).collect();
    sorted.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    sorted.dedup();
    if sorted.len() <= 2 {
        return sorted;
    }
    let mut corners = Vec::with_capacity(sorted.len() + 1);
    for _lower_then_upper in 0..2 {
        let start = corners.len();
        for &point in &sorted {
            while let [.., a, b] = corners[start..]
                && turn(a, b, point).is_le()
            {
                corners.pop();
            }
            corners.push(point);
        }
        corners.pop();
        sorted.reverse();
    }
    corners
}
