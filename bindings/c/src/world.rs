//! Worlds
//!
//! A world holds many bodies, and knows what is near what. Queries and moves see every change at
//! once, with no step in between.

use hairline::{BodyId, World};

use crate::body::{HlBody, HlBodyId};
use crate::failure::{Failure, Outcome, guard};
use crate::grid::{HlCell, HlTile};
use crate::handle::{Kind, Opaque, Table};
use crate::list::{Buffer, HlCount};
use crate::math::{HlPose, HlRect};
use crate::pointers::{answer, answer_if_asked};
use crate::reports::Reports;
use crate::shape::{HlShape, SHAPES, make_shape};
use crate::status::HlStatus;

/// A world. Free it with hl_world_free().
pub struct HlWorld;

pub(crate) static WORLDS: Table<HlWorld, WorldEntry> = Table::new();

impl Opaque for HlWorld {
    const KIND: Kind = Kind::World;
}

#[derive(Default)]
pub(crate) struct WorldEntry {
    pub world: World,
    pub reports: Reports,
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
    answer(world, || WORLDS.insert(WorldEntry::default()))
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
    count: *mut HlCount,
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

/// A body's tag alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_tag(
    world: *const HlWorld,
    id: HlBodyId,
    tag: *mut u64,
) -> HlStatus {
    answer(tag, || Ok(world_of(world)?.body(id.get()?)?.tag()))
}

/// The smallest box around a body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_bounds(
    world: *const HlWorld,
    id: HlBodyId,
    bounds: *mut HlRect,
) -> HlStatus {
    answer(bounds, || {
        Ok(world_of(world)?.body(id.get()?)?.placed().bounds())
    })
}

/// A body's shape as it is now, for you to free. The two share their points, so this is cheap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_copy_shape(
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
