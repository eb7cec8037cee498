//! What the walls at one place make of a move.
//!
//! Each contact plane offers a way on, such as the move clipped by that plane.
//! The best is the one that gains most and goes into no wall. A plane that the
//! body is a few ulps behind may be stepped onto first, which is why seams
//! between tiles do not catch.

use alloc::vec;
use alloc::vec::Vec;

use crate::convex::Line;
use crate::math::tolerance::{MIN_WEDGE, PARALLEL, SAME_SURFACE, STEP_CLEARANCE};
use crate::math::{Vec64, stable_sort};
use crate::query::{ContactPlane, PairKey, Touch, Touches, is_held_back};

/// What a move does at a wall.
#[derive(Clone, Copy)]
pub(super) enum Steering<'a> {
    Stop,
    /// Stops too, but not at a wall that it runs along and meets only because
    /// one of the two directions was rounded.
    Straight,
    Bounce,
    /// Drops the part that goes into the wall.
    Slide,
    /// Speeds up along the wall by up to this factor, so as to gain as much as
    /// was wanted. It is how a wedge squeezes a body out.
    Squeeze {
        max_speedup: f64,
    },
    /// Takes whatever velocity `steer` gives for a plane, if that gains along
    /// `goal`.
    Custom {
        goal: Vec64,
        steer: &'a dyn Fn(&ContactPlane) -> Option<Vec64>,
    },
}

/// A move as it stands on reaching a wall.
#[derive(Clone, Copy)]
pub(super) struct Approach<'a> {
    pub steering: Steering<'a>,
    /// The whole move that was asked for.
    pub wanted: Vec64,
    /// The same, as earlier walls have left it.
    pub velocity: Vec64,
}

/// A way on from a place.
#[derive(Clone, Copy)]
pub(super) struct NextLeg {
    pub velocity: Vec64,
    /// The step over a seam that comes first.
    pub shift: Vec64,
}

/// What came of meeting the walls.
#[derive(Default)]
pub(super) struct Deflection {
    /// `None` if the move ends here.
    pub next: Option<NextLeg>,
    /// The planes that changed the move. There are none if it only steps over a
    /// seam.
    pub planes: Vec<ContactPlane>,
}

impl NextLeg {
    fn straight(velocity: Vec64) -> Self {
        Self {
            velocity,
            shift: Vec64::ZERO,
        }
    }
}

impl<'a> Approach<'a> {
    /// A move that has met no wall yet.
    #[inline]
    pub fn new(wanted: Vec64, steering: Steering<'a>) -> Self {
        Self {
            steering,
            wanted,
            velocity: wanted,
        }
    }

    /// The direction in which a way has to gain.
    pub fn goal(&self) -> Vec64 {
        match self.steering {
            Steering::Custom { goal, .. } => goal,
            _ => self.wanted,
        }
    }

    /// The velocity along a plane, if the steering has one that gains.
    #[inline]
    fn along(&self, plane: &ContactPlane) -> Option<Vec64> {
        let velocity = match self.steering {
            Steering::Stop | Steering::Bounce => return None,
            Steering::Straight => {
                let closing = self.wanted.dot(plane.normal);
                if closing * closing > SAME_SURFACE * SAME_SURFACE * self.wanted.dot(self.wanted) {
                    return None;
                }
                self.wanted.clipped(plane.normal)
            }
            Steering::Slide => self.wanted.clipped(plane.normal),
            Steering::Squeeze { max_speedup } => {
                let clipped = self.wanted.clipped(plane.normal);
                let sine = clipped.length() / self.wanted.length();
                if sine < MIN_WEDGE {
                    return None;
                }
                clipped * ((1.0 / sine).min(max_speedup) / sine)
            }
            Steering::Custom { steer, .. } => steer(plane)?,
        };
        let goal = self.goal();
        (velocity.dot(goal) > PARALLEL * PARALLEL * goal.dot(goal)).then_some(velocity)
    }

    /// The velocity after meeting one smooth surface, which leaves nothing to
    /// choose.
    #[inline]
    pub fn after_face(&self, face: &ContactPlane) -> Option<Vec64> {
        match self.steering {
            Steering::Bounce => Some(self.velocity.reflected(face.normal)),
            _ => self.along(face),
        }
    }
}

/// The parts that a body touches at one place.
pub(super) struct Walls<'a> {
    touches: &'a Touches,
    parts: Vec<&'a Touch>,
}

impl<'a> Walls<'a> {
    pub fn new(touches: &'a Touches, is_wall: impl Fn(&Touch) -> bool) -> Self {
        let parts = touches.parts.iter().filter(|part| is_wall(part)).collect();
        Self { touches, parts }
    }

    /// The best way on, and what made it so. `hit` is the pair that the sweep
    /// ran into, with its normal.
    pub fn meet(&self, approach: &Approach, hit: (PairKey, Vec64)) -> Deflection {
        let mut blocked = Vec::new();
        for (velocity, normal) in self.velocities(approach) {
            let direction = velocity.normalize_or(Vec64::X);
            if let Some(shift) = self.open_shift(direction)
                && !(matches!(approach.steering, Steering::Stop | Steering::Straight)
                    && self.is_futile(shift, direction))
            {
                return Deflection {
                    next: Some(NextLeg { velocity, shift }),
                    planes: self.blockers(&blocked, normal, None),
                };
            }
            blocked.push(direction);
        }
        let mut planes = self.blockers(&blocked, None, Some(hit.0));
        let mut next = None;
        if matches!(approach.steering, Steering::Bounce) {
            // One bounce at a time. In a corner, the next leg meets the other
            // wall.
            let head_on = |plane: &&ContactPlane| {
                (
                    plane.normal.dot(blocked[0]) as f32,
                    plane.normal.x.abs() as f32,
                )
            };
            let mut normal = hit.1;
            let facing = planes
                .iter()
                .filter(|plane| plane.normal.dot(blocked[0]) < 0.0);
            if let Some(plane) = facing.reduce(|a, b| if head_on(&b) < head_on(&a) { b } else { a })
            {
                normal = plane.normal;
                planes.retain(|plane| plane.normal.is_near(normal, SAME_SURFACE));
            } else {
                // A seam turns a point straight back.
                planes.iter_mut().for_each(|plane| plane.normal = normal);
            }
            next = Some(NextLeg::straight(approach.velocity.reflected(normal)));
        }
        Deflection { next, planes }
    }

    /// The planes that a move in `direction` runs into, were there no seams to
    /// step over.
    pub fn planes_against(&self, direction: Vec64) -> Vec<ContactPlane> {
        self.blockers(&[direction], None, None)
    }

    fn touching(&self) -> impl Iterator<Item = &Touch> {
        self.parts.iter().copied().filter(|part| part.is_touching)
    }

    /// The velocities to try, each with the normal that gave it. The present
    /// one is first, and the others follow by their gain.
    fn velocities(&self, approach: &Approach) -> Vec<(Vec64, Option<Vec64>)> {
        let mut velocities = vec![(approach.velocity, None)];
        for plane in self.touching().flat_map(|part| &part.planes) {
            if let Some(velocity) = approach.along(plane)
                && velocities.iter().all(|(known, _)| *known != velocity)
            {
                velocities.push((velocity, Some(plane.normal)));
            }
        }
        // Of equal gains the more level way wins, which a mirror image agrees
        // with. Rounding to f32 lets equals tie.
        let goal = approach.goal();
        let rank = |velocity: Vec64| {
            let level_share = velocity.x.abs() / velocity.length();
            (velocity.dot(goal) as f32, level_share as f32)
        };
        stable_sort(&mut velocities[1..], |a, b| {
            rank(b.0)
                .partial_cmp(&rank(a.0))
                .unwrap_or(core::cmp::Ordering::Equal)
        });
        velocities
    }

    /// The least step over a seam, which may be none, after which `direction`
    /// is open.
    fn open_shift(&self, direction: Vec64) -> Option<Vec64> {
        if self.is_open(Vec64::ZERO, direction) {
            return Some(Vec64::ZERO);
        }
        let mut best: Option<Vec64> = None;
        for part in self.touching() {
            for plane in &part.planes {
                let shift = plane.normal * plane.depth;
                let is_step = plane.depth > 0.0 && plane.normal.dot(direction) >= -PARALLEL;
                // The inner side of a seam leads a point into the wall.
                if is_step
                    && best.is_none_or(|best| plane.depth < best.length())
                    && self.touches.is_exposed(part, plane)
                    && self.is_open(shift, direction)
                {
                    best = Some(shift);
                }
            }
        }
        best
    }

    fn is_open(&self, shift: Vec64, direction: Vec64) -> bool {
        let line = Line {
            from: self.touches.at + shift,
            direction,
        };
        let height = shift.length();
        for part in self.touching() {
            let distance = entry_distance(part, line);
            if distance.is_some_and(|distance| height == 0.0 || distance <= STEP_CLEARANCE * height)
            {
                return false;
            }
        }
        self.pinching(line, 0.0).is_empty() && (height == 0.0 || self.allows_step(shift))
    }

    /// Whether a step would only lead to a face that is within a seam's height.
    /// A body that is that far up a slope must not slip off its foot.
    fn is_futile(&self, shift: Vec64, direction: Vec64) -> bool {
        let line = Line {
            from: self.touches.at + shift,
            direction,
        };
        let is_hit = |part: &&Touch| {
            !part.is_corner()
                && entry_distance(part, line)
                    .is_some_and(|distance| distance <= STEP_CLEARANCE * shift.length())
        };
        shift != Vec64::ZERO && self.parts.iter().any(is_hit)
    }

    /// A step may cut the corner that it steps over, and nothing else.
    fn allows_step(&self, shift: Vec64) -> bool {
        let (line, height) = Line::of_move(self.touches.at, shift);
        for part in &self.parts {
            let is_cut = entry_distance(part, line)
                .is_some_and(|distance| distance < height - part.error_bound);
            let is_cleared = |plane: &ContactPlane| {
                plane.depth > 0.0 && plane.normal.dot(shift) >= plane.depth - part.error_bound
            };
            if is_cut && !(part.is_touching && part.planes.iter().any(is_cleared)) {
                return false;
            }
        }
        self.pinching(line, height).is_empty()
    }

    fn pinching(&self, line: Line, length: f64) -> Vec<PairKey> {
        Touches::pinching(self.parts.iter().copied(), line, length)
    }

    /// The plane with which a part blocks `direction`: the one that the move
    /// has `taken`, if it has that.
    fn blocking_plane(&self, part: &Touch, direction: Vec64, taken: Option<Vec64>) -> ContactPlane {
        for plane in &part.planes {
            if taken.is_some_and(|taken| plane.normal.is_near(taken, SAME_SURFACE)) {
                return *plane;
            }
        }
        let facing = part
            .planes
            .iter()
            .copied()
            .min_by(|a, b| a.normal.dot(direction).total_cmp(&b.normal.dot(direction)));
        let best = self.touches.best_plane([part], direction);
        best.or(facing).unwrap_or(part.planes[0])
    }

    /// The planes of the parts that block any of these directions. `taken` is
    /// the normal along which the move went on, and `hit` is a pair that counts
    /// in any case.
    fn blockers(
        &self,
        directions: &[Vec64],
        taken: Option<Vec64>,
        hit: Option<PairKey>,
    ) -> Vec<ContactPlane> {
        let mut found: Vec<(&Touch, ContactPlane)> = Vec::new();
        for &direction in directions {
            let line = Line {
                from: self.touches.at,
                direction,
            };
            let pinching = self.pinching(line, 0.0);
            for &part in &self.parts {
                let is_in_way = (part.is_touching && entry_distance(part, line).is_some())
                    || pinching.contains(&part.key)
                    || hit == Some(part.key);
                if !is_in_way || found.iter().any(|(known, _)| known.key == part.key) {
                    continue;
                }
                found.push((part, self.blocking_plane(part, direction, taken)));
            }
        }

        // The side of a seam is no hit, and nor is a corner beside a face.
        let mut planes = Vec::new();
        for (part, plane) in &found {
            let is_same_face = |(other, face): &(&Touch, ContactPlane)| {
                !other.is_corner() && face.normal.is_near(plane.normal, SAME_SURFACE)
            };
            let is_beside_face = part.is_corner() && found.iter().any(is_same_face);
            if !is_beside_face && self.touches.is_surface(part, plane) {
                planes.push(*plane);
            }
        }
        // Whatever the corners look like, something has to account for each way
        // that is shut.
        for direction in directions {
            let faces = |plane: &ContactPlane| plane.normal.dot(*direction) < -PARALLEL;
            if !planes.iter().any(faces) {
                planes.extend(found.iter().map(|(_, plane)| *plane).filter(faces));
            }
        }
        if planes.is_empty() {
            planes.extend(found.iter().map(|(_, plane)| *plane));
        }
        planes
    }
}

/// How far along a line a part stops the body, if it does.
fn entry_distance(part: &Touch, line: Line) -> Option<f64> {
    if part.is_one_way && !is_held_back(part.planes[0].normal, line.direction) {
        return None;
    }
    part.entry(line).map(|entry| entry.distance)
}
