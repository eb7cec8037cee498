//! The bridge between the oracle's figures and the library's shapes.

use hairline::{Body, BodyId, Placed, Pose, Relation, Shape, Vec2, World};
use hairline_oracle::{Figure, Verdict};

pub use hairline_oracle::random::{self, Rng, between};

/// A figure with the shape and pose that stand for it.
pub struct Twin {
    pub shape: Shape,
    pub pose: Pose,
}

impl Twin {
    pub fn of(figure: &Figure) -> Self {
        let shape = Shape::polygon_with_holes(&figure.outer, &figure.holes)
            .unwrap()
            .rounded(figure.radius)
            .unwrap();
        let pose = Pose::from_cos_sin(figure.position, figure.rotation[0], figure.rotation[1]);
        assert_eq!([pose.cos(), pose.sin()], figure.rotation);
        Self { shape, pose }
    }

    pub fn placed(&self) -> Placed<'_> {
        self.shape.at(self.pose)
    }
}

pub fn exact_relation(a: &Figure, b: &Figure) -> Relation {
    match hairline_oracle::relation(a, b) {
        Verdict::Apart => Relation::Apart,
        Verdict::Touching => Relation::Touching,
        Verdict::Overlapping => Relation::Overlapping,
    }
}

/// How many cases a property test runs: `usual`, times `HAIRLINE_EFFORT` if that is set.
pub fn cases(usual: u64) -> u64 {
    usual
        * std::env::var("HAIRLINE_EFFORT")
            .map_or(1, |effort| effort.parse().expect("a whole number"))
}

pub fn boxed(low: [f32; 2], high: [f32; 2]) -> Shape {
    Shape::rect_from_corners(low, high).unwrap()
}

pub fn here(shape: &Shape) -> Placed<'_> {
    shape.at(Pose::IDENTITY)
}

pub fn union(shapes: &[Shape]) -> Shape {
    Shape::compound(shapes.iter().map(here)).unwrap()
}

#[track_caller]
pub fn assert_near(got: impl Into<f64>, expected: f64, tolerance: f64) {
    let got = got.into();
    assert!(
        (got - expected).abs() <= tolerance,
        "{got} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub fn assert_near_point(got: Vec2, expected: [f32; 2], tolerance: f32) {
    assert!(
        (got - expected.into()).length() <= tolerance,
        "{got} is not within {tolerance} of {expected:?}"
    );
}

/// Reads "(1, 2) (3, 4)".
pub fn points(text: &str) -> Vec<[f32; 2]> {
    let numbers = text
        .split([' ', '(', ')', ',', '\n'])
        .filter(|word| !word.is_empty());
    let numbers: Vec<f32> = numbers.map(|word| word.parse().unwrap()).collect();
    numbers.chunks(2).map(|pair| [pair[0], pair[1]]).collect()
}

pub fn polygon(text: &str) -> Shape {
    Shape::polygon(points(text)).unwrap()
}

pub fn circle(radius: f32) -> Shape {
    Shape::circle(radius).unwrap()
}

pub fn world_of(walls: impl IntoIterator<Item = Shape>) -> World {
    let mut world = World::new();
    walls
        .into_iter()
        .for_each(|wall| _ = world.insert(Body::fixed(wall)).unwrap());
    world
}

pub fn add(world: &mut World, shape: &Shape, pose: impl Into<Pose>) -> BodyId {
    world.insert(Body::new(shape.clone()).at(pose)).unwrap()
}

pub fn position(world: &World, id: BodyId) -> Vec2 {
    world.body(id).unwrap().position()
}

/// Tests the body against every other, without the world's own search.
pub fn is_clear(world: &World, id: BodyId) -> bool {
    let own = world.body(id).unwrap().placed();
    world.bodies().all(|(other, body)| {
        other == id
            || body.is_sensor()
            || body.solid_side().is_some()
            || !own.overlaps(body.placed())
    })
}
