//! Sums and products of f32 values with no rounding at all.
//!
//! Floating-point expansions would underflow: the test of a rounded edge
//! multiplies eight f32 values, and reaches down to 2⁻¹¹⁹². Big-integer crates
//! allocate. Hence this small number on the stack. Surds outgrow it, and keep
//! their limbs on the heap.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::{Add, Mul, Range, Sub};

/// A placed coordinate spans the bits 2⁻²⁹⁸ to 2¹³¹, and a product of two takes
/// at most 15 limbs. The predicates multiply two of those and no more.
const MAX_LIMBS: usize = 32;

/// Room for limbs.
pub(super) trait Limbs: AsRef<[u64]> + AsMut<[u64]> {
    /// At least `len` zeros.
    fn zeros(len: usize) -> Self;
}

impl Limbs for [u64; MAX_LIMBS] {
    fn zeros(len: usize) -> Self {
        debug_assert!(len <= MAX_LIMBS);
        [0; MAX_LIMBS]
    }
}

impl Limbs for Vec<u64> {
    fn zeros(len: usize) -> Self {
        vec![0; len]
    }
}

/// A number in base 2⁶⁴. `limbs[i]` is the digit at the place `low + i`, which
/// is worth 2^(64 × place). Neither the first limb nor the last is zero.
#[derive(Clone, Copy, Debug)]
pub(super) struct BigFloat<L = [u64; MAX_LIMBS]> {
    limbs: L,
    len: usize,
    low: i32,
    is_negative: bool,
}

impl BigFloat {
    pub fn on_heap(self) -> BigFloat<Vec<u64>> {
        BigFloat {
            limbs: self.limbs[..self.len].to_vec(),
            len: self.len,
            low: self.low,
            is_negative: self.is_negative,
        }
    }
}

impl<L: Limbs> BigFloat<L> {
    fn zeroed(low: i32, len: usize, is_negative: bool) -> Self {
        Self {
            limbs: L::zeros(len),
            len,
            low,
            is_negative,
        }
    }

    pub fn sign(&self) -> Ordering {
        if self.len == 0 {
            Ordering::Equal
        } else if self.is_negative {
            Ordering::Less
        } else {
            Ordering::Greater
        }
    }

    /// The place just past the highest limb.
    fn high(&self) -> i32 {
        self.low + self.len as i32
    }

    fn limb_at(&self, place: i32) -> u64 {
        if (self.low..self.high()).contains(&place) {
            self.limbs.as_ref()[(place - self.low) as usize]
        } else {
            0
        }
    }

    /// Compares magnitudes. `places` must cover both numbers.
    fn is_smaller_than(&self, other: &Self, places: Range<i32>) -> bool {
        for place in places.rev() {
            if self.limb_at(place) != other.limb_at(place) {
                return self.limb_at(place) < other.limb_at(place);
            }
        }
        false
    }

    /// The same number without zero limbs at either end.
    fn trimmed(mut self) -> Self {
        while self.len > 0 && self.limbs.as_ref()[self.len - 1] == 0 {
            self.len -= 1;
        }
        let mut zeros = 0;
        while zeros < self.len && self.limbs.as_ref()[zeros] == 0 {
            zeros += 1;
        }
        if zeros > 0 {
            self.limbs.as_mut().copy_within(zeros..self.len, 0);
            self.len -= zeros;
            self.low += zeros as i32;
        }
        self
    }
}

impl From<f32> for BigFloat {
    fn from(value: f32) -> Self {
        debug_assert!(value.is_finite());
        let exponent = (value.to_bits() >> 23) as i32 & 0xff;
        let fraction = value.to_bits() & 0x7f_ffff;
        // A subnormal has no hidden bit, and the scale of exponent 1.
        let hidden_bit = if exponent == 0 { 0 } else { 1 << 23 };
        let mantissa = fraction | hidden_bit;
        // The value is mantissa × 2^power: the bias is 127, and 23 bits of the
        // mantissa lie after the point.
        let power = exponent.max(1) - 127 - 23;

        let shifted = u128::from(mantissa) << power.rem_euclid(64);
        let mut result = Self::zeroed(power.div_euclid(64), 2, value < 0.0);
        result.limbs[0] = shifted as u64;
        result.limbs[1] = (shifted >> 64) as u64;
        result.trimmed()
    }
}

impl<L: Limbs> Add for BigFloat<L> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        if self.len == 0 {
            return other;
        }
        if other.len == 0 {
            return self;
        }
        // One more place at the top takes the carry.
        let low = self.low.min(other.low);
        let high = self.high().max(other.high()) + 1;

        // The larger gives the sign, so that no borrow is left at the end.
        let mut large = &self;
        let mut small = &other;
        if self.is_smaller_than(&other, low..high) {
            core::mem::swap(&mut large, &mut small);
        }
        let signs_agree = large.is_negative == small.is_negative;
        let sign_of_small = if signs_agree { 1 } else { -1 };

        let mut sum = Self::zeroed(low, (low..high).len(), large.is_negative);
        let mut carry = 0;
        for (limb, place) in sum.limbs.as_mut().iter_mut().zip(low..high) {
            carry += i128::from(large.limb_at(place));
            carry += sign_of_small * i128::from(small.limb_at(place));
            *limb = carry as u64;
            carry >>= 64;
        }
        debug_assert_eq!(carry, 0);
        sum.trimmed()
    }
}

impl<L: Limbs> Sub for BigFloat<L> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(Self {
            is_negative: !other.is_negative,
            ..other
        })
    }
}

impl<L: Limbs> Mul for BigFloat<L> {
    type Output = Self;

    /// Long multiplication.
    fn mul(self, other: Self) -> Self {
        let mut product = Self::zeroed(
            self.low + other.low,
            self.len + other.len,
            self.is_negative != other.is_negative,
        );
        let limbs = product.limbs.as_mut();
        for (i, &a) in self.limbs.as_ref()[..self.len].iter().enumerate() {
            let mut carry = 0;
            for (j, &b) in other.limbs.as_ref()[..other.len].iter().enumerate() {
                carry += u128::from(a) * u128::from(b);
                carry += u128::from(limbs[i + j]);
                limbs[i + j] = carry as u64;
                carry >>= 64;
            }
            limbs[i + other.len] = carry as u64;
        }
        product.trimmed()
    }
}
