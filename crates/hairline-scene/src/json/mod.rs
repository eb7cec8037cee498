//! Hairline's own scene format.

mod node;
mod read;
mod scan;
mod shapes;
mod write;

pub(crate) use node::Node;
pub(crate) use read::read;

/// The version that is written, and the newest that can be read.
const VERSION: u32 = 1;

const FACINGS: [(&str, hairline::Facing); 4] = {
    use hairline::Facing::{MinusX, MinusY, PlusX, PlusY};
    [("+x", PlusX), ("-x", MinusX), ("+y", PlusY), ("-y", MinusY)]
};
