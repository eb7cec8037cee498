//! The only routine that follows a turn: which parts it brings together, when,
//! and how far they have to part to let it through.
//!
//! Conservative advancement finds the meetings on the way. It lets parts that
//! start in contact sink by a tolerance, so the end pose gets the exact test.

use alloc::vec::Vec;
use core::f64::consts::TAU;
use core::ops::ControlFlow;

use super::solids::Solids;
use crate::convex::{Gap, MovingPart, PlacedPart, time_of_impact};
use crate::math::tolerance::{SEARCH_PADDING, TURNING_MARGIN};
use crate::math::{Motion, Pose, Relation, Vec2, Vec64, stable_sort};
use crate::query::{Obstacles, PairKey, stops_turn};
use crate::shape::Placed;

/// A turn that ends with a shape and its obstacles where they are now.
#[derive(Clone, Copy)]
pub(super) enum Turn<'a> {
    /// The shape has turned from the pose `from`.
    OfShape { from: Pose, radians: f64 },
    /// The one obstacle has turned from `from`, while the shape made the move
    /// `shift`.
    OfObstacle {
        from: Placed<'a>,
        radians: f64,
        shift: Vec64,
    },
}

/// A pair of parts that a turn brings together.
#[derive(Clone, Copy, Debug)]
pub(super) struct TurnHit {
    pub key: PairKey,
    /// The share of the turn that is made by then.
    pub time: f64,
    /// Points out of the obstacle.
    pub normal: Vec64,
    /// Where they meet, in the world.
    pub point: Vec64,
    /// How far along `normal` the shape has to be moved, at the end of the
    /// turn, to be on the side that it came from. It is negative if it is there
    /// already.
    pub depth: f64,
    pub is_one_way: bool,
    /// Whether the search ran out of steps, so that they may not really meet.
    pub is_cut_short: bool,
}

/// The same end angle by less than two full turns. One whole turn is kept,
/// since it meets all that any more would.
pub(super) fn without_full_turns(radians: f32) -> f64 {
    let turn = f64::from(radians);
    if turn.abs() > 2.0 * TAU {
        libm::fmod(turn, TAU) + TAU.copysign(turn)
    } else {
        turn
    }
}

/// Every pair of parts that meet during a turn, the earliest first.
pub(super) fn turn_hits(shape: Placed, solids: &Solids, turn: Turn) -> Vec<TurnHit> {
    let travel = match turn {
        Turn::OfShape { radians, .. } => shape.swing(radians as f32),
        Turn::OfObstacle {
            from,
            radians,
            shift,
        } => from.swing(radians as f32) + shift.length() as f32,
    };
    let turning_reach = match turn {
        Turn::OfShape { .. } => shape.geometry.reach(),
        Turn::OfObstacle { from, .. } => from.geometry.reach(),
    };
    let margin = SEARCH_PADDING * travel + TURNING_MARGIN * turning_reach;
    let mut hits = Vec::new();
    let _ = solids.all_near_parts(shape, Vec2::ZERO, margin, |key, a, b| {
        let [least_gap, _] = a.gap_bounds(&b, Vec64::ZERO, margin);
        if least_gap <= margin.into() {
            hits.extend(hit_of_pair(shape, solids, key, [a, b], turn));
        }
        ControlFlow::Continue(())
    });
    stable_sort(&mut hits, |a, b| {
        a.time
            .total_cmp(&b.time)
            .then(b.depth.total_cmp(&a.depth))
            .then(a.key.cmp(&b.key))
    });
    hits
}

impl Turn<'_> {
    fn radians(self) -> f64 {
        match self {
            Self::OfShape { radians, .. } | Self::OfObstacle { radians, .. } => radians,
        }
    }

    /// Two parts as they began the turn, with their motions.
    fn starts<'p>(self, [a, b]: [PlacedPart<'p>; 2]) -> [MovingPart<'p>; 2] {
        let turning = Motion::new(Vec2::ZERO, self.radians() as f32);
        let moving = |part: PlacedPart<'p>, pose, motion| MovingPart {
            part: PlacedPart { pose, ..part },
            motion,
        };
        match self {
            Self::OfShape { from, .. } => {
                [moving(a, from, turning), moving(b, b.pose, Motion::NONE)]
            }
            Self::OfObstacle { from, shift, .. } => {
                let start = a.pose.with_position((a.pose.position64() - shift).round());
                [
                    moving(a, start, Motion::new(shift.round(), 0.0)),
                    moving(b, from.pose, turning),
                ]
            }
        }
    }
}

fn hit_of_pair(
    shape: Placed,
    solids: &Solids,
    key: PairKey,
    [a, b]: [PlacedPart; 2],
    turn: Turn,
) -> Option<TurnHit> {
    let [moving_a, moving_b] = turn.starts([a, b]);
    let impact = time_of_impact(moving_a, moving_b, 1.0);
    let (time, gap) = match impact {
        Some(impact) => (impact.time, impact.gap),
        None if a.relation(b) == Relation::Overlapping => (1.0, Gap::between(a, b)),
        None => return None,
    };

    let is_one_way = solids.one_way_side(key, &a, &b).is_some();
    // Its side is judged at the last time when they were known to be apart.
    let apart = impact.map_or(0.0, |impact| impact.time);
    if !stops_turn(solids, shape, key, [moving_a, moving_b], apart) {
        return None;
    }

    // The plane between them belongs either to the part that turns or to the
    // other. Being in front of either one is being clear.
    let mut normal = gap.normal;
    let turned_normal = normal.rotate(Vec64::from_angle((1.0 - time) * turn.radians()));
    if a.overlap_along(b, turned_normal) < a.overlap_along(b, normal) {
        normal = turned_normal;
    }
    let mut depth = a.overlap_along(b, normal);
    if a.are_both_thin(b) {
        // If they were left touching, nothing would tell which side is which.
        depth += a.seam_height(b, Vec64::ZERO);
    } else if depth <= a.f64_error_bound(b) {
        // Too close for f64 to call.
        let overlaps = a.relation(b) == Relation::Overlapping;
        depth = if overlaps {
            a.f64_error_bound(b)
        } else {
            depth.min(0.0)
        };
    }
    let is_cut_short = impact.is_some_and(|impact| impact.is_cut_short);
    Some(TurnHit {
        key,
        time,
        normal,
        point: gap.on_b,
        depth,
        is_one_way,
        is_cut_short,
    })
}
