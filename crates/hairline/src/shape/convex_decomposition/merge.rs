//! Merges triangles into few, plump convex parts.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;

use super::ring::goes_straight;
use crate::math::{Vec2, Vec64, orientation};

/// Reaching the Delaunay triangulation could take a quadratic number of flips,
/// and only affects speed, so it has a budget.
const FLIPS_PER_TRIANGLE: usize = 4;
const SPARE_FLIPS: usize = 4000;

const NO_TWIN: u32 = u32::MAX;

/// The bits that hold any point's index, and any half-edge's.
const POINT_BITS: u32 = 20;
const EDGE_BITS: u32 = 24;

/// A directed edge with its face on the left.
#[derive(Clone, Copy)]
struct HalfEdge {
    from: Vec2,
    next: u32,
    previous: u32,
    /// The edge that runs the other way, unless this one is on the boundary.
    twin: u32,
}

/// Faces, each a ring of half-edges.
pub(super) struct Mesh {
    edges: Vec<HalfEdge>,
}

impl Mesh {
    pub fn new(points: &[Vec2], triangles: &[[u32; 3]]) -> Self {
        let count = 3 * triangles.len();
        debug_assert!(points.len() < 1 << POINT_BITS && count < 1 << EDGE_BITS);
        let mut edges = Vec::with_capacity(count);
        // Each edge's two points and then its index, so that sorting brings
        // twins together.
        let mut keys = Vec::with_capacity(count);
        for corners in triangles {
            let first = edges.len() as u32;
            for side in 0..3 {
                let next_side = (side + 1) % 3;
                let from = corners[side as usize];
                let to = corners[next_side as usize];
                let ends = u64::from(from.min(to)) << POINT_BITS | u64::from(from.max(to));
                keys.push(ends << EDGE_BITS | u64::from(first + side));
                edges.push(HalfEdge {
                    from: points[from as usize],
                    next: first + next_side,
                    previous: first + (side + 2) % 3,
                    twin: NO_TWIN,
                });
            }
        }

        keys.sort_unstable();
        for pair in keys.windows(2) {
            if pair[0] >> EDGE_BITS == pair[1] >> EDGE_BITS {
                let a = pair[0] as u32 % (1 << EDGE_BITS);
                let b = pair[1] as u32 % (1 << EDGE_BITS);
                edges[a as usize].twin = b;
                edges[b as usize].twin = a;
            }
        }
        Self { edges }
    }

    fn edge(&self, index: u32) -> HalfEdge {
        self.edges[index as usize]
    }

    fn connect(&mut self, before: u32, after: u32) {
        self.edges[before as usize].next = after;
        self.edges[after as usize].previous = before;
    }

    /// The edges between two faces, each named by the lower of its halves.
    fn inner_edges(&self) -> impl Iterator<Item = u32> {
        (0..self.edges.len() as u32).filter(|&index| {
            let twin = self.edge(index).twin;
            twin != NO_TWIN && index < twin
        })
    }

    /// Flips edges towards the Delaunay triangulation, which has no needless
    /// slivers.
    pub fn flip_towards_delaunay(&mut self) {
        let mut queue: VecDeque<u32> = self.inner_edges().collect();
        let mut is_queued = vec![true; self.edges.len()];
        let mut budget = FLIPS_PER_TRIANGLE * self.edges.len() / 3 + SPARE_FLIPS;
        while budget > 0
            && let Some(index) = queue.pop_front()
        {
            is_queued[index as usize] = false;
            if !self.should_flip(index) {
                continue;
            }
            budget -= 1;
            // A flip may make any of the four edges around it worth flipping.
            for outer in self.flip(index) {
                let twin = self.edge(outer).twin;
                let name = outer.min(twin);
                if twin != NO_TWIN && !is_queued[name as usize] {
                    is_queued[name as usize] = true;
                    queue.push_back(name);
                }
            }
        }
    }

    /// Whether the far corner of one of an edge's triangles is inside the
    /// circle round the other, and the other diagonal would lie within the two.
    fn should_flip(&self, index: u32) -> bool {
        let edge = self.edge(index);
        let twin = self.edge(edge.twin);
        let left = self.edge(edge.previous).from;
        let right = self.edge(twin.previous).from;
        let corners = [edge.from, twin.from, left, right];
        let [a, b, c, d] = corners.map(|Vec2 { x, y }| robust::Coord { x, y });
        robust::incircle(a, b, c, d) > 0.0
            && orientation(right, left, edge.from).is_gt()
            && orientation(left, right, twin.from).is_gt()
    }

    /// Turns an edge into the other diagonal of its two triangles, and gives
    /// the four edges around them.
    fn flip(&mut self, index: u32) -> [u32; 4] {
        let edge = self.edge(index);
        let twin = self.edge(edge.twin);
        self.edges[index as usize].from = self.edge(twin.previous).from;
        self.edges[edge.twin as usize].from = self.edge(edge.previous).from;
        let triangles = [
            [index, edge.previous, twin.next],
            [edge.twin, twin.previous, edge.next],
        ];
        for [a, b, c] in triangles {
            self.connect(a, b);
            self.connect(b, c);
            self.connect(c, a);
        }
        [edge.previous, twin.next, twin.previous, edge.next]
    }

    /// After Hertel and Mehlhorn: drops every inner edge whose two ends stay
    /// convex without it. That leaves at most four times the fewest parts
    /// possible.
    pub fn merge_into_convex_rings(mut self) -> Vec<Vec<Vec2>> {
        let mut is_dropped = vec![false; self.edges.len()];
        for index in self.inner_edges_longest_first() {
            let edge = self.edge(index);
            let twin = self.edge(edge.twin);
            if self.is_convex_joint(edge.previous, twin.next)
                && self.is_convex_joint(twin.previous, edge.next)
            {
                self.connect(edge.previous, twin.next);
                self.connect(twin.previous, edge.next);
                is_dropped[index as usize] = true;
                is_dropped[edge.twin as usize] = true;
            }
        }

        let mut is_done = is_dropped;
        let mut rings = Vec::new();
        for start in 0..self.edges.len() {
            let mut ring = Vec::new();
            let mut index = start;
            while !is_done[index] {
                is_done[index] = true;
                ring.push(self.edges[index].from);
                index = self.edges[index].next as usize;
            }
            if !ring.is_empty() {
                rings.push(ring);
            }
        }
        rings
    }

    /// Dropping long edges first leaves parts with tight boxes.
    fn inner_edges_longest_first(&self) -> impl Iterator<Item = u32> + use<> {
        let mut keys = Vec::new();
        for index in self.inner_edges() {
            let edge = self.edge(index);
            let span = Vec64::from(edge.from) - self.edge(edge.twin).from.into();
            // The bits of a length sort as it does, and backwards once flipped.
            let shortness = !(span.length() as f32).to_bits();
            keys.push(u64::from(shortness) << 32 | u64::from(index));
        }
        keys.sort_unstable();
        keys.into_iter().map(|key| key as u32)
    }

    /// Whether a ring would turn left or go straight from one edge to another.
    fn is_convex_joint(&self, before: u32, after: u32) -> bool {
        let after = self.edge(after);
        let a = self.edge(before).from;
        let b = after.from;
        let c = self.edge(after.next).from;
        orientation(a, b, c).is_gt() || goes_straight(a, b, c)
    }
}
