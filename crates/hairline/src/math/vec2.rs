use core::fmt;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::float::sqrt64;

/// A point or a displacement.
///
/// ```
/// use hairline::Vec2;
///
/// let step = Vec2::new(3.0, 4.0) * 2.0;
/// assert_eq!(step.length(), 10.0);
/// assert_eq!(step.to::<(f32, f32)>(), (6.0, 8.0));
/// ```
///
/// Calls take anything that converts to `[f32; 2]`, so this type is needed only
/// for results. [`to`](Self::to) turns it into your engine's vector.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Vec2 {
    /// The first coordinate.
    pub x: f32,
    /// The second coordinate. Whether it points up or down is your choice.
    pub y: f32,
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// A vector from its coordinates.
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// Converts to any type that can be made from `[f32; 2]`.
    #[inline]
    pub fn to<T: From<[f32; 2]>>(self) -> T {
        T::from([self.x, self.y])
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: impl Into<[f32; 2]>) -> f32 {
        let [x, y] = other.into();
        self.x * x + self.y * y
    }

    /// The cross product, which is positive if `other` is turned from this
    /// vector as +y is from +x.
    #[inline]
    pub fn cross(self, other: impl Into<[f32; 2]>) -> f32 {
        let [x, y] = other.into();
        self.x * y - self.y * x
    }

    /// The distance to another point.
    #[inline]
    pub fn distance(self, other: impl Into<[f32; 2]>) -> f32 {
        (Self::of(other) - self).length()
    }

    /// The point that is a `share` of the way to `other`: this one at 0, and
    /// exactly `other` at 1.
    #[inline]
    #[must_use]
    pub fn lerp(self, other: impl Into<[f32; 2]>, share: f32) -> Self {
        self * (1.0 - share) + Self::of(other) * share
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f32 {
        // In f64 the squares can neither overflow nor underflow.
        let x = f64::from(self.x);
        let y = f64::from(self.y);
        sqrt64(x * x + y * y) as f32
    }

    /// The same direction at length 1, or zero if there is no direction.
    #[inline]
    pub fn normalize_or_zero(self) -> Self {
        let unit = self / self.length();
        if unit.is_finite() { unit } else { Self::ZERO }
    }

    /// This vector after a quarter turn from +x towards +y.
    #[inline]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Whether neither coordinate is infinite or NaN.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// A point as a caller gave it.
    #[inline]
    pub(crate) fn of(point: impl Into<[f32; 2]>) -> Self {
        point.into().into()
    }

    pub(crate) fn to_bits(self) -> [u32; 2] {
        [self.x.to_bits(), self.y.to_bits()]
    }

    #[cfg(feature = "serde")]
    pub(crate) fn from_bits(bits: [u32; 2]) -> Self {
        bits.map(f32::from_bits).into()
    }

    /// Replaces −0.0 by 0.0, so that equal values have equal bits and print
    /// alike.
    #[inline]
    pub(crate) fn canonical(self) -> Self {
        self + Self::ZERO
    }
}

impl fmt::Display for Vec2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(")?;
        self.x.fmt(f)?;
        f.write_str(", ")?;
        self.y.fmt(f)?;
        f.write_str(")")
    }
}

impl From<[f32; 2]> for Vec2 {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<(f32, f32)> for Vec2 {
    #[inline]
    fn from((x, y): (f32, f32)) -> Self {
        Self { x, y }
    }
}

impl From<Vec2> for [f32; 2] {
    #[inline]
    fn from(vector: Vec2) -> Self {
        [vector.x, vector.y]
    }
}

impl From<Vec2> for (f32, f32) {
    #[inline]
    fn from(vector: Vec2) -> Self {
        (vector.x, vector.y)
    }
}

impl core::iter::Sum for Vec2 {
    fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
        vectors.fold(Self::ZERO, Add::add)
    }
}

impl Neg for Vec2 {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<Vec2> for f32 {
    type Output = Vec2;

    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        vector * self
    }
}

impl Add for Vec2 {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f32> for Vec2 {
    type Output = Self;

    #[inline]
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl MulAssign<f32> for Vec2 {
    #[inline]
    fn mul_assign(&mut self, factor: f32) {
        *self = *self * factor;
    }
}

impl DivAssign<f32> for Vec2 {
    #[inline]
    fn div_assign(&mut self, divisor: f32) {
        *self = *self / divisor;
    }
}
