//! Ray casts.

use super::along::Blockage;
use super::cast::{Hit, line_of, normal_of, start_inside};
use super::obstacles::Obstacles;
use crate::convex::{Convex, Piece, Sighting};
use crate::math::{Pose, Relation, Vec2, Vec64};
use crate::shape::{Geometry, Placed};

impl Placed<'_> {
    /// Where a ray from `origin` to `origin + delta` first touches this shape.
    ///
    /// Whether it hits is exact, so it cannot slip through a corner or along a seam. From inside, or from
    /// the outline, it hits at time 0.
    pub fn raycast(self, origin: impl Into<[f32; 2]>, delta: impl Into<[f32; 2]>) -> Option<Hit> {
        raycast(Vec2::of(origin), Vec2::of(delta), &self).map(|(_, hit)| hit)
    }
}

/// The first hit among the obstacles, with the number of the one that is hit.
pub(crate) fn raycast(origin: Vec2, delta: Vec2, obstacles: &impl Obstacles) -> Option<(u32, Hit)> {
    let point = Geometry::point();
    let start = point.at(Pose::from(origin));
    let (line, length) = line_of(start, delta)?;
    let (mut best, mut limit) = (None, length);
    obstacles.parts_along(start, line, length, |key, point, part| {
        let entry = match point.sighting(&part, line.direction, length) {
            Sighting::Hit(entry) => Some(entry),
            Sighting::Doubtful(entry) => touches(point, delta, part).then_some(entry),
            Sighting::Miss => None,
        };
        if let Some(entry) = entry {
            limit = Blockage {
                entry,
                key,
                noise: 0.0,
                plain_point: None,
            }
            .compete(&mut best, length);
        }
        limit + point.noise(part)
    });
    let blockage = best?;
    if blockage.entry.distance == 0.0 && obstacles.relation_to(start) == Relation::Overlapping {
        return start_inside(start, obstacles).map(|(number, hit)| {
            (
                number,
                Hit {
                    point: origin,
                    ..hit
                },
            )
        });
    }
    let (normal, key) = normal_of(&blockage, start, obstacles, line);
    let point = (Vec64::from(origin) + line.at(blockage.entry.distance)).round();
    let time = if length > 0.0 {
        blockage.entry.distance / length
    } else {
        0.0
    };
    Some((key.obstacle, Hit::new(key, time, normal, point, point)))
}

/// The ray is exactly the segment from (0, 0) to `delta`, placed at its origin.
#[cold]
fn touches(origin: Piece, delta: Vec2, part: Piece) -> bool {
    let ends = [Vec2::ZERO, delta];
    let ray = Convex::new(&ends[..1 + usize::from(delta != Vec2::ZERO)], 0.0);
    Piece::whole(&ray, origin.pose).exact_relation(part) != Relation::Apart
}
