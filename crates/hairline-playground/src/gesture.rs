//! What a scene is told of the mouse and the fingers.

use hairline::Vec2;

/// What the user means by one pointer on the stage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// The mouse has moved with no button down.
    Hover(Vec2),
    Tap(Vec2),
    /// Where the pointer went down. A `DragTo` follows at once.
    DragFrom(Vec2),
    DragTo(Vec2),
    DragEnd,
    /// The drag has turned into a pinch, or was lost.
    DragCancel,
}

impl Gesture {
    /// The same gesture in other coordinates.
    pub fn map(self, convert: impl Fn(Vec2) -> Vec2) -> Self {
        match self {
            Self::Hover(at) => Self::Hover(convert(at)),
            Self::Tap(at) => Self::Tap(convert(at)),
            Self::DragFrom(at) => Self::DragFrom(convert(at)),
            Self::DragTo(at) => Self::DragTo(convert(at)),
            Self::DragEnd | Self::DragCancel => self,
        }
    }

    /// Where it points, for a scene in which something follows the pointer.
    pub fn position(self) -> Option<Vec2> {
        match self {
            Self::Hover(at) | Self::Tap(at) | Self::DragFrom(at) | Self::DragTo(at) => Some(at),
            Self::DragEnd | Self::DragCancel => None,
        }
    }
}
