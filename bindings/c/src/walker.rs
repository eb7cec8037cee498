//! Walkers
//!
//! A walker moves a body as a platformer's character. It stands still on slopes, follows the ground
//! down, climbs steps and rides platforms. Gravity and jumping stay with you. A setting that is out
//! of range is refused by the next step.

use std::mem::MaybeUninit;

use hairline::Walker;

use crate::body::HlBodyId;
use crate::failure::guard;
use crate::filter::{HlFilter, OwnedFilter};
use crate::handle::{Kind, Opaque, Table};
use crate::list::{Buffer, HlCount};
use crate::math::HlVec2;
use crate::outcomes::{HlWalked, Keeper};
use crate::pointers::{answer, answer_if_asked, flag, slice};
use crate::status::HlStatus;
use crate::world::{HlWorld, WORLDS};

/// A walker. It is not part of a world. Free it with hl_walker_free().
pub struct HlWalker;

static WALKERS: Table<HlWalker, Walker> = Table::new();

impl Opaque for HlWalker {
    const KIND: Kind = Kind::Walker;
}

/// A copy of a walker's settings, and whether it stands.
#[repr(C)]
#[derive(Debug)]
pub struct HlWalkerState {
    pub body: HlBodyId,
    pub up_direction: HlVec2,
    pub max_slope: f32,
    pub step_height: f32,
    pub corner_correction: f32,
    pub is_snapping: bool,
    pub is_pushing: bool,
    /// Whether the last step ended on the floor.
    pub is_on_floor: bool,
    pub reserved: [u64; 4],
}

impl From<&Walker> for HlWalkerState {
    fn from(walker: &Walker) -> Self {
        Self {
            body: walker.body().into(),
            up_direction: walker.up_direction().into(),
            max_slope: walker.max_slope(),
            step_height: walker.step_height(),
            corner_correction: walker.corner_correction(),
            is_snapping: walker.is_snapping(),
            is_pushing: walker.is_pushing(),
            is_on_floor: walker.is_on_floor(),
            reserved: [0; _],
        }
    }
}

unsafe fn change(walker: *mut HlWalker, change: impl FnOnce(&mut Walker)) -> HlStatus {
    guard(|| WALKERS.get_mut(walker).map(change))
}

/// A walker for a body. `up` is the direction against gravity: {0, -1} if y is down.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_walker_new(
    body: HlBodyId,
    up: HlVec2,
    walker: *mut *mut HlWalker,
) -> HlStatus {
    answer(walker, || WALKERS.insert(Walker::new(body.get()?, up)))
}

/// A new walker that is the same as this one, to keep beside a snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_walker_clone(
    walker: *const HlWalker,
    copy: *mut *mut HlWalker,
) -> HlStatus {
    answer(copy, || WALKERS.insert(*WALKERS.get(walker)?))
}

/// Frees a walker. Its body stays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_walker_free(walker: *mut HlWalker) -> HlStatus {
    guard(|| WALKERS.free(walker))
}

/// Moves the body by `delta`: its velocity, gravity included, times the frame's time. Only bodies
/// that pass the filter are solid to it. Move platforms first, with hl_world_push(). `walked` may
/// be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_walker_step(
    walker: *mut HlWalker,
    world: *mut HlWorld,
    delta: HlVec2,
    filter: *const HlFilter,
    walked: *mut HlWalked,
) -> HlStatus {
    answer_if_asked(walked, || {
        let walker = WALKERS.get_mut(walker)?;
        let entry = WORLDS.get_mut(world)?;
        let filter = OwnedFilter::read(filter, &entry.world)?;
        let walked = walker.step_filtered(&mut entry.world, delta, filter.get())?;
        Ok(Keeper::new(world, entry).keep(walked))
    })
}

/// Makes it fall through the one-way platform that it stands on, with the next step that goes down.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_walker_drop_through(walker: *mut HlWalker) -> HlStatus {
    change(walker, Walker::drop_through)
}

/// Reads its settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_walker_state(
    walker: *const HlWalker,
    state: *mut HlWalkerState,
) -> HlStatus {
    answer(state, || WALKERS.get(walker))
}

/// Changes the direction against gravity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_walker_set_up_direction(walker: *mut HlWalker, up: HlVec2) -> HlStatus {
    change(walker, |walker| walker.set_up_direction(up))
}

/// Sets the steepest slope that counts as floor, below a quarter turn. The default is 50 degrees.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_walker_set_max_slope(walker: *mut HlWalker, radians: f32) -> HlStatus {
    change(walker, |walker| walker.set_max_slope(radians))
}

/// Sets the highest step that it walks up or down. The default is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_walker_set_step_height(walker: *mut HlWalker, height: f32) -> HlStatus {
    change(walker, |walker| walker.set_step_height(height))
}

/// Sets how far a jump may be moved sideways, to get past a ceiling's corner. The default is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_walker_set_corner_correction(
    walker: *mut HlWalker,
    distance: f32,
) -> HlStatus {
    change(walker, |walker| walker.set_corner_correction(distance))
}

/// Makes it follow the ground down, which is the default, or fly off the tops of slopes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_walker_set_snapping(
    walker: *mut HlWalker,
    is_snapping: MaybeUninit<bool>,
) -> HlStatus {
    change(walker, |walker| walker.set_snapping(flag(is_snapping)))
}

/// Makes it shove the movable bodies that it walks into, or not, which is the default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_walker_set_pushing(
    walker: *mut HlWalker,
    is_pushing: MaybeUninit<bool>,
) -> HlStatus {
    change(walker, |walker| walker.set_pushing(flag(is_pushing)))
}

/// The walker as bytes, to save beside those of a snapshot. A buffer gets all of them or none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_walker_to_bytes(
    walker: *const HlWalker,
    bytes: *mut u8,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(bytes, capacity, count).fill_whole(|| Ok(WALKERS.get(walker)?.to_bytes()), Ok)
}

/// Reads those bytes, from this release or an earlier one, and from any language.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_walker_from_bytes(
    bytes: *const u8,
    count: usize,
    walker: *mut *mut HlWalker,
) -> HlStatus {
    answer(walker, || {
        let bytes = slice("the bytes", bytes, count)?;
        WALKERS.insert(Walker::from_bytes(bytes)?)
    })
}
