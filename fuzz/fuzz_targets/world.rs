//! Every call on shapes and worlds, with any numbers.
#![no_main]

#[path = "../../crates/hairline/tests/suite/workout.rs"]
mod workout;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| workout::workout(&workout::numbers_of(bytes)));
