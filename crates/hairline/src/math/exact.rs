//! Sums and products of f32 values with no rounding at all.
//!
//! Floating-point expansions would underflow: the test of a rounded edge multiplies eight f32 values,
//! and reaches down to 2⁻¹¹⁹². Big-integer crates allocate. Hence this small number on the stack.

use core::cmp::Ordering;
use core::ops::{Add, Mul, Sub};

/// A placed coordinate spans the bits 2⁻²⁹⁸ to 2¹³¹, and a product of two takes at most 15 limbs.
/// The predicates multiply two of those and no more.
const LIMBS: usize = 32;

/// ± Σ `limbs[i]` × 2^(64 × (`low` + i)), with no zero limb at either end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exact {
    limbs: [u64; LIMBS],
    len: usize,
    low: i32,
    negative: bool,
}

impl Exact {
    fn zeroed(low: i32, len: usize, negative: bool) -> Self {
        Self {
            limbs: [0; LIMBS],
            len,
            low,
            negative,
        }
    }

    pub fn sign(&self) -> Ordering {
        match (self.len, self.negative) {
            (0, _) => Ordering::Equal,
            (_, true) => Ordering::Less,
            (_, false) => Ordering::Greater,
        }
    }

    fn high(&self) -> i32 {
        self.low + self.len as i32
    }

    fn limb(&self, place: i32) -> u64 {
        if (self.low..self.high()).contains(&place) {
            self.limbs[(place - self.low) as usize]
        } else {
            0
        }
    }

    fn trimmed(mut self) -> Self {
        while self.len > 0 && self.limbs[self.len - 1] == 0 {
            self.len -= 1;
        }
        let zeros = self.limbs[..self.len]
            .iter()
            .take_while(|&&limb| limb == 0)
            .count();
        if zeros > 0 {
            self.limbs.copy_within(zeros..self.len, 0);
            self.len -= zeros;
            self.low += zeros as i32;
        }
        self
    }
}

impl From<f32> for Exact {
    fn from(value: f32) -> Self {
        let (exponent, fraction) = (
            (value.to_bits() >> 23) as i32 & 0xff,
            value.to_bits() & 0x7f_ffff,
        );
        let mantissa = if exponent == 0 {
            fraction
        } else {
            fraction | 1 << 23
        };
        let power = exponent.max(1) - 150;
        let shifted = u128::from(mantissa) << power.rem_euclid(64);
        let mut result = Self::zeroed(power.div_euclid(64), 2, value < 0.0);
        result.limbs[..2].copy_from_slice(&[shifted as u64, (shifted >> 64) as u64]);
        result.trimmed()
    }
}

impl Add for Exact {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        if self.len == 0 || other.len == 0 {
            return if self.len == 0 { other } else { self };
        }
        let places = self.low.min(other.low)..self.high().max(other.high()) + 1;
        let is_larger = places
            .clone()
            .rev()
            .map(|i| self.limb(i))
            .ge(places.clone().rev().map(|i| other.limb(i)));
        let (large, small) = if is_larger {
            (&self, &other)
        } else {
            (&other, &self)
        };
        let direction = if large.negative == small.negative {
            1
        } else {
            -1
        };

        let mut result = Self::zeroed(places.start, places.len(), large.negative);
        let mut carry = 0;
        for (limb, place) in result.limbs.iter_mut().zip(places) {
            carry += i128::from(large.limb(place)) + direction * i128::from(small.limb(place));
            *limb = carry as u64;
            carry >>= 64;
        }
        result.trimmed()
    }
}

impl Sub for Exact {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(Self {
            negative: !other.negative,
            ..other
        })
    }
}

impl Mul for Exact {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let mut result = Self::zeroed(
            self.low + other.low,
            self.len + other.len,
            self.negative != other.negative,
        );
        for (i, &a) in self.limbs[..self.len].iter().enumerate() {
            let mut carry = 0;
            for (j, &b) in other.limbs[..other.len].iter().enumerate() {
                carry += u128::from(a) * u128::from(b) + u128::from(result.limbs[i + j]);
                result.limbs[i + j] = carry as u64;
                carry >>= 64;
            }
            result.limbs[i + other.len] = carry as u64;
        }
        result.trimmed()
    }
}
