//! The convex hull of points, by Andrew's monotone chain with exact turns.

use alloc::vec::Vec;

use crate::math::{Vec2, orientation, stable_sort};

/// The corners of the convex hull of finite points.
///
/// They start at the least (x, y) and run from +x towards +y, so a part does
/// not depend on how its points were listed. Points in line give the two ends,
/// and equal points give one.
pub(crate) fn convex_hull(points: impl IntoIterator<Item = Vec2>) -> Vec<Vec2> {
    let mut sorted: Vec<Vec2> = points.into_iter().map(Vec2::canonical).collect();
    stable_sort(&mut sorted, |a, b| {
        a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y))
    });
    sorted.dedup();
    if sorted.len() <= 2 {
        return sorted;
    }
    let mut corners = Vec::with_capacity(sorted.len() + 1);
    // The upper chain is the lower chain of the points taken backwards.
    add_chain(&mut corners, &sorted);
    sorted.reverse();
    add_chain(&mut corners, &sorted);
    corners
}

/// Adds the half of the hull that runs from the first point to the last.
fn add_chain(corners: &mut Vec<Vec2>, sorted: &[Vec2]) {
    let start = corners.len();
    for &point in sorted {
        while let [.., a, b] = corners[start..]
            && orientation(a, b, point).is_le()
        {
            corners.pop();
        }
        corners.push(point);
    }
    // The last point starts the other chain.
    corners.pop();
}
