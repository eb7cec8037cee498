//! The library itself

use std::ffi::c_char;

use crate::handle::live_count;

/// The version of this header. It rises whenever something is added, and nothing is ever taken
/// away or changed. A program works with any library whose hl_api_version() is at least this.
pub const HL_API_VERSION: u32 = 1;

/// The HL_API_VERSION of the library that is running.
#[unsafe(no_mangle)]
pub extern "C" fn hl_api_version() -> u32 {
    HL_API_VERSION
}

/// The library's release, such as "0.1.0". One release gives the same bits on every machine.
#[unsafe(no_mangle)]
pub extern "C" fn hl_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// How many objects have been made and not yet freed. Use it to find leaks, which a memory checker
/// sees as memory that is still reachable.
#[unsafe(no_mangle)]
pub extern "C" fn hl_object_count() -> usize {
    live_count()
}
