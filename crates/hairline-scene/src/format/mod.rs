//! Scene JSON, which is Hairline's own format.

mod read;
mod shapes;
mod write;

use hairline::Facing;

pub(crate) use read::read;

/// The version that is written, and the newest that can be read.
const VERSION: u32 = 1;

const FACINGS: [Facing; 4] = [Facing::PlusX, Facing::MinusX, Facing::PlusY, Facing::MinusY];

fn name_of(facing: Facing) -> &'static str {
    match facing {
        Facing::PlusX => "+x",
        Facing::MinusX => "-x",
        Facing::PlusY => "+y",
        Facing::MinusY => "-y",
    }
}
