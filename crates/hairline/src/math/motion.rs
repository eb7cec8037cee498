use super::vec2::Vec2;

/// A straight move together with a steady turn about the shape's own origin.
/// Any vector converts to a move with no turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// The change of position.
    pub delta: Vec2,
    /// The change of angle, in radians.
    pub turn: f32,
}

impl Motion {
    /// No motion.
    pub const NONE: Self = Self {
        delta: Vec2::ZERO,
        turn: 0.0,
    };

    /// A move by `delta` while turning by `turn` radians.
    pub fn new(delta: impl Into<[f32; 2]>, turn: f32) -> Self {
        Self {
            delta: Vec2::of(delta),
            turn,
        }
    }

    pub(crate) fn is_finite(self) -> bool {
        self.delta.is_finite() && self.turn.is_finite()
    }
}

impl<P: Into<[f32; 2]>> From<P> for Motion {
    fn from(delta: P) -> Self {
        Self::new(delta, 0.0)
    }
}
