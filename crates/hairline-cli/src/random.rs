use fastrand::Rng;
use hairline::{Body, Pose, Shape, ShapeError, Vec2};
use hairline_scene::{Entry, Scene};

/// Convex polygons of 3 to 8 points and some 60 pixels across, close enough for many to meet.
pub fn scene(count: u32, seed: u64) -> Result<Scene, ShapeError> {
    let (mut rng, side) = (Rng::with_seed(seed), 80.0 * (count as f32).sqrt());
    // In hundredths, which keeps the file short.
    let mut between =
        |low: f32, high: f32| rng.u32((100.0 * low) as u32..=(100.0 * high) as u32) as f32 / 100.0;
    let entry = |index| {
        let (corners, radii) = (
            between(3.0, 8.99) as u32,
            [between(20.0, 40.0), between(20.0, 40.0)],
        );
        let corner = |corner| {
            let way = Pose::from_degrees(
                Vec2::ZERO,
                (corner as f32 + between(0.0, 0.7)) * 360.0 / corners as f32,
            );
            [way.cos() * radii[0], way.sin() * radii[1]]
                .map(|value| (value * 100.0).round() / 100.0)
        };
        let shape = Shape::convex_hull((0..corners).map(corner).collect::<Vec<_>>())?;
        let pose = Pose::from_degrees(
            [between(0.0, side * 1.25), between(0.0, side * 0.8)],
            between(0.0, 359.99),
        );
        Ok(Entry::new(format!("p{index}"), Body::new(shape).at(pose)))
    };
    (0..count).map(entry).collect()
}
