//! f64 arithmetic with a running error bound: the filter before big numbers.

use core::cmp::Ordering;
use core::ops::{Add, Mul, Sub};

use crate::math::float::sqrt64;
use crate::math::tolerance::F64_UNDERFLOW;

/// A value and a bound on its error. The bound stays zero while nothing has
/// been rounded, which decides exact touching on a grid without big numbers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    value: f64,
    error: f64,
}

impl Estimate {
    /// The sign, if it is certain. The factor 2 covers the rounding of the
    /// bound itself.
    pub fn sign(self) -> Option<Ordering> {
        if self.error == 0.0 || self.value.abs() > 2.0 * self.error {
            self.value.partial_cmp(&0.0)
        } else {
            None
        }
    }

    /// The true value must not be negative.
    pub fn sqrt(self) -> Self {
        let value = sqrt64(self.value.max(0.0));
        let root = Self { value, error: 0.0 };
        if self.error == 0.0 && root.is_short() && value * value == self.value {
            return root;
        }
        // |√a − √b| = |a − b| / (√a + √b), and is never more than √|a − b|.
        let carried = (self.error / value).min(sqrt64(self.error));
        Self {
            value,
            error: carried + value * f64::EPSILON + F64_UNDERFLOW,
        }
    }

    fn is_zero(self) -> bool {
        self.value == 0.0 && self.error == 0.0
    }

    /// Exact, and of at most 26 bits, so that the product of two such fits the
    /// 53 of an f64.
    fn is_short(self) -> bool {
        self.error == 0.0 && self.value.to_bits().trailing_zeros() >= 27
    }
}

impl From<f32> for Estimate {
    fn from(value: f32) -> Self {
        Self {
            value: value.into(),
            error: 0.0,
        }
    }
}

impl Add for Estimate {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        // Knuth's two-sum recovers exactly what the addition rounded away.
        let value = self.value + other.value;
        let from_other = value - self.value;
        let lost = (self.value - (value - from_other)) + (other.value - from_other);
        Self {
            value,
            error: self.error + other.error + lost.abs(),
        }
    }
}

impl Sub for Estimate {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(Self {
            value: -other.value,
            ..other
        })
    }
}

impl Mul for Estimate {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let value = self.value * other.value;
        let has_zero = self.is_zero() || other.is_zero();
        let fits = self.is_short() && other.is_short() && value.abs() > F64_UNDERFLOW;
        if has_zero || fits {
            return Self { value, error: 0.0 };
        }
        // (a ± e)(b ± f) is within e|b| + f(|a| + e) of ab.
        let carried =
            self.error * other.value.abs() + other.error * (self.value.abs() + self.error);
        let rounding = value.abs() * f64::EPSILON;
        Self {
            value,
            error: carried + rounding + F64_UNDERFLOW,
        }
    }
}
