//! Cuts triangles off the inside of a shape as the sweep line passes. This is
//! the triangulation of a monotone polygon, for many such polygons at once.

use alloc::vec::Vec;

use crate::math::{Vec2, orientation};

/// The two directions along a chain, and its two ends.
const DOWN: usize = 0;
const UP: usize = 1;

/// The chain of points that bounds the uncut inside between two edges of the
/// sweep line. It runs from the start of the lower edge to the start of the
/// upper one.
#[derive(Clone, Copy)]
pub(super) struct Frontier {
    /// The links at the bottom and at the top.
    ends: [usize; 2],
    /// The link of the last point swept, which any later point between the two
    /// edges can see.
    newest: usize,
}

/// A point's place in a chain.
#[derive(Clone, Copy)]
struct Link {
    point: u32,
    /// The links below it and above it.
    neighbours: [usize; 2],
}

/// Holds the links of all the frontiers, and the triangles cut so far.
pub(super) struct TriangleCutter<'a> {
    points: &'a [Vec2],
    links: Vec<Link>,
    triangles: Vec<[u32; 3]>,
}

impl<'a> TriangleCutter<'a> {
    pub fn new(points: &'a [Vec2]) -> Self {
        Self {
            points,
            links: Vec::new(),
            triangles: Vec::new(),
        }
    }

    pub fn into_triangles(self) -> Vec<[u32; 3]> {
        self.triangles
    }

    fn new_link(&mut self, point: u32) -> usize {
        let link = self.links.len();
        self.links.push(Link {
            point,
            neighbours: [link; 2],
        });
        link
    }

    /// Makes `to` the neighbour of `from` in a direction, and the other way
    /// round.
    fn connect(&mut self, from: usize, direction: usize, to: usize) {
        self.links[from].neighbours[direction] = to;
        self.links[to].neighbours[1 - direction] = from;
    }

    /// A chain of one point.
    pub fn open(&mut self, point: u32) -> Frontier {
        let link = self.new_link(point);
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

    /// Adds a point at one end. Each stretch of the chain that it sees from
    /// there is cut off as a triangle.
    fn add(&mut self, frontier: Frontier, point: u32, end: usize) -> Frontier {
        let mut ends = frontier.ends;
        while ends[DOWN] != ends[UP] {
            let outer = self.links[ends[end]];
            let inner_link = outer.neighbours[1 - end];
            let inner = self.links[inner_link];
            let triangle = if end == UP {
                [inner.point, point, outer.point]
            } else {
                [outer.point, point, inner.point]
            };
            let [a, b, c] = triangle.map(|corner| self.points[corner as usize]);
            if orientation(a, b, c).is_le() {
                break;
            }
            self.triangles.push(triangle);
            ends[end] = inner_link;
        }
        let newest = self.new_link(point);
        self.connect(ends[end], end, newest);
        ends[end] = newest;
        Frontier { ends, newest }
    }

    /// The chain below its newest point and the chain above, both with that
    /// point.
    pub fn split(&mut self, frontier: Frontier) -> [Frontier; 2] {
        let Frontier { ends, newest } = frontier;
        let lower = Frontier {
            ends: [ends[DOWN], newest],
            newest,
        };
        let mut upper = self.open(self.links[newest].point);
        if ends[UP] != newest {
            let next = self.links[newest].neighbours[UP];
            self.connect(upper.newest, UP, next);
            upper.ends[UP] = ends[UP];
        }
        [lower, upper]
    }

    /// Joins two chains that have just had one point added, at the top of one
    /// and the bottom of the other.
    pub fn join(&mut self, lower: Frontier, upper: Frontier) -> Frontier {
        debug_assert_eq!(
            self.links[lower.newest].point,
            self.links[upper.newest].point
        );
        let next = self.links[upper.newest].neighbours[UP];
        self.connect(lower.newest, UP, next);
        Frontier {
            ends: [lower.ends[DOWN], upper.ends[UP]],
            newest: lower.newest,
        }
    }
}
