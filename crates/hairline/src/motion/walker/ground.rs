//! What a walker can stand on: slopes within its limit, the edges of steps
//! within its step height, and a wedge that holds it from both sides.

use super::limits::Limits;
use crate::math::Vec64;
use crate::math::tolerance::STANDING_SEAMS;
use crate::motion::deflect::Steering;
use crate::motion::mover::{Collision, Mover};
use crate::query::ContactPlane;
use crate::world::BodyKind;

/// A round foot rolls down off an edge in this many straight pieces.
const ROLL_PIECES: u32 = 4;

/// Takes a mover straight down, if there is ground within `distance` or
/// within rounding, and gives that ground. Otherwise the mover stays.
#[inline]
pub(super) fn land(limits: &Limits, mover: &mut Mover, distance: f64) -> Option<Collision> {
    let checkpoint = mover.checkpoint();
    lower(limits, mover, distance);
    let ground = ground_among(limits, mover, mover.collisions_since(checkpoint));
    if ground.is_none() {
        mover.rewind(checkpoint);
    }
    ground
}

#[inline]
fn lower(limits: &Limits, mover: &mut Mover, distance: f64) {
    mover.go(limits.up * -(distance + hover(mover)), Steering::Straight);
}

/// How far above the ground rounding can have left a mover.
#[inline]
pub(super) fn hover(mover: &Mover) -> f64 {
    STANDING_SEAMS * mover.seam_height()
}

/// How much more than [`hover`] it can be above ground with this `normal`.
/// Rounding moves it sideways too, and the edge of a step can be nearly
/// upright to a round foot.
#[inline]
pub(super) fn rounding_drop(limits: &Limits, mover: &Mover, normal: Vec64) -> f64 {
    let sideways = hover(mover);
    let gradient = (normal.dot(limits.forward()) / normal.dot(limits.up)).abs();
    (sideways * gradient).min(limits.snap_distance(sideways))
}

/// Of the collisions that have just stopped a mover's descent, the one that it
/// stands on.
#[inline]
pub(super) fn ground_among(
    limits: &Limits,
    mover: &Mover,
    collisions: &[Collision],
) -> Option<Collision> {
    if let Some(floor) = widest(limits, mover, collisions, limits.up) {
        return Some(floor);
    }
    let mut below = collisions
        .iter()
        .filter(|collision| collision.plane.normal.dot(limits.up) > 0.0);
    let lean = |collision: &Collision| collision.plane.normal.dot(limits.forward());
    let is_wedged =
        collisions.iter().any(|a| lean(a) > 0.0) && collisions.iter().any(|b| lean(b) < 0.0);
    if is_wedged {
        let flatness = |collision: &Collision| collision.plane.normal.dot(limits.up);
        return below
            .copied()
            .reduce(|a, b| if flatness(&b) > flatness(&a) { b } else { a });
    }
    below
        .find(|collision| is_on_step(limits, mover, &collision.plane))
        .copied()
}

/// Of the collisions that face a way within the slope limit, the one that
/// bears most of the body. Of equals, one that can move carries the walker.
#[inline]
pub(super) fn widest(
    limits: &Limits,
    mover: &Mover,
    collisions: &[Collision],
    facing: Vec64,
) -> Option<Collision> {
    let rank = |collision: &Collision| {
        let plane = &collision.plane;
        let body = mover.solids.view.bodies.at(plane.key.obstacle);
        let can_move = body.is_some_and(|(_, body)| body.acting_kind() != BodyKind::Fixed);
        // Rounding to f32 lets equals tie.
        (
            plane.patch.length as f32,
            can_move,
            plane.normal.dot(facing) as f32,
            core::cmp::Reverse(plane.key),
        )
    };
    let mut best: Option<&Collision> = None;
    for collision in collisions {
        let is_flat_enough = limits.faces(collision.plane.normal, facing);
        if is_flat_enough && best.is_none_or(|best| rank(collision) > rank(best)) {
            best = Some(collision);
        }
    }
    best.copied()
}

/// Whether a steep plane is part of a step. A round foot meets the edge of
/// a step at a steep angle, and a slow walker lands on a leaning riser.
#[inline(never)]
fn is_on_step(limits: &Limits, mover: &Mover, plane: &ContactPlane) -> bool {
    if limits.step_height == 0.0 {
        return false;
    }
    let Some(base) = height_of_ground_below(limits, mover, plane) else {
        return false;
    };
    // A concave body can come down on a floor with a part that is higher than
    // its foot.
    if base > limits.height_of(plane) + mover.seam_height() {
        return false;
    }
    let highest = base + limits.step_height + mover.seam_height();
    limits.height_of(plane) <= highest
        && (is_edge_of_floor(limits, plane) || has_top_below(limits, mover, plane, highest))
}

fn is_edge_of_floor(limits: &Limits, plane: &ContactPlane) -> bool {
    plane
        .patch
        .corner
        .is_some_and(|sides| sides.iter().any(|&side| limits.is_floor(side.into())))
}

/// Rolls down off a steep plane for a step's height, to the next floor or edge
/// of one.
fn height_of_ground_below(limits: &Limits, mover: &Mover, from: &ContactPlane) -> Option<f64> {
    let piece = limits.up * -((limits.step_height + mover.seam_height()) / f64::from(ROLL_PIECES));
    let is_ground = |plane: &ContactPlane| {
        // Two parts can share the edge that it starts on.
        let is_elsewhere = (plane.patch.point - from.patch.point).length() > mover.seam_height();
        limits.is_floor(plane.normal)
            || (is_elsewhere
                && is_edge_of_floor(limits, plane)
                && limits.height_of(plane) <= limits.height_of(from))
    };
    // Along a plane, it loses as much height as it would in the open.
    let steer = |plane: &ContactPlane| {
        let along = piece.clipped(plane.normal);
        (!is_ground(plane)).then(|| along * (piece.dot(piece) / along.dot(piece)))
    };
    let mut trial = mover.fork();
    for _ in 0..ROLL_PIECES {
        trial.go(
            piece,
            Steering::Custom {
                goal: piece,
                steer: &steer,
            },
        );
        if let Some(ground) = trial
            .collisions
            .iter()
            .find(|collision| is_ground(&collision.plane))
        {
            return Some(limits.height_of(&ground.plane));
        }
    }
    None
}

/// Whether a steep plane leads to a floor that is no higher than `highest`.
fn has_top_below(limits: &Limits, mover: &Mover, plane: &ContactPlane, highest: f64) -> bool {
    let uphill = limits.forward() * -plane.normal.dot(limits.forward()).signum();
    let sole = mover.position() + mover.shape.support_point(-limits.up);
    let lift = highest - limits.up.dot(sole);
    // The sole has to get over the point of contact, and then over the rest of
    // the riser.
    let to_contact = uphill.dot(plane.patch.point - sole).max(0.0);
    let longest_riser = limits.step_height / limits.max_slope.gradient;
    [to_contact, to_contact + longest_riser]
        .into_iter()
        .any(|distance| {
            let mut trial = mover.fork();
            trial.go(limits.up * lift, Steering::Straight);
            trial.go(uphill * distance, Steering::Straight);
            trial.collisions.clear();
            lower(limits, &mut trial, limits.step_height);
            let top = widest(limits, &trial, &trial.collisions, limits.up);
            top.is_some_and(|top| limits.height_of(&top.plane) <= highest)
        })
}
