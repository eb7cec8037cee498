//! Looking for bodies
//!
//! A query with a number that is not finite finds nothing.

use hairline::{BodyHit, Filter, Nearest, RoomReport, World};

use crate::body::HlBodyId;
use crate::cast::HlHit;
use crate::failure::Outcome;
use crate::filter::{HlFilter, OwnedFilter};
use crate::list::{Buffer, HlCount};
use crate::math::{HlMotion, HlPose, HlRect, HlVec2};
use crate::pointers::answer;
use crate::shape::HlPlaced;
use crate::status::HlStatus;
use crate::world::{HlWorld, world_of};

/// A hit on a body.
#[repr(C)]
#[derive(Debug, Default)]
pub struct HlBodyHit {
    /// HL_NO_BODY if nothing was hit.
    pub body: HlBodyId,
    pub tag: u64,
    pub hit: HlHit,
    pub reserved: [u64; 2],
}

impl From<BodyHit> for HlBodyHit {
    fn from(found: BodyHit) -> Self {
        Self {
            body: found.body.into(),
            tag: found.tag,
            hit: Some(found.hit).into(),
            reserved: [0; _],
        }
    }
}

impl From<Option<BodyHit>> for HlBodyHit {
    fn from(found: Option<BodyHit>) -> Self {
        found.map(Self::from).unwrap_or_default()
    }
}

/// A body near a shape.
#[repr(C)]
#[derive(Debug, Default)]
pub struct HlNearest {
    /// HL_NO_BODY if there is none.
    pub body: HlBodyId,
    /// Zero if it touches or overlaps the shape.
    pub distance: f32,
    pub reserved: [u64; 2],
}

impl From<Nearest> for HlNearest {
    fn from(nearest: Nearest) -> Self {
        Self {
            body: nearest.body.into(),
            distance: nearest.distance,
            reserved: [0; _],
        }
    }
}

/// What came of a search for room.
#[repr(C)]
#[derive(Debug)]
pub struct HlRoomReport {
    pub found: bool,
    /// Whether the search ran out of its budget, so that it may have missed some room.
    pub is_cut_short: bool,
    pub pose: HlPose,
    pub reserved: [u64; 2],
}

impl From<RoomReport> for HlRoomReport {
    fn from(report: RoomReport) -> Self {
        Self {
            found: report.pose.is_some(),
            is_cut_short: report.is_cut_short,
            pose: report.pose.map(HlPose::from).unwrap_or_default(),
            reserved: [0; _],
        }
    }
}

#[inline]
unsafe fn ask<T>(
    world: *const HlWorld,
    filter: *const HlFilter,
    query: impl FnOnce(&World, Filter) -> Outcome<T>,
) -> Outcome<T> {
    let world = world_of(world)?;
    query(world, OwnedFilter::read(filter, world)?.get())
}

/// Does a query that has one result.
#[inline]
unsafe fn find_one<T, R: Into<T>>(
    world: *const HlWorld,
    filter: *const HlFilter,
    result: *mut T,
    query: impl FnOnce(&World, Filter) -> Outcome<R>,
) -> HlStatus {
    answer(result, || ask(world, filter, query))
}

/// Does a query that has a list.
unsafe fn find_all<T, R: Into<T>>(
    world: *const HlWorld,
    filter: *const HlFilter,
    buffer: Buffer<T>,
    query: impl FnOnce(&World, Filter) -> Outcome<Vec<R>>,
) -> HlStatus {
    buffer.fill(|| ask(world, filter, query))
}

/// The bodies that contain a point, outlines included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_at_point(
    world: *const HlWorld,
    point: HlVec2,
    filter: *const HlFilter,
    ids: *mut HlBodyId,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    let buffer = Buffer::new(ids, capacity, count);
    find_all(world, filter, buffer, |world, filter| {
        Ok(world.at_point(point, filter))
    })
}

/// The bodies that share a point with a rectangle, such as the screen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_in_rect(
    world: *const HlWorld,
    rect: HlRect,
    filter: *const HlFilter,
    ids: *mut HlBodyId,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    let buffer = Buffer::new(ids, capacity, count);
    find_all(world, filter, buffer, |world, filter| {
        Ok(world.in_rect(rect.into(), filter))
    })
}

/// The bodies that overlap a shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_overlapping(
    world: *const HlWorld,
    shape: HlPlaced,
    filter: *const HlFilter,
    ids: *mut HlBodyId,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    let buffer = Buffer::new(ids, capacity, count);
    find_all(world, filter, buffer, |world, filter| {
        Ok(world.overlapping(shape.get()?, filter))
    })
}

/// The bodies that touch or overlap a shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_intersecting(
    world: *const HlWorld,
    shape: HlPlaced,
    filter: *const HlFilter,
    ids: *mut HlBodyId,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    let buffer = Buffer::new(ids, capacity, count);
    find_all(world, filter, buffer, |world, filter| {
        Ok(world.intersecting(shape.get()?, filter))
    })
}

/// The bodies that are within `margin` of a shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_within(
    world: *const HlWorld,
    shape: HlPlaced,
    margin: f32,
    filter: *const HlFilter,
    ids: *mut HlBodyId,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    let buffer = Buffer::new(ids, capacity, count);
    find_all(world, filter, buffer, |world, filter| {
        Ok(world.within(shape.get()?, margin, filter))
    })
}

/// The body nearest to a shape. For a point, use a circle of radius 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_nearest(
    world: *const HlWorld,
    shape: HlPlaced,
    filter: *const HlFilter,
    nearest: *mut HlNearest,
) -> HlStatus {
    find_one(world, filter, nearest, |world, filter| {
        let found = world.nearest(shape.get()?, filter);
        Ok(found.map(HlNearest::from).unwrap_or_default())
    })
}

/// The `k` bodies nearest to a shape, the nearest first, or all of them if there are fewer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_nearest_k(
    world: *const HlWorld,
    shape: HlPlaced,
    k: usize,
    filter: *const HlFilter,
    nearest: *mut HlNearest,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    let buffer = Buffer::new(nearest, capacity, count);
    find_all(world, filter, buffer, |world, filter| {
        Ok(world.nearest_k(shape.get()?, k, filter))
    })
}

/// The first body that a ray from `origin` to `origin` + `delta` touches.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_raycast(
    world: *const HlWorld,
    origin: HlVec2,
    delta: HlVec2,
    filter: *const HlFilter,
    hit: *mut HlBodyHit,
) -> HlStatus {
    find_one(world, filter, hit, |world, filter| {
        Ok(world.raycast(origin, delta, filter))
    })
}

/// Every body that the ray touches, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_raycast_all(
    world: *const HlWorld,
    origin: HlVec2,
    delta: HlVec2,
    filter: *const HlFilter,
    hits: *mut HlBodyHit,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    let buffer = Buffer::new(hits, capacity, count);
    find_all(world, filter, buffer, |world, filter| {
        Ok(world.raycast_all(origin, delta, filter))
    })
}

/// Whether the ray touches anything, which is all that a line of sight needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_raycast_any(
    world: *const HlWorld,
    origin: HlVec2,
    delta: HlVec2,
    filter: *const HlFilter,
    is_hit: *mut bool,
) -> HlStatus {
    find_one(world, filter, is_hit, |world, filter| {
        Ok(world.raycast_any(origin, delta, filter))
    })
}

/// The first body in the way of a shape that moves by `delta`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_cast(
    world: *const HlWorld,
    shape: HlPlaced,
    delta: HlVec2,
    filter: *const HlFilter,
    hit: *mut HlBodyHit,
) -> HlStatus {
    find_one(world, filter, hit, |world, filter| {
        Ok(world.cast(shape.get()?, delta, filter))
    })
}

/// Every body that the shape would hit if that body were alone, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_cast_all(
    world: *const HlWorld,
    shape: HlPlaced,
    delta: HlVec2,
    filter: *const HlFilter,
    hits: *mut HlBodyHit,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    let buffer = Buffer::new(hits, capacity, count);
    find_all(world, filter, buffer, |world, filter| {
        Ok(world.cast_all(shape.get()?, delta, filter))
    })
}

/// Whether the shape would hit anything.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_cast_any(
    world: *const HlWorld,
    shape: HlPlaced,
    delta: HlVec2,
    filter: *const HlFilter,
    is_hit: *mut bool,
) -> HlStatus {
    find_one(world, filter, is_hit, |world, filter| {
        Ok(world.cast_any(shape.get()?, delta, filter))
    })
}

/// hl_world_cast_all() for a shape that also turns, so that a swing misses nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_sweep_all(
    world: *const HlWorld,
    shape: HlPlaced,
    motion: HlMotion,
    filter: *const HlFilter,
    hits: *mut HlBodyHit,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    let buffer = Buffer::new(hits, capacity, count);
    find_all(world, filter, buffer, |world, filter| {
        Ok(world.sweep_all(shape.get()?, motion, filter))
    })
}

/// The nearest pose, at the shape's angle, at which it overlaps no body and lies within `bounds`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_find_room(
    world: *const HlWorld,
    shape: HlPlaced,
    bounds: HlRect,
    filter: *const HlFilter,
    room: *mut HlRoomReport,
) -> HlStatus {
    find_one(world, filter, room, |world, filter| {
        Ok(world.find_room_report(shape.get()?, bounds.into(), filter))
    })
}

/// The outline of all that can be seen from `eye` within `range`, as for a light with shadows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_visibility(
    world: *const HlWorld,
    eye: HlVec2,
    range: f32,
    filter: *const HlFilter,
    points: *mut HlVec2,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    let buffer = Buffer::new(points, capacity, count);
    find_all(world, filter, buffer, |world, filter| {
        Ok(world.visibility(eye, range, filter))
    })
}

/// The same for an eye that looks along its own +x. `field_of_view` is the cone's whole angle. If
/// that is less than a full turn, the eye is the first point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_visibility_cone(
    world: *const HlWorld,
    eye: HlPose,
    range: f32,
    field_of_view: f32,
    filter: *const HlFilter,
    points: *mut HlVec2,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    let buffer = Buffer::new(points, capacity, count);
    find_all(world, filter, buffer, |world, filter| {
        Ok(world.visibility_cone(eye, range, field_of_view, filter))
    })
}
