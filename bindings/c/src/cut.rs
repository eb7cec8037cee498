//! Cutting and joining
//!
//! Each call gives a list of separate pieces, in the first shape's own coordinates, for you to free.
//! If they do not all fit in the buffer, it gets none. A round outline becomes a polygon.

use hairline::Shape;

use crate::failure::Outcome;
use crate::list::{Buffer, HlCount};
use crate::math::HlVec2;
use crate::shape::{HlPlaced, HlShape, SHAPES};
use crate::status::HlStatus;

/// Gives a handle to every piece, or to none.
fn register(pieces: Vec<Shape>) -> Outcome<Vec<*mut HlShape>> {
    let mut handles = Vec::new();
    for piece in pieces {
        match SHAPES.insert(piece) {
            Ok(handle) => handles.push(handle),
            Err(failure) => {
                for handle in handles {
                    // SAFETY: nobody else has seen it.
                    unsafe { SHAPES.free(handle) }?;
                }
                return Err(failure);
            }
        }
    }
    Ok(handles)
}

/// What is left of `a` outside `b`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_subtract(
    a: HlPlaced,
    b: HlPlaced,
    pieces: *mut *mut HlShape,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(pieces, capacity, count).fill_whole(|| Ok(a.get()?.subtract(b.get()?)?), register)
}

/// What the two have in common.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_intersection(
    a: HlPlaced,
    b: HlPlaced,
    pieces: *mut *mut HlShape,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(pieces, capacity, count)
        .fill_whole(|| Ok(a.get()?.intersection(b.get()?)?), register)
}

/// The two together. That is one piece, if they overlap or share a side.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_union(
    a: HlPlaced,
    b: HlPlaced,
    pieces: *mut *mut HlShape,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(pieces, capacity, count).fill_whole(|| Ok(a.get()?.union(b.get()?)?), register)
}

/// The pieces on either side of the endless line through two points of the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_split(
    shape: HlPlaced,
    a: HlVec2,
    b: HlVec2,
    pieces: *mut *mut HlShape,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(pieces, capacity, count).fill_whole(|| Ok(shape.get()?.split(a, b)?), register)
}
