//! The contact manifold of two convex parts: one point, or the two ends of a
//! stretch of edge.
//!
//! Each part offers the edge that most nearly faces the other. For two polygons
//! that overlap, the separating axis test has already found one of them. The
//! two edges are clipped against each other in *contact coordinates*, where y
//! runs along the normal and x across it.

use core::hint::select_unpredictable;

use fearless_simd::{f32x8, prelude::*};

use super::part::{Convex, EdgeBlock};
use super::penetration::Penetration;
use super::placed_part::PlacedPart;
use super::sat::kernel::{self, BestEdge};
use super::sat::{are_small_polygons, exact_penetration};
use crate::math::{LANES, Vec2, first_lane, greater, lesser};

/// Where two parts meet.
pub(crate) struct PartManifold {
    pub normal: Vec2,
    /// Each point is halfway between the two surfaces, and has its own depth.
    /// The deeper is first.
    pub points: [(Vec2, f32); 2],
    /// How many of them count: 1 or 2.
    pub count: u8,
}

impl PlacedPart<'_> {
    /// The points where this part meets `other`, if it does.
    #[inline(always)]
    pub fn manifold<S: Simd>(&self, simd: S, other: &Self) -> Option<PartManifold> {
        let penetration = if are_small_polygons(self, other) {
            let gaps = kernel::edge_gaps::<S, LANES, LANES>(simd, self, other);
            let error_bound = self.f32_error_bound(other);
            if gaps.any_above(error_bound) {
                return None;
            }
            if gaps.all_below(-error_bound) {
                return Some(clip_to_reference_edge(simd, self, other, gaps.best_edge()));
            }
            exact_penetration(self, other).unpack()?
        } else {
            self.penetration(*other)?
        };
        Some(clip_facing_edges(simd, self, other, penetration))
    }
}

/// For two polygons that overlap. The edge that the separating axis test has
/// picked is the *reference edge*, and only the *incident* one has to be found.
#[inline(always)]
fn clip_to_reference_edge<S: Simd>(
    simd: S,
    a: &PlacedPart,
    b: &PlacedPart,
    best: BestEdge,
) -> PartManifold {
    let (reference, incident, sign) = select_unpredictable(best.is_of_a, (a, b, -1.0), (b, a, 1.0));
    let block = &reference.convex.first_block;
    let lane = best.lane;
    let normal = reference
        .pose
        .rotate(Vec2::new(block.normal_x[lane], block.normal_y[lane]));
    let edge = FacingEdge {
        left: Vec2::new(
            block.middle[lane] - block.half_length[lane],
            block.offset[lane],
        ),
        right_x: block.middle[lane] + block.half_length[lane],
        slope: 0.0,
    };
    let penetration = Penetration {
        normal,
        depth: -best.score,
    };
    // Swapping the parts mirrors x, so a tie between the ends goes the other way.
    let mut manifold = clip(simd, incident, reference, edge, penetration, best.is_of_a);
    manifold.normal = (normal * sign).canonical();
    manifold
}

#[inline(always)]
fn clip_facing_edges<S: Simd>(
    simd: S,
    a: &PlacedPart,
    b: &PlacedPart,
    penetration: Penetration,
) -> PartManifold {
    let error_bound = a.f32_error_bound(b);
    let edge_b = FacingEdge::new(simd, b, penetration.normal, Vec2::ZERO, 1.0, error_bound);
    clip(simd, a, b, edge_b, penetration, false)
}

/// Clips the edge of `a` that faces `b` against `edge_b`. Of two points that
/// are equally deep, the left one is first, unless `is_right_first`.
#[inline(always)]
fn clip<S: Simd>(
    simd: S,
    a: &PlacedPart,
    b: &PlacedPart,
    edge_b: FacingEdge,
    Penetration { normal, depth }: Penetration,
    is_right_first: bool,
) -> PartManifold {
    // The origin of contact coordinates is at `b`, and `a` is above it.
    let origin = b.pose.position();
    let error_bound = a.f32_error_bound(b);
    let between = a.pose.position() - origin;
    let at_a = in_contact_coordinates(between, normal);
    let edge_a = FacingEdge::new(simd, a, normal, at_a, -1.0, error_bound);

    // The stretch over which the edges lie opposite each other.
    let left = greater(edge_a.left.x, edge_b.left.x);
    let right = lesser(edge_a.right_x, edge_b.right_x);
    let deeper_at_right = (right - left) * (edge_b.slope - edge_a.slope);
    let shallow_depth = depth - deeper_at_right.abs();
    let has_two = (right - left > error_bound) & (shallow_depth >= -error_bound);

    // The radius raises `b`'s surface above its edge, and lowers `a`'s.
    let radii = b.convex.radius() - a.convex.radius();
    let point_at = |x: f32| {
        let y = 0.5 * (edge_a.height(x) + edge_b.height(x) + radii);
        (origin + (normal.perp() * x + normal * y)).canonical()
    };
    // Which end is deeper is unpredictable, so it is looked up with an index.
    let ends = [point_at(left), point_at(right)];
    let deep_end =
        usize::from((deeper_at_right > 0.0) | (is_right_first & (deeper_at_right == 0.0)));
    PartManifold {
        normal,
        points: [
            (ends[deep_end], depth),
            (ends[1 - deep_end], greater(shallow_depth, 0.0)),
        ],
        count: 1 + u8::from(has_two),
    }
}

#[inline(always)]
fn in_contact_coordinates(vector: Vec2, normal: Vec2) -> Vec2 {
    Vec2::new(vector.dot(normal.perp()), vector.dot(normal))
}

/// The edge of a core that faces the other part, in contact coordinates.
struct FacingEdge {
    /// The end with the lesser x.
    left: Vec2,
    right_x: f32,
    slope: f32,
}

impl FacingEdge {
    /// The edge that faces along `normal` times `sign`, which is 1 or −1.
    /// `position` is the part's, in contact coordinates.
    #[inline(always)]
    fn new<S: Simd>(
        simd: S,
        part: &PlacedPart,
        normal: Vec2,
        position: Vec2,
        sign: f32,
        error_bound: f32,
    ) -> Self {
        let convex = part.convex;
        let normal = part.pose.unrotate(normal);
        let [start, end] = edge_facing(simd, convex, normal * sign);
        let start = in_contact_coordinates(start, normal) + position;
        let end = in_contact_coordinates(end, normal) + position;
        // An outline runs one way along its top, and the other along its base.
        let left = if sign > 0.0 { start } else { end };
        let right = if sign > 0.0 { end } else { start };
        if right.x - left.x > error_bound {
            return Self {
                left,
                right_x: right.x,
                slope: (right.y - left.y) / (right.x - left.x),
            };
        }
        // A point, or an edge seen end-on: only its nearer end counts.
        let is_right_nearer = sign * (right.y - left.y) > 0.0;
        let tip = if is_right_nearer { right } else { left };
        Self {
            left: tip,
            right_x: tip.x,
            slope: 0.0,
        }
    }

    /// The edge's y at `x`, or at its nearer end.
    #[inline(always)]
    fn height(&self, x: f32) -> f32 {
        let clamped = lesser(greater(x, self.left.x), self.right_x);
        self.left.y + self.slope * (clamped - self.left.x)
    }
}

/// The ends of the edge whose normal is nearest to `direction`, which is in the
/// part's own coordinates.
#[inline(always)]
fn edge_facing<S: Simd>(simd: S, convex: &Convex, direction: Vec2) -> [Vec2; 2] {
    let first = &convex.first_block;
    let (mut best_edge, mut best_miss) = lane_facing(simd, first, direction);
    if convex.len() <= LANES {
        // Spare lanes repeat the last point, as do a lone point's four edges.
        let next = select_unpredictable(best_edge + 1 >= convex.len(), 0, best_edge + 1);
        return [first.point(best_edge), first.point(next)];
    }
    for (index, block) in convex.other_blocks.iter().enumerate() {
        let (lane, miss) = lane_facing(simd, block, direction);
        if miss < best_miss {
            best_edge = LANES * (index + 1) + lane;
            best_miss = miss;
        }
    }
    [
        convex.point(best_edge),
        convex.point(convex.next(best_edge)),
    ]
}

/// The lane whose normal is nearest to `direction`, and the squared distance
/// between the two. That tells small angles apart, where a dot product is 1 for
/// all of them.
#[inline(always)]
fn lane_facing<S: Simd>(simd: S, block: &EdgeBlock, direction: Vec2) -> (usize, f32) {
    let dx = f32x8::load_array_ref(simd, &block.normal_x) - direction.x;
    let dy = f32x8::load_array_ref(simd, &block.normal_y) - direction.y;
    let misses = dx * dx + dy * dy;
    let least = misses.reduce_min();
    (first_lane(misses.simd_eq(least).to_bitmask()), least)
}
