//! The replay as a WebAssembly module.

#[path = "replay/main.rs"]
pub mod replay;

/// Zero if the replay gives the expected hash.
#[unsafe(no_mangle)]
pub extern "C" fn mismatch() -> u64 {
    replay::replay() ^ replay::EXPECTED
}
