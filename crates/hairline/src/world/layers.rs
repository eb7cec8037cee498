//! Collision layers and masks.

use core::ops::{BitAnd, BitOr, Not};

/// A set of the 32 collision layers.
///
/// ```
/// use hairline::{Body, Layers, Shape};
///
/// const WALLS: Layers = Layers::single(0);
/// const ENEMIES: Layers = Layers::single(1);
/// const SHOTS: Layers = Layers::single(2);
/// let shot = Body::new(Shape::circle(1.0)?)
///     .with_layers(SHOTS)
///     .with_mask(WALLS | ENEMIES);
/// # Ok::<(), hairline::ShapeError>(())
/// ```
///
/// A body is on some layers and has a mask of those that it meets. Two bodies
/// meet only if each one's mask holds a layer of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layers(u32);

impl Layers {
    /// No layer.
    pub const NONE: Self = Self(0);
    /// Every layer, which is a new body's mask.
    pub const ALL: Self = Self(u32::MAX);
    /// Layer 0, which a new body is on.
    pub const DEFAULT: Self = Self::single(0);

    /// The layer with this number, from 0 to 31. A higher number gives no
    /// layer.
    pub const fn single(number: u32) -> Self {
        Self(if number < u32::BITS { 1 << number } else { 0 })
    }

    /// The layers whose bits are set.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// A bit for each layer.
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// Whether the two have a layer in common.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Layers {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Layers {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}
