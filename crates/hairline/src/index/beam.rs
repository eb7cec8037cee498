//! Searches along a straight line, nearest first.

use fearless_simd::{Simd, prelude::*};

use super::node::Node;
use super::tree::{MAX_DEPTH, Tree};
use crate::math::{Rect, Vec2, round_up, set_bits, with_simd};

/// Distances to near sides are shortened by this share, and those to far sides lengthened, which more
/// than covers rounding.
const SLACK: f32 = 1.0 / (1 << 20) as f32;

/// A box on its way along a unit direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Beam {
    area: Rect,
    direction: Vec2,
    /// Kept finite, so that no product is NaN.
    inverse: Vec2,
}

impl Beam {
    #[inline]
    pub fn new(area: Rect, direction: Vec2) -> Self {
        let invert = |value: f32| (1.0 / value).clamp(-1e30, 1e30);
        Self {
            area: area.grown(1e-20),
            direction,
            inverse: Vec2::new(invert(direction.x), invert(direction.y)),
        }
    }

    /// A box around the first `length` of the way.
    #[inline]
    pub fn swept(&self, length: f64) -> Rect {
        let step = self.direction * (round_up(length) * (1.0 + SLACK)).min(f32::MAX);
        self.area.union(Rect::between(
            self.area.min() + step,
            self.area.max() + step,
        ))
    }

    /// No more than the distance at which it reaches `rect`, or infinity if it never does.
    #[inline]
    pub fn distance_to(&self, rect: Rect) -> f64 {
        let (low, high) = (rect.min() - self.area.max(), rect.max() - self.area.min());
        let (x, y) = (
            [low.x * self.inverse.x, high.x * self.inverse.x],
            [low.y * self.inverse.y, high.y * self.inverse.y],
        );
        let enter = x[0].min(x[1]).max(y[0].min(y[1])).max(0.0) * (1.0 - SLACK);
        if enter <= x[0].max(x[1]).min(y[0].max(y[1])) {
            enter.into()
        } else {
            f64::INFINITY
        }
    }

    /// The same for a node's lanes, with a mask of those that are reached within `limit`.
    #[inline(always)]
    fn distances_to<S: Simd>(&self, simd: S, node: &Node, limit: f32) -> ([f32; 8], u8) {
        let [min_x, min_y, max_x, max_y] = node.columns(simd);
        let (x0, x1) = (
            (min_x - self.area.max().x) * self.inverse.x,
            (max_x - self.area.min().x) * self.inverse.x,
        );
        let (y0, y1) = (
            (min_y - self.area.max().y) * self.inverse.y,
            (max_y - self.area.min().y) * self.inverse.y,
        );
        let enter = x0.min(x1).max(y0.min(y1)).max(0.0) * (1.0 - SLACK);
        (
            *enter,
            enter
                .simd_le(x0.max(x1).min(y0.max(y1)).min(limit))
                .to_bitmask() as u8
                & node.used,
        )
    }
}

/// The branches and ids still to visit, the nearest of the latest on top.
struct Pending {
    /// The distance, the entry, and whether that is an id.
    stack: [(f32, u32, bool); 7 * MAX_DEPTH + 1],
    len: usize,
}

impl Tree {
    /// Visits the ids whose boxes the beam reaches within `limit`, roughly nearest first.
    /// `visit` gives the new limit, and so does this. `expect` hears of each id as soon as it is found.
    #[inline]
    pub fn along(
        &self,
        beam: &Beam,
        mut limit: f64,
        expect: &dyn Fn(u32),
        mut visit: impl FnMut(u32) -> f64,
    ) -> f64 {
        if self.nodes.is_empty() {
            return limit;
        }
        let mut pending = Pending {
            stack: [(0.0, 0, false); 7 * MAX_DEPTH + 1],
            len: 1,
        };
        pending.stack[0].1 = self.root;
        while let Some(id) = self.next_along(beam, round_up(limit), &mut pending, expect) {
            limit = visit(id);
        }
        limit
    }

    #[inline(never)]
    fn next_along(
        &self,
        beam: &Beam,
        limit: f32,
        Pending { stack, len }: &mut Pending,
        expect: &dyn Fn(u32),
    ) -> Option<u32> {
        with_simd!(simd => loop {
            *len = len.checked_sub(1)?;
            let (distance, entry, is_id) = stack[*len];
            if distance > limit {
                continue;
            } else if is_id {
                return Some(entry);
            }
            let (node, floor) = (&self.nodes[entry as usize], *len);
            let (distances, reached) = beam.distances_to(simd, node, limit);
            for lane in set_bits(reached) {
                match node.height {
                    0 => expect(node.entries[lane]),
                    _ => self.nodes[node.entries[lane] as usize].prefetch(),
                }
                let mut place = *len;
                while place > floor && stack[place - 1].0 < distances[lane] {
                    stack[place] = stack[place - 1];
                    place -= 1;
                }
                stack[place] = (distances[lane], node.entries[lane], node.height == 0);
                *len += 1;
            }
        })
    }
}
