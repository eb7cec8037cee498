//! A body in the middle of a move. Its path is worked out in f64, and rounded
//! once at the end. It never writes to the world, so a trial needs no undoing.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::deflect::{Approach, Deflection, NextLeg, Steering, Walls};
use super::seam_steps::{SeamStep, SeamSteps};
use super::solids::Solids;
use crate::convex::{Line, PlacedPart};
use crate::math::tolerance::{MAX_REMAINDER_ULPS, TOUCHING, WEDGE_SEAMS, seam_height};
use crate::math::{Pose, Vec2, Vec64};
use crate::query::{
    ContactPlane, Faces, Obstacles, PairKey, SweepHit, Touch, Touches, can_rest, round_path, sweep,
    sweep_onto_faces,
};
use crate::shape::Placed;
use crate::world::BodyId;

/// The budget of one move: it ends where it is after this many straight legs.
const MAX_LEGS: usize = 512;

/// Whether the obstacle with this number gives way, when it is met at a plane
/// with this normal.
pub(super) type Yields<'a> = &'a dyn Fn(u32, Vec64) -> bool;

/// A wall that changed the mover's way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Collision {
    pub plane: ContactPlane,
    /// The share of its move that was made by then.
    pub time: f64,
    /// Where the mover was.
    pub offset: Vec64,
    /// The number of that waypoint in its path.
    pub waypoint: u32,
    pub is_bounce: bool,
}

/// The room that a mover asks of a body in its way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shove {
    pub body: BodyId,
    /// A unit vector.
    pub direction: Vec64,
    pub distance: f64,
    /// The rest of the pusher's move. Going along with that makes room too.
    pub heading: Vec64,
}

/// A move aside, to get round a corner.
#[derive(Clone, Copy)]
pub(super) struct Correction {
    /// The number of the waypoint that it ends at.
    pub waypoint: usize,
    pub shift: Vec64,
}

/// A point in a mover's past, to go back to.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    waypoints: usize,
    collisions: usize,
}

/// One or more moves of a body, one after another.
#[derive(Clone)]
pub(super) struct Mover<'a> {
    /// At its start, which is clear.
    pub shape: Placed<'a>,
    pub solids: Solids<'a>,
    /// `None` for a mover that shoves nothing.
    pub yields: Option<Yields<'a>>,
    /// The waypoints of its path, as offsets from the start.
    pub path: Vec<Vec64>,
    pub collisions: Vec<Collision>,
    /// Once there are any, it goes no farther: the move is to be planned again
    /// after they are made.
    pub shoves: Vec<Shove>,
    /// A budget for all its moves together, which a trial may lower.
    pub legs_left: usize,
    pub is_cut_short: bool,
    /// What rounding took from the body's last move, until a move takes it up.
    pub remainder: Vec64,
    /// How much farther it may be moved aside to get round corners.
    pub corner_correction: f64,
    pub corrections: Vec<Correction>,
    error_bound: f64,
}

impl<'a> Mover<'a> {
    #[inline(always)]
    pub fn new(shape: Placed<'a>, solids: Solids<'a>) -> Self {
        let mut path = Vec::with_capacity(8);
        path.push(Vec64::ZERO);
        Self {
            shape,
            solids,
            yields: None,
            path,
            collisions: Vec::new(),
            shoves: Vec::new(),
            legs_left: usize::MAX,
            is_cut_short: false,
            remainder: Vec64::ZERO,
            corner_correction: 0.0,
            corrections: Vec::new(),
            error_bound: 0.0,
        }
    }

    /// A mover for a trial. It starts here, with no past, and shoves nothing.
    pub fn fork<'b>(&self) -> Mover<'b>
    where
        'a: 'b,
    {
        let mut fork = Mover::new(self.shape, self.solids);
        fork.path.push(self.offset());
        fork
    }

    /// Where it is now, measured from its start.
    #[inline]
    pub fn offset(&self) -> Vec64 {
        self.path[self.path.len() - 1]
    }

    /// Where it is now, in the world.
    #[inline]
    pub fn position(&self) -> Vec64 {
        self.shape.pose.position64() + self.offset()
    }

    /// The height of a step that can only be rounding, where it is now.
    #[inline]
    pub fn seam_height(&self) -> f64 {
        seam_height(self.position(), self.shape.geometry.reach())
    }

    /// Bounds the error that f64 has made in its path.
    pub fn error_bound(&self) -> f64 {
        self.error_bound
    }

    #[inline]
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            waypoints: self.path.len(),
            collisions: self.collisions.len(),
        }
    }

    /// Takes back all that it did after a checkpoint.
    #[inline]
    pub fn rewind(&mut self, checkpoint: Checkpoint) {
        self.path.truncate(checkpoint.waypoints);
        self.collisions.truncate(checkpoint.collisions);
    }

    #[inline]
    pub fn collisions_since(&self, checkpoint: Checkpoint) -> &[Collision] {
        &self.collisions[checkpoint.collisions..]
    }

    /// The collisions at the place where it is now.
    pub fn collisions_here(&self) -> &[Collision] {
        let is_here = |collision: &&Collision| {
            (collision.offset - self.offset()).taxicab() <= self.seam_height()
        };
        let count = self.collisions.iter().rev().take_while(is_here).count();
        &self.collisions[self.collisions.len() - count..]
    }

    /// Takes back the collisions at the place where it is now.
    pub fn forget_collisions_here(&mut self) {
        let count = self.collisions_here().len();
        self.collisions.truncate(self.collisions.len() - count);
    }

    /// Calls `visit` with a pair of parts that touch where it is now. Its own
    /// part is placed at its start.
    pub fn with_pair(&self, key: PairKey, mut visit: impl FnMut(PlacedPart, PlacedPart)) {
        let margin = self.seam_height() as f32;
        let _ = self.solids.all_near_parts(
            self.shape,
            self.offset().round(),
            margin,
            |found, own, other| {
                if found != key {
                    return ControlFlow::Continue(());
                }
                visit(own, other);
                ControlFlow::Break(())
            },
        );
    }

    /// Makes a move in which everything is a wall. It gives `None` if the move
    /// ran to its end. Otherwise it gives the share that was left when walls
    /// stopped it, its budget ran out, or it had to wait for shoves.
    #[inline]
    pub fn go(&mut self, wanted: Vec64, steering: Steering) -> Option<f64> {
        self.advance(Approach::new(wanted, steering), None)
    }

    /// The same, but it asks for [`shoves`](Self::shoves) where bodies yield.
    #[inline]
    pub fn go_shoving(&mut self, wanted: Vec64, steering: Steering) -> Option<f64> {
        self.advance(Approach::new(wanted, steering), self.yields)
    }

    fn advance(&mut self, mut approach: Approach, yields: Option<Yields>) -> Option<f64> {
        let is_bounce = matches!(approach.steering, Steering::Bounce);
        let is_slide = matches!(approach.steering, Steering::Slide);
        let mut left = 1.0;
        let mut steps = SeamSteps::default();
        let mut faces = Faces::new();
        for leg in 0..MAX_LEGS.min(self.legs_left) {
            self.legs_left -= 1;
            if !self.shoves.is_empty() {
                return Some(left);
            }
            let rest = approach.velocity * left;
            let (line, length) = Line::of_move(self.offset(), rest);
            if length == 0.0 {
                return None;
            }
            let Some(hit) = sweep_onto_faces(self.shape, &self.solids, line, length, &mut faces)
            else {
                self.path.push(line.from + rest);
                return None;
            };
            self.path.push(line.at(hit.entry.distance));
            self.error_bound = self.error_bound.max(hit.error_bound);
            left *= 1.0 - hit.entry.distance / length;

            if self.corner_correction > 0.0
                && let Some(share) = self.slip_round(&hit, &approach, left)
            {
                left = share;
                continue;
            }

            // After the first leg the body may still be against an earlier
            // wall, which a sweep along that wall does not report.
            let is_first = leg == 0 || is_bounce;
            // A slide that a corner is still in the way of meets it on its next
            // leg.
            let may_pass_corner = || is_slide && approach.after_face(&faces[0]).is_some();
            let is_plain = is_first
                && !faces.is_empty()
                && (!hit.has_corner || may_pass_corner())
                && !faces.iter().any(|face| gives_way(yields, face));
            let velocity = if is_plain {
                steps.note_other_hit(approach.steering);
                self.record(&faces, 1.0 - left, &approach);
                approach.after_face(&faces[0])
            } else {
                self.pass_walls(&hit, &approach, left, yields, &mut steps)
            };
            match velocity {
                Some(velocity) => approach.velocity = velocity,
                None => return Some(left),
            }
        }
        self.is_cut_short = true;
        Some(left)
    }

    /// Deals with a hit at a corner, at a seam or among several walls, and
    /// gives the velocity to go on with, if there is one.
    #[inline(never)]
    fn pass_walls(
        &mut self,
        hit: &SweepHit,
        approach: &Approach,
        left: f64,
        yields: Option<Yields>,
        steps: &mut SeamSteps,
    ) -> Option<Vec64> {
        let touches = Touches::new(self.shape, &self.solids, self.offset(), Some(hit.key));
        let mut deflection = self.meet(&touches, hit, approach, left, yields);
        if let Some(next) = deflection.next
            && next.shift != Vec64::ZERO
        {
            let direction = next.velocity.normalize_or(Vec64::X);
            let step = SeamStep {
                from: self.offset(),
                shift: next.shift,
            };
            let planes = Walls::new(&touches, |_| true).planes_against(direction);
            steps.take_or_stop(step, planes, hit.entry.distance, &mut deflection);
        } else {
            steps.note_other_hit(approach.steering);
        }

        self.record(&deflection.planes, 1.0 - left, approach);
        let Some(next) = deflection.next else {
            self.rise_out_of(&deflection.planes);
            return None;
        };
        if next.shift != Vec64::ZERO {
            self.path.push(self.offset() + next.shift);
        }
        Some(next.velocity)
    }

    /// Deflects the move by all that it touches, and asks for shoves of the
    /// bodies that yield. Those are the shoves that it would take to go on as
    /// the walls alone would let it, so a crate on a slope is shoved uphill.
    ///
    /// Once a shove is asked for, the move is planned again, and the deflection
    /// is of no account. It stands if the shoves turn out to have no length.
    fn meet(
        &mut self,
        touches: &Touches,
        hit: &SweepHit,
        approach: &Approach,
        left: f64,
        yields: Option<Yields>,
    ) -> Deflection {
        let hit_pair = (hit.key, hit.entry.normal);
        let mut deflection = Walls::new(touches, |_| true).meet(approach, hit_pair);
        if !deflection
            .planes
            .iter()
            .any(|plane| gives_way(yields, plane))
        {
            return deflection;
        }
        let heading = approach.velocity.normalize_or(Vec64::X);
        let is_yielding = |part: &Touch| {
            let plane = touches
                .best_plane([part], heading)
                .unwrap_or(part.planes[0]);
            gives_way(yields, &plane)
        };
        let among_walls = Walls::new(touches, |part| !is_yielding(part)).meet(approach, hit_pair);
        let Some(NextLeg { velocity, .. }) = among_walls.next else {
            return among_walls;
        };
        for plane in
            Walls::new(touches, is_yielding).planes_against(velocity.normalize_or(Vec64::X))
        {
            let shove = self.shove_for(&plane, velocity * left);
            if shove.distance > TOUCHING * hit.error_bound {
                self.shoves.push(shove);
            }
        }
        // A body that gives way has held nothing back.
        let is_wall = |key| {
            touches
                .parts
                .iter()
                .any(|part| part.key == key && !is_yielding(part))
        };
        deflection.planes.retain(|plane| is_wall(plane.key));
        deflection
    }

    /// Whether it can slide to `goal`, which is measured from its start, in so
    /// many slides that are each aimed at it anew, and then be rounded to
    /// `position`.
    pub fn can_slide_to(&mut self, goal: Vec64, position: Vec2, slides: usize) -> bool {
        for _ in 0..slides {
            self.go(goal - self.offset(), Steering::Slide);
            if (goal - self.offset()).taxicab() <= self.seam_height() {
                // Even a rounding can take a bare point onto a segment, or past
                // it.
                return can_rest(self.shape, &self.solids, self.offset(), position);
            }
        }
        false
    }

    /// The shove that takes the body at a plane out of the way of the `rest` of
    /// a move.
    fn shove_for(&self, plane: &ContactPlane, rest: Vec64) -> Shove {
        let body = self.solids.id(plane.key.obstacle);
        let direction = -plane.normal;
        let mut distance = rest.dot(direction);

        // A body that is clipped in passing has only to leave the mover's lane.
        let across = rest.normalize_or(Vec64::X).perp();
        let across = across * direction.dot(across).signum();
        if let Ok(other) = self.solids.view.bodies.get(body) {
            let lane_edge = across.dot(self.position() + self.shape.support_point(across));
            let near_edge =
                across.dot(other.pose.position64() + other.placed().support_point(-across));
            let overlap = (lane_edge - near_edge).max(self.seam_height());
            if overlap < distance * direction.dot(across) {
                distance = overlap / direction.dot(across);
            }
        }
        Shove {
            body,
            direction,
            distance,
            heading: rest,
        }
    }

    #[inline]
    fn record(&mut self, planes: &[ContactPlane], time: f64, approach: &Approach) {
        for plane in planes {
            self.collisions.push(Collision {
                plane: *plane,
                time,
                offset: self.offset(),
                waypoint: self.path.len() as u32 - 1,
                is_bounce: matches!(approach.steering, Steering::Bounce),
            });
        }
    }

    /// Landing on a one-way platform that it has sunk in takes it back to the
    /// surface.
    #[inline]
    fn rise_out_of(&mut self, planes: &[ContactPlane]) {
        let Some(plane) = planes.iter().find(|plane| plane.is_sunk_in()) else {
            return;
        };
        let line = Line {
            from: self.offset(),
            direction: plane.normal,
        };
        if sweep(self.shape, &self.solids, line, plane.depth).is_none() {
            self.path.push(line.at(plane.depth));
        }
    }

    /// The f32 position at the end, which the exact test finds clear, and the
    /// remainder that rounding left over. If a gap is too narrow to hold any
    /// f32 position, the mover backs out of it, and may be cut short by that.
    #[inline]
    pub fn finish(&mut self) -> (Vec2, Vec2) {
        let end = self.offset();
        let waypoints_before = self.path.len();
        let solids = self.solids.held_at(self.shape, end);
        let away = self
            .collisions
            .last()
            .map_or(Vec64::ZERO, |collision| collision.plane.normal);
        let (position, path) =
            round_path(self.shape, &solids, &mut self.path, away, self.error_bound);
        let waypoints = path.len();
        self.path.truncate(waypoints);
        debug_assert!(position.is_finite());
        if self.offset() != end && self.has_given_up(end, waypoints_before) {
            self.is_cut_short = true;
            self.collisions
                .retain(|collision| (collision.waypoint as usize) < waypoints);
        }

        let rounded_off = end - (Vec64::from(position) - self.shape.pose.position64());
        let kept = |value: f64| {
            if value.abs() > self.error_bound {
                value
            } else {
                0.0
            }
        };
        let remainder = Vec64::new(kept(rounded_off.x), kept(rounded_off.y)) + self.remainder;
        (
            position,
            kept_remainder(self.shape.pose.with_position(position), remainder),
        )
    }

    /// Whether backing up from `end`, where its path had so many `waypoints`,
    /// has lost a part of the move. Backing a little out of a wedge that
    /// stopped it has not.
    fn has_given_up(&self, end: Vec64, waypoints: usize) -> bool {
        let distance = (self.offset() - end).length();
        let is_stop = |last: &Collision| last.offset == end && !last.is_bounce;
        if self.collisions.last().is_some_and(is_stop) {
            self.path.len() < waypoints && distance > WEDGE_SEAMS * self.seam_height()
        } else {
            distance > self.seam_height()
        }
    }
}

/// What a body at `pose` carries over to its next move, out of the `shortfall`
/// of its last.
#[inline]
pub(super) fn kept_remainder(pose: Pose, shortfall: Vec64) -> Vec2 {
    if shortfall.taxicab() <= MAX_REMAINDER_ULPS * pose.ulp() {
        shortfall.round()
    } else {
        Vec2::ZERO
    }
}

#[inline]
fn gives_way(yields: Option<Yields>, plane: &ContactPlane) -> bool {
    yields.is_some_and(|yields| yields(plane.key.obstacle, plane.normal))
}
