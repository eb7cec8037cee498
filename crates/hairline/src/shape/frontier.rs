//! Cuts triangles off the inside of a shape as the sweep passes.

use alloc::vec::Vec;

use crate::math::{Vec2, turn};

/// The chain of points that bounds the uncut inside between two edges of the sweep line. It runs from
/// the start of the lower edge to the start of the upper one.
#[derive(Clone, Copy)]
pub(super) struct Frontier {
    /// The links at the bottom and at the top.
    ends: [usize; 2],
    /// The link of the last point swept, which any later point between the two edges can see.
    newest: usize,
}

const DOWN: usize = 0;
const UP: usize = 1;

#[derive(Clone, Copy)]
struct Link {
    point: u32,
    neighbours: [usize; 2],
}

pub(super) struct Triangles<'a> {
    points: &'a [Vec2],
    links: Vec<Link>,
    cut: Vec<[u32; 3]>,
}

impl<'a> Triangles<'a> {
    pub fn new(points: &'a [Vec2]) -> Self {
        Self {
            points,
            links: Vec::new(),
            cut: Vec::new(),
        }
    }

    pub fn finish(self) -> Vec<[u32; 3]> {
        self.cut
    }

    pub fn open(&mut self, point: u32) -> Frontier {
        let link = self.links.len();
        self.links.push(Link {
            point,
            neighbours: [link; 2],
        });
        Frontier {
            ends: [link; 2],
            newest: link,
        }
    }

    pub fn add_at_bottom(&mut self, frontier: Frontier, point: u32) -> Frontier {
        self.add(frontier, point, DOWN)
    }

    pub fn add_at_top(&mut self, frontier: Frontier, point: u32) -> Frontier {
        self.add(frontier, point, UP)
    }

    /// Cuts a triangle for each stretch of the chain that the point sees from that end.
    fn add(&mut self, Frontier { mut ends, .. }: Frontier, point: u32, end: usize) -> Frontier {
        while ends[DOWN] != ends[UP] {
            let (last, inner) = (
                self.links[ends[end]].point,
                self.links[ends[end]].neighbours[1 - end],
            );
            let corners = if end == UP {
                [self.links[inner].point, point, last]
            } else {
                [last, point, self.links[inner].point]
            };
            let [a, b, c] = corners.map(|corner| self.points[corner as usize]);
            if turn(a, b, c).is_le() {
                break;
            }
            self.cut.push(corners);
            ends[end] = inner;
        }
        let newest = self.open(point).newest;
        (
            self.links[newest].neighbours[1 - end],
            self.links[ends[end]].neighbours[end],
        ) = (ends[end], newest);
        ends[end] = newest;
        Frontier { ends, newest }
    }

    /// The chain below its newest point and the chain above, both with that point.
    pub fn split(
        &mut self,
        Frontier {
            ends: [bottom, top],
            newest,
        }: Frontier,
    ) -> (Frontier, Frontier) {
        let mut upper = self.open(self.links[newest].point);
        if top != newest {
            let next = self.links[newest].neighbours[UP];
            (
                self.links[upper.newest].neighbours[UP],
                self.links[next].neighbours[DOWN],
            ) = (next, upper.newest);
            upper.ends[UP] = top;
        }
        (
            Frontier {
                ends: [bottom, newest],
                newest,
            },
            upper,
        )
    }

    /// Joins two chains that have just had one point added, at the top of one and the bottom of the other.
    pub fn join(&mut self, lower: Frontier, upper: Frontier) -> Frontier {
        let next = self.links[upper.newest].neighbours[UP];
        (
            self.links[lower.newest].neighbours[UP],
            self.links[next].neighbours[DOWN],
        ) = (next, lower.newest);
        Frontier {
            ends: [lower.ends[DOWN], upper.ends[UP]],
            newest: lower.newest,
        }
    }
}
