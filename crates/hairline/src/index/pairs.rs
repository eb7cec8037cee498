//! Finds the pairs of boxes that meet and of which at least one is marked as changed.

use alloc::vec::Vec;

use fearless_simd::Simd;

use super::node::{Node, span};
use super::tree::Tree;
use crate::math::{set_bits, with_simd};

/// A node of each tree. If the trees and the nodes are the same, it stands for the pairs within it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Branches(u32, u32);

/// Two trees, or one twice, each with a number to add to its ids.
#[derive(Clone, Copy)]
pub(crate) struct Join<'a>(pub [(&'a Tree, u32); 2]);

impl Join<'_> {
    pub fn roots(&self) -> Option<Branches> {
        let [(a, _), (b, _)] = self.0;
        (!a.nodes.is_empty() && !b.nodes.is_empty()).then_some(Branches(a.root, b.root))
    }

    /// Works through `pending`, and adds each pair that it finds to `found` as `[lower, higher]`.
    /// With `stop_at`, it goes breadth first and stops when that many are pending, to share them out.
    pub fn run(
        &self,
        pending: &mut Vec<Branches>,
        found: &mut Vec<[u32; 2]>,
        stop_at: Option<usize>,
    ) {
        with_simd!(simd => {
            while !pending.is_empty() && stop_at.is_none_or(|enough| pending.len() < enough) {
                let Some(branches) = (if stop_at.is_some() { Some(pending.remove(0)) } else { pending.pop() }) else { break };
                self.step(simd, branches, pending, found);
            }
        });
    }

    #[inline(always)]
    fn step<S: Simd>(
        &self,
        simd: S,
        Branches(i, j): Branches,
        pending: &mut Vec<Branches>,
        found: &mut Vec<[u32; 2]>,
    ) {
        let [(first, base_a), (second, base_b)] = self.0;
        let (a, b) = (&first.nodes[i as usize], &second.nodes[j as usize]);

        // Bit 8r + c says that lane r of `a` meets lane c of `b`.
        let mut hits = crossed(simd, a, b) & (rows(a.changed) | (u64::from(b.changed) * EVERY_ROW));
        if core::ptr::eq(a, b) {
            hits &= if a.height == 0 {
                ABOVE_DIAGONAL
            } else {
                ABOVE_DIAGONAL | DIAGONAL
            };
        }
        let mut take = || {
            let bit = hits.trailing_zeros() as usize;
            hits &= hits.wrapping_sub(1);
            (bit < 64).then(|| (a.entries[bit / 8 % 8], b.entries[bit % 8]))
        };
        if a.height == 0 && b.height == 0 {
            while let Some((from_a, from_b)) = take() {
                let (from_a, from_b) = (from_a + base_a, from_b + base_b);
                found.push([from_a.min(from_b), from_a.max(from_b)]);
            }
        // Open only the larger of two unlike nodes, or all its lanes would meet all the other's.
        } else if b.height == 0 || (a.height > 0 && span(a.bounds) > 2.0 * span(b.bounds)) {
            pending.extend(
                (0..8)
                    .filter(|row| hits >> (8 * row) & 0xff != 0)
                    .map(|row| Branches(a.entries[row], j)),
            );
        } else if a.height == 0 || span(b.bounds) > 2.0 * span(a.bounds) {
            let columns = hits
                .to_le_bytes()
                .into_iter()
                .fold(0, |columns, row| columns | row);
            set_bits(columns).for_each(|column| pending.push(Branches(i, b.entries[column])));
        } else {
            while let Some((from_a, from_b)) = take() {
                pending.push(Branches(from_a, from_b));
            }
        }
    }
}

const EVERY_ROW: u64 = 0x0101_0101_0101_0101;
const DIAGONAL: u64 = 0x8040_2010_0804_0201;
const ABOVE_DIAGONAL: u64 = 0x0080_c0e0_f0f8_fcfe;

/// The whole of each row whose bit is set.
#[inline(always)]
fn rows(mask: u8) -> u64 {
    let one_bit_each = (u64::from(mask) * EVERY_ROW) & DIAGONAL;
    ((one_bit_each + 0x7f * EVERY_ROW) >> 7 & EVERY_ROW) * 0xff
}

/// All 64 tests, with no branch: skipping rows would cost more in wrong guesses than it saves.
#[inline(always)]
fn crossed<S: Simd>(simd: S, a: &Node, b: &Node) -> u64 {
    let mut hits = 0;
    for row in 0..8 {
        hits |= u64::from(b.meeting(simd, a.get(row))) << (8 * row);
    }
    hits & rows(a.used)
}
