//! How a move starts: where the body is, or else by leaving what it overlaps.
//!
//! The shortest way out can lie beyond a thin wall, so each way is tested. The
//! body has to be able to slide there past all that it is clear of, and its
//! middle may cross only what it is already in. If no such way is near, the
//! body is stuck. The exception is one that was placed with its middle in a
//! wall, which goes through that wall however thick it is.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::crush::Crush;
use super::deflect::Steering;
use super::mover::{Mover, Shove, Yields};
use super::solids::{Eased, Solids};
use crate::convex::{Gap, Line};
use crate::math::tolerance::{SAME_SURFACE, STANDING_SEAMS};
use crate::math::{Pose, Relation, Vec2, Vec64};
use crate::query::{Goal, Obstacles, PairKey, depenetrate, round_forward};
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

/// A pair of parts that overlap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Overlap {
    pub key: PairKey,
    /// The shortest way out of this part alone.
    pub normal: Vec64,
    pub depth: f64,
}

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

/// Makes a new mover ready for the body `id`, at a position that is clear of
/// its solids.
#[inline]
pub(super) fn begin_clear(mover: &mut Mover, id: BodyId) -> Result<(), Stuck> {
    let shape = mover.shape;
    let slot = mover.solids.view.bodies.slot(id.index);
    if mover.solids.is_clear_at(shape, shape.pose.position()) {
        mover.remainder = slot.map_or(Vec64::ZERO, |slot| slot.remainder().into());
        return Ok(());
    }
    let pressed = slot.and_then(|slot| slot.crush_direction());
    let position = Escape::new(shape, mover.solids, pressed).find(id)?;
    mover.shape = shape.moved_to(position);
    Ok(())
}

/// The same, except that rounding never throws a body aside or crushes it.
///
/// A game that stands a hero on a crate can put it an ulp deep. The crate has
/// the floor under it, so its own way out is by the side. It takes the hero to
/// be that ulp away instead, and leaves the overlap for the hero's move to
/// undo.
#[inline]
pub(super) fn begin(mover: &mut Mover, id: BodyId) -> Result<(), Stuck> {
    let shape = mover.shape;
    let start = begin_clear(mover, id);
    if start.is_ok() && is_near(mover, shape) {
        return Ok(());
    }
    if let Some(eased) = eased_neighbours(shape, &mover.solids) {
        let mut trial = Mover::new(shape, mover.solids.easing(eased));
        if begin_clear(&mut trial, id).is_ok() && is_near(&trial, shape) {
            *mover = trial;
            return Ok(());
        }
    }
    start
}

/// The same for a body that is shoved, and so can shove its neighbours to make
/// room. For that, it counts as stuck.
pub(super) fn begin_shoved(mover: &mut Mover, id: BodyId) -> Result<(), Stuck> {
    let shape = mover.shape;
    begin_clear(mover, id)?;
    if !is_near(mover, shape) {
        let escape = Escape::new(shape, mover.solids, None);
        let deepest = escape.overlaps.first();
        if deepest.is_some_and(|deepest| deepest.depth <= shape.seam_height()) {
            return Err(escape.stuck(id));
        }
    }
    Ok(())
}

/// Whether a move starts within a rounding of where `shape` is.
#[inline]
fn is_near(mover: &Mover, shape: Placed) -> bool {
    let freed_by = mover.shape.pose.position64() - shape.pose.position64();
    freed_by == Vec64::ZERO || freed_by.length() <= STANDING_SEAMS * shape.seam_height()
}

/// Where the movable bodies that `shape` is a rounding deep in would be clear
/// of it. `None` if there are none, or too many.
#[cold]
fn eased_neighbours(shape: Placed, solids: &Solids) -> Option<Eased> {
    let mut eased = Eased::default();
    let mut count = 0;
    for overlap in overlaps(shape, solids) {
        let obstacle = overlap.key.obstacle;
        let (_, body) = solids.view.bodies.at(obstacle)?;
        let is_known = eased.iter().flatten().any(|(known, _)| *known == obstacle);
        if body.acting_kind() == BodyKind::Movable
            && overlap.depth <= shape.seam_height()
            && !is_known
        {
            let shift = round_forward(body.pose, -overlap.normal, overlap.depth);
            *eased.get_mut(count)? = Some((obstacle, (body.pose.position64() + shift).round()));
            count += 1;
        }
    }
    (count > 0).then_some(eased)
}

/// The pairs of parts that overlap, the deepest first.
pub(super) fn overlaps(shape: Placed, solids: &Solids) -> Vec<Overlap> {
    contacts(shape, solids, Relation::Overlapping)
}

fn contacts(shape: Placed, solids: &Solids, relation: Relation) -> Vec<Overlap> {
    let mut found = Vec::new();
    let _ = solids.near_parts(shape, Vec2::ZERO, 0.0, |key, a, b| {
        if a.relation(b) == relation {
            let gap = Gap::between(a, b);
            let depth = (-gap.width).max(a.f64_error_bound(b));
            found.push(Overlap {
                key,
                normal: gap.normal,
                depth,
            });
        }
        ControlFlow::Continue(())
    });
    found.sort_unstable_by(|a, b| b.depth.total_cmp(&a.depth).then(a.key.cmp(&b.key)));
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
struct Escape<'a> {
    shape: Placed<'a>,
    solids: Solids<'a>,
    /// The direction in which it was last found crushed.
    pressed: Option<Vec64>,
    overlaps: Vec<Overlap>,
    /// Its middle, measured from its position.
    middle: Vec64,
    /// The obstacles that its middle is inside.
    holders: Vec<u32>,
}

impl<'a> Escape<'a> {
    #[cold]
    fn new(shape: Placed<'a>, solids: Solids<'a>, pressed: Option<Vec2>) -> Self {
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
        Self {
            shape,
            solids,
            pressed: pressed.map(Vec64::from),
            overlaps: overlaps(shape, &solids),
            middle,
            holders,
        }
    }

    #[cold]
    fn find(&self, id: BodyId) -> Result<Vec2, Stuck> {
        // One-way platforms that it is above must stay under it.
        let obstacles = self.solids.held_at(self.shape, Vec64::ZERO);
        let search = |limit: f64, is_reachable: &dyn Fn(Vec64) -> bool| {
            depenetrate(
                self.shape,
                &obstacles,
                Goal::Reachable {
                    limit,
                    is_reachable,
                },
            )
        };
        let depth = self.overlaps.first().map_or(0.0, |overlap| overlap.depth);
        let near =
            NEAR_WIDTHS * self.shape.width() + NEAR_DEPTHS * depth + self.shape.seam_height();
        let mut found = search(near, &|offset| self.is_free_path(offset));

        let is_wall = |obstacle: u32| kind_of(&self.solids, obstacle) != BodyKind::Movable;
        let is_in_wall = self.holders.iter().any(|&holder| is_wall(holder));
        if found.exit.is_none() && is_in_wall && self.pressed.is_none() {
            found = search(f64::INFINITY, &|offset| {
                self.middle_crosses_only_start(offset, |key| is_wall(key.obstacle), is_wall)
            });
        }
        match found.exit {
            Some(exit) => Ok(exit.position),
            None => Err(Stuck {
                is_cut_short: found.is_cut_short,
                ..self.stuck(id)
            }),
        }
    }

    /// Whether the body is in this part from the start, and so cannot sweep
    /// against it.
    fn is_entered(&self, key: PairKey) -> bool {
        self.holders.contains(&key.obstacle)
            || self.overlaps.iter().any(|overlap| overlap.key == key)
    }

    /// Whether the body can get to `offset` with nothing new in its way.
    ///
    /// | Of the obstacles            | The body      | Its middle                 |
    /// | --------------------------- | ------------- | -------------------------- |
    /// | One that holds its middle   | Passes        | May leave it, once         |
    /// | Another part that it is in  | Passes        | Must not cross it          |
    /// | Any other                   | Slides along  | Is not tested              |
    fn is_free_path(&self, offset: Vec64) -> bool {
        if self
            .pressed
            .is_some_and(|pressed| !suits_crush(self.shape, pressed, offset))
        {
            return false;
        }
        let is_holder = |obstacle| self.holders.contains(&obstacle);
        let is_entered_part = |key: PairKey| {
            let is_same_part = |overlap: &Overlap| {
                (overlap.key.obstacle, overlap.key.obstacle_part)
                    == (key.obstacle, key.obstacle_part)
            };
            is_holder(key.obstacle) || self.overlaps.iter().any(is_same_part)
        };
        if !self.middle_crosses_only_start(offset, is_entered_part, is_holder) {
            return false;
        }
        let is_entered = |key| self.is_entered(key);
        let mut mover = Mover::new(self.shape, self.solids.passing(&is_entered));
        if !mover.can_slide_to(offset, MAX_SLIDES) {
            return false;
        }
        // Sliding along other walls can take it through a part that the
        // straight way misses.
        let is_barrier = |key: PairKey| is_entered_part(key) && !is_holder(key.obstacle);
        mover
            .path
            .windows(2)
            .all(|leg| self.middle_chords(leg[0], leg[1], is_barrier).is_empty())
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
        chords.sort_unstable_by(|a, b| a.from.total_cmp(&b.from));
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
    fn stuck(&self, id: BodyId) -> Stuck {
        // A point on a seam overlaps no one part.
        let mut around = self.overlaps.clone();
        around.extend(contacts(self.shape, &self.solids, Relation::Touching));
        let mut overlap = around.first().copied().unwrap_or(Overlap {
            key: PairKey::default(),
            normal: Vec64::X,
            depth: 0.0,
        });
        overlap.normal = self.pressed.unwrap_or(overlap.normal);

        let is_entered = |key| self.is_entered(key);
        let mut mover = Mover::new(self.shape, self.solids.passing(&is_entered));
        mover.go(
            overlap.normal * (overlap.depth + mover.seam_height()),
            Steering::Slide,
        );
        let opposes = |other: &&Overlap| other.normal.dot(overlap.normal) < -SAME_SURFACE;
        let blocker = match (mover.collisions.last(), around.iter().find(opposes)) {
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

fn kind_of(solids: &Solids, obstacle: u32) -> BodyKind {
    let found = solids.view.bodies.at(obstacle);
    found.map_or(BodyKind::Fixed, |(_, body)| body.acting_kind())
}
