//! Shape casts.

use core::ops::ControlFlow;

use super::along::{Blockage, first_blockage};
use super::escape::{Goal, escape};
use super::normal::common_normal;
use super::obstacles::{Obstacles, PairKey, break_if};
use super::settle::{Landing, can_rest, come_to_rest};
use crate::convex::{Course, Entry, Gap, Line, PartId, Piece};
use crate::math::{Relation, Vec2, Vec64};
use crate::shape::Placed;

/// Where a ray or a moving shape meets a target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The share of the move that was made, from 0 to 1.
    pub time: f32,
    /// The target's outward unit normal. After a start inside, it points the shortest way out.
    pub normal: Vec2,
    /// A point of the target that is touched.
    pub point: Vec2,
    /// Where the moving shape can stand, checked to be clear: start + delta × time can round into the
    /// target. For a ray it is `point`, and after a start inside it is the start.
    pub position: Vec2,
    /// Whether the two overlapped before any move. The time is 0 then.
    pub started_inside: bool,
    /// The part of the target.
    pub part: PartId,
    /// The part of the moving shape.
    pub own_part: PartId,
}

impl Hit {
    #[inline]
    pub(crate) fn new(key: PairKey, time: f64, normal: Vec64, point: Vec2, position: Vec2) -> Self {
        let (part, own_part) = (key.obstacle_part, key.mover_part);
        Self {
            time: time as f32 + 0.0,
            normal: normal.round(),
            point,
            position,
            started_inside: false,
            part,
            own_part,
        }
    }
}

/// The line of a move and its length, unless a number is not finite.
#[inline]
pub(crate) fn line_of(start: Placed, delta: Vec2) -> Option<(Line, f64)> {
    let (wide, is_finite) = (
        Vec64::from(delta),
        delta.is_finite() && start.pose.is_finite(),
    );
    is_finite.then(|| {
        (
            Line {
                from: Vec64::ZERO,
                direction: wide.normalize_or(Vec64::X),
            },
            wide.length(),
        )
    })
}

impl Placed<'_> {
    /// Moves this shape by `delta`, and tells where going on would make it overlap `target`.
    ///
    /// Grazing is free, and so is sliding along or away from a touch. A start in overlap hits at time 0.
    ///
    /// ```
    /// use hairline::{Shape, Vec2};
    ///
    /// let (ball, wall) = (Shape::circle(0.5)?, Shape::rect(0.125, 20.0)?);
    /// let hit = ball.at([0.0, 0.0]).cast([1000.0, 0.0], wall.at([500.5625, 0.0])).unwrap();
    /// assert_eq!((hit.time, hit.normal), (0.5, Vec2::new(-1.0, 0.0)));
    /// # Ok::<(), hairline::ShapeError>(())
    /// ```
    #[inline]
    pub fn cast(self, delta: impl Into<[f32; 2]>, target: Placed) -> Option<Hit> {
        match (self.as_convex(), target.as_convex()) {
            (Some(a), Some(b)) => cast_convex(self, Vec2::of(delta), target, &a, &b),
            _ => cast_unions(self, Vec2::of(delta), target),
        }
    }
}

#[inline(never)]
fn cast_unions(mover: Placed, delta: Vec2, target: Placed) -> Option<Hit> {
    cast(mover, delta, &target).map(|(_, hit)| hit)
}

/// The same as [`cast`], but nothing has to be searched for, and the one plane that is met shows most
/// positions to be clear.
#[inline(never)]
fn cast_convex(mover: Placed, delta: Vec2, target: Placed, a: &Piece, b: &Piece) -> Option<Hit> {
    // A line that passes wide of the two parts' reach is known to miss long before the kernel would say so.
    let (way, between) = (
        Vec64::from(delta),
        b.pose.position64() - a.pose.position64(),
    );
    let reach = 1.001 * f64::from(a.convex.reach() + b.convex.reach()) + 1e-9 * between.taxicab();
    if way.cross(between) * way.cross(between) > reach * reach * way.dot(way) {
        return None;
    }
    let ((line, length), noise) = (
        line_of(mover, delta).filter(|_| b.pose.is_finite())?,
        a.noise(*b),
    );
    let (entry, point) = match a.course_or_overlap(b, line, length) {
        None => return Some(convex_start_inside(a, b)),
        Some((Course::Hit(entry), point))
            if length > 0.0 && entry.distance <= length + noise / 64.0 =>
        {
            (entry, point)
        }
        Some(_) => return None,
    };
    let (start, offset) = (a.pose.position(), line.at(entry.distance.min(length)));
    let is_clear = |position: Vec2| {
        let height = entry
            .normal
            .dot(Vec64::from(position) - start.into() - offset);
        position.is_finite()
            && (height > 8.0 * noise
                || (height >= -noise && can_rest(mover, &target, offset, position)))
    };
    let landing = Landing {
        start,
        offset,
        away: entry.normal,
        noise,
    };
    let position = landing
        .off_plane()
        .or_else(|| landing.settle(is_clear))
        .unwrap_or(start);
    let normal = if entry.is_corner {
        a.corner_normal(b, offset, line.direction, entry.normal)
    } else {
        entry.normal
    };
    let point = point
        .unwrap_or_else(|| a.touching_point(b, offset, normal))
        .round();
    Some(Hit::new(
        PairKey::default(),
        (entry.distance / length).min(1.0),
        normal,
        point,
        position,
    ))
}

fn convex_start_inside(a: &Piece, b: &Piece) -> Hit {
    let (normal, start) = (
        a.push(*b).map_or(Vec64::X, |push| push.normal.into()),
        a.pose.position(),
    );
    let point = a.touching_point(b, Vec64::ZERO, normal).round();
    Hit {
        started_inside: true,
        ..Hit::new(PairKey::default(), 0.0, normal, point, start)
    }
}

/// The first hit among the obstacles, with the number of the one that is hit.
pub(crate) fn cast(mover: Placed, delta: Vec2, obstacles: &impl Obstacles) -> Option<(u32, Hit)> {
    let (line, length) = line_of(mover, delta)?;
    if obstacles.relation_to(mover) == Relation::Overlapping {
        return start_inside(mover, obstacles);
    }
    let blockage = first_blockage(mover, obstacles, line, length, |_, _, _, _| false)
        .filter(|_| length > 0.0)?;
    let (
        Blockage {
            entry: Entry { distance, .. },
            noise,
            ..
        },
        offset,
    ) = (blockage, line.at(blockage.entry.distance));
    let position = come_to_rest(mover, obstacles, &[Vec64::ZERO, offset], noise);
    let (normal, key) = normal_of(&blockage, mover, obstacles, line);
    let point = touching_point(mover, obstacles, key, offset, normal);
    Some((
        key.obstacle,
        Hit::new(key, distance / length, normal, point, position),
    ))
}

/// At a corner, the parts around it decide the normal, and which of them it belongs to.
pub(super) fn normal_of(
    blockage: &Blockage,
    mover: Placed,
    obstacles: &impl Obstacles,
    line: Line,
) -> (Vec64, PairKey) {
    let agreed = || {
        common_normal(
            mover,
            obstacles,
            line.at(blockage.entry.distance),
            line.direction,
        )
    };
    blockage
        .entry
        .is_corner
        .then(agreed)
        .flatten()
        .unwrap_or((blockage.entry.normal, blockage.key))
}

fn touching_point(
    mover: Placed,
    obstacles: &impl Obstacles,
    wanted: PairKey,
    offset: Vec64,
    normal: Vec64,
) -> Vec2 {
    let mut point = mover.pose.position64() + offset;
    let _ = obstacles.near_parts(mover, offset.round(), 0.0, |key, a, b| {
        if key == wanted {
            point = a.touching_point(&b, offset, normal);
        }
        break_if(key == wanted)
    });
    point.round()
}

/// The hit of a shape that overlaps the obstacles: with the one that it is deepest in.
pub(super) fn start_inside(mover: Placed, obstacles: &impl Obstacles) -> Option<(u32, Hit)> {
    let mut deepest: Option<(f64, PairKey)> = None;
    let _ = obstacles.near_parts(mover, Vec2::ZERO, 0.0, |key, a, b| {
        let rank = (a.relation(b) != Relation::Apart).then(|| (Gap::between(a, b).width, key));
        deepest = [deepest, rank]
            .into_iter()
            .flatten()
            .reduce(|best, next| if next < best { next } else { best });
        ControlFlow::Continue(())
    });
    let (key, mut hit) = (deepest?.1, None);
    let _ = obstacles.near(mover, Vec2::ZERO, 0.0, |number, shape| {
        if number == key.obstacle {
            hit = Some(match (mover.as_convex(), shape.as_convex()) {
                (Some(a), Some(b)) => convex_start_inside(&a, &b),
                _ => {
                    let normal = escape(mover, &shape, Goal::Push).normal;
                    let point = touching_point(mover, obstacles, key, Vec64::ZERO, normal);
                    Hit {
                        started_inside: true,
                        ..Hit::new(key, 0.0, normal, point, mover.pose.position())
                    }
                }
            });
        }
        break_if(hit.is_some())
    });
    Some((key.obstacle, hit?))
}
