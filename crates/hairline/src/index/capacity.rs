//! Keeps reused buffers from holding much more memory than they need.

use alloc::vec::Vec;

/// A buffer may keep this many bytes to spare, however little it holds.
const MIN_SPARE_BYTES: usize = 1 << 18;

/// A large buffer keeps one spare place for every so many items.
const ITEMS_PER_SPARE: usize = 16;

/// It is trimmed only when it has this many times that room, so that a load
/// which wavers does not shrink and grow it by turns.
const HYSTERESIS: usize = 3;

/// Gives back most of the room that doubling has left in a large buffer. What
/// stays is enough for a steady load, so warm frames still do not allocate.
pub(crate) fn trim_capacity<T>(buffer: &mut Vec<T>) {
    let spare = (buffer.len() / ITEMS_PER_SPARE).max(MIN_SPARE_BYTES / size_of::<T>());
    if buffer.capacity() > buffer.len() + HYSTERESIS * spare {
        buffer.shrink_to(buffer.len() + spare);
    }
}
