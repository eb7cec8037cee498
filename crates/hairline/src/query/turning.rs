//! The first hit of shapes that turn.
//!
//! Following one pair of parts through a turn is dear, and a wide turn passes
//! very many. So the time is halved until few pairs come near each other in one
//! span of it. The spans are taken in order, up to the first that has a hit.

use alloc::collections::BTreeSet;
use core::ops::ControlFlow;

use super::obstacles::{Obstacles, PairKey};
use super::one_way::stops_turn;
use crate::convex::{MovingPart, PlacedPart, TimeOfImpact, time_of_impact};
use crate::math::tolerance::{MAX_BOX_MARGIN, SEARCH_PADDING, TURNING_MARGIN};
use crate::math::{Motion, Vec64, break_if};
use crate::shape::Placed;

/// A span is halved if it has more new pairs than this.
const FEW_PAIRS: usize = 4;

/// No span is shorter than this, since a face may meet many parts at once.
const SHORTEST_SPAN: f64 = 1.0 / 1024.0;

/// How all the obstacles move.
#[derive(Clone, Copy, Default)]
pub(super) struct ObstacleMotion {
    pub motion: Motion,
    /// What they turn about, and how far they reach from there.
    pub pivot: Vec64,
    pub reach: f32,
}

/// The first pair of parts to meet. Of equals, it is the one with the lowest
/// key.
pub(super) fn first_turning_hit(
    mover: Placed,
    motion: Motion,
    obstacles: &impl Obstacles,
    theirs: ObstacleMotion,
) -> Option<(TimeOfImpact, PairKey)> {
    let mut search = Search {
        mover,
        motion,
        obstacles,
        theirs,
        followed: BTreeSet::new(),
        first: None,
    };
    search.search_span(0.0, 1.0);
    search.first
}

struct Search<'a, O> {
    mover: Placed<'a>,
    motion: Motion,
    obstacles: &'a O,
    theirs: ObstacleMotion,
    /// The pairs that earlier spans have followed to the end of the time.
    followed: BTreeSet<PairKey>,
    first: Option<(TimeOfImpact, PairKey)>,
}

/// The mover in the middle of a span, as the obstacles see it.
#[derive(Clone, Copy)]
struct Span<'a> {
    /// Turned, but not moved.
    mover: Placed<'a>,
    shift: Vec64,
    /// Parts that are farther apart than this do not meet within the span.
    margin: f32,
}

impl<'a, O: Obstacles> Search<'a, O> {
    fn search_span(&mut self, from: f64, to: f64) {
        if self.first.is_some_and(|(first, _)| first.time < from) {
            return;
        }
        let span = self.span(from, to);
        let mut count = 0;
        let _ = span.near_parts(self.obstacles, |key, _, _| {
            count += usize::from(!self.followed.contains(&key));
            break_if(count > FEW_PAIRS)
        });
        if count > FEW_PAIRS && to - from > SHORTEST_SPAN {
            let middle = 0.5 * (from + to);
            self.search_span(from, middle);
            self.search_span(middle, to);
        } else if count > 0 {
            let _ = span.near_parts(self.obstacles, |key, a, b| {
                if !self.followed.contains(&key) {
                    self.follow(key, a, b);
                    // The last span need not note it, so two convex shapes
                    // allocate nothing.
                    if to < 1.0 {
                        self.followed.insert(key);
                    }
                }
                ControlFlow::Continue(())
            });
        }
    }

    fn span(&self, from: f64, to: f64) -> Span<'a> {
        let ObstacleMotion {
            motion: other,
            pivot,
            reach,
        } = self.theirs;
        let own_reach = self.mover.geometry.reach();
        let time = 0.5 * (from + to);
        let velocity = Vec64::from(self.motion.delta) - other.delta.into();
        let turns = [self.motion.turn, other.turn].map(f64::from);

        let mut shift = velocity * time;
        if other.turn != 0.0 {
            let from_pivot = self.mover.pose.position64() - pivot;
            shift = (from_pivot + shift).unrotate(Vec64::from_angle(turns[1] * time)) - from_pivot;
        }
        // A turn moves a point by its arc, and never by more than a diameter.
        let half = 0.5 * (to - from);
        let swing = |turn: f64, reach: f32| f64::from(reach) * (turn.abs() * half).min(2.0);
        let travel = velocity.length() * half + swing(turns[0], own_reach) + swing(turns[1], reach);
        let margin = SEARCH_PADDING * travel as f32 + TURNING_MARGIN * (own_reach + reach);
        let pose = self.mover.pose.turned((turns[0] - turns[1]) * time);
        Span {
            mover: self.mover.geometry.at(pose),
            shift,
            margin: margin.min(MAX_BOX_MARGIN),
        }
    }

    fn follow(&mut self, key: PairKey, a: PlacedPart, b: PlacedPart) {
        let pair = [
            MovingPart {
                part: self.mover.place(a.id, a.convex),
                motion: self.motion,
            },
            MovingPart {
                part: b,
                motion: self.theirs.motion,
            },
        ];
        let latest = self.first.map_or(1.0, |(first, _)| first.time);
        if let Some(impact) = time_of_impact(pair[0], pair[1], latest)
            && self
                .first
                .is_none_or(|(best, best_key)| (impact.time, key) < (best.time, best_key))
            && stops_turn(self.obstacles, self.mover, key, pair, impact.time)
        {
            self.first = Some((impact, key));
        }
    }
}

impl Span<'_> {
    /// Visits the pairs of parts that may meet within it.
    fn near_parts(
        self,
        obstacles: &impl Obstacles,
        mut visit: impl FnMut(PairKey, PlacedPart, PlacedPart) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        obstacles.all_near_parts(self.mover, self.shift.round(), self.margin, |key, a, b| {
            let [least_gap, _] = a.gap_bounds(&b, self.shift, self.margin);
            if least_gap > self.margin.into() {
                return ControlFlow::Continue(());
            }
            visit(key, a, b)
        })
    }
}
