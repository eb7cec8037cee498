//! A hash that is the same on every target.

use core::hash::Hasher;

const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

/// FNV-1a, with lengths and discriminants widened so that 32-bit targets agree.
/// Saved bytes end with this hash, so it must not change.
pub(super) struct PortableHasher(u64);

impl PortableHasher {
    pub fn new() -> Self {
        Self(FNV_OFFSET_BASIS)
    }
}

impl Hasher for PortableHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
        }
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }
}
