//! The move of one body that is shoved.

use alloc::vec::Vec;

use super::deflect::Steering;
use super::escape::Stuck;
use super::moved::Moved;
use super::mover::{Mover, Shove, Yields};
use super::nearby::{Nearby, shifts_within};
use super::overlap::MovableOverlaps;
use super::solids::Solids;
use super::start::begin_shoved;
use crate::math::tolerance::MIN_WEDGE;
use crate::math::{Vec2, Vec64};
use crate::query::round_forward;
use crate::world::{Body, BodyId, Filter, World};

/// A movable pusher squeezes a body along a wall at up to this many times its
/// own speed, which takes a crate up 60° with no loss.
pub(super) const MAX_SPEEDUP: f64 = 2.0;

/// A shove to work out.
pub(super) struct Request<'a> {
    pub shove: Shove,
    /// Whether the body goes along with its pusher, and not along the contact's
    /// normal.
    pub is_carried: bool,
    /// How often it has been shoved before in this push.
    pub repeats: u32,
    /// Whether the push is a kinematic body's.
    pub is_driven: bool,
    /// The bodies that are in its way.
    pub filter: Filter<'a>,
    pub yields: Yields<'a>,
}

pub(super) enum Plan {
    /// It is to be planned again after these shoves of its own.
    NeedsRoom {
        shoves: Vec<Shove>,
        /// The push that would first take it out of an overlap.
        freed_by: Vec2,
    },
    Ready {
        moved: Moved,
        /// The bodies that keep it from going as far as was asked, if any do.
        blockers: Vec<BodyId>,
    },
}

pub(super) struct Planning {
    pub plan: Plan,
    /// Whether the body is deep in several movable ones. The search for a way
    /// out of those takes long.
    pub is_in_several: bool,
}

/// Works out where a shove takes `body`.
pub(super) fn plan(world: &World, body: &Body, request: &Request) -> Planning {
    let shove = request.shove;
    let mut nearby = Nearby::new();
    let solids = Solids::new(world, shove.body, request.filter);
    let solids = solids.listed(body.placed(), shifts_within(shove.distance), &mut nearby);
    let mut mover = Mover::new(body.placed(), solids);
    let start = begin_shoved(&mut mover, shove.body);
    let was_clear = start.is_ok() && mover.shape.pose == body.pose;
    let is_in_several = !was_clear && MovableOverlaps::of(body.placed(), &solids).deep > 1;
    let plan = match start {
        Ok(()) => plan_from_clear(world, body, request, mover),
        Err(stuck) => plan_stuck(body, &stuck, request.yields),
    };
    Planning {
        plan,
        is_in_several,
    }
}

fn plan_stuck(body: &Body, stuck: &Stuck, yields: Yields) -> Plan {
    let shoves = stuck.shoves(yields);
    if !shoves.is_empty() {
        return Plan::NeedsRoom {
            shoves,
            freed_by: Vec2::ZERO,
        };
    }
    Plan::Ready {
        moved: Moved {
            position: body.position(),
            is_cut_short: stuck.is_cut_short,
            ..Moved::default()
        },
        blockers: [stuck.crush.pressed_by, stuck.crush.blocked_by].into(),
    }
}

/// `mover` has left any overlap.
fn plan_from_clear<'a>(
    world: &World,
    body: &Body,
    request: &Request<'a>,
    mut mover: Mover<'a>,
) -> Plan {
    let shove = request.shove;
    mover.yields = Some(request.yields);
    mover.remainder = Vec64::ZERO;

    // Leaving an overlap counts towards the shove.
    let freed_by = mover.position() - body.pose.position64();
    let mut distance = shove.distance - shove.direction.dot(freed_by);
    if distance > 0.0 {
        // On a slope, rounding can undo a shove of an ulp, so repeats grow.
        if distance < mover.seam_height() {
            distance += f64::from(request.repeats) * mover.shape.pose.ulp();
        }
        give_way(&mut mover, request, distance);
    }
    if !mover.shoves.is_empty() {
        return Plan::NeedsRoom {
            shoves: mover.shoves,
            freed_by: freed_by.round(),
        };
    }

    let mut blockers = Vec::new();
    if mover.offset().dot(shove.direction) < distance && !mover.collisions.is_empty() {
        blockers = blockers_at_end(&mover, shove.direction);
    }
    let (position, _) = mover.finish();
    Plan::Ready {
        moved: Moved::of(world, shove.body, &mover, position),
        blockers,
    }
}

/// Moves so as to gain `distance` in the direction of the shove.
fn give_way(mover: &mut Mover, request: &Request, distance: f64) {
    let Shove {
        direction, heading, ..
    } = request.shove;
    let start = mover.shape.pose;
    if request.is_carried {
        let (along, length) = (heading * (distance / heading.dot(direction))).polar();
        mover.go_shoving(round_forward(start, along, length), Steering::Straight);
        return;
    }
    let max_speedup = if request.is_driven {
        1.0 / MIN_WEDGE
    } else {
        MAX_SPEEDUP
    };
    mover.go_shoving(
        round_forward(start, direction, distance),
        Steering::Squeeze { max_speedup },
    );
}

/// The bodies that hold a mover back where it has ended. What deflected it on
/// the way may be behind it by now, and it can then be shoved again.
fn blockers_at_end(mover: &Mover, direction: Vec64) -> Vec<BodyId> {
    let mut probe = mover.fork();
    probe.yields = mover.yields;
    probe.go_shoving(direction * mover.seam_height(), Steering::Straight);
    if probe.collisions.is_empty() {
        return Vec::new();
    }
    let collisions = probe.collisions.iter().chain(mover.collisions_here());
    collisions
        .map(|collision| mover.solids.id(collision.plane.key.obstacle))
        .collect()
}
