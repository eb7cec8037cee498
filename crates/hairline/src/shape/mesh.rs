//! Turns triangles into few, plump convex parts.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;

use super::straight::goes_straight;
use crate::math::{Vec2, Vec64, turn};

/// Evening out could take a quadratic number of flips, and only affects speed, so it has a budget.
const FLIPS_PER_TRIANGLE: usize = 4;
const SPARE_FLIPS: usize = 4000;

const NO_TWIN: u32 = u32::MAX;

/// A directed edge with its face on the left.
#[derive(Clone, Copy)]
struct HalfEdge {
    from: Vec2,
    next: u32,
    previous: u32,
    /// The edge that runs the other way, unless this one is on the boundary.
    twin: u32,
}

pub(super) struct Mesh(Vec<HalfEdge>);

impl Mesh {
    pub fn new(points: &[Vec2], triangles: &[[u32; 3]]) -> Self {
        let (mut edges, mut keys) = (
            Vec::with_capacity(3 * triangles.len()),
            Vec::with_capacity(3 * triangles.len()),
        );
        for (first, corners) in (0..).step_by(3).zip(triangles) {
            for i in 0..3 {
                let (from, to) = (corners[i as usize], corners[(i as usize + 1) % 3]);
                // There are fewer than 2²⁰ points and 2²⁴ edges.
                keys.push(
                    u64::from(from.min(to)) << 44
                        | u64::from(from.max(to)) << 24
                        | u64::from(first + i),
                );
                edges.push(HalfEdge {
                    from: points[from as usize],
                    next: first + (i + 1) % 3,
                    previous: first + (i + 2) % 3,
                    twin: NO_TWIN,
                });
            }
        }
        keys.sort_unstable();
        for pair in keys
            .windows(2)
            .filter(|pair| pair[0] >> 24 == pair[1] >> 24)
        {
            let [a, b] = [pair[0], pair[1]].map(|key| key as u32 & 0xff_ffff);
            (edges[a as usize].twin, edges[b as usize].twin) = (b, a);
        }
        Self(edges)
    }

    fn edge(&self, index: u32) -> HalfEdge {
        self.0[index as usize]
    }

    fn connect(&mut self, before: u32, after: u32) {
        (
            self.0[before as usize].next,
            self.0[after as usize].previous,
        ) = (after, before);
    }

    fn inner_edges(&self) -> impl Iterator<Item = u32> {
        (0..)
            .zip(&self.0)
            .filter(|(index, edge)| *index < edge.twin && edge.twin != NO_TWIN)
            .map(|(index, _)| index)
    }

    /// Flips edges towards the Delaunay triangulation, which has no needless slivers.
    pub fn even_out(&mut self) {
        let (mut queue, mut is_queued): (VecDeque<u32>, _) =
            (self.inner_edges().collect(), vec![true; self.0.len()]);
        let mut budget = FLIPS_PER_TRIANGLE * self.0.len() / 3 + SPARE_FLIPS;
        while let Some(index) = queue.pop_front().filter(|_| budget > 0) {
            let (edge, twin) = (self.edge(index), self.edge(self.edge(index).twin));
            is_queued[index as usize] = false;
            let (left, right) = (self.edge(edge.previous).from, self.edge(twin.previous).from);
            let [a, b, c, d] =
                [edge.from, twin.from, left, right].map(|Vec2 { x, y }| robust::Coord { x, y });
            if robust::incircle(a, b, c, d) <= 0.0
                || turn(right, left, edge.from).is_le()
                || turn(left, right, twin.from).is_le()
            {
                continue;
            }
            budget -= 1;
            (self.0[index as usize].from, self.0[edge.twin as usize].from) = (right, left);
            for ring in [
                [index, edge.previous, twin.next],
                [edge.twin, twin.previous, edge.next],
            ] {
                (0..3).for_each(|i| self.connect(ring[i], ring[(i + 1) % 3]));
                for &outer in &ring[1..] {
                    let name = outer.min(self.edge(outer).twin);
                    if self.edge(outer).twin != NO_TWIN
                        && !core::mem::replace(&mut is_queued[name as usize], true)
                    {
                        queue.push_back(name);
                    }
                }
            }
        }
    }

    /// After Hertel and Mehlhorn: drops every inner edge whose two ends stay convex without it. That
    /// leaves at most four times the fewest parts possible.
    pub fn into_convex_rings(mut self) -> Vec<Vec<Vec2>> {
        let length = |edge: HalfEdge| {
            (Vec64::from(edge.from) - self.edge(edge.twin).from.into()).length() as f32
        };
        // Long edges go first, which leaves parts with tight boxes.
        let mut inner: Vec<u64> = self
            .inner_edges()
            .map(|i| u64::from(!length(self.edge(i)).to_bits()) << 32 | u64::from(i))
            .collect();
        inner.sort_unstable();

        let mut is_done = vec![false; self.0.len()];
        for index in inner.into_iter().map(|key| key as u32) {
            let (edge, twin) = (self.edge(index), self.edge(self.edge(index).twin));
            let joints = [(edge.previous, twin.next), (twin.previous, edge.next)];
            let stays_convex = |&(before, after): &(u32, u32)| {
                let (a, b, c) = (
                    self.edge(before).from,
                    self.edge(after).from,
                    self.edge(self.edge(after).next).from,
                );
                turn(a, b, c).is_gt() || goes_straight(a, b, c)
            };
            if joints.iter().all(stays_convex) {
                joints
                    .into_iter()
                    .for_each(|(before, after)| self.connect(before, after));
                (is_done[index as usize], is_done[edge.twin as usize]) = (true, true);
            }
        }

        let mut rings = Vec::new();
        for start in 0..self.0.len() {
            let (mut ring, mut index) = (Vec::new(), start);
            while !core::mem::replace(&mut is_done[index], true) {
                ring.push(self.0[index].from);
                index = self.0[index].next as usize;
            }
            rings.extend((!ring.is_empty()).then_some(ring));
        }
        rings
    }
}
