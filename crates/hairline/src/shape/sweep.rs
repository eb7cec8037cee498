//! Checks an outline with holes and triangulates it, in one sweep from the least x to the greatest.
//!
//! The sweep line holds the edges that it crosses, in order from low y to high. Edges that cross must
//! first become neighbours there, and counting windings up the line tells inside from outside. Rings may
//! touch: an edge that passes through a point is cut there, and edges that run together become one.

use alloc::vec;
use alloc::vec::Vec;

use super::error::{RingId, ShapeError};
use super::frontier::{Frontier, Triangles};
use crate::math::{Vec2, Vec64, turn, winding};

pub(super) struct Triangulation {
    pub points: Vec<Vec2>,
    /// Indices into `points`, running from +x towards +y.
    pub triangles: Vec<[u32; 3]>,
    /// Stretches where the outline goes out and comes back the same way.
    pub spikes: Vec<Vec<Vec2>>,
}

/// An edge between two points, which are numbered in the order of the sweep.
#[derive(Clone, Copy)]
struct Edge {
    start: u32,
    end: u32,
    /// How much more the outline and the holes wind round the side above it than the side below.
    step: [i32; 2],
    ring: RingId,
}

/// An edge on the sweep line, with what lies just above it.
#[derive(Clone, Copy)]
struct Band {
    edge: Edge,
    windings: [i32; 2],
    /// `None` outside the shape.
    frontier: Option<Frontier>,
    /// The last hole met on the way up, for errors.
    hole: RingId,
}

struct Sweep<'a> {
    points: &'a [Vec2],
    /// The edges that start at each point.
    waiting: Vec<Vec<Edge>>,
    bands: Vec<Band>,
    /// Indices into `bands`. They are small, so moving them up to make room is quick.
    line: Vec<u32>,
    triangles: Triangles<'a>,
    spikes: Vec<Vec<Vec2>>,
    /// The first wrong winding. A crossing farther on is the better thing to report.
    misfit: Option<ShapeError>,
}

pub(super) fn triangulate(rings: &[(RingId, Vec<Vec2>)]) -> Result<Triangulation, ShapeError> {
    let mut sorted: Vec<(Vec2, usize)> = rings
        .iter()
        .flat_map(|(_, ring)| ring)
        .copied()
        .zip(0..)
        .collect();
    sorted.sort_by(|(a, _), (b, _)| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let (mut points, mut numbers) = (Vec::new(), vec![0; sorted.len()]);
    for (point, index) in sorted {
        if points.last() != Some(&point) {
            points.push(point);
        }
        numbers[index] = points.len() as u32 - 1;
    }

    let (mut waiting, mut numbers) = (vec![Vec::new(); points.len()], &numbers[..]);
    for &(ring, ref corners) in rings {
        let (own, sign) = (
            numbers.split_off(..corners.len()).unwrap_or_default(),
            if winding(corners).is_lt() { -1 } else { 1 },
        );
        for (&from, &to) in own
            .iter()
            .zip(own.iter().cycle().skip(1))
            .filter(|(from, to)| from != to)
        {
            let step = if from < to { sign } else { -sign };
            let step = if ring == RingId::Outline {
                [step, 0]
            } else {
                [0, step]
            };
            waiting[from.min(to) as usize].push(Edge {
                start: from.min(to),
                end: from.max(to),
                step,
                ring,
            });
        }
    }

    let (bands, line, spikes) = Default::default();
    let mut sweep = Sweep {
        points: &points,
        waiting,
        bands,
        line,
        triangles: Triangles::new(&points),
        spikes,
        misfit: None,
    };
    (0..points.len() as u32).try_for_each(|point| sweep.visit(point))?;
    sweep.misfit.map_or(Ok(()), Err)?;
    let (triangles, spikes) = (sweep.triangles.finish(), sweep.spikes);
    Ok(Triangulation {
        points,
        triangles,
        spikes,
    })
}

impl Sweep<'_> {
    fn band(&self, place: usize) -> Option<&Band> {
        self.line.get(place).map(|&band| &self.bands[band as usize])
    }

    fn ends(&self, edge: Edge) -> [Vec2; 2] {
        [
            self.points[edge.start as usize],
            self.points[edge.end as usize],
        ]
    }

    /// Greater if the point is above the edge.
    fn side(&self, edge: Edge, point: u32) -> core::cmp::Ordering {
        let [start, end] = self.ends(edge);
        if edge.end == point {
            core::cmp::Ordering::Equal
        } else {
            turn(start, end, self.points[point as usize])
        }
    }

    fn visit(&mut self, point: u32) -> Result<(), ShapeError> {
        let first = self
            .line
            .partition_point(|&band| self.side(self.bands[band as usize].edge, point).is_gt());
        let mut leaving = core::mem::take(&mut self.waiting[point as usize]);
        let mut last = first;
        while let Some(&Band { edge, .. }) = self
            .band(last)
            .filter(|band| self.side(band.edge, point).is_eq())
        {
            leaving.extend((edge.end != point).then_some(Edge {
                start: point,
                ..edge
            }));
            last += 1;
        }
        let leaving = self.in_order(leaving);

        // Carry the inside below the point and the inside above it up to the point, and close the rest.
        let under = self.band(first.wrapping_sub(1)).copied();
        let (mut below, mut above) = (under.and_then(|band| band.frontier), None);
        if first == last {
            (below, above) = below.map(|whole| self.triangles.split(whole)).unzip();
        }
        for place in first..last {
            if let Some(closed) =
                core::mem::replace(&mut above, self.bands[self.line[place] as usize].frontier)
            {
                self.triangles.add_at_bottom(closed, point);
            }
        }
        below = below.map(|frontier| self.triangles.add_at_top(frontier, point));
        above = above.map(|frontier| self.triangles.add_at_bottom(frontier, point));
        if leaving.is_empty() {
            below = below
                .zip(above)
                .map(|(below, above)| self.triangles.join(below, above));
        }
        if first > 0 {
            self.bands[self.line[first - 1] as usize].frontier = below;
        }

        let (mut windings, mut hole) =
            under.map_or(([0, 0], RingId::Outline), |band| (band.windings, band.hole));
        let new_bands = self.bands.len() as u32..(self.bands.len() + leaving.len()) as u32;
        for (number, &edge) in (1..).zip(&leaving) {
            windings = [windings[0] + edge.step[0], windings[1] + edge.step[1]];
            hole = if edge.ring == RingId::Outline {
                hole
            } else {
                edge.ring
            };
            let is_inside =
                is_inside(windings, hole, self.points[point as usize]).unwrap_or_else(|error| {
                    self.misfit.get_or_insert(error);
                    false
                });
            if edge.step == [0, 0] && edge.ring == RingId::Outline && !is_inside {
                self.spikes.push(self.ends(edge).to_vec());
            }
            let frontier = if number == leaving.len() {
                above
            } else {
                is_inside.then(|| self.triangles.open(point))
            };
            self.bands.push(Band {
                edge,
                windings,
                frontier,
                hole,
            });
        }
        self.line.splice(first..last, new_bands);
        self.check_neighbours(first)?;
        self.check_neighbours(first + leaving.len())
    }

    /// Sorts edges that leave one point from low to high. Of those that run together, the shortest takes
    /// all their steps, and what is left of the others waits at its end.
    fn in_order(&mut self, mut edges: Vec<Edge>) -> Vec<Edge> {
        edges.sort_by(|a, b| self.side(*b, a.end).then(b.end.cmp(&a.end)));
        let mut merged: Vec<Edge> = Vec::with_capacity(edges.len());
        for edge in edges {
            match merged
                .last_mut()
                .filter(|longer| self.side(**longer, edge.end).is_eq())
            {
                Some(longer) => {
                    self.waiting[edge.end as usize].extend((longer.end != edge.end).then_some(
                        Edge {
                            start: edge.end,
                            ..*longer
                        },
                    ));
                    let ring = if edge.ring == RingId::Outline {
                        longer.ring
                    } else {
                        edge.ring
                    };
                    *longer = Edge {
                        step: [longer.step[0] + edge.step[0], longer.step[1] + edge.step[1]],
                        ring,
                        ..edge
                    };
                }
                None => merged.push(edge),
            }
        }
        merged
    }

    /// Fails if the edge at `place` crosses the one below it.
    fn check_neighbours(&self, place: usize) -> Result<(), ShapeError> {
        let (Some(&Band { edge: low, .. }), Some(&Band { edge: high, .. })) =
            (self.band(place.wrapping_sub(1)), self.band(place))
        else {
            return Ok(());
        };
        // They are in order here, so it is enough to look at where the shorter one ends.
        let stay_in_order = if low.end < high.end {
            self.side(high, low.end).is_le()
        } else {
            self.side(low, high.end).is_ge()
        };
        if stay_in_order {
            return Ok(());
        }
        let ([a, b], [c, d]) = (
            self.ends(low).map(Vec64::from),
            self.ends(high).map(Vec64::from),
        );
        let fraction = (c - a).cross(d - c) / (b - a).cross(d - c);
        let at = (a
            + (b - a)
                * if fraction.is_finite() {
                    fraction.clamp(0.0, 1.0)
                } else {
                    0.0
                })
        .round();
        let (ring, other) = (low.ring.max(high.ring), low.ring.min(high.ring));
        Err(if ring == other {
            ShapeError::SelfCrossing { ring, at }
        } else {
            ShapeError::RingsCross { ring, other, at }
        })
    }
}

/// Windings catch rings that cross at a shared point, which no two edges give away.
fn is_inside([outline, holes]: [i32; 2], hole: RingId, at: Vec2) -> Result<bool, ShapeError> {
    match (outline, holes) {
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
