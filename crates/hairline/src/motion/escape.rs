//! A body's way out of what it overlaps.
//!
//! The shortest way out can lie beyond a thin wall, so each way is tested. The
//! body has to be able to slide there past all that it is clear of, and its
//! middle may cross only what it is already in. If no such way is near, the
//! body is stuck. The exception is one that was placed with its middle in a
//! wall, which goes through that wall however thick it is.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::cell::Cell;

use super::crush::Crush;
use super::deflect::Steering;
use super::mover::{Mover, Shove, Yields};
use super::overlap::{Overlap, contacts, overlaps};
use super::solids::Solids;
use crate::convex::{Line, PartId};
use crate::math::tolerance::SAME_SURFACE;
use crate::math::{Pose, Relation, Vec2, Vec64, stable_sort};
use crate::query::{Goal, MANY_PAIRS, Obstacles, PairKey, depenetrate};
use crate::shape::{Geometry, Placed};
use crate::world::{Arrival, BodyId, BodyKind};

/// A way out is near if it is within so many of the body's widths, plus so many
/// times its depth. That is enough to step round an enemy along a wall.
const NEAR_WIDTHS: f64 = 1.5;
const NEAR_DEPTHS: f64 = 2.0;

/// A crushed body slips out sideways by at most this many of its widths, so
/// only if its middle is past the edge of the press.
const SLIP_WIDTHS: f64 = 0.5;

/// A crack of less than this many of its widths does not end a wall, since
/// the body could never be in it.
const CRACK_WIDTHS: f64 = 0.5;

/// The slides that a body may take to reach a way out, each aimed at it anew.
const MAX_SLIDES: usize = 4;

/// The budget of all those slides together, which takes a few milliseconds. A
/// leg costs more for each part of the body, and for each pair of parts that
/// overlap, which tells how crowded the place is. The weights are rough times,
/// in tenths of a microsecond.
const MAX_SLIDING_WORK: usize = 30_000;
const WORK_OF_LEG: usize = 32;
const WORK_OF_PART: usize = 24;
const WORK_OF_OVERLAP: usize = 8;

/// A body that is a tile grid counts as so many parts.
const PARTS_OF_GRID: usize = 256;

/// This many legs are allowed whatever they cost.
const MIN_LEGS: usize = 2;

/// A body with no way out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stuck {
    pub crush: Crush,
    /// Its deepest overlap.
    pub overlap: Overlap,
    /// How it comes to stay where it is.
    pub arrival: Arrival,
    /// Whether the search ran out of budget, so that there may be a way after
    /// all.
    pub is_cut_short: bool,
}

impl Stuck {
    /// The shoves that would make room for it.
    pub fn shoves(&self, yields: Yields) -> Vec<Shove> {
        let Overlap { normal, depth, .. } = self.overlap;
        let mut shoves = Vec::new();
        for (body, direction) in [
            (self.crush.blocked_by, normal),
            (self.crush.pressed_by, -normal),
        ] {
            if shoves.is_empty() && yields(body.index, -direction) {
                shoves.push(Shove {
                    body,
                    direction,
                    distance: depth,
                    heading: Vec64::ZERO,
                });
            }
        }
        shoves
    }
}

/// The overlaps with all but the `holders`, and enough of those with them. Two
/// large shapes that are deep in each other have millions.
fn overlaps_to_leave(shape: Placed, solids: &Solids, holders: &[u32]) -> Vec<Overlap> {
    let mut found = overlaps(shape, &solids.without(holders));
    if !holders.is_empty() {
        solids.near_parts_capped(shape, Vec2::ZERO, 0.0, MANY_PAIRS, |key, a, b| {
            let overlaps = a.relation(b) == Relation::Overlapping;
            if overlaps && holders.contains(&key.obstacle) {
                found.push(Overlap::new(key, a, b));
            }
            overlaps
        });
        stable_sort(&mut found, Overlap::deepest_first);
    }
    found
}

/// Whether a crushed body may leave by `offset`. It never goes back through
/// what presses it, and it slips out sideways only from near the edge.
pub(super) fn suits_crush(shape: Placed, pressed: Vec64, offset: Vec64) -> bool {
    let rounding = shape.seam_height();
    offset.dot(pressed) >= -rounding
        && offset.cross(pressed).abs() <= SLIP_WIDTHS * shape.width() + rounding
}

/// The stretch of a line that is in a part of an obstacle.
struct Chord {
    obstacle: u32,
    from: f64,
    to: f64,
}

/// The search for a way out.
pub(super) struct Escape<'a> {
    shape: Placed<'a>,
    solids: Solids<'a>,
    /// The direction in which it was last found crushed.
    pressed: Option<Vec64>,
    pub overlaps: Vec<Overlap>,
    /// Their keys, and the obstacles' parts alone.
    entered_pairs: BTreeSet<PairKey>,
    entered_parts: BTreeSet<(u32, PartId)>,
    /// Its middle, measured from its position.
    middle: Vec64,
    /// The obstacles that its middle is inside.
    holders: Vec<u32>,
    /// Those, and the grids that it is in whose cells are at most half as wide
    /// as it is.
    holders_and_fine_grids: Vec<u32>,
    /// For all the slides that test a way out.
    legs_left: Cell<usize>,
}

impl<'a> Escape<'a> {
    #[cold]
    pub fn new(shape: Placed<'a>, solids: Solids<'a>, pressed: Option<Vec2>) -> Self {
        // The list of nearby parts is of no use to the middle, or to a long way
        // out.
        let solids = solids.unlisted();
        let middle = shape.middle();
        let point = Geometry::point();
        let at_middle = point.at(Pose::from((shape.pose.position64() + middle).round()));
        let mut holders: Vec<u32> = overlaps(at_middle, &solids)
            .iter()
            .map(|overlap| overlap.key.obstacle)
            .collect();
        // A point on a seam of the level is in the level too. So is one on the
        // very edge of a crate, where a crouch to half height leaves it.
        let is_not_fixed = |key: PairKey| kind_of(&solids, key.obstacle) != BodyKind::Fixed;
        let is_in_level =
            solids.passing(&is_not_fixed).relation_to(at_middle) == Relation::Overlapping;
        for touch in contacts(at_middle, &solids, Relation::Touching) {
            let kind = kind_of(&solids, touch.key.obstacle);
            if kind == BodyKind::Movable || (kind == BodyKind::Fixed && is_in_level) {
                holders.push(touch.key.obstacle);
            }
        }
        let overlaps = overlaps_to_leave(shape, &solids, &holders);
        let keys = overlaps.iter().map(|overlap| overlap.key);
        let mut holders_and_fine_grids = holders.clone();
        for PairKey { obstacle, .. } in keys.clone() {
            if !holders_and_fine_grids.contains(&obstacle) && is_fine_grid(&solids, obstacle, shape)
            {
                holders_and_fine_grids.push(obstacle);
            }
        }
        let to_pass = keys.clone().filter(|key| !holders.contains(&key.obstacle));
        let parts = shape.geometry.part_count().unwrap_or(PARTS_OF_GRID);
        let work_of_leg = WORK_OF_LEG + WORK_OF_PART * parts + WORK_OF_OVERLAP * to_pass.count();
        Self {
            shape,
            solids,
            legs_left: Cell::new((MAX_SLIDING_WORK / work_of_leg).max(MIN_LEGS)),
            pressed: pressed.map(Vec64::from),
            entered_pairs: keys.clone().collect(),
            entered_parts: keys.map(|key| (key.obstacle, key.obstacle_part)).collect(),
            overlaps,
            middle,
            holders,
            holders_and_fine_grids,
        }
    }

    #[cold]
    pub fn find(&self, id: BodyId) -> Result<Vec2, Stuck> {
        // One-way platforms that it is above must stay under it.
        let obstacles = self.solids.held_at(self.shape, Vec64::ZERO);
        let search = |goal| depenetrate(self.shape, &obstacles, goal);
        let depth = self.overlaps.first().map_or(0.0, |overlap| overlap.depth);
        let near =
            NEAR_WIDTHS * self.shape.width() + NEAR_DEPTHS * depth + self.shape.seam_height();
        let is_free_path = |offset, position| self.is_free_path(offset, position);
        let is_spent = || self.legs_left.get() == 0;
        let mut found = search(Goal::Reachable {
            limit: near,
            is_reachable: &is_free_path,
            is_spent: &is_spent,
        });

        let is_wall = |obstacle: u32| kind_of(&self.solids, obstacle) != BodyKind::Movable;
        let is_in_wall = self.holders.iter().any(|&holder| is_wall(holder));
        let leaves_wall = |offset, _| {
            self.middle_crosses_only_start(offset, |key| is_wall(key.obstacle), is_wall)
        };
        if found.exit.is_none() && is_in_wall && self.pressed.is_none() {
            found = search(Goal::Reachable {
                limit: f64::INFINITY,
                is_reachable: &leaves_wall,
                is_spent: &|| false,
            });
        }
        match found.exit {
            Some(exit) => Ok(exit.position),
            None => Err(Stuck {
                is_cut_short: found.is_cut_short || is_spent(),
                ..self.stuck(id)
            }),
        }
    }

    /// Lends a mover that passes what the body is in from the start, and so
    /// cannot sweep against. It passes the whole of some obstacles.
    fn with_mover<T>(&self, passed: &[u32], use_it: impl FnOnce(Mover) -> T) -> T {
        let is_entered = |key| self.entered_pairs.contains(&key);
        use_it(Mover::new(
            self.shape,
            self.solids.without(passed).passing(&is_entered),
        ))
    }

    /// Whether the body can get to `offset`, and from there to the `position`
    /// that it rounds to, with nothing new in its way.
    ///
    /// | Of the obstacles            | The body      | Its middle                 |
    /// | --------------------------- | ------------- | -------------------------- |
    /// | One that holds its middle   | Passes        | May leave it, once         |
    /// | Another part that it is in  | Passes        | Must not cross it          |
    /// | Any other                   | Slides along  | Is not tested              |
    ///
    /// On its way out of a fine grid, a body clips cells that it did not start
    /// in. So for a way no longer than its width, such a grid is all one part.
    fn is_free_path(&self, offset: Vec64, position: Vec2) -> bool {
        let suits = |pressed| suits_crush(self.shape, pressed, offset);
        if !self.pressed.is_none_or(suits) {
            return false;
        }
        let is_holder = |obstacle| self.holders.contains(&obstacle);
        let is_short = offset.length() <= self.shape.width();
        let passed = if is_short {
            &self.holders_and_fine_grids
        } else {
            &self.holders
        };
        let is_entered_part = |key: PairKey| {
            passed.contains(&key.obstacle)
                || self
                    .entered_parts
                    .contains(&(key.obstacle, key.obstacle_part))
        };
        if !self.middle_crosses_only_start(offset, is_entered_part, is_holder) {
            return false;
        }
        // Sliding along other walls can take it through a part that the
        // straight way misses.
        let is_barrier = |key: PairKey| is_entered_part(key) && !is_holder(key.obstacle);
        let is_open = |leg: &[Vec64]| self.middle_chords(leg[0], leg[1], is_barrier).is_empty();
        self.with_mover(passed, |mut mover| {
            mover.legs_left = self.legs_left.get();
            let has_arrived = mover.can_slide_to(offset, position, MAX_SLIDES);
            self.legs_left.set(mover.legs_left);
            has_arrived && mover.path.windows(2).all(is_open)
        })
    }

    /// Whether, of the parts that `counts` picks, the middle's way to `offset`
    /// crosses only one run of `may_cross` obstacles, which it starts in.
    fn middle_crosses_only_start(
        &self,
        offset: Vec64,
        counts: impl Fn(PairKey) -> bool,
        may_cross: impl Fn(u32) -> bool,
    ) -> bool {
        let mut chords = self.middle_chords(Vec64::ZERO, offset, counts);
        stable_sort(&mut chords, |a, b| a.from.total_cmp(&b.from));
        let crack = CRACK_WIDTHS * self.shape.width() + self.shape.seam_height();
        let mut reached = 0.0f64;
        for chord in chords {
            if !may_cross(chord.obstacle) || chord.from > reached + crack {
                return false;
            }
            reached = reached.max(chord.to);
        }
        true
    }

    /// Where the middle is in the parts that `counts` picks, between two
    /// offsets of the body.
    fn middle_chords(
        &self,
        start: Vec64,
        end: Vec64,
        counts: impl Fn(PairKey) -> bool,
    ) -> Vec<Chord> {
        let point = Geometry::point();
        let at_origin = point.at(self.shape.pose.position().into());
        let (line, length) = Line::of_move(self.middle + start, end - start);
        let mut chords = Vec::new();
        self.solids
            .parts_along(at_origin, line, length, |key, a, b| {
                // Only the surface that it starts on is left without being
                // crossed.
                let least = if start == Vec64::ZERO {
                    a.seam_height(b, self.middle)
                } else {
                    0.0
                };
                if counts(key)
                    && self.solids.one_way_side(key, &a, &b).is_none()
                    && let Some([from, to]) = a.chord(&b, line)
                    && from < length
                    && to > least
                {
                    chords.push(Chord {
                        obstacle: key.obstacle,
                        from,
                        to,
                    });
                }
                length
            });
        chords
    }

    /// Names what presses the body, and what stops it from giving way to that:
    /// the first thing that it runs into, or else something that it is in or
    /// against on the other side.
    pub fn stuck(&self, id: BodyId) -> Stuck {
        // A point on a seam overlaps no one part.
        let mut around = self.overlaps.clone();
        around.extend(contacts(self.shape, &self.solids, Relation::Touching));
        let mut overlap = around.first().copied().unwrap_or(Overlap {
            key: PairKey::default(),
            normal: Vec64::X,
            depth: 0.0,
        });
        overlap.normal = self.pressed.unwrap_or(overlap.normal);

        let last_hit = self.with_mover(&self.holders, |mut mover| {
            mover.legs_left = self.legs_left.get().max(MIN_LEGS);
            mover.go(
                overlap.normal * (overlap.depth + mover.seam_height()),
                Steering::Slide,
            );
            mover.collisions.pop()
        });
        let opposes = |other: &&Overlap| other.normal.dot(overlap.normal) < -SAME_SURFACE;
        let blocker = match (last_hit, around.iter().find(opposes)) {
            (Some(collision), _) => collision.plane.key,
            (None, Some(other)) => other.key,
            (None, None) => around.last().map_or(overlap.key, |other| other.key),
        };

        // Once a press has passed the body's middle, only this mark tells that
        // the body was not placed there.
        let is_pressed = kind_of(&self.solids, overlap.key.obstacle) != BodyKind::Movable;
        Stuck {
            crush: Crush {
                body: id,
                pressed_by: self.solids.id(overlap.key.obstacle),
                blocked_by: self.solids.id(blocker.obstacle),
            },
            overlap,
            is_cut_short: false,
            arrival: if is_pressed {
                Arrival::Crushed(overlap.normal.round())
            } else {
                Arrival::Moved(Vec2::ZERO)
            },
        }
    }
}

fn is_fine_grid(solids: &Solids, obstacle: u32, shape: Placed) -> bool {
    let found = solids.view.bodies.at(obstacle);
    let grid = found.and_then(|(_, body)| body.shape.as_grid());
    grid.is_some_and(|grid| {
        let cell = grid.cell_size();
        2.0 * f64::from(cell.x.max(cell.y)) <= shape.width()
    })
}

fn kind_of(solids: &Solids, obstacle: u32) -> BodyKind {
    let found = solids.view.bodies.at(obstacle);
    found.map_or(BodyKind::Fixed, |(_, body)| body.acting_kind())
}
