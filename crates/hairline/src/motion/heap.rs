//! What has to go along when a heap is moved as one.
//!
//! Shoves along the contacts' normals go to and fro in a heap, and each body is
//! reached along very many chains. If all go the same way, each has to move
//! only once: by as far as the body behind it does, less the gap between them.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::mover::Yields;
use super::nearby::Nearby;
use super::solids::Solids;
use crate::convex::{Line, Sweep};
use crate::math::tolerance::STANDING_SEAMS;
use crate::math::{Rect, Vec2, Vec64, sort_key};
use crate::query::Obstacles;
use crate::world::{BodyId, Filter, World};

/// The budget: how often one body's way is swept. The first time is enough
/// unless a body behind it has its position farther ahead.
const MAX_SWEEPS: u32 = 4;

#[derive(Default)]
struct Member {
    distance: f64,
    sweeps: u32,
    /// When its way was last swept.
    turn: u32,
}

/// A heap's move, to be worked out.
pub(super) struct Request<'a> {
    /// The body that is shoved, and how far it has to go.
    pub first: BodyId,
    pub distance: f64,
    /// A unit vector.
    pub direction: Vec64,
    pub filter: Filter<'a>,
    pub yields: Yields<'a>,
    pub max_sweeps: u32,
}

pub(super) struct Heap {
    /// Each body with its distance, from the front to the back.
    pub moves: Vec<(BodyId, f64)>,
    /// The work that it took. At the most that was allowed, the moves are
    /// shortened to what reaches no other body.
    pub sweeps: u32,
}

/// Finds the bodies that have to move. Walls are left to their moves, and so is
/// any body that overlaps something.
pub(super) fn plan(world: &World, request: &Request) -> Heap {
    let Request {
        first,
        distance,
        direction,
        ..
    } = *request;
    let mut members = BTreeMap::from([(
        first,
        Member {
            distance,
            ..Member::default()
        },
    )]);
    // The hindmost first, so that a body's distance is mostly known by its
    // turn.
    let place_in_queue = |id| {
        let position = world
            .body(id)
            .map_or(Vec64::ZERO, |body| body.pose.position64());
        (sort_key(direction.dot(position) as f32), id)
    };
    let mut queue = BTreeSet::from([place_in_queue(first)]);
    let mut turn = 0;
    while turn < request.max_sweeps
        && let Some((_, id)) = queue.pop_first()
    {
        let member = members.entry(id).or_default();
        turn += 1;
        member.turn = turn;
        member.sweeps += 1;
        let distance = member.distance;

        let Some(in_the_way) = bodies_in_the_way(world, request, id, distance) else {
            member.distance = 0.0;
            continue;
        };
        for (other, distance) in in_the_way {
            let member = members.entry(other).or_default();
            if distance > member.distance && member.sweeps < MAX_SWEEPS {
                member.distance = distance;
                queue.insert(place_in_queue(other));
            }
        }
    }

    let mut shortfall = 0.0f64;
    for (_, id) in queue {
        shortfall = shortfall.max(members[&id].distance);
    }
    let mut members = Vec::from_iter(members);
    members.sort_unstable_by_key(|(_, member)| Reverse(member.turn));
    let mut moves = Vec::with_capacity(members.len());
    for (id, member) in members {
        if member.distance > shortfall {
            moves.push((id, member.distance - shortfall));
        }
    }
    Heap {
        moves,
        sweeps: turn,
    }
}

/// The bodies that yield to one that goes so far, each with how far it has to.
/// `None` if the body is not clear to start with.
fn bodies_in_the_way(
    world: &World,
    request: &Request,
    id: BodyId,
    distance: f64,
) -> Option<Vec<(BodyId, f64)>> {
    let shape = world.body(id).ok()?.placed();
    let line = Line {
        from: Vec64::ZERO,
        direction: request.direction,
    };
    let mut nearby = Nearby::new();
    let shifts = Rect::from_corners(Vec2::ZERO, line.at(distance).round());
    let solids = Solids::new(world, id, request.filter).listed(shape, shifts, &mut nearby);
    if !solids.is_clear_at(shape, shape.pose.position()) {
        return None;
    }
    // Each goes a little farther than the one behind, which rounding takes up.
    let rounding = STANDING_SEAMS * shape.seam_height();
    let mut found = Vec::new();
    solids.parts_along(shape, line, distance, |key, a, b| {
        if let Sweep::Hit(entry) = a.sweep(&b, line, distance)
            && entry.distance < distance
            && solids.one_way_side(key, &a, &b).is_none()
            && (request.yields)(key.obstacle, entry.normal)
        {
            found.push((
                solids.id(key.obstacle),
                distance - entry.distance + rounding,
            ));
        }
        distance
    });
    Some(found)
}
