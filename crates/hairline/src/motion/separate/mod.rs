//! Parting the bodies that overlap. `thorough` goes on until all are apart, and
//! `horde` does a fixed amount of work, with `near_walls`. Both lay out `heaps`
//! first, and move each body as `give_way` says.

mod calls;
mod give_way;
mod heaps;
mod horde;
mod near_walls;
mod options;
mod separated;
mod thorough;

pub use options::SeparateOptions;
pub use separated::Separated;
