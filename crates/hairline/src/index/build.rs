//! Builds a balanced tree from the top down.

use alloc::vec::Vec;

use super::node::Node;
use super::tree::Tree;
use crate::math::Rect;

impl Tree {
    pub fn new(mut items: Vec<(Rect, u32)>) -> Self {
        let mut tree = Self::default();
        tree.fill(&mut items);
        tree
    }

    /// Replaces the contents.
    pub(super) fn fill(&mut self, items: Items) {
        self.nodes.clear();
        if !items.is_empty() {
            self.root = self.build(items, (items.len() - 1).max(1).ilog(8) as u8);
        }
    }

    /// Nodes are laid out depth first, so that what is near in space is near in memory.
    fn build(&mut self, items: &mut [(Rect, u32)], height: u8) -> u32 {
        let index = self.nodes.len();
        self.nodes.push(Node::empty(height));
        if height == 0 {
            for &(rect, id) in &*items {
                self.nodes[index].add(rect, id);
            }
        } else {
            self.build_children(index, items, height - 1);
        }
        self.nodes[index].renew();
        index as u32
    }

    fn build_children(&mut self, parent: usize, items: &mut [(Rect, u32)], height: u8) {
        let capacity = 8usize.pow(u32::from(height) + 1);
        if items.len() > capacity {
            let (low, high) = split(items, items.len().div_ceil(capacity) / 2 * capacity);
            self.build_children(parent, low, height);
            self.build_children(parent, high, height);
        } else {
            let child = self.build(items, height);
            let rect = self.nodes[child as usize].bounds;
            let lane = self.nodes[parent].add(rect, child);
            (
                self.nodes[child as usize].parent,
                self.nodes[child as usize].lane,
            ) = (parent as u32, lane as u8);
        }
    }
}

type Items<'a> = &'a mut [(Rect, u32)];

/// Parts the `count` lowest boxes from the rest, along whichever of the four sides is most spread.
/// Taking a box as a point in four dimensions keeps large boxes away from small ones.
pub(super) fn split(items: Items, count: usize) -> (Items, Items) {
    let sides = |rect: &Rect| [rect.min().x, rect.min().y, rect.max().x, rect.max().y];
    let (mut low, mut high) = ([f32::INFINITY; 4], [f32::NEG_INFINITY; 4]);
    for (rect, _) in &*items {
        let sides = sides(rect);
        low = core::array::from_fn(|i| if sides[i] < low[i] { sides[i] } else { low[i] });
        high = core::array::from_fn(|i| {
            if sides[i] > high[i] {
                sides[i]
            } else {
                high[i]
            }
        });
    }
    let side = (1..4).fold(0, |best, i| {
        if high[i] - low[i] > high[best] - low[best] {
            i
        } else {
            best
        }
    });
    let key = |value: f32| value.to_bits() as i32 ^ (value.to_bits() as i32 >> 31 & i32::MAX);
    match side {
        0 => items.select_nth_unstable_by_key(count, |(rect, _)| key(rect.min().x)),
        1 => items.select_nth_unstable_by_key(count, |(rect, _)| key(rect.min().y)),
        2 => items.select_nth_unstable_by_key(count, |(rect, _)| key(rect.max().x)),
        _ => items.select_nth_unstable_by_key(count, |(rect, _)| key(rect.max().y)),
    };
    items.split_at_mut(count)
}
