use core::fmt;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::float::sqrt64;

/// A point or a displacement.
///
/// Calls take anything that converts to `[f32; 2]`, so this type is needed only for results.
/// [`to`](Self::to) turns it into your engine's vector.
///
/// ```
/// use hairline::Vec2;
///
/// let step = Vec2::new(3.0, 4.0) * 2.0;
/// assert_eq!(step.length(), 10.0);
/// assert_eq!(step.to::<(f32, f32)>(), (6.0, 8.0));
/// ```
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

    /// The length.
    #[inline]
    pub fn length(self) -> f32 {
        let (x, y) = (f64::from(self.x), f64::from(self.y));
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

    /// Replaces −0.0 by 0.0, so that equal values have equal bits and print alike.
    #[inline]
    pub(crate) fn tidy(self) -> Self {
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

macro_rules! operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, |$a:ident, $b:ident: $type:ty| $result:expr) => {
        impl $trait<$type> for Vec2 {
            type Output = Self;

            #[inline]
            fn $method(self, $b: $type) -> Self {
                let $a = self;
                $result.into()
            }
        }

        impl $assign_trait<$type> for Vec2 {
            #[inline]
            fn $assign(&mut self, other: $type) {
                *self = self.$method(other);
            }
        }
    };
}

operator!(Add add, AddAssign add_assign, |a, b: Vec2| [a.x + b.x, a.y + b.y]);
operator!(Sub sub, SubAssign sub_assign, |a, b: Vec2| [a.x - b.x, a.y - b.y]);
operator!(Mul mul, MulAssign mul_assign, |a, b: f32| [a.x * b, a.y * b]);
operator!(Div div, DivAssign div_assign, |a, b: f32| [a.x / b, a.y / b]);
