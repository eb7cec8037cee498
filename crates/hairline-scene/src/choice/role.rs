//! What a thing in a level can be taken as.

use std::fmt;

use hairline::{Body, Facing, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Walkable,
    Solid,
    OneWay(Facing),
    Sensor,
    /// The number keeps the tiles of different selectors apart.
    JoinedSensor(usize),
    Movable,
    Kinematic,
}

impl Role {
    /// Where several selectors match one thing, the highest rank wins.
    pub fn rank(self) -> u8 {
        match self {
            Self::Walkable => 0,
            Self::Solid => 1,
            Self::OneWay(_) => 2,
            Self::Sensor => 3,
            Self::JoinedSensor(_) => 4,
            Self::Movable => 5,
            Self::Kinematic => 6,
        }
    }

    pub fn is_solid_or_one_way(self) -> bool {
        matches!(self, Self::Solid | Self::OneWay(_))
    }

    /// Whether it gives the level walls or floors.
    pub fn is_terrain(self) -> bool {
        matches!(self, Self::Walkable | Self::Solid | Self::OneWay(_))
    }

    pub fn body(self, shape: Shape) -> Body {
        match self {
            Self::Walkable | Self::Solid => Body::fixed(shape),
            Self::OneWay(side) => Body::fixed(shape).one_way(side),
            Self::Sensor | Self::JoinedSensor(_) => Body::fixed(shape).sensor(),
            Self::Movable => Body::new(shape),
            Self::Kinematic => Body::kinematic(shape),
        }
    }
}

/// Levels have y down.
impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Walkable => "walkable",
            Self::Solid => "solid",
            Self::OneWay(Facing::MinusY) => "one-way",
            Self::OneWay(Facing::PlusY) => "one-way, facing down",
            Self::OneWay(Facing::MinusX) => "one-way, facing left",
            Self::OneWay(Facing::PlusX) => "one-way, facing right",
            Self::Sensor => "sensor",
            Self::JoinedSensor(_) => "joined sensor",
            Self::Movable => "movable",
            Self::Kinematic => "kinematic",
        })
    }
}
