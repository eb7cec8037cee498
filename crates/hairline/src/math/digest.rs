//! A hash that is the same on every target, and a place to remember one.
//!
//! It takes explicit numbers, since what `derive(Hash)` feeds a hasher may
//! change with the compiler. It is for noticing a desync, not an attack.

use core::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use super::pose::Pose;
use super::vec2::Vec2;

/// 2⁶⁴ over the golden ratio, which is odd and has well mixed bits.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

pub(crate) struct Digest(u64);

impl Digest {
    /// The hash of what `fill` adds.
    #[inline]
    pub fn of(fill: impl FnOnce(&mut Self)) -> u64 {
        let mut digest = Self(MULTIPLIER);
        fill(&mut digest);
        digest.0
    }

    /// Each step can be undone, so changing one number always changes the hash.
    #[inline]
    pub fn add(&mut self, number: impl Into<u64>) {
        // A product carries each bit upwards, and a shift brings it back down.
        let mut mixed = self.0 ^ number.into();
        for _ in 0..2 {
            mixed = mixed.wrapping_mul(MULTIPLIER);
            mixed ^= mixed >> 32;
        }
        self.0 = mixed;
    }

    #[inline]
    pub fn add_two(&mut self, [low, high]: [u32; 2]) {
        self.add(u64::from(high) << 32 | u64::from(low));
    }

    #[inline]
    pub fn add_point(&mut self, point: Vec2) {
        self.add_two(point.to_bits());
    }

    #[inline]
    pub fn add_pose(&mut self, pose: Pose) {
        self.add_point(pose.position());
        self.add_point(pose.direction());
    }

    /// Adds each item by `add`, and then their count, so that the end of one
    /// list cannot pass for the start of the next.
    pub fn add_all<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut add: impl FnMut(&mut Self, T),
    ) {
        let mut count = 0u64;
        for item in items {
            add(self, item);
            count += 1;
        }
        self.add(count);
    }
}

/// The hash of some shared data, from the first time that it is asked for.
///
/// It is in halves, since some targets have no 64-bit atomics. Threads that
/// race to fill it write the same value.
#[derive(Debug, Default)]
pub(crate) struct CachedHash {
    halves: [AtomicU32; 2],
    is_known: AtomicBool,
}

impl CachedHash {
    #[inline]
    pub fn get_or(&self, fill: impl FnOnce(&mut Digest)) -> u64 {
        let [low, high] = &self.halves;
        if !self.is_known.load(Ordering::Acquire) {
            let hash = Digest::of(fill);
            low.store(hash as u32, Ordering::Relaxed);
            high.store((hash >> 32) as u32, Ordering::Relaxed);
            self.is_known.store(true, Ordering::Release);
        }
        u64::from(high.load(Ordering::Relaxed)) << 32 | u64::from(low.load(Ordering::Relaxed))
    }

    /// Has to go with every change to the data.
    #[inline]
    pub fn forget(&mut self) {
        *self.is_known.get_mut() = false;
    }
}

/// Shared data is only copied to be changed, so a copy starts with no hash.
impl Clone for CachedHash {
    fn clone(&self) -> Self {
        Self::default()
    }
}
