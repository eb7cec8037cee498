//! Circles. A circle about its own origin is one point whatever its angle,
//! which saves most of the kernel's work.

use core::hint::select_unpredictable;

use fearless_simd::{f32x8, prelude::*};

use crate::convex::penetration::{Penetration, Separation};
use crate::convex::placed_part::PlacedPart;
use crate::math::tolerance::{F64_ERROR, MAX_F32_ERROR, STEADY_DIRECTION};
use crate::math::{ALL_LANES, LANES, Relation, Vec2, first_lane, sqrt};

/// The pair is too close to call.
pub(super) struct Undecided;

/// The relation of two circles that are not within f64's error of touching.
/// Circles that rest on each other are too close for f32 to call.
#[inline(always)]
pub(super) fn relation(a: &PlacedPart, b: &PlacedPart) -> Result<Relation, Undecided> {
    let between = a.pose.position64() - b.pose.position64();
    let squared_distance = between.dot(between);
    let squared_radii = a.radii(*b) * a.radii(*b);
    let excess = squared_distance - squared_radii;
    // A position that is not finite fails this test.
    if excess.abs() > F64_ERROR * (squared_distance + squared_radii) {
        Ok(select_unpredictable(
            excess > 0.0,
            Relation::Apart,
            Relation::Overlapping,
        ))
    } else {
        Err(Undecided)
    }
}

#[inline(always)]
pub(super) fn circle_and_circle(
    a: &PlacedPart,
    b: &PlacedPart,
) -> Result<Option<Penetration>, Undecided> {
    let between = a.pose.position() - b.pose.position();
    let squared_distance = between.dot(between);
    let radii = a.convex.radius() + b.convex.radius();
    let error_bound = a.f32_error_bound(b);
    let surely_apart = radii + error_bound;
    if squared_distance > surely_apart * surely_apart {
        return Ok(None);
    }
    let distance = sqrt(squared_distance);
    // Centres that nearly coincide give no direction.
    if distance > error_bound && distance < radii - error_bound {
        Ok(Some(Penetration::from_separation(Separation {
            gap: distance - radii,
            normal: between / distance,
        })))
    } else {
        Err(Undecided)
    }
}

/// The push that moves `part` out of `circle`, with its normal times `sign`.
///
/// It finds the point of the core's outline that is nearest to the centre. That
/// is the way out from inside too, so only a sign depends on where the centre
/// is.
#[inline(always)]
pub(super) fn part_and_circle<S: Simd>(
    simd: S,
    part: &PlacedPart,
    circle: &PlacedPart,
    sign: f32,
) -> Result<Option<Penetration>, Undecided> {
    debug_assert!(part.convex.len() <= LANES);
    let radii = part.convex.radius() + circle.convex.radius();
    let error_bound = part.f32_error_bound(circle);
    let center = part
        .pose
        .unrotate(circle.pose.position() - part.pose.position());

    // The centre's height above each edge.
    let edges = &part.convex.first_block;
    let normal_x = f32x8::load_array_ref(simd, &edges.normal_x);
    let normal_y = f32x8::load_array_ref(simd, &edges.normal_y);
    let offset = f32x8::load_array_ref(simd, &edges.offset);
    let height = normal_x * center.x + normal_y * center.y - offset;
    if height.simd_gt(radii + error_bound).to_bitmask() != 0 {
        return Ok(None);
    }

    // Its distance from each edge as a segment.
    let middle = f32x8::load_array_ref(simd, &edges.middle);
    let half_length = f32x8::load_array_ref(simd, &edges.half_length);
    let along = normal_x * center.y - normal_y * center.x - middle;
    let past_end = (along.abs() - half_length).max(0.0);
    let squares = height * height + past_end * past_end;
    let least_square = squares.reduce_min();
    let nearest_edge = first_lane(squares.simd_eq(least_square).to_bitmask());
    let distance = sqrt(least_square);

    let surely_outside = height.simd_gt(error_bound).to_bitmask() != 0;
    let surely_inside = height.simd_lt(-error_bound).to_bitmask() == ALL_LANES;
    let outward = select_unpredictable(surely_inside, -1.0, 1.0);
    let gap = distance * outward - radii;
    // `&` makes this one branch, where `&&` would make four.
    let is_sure = (surely_outside != surely_inside)
        & (distance > STEADY_DIRECTION * error_bound)
        & (gap.abs() > error_bound)
        & (error_bound < MAX_F32_ERROR);
    if !is_sure {
        return Err(Undecided);
    }
    if gap > 0.0 {
        return Ok(None);
    }

    let past_end = past_end.copysign(along);
    let to_center = Vec2::new(
        (normal_x * height - normal_y * past_end)[nearest_edge],
        (normal_y * height + normal_x * past_end)[nearest_edge],
    );
    Ok(Some(Penetration::from_separation(Separation {
        gap,
        normal: part.pose.rotate(to_center) * (-outward * sign / distance),
    })))
}
