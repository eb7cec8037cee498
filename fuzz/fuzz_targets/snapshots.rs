//! A stored snapshot or walker is refused, or works.
#![no_main]

#[allow(dead_code, reason = "one entry point is enough here")]
#[path = "../../crates/hairline/tests/suite/workout.rs"]
mod workout;

use hairline::{Body, Shape, Snapshot, Walker, World};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The fuzzer would never hit on a checksum by itself.
    let sealed = workout::sealed(bytes);
    let snapshots = [
        serde_json::from_slice(bytes).ok(),
        Snapshot::from_bytes(bytes).ok(),
        Snapshot::from_bytes(&sealed).ok(),
    ];
    snapshots
        .iter()
        .flatten()
        .for_each(workout::workout_snapshot);

    if let Ok(mut walker) = Walker::from_bytes(&sealed) {
        let mut world = World::new();
        for y in [0.0, -1.0, 1.0] {
            world
                .insert(Body::new(Shape::rect(1.0, 1.0).unwrap()).at([0.0, y]))
                .unwrap();
        }
        let _ = walker.step(&mut world, [0.3, -0.2]);
        assert!(world.bodies().all(|(_, body)| body.pose().is_finite()));
    }
});
