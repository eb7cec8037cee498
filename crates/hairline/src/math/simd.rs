//! The choice of vector instructions.

use core::fmt;

use fearless_simd::{Level, f32x8, prelude::*};

/// The vector instructions that the kernels run on. Results are the same bits
/// on all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VectorLevel {
    /// Plain arithmetic, one number at a time.
    Scalar,
    /// x86 with 128-bit vectors.
    Sse2,
    /// x86 with 256-bit vectors.
    Avx2,
    /// 64-bit Arm.
    Neon,
    /// WebAssembly built with `simd128`.
    WasmSimd128,
}

impl VectorLevel {
    /// The level in use. With `std` on x86 it is detected at run time;
    /// otherwise the build decides.
    pub fn active() -> Self {
        match backend() {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Backend::Avx2(_) => Self::Avx2,
            Backend::Baseline if cfg!(target_feature = "sse2") => Self::Sse2,
            Backend::Baseline if cfg!(all(target_arch = "aarch64", target_feature = "neon")) => {
                Self::Neon
            }
            Backend::Baseline if cfg!(target_feature = "simd128") => Self::WasmSimd128,
            _ => Self::Scalar,
        }
    }
}

impl fmt::Display for VectorLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Scalar => "scalar",
            Self::Sse2 => "SSE2",
            Self::Avx2 => "AVX2",
            Self::Neon => "NEON",
            Self::WasmSimd128 => "WebAssembly SIMD",
        })
    }
}

/// The versions in which each kernel is compiled. SSE4.2 and AVX-512 are left
/// out: the kernels use nothing of the first, and are eight lanes wide.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx2(fearless_simd::Avx2),
    /// What every CPU of the target has.
    Baseline,
    #[cfg(test)]
    Scalar,
}

impl Backend {
    #[inline(always)]
    pub fn baseline() -> impl fearless_simd::Simd {
        const EXPECTED: &str = "the target has these instructions";
        #[cfg(target_feature = "sse2")]
        return Level::baseline().as_sse2().expect(EXPECTED);
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        return Level::baseline().as_neon().expect(EXPECTED);
        #[cfg(target_feature = "simd128")]
        return Level::baseline().as_wasm_simd128().expect(EXPECTED);
        #[cfg(not(any(
            target_feature = "sse2",
            all(target_arch = "aarch64", target_feature = "neon"),
            target_feature = "simd128"
        )))]
        match Level::baseline() {
            Level::Fallback(scalar) => scalar,
            #[allow(unreachable_patterns, reason = "some targets have no other level")]
            _ => unreachable!("{EXPECTED}"),
        }
    }

    /// Keeps a version that will rarely run out of its caller's code.
    #[cfg_attr(any(target_arch = "x86", target_arch = "x86_64"), inline(never))]
    pub fn out_of_line<R>(kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}

#[inline(always)]
pub(crate) fn backend() -> Backend {
    #[cfg(test)]
    if let Some(forced) = FORCED.get() {
        return forced;
    }
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = Level::try_detect().unwrap_or(Level::baseline()).as_avx2() {
        return Backend::Avx2(avx2);
    }
    Backend::Baseline
}

/// Evaluates `$body` with `$simd` bound to the best instructions at hand.
/// Whatever the body does with vectors must be `#[inline(always)]`, or it is
/// compiled without them.
macro_rules! with_simd {
    ($simd:ident => $body:expr) => {
        with_simd!($crate::math::backend(), $simd => $body)
    };
    ($backend:expr, $simd:ident => $body:expr) => {
        match $backend {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            $crate::math::Backend::Avx2($simd) => fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                move || $body,
            ),
            $crate::math::Backend::Baseline => $crate::math::Backend::out_of_line(move || {
                let $simd = $crate::math::Backend::baseline();
                $body
            }),
            #[cfg(test)]
            $crate::math::Backend::Scalar => $crate::math::Backend::out_of_line(move || {
                let $simd = fearless_simd::Fallback::new();
                $body
            }),
        }
    };
}
pub(crate) use with_simd;

/// Starts to fetch the cache line at `value`. It is only a hint, and does
/// nothing off x86-64.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    prefetch_lines::<1>(value);
}

/// The same for so many lines, from `value` on.
#[inline(always)]
pub(crate) fn prefetch_lines<const COUNT: usize>(value: &impl Sized) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if let Some(sse2) = Level::baseline().as_sse2() {
        const CACHE_LINE: usize = 64;
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(_sse2: Sse2, address: *const i8) {
                core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(address);
            }
        );
        let first = core::ptr::from_ref(value).cast::<i8>();
        for line in 0..COUNT {
            fetch(sse2, first.wrapping_add(line * CACHE_LINE));
        }
    }
    let _ = value;
}

/// The width of the library's vectors, in f32s. It is also the number of points
/// in a block of a convex part, and of boxes in a node of a BVH.
pub(crate) const LANES: usize = 8;

/// The bitmask of a comparison that holds in all eight lanes.
pub(crate) const ALL_LANES: u64 = 0xff;

/// The lowest lane that a comparison picked, or 0 if it picked none.
#[inline(always)]
pub(crate) fn first_lane(mask: u64) -> usize {
    mask.trailing_zeros() as usize % LANES
}

/// The lanes that a comparison picked, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut mask: u8) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize % LANES);
        // Clears the lowest bit that is set.
        mask &= mask.wrapping_sub(1);
        lane
    })
}

/// The same for a mask of 64 things.
#[inline(always)]
pub(crate) fn set_bits64(mut mask: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let place = (mask != 0).then(|| (mask.trailing_zeros() % u64::BITS) as usize);
        mask &= mask.wrapping_sub(1);
        place
    })
}

/// The mask of the first `count` of 64 things.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count as u32)
}

/// The greatest number of each row, one to a lane. Each step halves the numbers
/// of a row that are left, and so joins two vectors into one.
#[inline(always)]
pub(crate) fn greatest_of_each<S: Simd>(mut rows: [f32x8<S>; LANES]) -> f32x8<S> {
    for count in [4, 2, 1] {
        for row in 0..count {
            let (even, odd) = rows[2 * row].deinterleave(rows[2 * row + 1]);
            rows[row] = even.max(odd);
        }
    }
    rows[0]
}

#[cfg(test)]
std::thread_local! {
    static FORCED: core::cell::Cell<Option<Backend>> = const { core::cell::Cell::new(None) };
}

/// Runs `work` on the scalar, the baseline and the detected instructions.
#[cfg(test)]
pub(crate) fn on_every_backend<R>(work: impl Fn() -> R) -> [(VectorLevel, R); 3] {
    [Some(Backend::Scalar), Some(Backend::Baseline), None].map(|forced| {
        FORCED.set(forced);
        (VectorLevel::active(), work())
    })
}
