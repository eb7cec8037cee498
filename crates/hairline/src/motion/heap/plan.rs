//! Which bodies of a heap have to go along, and how far.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::ControlFlow;

use super::neighbours::{List, Neighbours, StraightPath};
use crate::convex::{CircleDifference, PlacedPart, Sweep};
use crate::math::tolerance::STANDING_SEAMS;
use crate::math::{Relation, Vec64, break_if, sort_key};
use crate::motion::solids::Solids;
use crate::world::{Body, BodyId, BodyMap, Filter, World};

/// The budget: how often one body's path is swept. The first time is enough
/// unless a body behind it has its position farther ahead.
const MAX_SWEEPS_PER_BODY: u8 = 4;

/// A heap's move, to be worked out.
pub(in crate::motion) struct Request<'a> {
    /// The bodies that are shoved, each with how far it has to go.
    pub shoved: &'a [(BodyId, f64)],
    /// A unit vector.
    pub direction: Vec64,
    pub filter: Filter<'a>,
    /// Whether a body in the way goes along.
    pub yields: &'a dyn Fn(BodyId, &Body) -> bool,
    pub max_sweeps: u32,
}

pub(in crate::motion) struct Heap {
    pub(super) direction: Vec64,
    members: BodyMap<Member>,
    pub(super) neighbours: Neighbours,
    /// Whether a body may have come into a member's path that its list lacks.
    pub(super) are_lists_stale: bool,
    /// The body of each sweep, in order.
    swept: Vec<BodyId>,
    /// What every move is shortened by, so that it reaches no body whose path
    /// the budget has left unswept.
    shortfall: f64,
}

#[derive(Default)]
struct Member {
    distance: f64,
    sweeps: u8,
    /// Its last place in [`Heap::swept`].
    last_sweep: u32,
    is_queued: bool,
    neighbours: Option<List>,
}

impl Heap {
    /// Finds the bodies that have to move. Walls are ignored here, and stop the
    /// moves later. A member that starts in an overlap stays where it is, and
    /// passes nothing on.
    pub fn plan(world: &World, request: &Request) -> Self {
        let distances = request.shoved.iter().map(|&(_, distance)| distance);
        let longest = distances.fold(0.0, f64::max);
        let mut heap = Self {
            direction: request.direction,
            members: BodyMap::default(),
            neighbours: Neighbours::new(request.direction, longest),
            are_lists_stale: false,
            swept: Vec::new(),
            shortfall: 0.0,
        };
        let mut queue = Queue::new(request.direction);
        let mut in_the_way = request.shoved.to_vec();
        loop {
            for (id, distance) in in_the_way.drain(..) {
                let member = heap.members.get_or_default(id);
                if distance <= member.distance || member.sweeps == MAX_SWEEPS_PER_BODY {
                    continue;
                }
                member.distance = distance;
                if !member.is_queued {
                    member.is_queued = true;
                    queue.push(world, id);
                }
            }
            if heap.sweeps() < request.max_sweeps
                && let Some(id) = queue.pop(world)
            {
                heap.sweep_member(world, request, id, &mut in_the_way);
            } else {
                break;
            }
        }
        while let Some(id) = queue.pop(world) {
            let unswept = heap.members.get_or_default(id);
            heap.shortfall = heap.shortfall.max(unswept.distance);
        }
        heap
    }

    /// The work that it took.
    pub fn sweeps(&self) -> u32 {
        self.swept.len() as u32
    }

    /// Fills `in_the_way` with the bodies that yield to a member, each with how
    /// far it has to go.
    fn sweep_member(
        &mut self,
        world: &World,
        request: &Request,
        id: BodyId,
        in_the_way: &mut Vec<(BodyId, f64)>,
    ) {
        debug_assert!(in_the_way.is_empty());
        let member = self.members.get_or_default(id);
        member.last_sweep = self.swept.len() as u32;
        member.sweeps += 1;
        member.is_queued = false;
        self.swept.push(id);
        let Ok(shape) = world.body(id).map(Body::placed) else {
            return;
        };

        let solids = Solids::new(world, id, request.filter);
        let path = StraightPath::new(id, shape, self.direction, member.distance);
        member.neighbours = self.neighbours.list(&solids, &path);
        // Each goes a little farther than the one behind, so that there is
        // room for that one after both positions are rounded.
        let rounding = STANDING_SEAMS * shape.seam_height();
        let search = self.neighbours.pairs_along(
            &solids,
            member.neighbours.as_ref(),
            &path,
            #[inline(always)]
            |(id, body), own, other| {
                if body.solid_side_of(other.convex).is_some() {
                    return ControlFlow::Continue(());
                }
                let free = free_distance([own, other], &path)?;
                if free < path.length && (request.yields)(id, body) {
                    in_the_way.push((id, path.length - free + rounding));
                }
                ControlFlow::Continue(())
            },
        );
        if search.is_break() {
            member.distance = 0.0;
            in_the_way.clear();
        }
    }

    /// Each body with its distance, from the front to the back.
    pub fn moves(&self) -> Vec<(BodyId, f64)> {
        let mut moves = Vec::with_capacity(self.swept.len());
        for (sweep, &id) in self.swept.iter().enumerate().rev() {
            if let Some(member) = self.members.get(id)
                && member.last_sweep as usize == sweep
                && member.distance > self.shortfall
            {
                moves.push((id, member.distance - self.shortfall));
            }
        }
        moves
    }

    /// The neighbours that were listed for a member's last sweep.
    #[inline]
    pub(super) fn list_of(&self, id: BodyId) -> Option<List> {
        self.members.get(id)?.neighbours.clone()
    }
}

/// The bodies whose paths are still to be swept. The hindmost comes first, so
/// that a body's distance is mostly known before it is swept.
struct Queue {
    direction: Vec64,
    /// Each body's place along the direction, above the bits of its index. One
    /// integer compares without the branch that a tuple would take.
    keys: BinaryHeap<Reverse<i64>>,
}

impl Queue {
    fn new(direction: Vec64) -> Self {
        Self {
            direction,
            keys: BinaryHeap::new(),
        }
    }

    #[inline]
    fn push(&mut self, world: &World, id: BodyId) {
        let Ok(body) = world.body(id) else {
            return;
        };
        body.shape.0.prefetch_convex();
        let place = sort_key(self.direction.dot(body.pose.position64()) as f32);
        self.keys
            .push(Reverse(i64::from(place) << u32::BITS | i64::from(id.index)));
    }

    #[inline]
    fn pop(&mut self, world: &World) -> Option<BodyId> {
        let Reverse(key) = self.keys.pop()?;
        Some(world.bodies.id_at(key as u32))
    }
}

/// How far along a path one part is free of another. It breaks if they overlap
/// at the start. A thin part that is held on a seam counts as free here, and
/// its own move finds out otherwise.
#[inline(always)]
fn free_distance([own, other]: [&PlacedPart; 2], path: &StraightPath) -> ControlFlow<(), f64> {
    if let Some(circles) = CircleDifference::of(own, other)
        && let Some(distance) = circles.distance_to_hit(path.line.direction)
    {
        return ControlFlow::Continue(distance);
    }
    break_if(own.relation(*other) == Relation::Overlapping)?;
    ControlFlow::Continue(match own.sweep(other, path.line, path.length) {
        Sweep::Hit(entry) => entry.distance,
        _ => f64::INFINITY,
    })
}
