//! The time of impact of two shapes that both move, and may turn.

use super::cast::{Hit, cast};
use super::obstacles::Obstacles;
use super::rounding::last_clear_time;
use super::turning::{ObstacleMotion, first_turning_hit};
use crate::convex::PartId;
use crate::math::{Motion, Pose, Relation, Vec2, Vec64};
use crate::shape::Placed;

/// When and where two moving shapes `a` and `b` meet.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The share of both motions that was made, from 0 to 1.
    pub time: f32,
    /// The outward unit normal of `b`.
    pub normal: Vec2,
    /// The point of `b` that is touched, where it is at that time.
    pub point: Vec2,
    /// Where `a` is then. The two poses are checked to be clear of each other.
    pub pose_a: Pose,
    /// Where `b` is then.
    pub pose_b: Pose,
    /// Whether the two overlapped before any move. The time is 0 then.
    pub started_inside: bool,
    /// The part of `a`.
    pub part_a: PartId,
    /// The part of `b`.
    pub part_b: PartId,
    /// Whether the search ran out of its budget at this time, which takes
    /// thousands of steps a radian. The two do not meet any earlier.
    pub is_cut_short: bool,
}

impl Placed<'_> {
    /// When this shape and `other` first meet, as each makes its own [`Motion`]
    /// over the same time.
    ///
    /// ```
    /// use hairline::{Motion, Shape};
    ///
    /// let laser = Shape::rect_from_corners([0.0, -0.5], [100.0, 0.5])?;
    /// let fly = Shape::circle(0.1)?;
    /// let swing = Motion::new([0.0, 0.0], 90f32.to_radians());
    /// let impact = laser
    ///     .at([0.0, 0.0])
    ///     .time_of_impact(swing, fly.at([60.0, 60.0]), Motion::NONE)
    ///     .unwrap();
    /// assert!((impact.time - 0.4955).abs() < 1e-4);
    /// # Ok::<(), hairline::ShapeError>(())
    /// ```
    ///
    /// If neither turns, this follows the rules of [`cast`](Self::cast). If one
    /// does, passing within a hundred-thousandth of their sizes may count as
    /// meeting.
    pub fn time_of_impact(
        self,
        motion: impl Into<Motion>,
        other: Placed,
        other_motion: impl Into<Motion>,
    ) -> Option<Impact> {
        impact(self, motion.into(), other, other_motion.into())
    }
}

fn impact(a: Placed, motion_a: Motion, b: Placed, motion_b: Motion) -> Option<Impact> {
    if !(motion_a.is_finite() && motion_b.is_finite()) {
        return None;
    }
    let is_straight = motion_a.turn == 0.0 && motion_b.turn == 0.0;
    let relative = Vec64::from(motion_a.delta) - motion_b.delta.into();
    // Without a turn, this is a cast by the relative move. With one, a cast by
    // nothing still finds a start in overlap.
    let delta = if is_straight {
        relative.round()
    } else {
        Vec2::ZERO
    };
    let (hit, is_cut_short) = match a.cast(delta, b) {
        Some(hit) => (hit, false),
        None if is_straight => return None,
        None => {
            let theirs = ObstacleMotion {
                motion: motion_b,
                pivot: b.pose.position64(),
                reach: b.geometry.reach(),
            };
            turning_hit(a, motion_a, &b, theirs)?
        }
    };

    // The poses at the time of impact are rounded, and may overlap.
    let clear_time = last_clear_time(hit.time.into(), |time| {
        let moved_a = a.geometry.at(a.pose.after(motion_a, time));
        let moved_b = b.geometry.at(b.pose.after(motion_b, time));
        !moved_a.overlaps(moved_b)
    });
    let point = Vec64::from(hit.point) + Vec64::from(motion_b.delta) * hit.time.into();
    Some(Impact {
        time: hit.time,
        normal: hit.normal,
        point: point.round(),
        pose_a: a.pose.after(motion_a, clear_time),
        pose_b: b.pose.after(motion_b, clear_time),
        started_inside: hit.started_inside,
        part_a: hit.own_part,
        part_b: hit.part,
        is_cut_short,
    })
}

/// Where a shape that moves and turns first meets obstacles that stand still.
pub(crate) fn sweep_turning(
    mover: Placed,
    motion: Motion,
    obstacles: &impl Obstacles,
) -> Option<Hit> {
    if motion.turn == 0.0 {
        return cast(mover, motion.delta, obstacles).map(|(_, hit)| hit);
    }
    // A cast by nothing finds a start in overlap.
    if let Some((_, hit)) = cast(mover, Vec2::ZERO, obstacles) {
        return Some(hit);
    }
    let (hit, _) = turning_hit(mover, motion, obstacles, ObstacleMotion::default())?;
    let pose_at = |time| mover.pose.after(motion, time);
    let clear_time = last_clear_time(hit.time.into(), |time| {
        obstacles.relation_to(mover.geometry.at(pose_at(time))) != Relation::Overlapping
    });
    Some(Hit {
        position: pose_at(clear_time).position(),
        ..hit
    })
}

/// The hit, and whether the budget ran out there.
fn turning_hit(
    a: Placed,
    motion: Motion,
    obstacles: &impl Obstacles,
    theirs: ObstacleMotion,
) -> Option<(Hit, bool)> {
    let (impact, key) = first_turning_hit(a, motion, obstacles, theirs)?;
    let point = impact.gap.on_b.round();
    let hit = Hit::new(key, impact.time, impact.gap.normal, point, Vec2::ZERO);
    Some((hit, impact.is_cut_short))
}
