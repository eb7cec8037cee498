//! Changing bodies
//!
//! These put a body wherever you say. To have walls stop it, move it.

use std::mem::MaybeUninit;

use hairline::{BodyId, Layers, Pose, Tile, World, WorldError};

use crate::body::{HlBodyId, HlBodyKind, HlLayers};
use crate::failure::guard;
use crate::grid::{HlCell, HlFacing, HlTile};
use crate::list::{Buffer, HlCount};
use crate::math::{HlPose, HlVec2};
use crate::pointers::{Choice, answer, flag, slice};
use crate::shape::{HlShape, SHAPES};
use crate::status::HlStatus;
use crate::world::{HlWorld, live_id, world_mut, world_of};

/// A body that follows an owner.
#[repr(C)]
#[derive(Debug)]
pub struct HlAttachment {
    pub body: HlBodyId,
    /// Its pose in the owner's own coordinates.
    pub offset: HlPose,
    pub reserved: [u64; 2],
}

impl From<(BodyId, Pose)> for HlAttachment {
    fn from((body, offset): (BodyId, Pose)) -> Self {
        Self {
            body: body.into(),
            offset: offset.into(),
            reserved: [0; _],
        }
    }
}

/// Does a call that sets one thing to a value which needs no check here.
#[inline(always)]
unsafe fn set<T>(
    world: *mut HlWorld,
    id: HlBodyId,
    value: T,
    setter: impl FnOnce(&mut World, BodyId, T) -> Result<(), WorldError>,
) -> HlStatus {
    guard(|| Ok(setter(world_mut(world)?, id.get()?, value)?))
}

/// Puts a body at a position. It keeps its angle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_set_position(
    world: *mut HlWorld,
    id: HlBodyId,
    position: HlVec2,
) -> HlStatus {
    set(world, id, position, World::set_position)
}

/// Turns a body to an angle. It keeps its position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_set_angle(
    world: *mut HlWorld,
    id: HlBodyId,
    angle: f32,
) -> HlStatus {
    set(world, id, angle, World::set_angle)
}

/// Puts a body at a pose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_set_pose(
    world: *mut HlWorld,
    id: HlBodyId,
    pose: HlPose,
) -> HlStatus {
    set(world, id, pose.into(), World::set_pose)
}

/// Puts ids[i] at poses[i], which is quicker for a crowd. If any is bad, no body is moved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_set_poses(
    world: *mut HlWorld,
    ids: *const HlBodyId,
    poses: *const HlPose,
    count: usize,
) -> HlStatus {
    guard(|| {
        let world = world_mut(world)?;
        let ids = slice("the ids", ids, count)?;
        let poses = slice("the poses", poses, count)?;
        let mut batch = Vec::with_capacity(count);
        for (id, &pose) in ids.iter().zip(poses) {
            batch.push((id.get()?, pose.into()));
        }
        Ok(world.set_poses(batch.iter().copied())?)
    })
}

/// Gives a body another shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_set_shape(
    world: *mut HlWorld,
    id: HlBodyId,
    shape: *const HlShape,
) -> HlStatus {
    guard(|| Ok(world_mut(world)?.set_shape(id.get()?, SHAPES.get(shape)?.clone())?))
}

/// Fills or empties a cell of a body that is a grid. Others that share its shape keep it as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_set_tile(
    world: *mut HlWorld,
    id: HlBodyId,
    cell: HlCell,
    tile: HlTile,
) -> HlStatus {
    guard(|| Ok(world_mut(world)?.set_tile(id.get()?, cell.get()?, Tile::from_bits(tile))?))
}

/// Makes a body movable, fixed or kinematic.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_set_kind(
    world: *mut HlWorld,
    id: HlBodyId,
    kind: MaybeUninit<HlBodyKind>,
) -> HlStatus {
    guard(|| Ok(world_mut(world)?.set_kind(id.get()?, HlBodyKind::read(kind)?)?))
}

/// Makes a body one-way, or with HL_FACING_NONE solid from all sides.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_set_one_way(
    world: *mut HlWorld,
    id: HlBodyId,
    solid_side: MaybeUninit<HlFacing>,
) -> HlStatus {
    guard(|| Ok(world_mut(world)?.set_one_way(id.get()?, HlFacing::read(solid_side)?)?))
}

/// Sets a body's tag.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_set_tag(world: *mut HlWorld, id: HlBodyId, tag: u64) -> HlStatus {
    set(world, id, tag, World::set_tag)
}

/// Sets the layers that a body is on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_set_layers(
    world: *mut HlWorld,
    id: HlBodyId,
    layers: HlLayers,
) -> HlStatus {
    set(world, id, Layers::from_bits(layers), World::set_layers)
}

/// Sets the layers that a body meets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_set_mask(
    world: *mut HlWorld,
    id: HlBodyId,
    mask: HlLayers,
) -> HlStatus {
    set(world, id, Layers::from_bits(mask), World::set_mask)
}

/// Sets a body's weight, which has to be above zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_set_weight(
    world: *mut HlWorld,
    id: HlBodyId,
    weight: f32,
) -> HlStatus {
    set(world, id, weight, World::set_weight)
}

/// Makes a body a sensor, or solid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_set_sensor(
    world: *mut HlWorld,
    id: HlBodyId,
    is_sensor: MaybeUninit<bool>,
) -> HlStatus {
    set(world, id, flag(is_sensor), World::set_sensor)
}

/// Makes a movable body resist pushes, or yield to them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_set_resisting(
    world: *mut HlWorld,
    id: HlBodyId,
    is_resisting: MaybeUninit<bool>,
) -> HlStatus {
    set(world, id, flag(is_resisting), World::set_resisting)
}

/// Switches a body on or off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_set_enabled(
    world: *mut HlWorld,
    id: HlBodyId,
    is_enabled: MaybeUninit<bool>,
) -> HlStatus {
    set(world, id, flag(is_enabled), World::set_enabled)
}

/// Makes two bodies pass through each other, such as a shot and its ship, or meet again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_set_ignored(
    world: *mut HlWorld,
    a: HlBodyId,
    b: HlBodyId,
    is_ignored: MaybeUninit<bool>,
) -> HlStatus {
    guard(|| Ok(world_mut(world)?.set_ignored(a.get()?, b.get()?, flag(is_ignored))?))
}

/// Whether two bodies have been told to pass through each other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_is_ignored(
    world: *const HlWorld,
    a: HlBodyId,
    b: HlBodyId,
    is_ignored: *mut bool,
) -> HlStatus {
    answer(is_ignored, || {
        let world = world_of(world)?;
        Ok(world.is_ignored(live_id(world, a)?, live_id(world, b)?))
    })
}

/// Makes a body follow an owner, as a hit box does, at a pose in the owner's own coordinates. It
/// never meets its owner, does not stop its moves, and cannot be moved by itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_attach(
    world: *mut HlWorld,
    id: HlBodyId,
    owner: HlBodyId,
    offset: HlPose,
) -> HlStatus {
    guard(|| Ok(world_mut(world)?.attach(id.get()?, owner.get()?, offset)?))
}

/// Leaves an attached body where it is, on its own again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_detach(world: *mut HlWorld, id: HlBodyId) -> HlStatus {
    guard(|| Ok(world_mut(world)?.detach(id.get()?)?))
}

/// The body that this one is attached to, or HL_NO_BODY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_owner_of(
    world: *const HlWorld,
    id: HlBodyId,
    owner: *mut HlBodyId,
) -> HlStatus {
    answer(owner, || {
        let world = world_of(world)?;
        Ok(world.owner_of(live_id(world, id)?))
    })
}

/// The bodies that are attached directly to this one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_attachments_of(
    world: *const HlWorld,
    owner: HlBodyId,
    attachments: *mut HlAttachment,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(attachments, capacity, count).fill(|| {
        let world = world_of(world)?;
        Ok(world.attachments_of(live_id(world, owner)?))
    })
}
