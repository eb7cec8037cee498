//! Pictures in SVG.

mod canvas;
mod picture;
