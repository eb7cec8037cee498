//! Joins triangles into fewer convex parts, after Hertel and Mehlhorn: drop every inner edge whose two
//! ends stay convex without it. That leaves at most four times the fewest parts possible.

use alloc::vec::Vec;

use super::outline::goes_straight;
use crate::math::{Vec2, Vec64, turn};

/// A directed edge with its face on the left. Edge `i ^ 1` runs against edge `i`.
#[derive(Clone, Copy)]
pub(super) struct HalfEdge {
    pub from: Vec2,
    pub next: usize,
    pub previous: usize,
    pub is_inside: bool,
}

/// The rings of the convex faces that cover the inside.
pub(super) fn merge(mut edges: Vec<HalfEdge>) -> Vec<Vec<Vec2>> {
    let inner = (0..edges.len()).step_by(2).filter(|&i| edges[i].is_inside && edges[i ^ 1].is_inside);
    let length = |i: usize| (Vec64::from(edges[i].from) - edges[i ^ 1].from.into()).length();
    let mut inner: Vec<(f64, usize)> = inner.map(|i| (length(i), i)).collect();
    // Long edges go first, which leaves plump parts with tight boxes.
    inner.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));

    for (_, edge) in inner {
        let joints = [edge, edge ^ 1].map(|i| (edges[i].previous, edges[i ^ 1].next));
        let stays_convex = |&(before, after): &(usize, usize)| {
            let (a, b, c) = (edges[before].from, edges[after].from, edges[after ^ 1].from);
            turn(a, b, c).is_gt() || goes_straight(a, b, c)
        };
        if joints.iter().all(stays_convex) {
            for (before, after) in joints {
                (edges[before].next, edges[after].previous) = (after, before);
            }
            (edges[edge].is_inside, edges[edge ^ 1].is_inside) = (false, false);
        }
    }

    let mut faces = Vec::new();
    for mut edge in 0..edges.len() {
        let mut ring = Vec::new();
        while core::mem::take(&mut edges[edge].is_inside) {
            ring.push(edges[edge].from);
            edge = edges[edge].next;
        }
        faces.extend((!ring.is_empty()).then_some(ring));
    }
    faces
}
