//! Checks an outline with holes and triangulates it, in one sweep from the
//! least x to the greatest.
//!
//! The sweep line holds the edges that it crosses, in order from low y to high.
//! Edges that cross must first become neighbours there, and counting windings
//! up the line tells inside from outside. Rings may touch: an edge that passes
//! through a point is cut there, and edges that run together become one.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::mem;
use core::ops::{Add, Range};

use super::frontier::{Frontier, TriangleCutter};
use super::ring::Ring;
use crate::math::{Vec2, Vec64, orientation, stable_sort, winding};
use crate::shape::error::{RingId, ShapeError};

pub(super) struct Triangulation {
    pub points: Vec<Vec2>,
    /// Indices into `points`, running from +x towards +y.
    pub triangles: Vec<[u32; 3]>,
    /// Stretches where the outline goes out and comes back the same way.
    pub spikes: Vec<Vec<Vec2>>,
}

/// How many times the outline winds round a place, and how many the holes do.
#[derive(Clone, Copy, Default, PartialEq)]
struct Windings {
    outline: i32,
    holes: i32,
}

impl Add for Windings {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            outline: self.outline + other.outline,
            holes: self.holes + other.holes,
        }
    }
}

impl Windings {
    /// Whether the place is in the shape. A wrong count catches rings that
    /// cross at a shared point, which no two edges give away.
    fn is_inside(self, hole: RingId, at: Vec2) -> Result<bool, ShapeError> {
        match (self.outline, self.holes) {
            (0, 0) | (1, 1) => Ok(false),
            (1, 0) => Ok(true),
            (..0 | 2.., _) => Err(ShapeError::SelfCrossing {
                ring: RingId::Outline,
                at,
            }),
            (_, ..0) => Err(ShapeError::SelfCrossing { ring: hole, at }),
            _ => Err(ShapeError::MisplacedHole { ring: hole, at }),
        }
    }
}

/// An edge between two points, which are numbered in the order of the sweep.
#[derive(Clone, Copy)]
struct Edge {
    start: u32,
    end: u32,
    /// The windings above it less those below.
    step: Windings,
    ring: RingId,
}

/// An edge on the sweep line, with the strip that lies just above it.
#[derive(Clone, Copy)]
struct Band {
    edge: Edge,
    windings: Windings,
    /// `None` outside the shape.
    frontier: Option<Frontier>,
    /// The last hole met on the way up, for errors.
    hole: RingId,
}

struct SweepLine<'a> {
    points: &'a [Vec2],
    /// The edges that start at each point.
    waiting: Vec<Vec<Edge>>,
    /// Every band that has been on the line.
    bands: Vec<Band>,
    /// Those on it now, from low y to high, as indices into `bands`. They are
    /// small, so moving them up to make room is quick.
    line: Vec<u32>,
    cutter: TriangleCutter<'a>,
    spikes: Vec<Vec<Vec2>>,
    /// The first wrong winding. A crossing farther on is the better thing to
    /// report.
    winding_error: Option<ShapeError>,
}

pub(super) fn triangulate(rings: &[Ring]) -> Result<Triangulation, ShapeError> {
    let (points, numbers) = number_points(rings);
    let mut sweep = SweepLine {
        points: &points,
        waiting: edges_by_start(rings, &numbers, points.len()),
        bands: Vec::new(),
        line: Vec::new(),
        cutter: TriangleCutter::new(&points),
        spikes: Vec::new(),
        winding_error: None,
    };
    for point in 0..points.len() as u32 {
        sweep.pass(point)?;
    }
    if let Some(error) = sweep.winding_error {
        return Err(error);
    }
    let triangles = sweep.cutter.into_triangles();
    let spikes = sweep.spikes;
    Ok(Triangulation {
        points,
        triangles,
        spikes,
    })
}

/// The distinct points in the order of the sweep, and the number among them of
/// each corner of each ring in turn.
fn number_points(rings: &[Ring]) -> (Vec<Vec2>, Vec<u32>) {
    let mut corners: Vec<(Vec2, usize)> = Vec::new();
    for ring in rings {
        for &point in &ring.points {
            corners.push((point, corners.len()));
        }
    }
    stable_sort(&mut corners, |(a, _), (b, _)| {
        a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y))
    });

    let mut points = Vec::new();
    let mut numbers = vec![0; corners.len()];
    for (point, corner) in corners {
        if points.last() != Some(&point) {
            points.push(point);
        }
        numbers[corner] = points.len() as u32 - 1;
    }
    (points, numbers)
}

/// For each point, the edges that lead from it to a later one.
fn edges_by_start(rings: &[Ring], mut numbers: &[u32], point_count: usize) -> Vec<Vec<Edge>> {
    let mut edges = vec![Vec::new(); point_count];
    for ring in rings {
        let (corners, rest) = numbers.split_at(ring.points.len());
        numbers = rest;
        // Whichever way a ring runs, it counts 1 for what it encloses.
        let sign = if winding(&ring.points).is_lt() { -1 } else { 1 };
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let change = match from.cmp(&to) {
                Ordering::Less => sign,
                Ordering::Equal => continue,
                Ordering::Greater => -sign,
            };
            let mut step = Windings::default();
            match ring.id {
                RingId::Outline => step.outline = change,
                RingId::Hole(_) => step.holes = change,
            }
            let start = from.min(to);
            edges[start as usize].push(Edge {
                start,
                end: from.max(to),
                step,
                ring: ring.id,
            });
        }
    }
    edges
}

impl SweepLine<'_> {
    fn band(&self, place: usize) -> Option<&Band> {
        let index = *self.line.get(place)?;
        Some(&self.bands[index as usize])
    }

    fn band_below(&self, place: usize) -> Option<&Band> {
        self.band(place.checked_sub(1)?)
    }

    fn ends(&self, edge: Edge) -> [Vec2; 2] {
        [
            self.points[edge.start as usize],
            self.points[edge.end as usize],
        ]
    }

    /// Greater if the point is above the edge.
    fn side(&self, edge: Edge, point: u32) -> Ordering {
        if edge.end == point {
            return Ordering::Equal;
        }
        let [start, end] = self.ends(edge);
        orientation(start, end, self.points[point as usize])
    }

    /// Moves the line past a point: the edges that arrive there give way to
    /// those that leave.
    fn pass(&mut self, point: u32) -> Result<(), ShapeError> {
        let arriving = self.places_at(point);
        let leaving = self.leaving_edges(point, arriving.clone());
        let top_frontier = self.advance_frontiers(point, arriving.clone(), leaving.is_empty());
        let new_bands = self.add_bands(point, arriving.start, &leaving, top_frontier);

        let lowest = arriving.start;
        self.line.splice(arriving, new_bands);
        // Only the lowest and the highest new edge have a new neighbour.
        self.check_neighbours(lowest)?;
        self.check_neighbours(lowest + leaving.len())
    }

    /// The places on the line of the edges that end at a point or pass through
    /// it. If there are none, the range is empty at the point's own place.
    fn places_at(&self, point: u32) -> Range<usize> {
        let is_below_point = |&band: &u32| self.side(self.bands[band as usize].edge, point).is_gt();
        let start = self.line.partition_point(is_below_point);
        let mut end = start;
        while let Some(band) = self.band(end)
            && self.side(band.edge, point).is_eq()
        {
            end += 1;
        }
        start..end
    }

    /// The edges that start at a point and the rests of those that pass through
    /// it, from low to high.
    fn leaving_edges(&mut self, point: u32, arriving: Range<usize>) -> Vec<Edge> {
        let mut edges = mem::take(&mut self.waiting[point as usize]);
        for &band in &self.line[arriving] {
            let edge = self.bands[band as usize].edge;
            if edge.end != point {
                edges.push(Edge {
                    start: point,
                    ..edge
                });
            }
        }
        // Of edges that run together, the longest comes first.
        stable_sort(&mut edges, |a, b| {
            self.side(*b, a.end).then(b.end.cmp(&a.end))
        });

        let mut merged: Vec<Edge> = Vec::with_capacity(edges.len());
        for edge in edges {
            match merged.last_mut() {
                Some(longer) if self.side(*longer, edge.end).is_eq() => {
                    *longer = self.merge_edges(*longer, edge);
                }
                _ => merged.push(edge),
            }
        }
        merged
    }

    /// Of two edges that run together, the shorter takes both their steps, and
    /// what is left of the longer waits at its end.
    fn merge_edges(&mut self, longer: Edge, shorter: Edge) -> Edge {
        if longer.end != shorter.end {
            self.waiting[shorter.end as usize].push(Edge {
                start: shorter.end,
                ..longer
            });
        }
        Edge {
            step: longer.step + shorter.step,
            ring: hole_or(shorter.ring, longer.ring),
            ..shorter
        }
    }

    /// Cuts the triangles that a point completes. The frontier below the point
    /// stays in its band, and this gives the one above.
    fn advance_frontiers(
        &mut self,
        point: u32,
        arriving: Range<usize>,
        is_dead_end: bool,
    ) -> Option<Frontier> {
        let mut below = self
            .band_below(arriving.start)
            .and_then(|band| band.frontier);
        let mut above = None;
        // A point in the middle of the inside splits it in two.
        if arriving.is_empty()
            && let Some(whole) = below
        {
            let [lower, upper] = self.cutter.split(whole);
            below = Some(lower);
            above = Some(upper);
        }
        // The inside between two arriving edges ends at the point. Only that
        // above the highest goes on.
        for &band in &self.line[arriving.clone()] {
            if let Some(ended) = above {
                self.cutter.add_at_bottom(ended, point);
            }
            above = self.bands[band as usize].frontier;
        }

        below = below.map(|frontier| self.cutter.add_at_top(frontier, point));
        above = above.map(|frontier| self.cutter.add_at_bottom(frontier, point));
        // If no edge leaves, nothing parts the two any more.
        if is_dead_end {
            below = match (below, above) {
                (Some(below), Some(above)) => Some(self.cutter.join(below, above)),
                _ => None,
            };
        }
        if let Some(place) = arriving.start.checked_sub(1) {
            self.bands[self.line[place] as usize].frontier = below;
        }
        above
    }

    /// Makes a band for each edge that leaves a point, to go on the line at
    /// `place`. It gives their indices.
    fn add_bands(
        &mut self,
        point: u32,
        place: usize,
        leaving: &[Edge],
        top_frontier: Option<Frontier>,
    ) -> Range<u32> {
        let under = self.band_below(place);
        let mut windings = under.map_or(Windings::default(), |band| band.windings);
        let mut hole = under.map_or(RingId::Outline, |band| band.hole);

        let first_new = self.bands.len() as u32;
        for (index, &edge) in leaving.iter().enumerate() {
            windings = windings + edge.step;
            hole = hole_or(edge.ring, hole);
            let is_inside = match windings.is_inside(hole, self.points[point as usize]) {
                Ok(is_inside) => is_inside,
                Err(error) => {
                    self.winding_error.get_or_insert(error);
                    false
                }
            };
            let goes_out_and_back = edge.step == Windings::default();
            if goes_out_and_back && edge.ring == RingId::Outline && !is_inside {
                self.spikes.push(self.ends(edge).to_vec());
            }
            let frontier = if index + 1 == leaving.len() {
                top_frontier
            } else if is_inside {
                Some(self.cutter.open(point))
            } else {
                None
            };
            self.bands.push(Band {
                edge,
                windings,
                frontier,
                hole,
            });
        }
        first_new..self.bands.len() as u32
    }

    /// Fails if the edge at `place` crosses the one below it.
    fn check_neighbours(&self, place: usize) -> Result<(), ShapeError> {
        let (Some(low), Some(high)) = (self.band_below(place), self.band(place)) else {
            return Ok(());
        };
        let low = low.edge;
        let high = high.edge;
        // They are in order here, so it is enough to look at where the shorter
        // one ends.
        let stay_in_order = if low.end < high.end {
            self.side(high, low.end).is_le()
        } else {
            self.side(low, high.end).is_ge()
        };
        if stay_in_order {
            return Ok(());
        }

        let at = crossing_point(self.ends(low), self.ends(high));
        let ring = low.ring.max(high.ring);
        let other = low.ring.min(high.ring);
        if ring == other {
            Err(ShapeError::SelfCrossing { ring, at })
        } else {
            Err(ShapeError::RingsCross { ring, other, at })
        }
    }
}

/// `ring` if that is a hole, and otherwise `other`.
fn hole_or(ring: RingId, other: RingId) -> RingId {
    if ring == RingId::Outline { other } else { ring }
}

/// Where two segments cross, near enough for a message.
fn crossing_point(first: [Vec2; 2], second: [Vec2; 2]) -> Vec2 {
    let [a, b] = first.map(Vec64::from);
    let [c, d] = second.map(Vec64::from);
    let fraction = (c - a).cross(d - c) / (b - a).cross(d - c);
    let fraction = if fraction.is_finite() {
        fraction.clamp(0.0, 1.0)
    } else {
        0.0
    };
    (a + (b - a) * fraction).round()
}
