//! Every call on shapes and worlds, with any numbers.
#![no_main]

#[path = "../../crates/hairline/tests/suite/workout.rs"]
mod workout;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Most numbers are small and on a grid, so that things meet. The rest are any bits at all.
    let number = |word: &[u8; 4]| if word[0] < 200 { f32::from(word[1] as i8) / 16.0 } else { f32::from_le_bytes(*word) };
    workout::workout(&bytes.as_chunks().0.iter().map(number).collect::<Vec<f32>>());
});
