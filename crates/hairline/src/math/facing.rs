use super::vec2::Vec2;

/// A direction along an axis, in a shape's own coordinates. With y down,
/// `MinusY` is the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names are the directions")]
pub enum Facing {
    PlusX,
    MinusX,
    PlusY,
    MinusY,
}

impl Facing {
    /// The unit vector.
    pub const fn vector(self) -> Vec2 {
        match self {
            Self::PlusX => Vec2::new(1.0, 0.0),
            Self::MinusX => Vec2::new(-1.0, 0.0),
            Self::PlusY => Vec2::new(0.0, 1.0),
            Self::MinusY => Vec2::new(0.0, -1.0),
        }
    }
}

/// A solid side is saved as its place here.
pub(crate) const SIDES: [Option<Facing>; 5] = [
    None,
    Some(Facing::PlusX),
    Some(Facing::MinusX),
    Some(Facing::PlusY),
    Some(Facing::MinusY),
];

pub(crate) fn side_number(side: Option<Facing>) -> u8 {
    SIDES.iter().position(|known| *known == side).unwrap_or(0) as u8
}
