//! The WebAssembly module behind `hairline2d`. Each export hands its arguments
//! to the library and its result back, as `hairline-wire` describes. Most files
//! are called by the TypeScript file of the same name.
//!
//! It does without `std` so that it can have its own panic handler. That one
//! only traps, so every panic's message and place drop out of the download.

#![cfg_attr(target_family = "wasm", no_std)]

extern crate alloc;

mod allocator;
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

#[cfg(target_family = "wasm")]
#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
