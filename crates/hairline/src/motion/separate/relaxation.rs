//! Pushes many pairs apart, on a flat array of positions and not in the world.
//!
//! The pairs are listed once, and so are the planes of the walls near each
//! body. Each round then pushes the pairs apart one after another, which is
//! Gauss-Seidel relaxation. At the end, the bodies that may have reached a wall
//! are slid to their positions, and the others are put there.

use alloc::vec::Vec;

use super::coincident::seed_direction;
use super::give_way::{Immovables, share_of_push};
use super::near_walls::NearWalls;
use crate::math::tolerance::SEPARATION_SLOP;
use crate::math::{Vec2, Vec64, sqrt64};
use crate::motion::crush::Crush;
use crate::motion::deflect::Steering;
use crate::query::Contact;
use crate::shape::Placed;
use crate::world::{Arrival, Body, BodyId, World};

/// The pairs of one body stand together, so the CPU would wait for each push
/// before it could start the next. The list is therefore cut into this many
/// stretches, which take turns. That sets the order of the pushes, and so the
/// results.
const STRETCHES: usize = 8;

pub(super) struct Relaxation {
    members: Vec<Member>,
    /// Where the rounds have taken each member's centre, in the world.
    pub centers: Vec<Vec64>,
    /// The members that are near a wall, in order.
    near_walls: Vec<(usize, NearWalls)>,
    circle_pairs: Vec<Pair>,
    other_pairs: Vec<Pair>,
}

struct Member {
    id: BodyId,
    /// Its position before the rounds.
    start: Vec64,
    /// From its position to its centre. It is zero but for a circle.
    center_offset: Vec64,
    /// For a circle.
    radius: Option<f64>,
    /// Added to a push, so that rounding does not undo the last of it.
    slop: f64,
    /// How far it can go and meet only the walls that are listed for it.
    range: f64,
}

/// Two members that are near each other.
struct Pair {
    members: [u32; 2],
    /// The share of a push that the first takes.
    share: f64,
    slop: f64,
    /// For circles, the distance at which they touch.
    radii: f64,
}

impl Relaxation {
    /// Takes in these bodies, each out of any wall that it is in. It has no
    /// pairs yet.
    pub fn new(world: &mut World, walls: &Immovables, ids: &[BodyId]) -> Self {
        let mut relaxation = Self {
            members: Vec::with_capacity(ids.len()),
            centers: Vec::with_capacity(ids.len()),
            near_walls: Vec::new(),
            circle_pairs: Vec::new(),
            other_pairs: Vec::new(),
        };
        for &id in ids {
            relaxation.enlist(world, walls, id);
        }
        debug_assert_eq!(relaxation.members.len(), ids.len());
        relaxation
    }

    fn enlist(&mut self, world: &mut World, walls: &Immovables, id: BodyId) {
        let find_walls = |world: &World| {
            NearWalls::of(world.body(id).ok()?.placed(), &walls.solid_to(world, id))
        };
        let mut near_walls = find_walls(world);
        if near_walls.as_ref().is_some_and(NearWalls::is_inside_one) {
            walls.move_among(world, id, Vec64::ZERO, Steering::Slide);
            near_walls = find_walls(world);
        }
        let Ok(body) = world.body(id) else {
            return;
        };
        if let Some(near_walls) = near_walls {
            self.near_walls.push((self.members.len(), near_walls));
        }
        let member = Member::new(id, body.placed());
        self.centers.push(member.start + member.center_offset);
        self.members.push(member);
    }

    /// `bodies` are those of the members, and each pair is of two places there.
    pub fn add_pairs(&mut self, bodies: &[(BodyId, &Body)], pairs: &[[u32; 2]]) {
        self.circle_pairs.reserve(pairs.len());
        for &members in pairs {
            let [a, b] = members.map(|member| member as usize);
            let Some(share) = share_of_push(bodies[a].1, bodies[b].1) else {
                continue;
            };
            let pair = |radii| Pair {
                members,
                share,
                slop: self.members[a].slop,
                radii,
            };
            match (self.members[a].radius, self.members[b].radius) {
                (Some(first), Some(second)) => self.circle_pairs.push(pair(first + second)),
                _ => self.other_pairs.push(pair(0.0)),
            }
        }
    }

    /// Runs up to so many rounds, in which each push is `gain` times the pair's
    /// depth.
    pub fn run(&mut self, world: &World, rounds: u32, gain: f64) {
        for _ in 0..rounds {
            if !self.push_apart(world, gain) {
                break;
            }
        }
    }

    /// One round. Returns whether any pair overlapped.
    fn push_apart(&mut self, world: &World, gain: f64) -> bool {
        let mut has_pushed = false;
        let stretch = self.circle_pairs.len().div_ceil(STRETCHES);
        for first in 0..stretch {
            for turn in 0..STRETCHES {
                if let Some(pair) = self.circle_pairs.get(first + turn * stretch) {
                    has_pushed |= pair.part_circles(&mut self.centers, gain);
                }
            }
        }
        for pair in &self.other_pairs {
            if let Some(contact) = self.overlap_of(world, pair) {
                let depth = f64::from(contact.depth);
                let push = Vec64::from(contact.normal) * (gain * depth + pair.slop);
                pair.push(&mut self.centers, push);
                has_pushed = true;
            }
        }

        for (number, walls) in &self.near_walls {
            let member = &self.members[*number];
            let center = &mut self.centers[*number];
            *center = member.center_after(walls.confine(member.offset_to(*center)));
        }
        has_pushed
    }

    /// The pairs that overlap where the rounds have taken them, with their
    /// depths.
    pub fn overlaps(&self, world: &World) -> Vec<([u32; 2], f64)> {
        let mut overlaps = Vec::new();
        for pair in self.circle_pairs.iter().chain(&self.other_pairs) {
            if let Some(contact) = self.overlap_of(world, pair) {
                overlaps.push((pair.members, contact.depth.into()));
            }
        }
        overlaps
    }

    /// Each member's number, with its body as that still stands in the world.
    pub fn bodies<'w>(&self, world: &'w World) -> Vec<(usize, &'w Body)> {
        let mut bodies = Vec::with_capacity(self.members.len());
        for (number, member) in self.members.iter().enumerate() {
            bodies.extend(world.body(member.id).map(|body| (number, body)));
        }
        bodies
    }

    /// Those of the walls near a member.
    pub fn wall_normals(&self, number: usize) -> impl Iterator<Item = Vec64> {
        let place = self
            .near_walls
            .binary_search_by_key(&number, |(near, _)| *near);
        place
            .into_iter()
            .flat_map(|place| self.near_walls[place].1.normals())
    }

    fn overlap_of(&self, world: &World, pair: &Pair) -> Option<Contact> {
        let [a, b] = pair
            .members
            .map(|member| self.shape_of(world, member as usize));
        a?.contact(b?).filter(|contact| contact.depth > 0.0)
    }

    fn shape_of<'w>(&self, world: &'w World, number: usize) -> Option<Placed<'w>> {
        let member = &self.members[number];
        let position = self.centers[number] - member.center_offset;
        Some(
            world
                .body(member.id)
                .ok()?
                .placed()
                .moved_to(position.round()),
        )
    }

    /// Takes each body as near to its position as the walls allow. Gives the
    /// crushes of those that are stuck in one.
    pub fn commit(&self, world: &mut World, walls: &Immovables) -> Vec<Crush> {
        let mut crushes = Vec::new();
        let mut near_walls = self.near_walls.iter().peekable();
        for (number, (member, &center)) in self.members.iter().zip(&self.centers).enumerate() {
            let wanted = member.offset_to(center);
            let free = match near_walls.next_if(|(near, _)| *near == number) {
                Some((_, near)) => near.free_offset(wanted),
                None => Some(wanted),
            };
            let position = (member.start + free.unwrap_or_default()).round();
            match free {
                Some(Vec64::ZERO) => {}
                Some(offset) if offset.length() < member.range && position.is_finite() => {
                    world.put(member.id, position, Arrival::Moved(Vec2::ZERO));
                }
                _ => crushes.extend(
                    walls
                        .move_among(world, member.id, wanted, Steering::Slide)
                        .crush,
                ),
            }
        }
        crushes
    }
}

impl Member {
    fn new(id: BodyId, shape: Placed) -> Self {
        let circle = shape.as_convex().filter(|part| part.convex.len() == 1);
        Self {
            id,
            start: shape.pose.position64(),
            center_offset: circle.map_or(Vec64::ZERO, |part| part.rotated_point(0)),
            radius: circle.map(|part| part.convex.radius().into()),
            slop: SEPARATION_SLOP * f64::from(shape.geometry.reach()) + shape.seam_height(),
            range: NearWalls::range_of(shape),
        }
    }

    /// The move that takes its centre to a point.
    fn offset_to(&self, center: Vec64) -> Vec64 {
        center - (self.start + self.center_offset)
    }

    fn center_after(&self, offset: Vec64) -> Vec64 {
        (self.start + self.center_offset) + offset
    }
}

impl Pair {
    /// Returns whether they overlapped. That is unpredictable, so a pair that
    /// does not is pushed by nothing.
    #[inline(always)]
    fn part_circles(&self, centers: &mut [Vec64], gain: f64) -> bool {
        let [a, b] = self.members;
        let between = centers[a as usize] - centers[b as usize];
        let distance = sqrt64(between.dot(between));
        let depth = (self.radii - distance).max(0.0);
        let length = gain * depth + self.slop * f64::from(u8::from(depth > 0.0));
        if distance > 0.0 {
            self.push(centers, between * (length / distance));
        } else {
            self.push(centers, seed_direction(a) * length);
        }
        depth > 0.0
    }

    /// Shares out the push that takes the first member out of the second.
    #[inline(always)]
    fn push(&self, centers: &mut [Vec64], push: Vec64) {
        let [a, b] = self.members.map(|member| member as usize);
        centers[a] = centers[a] + push * self.share;
        centers[b] = centers[b] - push * (1.0 - self.share);
    }
}
