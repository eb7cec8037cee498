use core::ops::{Add, Mul, Neg, Sub};

use super::float::sqrt64;
use super::vec2::Vec2;

/// A vector in double precision, for work that is rounded to f32 once, at the
/// end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vec64 {
    pub x: f64,
    pub y: f64,
}

impl Vec64 {
    pub const ZERO: Self = Self::new(0.0, 0.0);
    pub const X: Self = Self::new(1.0, 0.0);

    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn from_angle(radians: f64) -> Self {
        let (sin, cos) = libm::sincos(radians);
        Self::new(cos, sin)
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub fn length(self) -> f64 {
        sqrt64(self.dot(self))
    }

    /// |x| + |y|: a cheap upper bound on the length.
    #[inline]
    pub fn taxicab(self) -> f64 {
        self.x.abs() + self.y.abs()
    }

    /// The same direction at length 1, or `otherwise` for the zero vector.
    #[inline]
    pub fn normalize_or(self, otherwise: Self) -> Self {
        let length = self.length();
        if length > 0.0 {
            Self::new(self.x / length, self.y / length)
        } else {
            otherwise
        }
    }

    /// The direction, +x if there is none, and the length. Most moves in a
    /// level run along an axis, which needs no root.
    #[inline]
    pub fn polar(self) -> (Self, f64) {
        match (self.x == 0.0, self.y == 0.0) {
            (false, true) => (Self::new(1f64.copysign(self.x), self.y), self.x.abs()),
            (true, false) => (Self::new(self.x, 1f64.copysign(self.y)), self.y.abs()),
            _ => (self.normalize_or(Self::X), self.length()),
        }
    }

    /// Whether two unit vectors are within about `angle` radians of each other.
    #[inline]
    pub fn is_near(self, other: Self, angle: f64) -> bool {
        (self - other).taxicab() <= angle
    }

    /// This vector without the part that goes into a plane with a unit
    /// `normal`.
    #[inline]
    pub fn clipped(self, normal: Self) -> Self {
        if self.dot(normal) >= 0.0 {
            self
        } else {
            normal.perp() * self.dot(normal.perp())
        }
    }

    /// This vector mirrored in a plane with a unit `normal`, if it goes into
    /// that plane.
    #[inline]
    pub fn reflected(self, normal: Self) -> Self {
        self - normal * (2.0 * self.dot(normal).min(0.0))
    }

    /// The vector to this point from the nearest point of the segment between
    /// the origin and `end`.
    #[inline]
    pub fn away_from_segment(self, end: Self) -> Self {
        let fraction = self.dot(end) / end.dot(end).max(f64::MIN_POSITIVE);
        self - end * fraction.clamp(0.0, 1.0)
    }

    /// A quarter turn from +x towards +y.
    #[inline]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Turns by `rotation`, given as (cos, sin).
    #[inline]
    pub fn rotate(self, rotation: Self) -> Self {
        Self::new(
            rotation.x * self.x - rotation.y * self.y,
            rotation.y * self.x + rotation.x * self.y,
        )
    }

    #[inline]
    pub fn unrotate(self, rotation: Self) -> Self {
        self.rotate(Self::new(rotation.x, -rotation.y))
    }

    /// The nearest f32 vector.
    #[inline]
    pub fn round(self) -> Vec2 {
        Vec2::new(self.x as f32, self.y as f32).canonical()
    }

    /// The mean of one point or more.
    pub fn mean(points: impl ExactSizeIterator<Item = Vec2>) -> Self {
        let share = 1.0 / points.len() as f64;
        let mut sum = Self::ZERO;
        for point in points {
            sum = sum + point.into();
        }
        sum * share
    }
}

impl From<Vec2> for Vec64 {
    #[inline]
    fn from(vector: Vec2) -> Self {
        Self::new(vector.x.into(), vector.y.into())
    }
}

impl Add for Vec64 {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec64 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vec64 {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Neg for Vec64 {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}
