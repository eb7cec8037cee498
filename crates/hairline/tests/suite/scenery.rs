//! Seeded worlds with every kind of shape in them, for the queries to be tried
//! on.

use hairline::{Body, World};

use crate::common::*;
use crate::unions::Union;

/// Convex and concave bodies, and a turned grid, within about 10 of the origin.
pub fn cluttered_world(rng: &mut Rng, count: u32) -> World {
    let mut world = World::new();
    let grid = Union::grid(rng, 1.5).at(random::point(rng, 6.0), random::rotation(rng));
    world.insert(Body::fixed(grid.shape).at(grid.pose)).unwrap();
    for _ in 0..count {
        let figure = if rng.u32(..3) == 0 {
            random::concave(rng, 2.0)
        } else {
            random::convex(rng, 2.0)
        };
        let Twin { shape, pose } = Twin::of(&figure.at(random::point(rng, 10.0)));
        let kind = if rng.bool() { Body::fixed } else { Body::new };
        world.insert(kind(shape).at(pose)).unwrap();
    }
    world
}
