//! Triangulates an outline with holes, and finds out on the way whether it is valid.
//!
//! `spade` keeps the input points and decides with exact predicates. Its bulk loader iterates hash
//! sets, so the points are inserted one by one, in an order that depends on the input alone.

use alloc::vec;
use alloc::vec::Vec;

use spade::handles::{FixedDirectedEdgeHandle, FixedVertexHandle};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::error::{Ring, ShapeError};
use super::merge::HalfEdge;
use super::outline::precedes;
use crate::math::{Vec2, Vec64, winding};

/// `spade` refuses the smallest subnormal f32 values. A power of two lifts them without rounding.
const LIFT: f64 = 256.0;

type Cdt = ConstrainedDelaunayTriangulation<Point2<f64>>;

pub(super) struct Mesh {
    /// Edge `i ^ 1` runs against edge `i`.
    pub edges: Vec<HalfEdge>,
    /// Stretches where the outline goes out and comes back the same way.
    pub spikes: Vec<Vec<Vec2>>,
}

/// What the rings make of one directed edge.
#[derive(Clone, Copy, Default)]
struct Crossing {
    /// How much more the outline and the holes wind round the left side than the right.
    step: [i32; 2],
    /// The last ring that ran along it, either way.
    ring: Option<Ring>,
}

pub(super) fn triangulate(rings: &[(Ring, Vec<Vec2>)]) -> Result<Mesh, ShapeError> {
    let mut cdt = Cdt::new();
    let points: Vec<Vec2> = rings.iter().flat_map(|(_, ring)| ring).copied().collect();
    let mut vertices = &insert_points(&mut cdt, &points)[..];
    let mut crossings = vec![Crossing::default(); cdt.num_directed_edges()];
    for (name, ring) in rings {
        let own = vertices.split_off(..ring.len()).unwrap_or_default();
        add_ring(&mut cdt, &mut crossings, *name, ring, own)?;
    }
    let inside = find_inside(&cdt, &crossings)?;

    let is_inside = |edge: FixedDirectedEdgeHandle| inside[cdt.directed_edge(edge).face().index()];
    let edges = cdt.directed_edges().map(|edge| HalfEdge {
        from: lowered(edge.from().position()),
        next: edge.next().index(),
        previous: edge.prev().index(),
        is_inside: is_inside(edge.fix()),
    });
    let spikes = cdt.undirected_edges().map(|edge| edge.as_directed()).filter(|edge| {
        let Crossing { step, ring } = crossings[edge.index()];
        ring == Some(Ring::Outline) && step == [0, 0] && !is_inside(edge.fix())
    });
    Ok(Mesh { edges: edges.collect(), spikes: spikes.map(|edge| edge.positions().map(lowered).to_vec()).collect() })
}

fn lowered(point: Point2<f64>) -> Vec2 {
    (Vec64::new(point.x, point.y) * (1.0 / LIFT)).round()
}

/// Inserts every 2ᵏ-th point, for falling k. In outline order, a smooth curve takes quadratic time.
fn insert_points(cdt: &mut Cdt, points: &[Vec2]) -> Vec<FixedVertexHandle> {
    const IN_RANGE: &str = "spade takes any finite f32, once lifted";
    let lifted = |index: usize| Point2::new(f64::from(points[index].x) * LIFT, f64::from(points[index].y) * LIFT);
    let mut vertices = vec![cdt.insert(lifted(0)).expect(IN_RANGE); points.len()];
    for stride in (0..=points.len().ilog2()).rev().map(|level| 1 << level) {
        for index in (stride..points.len()).step_by(2 * stride) {
            vertices[index] = cdt.insert_with_hint(lifted(index), vertices[index - stride]).expect(IN_RANGE);
        }
    }
    vertices
}

fn add_ring(
    cdt: &mut Cdt,
    crossings: &mut [Crossing],
    name: Ring,
    ring: &[Vec2],
    vertices: &[FixedVertexHandle],
) -> Result<(), ShapeError> {
    let (column, sign) = (usize::from(name != Ring::Outline), if winding(ring).is_lt() { -1 } else { 1 });
    for (i, j) in (0..ring.len()).map(|i| (i, (i + 1) % ring.len())).filter(|(i, j)| i != j) {
        // An edge that passes through other points comes back in several pieces.
        let pieces = cdt.try_add_constraint(vertices[i], vertices[j]);
        if pieces.is_empty() {
            let blocker = cdt.get_conflicting_edges_between_vertices(vertices[i], vertices[j]).next();
            let at = blocker.map_or(ring[i], |edge| meeting_point([ring[i], ring[j]], edge.positions().map(lowered)));
            return Err(match blocker.and_then(|edge| crossings[edge.index()].ring) {
                Some(other) if other != name => ShapeError::RingsCross { ring: name, other, at },
                _ => ShapeError::SelfCrossing { ring: name, at },
            });
        }
        for piece in pieces {
            let [from, to] = cdt.directed_edge(piece).positions().map(lowered);
            let step = if precedes(from, to) == precedes(ring[i], ring[j]) { sign } else { -sign };
            for (edge, step) in [(piece.index(), step), (piece.index() ^ 1, -step)] {
                crossings[edge].step[column] += step;
                crossings[edge].ring = Some(name);
            }
        }
    }
    Ok(())
}

fn meeting_point(first: [Vec2; 2], second: [Vec2; 2]) -> Vec2 {
    let ([a, b], [c, d]) = (first.map(Vec64::from), second.map(Vec64::from));
    let fraction = (c - a).cross(d - c) / (b - a).cross(d - c);
    (a + (b - a) * if fraction.is_finite() { fraction.clamp(0.0, 1.0) } else { 0.0 }).round()
}

/// Counts, face by face from the outside in, how often the outline and the holes wind round each.
/// This catches rings that cross at a shared point, which no two edges give away.
fn find_inside(cdt: &Cdt, crossings: &[Crossing]) -> Result<Vec<bool>, ShapeError> {
    let mut windings = vec![None; cdt.num_all_faces()];
    windings[cdt.outer_face().index()] = Some([0, 0]);
    let mut frontier: Vec<_> = cdt.convex_hull().map(|edge| (edge.rev(), [0, 0], Ring::Outline)).collect();
    while let Some((edge, behind, last_hole)) = frontier.pop() {
        if windings[edge.face().index()].is_some() {
            continue;
        }
        let Crossing { step, ring } = crossings[edge.index()];
        let [outline, holes] = [behind[0] + step[0], behind[1] + step[1]];
        let (ring, at) = (ring.filter(|&ring| ring != Ring::Outline).unwrap_or(last_hole), lowered(edge.from().position()));
        match (outline, holes) {
            (0, 0) | (1, 0) | (1, 1) => {}
            (..0 | 2.., _) => return Err(ShapeError::SelfCrossing { ring: Ring::Outline, at }),
            (_, ..0) => return Err(ShapeError::SelfCrossing { ring, at }),
            _ => return Err(ShapeError::MisplacedHole { ring, at }),
        }
        windings[edge.face().index()] = Some([outline, holes]);
        frontier.extend([edge.next().rev(), edge.prev().rev()].map(|edge| (edge, [outline, holes], ring)));
    }
    Ok(windings.into_iter().map(|winding| winding == Some([1, 0])).collect())
}
