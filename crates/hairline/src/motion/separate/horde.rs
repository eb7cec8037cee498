//! Parts a crowd as far as a few rounds allow.
//!
//! The pairs that are near each other are gathered once, and so are the planes
//! of the walls near each body. Each round then pushes the pairs apart one
//! after another, on a flat array of positions and not in the world. At the
//! end, the bodies that may have reached a wall are slid to their positions,
//! and the others are put there.

use alloc::vec::Vec;

use super::give_way::{add_crushes_in_walls, move_among_walls, share_of_push};
use super::heaps::{seed_direction, spread_near_heaps};
use super::near_walls::NearWalls;
use super::separated::{Separated, StuckPairs};
use crate::index::Bvh;
use crate::math::tolerance::SEPARATION_SLOP;
use crate::math::{Vec2, Vec64, break_if, sqrt64};
use crate::motion::crush::Crush;
use crate::motion::deflect::Steering;
use crate::shape::Placed;
use crate::world::{Arrival, Body, BodyId, World, bounds_with_margin};

/// Two bodies are a pair if their boxes meet when each is grown by this many of
/// its widths.
const PAIR_MARGIN_WIDTHS: f64 = 0.25;

/// The budgets of one body's search for pairs: the boxes that it looks at, and
/// the pairs that it keeps. A body in a tight crowd has six neighbours.
const MAX_VISITS: usize = 256;
const MAX_PAIRS: usize = 16;

/// One body of the horde.
struct Member {
    id: BodyId,
    /// Where the rounds have taken it.
    position: Vec64,
    /// Where it was before them.
    start: Vec64,
    walls: NearWalls,
    circle: Option<Circle>,
}

#[derive(Clone, Copy)]
struct Circle {
    /// Measured from the body's position.
    center: Vec64,
    radius: f64,
}

/// Two members that are near each other.
struct Pair {
    members: [usize; 2],
    /// The share of a push that the first takes.
    share: f64,
    /// Added to a push, so that rounding does not undo the last of it.
    slop: f64,
}

/// Parts these bodies, which are in the order of their handles.
pub(super) fn separate(world: &mut World, ids: &[BodyId], rounds: u32) -> Separated {
    spread_near_heaps(world, ids);
    let mut members = Vec::with_capacity(ids.len());
    for &id in ids {
        members.extend(Member::enlist(world, id));
    }
    let (pairs, _) = gather_pairs(world, ids);
    for _ in 0..rounds {
        if !push_apart(world, &mut members, &pairs) {
            break;
        }
        for member in &mut members {
            member.position = member.start + member.walls.confine(member.position - member.start);
        }
    }

    let mut stuck = StuckPairs::new();
    for member in &members {
        if let Some(crush) = member.commit(world) {
            add_crushes_in_walls(world, crush, &mut stuck);
        }
    }
    Separated::new(stuck, may_have_overlaps(world, ids, &pairs))
}

impl Member {
    /// Takes a body into the horde, and out of any wall that it is in.
    fn enlist(world: &mut World, id: BodyId) -> Option<Self> {
        let mut walls = NearWalls::of(world, id)?;
        if walls.is_inside_one() {
            move_among_walls(world, id, Vec64::ZERO, Steering::Slide);
            walls = NearWalls::of(world, id)?;
        }
        let shape = world.body(id).ok()?.placed();
        let round_part = shape.as_convex().filter(|part| part.convex.len() == 1);
        Some(Self {
            id,
            position: shape.pose.position64(),
            start: shape.pose.position64(),
            walls,
            circle: round_part.map(|part| Circle {
                center: shape.middle(),
                radius: part.convex.radius().into(),
            }),
        })
    }

    /// Takes the body as near to its position as the walls allow. Gives the
    /// crush if it is stuck in one.
    fn commit(&self, world: &mut World) -> Option<Crush> {
        let offset = self.position - self.start;
        if self.walls.are_within(offset.length()) {
            return move_among_walls(world, self.id, offset, Steering::Slide).crush;
        }
        if offset != Vec64::ZERO {
            world.put(self.id, self.position.round(), Arrival::Moved(Vec2::ZERO));
        }
        None
    }

    fn shape<'w>(&self, world: &'w World) -> Option<Placed<'w>> {
        Some(
            world
                .body(self.id)
                .ok()?
                .placed()
                .moved_to(self.position.round()),
        )
    }
}

/// The pairs that may overlap in the rounds, and whether a budget has left some
/// out.
///
/// The world's own tree depends on its past, so a search that is cut short
/// there would not come out the same after a rollback. This builds another.
fn gather_pairs(world: &World, ids: &[BodyId]) -> (Vec<Pair>, bool) {
    let bodies: Vec<&Body> = ids.iter().filter_map(|&id| world.body(id).ok()).collect();
    let mut boxes = Vec::with_capacity(bodies.len());
    for (number, body) in (0..).zip(&bodies) {
        let margin = PAIR_MARGIN_WIDTHS * body.placed().width();
        boxes.push((bounds_with_margin(body.placed(), margin as f32), number));
    }
    let tree = Bvh::new(boxes.clone());

    // The lower keeps a pair, since a large or resisting body may be in very
    // many.
    let rank = |member: usize| {
        (
            bodies[member].is_resisting(),
            bodies[member].shape.0.reach(),
            member,
        )
    };
    let mut pairs = Vec::new();
    let mut is_cut_short = false;
    for (own, &(area, _)) in boxes.iter().enumerate() {
        let reach = bodies[own].shape.0.reach();
        let slop = SEPARATION_SLOP * f64::from(reach) + bodies[own].placed().seam_height();
        let most_pairs = pairs.len() + MAX_PAIRS;
        let mut visits = 0;
        let search = tree.search(area, |other| {
            let other = other as usize;
            let is_own = rank(own) < rank(other);
            if is_own
                && world
                    .bodies
                    .can_meet((ids[own], bodies[own]), (ids[other], bodies[other]))
                && let Some(share) = share_of_push(bodies[own], bodies[other])
            {
                pairs.push(Pair {
                    members: [own, other],
                    share,
                    slop,
                });
            }
            visits += 1;
            break_if(visits == MAX_VISITS || pairs.len() == most_pairs)
        });
        is_cut_short |= search.is_break();
    }
    (pairs, is_cut_short)
}

/// One round. Returns whether any pair overlapped.
fn push_apart(world: &World, members: &mut [Member], pairs: &[Pair]) -> bool {
    let mut has_pushed = false;
    for pair in pairs {
        let [first, second] = pair.members;
        if let Some((normal, depth)) = overlap(world, &members[first], &members[second]) {
            let push = normal * (depth + pair.slop);
            members[first].position = members[first].position + push * pair.share;
            members[second].position = members[second].position - push * (1.0 - pair.share);
            has_pushed = true;
        }
    }
    has_pushed
}

/// The direction and depth of the push that takes `first` out of `second`, if
/// they overlap.
#[inline]
fn overlap(world: &World, first: &Member, second: &Member) -> Option<(Vec64, f64)> {
    let (Some(a), Some(b)) = (first.circle, second.circle) else {
        let contact = first.shape(world)?.contact(second.shape(world)?)?;
        return (contact.depth > 0.0).then(|| (contact.normal.into(), contact.depth.into()));
    };
    let between = (first.position + a.center) - (second.position + b.center);
    let touching = a.radius + b.radius;
    let squared = between.dot(between);
    if squared >= touching * touching {
        return None;
    }
    let distance = sqrt64(squared);
    let normal = if distance > 0.0 {
        between * (1.0 / distance)
    } else {
        seed_direction(first.id.index)
    };
    Some((normal, touching - distance))
}

/// Whether any two of these bodies may overlap that more rounds could part.
fn may_have_overlaps(world: &World, ids: &[BodyId], old_pairs: &[Pair]) -> bool {
    let overlaps = |pair: &Pair| match pair.members.map(|member| world.body(ids[member])) {
        [Ok(first), Ok(second)] => first.placed().overlaps(second.placed()),
        _ => false,
    };
    // In a crowd that is under pressure, one of the first pairs settles it.
    if old_pairs.iter().any(overlaps) {
        return true;
    }
    let (pairs, is_cut_short) = gather_pairs(world, ids);
    is_cut_short || pairs.iter().any(overlaps)
}
