//! Casts a box or a ray through a BVH, nearest first.
//!
//! This is the slab test. On each axis, the moving box overlaps a still one
//! between two distances, and it meets that box where the two ranges overlap.

use fearless_simd::{Simd, prelude::*};

use super::bvh::{Bvh, MAX_DEPTH};
use super::node::Node;
use crate::math::tolerance::{BOX_CAST_ERROR, BOX_CAST_GROWTH, ENDLESS};
use crate::math::{LANES, Rect, Vec2, round_up, set_bits, with_simd};

/// Each level leaves all but one of a node's lanes on the stack.
const STACK_SIZE: usize = (LANES - 1) * MAX_DEPTH + 1;

/// A box on its way along a unit direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoxCast {
    area: Rect,
    direction: Vec2,
    /// The reciprocal of each coordinate of the direction.
    inverse: Vec2,
}

/// Kept finite, so that a product with it is never NaN.
#[inline]
fn reciprocal(value: f32) -> f32 {
    (1.0 / value).clamp(-ENDLESS as f32, ENDLESS as f32)
}

impl BoxCast {
    #[inline]
    pub fn new(area: Rect, direction: Vec2) -> Self {
        Self {
            area: area.grown(BOX_CAST_GROWTH),
            direction,
            inverse: Vec2::new(reciprocal(direction.x), reciprocal(direction.y)),
        }
    }

    /// A box around the first `length` of the way.
    #[inline]
    pub fn swept(&self, length: f64) -> Rect {
        let length = (round_up(length) * (1.0 + BOX_CAST_ERROR)).min(f32::MAX);
        let step = self.direction * length;
        let at_end = Rect::from_min_max(self.area.min() + step, self.area.max() + step);
        self.area.union(at_end)
    }

    /// No more than the distance at which it reaches `rect`, or infinity if it
    /// never does.
    #[inline]
    pub fn distance_to(&self, rect: Rect) -> f64 {
        let to_low_side = rect.min() - self.area.max();
        let to_high_side = rect.max() - self.area.min();
        let x0 = to_low_side.x * self.inverse.x;
        let x1 = to_high_side.x * self.inverse.x;
        let y0 = to_low_side.y * self.inverse.y;
        let y1 = to_high_side.y * self.inverse.y;
        let enter = x0.min(x1).max(y0.min(y1)).max(0.0) * (1.0 - BOX_CAST_ERROR);
        let leave = x0.max(x1).min(y0.max(y1));
        if enter <= leave {
            enter.into()
        } else {
            f64::INFINITY
        }
    }

    /// The same for a node's lanes, with a mask of those that are reached
    /// within `limit`.
    #[inline(always)]
    fn distances_to<S: Simd>(&self, simd: S, node: &Node, limit: f32) -> ([f32; LANES], u8) {
        let [min_x, min_y, max_x, max_y] = node.columns(simd);
        let x0 = (min_x - self.area.max().x) * self.inverse.x;
        let x1 = (max_x - self.area.min().x) * self.inverse.x;
        let y0 = (min_y - self.area.max().y) * self.inverse.y;
        let y1 = (max_y - self.area.min().y) * self.inverse.y;
        let enter = x0.min(x1).max(y0.min(y1)).max(0.0) * (1.0 - BOX_CAST_ERROR);
        let leave = x0.max(x1).min(y0.max(y1)).min(limit);
        let reached = enter.simd_le(leave).to_bitmask() as u8;
        (*enter, reached & node.used)
    }
}

/// A branch or an id whose box the cast reaches.
#[derive(Clone, Copy, Default)]
struct Reached {
    distance: f32,
    entry: u32,
    is_id: bool,
}

/// What is still to visit. The lanes of each node are in order, the nearest on
/// top.
struct Stack {
    items: [Reached; STACK_SIZE],
    len: usize,
}

impl Stack {
    #[inline(always)]
    fn pop(&mut self) -> Option<Reached> {
        self.len = self.len.checked_sub(1)?;
        Some(self.items[self.len])
    }

    /// Inserts in order among the items from `floor` up.
    #[inline(always)]
    fn insert(&mut self, item: Reached, floor: usize) {
        let mut place = self.len;
        while place > floor && self.items[place - 1].distance < item.distance {
            self.items[place] = self.items[place - 1];
            place -= 1;
        }
        self.items[place] = item;
        self.len += 1;
    }
}

impl Bvh {
    /// Visits the ids whose boxes the cast reaches within `limit`, roughly
    /// nearest first. `visit` gives the new limit, and so does this. `prefetch`
    /// hears of each id as soon as it is found.
    #[inline]
    pub fn along(
        &self,
        cast: &BoxCast,
        mut limit: f64,
        prefetch: &dyn Fn(u32),
        mut visit: impl FnMut(u32) -> f64,
    ) -> f64 {
        if self.nodes.is_empty() {
            return limit;
        }
        let mut stack = Stack {
            items: [Reached::default(); STACK_SIZE],
            len: 1,
        };
        stack.items[0].entry = self.root;
        while let Some(id) = self.next_along(cast, round_up(limit), &mut stack, prefetch) {
            limit = visit(id);
        }
        limit
    }

    /// Opens branches until an id is on top, and gives it. It is kept apart
    /// from `visit`, so that the vector code is compiled once.
    #[inline(never)]
    fn next_along(
        &self,
        cast: &BoxCast,
        limit: f32,
        stack: &mut Stack,
        prefetch: &dyn Fn(u32),
    ) -> Option<u32> {
        with_simd!(simd => loop {
            let next = stack.pop()?;
            if next.distance > limit {
                continue;
            }
            if next.is_id {
                return Some(next.entry);
            }
            let node = self.node(next.entry);
            let (distances, lanes) = cast.distances_to(simd, node, limit);
            let floor = stack.len;
            for lane in set_bits(lanes) {
                let reached = Reached {
                    distance: distances[lane],
                    entry: node.entries[lane],
                    is_id: node.is_leaf(),
                };
                if reached.is_id {
                    prefetch(reached.entry);
                } else {
                    self.node(reached.entry).prefetch();
                }
                stack.insert(reached, floor);
            }
        })
    }
}
