//! The way out of a convex part.

use super::kernel::Reading;
use crate::math::{Vec2, Vec64};

/// How to part two shapes that meet. The depth is zero exactly when they only touch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Push {
    pub normal: Vec2,
    pub depth: f32,
}

impl Push {
    /// A push for an overlap, however slight.
    pub fn overlapping(normal: Vec64, depth: f64) -> Self {
        Self {
            normal: normal.round(),
            depth: (depth as f32).max(f32::from_bits(1)),
        }
    }

    #[inline(always)]
    pub(super) fn closing(Reading { gap, normal }: Reading) -> Self {
        Self {
            normal: normal.tidy(),
            depth: 0.0 - gap,
        }
    }
}

/// An `Option<Push>` in a form that comes back from a call in two registers. Through memory, the
/// caller's wide load would stall on the kernel's narrow stores.
#[derive(Clone, Copy, Default)]
pub(crate) struct PackedPush {
    normal: u64,
    depth: f32,
}

impl PackedPush {
    #[inline(always)]
    pub(super) fn pack(push: Option<Push>) -> Self {
        push.map_or(
            Self {
                normal: 0,
                depth: 0.0,
            },
            |Push { normal, depth }| Self {
                normal: u64::from(normal.x.to_bits()) | u64::from(normal.y.to_bits()) << 32,
                depth,
            },
        )
    }

    /// `push` if the parts meet, with no branch on that.
    #[inline(always)]
    pub(super) fn pack_if(meet: bool, push: Push) -> Self {
        let packed = Self::pack(Some(push));
        Self {
            normal: core::hint::select_unpredictable(meet, packed.normal, 0),
            ..packed
        }
    }

    #[inline(always)]
    pub fn unpack(self) -> Option<Push> {
        let normal = Vec2::new(
            f32::from_bits(self.normal as u32),
            f32::from_bits((self.normal >> 32) as u32),
        );
        (self.normal != 0).then_some(Push {
            normal,
            depth: self.depth,
        })
    }
}
