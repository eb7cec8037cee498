//! Keeps reused buffers from holding much more memory than they need.

use alloc::vec::Vec;

/// A buffer may keep this many bytes to spare, however little it holds.
const MIN_SPARE_BYTES: usize = 1 << 18;

/// Gives back most of the room that doubling has left in a large buffer. What
/// stays is enough for a steady load, so warm frames still do not allocate.
pub(crate) fn trim_capacity<T>(buffer: &mut Vec<T>) {
    let spare = (buffer.len() / 16).max(MIN_SPARE_BYTES / size_of::<T>());
    if buffer.capacity() > buffer.len() + 3 * spare {
        buffer.shrink_to(buffer.len() + spare);
    }
}
