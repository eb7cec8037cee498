//! An engine's own vectors go in as they are, and come back in one call.

use hairline::{Body, Filter, Pose, Shape, World};

fn round_trip<V>(vector: fn(f32, f32) -> V) -> hairline_games::Result<[V; 2]>
where
    V: Copy + Into<[f32; 2]> + From<[f32; 2]>,
{
    let wall = Shape::polygon([
        vector(0.0, -50.0),
        vector(9.0, -50.0),
        vector(9.0, 50.0),
        vector(0.0, 50.0),
    ])?;
    let mut world = World::new();
    world.insert(Body::fixed(wall).at(vector(20.0, 0.0)))?;
    let ball = world.insert(Body::new(Shape::circle(4.0)?).at(Pose::new(vector(0.0, 0.0), 1.0)))?;
    let seen = world
        .raycast(vector(0.0, 30.0), vector(80.0, 0.0), Filter::ALL)
        .ok_or("no hit")?;
    Ok([
        world.slide(ball, vector(32.0, 8.0))?.position.to(),
        seen.hit.point.to(),
    ])
}

#[test]
fn macroquads_vectors_go_in_and_come_back() {
    use macroquad::math::vec2;
    assert_eq!(
        round_trip(vec2).unwrap(),
        [vec2(16.0, 8.0), vec2(20.0, 30.0)]
    );
}

#[test]
fn the_vectors_of_bevys_glam_go_in_and_come_back() {
    use glam::vec2;
    assert_eq!(
        round_trip(vec2).unwrap(),
        [vec2(16.0, 8.0), vec2(20.0, 30.0)]
    );
}
