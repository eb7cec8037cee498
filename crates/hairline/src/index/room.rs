use alloc::vec::Vec;

/// Gives back most of the room that doubling has left in a large buffer. What stays is enough for a
/// steady load, so warm frames still do not allocate.
pub(crate) fn trim<T>(buffer: &mut Vec<T>) {
    let spare = (buffer.len() / 16).max((1 << 18) / size_of::<T>());
    if buffer.capacity() > buffer.len() + 3 * spare {
        buffer.shrink_to(buffer.len() + spare);
    }
}
