//! Disjoint sets of numbers, by union-find.

use alloc::vec::Vec;

pub(super) struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    pub fn new(count: usize) -> Self {
        Self {
            parents: (0..count as u32).collect(),
        }
    }

    /// The number that stands for a group. Each one on the way there is pointed
    /// at its grandparent, which keeps the ways short.
    pub fn root(&mut self, mut number: u32) -> u32 {
        loop {
            let parent = self.parents[number as usize];
            if parent == number {
                return number;
            }
            self.parents[number as usize] = self.parents[parent as usize];
            number = parent;
        }
    }

    pub fn join(&mut self, pair: [u32; 2]) {
        let [a, b] = pair.map(|number| self.root(number));
        self.parents[a.max(b) as usize] = a.min(b);
    }
}
