use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::node::Node;
use crate::math::{Rect, set_bits};

/// A balanced tree of 2²⁶ boxes has nine levels. One that grows past this many is rebuilt.
pub(super) const MAX_DEPTH: usize = 11;

/// A tree of boxes with all its leaves at one depth.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    pub(super) nodes: Vec<Node>,
    pub(super) root: u32,
}

impl Tree {
    /// Visits the ids whose boxes share a point with `area`.
    #[inline]
    pub fn search(&self, area: Rect, visit: impl FnMut(u32) -> ControlFlow<()>) -> ControlFlow<()> {
        self.search_if(area, |_| true, visit)
    }

    /// Like [`search`](Self::search), but enters a branch only if its box passes `is_wanted`.
    #[inline]
    pub fn search_if(
        &self,
        area: Rect,
        mut is_wanted: impl FnMut(Rect) -> bool,
        mut visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(root) = self.nodes.get(self.root as usize) else {
            return ControlFlow::Continue(());
        };
        let (mut node, mut pending) = (root, root.find(area));
        let (mut stack, mut depth) = ([(root, 0); MAX_DEPTH], 0);
        loop {
            if node.height == 0 {
                for lane in set_bits(core::mem::take(&mut pending)) {
                    visit(node.entries[lane])?;
                }
            }
            if pending == 0 {
                if depth == 0 {
                    return ControlFlow::Continue(());
                }
                depth -= 1;
                (node, pending) = stack[depth];
            }
            let lane = pending.trailing_zeros() as usize % 8;
            pending &= pending - 1;
            if is_wanted(node.get(lane)) {
                stack[depth] = (node, pending);
                depth += usize::from(pending != 0);
                node = &self.nodes[node.entries[lane] as usize];
                pending = node.find(area);
            }
        }
    }

    /// Visits ids, nearer boxes first, skipping those farther from `area` than `limit`.
    /// `visit` gives the new limit.
    pub fn nearest(&self, area: Rect, limit: f64, visit: &mut impl FnMut(u32) -> f64) -> f64 {
        self.nodes
            .get(self.root as usize)
            .map_or(limit, |root| self.nearest_below(root, area, limit, visit))
    }

    fn nearest_below(
        &self,
        node: &Node,
        area: Rect,
        mut limit: f64,
        visit: &mut impl FnMut(u32) -> f64,
    ) -> f64 {
        let mut order = [(f64::INFINITY, 0); 8];
        let order = &mut order[..node.used.count_ones() as usize];
        for (slot, lane) in order.iter_mut().zip(set_bits(node.used)) {
            *slot = (node.get(lane).squared_distance(area), node.entries[lane]);
        }
        order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        for &(squared, entry) in &*order {
            if squared > limit * limit {
                break;
            }
            limit = match node.height {
                0 => visit(entry),
                _ => self.nearest_below(&self.nodes[entry as usize], area, limit, visit),
            };
        }
        limit
    }
}
