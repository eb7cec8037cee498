//! What the tests share: the bridge from the oracle's figures to the library's
//! shapes, short ways to make shapes and worlds, and assertions.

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
    relation_of(hairline_oracle::relation(a, b))
}

pub fn relation_of(verdict: Verdict) -> Relation {
    match verdict {
        Verdict::Apart => Relation::Apart,
        Verdict::Touching => Relation::Touching,
        Verdict::Overlapping => Relation::Overlapping,
    }
}

/// How many cases a property test runs: `usual`, times `HAIRLINE_EFFORT` if
/// that is set.
pub fn cases(usual: u64) -> u64 {
    match std::env::var("HAIRLINE_EFFORT") {
        Ok(effort) => usual * effort.parse::<u64>().expect("a whole number"),
        Err(_) => usual,
    }
}

/// Checks that every query which implies a verdict gives this one, both ways
/// round.
#[track_caller]
pub fn assert_verdicts(a: Placed, b: Placed, expected: Relation, context: &str) {
    let is_apart = expected == Relation::Apart;
    for (a, b) in [(a, b), (b, a)] {
        let of_contact = a
            .contact(b)
            .map_or(Relation::Apart, |contact| contact.relation());
        assert_eq!(a.relation(b), expected, "{context}");
        assert_eq!(of_contact, expected, "{context}");
        assert_eq!(a.distance(b) > 0.0, is_apart, "{context}");
        assert_eq!(a.is_within(b, 0.0), !is_apart, "{context}");
        assert_eq!(a.manifold(b).is_empty(), is_apart, "{context}");
    }
}

/// A position at which `a` is at the edge of `b`, give or take an ulp.
pub fn beside(rng: &mut Rng, a: Placed, b: Placed) -> [f32; 2] {
    let position = match a.closest_points(b) {
        Some([on_a, on_b]) => a.pose().position() + (on_b - on_a),
        None => a.pushed_out_of(b).position(),
    };
    let nudge = |value: f32| [value.next_down(), value, value.next_up()][rng.usize(..3)];
    [position.x, position.y].map(nudge)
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
    for wall in walls {
        world.insert(Body::fixed(wall)).unwrap();
    }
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
    for (other, body) in world.bodies() {
        let is_solid = other != id && !body.is_sensor() && body.solid_side().is_none();
        if is_solid && own.overlaps(body.placed()) {
            return false;
        }
    }
    true
}
