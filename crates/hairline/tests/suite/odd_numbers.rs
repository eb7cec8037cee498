//! NaN, infinities, subnormals, f32::MAX and zero go through the workout, which
//! must neither panic nor hang, nor leave a body at a pose that is not finite.

use crate::common::*;
use crate::workout::{numbers_of, workout};

#[test]
fn odd_numbers_cause_no_panic_and_no_hang() {
    const ODD: [f32; 12] = [
        f32::NAN,
        f32::INFINITY,
        f32::MAX,
        1e-45,
        1e-30,
        0.0,
        0.0,
        1.0,
        2.0,
        16.0,
        1e12,
        1e30,
    ];
    for seed in 0..cases(300) {
        let rng = &mut Rng::with_seed(seed);
        let odds = rng.u32(2..8);
        let number = |_| {
            if rng.u32(..odds) == 0 {
                ODD[rng.usize(..12)] * if rng.bool() { 1.0 } else { -1.0 }
            } else {
                between(rng, -4.0, 9.0)
            }
        };
        workout(&(0..1500).map(number).collect::<Vec<f32>>());
    }
}

#[test]
fn what_the_fuzzer_found_goes_through() {
    let files =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/fuzz")).unwrap();
    let inputs: Vec<Vec<u8>> = files
        .map(|file| std::fs::read(file.unwrap().path()).unwrap())
        .collect();
    assert!(!inputs.is_empty());
    inputs.iter().for_each(|bytes| workout(&numbers_of(bytes)));
}
