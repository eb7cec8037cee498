//! Cutting and joining
//!
//! Each call gives a list of separate pieces, in the first shape's own coordinates. Free each of
//! the `count` that are written to the buffer. A round outline becomes a polygon.

use crate::failure::HlStatus;
use crate::math::HlVec2;
use crate::pointers::Buffer;
use crate::shape::{HlPlaced, HlShape, SHAPES};

fn register(piece: hairline::Shape) -> *mut HlShape {
    SHAPES.insert(piece)
}

/// What is left of `a` outside `b`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_subtract(
    a: HlPlaced,
    b: HlPlaced,
    pieces: *mut *mut HlShape,
    capacity: usize,
    count: *mut usize,
) -> HlStatus {
    Buffer::new(pieces, capacity, count).fill_with(|| Ok(a.get()?.subtract(b.get()?)?), register)
}

/// What the two have in common.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_intersection(
    a: HlPlaced,
    b: HlPlaced,
    pieces: *mut *mut HlShape,
    capacity: usize,
    count: *mut usize,
) -> HlStatus {
    Buffer::new(pieces, capacity, count)
        .fill_with(|| Ok(a.get()?.intersection(b.get()?)?), register)
}

/// The two together. That is one piece, if they overlap or share a side.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_union(
    a: HlPlaced,
    b: HlPlaced,
    pieces: *mut *mut HlShape,
    capacity: usize,
    count: *mut usize,
) -> HlStatus {
    Buffer::new(pieces, capacity, count).fill_with(|| Ok(a.get()?.union(b.get()?)?), register)
}

/// The pieces on either side of the endless line through two points of the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_split(
    shape: HlPlaced,
    a: HlVec2,
    b: HlVec2,
    pieces: *mut *mut HlShape,
    capacity: usize,
    count: *mut usize,
) -> HlStatus {
    Buffer::new(pieces, capacity, count).fill_with(|| Ok(shape.get()?.split(a, b)?), register)
}
