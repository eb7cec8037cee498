//! How far two convex parts are in each other, or from each other.

use crate::math::{SMALLEST_F32, Vec2, Vec64};

/// The signed gap between parts `a` and `b`, as measured in f32.
#[derive(Clone, Copy, Debug)]
pub(super) struct Separation {
    /// Negative when they overlap.
    pub gap: f32,
    /// The unit direction in which moving `a` widens the gap.
    pub normal: Vec2,
}

/// The shortest push that parts two shapes: the minimum translation vector, as
/// a direction and a length.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Penetration {
    /// The unit direction in which to move the first shape.
    pub normal: Vec2,
    /// Zero exactly when they only touch.
    pub depth: f32,
}

impl Penetration {
    /// For shapes that are known to overlap. The depth is above zero, even if
    /// it was too slight to measure.
    pub fn overlapping(normal: Vec64, depth: f64) -> Self {
        Self {
            normal: normal.round(),
            depth: (depth as f32).max(SMALLEST_F32),
        }
    }

    /// For shapes that are known to touch and no more.
    pub fn touching(normal: Vec64) -> Self {
        Self {
            normal: normal.round(),
            depth: 0.0,
        }
    }

    #[inline(always)]
    pub(super) fn from_separation(separation: Separation) -> Self {
        Self {
            normal: separation.normal.canonical(),
            // Plain negation would turn a gap of 0 into a depth of −0.
            depth: 0.0 - separation.gap,
        }
    }
}

/// An `Option<Penetration>` in a form that comes back from a call in two
/// registers. Through memory, the caller's wide load would stall on the
/// kernel's narrow stores.
#[derive(Clone, Copy)]
pub(super) struct PackedPenetration {
    /// The bits of x and of y. No unit vector has none set, so 0 is `None`.
    normal: u64,
    depth: f32,
}

impl PackedPenetration {
    pub(super) const NONE: Self = Self {
        normal: 0,
        depth: 0.0,
    };

    #[inline(always)]
    pub(super) fn some(penetration: Penetration) -> Self {
        let x = u64::from(penetration.normal.x.to_bits());
        let y = u64::from(penetration.normal.y.to_bits());
        Self {
            normal: x | y << 32,
            depth: penetration.depth,
        }
    }

    #[inline(always)]
    pub(super) fn from_separation(separation: Separation) -> Self {
        Self::some(Penetration::from_separation(separation))
    }

    #[inline(always)]
    pub(super) fn pack(penetration: Option<Penetration>) -> Self {
        penetration.map_or(Self::NONE, Self::some)
    }

    #[inline(always)]
    pub fn unpack(self) -> Option<Penetration> {
        let x = f32::from_bits(self.normal as u32);
        let y = f32::from_bits((self.normal >> 32) as u32);
        (self.normal != 0).then_some(Penetration {
            normal: Vec2::new(x, y),
            depth: self.depth,
        })
    }
}
