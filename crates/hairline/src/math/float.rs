//! Scalar helpers that give the same bits with and without `std`.

/// IEEE 754 fixes the result of a square root, so the two sources agree.
#[inline(always)]
pub(crate) fn sqrt(value: f32) -> f32 {
    #[cfg(feature = "std")]
    return value.sqrt();
    #[cfg(not(feature = "std"))]
    return libm::sqrtf(value);
}

#[inline(always)]
pub(crate) fn sqrt64(value: f64) -> f64 {
    #[cfg(feature = "std")]
    return value.sqrt();
    #[cfg(not(feature = "std"))]
    return libm::sqrt(value);
}

/// The greatest f32 that is not above `value`.
pub(crate) fn round_down(value: f64) -> f32 {
    let nearest = value as f32;
    if f64::from(nearest) > value {
        nearest.next_down()
    } else {
        nearest
    }
}

/// The least f32 that is not below `value`.
pub(crate) fn round_up(value: f64) -> f32 {
    let nearest = value as f32;
    if f64::from(nearest) < value {
        nearest.next_up()
    } else {
        nearest
    }
}

/// The spacing of f32 values around `value`.
pub(crate) fn ulp(value: f32) -> f64 {
    let size = value.abs().min(f32::MAX.next_down());
    f64::from(size.next_up() - size)
}
