//! A stored snapshot is refused, or gives a world that works.
#![no_main]

#[allow(dead_code, reason = "one entry point is enough here")]
#[path = "../../crates/hairline/tests/suite/workout.rs"]
mod workout;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(snapshot) = serde_json::from_slice(bytes) {
        let mut world = hairline::World::new();
        world.restore(&snapshot);
        let _ = (world.contacts().count(), world.state_hash());
        world.update();
        workout::workout_in(
            world,
            &(0..60)
                .map(|i| (i * 7 % 23) as f32 - 4.5)
                .collect::<Vec<_>>(),
        );
    }
});
