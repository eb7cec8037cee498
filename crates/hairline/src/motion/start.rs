//! How a move starts: where the body is, or else by leaving what it overlaps.

use super::escape::{Escape, Stuck};
use super::mover::Mover;
use super::overlap::MovableOverlaps;
use crate::math::Vec64;
use crate::math::tolerance::STANDING_SEAMS;
use crate::query::Obstacles;
use crate::shape::Placed;
use crate::world::BodyId;

/// A body in a row or a stack has no more neighbours than this.
const NEIGHBOURS_IN_ROW: usize = 2;

/// Makes a new mover ready for the body `id`, at a position that is clear of
/// its solids.
#[inline]
pub(super) fn begin_clear(mover: &mut Mover, id: BodyId) -> Result<(), Stuck> {
    if begin_in_place(mover, id) {
        return Ok(());
    }
    begin_outside(mover, id)
}

/// If the body is clear where it stands, takes up what its last move left over
/// and returns true.
#[inline(always)]
fn begin_in_place(mover: &mut Mover, id: BodyId) -> bool {
    let position = mover.shape.pose.position();
    let is_clear = mover.solids.is_clear_at(mover.shape, position);
    if is_clear && let Some(slot) = mover.solids.view.bodies.slot(id.index) {
        mover.remainder = slot.remainder().into();
    }
    is_clear
}

/// Starts a body that is not clear at the end of its way out.
#[inline(never)]
fn begin_outside(mover: &mut Mover, id: BodyId) -> Result<(), Stuck> {
    let slot = mover.solids.view.bodies.slot(id.index);
    let pressed = slot.and_then(|slot| slot.crush_direction());
    let position = Escape::new(mover.shape, mover.solids, pressed).find(id)?;
    mover.shape = mover.shape.moved_to(position);
    Ok(())
}

/// Like [`begin_clear`], except that rounding never throws a body aside or
/// crushes it.
///
/// A game that stands a hero on a crate can put it an ulp deep. The crate has
/// the floor under it, so its own way out is by the side. It takes the hero to
/// be that ulp away instead, and leaves the overlap for the hero's move to
/// undo.
#[inline]
pub(super) fn begin(mover: &mut Mover, id: BodyId) -> Result<(), Stuck> {
    if begin_in_place(mover, id) {
        return Ok(());
    }
    let shape = mover.shape;
    let start = begin_outside(mover, id);
    if start.is_ok() && is_near(mover, shape) {
        return Ok(());
    }
    if MovableOverlaps::of(shape, &mover.solids).shallow > 0 && begin_eased(mover, shape, id) {
        return Ok(());
    }
    start
}

/// The same for a body that is shoved, and so can shove its neighbours to make
/// room. For that, it counts as stuck. Packed on all sides, that would never
/// end, so there it takes them to be clear.
pub(super) fn begin_shoved(mover: &mut Mover, id: BodyId) -> Result<(), Stuck> {
    let shape = mover.shape;
    let is_packed = !mover.solids.is_clear_at(shape, shape.pose.position())
        && MovableOverlaps::of(shape, &mover.solids).shallow > NEIGHBOURS_IN_ROW;
    if is_packed && begin_eased(mover, shape, id) {
        return Ok(());
    }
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

/// Starts the mover afresh as `shape`, among [eased](Solids::easing)
/// neighbours, if that leaves it clear within a rounding.
#[cold]
fn begin_eased<'a>(mover: &mut Mover<'a>, shape: Placed<'a>, id: BodyId) -> bool {
    let mut trial = Mover::new(shape, mover.solids.easing(shape.pose));
    let has_begun = begin_clear(&mut trial, id).is_ok() && is_near(&trial, shape);
    if has_begun {
        *mover = trial;
    }
    has_begun
}
