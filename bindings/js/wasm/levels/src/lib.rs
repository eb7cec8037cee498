//! The WebAssembly module behind `hairline2d/levels`.
//!
//! It has a memory of its own, so bodies and shapes reach the main module as the
//! bytes of a snapshot of a world that holds them.

mod loader;
mod scene;
mod sprites;
