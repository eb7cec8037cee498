//! Moving among walls
//!
//! You keep the velocities, and say how far a body wants to go. It passes through nothing solid at
//! any speed, and needs no gap between it and the walls. The result of a move may be NULL.

use std::mem::MaybeUninit;
use std::ptr;

use hairline::{
    BodyId, MoveOptions, Moved, Response, SeparateOptions, TurnResponse, World, WorldError,
};

use crate::body::HlBodyId;
use crate::failure::{Outcome, guard};
use crate::filter::{HlFilter, OwnedFilter};
use crate::math::{HlMotion, HlPose, HlVec2};
use crate::outcomes::{HlMoved, HlPushed, HlSeparated, HlTurned, Keeper};
use crate::pointers::{
    Choice, answer, answer_if_asked, check_array, check_reserved, optional, slice, write_array,
};
use crate::shape::HlPlaced;
use crate::status::HlStatus;
use crate::world::{HlWorld, WORLDS, world_mut, world_of};

/// What a move does at a wall.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum HlResponse {
    /// It drops the part that goes into the wall, and goes on.
    Slide = 0,
    /// It ends there.
    Stop = 1,
    /// It goes on in the mirrored direction.
    Bounce = 2,
}

impl Choice for HlResponse {
    type Core = Response;
    const NAME: &str = "HlResponse";
    const PAIRS: &[(Self, Response)] = &[
        (Self::Slide, Response::Slide),
        (Self::Stop, Response::Stop),
        (Self::Bounce, Response::Bounce),
    ];
}

/// What a turn does at a wall.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum HlTurnResponse {
    /// It ends there.
    Stop = 0,
    /// It moves the body away from the wall, and goes on while there is room.
    PushClear = 1,
}

impl Choice for HlTurnResponse {
    type Core = TurnResponse;
    const NAME: &str = "HlTurnResponse";
    const PAIRS: &[(Self, TurnResponse)] = &[
        (Self::Stop, TurnResponse::Stop),
        (Self::PushClear, TurnResponse::PushClear),
    ];
}

/// How to make a move. Zeroed options are those of a plain slide, and so is NULL.
#[repr(C)]
#[derive(Debug)]
pub struct HlMoveOptions {
    pub response: MaybeUninit<HlResponse>,
    /// How far the body may be moved sideways, to slip round a corner that it only just clips.
    pub corner_correction: f32,
    /// Only these bodies stop the move. The mover's own layers and mask still apply, in place of
    /// `met_by`, and sensors are reported whatever it says.
    pub filter: HlFilter,
    pub reserved: [u64; 4],
}

/// Options that have been checked.
struct OwnedOptions {
    options: MoveOptions<'static>,
    filter: OwnedFilter,
}

impl OwnedOptions {
    #[inline]
    unsafe fn read(options: *const HlMoveOptions, world: &World) -> Outcome<Self> {
        let Some(given) = optional("the options", options)? else {
            return Ok(Self {
                options: MoveOptions::new(),
                filter: OwnedFilter::ALL,
            });
        };
        check_reserved("HlMoveOptions", &given.reserved)?;
        Ok(Self {
            options: MoveOptions::new()
                .with_response(HlResponse::read(given.response)?)
                .with_corner_correction(given.corner_correction),
            filter: OwnedFilter::read(&given.filter, world)?,
        })
    }

    #[inline]
    fn get(&self) -> MoveOptions<'_> {
        self.options.with_filter(self.filter.get())
    }
}

/// How to part bodies. Zeroed options are those of a plain separation, and so is NULL.
#[repr(C)]
#[derive(Debug)]
pub struct HlSeparateOptions {
    /// Unless it is 0, each pair gives way at most this many times, and what overlap is left waits
    /// for the next call. That bounds the cost for a horde. Bodies still never end in a wall.
    pub rounds: u32,
    /// Only these movable bodies take part. Fixed and kinematic ones are walls whatever it says.
    pub filter: HlFilter,
    pub reserved: [u64; 4],
}

/// Does a call that gives one `Moved`, and keeps its lists.
#[inline]
unsafe fn move_one(
    world: *mut HlWorld,
    id: HlBodyId,
    options: *const HlMoveOptions,
    result: *mut HlMoved,
    make: impl FnOnce(&mut World, BodyId, MoveOptions) -> Result<Moved, WorldError>,
) -> HlStatus {
    answer_if_asked(result, || {
        let entry = WORLDS.get_mut(world)?;
        let options = OwnedOptions::read(options, &entry.world)?;
        let moved = make(&mut entry.world, id.get()?, options.get())?;
        Ok(Keeper::new(world, entry).keep(moved))
    })
}

/// Moves a body by `delta`, sliding along whatever solid body is in the way. If it starts inside
/// something, it is first taken out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_slide(
    world: *mut HlWorld,
    id: HlBodyId,
    delta: HlVec2,
    moved: *mut HlMoved,
) -> HlStatus {
    hl_world_move_with(world, id, delta, ptr::null(), moved)
}

/// The same, with a choice of what stops the body and what happens then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_move_with(
    world: *mut HlWorld,
    id: HlBodyId,
    delta: HlVec2,
    options: *const HlMoveOptions,
    moved: *mut HlMoved,
) -> HlStatus {
    move_one(world, id, options, moved, |world, id, options| {
        world.move_with(id, delta, options)
    })
}

/// What that would give, without moving anything. The world is not const, since it keeps the lists.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_preview_move_with(
    world: *mut HlWorld,
    id: HlBodyId,
    delta: HlVec2,
    options: *const HlMoveOptions,
    moved: *mut HlMoved,
) -> HlStatus {
    move_one(world, id, options, moved, |world, id, options| {
        world.preview_move_with(id, delta, options)
    })
}

/// Moves each ids[i] by deltas[i] in turn, into moved[i]. The lists of all of them are kept. If any
/// id or move is bad, no body is moved. For a horde, let only the walls stop these moves, and then
/// call hl_world_separate_with().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_move_all(
    world: *mut HlWorld,
    ids: *const HlBodyId,
    deltas: *const HlVec2,
    count: usize,
    options: *const HlMoveOptions,
    moved: *mut HlMoved,
) -> HlStatus {
    guard(|| {
        let entry = WORLDS.get_mut(world)?;
        let options = OwnedOptions::read(options, &entry.world)?;
        let wanted = if moved.is_null() { 0 } else { count };
        check_array("the results", moved, wanted)?;
        let ids = slice("the ids", ids, count)?;
        let deltas = slice("the deltas", deltas, count)?;
        let mut moves = Vec::with_capacity(count);
        for (id, &delta) in ids.iter().zip(deltas) {
            moves.push((id.get()?, delta));
        }

        let results = entry.world.move_all(&moves, options.get())?;
        let mut keeper = Keeper::new(world, entry);
        write_array(
            moved,
            results
                .into_iter()
                .take(wanted)
                .map(|result| keeper.keep(result)),
        );
        Ok(())
    })
}

/// A slide that shoves movable bodies along, in chains. A movable pusher stops when the row ahead
/// of it does. Nothing stops a kinematic one, which crushes what cannot give way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_push(
    world: *mut HlWorld,
    id: HlBodyId,
    delta: HlVec2,
    pushed: *mut HlPushed,
) -> HlStatus {
    hl_world_push_with(
        world,
        id,
        HlMotion { delta, turn: 0.0 },
        ptr::null(),
        pushed,
    )
}

/// The same, with options and a turn after the move, as for a kinematic door. The pusher passes through the
/// bodies that the filter leaves out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_push_with(
    world: *mut HlWorld,
    id: HlBodyId,
    motion: HlMotion,
    options: *const HlMoveOptions,
    pushed: *mut HlPushed,
) -> HlStatus {
    answer_if_asked(pushed, || {
        let entry = WORLDS.get_mut(world)?;
        let options = OwnedOptions::read(options, &entry.world)?;
        let pushed = entry.world.push_with(id.get()?, motion, options.get())?;
        Ok(Keeper::new(world, entry).keep(pushed))
    })
}

/// Turns a body about its own origin, without passing through any solid body that passes the
/// filter. It shoves nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_turn(
    world: *mut HlWorld,
    id: HlBodyId,
    radians: f32,
    response: MaybeUninit<HlTurnResponse>,
    filter: *const HlFilter,
    turned: *mut HlTurned,
) -> HlStatus {
    answer_if_asked(turned, || {
        let world = world_mut(world)?;
        let response = HlTurnResponse::read(response)?;
        let filter = OwnedFilter::read(filter, world)?;
        Ok(world.turn_filtered(id.get()?, radians, response, filter.get())?)
    })
}

/// Moves the movable bodies that overlap apart, and out of the walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_separate(
    world: *mut HlWorld,
    separated: *mut HlSeparated,
) -> HlStatus {
    hl_world_separate_with(world, ptr::null(), separated)
}

/// The same, for some of the bodies or at a bounded cost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_separate_with(
    world: *mut HlWorld,
    options: *const HlSeparateOptions,
    separated: *mut HlSeparated,
) -> HlStatus {
    answer_if_asked(separated, || {
        let entry = WORLDS.get_mut(world)?;
        let mut chosen = SeparateOptions::new();
        let mut filter = OwnedFilter::ALL;
        if let Some(given) = optional("the options", options)? {
            check_reserved("HlSeparateOptions", &given.reserved)?;
            filter = OwnedFilter::read(&given.filter, &entry.world)?;
            if given.rounds != 0 {
                chosen = chosen.with_rounds(given.rounds);
            }
        }
        let separated = entry.world.separate_with(chosen.with_filter(filter.get()));
        Ok(Keeper::new(world, entry).keep(separated))
    })
}

/// Whether a body overlaps none of the solid bodies that it can meet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_is_clear(
    world: *const HlWorld,
    id: HlBodyId,
    is_clear: *mut bool,
) -> HlStatus {
    answer(is_clear, || Ok(world_of(world)?.is_clear(id.get()?)?))
}

/// Whether it would be clear with this shape and pose, as for standing up from a crouch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_fits(
    world: *const HlWorld,
    id: HlBodyId,
    shape: HlPlaced,
    fits: *mut bool,
) -> HlStatus {
    answer(fits, || Ok(world_of(world)?.fits(id.get()?, shape.get()?)?))
}

/// The nearest pose to `wanted`, at its angle, where it would be clear. That may be on the far side
/// of a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_nearest_clear_pose(
    world: *const HlWorld,
    id: HlBodyId,
    wanted: HlPose,
    pose: *mut HlPose,
) -> HlStatus {
    answer(pose, || {
        Ok(world_of(world)?.nearest_clear_pose(id.get()?, wanted)?)
    })
}
