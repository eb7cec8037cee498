use alloc::vec::Vec;

use super::narrow::Output;
use crate::index::Branches;

/// Buffers that are kept from one update to the next.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    pub lanes: Vec<Lane>,
    /// What each lane found in the trees.
    pub found: Vec<Vec<[u32; 2]>>,
    pub shared_out: Vec<Branches>,
}

/// A copy of a world starts with buffers of its own.
impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Aligned so that two threads never write to one cache line.
#[derive(Debug, Default)]
#[repr(align(128))]
pub(super) struct Lane {
    pub pending: Vec<Branches>,
    pub candidates: Vec<[u32; 2]>,
    pub spare: Vec<[u32; 2]>,
    pub output: Output,
}
