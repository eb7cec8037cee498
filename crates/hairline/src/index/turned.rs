//! Finds the boxes that meet in two trees which are turned against each other.

use core::ops::ControlFlow;

use fearless_simd::{Simd, f32x8, prelude::*};

use super::node::Node;
use super::tree::Tree;
use crate::math::{BoxMap, set_bits, with_simd};

/// Two trees, and the maps from each one's coordinates to the other's.
pub(crate) struct TurnedJoin<'a> {
    pub trees: [&'a Tree; 2],
    pub maps: &'a [BoxMap; 2],
}

/// Up to 64 pairs of ids that were found together.
pub(crate) type Batch<'a> = &'a [[u32; 2]];

impl TurnedJoin<'_> {
    /// Visits the pairs of ids, in no fixed order.
    pub fn run(&self, visit: &mut dyn FnMut(Batch) -> ControlFlow<()>) -> ControlFlow<()> {
        match self.trees.map(|tree| tree.nodes.get(tree.root as usize)) {
            [Some(a), Some(b)] => self.below(a, b, visit),
            _ => ControlFlow::Continue(()),
        }
    }

    fn below(
        &self,
        a: &Node,
        b: &Node,
        visit: &mut dyn FnMut(Batch) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let hits = with_simd!(simd => crossed(simd, a, b, self.maps));
        let rests = core::iter::successors(Some(hits), |rest| Some(rest & rest.wrapping_sub(1)));
        let lanes = rests
            .take_while(|&rest| rest != 0)
            .map(|rest| rest.trailing_zeros() as usize % 64);
        let mut entries = lanes.map(|bit| [a.entries[bit / 8], b.entries[bit % 8]]);
        let child = |side: usize, entry: u32| &self.trees[side].nodes[entry as usize];
        let rows = hits.to_le_bytes();
        match (a.height, b.height) {
            _ if hits == 0 => ControlFlow::Continue(()),
            (0, 0) => {
                let mut batch = [[0; 2]; 64];
                entries
                    .zip(&mut batch)
                    .for_each(|(pair, place)| *place = pair);
                visit(&batch[..hits.count_ones() as usize])
            }
            (0, _) => set_bits(rows.into_iter().fold(0, |columns, row| columns | row))
                .try_for_each(|column| self.below(a, child(1, b.entries[column]), visit)),
            (_, 0) => (0..8)
                .filter(|&row| rows[row] != 0)
                .try_for_each(|row| self.below(child(0, a.entries[row]), b, visit)),
            _ => {
                entries
                    .clone()
                    .for_each(|[i, j]| _ = (child(0, i).prefetch(), child(1, j).prefetch()));
                entries.try_for_each(|[i, j]| self.below(child(0, i), child(1, j), visit))
            }
        }
    }
}

/// Bit 8r + c says that no axis of either frame separates lane r of `a` from lane c of `b`.
#[inline(always)]
fn crossed<S: Simd>(simd: S, a: &Node, b: &Node, [into_b, into_a]: &[BoxMap; 2]) -> u64 {
    let (of_a, of_b) = (a.columns(simd), b.columns(simd));
    let (a_in_b, b_in_a) = (into_b.boxes(of_a), into_a.boxes(of_b));
    let mut hits = 0;
    for row in 0..8 {
        let met = meeting(&of_b, &a_in_b, row) & meeting(&b_in_a, &of_a, row) & u64::from(b.used);
        hits |= (met * u64::from(a.used >> row & 1)) << (8 * row);
    }
    hits
}

#[inline(always)]
fn meeting<S: Simd>([x0, y0, x1, y1]: &[f32x8<S>; 4], others: &[f32x8<S>; 4], lane: usize) -> u64 {
    let across = x0.simd_le(others[2][lane]) & x1.simd_ge(others[0][lane]);
    (across & y0.simd_le(others[3][lane]) & y1.simd_ge(others[1][lane])).to_bitmask()
}
