//! The library's small values, which JavaScript keeps as its own.

use hairline::{
    BodyKind, Clipping, Facing, Layers, Motion, Pose, Rect, Response, Tile, TurnResponse, Vec2,
};

use crate::call::{Arguments, Read, Reply, Write};

impl Read for Vec2 {
    fn read(arguments: &mut Arguments) -> Self {
        Self::new(arguments.read(), arguments.read())
    }
}

impl Write for Vec2 {
    #[inline]
    fn write(self, reply: &mut Reply) {
        reply.write((self.x, self.y));
    }
}

impl Read for Pose {
    fn read(arguments: &mut Arguments) -> Self {
        let position: Vec2 = arguments.read();
        Self::from_cos_sin(position, arguments.read(), arguments.read())
    }
}

impl Write for Pose {
    fn write(self, reply: &mut Reply) {
        reply.write((self.position(), self.cos(), self.sin()));
    }
}

impl Read for Motion {
    fn read(arguments: &mut Arguments) -> Self {
        let delta: Vec2 = arguments.read();
        Self::new(delta, arguments.read())
    }
}

/// A corner, and then the size or the opposite corner.
impl Read for Rect {
    fn read(arguments: &mut Arguments) -> Self {
        let has_size: bool = arguments.read();
        let [first, second]: [Vec2; 2] = arguments.read();
        if has_size {
            Self::new(first.x, first.y, second.x, second.y)
        } else {
            Self::from_corners(first, second)
        }
    }
}

impl Write for Rect {
    fn write(self, reply: &mut Reply) {
        reply.write((self.min(), self.max()));
    }
}

impl Read for Clipping {
    fn read(arguments: &mut Arguments) -> Self {
        Self {
            up: arguments.read(),
            is_on_floor: arguments.read(),
            is_at_ceiling: arguments.read(),
            wall_normal: arguments.read(),
        }
    }
}

impl Read for Layers {
    fn read(arguments: &mut Arguments) -> Self {
        Self::from_bits(arguments.read())
    }
}

impl Write for Layers {
    fn write(self, reply: &mut Reply) {
        reply.write(self.bits());
    }
}

impl Read for Tile {
    fn read(arguments: &mut Arguments) -> Self {
        Self::from_bits(arguments.read())
    }
}

impl Write for Tile {
    fn write(self, reply: &mut Reply) {
        reply.write(self.to_bits());
    }
}

/// Each is its place in the list, which is also its place in the enum.
macro_rules! choices {
    ($($kind:ident [$($variant:ident),*])*) => {$(
        impl Read for $kind {
            fn read(arguments: &mut Arguments) -> Self {
                [$(Self::$variant),*][arguments.read::<usize>()]
            }
        }

        impl Write for $kind {
            fn write(self, reply: &mut Reply) {
                reply.write(self as u8);
            }
        }
    )*};
}

choices! {
    BodyKind [Fixed, Kinematic, Movable]
    Facing [PlusX, MinusX, PlusY, MinusY]
    Response [Slide, Stop, Bounce]
    TurnResponse [Stop, PushClear]
}
