//! Parting the bodies that overlap. `thorough` goes on until all are apart, and
//! `horde` does a fixed amount of work.
//!
//! Both first lay out the bodies that are `coincident`. `horde` then runs one
//! `relaxation`, over pairs of `neighbours` and among `near_walls`. `thorough`
//! runs as many as its `crowds` need, each after a `dilation`, and parts the
//! rest pair by pair. Each body moves as `give_way` says.

mod calls;
mod coincident;
mod crowds;
mod dilation;
mod give_way;
mod horde;
mod near_walls;
mod neighbours;
mod options;
mod relaxation;
mod separated;
mod thorough;
mod union_find;

pub use options::SeparateOptions;
pub use separated::Separated;
