//! Casts a box or a ray through a BVH, nearest first.
//!
//! This is the slab test. On each axis, the moving box overlaps a still one
//! between two distances, and it meets that box where the two ranges overlap.

use arrayvec::ArrayVec;
use fearless_simd::{Simd, mask32x8, prelude::*, u32x8};

use super::bvh::{Bvh, MAX_DEPTH};
use super::node::Node;
use crate::math::tolerance::{BOX_CAST_ERROR, BOX_CAST_GROWTH, ENDLESS};
use crate::math::{LANES, Rect, Vec2, round_up, set_bits, with_simd};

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

    /// The same for a node's lanes, as [keys](OpenNode::keys). Lanes that are
    /// not reached within `limit` are [`DONE`].
    #[inline(always)]
    fn keys_of<S: Simd>(&self, simd: S, node: &Node, limit: f32) -> u32x8<S> {
        let [min_x, min_y, max_x, max_y] = node.columns(simd);
        let x0 = (min_x - self.area.max().x) * self.inverse.x;
        let x1 = (max_x - self.area.min().x) * self.inverse.x;
        let y0 = (min_y - self.area.max().y) * self.inverse.y;
        let y1 = (max_y - self.area.min().y) * self.inverse.y;
        let enter = x0.min(x1).max(y0.min(y1)).max(0.0) * (1.0 - BOX_CAST_ERROR);
        let leave = x0.max(x1).min(y0.max(y1)).min(limit);
        let is_reached = enter.simd_le(leave) & mask32x8::from_bitmask(simd, node.used.into());

        let lanes = u32x8::from_fn(simd, |lane| lane as u32);
        let keys = (enter.bitcast::<u32x8<S>>() & DISTANCE_BITS) | lanes;
        is_reached.select(keys, u32x8::splat(simd, DONE))
    }
}

/// The bits of a key that hold a lane's number.
const LANE_BITS: u32 = LANES as u32 - 1;

/// Those that hold its distance, less the sign. Cutting off the last bits
/// shortens it, so no lane is wrongly skipped.
const DISTANCE_BITS: u32 = (u32::MAX >> 1) & !LANE_BITS;

/// The key of a lane that is not to be visited.
const DONE: u32 = u32::MAX;

/// A node on the way from the root to where the search is.
struct OpenNode<'a> {
    node: &'a Node,
    /// For each lane, the bits of its distance with its number in the last
    /// three. Floats that are not negative sort as their bits do, so the least
    /// key names the nearest lane, with no sorting and no branch.
    keys: [u32; LANES],
}

type Stack<'a> = ArrayVec<OpenNode<'a>, { MAX_DEPTH + 1 }>;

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
        let mut root = self.root_node();
        let mut stack = Stack::new();
        // `STOP_SEARCH` is below zero.
        while limit >= 0.0 && (root.is_some() || !stack.is_empty()) {
            if let Some(id) =
                self.next_along(cast, round_up(limit), root.take(), &mut stack, prefetch)
            {
                limit = visit(id);
            }
        }
        limit
    }

    /// Opens nodes, starting with `unopened` if there is one, until the nearest
    /// lane is an id, and gives it. It is kept apart from `visit`, so that the
    /// vector code is compiled once.
    #[inline(never)]
    fn next_along<'a>(
        &'a self,
        cast: &BoxCast,
        limit: f32,
        mut unopened: Option<&'a Node>,
        stack: &mut Stack<'a>,
        prefetch: &dyn Fn(u32),
    ) -> Option<u32> {
        // The limit may be −0.
        let last_key = limit.abs().to_bits() | LANE_BITS;
        with_simd!(simd => loop {
            let (node, keys) = if let Some(node) = unopened.take() {
                let keys = cast.keys_of(simd, node, limit);
                for lane in set_bits(keys.simd_le(last_key).to_bitmask() as u8) {
                    if node.is_leaf() {
                        prefetch(node.entries[lane]);
                    } else {
                        self.node(node.entries[lane]).prefetch();
                    }
                }
                (node, keys)
            } else {
                let open = stack.pop()?;
                (open.node, u32x8::load_array(simd, open.keys))
            };
            let nearest = keys.reduce_min();
            if nearest > last_key {
                continue;
            }
            let rest = keys.simd_eq(nearest).select(u32x8::splat(simd, DONE), keys);
            stack.push(OpenNode { node, keys: *rest });
            let entry = node.entries[(nearest & LANE_BITS) as usize];
            if node.is_leaf() {
                return Some(entry);
            }
            unopened = Some(self.node(entry));
        })
    }
}
