//! Scalar helpers that give the same bits with and without `std`.

use core::hint::select_unpredictable;

/// The least f32 above zero. It stands for a length that is known not to be
/// zero, and is too small to measure.
pub(crate) const SMALLEST_F32: f32 = f32::from_bits(1);

/// The lesser of two, or `b` if they are equal or one is NaN. Unlike
/// `f32::min`, it does not leave the sign of a zero to the CPU, and it is one
/// instruction on x86, where `f32::min` takes five.
#[inline(always)]
pub(crate) fn lesser<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

/// The greater of two, by the same rule as [`lesser`].
#[inline(always)]
pub(crate) fn greater<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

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
#[inline]
pub(crate) fn round_down(value: f64) -> f32 {
    let nearest = value as f32;
    select_unpredictable(f64::from(nearest) > value, nearest.next_down(), nearest)
}

/// The least f32 that is not below `value`.
#[inline]
pub(crate) fn round_up(value: f64) -> f32 {
    let nearest = value as f32;
    select_unpredictable(f64::from(nearest) < value, nearest.next_up(), nearest)
}

/// The unit in the last place: the spacing of f32 values around `value`.
pub(crate) fn ulp(value: f32) -> f64 {
    let size = value.abs().min(f32::MAX.next_down());
    f64::from(size.next_up() - size)
}

/// An integer that sorts as `value` does. The bits of a negative float sort
/// backwards, so all but their sign are flipped.
#[inline(always)]
pub(crate) fn sort_key(value: f32) -> i32 {
    let bits = value.to_bits() as i32;
    bits ^ (bits >> 31 & i32::MAX)
}
