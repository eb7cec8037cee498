//! Worlds
//!
//! A world holds many bodies, and knows what is near what. Queries and moves see every change at
//! once, with no step in between.

use hairline::{BodyId, Moved, Pushed, Separated, Walked, World};

use crate::body::{HlBody, HlBodyId};
use crate::failure::{Failure, HlStatus, Outcome, guard};
use crate::grid::{HlCell, HlTile};
use crate::handle::{Kind, Opaque, Table};
use crate::math::HlPose;
use crate::pointers::{Buffer, answer, answer_if_asked};
use crate::shape::{HlShape, SHAPES, make_shape};

/// A world. Free it with hl_world_free().
pub struct HlWorld;

pub(crate) static WORLDS: Table<HlWorld, WorldEntry> = Table::new();

impl Opaque for HlWorld {
    const KIND: Kind = Kind::World;
}

/// A world, and the results of its last call that moved bodies. A move cannot be made again for a
/// larger buffer, so its lists are kept to be read afterwards.
#[derive(Default)]
pub(crate) struct WorldEntry {
    pub world: World,
    pub reports: Vec<Report>,
    /// How many reports came before those.
    pub past_reports: u64,
}

#[allow(
    clippy::large_enum_variant,
    reason = "a box would cost each step an allocation"
)]
pub(crate) enum Report {
    Moved(Moved),
    Pushed(Pushed),
    Walked(Walked),
    Separated(Separated),
}

#[inline]
pub(crate) unsafe fn world_of(world: *const HlWorld) -> Outcome<&'static World> {
    Ok(&WORLDS.get(world)?.world)
}

#[inline]
pub(crate) unsafe fn world_mut(world: *mut HlWorld) -> Outcome<&'static mut World> {
    Ok(&mut WORLDS.get_mut(world)?.world)
}

/// For a call of the library's that would take a stale id for a body with nothing to tell.
pub(crate) fn live_id(world: &World, id: HlBodyId) -> Outcome<BodyId> {
    let id = id.get()?;
    world.body(id)?;
    Ok(id)
}

/// An empty world. It has nothing to tune.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_new(world: *mut *mut HlWorld) -> HlStatus {
    answer(world, || Ok(WORLDS.insert(WorldEntry::default())))
}

/// Frees a world and its bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_free(world: *mut HlWorld) -> HlStatus {
    guard(|| WORLDS.free(world))
}

/// Adds a body where you say, even in a wall. `id` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_insert(
    world: *mut HlWorld,
    shape: *const HlShape,
    body: HlBody,
    id: *mut HlBodyId,
) -> HlStatus {
    answer_if_asked(id, || {
        let world = world_mut(world)?;
        let body = body.with_shape(SHAPES.get(shape)?.clone())?;
        Ok(world.insert(body)?)
    })
}

/// Takes out a body and those that are attached to it. The next update ends its overlaps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_remove(world: *mut HlWorld, id: HlBodyId) -> HlStatus {
    guard(|| {
        world_mut(world)?.remove(id.get()?)?;
        Ok(())
    })
}

/// Removes every body. Unlike with a new world, the old ids stay stale.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_clear(world: *mut HlWorld) -> HlStatus {
    guard(|| world_mut(world).map(World::clear))
}

/// Whether an id names a body. Any id may be asked about.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_contains(
    world: *const HlWorld,
    id: HlBodyId,
    contains: *mut bool,
) -> HlStatus {
    answer(contains, || {
        let world = world_of(world)?;
        Ok(id.optional().is_some_and(|id| world.contains(id)))
    })
}

/// The number of bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_len(world: *const HlWorld, count: *mut usize) -> HlStatus {
    answer(count, || Ok(world_of(world)?.len()))
}

/// Every body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_bodies(
    world: *const HlWorld,
    ids: *mut HlBodyId,
    capacity: usize,
    count: *mut usize,
) -> HlStatus {
    Buffer::new(ids, capacity, count).fill(|| Ok(world_of(world)?.bodies().map(|(id, _)| id)))
}

/// A copy of a body's pose and settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_body(
    world: *const HlWorld,
    id: HlBodyId,
    body: *mut HlBody,
) -> HlStatus {
    answer(body, || Ok(world_of(world)?.body(id.get()?)?))
}

/// A body's pose alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_pose(
    world: *const HlWorld,
    id: HlBodyId,
    pose: *mut HlPose,
) -> HlStatus {
    answer(pose, || Ok(world_of(world)?.body(id.get()?)?.pose()))
}

/// A new handle to a body's shape as it is now, for you to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_shape(
    world: *const HlWorld,
    id: HlBodyId,
    shape: *mut *mut HlShape,
) -> HlStatus {
    make_shape(shape, || {
        Ok(world_of(world)?.body(id.get()?)?.shape().clone())
    })
}

/// What is in a cell of a body that is a grid. Off the grid, that is HL_TILE_EMPTY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_tile(
    world: *const HlWorld,
    id: HlBodyId,
    cell: HlCell,
    tile: *mut HlTile,
) -> HlStatus {
    answer(tile, || {
        let world = world_of(world)?;
        let id = id.get()?;
        let Some(grid) = world.body(id)?.shape().as_grid() else {
            let message = format_args!("{id} is not a tile grid");
            return Err(Failure::new(HlStatus::HlErrorWorld, message));
        };
        Ok(cell.tile_in(grid))
    })
}
