//! A circle about its own origin is one point, whatever its angle, which saves most of the kernel's work.

use fearless_simd::{f32x8, prelude::*};

use super::kernel::Reading;
use super::piece::Piece;
use super::push::Push;
use crate::math::tolerance::{MAX_F32_ERROR, STEADY_DIRECTION};
use crate::math::{Vec2, sqrt};

/// f32 cannot tell.
pub(super) struct Doubtful;

#[inline(always)]
pub(super) fn push_of_disc(a: &Piece, b: &Piece) -> Result<Option<Push>, Doubtful> {
    let between = a.pose.position() - b.pose.position();
    let (squared, radii, f32_error) = (
        between.dot(between),
        a.convex.radius() + b.convex.radius(),
        a.f32_error(b),
    );
    if squared > (radii + f32_error) * (radii + f32_error) {
        return Ok(None);
    }
    let distance = sqrt(squared);
    if distance > f32_error && distance < radii - f32_error {
        Ok(Some(Push::closing(Reading {
            gap: distance - radii,
            normal: between / distance,
        })))
    } else {
        Err(Doubtful)
    }
}

/// `part` has up to eight points, and `side` multiplies the normal. The nearest point of its outline is
/// the way out from inside too, so only a sign depends on where the centre is.
#[inline(always)]
pub(super) fn push_of_small_part<S: Simd>(
    simd: S,
    part: &Piece,
    disc: &Piece,
    side: f32,
) -> Result<Option<Push>, Doubtful> {
    let (radii, f32_error) = (
        part.convex.radius() + disc.convex.radius(),
        part.f32_error(disc),
    );
    let (centre, edges) = (
        part.pose
            .unrotate(disc.pose.position() - part.pose.position()),
        &part.convex.head,
    );
    let lanes = |values: &[f32; 8]| f32x8::load_array_ref(simd, values);
    let (nx, ny) = (lanes(&edges.nx), lanes(&edges.ny));
    let height = nx * centre.x + ny * centre.y - lanes(&edges.offset);
    if height.simd_gt(radii + f32_error).to_bitmask() != 0 {
        return Ok(None);
    }
    let along = nx * centre.y - ny * centre.x - lanes(&edges.middle);
    let past = (along.abs() - lanes(&edges.half_length)).max(0.0);
    let squares = height * height + past * past;
    let least = squares.reduce_min();
    let (lane, distance) = (
        squares.simd_eq(least).to_bitmask().trailing_zeros() as usize % 8,
        sqrt(least),
    );

    let (is_outside, is_inside) = (
        height.simd_gt(f32_error).to_bitmask() != 0,
        height.simd_lt(-f32_error).to_bitmask() == 0xff,
    );
    let sign = core::hint::select_unpredictable(is_inside, -1.0, 1.0);
    let gap = distance * sign - radii;
    if !((is_outside != is_inside)
        & (distance > STEADY_DIRECTION * f32_error)
        & (gap.abs() > f32_error)
        & (f32_error < MAX_F32_ERROR))
    {
        return Err(Doubtful);
    }
    if gap > 0.0 {
        return Ok(None);
    }
    let past = past.copysign(along);
    let away = Vec2::new(
        (nx * height - ny * past)[lane],
        (ny * height + nx * past)[lane],
    );
    Ok(Some(Push::closing(Reading {
        gap,
        normal: part.pose.rotate(away) * (-sign * side / distance),
    })))
}
