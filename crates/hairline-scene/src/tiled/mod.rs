//! Tiled maps, in XML and JSON.
//!
//! The `tiled` crate reads no JSON, clears only three of a tile's four flag bits, and unpacks without a
//! limit. So both spellings are read through one small `Element`.

mod cells;
mod element;
mod map;
mod object;
mod tileset;

pub(crate) use map::{read, read_json};
