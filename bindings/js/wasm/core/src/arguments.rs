//! Owned forms of the arguments that the library borrows.

use alloc::vec::Vec;

use hairline::{
    Body, BodyId, BodyKind, Filter, Layers, MoveOptions, Placed, Pose, Response, SeparateOptions,
    Shape,
};
use hairline_wire::{Arguments, Read};

pub struct OwnedPlaced {
    shape: Shape,
    pose: Pose,
}

impl OwnedPlaced {
    pub fn get(&self) -> Placed<'_> {
        self.shape.at(self.pose)
    }
}

impl Read for OwnedPlaced {
    fn read(arguments: &mut Arguments) -> Self {
        Self {
            shape: arguments.read(),
            pose: arguments.read(),
        }
    }
}

pub struct OwnedFilter {
    without_exceptions: Filter<'static>,
    except: Vec<BodyId>,
}

impl OwnedFilter {
    pub fn get(&self) -> Filter<'_> {
        self.without_exceptions.except(&self.except)
    }
}

impl Read for OwnedFilter {
    fn read(arguments: &mut Arguments) -> Self {
        let mut filter = Filter::ALL;
        if let Some(layers) = arguments.read::<Option<Layers>>() {
            filter = filter.on(layers);
        }
        if let Some(body) = arguments.read::<Option<BodyId>>() {
            filter = filter.met_by(body);
        }
        if arguments.read() {
            filter = filter.solid();
        }
        if arguments.read() {
            filter = filter.heeding_one_way();
        }
        Self {
            without_exceptions: filter,
            except: arguments.read(),
        }
    }
}

pub struct OwnedMoveOptions {
    filter: OwnedFilter,
    response: Response,
    corner_correction: f32,
}

impl OwnedMoveOptions {
    pub fn get(&self) -> MoveOptions<'_> {
        MoveOptions::new()
            .with_filter(self.filter.get())
            .with_response(self.response)
            .with_corner_correction(self.corner_correction)
    }
}

impl Read for OwnedMoveOptions {
    fn read(arguments: &mut Arguments) -> Self {
        Self {
            filter: arguments.read(),
            response: arguments.read(),
            corner_correction: arguments.read(),
        }
    }
}

pub struct OwnedSeparateOptions {
    filter: OwnedFilter,
    rounds: Option<u32>,
}

impl OwnedSeparateOptions {
    pub fn get(&self) -> SeparateOptions<'_> {
        let options = SeparateOptions::new().with_filter(self.filter.get());
        match self.rounds {
            Some(rounds) => options.with_rounds(rounds),
            None => options,
        }
    }
}

impl Read for OwnedSeparateOptions {
    fn read(arguments: &mut Arguments) -> Self {
        Self {
            filter: arguments.read(),
            rounds: arguments.read(),
        }
    }
}

/// A body that JavaScript has described.
pub struct NewBody(pub Body);

impl Read for NewBody {
    fn read(arguments: &mut Arguments) -> Self {
        let shape = arguments.read();
        let of_kind = match arguments.read() {
            BodyKind::Fixed => Body::fixed(shape),
            BodyKind::Kinematic => Body::kinematic(shape),
            BodyKind::Movable => Body::new(shape),
        };
        let mut body = of_kind
            .at(arguments.read::<Pose>())
            .with_layers(arguments.read())
            .with_mask(arguments.read())
            .with_tag(arguments.read())
            .with_weight(arguments.read());
        if arguments.read() {
            body = body.sensor();
        }
        if arguments.read() {
            body = body.resisting();
        }
        if let Some(side) = arguments.read() {
            body = body.one_way(side);
        }
        let is_enabled: bool = arguments.read();
        if !is_enabled {
            body = body.disabled();
        }
        Self(body)
    }
}
