//! Tiled's maps and worlds, in XML and JSON.
//!
//! The `tiled` crate reads no JSON, clears only three of a tile's four flag
//! bits, and unpacks without a limit. So both spellings are read through one
//! small `Element`.

mod cells;
mod classes;
mod element;
mod library;
mod map;
mod object;
mod orientation;
mod properties;
mod tile;
mod tileset;
mod world;
mod xml;

pub(crate) use element::Element;
pub(crate) use map::Reader;
