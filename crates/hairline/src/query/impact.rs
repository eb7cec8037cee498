//! The time of impact of two shapes that both move, and may turn.

use core::ops::ControlFlow;

use super::cast::Hit;
use super::near::near_parts;
use super::obstacles::PairKey;
use crate::convex::{Gap, Moving, PartId, first_touch};
use crate::math::{Motion, Pose, Vec2, Vec64};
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
}

impl Placed<'_> {
    /// When this shape and `other` first meet, as each makes its own [`Motion`] over the same time.
    ///
    /// If neither turns, this follows the rules of [`cast`](Self::cast). If one does, passing within a
    /// hundred-thousandth of their sizes may count as meeting.
    ///
    /// ```
    /// use hairline::{Motion, Shape};
    ///
    /// let (laser, fly) = (Shape::rect_from_corners([0.0, -0.5], [100.0, 0.5])?, Shape::circle(0.1)?);
    /// let swing = Motion::new([0.0, 0.0], 90f32.to_radians());
    /// let impact = laser.at([0.0, 0.0]).time_of_impact(swing, fly.at([60.0, 60.0]), Motion::NONE).unwrap();
    /// assert!((impact.time - 0.4955).abs() < 1e-4);
    /// # Ok::<(), hairline::ShapeError>(())
    /// ```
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
    let hit = match a.cast(
        if is_straight {
            relative.round()
        } else {
            Vec2::ZERO
        },
        b,
    ) {
        None if !is_straight => first_turning_hit(a, motion_a, b, motion_b),
        hit => hit,
    }?;
    // Rounding the two poses can put them into each other, so go back in time until it does not.
    let poses_at = |time: f64| (a.pose.after(motion_a, time), b.pose.after(motion_b, time));
    let earlier = (0..=26).map(|step| {
        f64::from(hit.time) * (1.0 - f64::from((1 << step) - 1) / f64::from((1 << 26) - 1))
    });
    let is_clear =
        |&(first, second): &(Pose, Pose)| !a.geometry.at(first).overlaps(b.geometry.at(second));
    let (pose_a, pose_b) = earlier
        .map(poses_at)
        .find(is_clear)
        .unwrap_or((a.pose, b.pose));
    let point = (Vec64::from(hit.point) + Vec64::from(motion_b.delta) * hit.time.into()).round();
    let Hit {
        time,
        normal,
        started_inside,
        own_part: part_a,
        part: part_b,
        ..
    } = hit;
    Some(Impact {
        time,
        normal,
        point,
        pose_a,
        pose_b,
        started_inside,
        part_a,
        part_b,
    })
}

fn first_turning_hit(a: Placed, motion_a: Motion, b: Placed, motion_b: Motion) -> Option<Hit> {
    let swing = |shape: Placed, motion: Motion| shape.geometry.reach() * motion.turn.abs().min(2.0);
    let halfway = motion_a.delta * 0.5 - motion_b.delta * 0.5;
    let margin = 1.001 * (halfway.length() + swing(a, motion_a) + swing(b, motion_b));
    let mut best: Option<(f64, PairKey, Gap)> = None;
    let _ = near_parts(a, b, halfway, margin.min(1e37), |a, b| {
        let key = PairKey {
            obstacle: 0,
            mover_part: a.id,
            obstacle_part: b.id,
        };
        // Each pair is followed to the end, so that its result does not hang on the order of the search.
        if let Some((time, gap)) = first_touch(
            Moving {
                piece: a,
                motion: motion_a,
            },
            Moving {
                piece: b,
                motion: motion_b,
            },
            1.0,
        ) && best.is_none_or(|best| (time, key) < (best.0, best.1))
        {
            best = Some((time, key, gap));
        }
        ControlFlow::Continue(())
    });
    best.map(|(time, key, gap)| Hit::new(key, time, gap.normal, gap.on_b.round(), Vec2::ZERO))
}
