//! Parts a crowd as far as a few rounds allow.
//!
//! The pairs that are near each other are gathered once, and so are the planes
//! of the walls near each body. Each round then pushes the pairs apart one
//! after another, on a flat array of positions and not in the world. At the
//! end, the bodies that may have reached a wall are slid to their positions,
//! and the others are put there.

use alloc::vec::Vec;

use super::give_way::{add_crushes_in_walls, move_among_walls, move_in_open, share_of_push};
use super::heaps::{Sunflower, seed_direction};
use super::near_walls::NearWalls;
use super::separated::{Separated, StuckPairs};
use crate::index::Bvh;
use crate::math::tolerance::SEPARATION_SLOP;
use crate::math::{Vec64, break_if, sqrt64};
use crate::motion::crush::Crush;
use crate::motion::deflect::Steering;
use crate::shape::Placed;
use crate::world::{Body, BodyId, Filter, World, bounds_with_margin};

/// Two bodies are a pair if their boxes meet when each is grown by this many of
/// its widths.
const PAIR_MARGIN_WIDTHS: f64 = 0.125;

/// The budgets of one body's search for pairs: the boxes that it looks at, and
/// the pairs that it keeps. A body in a tight crowd has six neighbours.
const MAX_VISITS: usize = 256;
const MAX_PAIRS: usize = 16;

/// A heap is at least this many bodies in a square whose side is at most this
/// many of their widths. That is 24 times as dense as they can lie.
const MIN_HEAP: usize = 6;
const HEAP_WIDTHS: f64 = 0.5;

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
    spread_heaps(world, ids);
    let mut members = Vec::with_capacity(ids.len());
    for &id in ids {
        members.extend(Member::enlist(world, id));
    }
    let pairs = gather_pairs(world, &members);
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
    Separated::new(stuck, has_overlaps(world, ids))
}

/// Lays out each heap around its first body.
fn spread_heaps(world: &mut World, ids: &[BodyId]) {
    let mut cells = Vec::with_capacity(ids.len());
    for &id in ids {
        if let Ok(body) = world.body(id)
            && !body.is_resisting()
        {
            cells.extend(heap_cell(body.placed()).map(|cell| (cell, id)));
        }
    }
    cells.sort_unstable();
    for cell in cells
        .chunk_by(|a, b| a.0 == b.0)
        .filter(|cell| cell.len() >= MIN_HEAP)
    {
        let (_, first) = cell[0];
        let mut sunflower = Sunflower::default();
        for &(_, id) in cell {
            let (Ok(body), Ok(middle)) = (world.body(id), world.body(first)) else {
                continue;
            };
            // Bodies that pass through each other may lie as they like.
            if id == first || world.bodies.can_meet((id, body), (first, middle)) {
                let place = sunflower.next_place(body.placed().width());
                // Sliding would leave half the heap in one row along a wall.
                move_among_walls(world, id, place, Steering::Bounce);
            }
        }
    }
}

/// The square that a shape's position is in, on a grid that suits its size: the
/// power of two of its side, and its column and row.
fn heap_cell(shape: Placed) -> Option<[i64; 3]> {
    let most = HEAP_WIDTHS * shape.width();
    if most <= 0.0 {
        return None;
    }
    let exponent = libm::ilogb(most);
    let position = shape.pose.position64() * libm::scalbn(1.0, -exponent);
    // The middles of squares are round numbers, where games put their heaps.
    Some([
        exponent.into(),
        libm::round(position.x) as i64,
        libm::round(position.y) as i64,
    ])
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
            move_in_open(world, self.id, self.position.round());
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

/// The pairs that may overlap in the rounds.
///
/// The world's own tree depends on its past, so a search that is cut short
/// there would not come out the same after a rollback. This builds another.
fn gather_pairs(world: &World, members: &[Member]) -> Vec<Pair> {
    let bodies: Vec<&Body> = members
        .iter()
        .filter_map(|member| world.body(member.id).ok())
        .collect();
    let mut boxes = Vec::with_capacity(bodies.len());
    for (number, body) in (0..).zip(&bodies) {
        let margin = PAIR_MARGIN_WIDTHS * body.placed().width();
        boxes.push((bounds_with_margin(body.placed(), margin as f32), number));
    }
    let tree = Bvh::new(boxes.clone());

    let mut pairs = Vec::with_capacity(4 * members.len());
    for (own, &(area, _)) in boxes.iter().enumerate() {
        let reach = bodies[own].shape.0.reach();
        let slop = SEPARATION_SLOP * f64::from(reach) + bodies[own].placed().seam_height();
        let most_pairs = pairs.len() + MAX_PAIRS;
        let mut visits = 0;
        let _ = tree.search(area, |other| {
            let other = other as usize;
            // The smaller body keeps the pair, since the larger may have very
            // many.
            let is_own = (reach, own) < (bodies[other].shape.0.reach(), other);
            if is_own
                && world.bodies.can_meet(
                    (members[own].id, bodies[own]),
                    (members[other].id, bodies[other]),
                )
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
    }
    pairs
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

/// Whether any two of these bodies overlap that more rounds could part.
fn has_overlaps(world: &World, ids: &[BodyId]) -> bool {
    ids.iter().any(|&id| {
        let Some(body) = world.body(id).ok().filter(|body| !body.is_resisting()) else {
            return false;
        };
        let shape = body.placed();
        let search = world.view(Filter::ALL.met_by(id)).search(
            bounds_with_margin(shape, 0.0),
            |other_id, other| {
                break_if(shape.overlaps(other.placed()) && ids.binary_search(&other_id).is_ok())
            },
        );
        search.is_break()
    })
}
