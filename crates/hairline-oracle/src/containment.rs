//! Whether a union of polygons holds all of a figure.
//!
//! Every edge is cut wherever another meets it. What is left uncovered, if
//! anything is, then includes the middle of a piece, or the place right beside
//! one.

use dashu_ratio::RBig;

use crate::exact::Core;
use crate::rational::{Edge, Vector, rational};
use crate::union::tiny_step;
use crate::{Figure, Verdict};

/// Whether every point of `inner` is in or on a member of `union`. Only `inner`
/// may have a radius.
pub fn union_contains(union: &[Figure], inner: &Figure) -> bool {
    assert!(union.iter().all(|member| member.radius == 0.0));
    let members: Vec<Core> = union.iter().map(Core::of).collect();
    let core = Core::of(inner);
    let is_covered = |point: &Vector| {
        members
            .iter()
            .any(|member| member.locate(point) != Verdict::Apart)
    };
    let edges: Vec<&Edge> = members
        .iter()
        .chain([&core])
        .flat_map(|core| &core.edges)
        .collect();
    let squared_radius = rational(inner.radius).sqr();
    let step = tiny_step();

    for edge in &edges {
        for piece in pieces_of(edge, &edges) {
            let middle = piece.at(&(RBig::ONE / RBig::from(2)));
            let aside = &edge.direction().perp() * &step;
            for probe in [&middle + &aside, &middle - &aside, middle] {
                if is_covered(&probe) {
                    continue;
                }
                // The piece borders on open space, which the radius must not
                // reach.
                let piece = Core {
                    edges: vec![piece.clone(), piece.reversed()],
                    has_area: false,
                };
                let is_reached =
                    inner.radius > 0.0 && core.squared_distance(&piece) < squared_radius;
                if is_reached || core.locate(&probe) != Verdict::Apart {
                    return false;
                }
            }
        }
    }
    // Among points and segments, a radius has no room even if there is no piece
    // to find.
    inner.radius == 0.0 || members.iter().any(|member| member.has_area)
}

/// The stretches of an edge between the places where others meet it. A point is
/// its own piece.
fn pieces_of(edge: &Edge, others: &[&Edge]) -> Vec<Edge> {
    let mut cuts = vec![RBig::ZERO, RBig::ONE];
    for other in others.iter().filter(|other| other.boxes_meet(edge)) {
        if other.crosses(edge) {
            let direction = other.direction();
            cuts.push(
                (&other.start - &edge.start).cross(&direction) / edge.direction().cross(&direction),
            );
        } else if edge.contains(&other.start) {
            cuts.push(edge.nearest_share(&other.start));
        }
    }
    cuts.sort();
    cuts.dedup();
    let piece = |ends: &[RBig]| Edge {
        start: edge.at(&ends[0]),
        end: edge.at(&ends[1]),
    };
    cuts.windows(2).map(piece).collect()
}
