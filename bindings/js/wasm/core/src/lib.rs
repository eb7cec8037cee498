//! The WebAssembly module behind `hairline2d`. Each export hands its arguments
//! to the library and its result back, as `hairline-wire` describes. The
//! TypeScript file of the same name calls it.

mod arguments;
mod direct;
mod grid;
mod handle;
mod moves;
mod placed;
mod pose;
mod queries;
mod shape;
mod sketch;
mod walker;
mod world;
