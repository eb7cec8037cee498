//! The verdict of two unions of figures, such as compounds and tile grids.
//!
//! It is the strongest verdict of any two members, but for one case. A bare
//! point or segment may only touch each member of the other union, and yet lie
//! on a seam between them. The oracle finds that by probing: a point is inside
//! a union if the points right beside it, on every side, are covered.

use dashu_ratio::RBig;

use crate::exact::{Core, relation};
use crate::rational::{Vector, rational};
use crate::{Figure, Verdict};

/// A probe goes 2 to the minus this from its point. That is far less than any
/// gap that products and quotients of a few f32 numbers of like size can leave.
const PROBE_EXPONENT: usize = 400;

pub(crate) fn tiny_step() -> RBig {
    (RBig::ONE / RBig::from(2)).pow(PROBE_EXPONENT as _)
}

/// The exact verdict of all of `a` and all of `b`.
pub fn union_relation(a: &[Figure], b: &[Figure]) -> Verdict {
    let verdict = member_relation(a, b);
    if verdict == Verdict::Touching && (is_on_a_seam(a, b) || is_on_a_seam(b, a)) {
        return Verdict::Overlapping;
    }
    verdict
}

/// The strongest verdict of a member of `a` and one of `b`. It takes no account
/// of seams.
pub fn member_relation(a: &[Figure], b: &[Figure]) -> Verdict {
    let mut verdict = Verdict::Apart;
    for of_a in a {
        for of_b in b {
            verdict = verdict.max(relation(of_a, of_b));
            if verdict == Verdict::Overlapping {
                return verdict;
            }
        }
    }
    verdict
}

fn is_thin(figure: &Figure) -> bool {
    figure.outer.len() <= 2 && figure.radius == 0.0
}

/// A member that has an interior.
struct Solid {
    core: Core,
    squared_radius: RBig,
}

impl Solid {
    fn covers(&self, point: &Vector) -> bool {
        self.core.locate(point) != Verdict::Apart
            || self.core.squared_distance_to(point) <= self.squared_radius
    }

    /// Every direction in which its boundary could leave a point on it: along
    /// an edge, or round a corner.
    fn tangents_at(&self, point: &Vector) -> Vec<Vector> {
        let mut tangents = Vec::new();
        for edge in &self.core.edges {
            for tangent in [edge.direction(), (point - &edge.start).perp()] {
                if !tangent.is_zero() {
                    tangents.push(tangent.perp().perp());
                    tangents.push(tangent);
                }
            }
        }
        tangents
    }
}

/// Whether a thin member of `figures` is inside `union`. None may overlap a
/// member of it.
fn is_on_a_seam(figures: &[Figure], union: &[Figure]) -> bool {
    for thin in figures.iter().filter(|figure| is_thin(figure)) {
        let mut touched = Vec::new();
        for member in union {
            if !is_thin(member) && relation(thin, member) == Verdict::Touching {
                touched.push(Solid {
                    core: Core::of(member),
                    squared_radius: rational(member.radius).sqr(),
                });
            }
        }
        // A segment starts or stops touching a member only beside one of its
        // corners, so one point stands for each stretch between those.
        let edge = &Core::of(thin).edges[0];
        let corners = touched.iter().flat_map(|solid| solid.core.corners());
        for point in edge.middles_between(corners) {
            if is_inside(&point, &touched) {
                return true;
            }
        }
    }
    false
}

/// Whether a point that is inside no solid is inside their union.
///
/// Any gap that reaches the point runs beside a boundary. So the probes go a
/// tiny step ε along each tangent, and ε³ to either side. That is less than the
/// ε² by which a curve falls away, so they find the cusp beside a curve too.
fn is_inside(point: &Vector, solids: &[Solid]) -> bool {
    let around: Vec<&Solid> = solids.iter().filter(|solid| solid.covers(point)).collect();
    if around.is_empty() {
        return false;
    }
    let step = tiny_step();
    let sidestep = step.cubic();
    for solid in &around {
        for tangent in solid.tangents_at(point) {
            let ahead = point + &(&tangent * &step);
            let aside = &tangent.perp() * &sidestep;
            for probe in [&ahead + &aside, &ahead - &aside] {
                if !around.iter().any(|solid| solid.covers(&probe)) {
                    return false;
                }
            }
        }
    }
    true
}
